//! The function that each derive calls for a value that is kept.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Generics, Type, spanned::Spanned};

use crate::behavior::{
    graph::{beside, respan},
    inspect::is_generic,
    parse::{Attributes, Trait},
};

/// The parameters of the runtime's `Derives`, each with its method.
const CHECKED: [(Trait, &str); 5] = [
    (Trait::PartialEq, "equal"),
    (Trait::Eq, "require_eq"),
    (Trait::Hash, "hash"),
    (Trait::Serialize, "save"),
    (Trait::Deserialize, "load"),
];

/// Goes through `Derives`, so that a `ty` that lacks several derives costs one error. A generic
/// type has each just when its parameters allow, and one under `cfg_attr` only in some builds.
pub(super) fn checked(
    of: Trait,
    ty: &Type,
    attributes: &Attributes,
    generics: &Generics,
) -> TokenStream {
    let is_asked = |of| {
        attributes
            .derives
            .iter()
            .any(|it| it.of == of && it.cfg.is_empty())
    };
    let span = beside(ty.span());
    match CHECKED.iter().find(|(checked, _)| *checked == of) {
        Some((_, method)) if is_asked(of) && !is_generic(ty, generics) => {
            let asked = CHECKED.map(|(of, _)| is_asked(of));
            let method = Ident::new(method, span);
            quote_spanned!(span=> <#ty as __rt::Derives<#ty, #(#asked),*>>::#method)
        }
        _ => respan(plain(of), span),
    }
}

pub(super) fn plain(of: Trait) -> TokenStream {
    match of {
        Trait::PartialEq => quote!(::core::cmp::PartialEq::eq),
        Trait::Eq => quote!(__rt::require_eq),
        Trait::Hash => quote!(::core::hash::Hash::hash),
        Trait::Serialize => quote!(__rt::serde::ser::SerializeMap::serialize_entry),
        Trait::Deserialize => quote!(__rt::serde::de::MapAccess::next_value),
        Trait::Always | Trait::Copy => unreachable!("these derives are written for whole fields"),
    }
}
