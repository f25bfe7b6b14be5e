//! Parameters with a pattern, whose parts have no type to be saved under.

use proc_macro2::Ident;
use quote::format_ident;
use syn::{PatType, parse_quote, spanned::Spanned};

use super::{
    graph::{VarKind, beside},
    inspect::{bindings, mentions},
    parse::Function,
    plan,
};

/// Saves each parameter that needs it whole, as `argument1` for the first, and takes it apart in
/// the body.
pub fn keep_whole(function: &mut Function) {
    let needed = parts_to_save(function);
    let Some(body) = &mut function.body else {
        return;
    };
    for (index, param) in function.params.iter_mut().enumerate().rev() {
        if untyped_parts(param).any(|part| needed.contains(&part)) {
            let name = format_ident!("argument{}", index + 1, span = beside(param.pat.span()));
            let PatType { pat, ty, .. } = &*param;
            body.stmts.insert(0, parse_quote!(let #pat: #ty = #name;));
            *param.pat = parse_quote!(#name);
        }
    }
}

fn parts_to_save(function: &Function) -> Vec<Ident> {
    let Some(body) = &function.body else {
        return Vec::new();
    };
    let parts = function.params.iter().flat_map(untyped_parts);
    let mut parts: Vec<_> = parts.filter(|part| mentions(body, part)).collect();
    if !parts.is_empty()
        && let (graph, analysis, _) = plan(function, body, &[])
        && graph.undecided.is_none()
    {
        // The word may be a field's, or another variable's.
        let stored = || analysis.storage.stored.ones().map(|var| &graph.vars[var]);
        parts.retain(|part| {
            stored().any(|it| matches!(it.kind, VarKind::Param) && it.ident == *part)
        });
    }
    parts
}

fn untyped_parts(param: &PatType) -> impl Iterator<Item = Ident> {
    let parts = bindings(&param.pat, Some(&param.ty)).into_iter();
    parts
        .filter(|part| part.ty.is_none())
        .map(|part| part.ident)
}
