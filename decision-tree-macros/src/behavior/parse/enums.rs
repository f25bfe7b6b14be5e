//! `enum Move { Fireball, Hold(Hold<Pad>) }`: one of several behaviours.

use heck::ToUpperCamelCase;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{
    Fields, Generics, ItemEnum, Type, Visibility, ext::IdentExt, parse_quote, visit_mut::VisitMut,
};

use super::Attributes;
use crate::{
    behavior::inspect::{canonical_text, cfg_span, starts_in_upper_case},
    diagnostics::Diagnostics,
    input::Ungroup,
};

pub struct Enum {
    pub runtime: TokenTree,
    pub attributes: Attributes,
    pub vis: Visibility,
    pub name: Ident,
    pub generics: Generics,
    /// At least one.
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub attributes: TokenStream,
    pub name: Ident,
    pub ty: Type,
    /// Whether its name is its type, with none written.
    pub is_bare: bool,
}

/// Variants with a mistake are left out, so that the enum's users still compile.
pub fn read(
    item: ItemEnum,
    attributes: Attributes,
    runtime: &TokenTree,
    errors: &mut Diagnostics,
) -> Option<Enum> {
    if item.variants.is_empty() {
        let message = "an enum of behaviours names at least one, as in `enum Move { Fireball }`";
        errors.error(&item.ident, message);
    }
    let mut variants = Vec::new();
    for written in item.variants {
        variants.extend(errors.report(variant(written, &variants)));
    }
    (!variants.is_empty()).then(|| Enum {
        runtime: runtime.clone(),
        attributes,
        vis: item.vis,
        name: item.ident,
        generics: item.generics,
        variants,
    })
}

fn variant(written: syn::Variant, earlier: &[Variant]) -> syn::Result<Variant> {
    let (name, attributes) = (&written.ident, &written.attrs);
    if let Some(cfg) = cfg_span(attributes) {
        let message = "a variant cannot be under `#[cfg]`; put that on the whole enum";
        return Err(syn::Error::new(cfg, message));
    }
    let mut ty = match (&written.fields, &written.discriminant) {
        (Fields::Unit, None) if !starts_in_upper_case(name) => {
            let state = name.unraw().to_string().to_upper_camel_case();
            let message = format!(
                "a variant names a behaviour's state type, not its function: write `{state}`"
            );
            return Err(syn::Error::new(name.span(), message));
        }
        (Fields::Unit, None) => parse_quote!(#name),
        (Fields::Unnamed(fields), None) if fields.unnamed.len() == 1 => {
            fields.unnamed[0].ty.clone()
        }
        _ => {
            let message = "a variant is one behaviour: its state type, as `Fireball`, or a name \
                           and the type, as `Hold(Hold<Pad>)`. Arguments go to the behaviour's function";
            return Err(syn::Error::new_spanned(&written, message));
        }
    };
    Ungroup.visit_type_mut(&mut ty);
    let is_same = |other: &&Variant| canonical_text(&other.ty) == canonical_text(&ty);
    if let Some(other) = earlier.iter().find(is_same) {
        let message = format!(
            "`{}` holds this behaviour already, so `into()` could not choose between them",
            other.name
        );
        return Err(syn::Error::new_spanned(&ty, message));
    }
    Ok(Variant {
        attributes: quote!(#(#attributes)*),
        name: name.clone(),
        ty,
        is_bare: matches!(written.fields, Fields::Unit),
    })
}
