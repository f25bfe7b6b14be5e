//! The name of the state type.

use heck::ToUpperCamelCase;
use proc_macro2::{Group, Ident};
use quote::{format_ident, quote};
use syn::{Signature, ext::IdentExt};

use crate::behavior::inspect::words;

/// The function's name in UpperCamelCase, with `Behavior` after it if the function uses that name
/// for something else, as a `fn plan` that matches on `Plan::Rush` does.
pub fn choose(signature: &Signature, body: &Group) -> syn::Result<Ident> {
    let span = signature.ident.span();
    let name = signature.ident.unraw().to_string().to_upper_camel_case();
    if syn::parse_str::<Ident>(&name).is_err() {
        let message =
            format!("`{name}` cannot name the state type; give the function another name");
        return Err(syn::Error::new(span, message));
    }
    let words = words(quote!(#signature #body));
    // After `::` it is another item, and a state can hold itself in a box.
    let is_taken = words
        .windows(3)
        .any(|words| words[2] == name && words[..2] != [":", ":"] && words[..2] != ["Box", "<"]);
    let suffix = if is_taken { "Behavior" } else { "" };
    Ok(format_ident!("{name}{suffix}", span = span))
}
