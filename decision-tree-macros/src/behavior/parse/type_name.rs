//! The name of the state type.

use heck::ToUpperCamelCase;
use proc_macro2::Ident;
use quote::format_ident;
use syn::{
    Signature,
    ext::IdentExt,
    visit::{self, Visit},
};

use crate::behavior::syntax::starts_in_upper_case;

/// The function's name in UpperCamelCase, with `Behavior` after it if the function itself shows
/// that name to be taken, as a `fn plan` that matches on `Plan::Rush` does.
pub fn choose(signature: &Signature, body: Option<&syn::Block>) -> syn::Result<Ident> {
    let span = signature.ident.span();
    let name = signature.ident.unraw().to_string().to_upper_camel_case();
    if syn::parse_str::<Ident>(&name).is_err() {
        let message =
            format!("`{name}` cannot name the state type; give the function another name");
        return Err(syn::Error::new(span, message));
    }
    let mut finder = NamesakeFinder {
        name: &name,
        in_signature: true,
        found: false,
    };
    finder.visit_signature(signature);
    finder.in_signature = false;
    body.inspect(|body| finder.visit_block(body));
    let suffix = if finder.found { "Behavior" } else { "" };
    Ok(format_ident!("{name}{suffix}", span = span))
}

/// Looks for a use of the name that cannot mean the state type.
struct NamesakeFinder<'a> {
    name: &'a str,
    in_signature: bool,
    found: bool,
}

impl Visit<'_> for NamesakeFinder<'_> {
    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments[0].ident == self.name && path.leading_colon.is_none() {
            let names_a_variant = path
                .segments
                .get(1)
                .is_some_and(|it| starts_in_upper_case(&it.ident));
            self.found |= self.in_signature || names_a_variant;
        }
        // A state can hold itself, but only in a box.
        if path.segments.last().is_some_and(|last| last.ident != "Box") {
            visit::visit_path(self, path);
        }
    }
}
