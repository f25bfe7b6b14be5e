//! Parameters with a pattern, whose parts have no type to be saved under.

use quote::format_ident;
use syn::{Block, PatType, parse_quote, spanned::Spanned};

use crate::behavior::{
    graph::beside,
    inspect::{bindings, mentions},
};

/// Saves each such parameter whole, as `argument1` for the first, and takes it apart in `body`.
pub fn keep_whole(params: &mut [PatType], body: &mut Block) {
    for (index, param) in params.iter_mut().enumerate().rev() {
        let parts = bindings(&param.pat, Some(&param.ty));
        if parts
            .iter()
            .any(|part| part.ty.is_none() && mentions(&*body, &part.ident))
        {
            let name = format_ident!("argument{}", index + 1, span = beside(param.pat.span()));
            let PatType { pat, ty, .. } = &*param;
            body.stmts.insert(0, parse_quote!(let #pat: #ty = #name;));
            *param.pat = parse_quote!(#name);
        }
    }
}
