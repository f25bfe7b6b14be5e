//! Sorts a function's attributes by the generated item they belong on.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta, Path, Token, punctuated::Punctuated};

use crate::{behavior::inspect::last_name, diagnostics::Diagnostics};

#[derive(Default)]
pub struct Attributes {
    /// `cfg` and lint levels.
    pub everywhere: TokenStream,
    /// Documentation, and what only a function can take.
    pub constructor: TokenStream,
    /// Other crates' derives and their helper attributes.
    pub state: TokenStream,
    /// The derives that the macro implements itself, because they reach the hidden types.
    pub derives: Vec<Derive>,
}

pub struct Derive {
    pub name: String,
    pub path: Path,
    /// The `#[cfg]` that its `cfg_attr`s amount to.
    pub cfg: TokenStream,
}

impl Attributes {
    pub fn sort(attributes: Vec<Attribute>, errors: &mut Diagnostics) -> Self {
        let mut sorted = Self::default();
        for attribute in attributes {
            if let Err(error) = sorted.add(&attribute.meta, &[]) {
                errors.push(error);
            }
        }
        sorted
    }

    pub fn add(&mut self, meta: &Meta, conditions: &[TokenStream]) -> syn::Result<()> {
        let attribute = |meta: TokenStream| match conditions {
            [] => quote!(#[#meta]),
            _ => quote!(#[cfg_attr(all(#(#conditions),*), #meta)]),
        };
        match &*last_name(meta.path()) {
            "cfg_attr" => {
                let mut tokens = meta.require_list()?.tokens.clone().into_iter();
                let condition = tokens
                    .by_ref()
                    .take_while(|token| token.to_string() != ",")
                    .collect();
                let conditions = [conditions, &[condition]].concat();
                let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
                for inner in syn::parse::Parser::parse2(parser, tokens.collect())? {
                    self.add(&inner, &conditions)?;
                }
            }
            "derive" => {
                let parser = Punctuated::<Path, Token![,]>::parse_terminated;
                for path in meta.require_list()?.parse_args_with(parser)? {
                    let name = last_name(&path);
                    match &*name {
                        "Clone" | "Debug" | "Copy" | "PartialEq" | "Eq" | "Hash" | "Serialize"
                        | "Deserialize" => {
                            let cfg = (!conditions.is_empty())
                                .then(|| quote!(#[cfg(all(#(#conditions),*))]));
                            self.derives.push(Derive {
                                name,
                                path,
                                cfg: cfg.unwrap_or_default(),
                            });
                        }
                        _ => self.state.extend(attribute(quote!(derive(#path)))),
                    }
                }
            }
            "cfg" | "allow" | "warn" | "deny" | "forbid" => {
                self.everywhere.extend(attribute(quote!(#meta)))
            }
            // The lint can fire on only one of the items.
            "expect" => {
                let lints = &meta.require_list()?.tokens;
                self.everywhere.extend(attribute(quote!(allow(#lints))));
            }
            "doc" | "inline" | "cold" | "must_use" | "deprecated" | "track_caller" => {
                self.constructor.extend(attribute(quote!(#meta)));
            }
            "serde" => {
                let message = "a behaviour's saved form is fixed, so it takes no `#[serde]` options; put them on a type that holds it";
                return Err(syn::Error::new_spanned(meta, message));
            }
            _ => self.state.extend(attribute(quote!(#meta))),
        }
        Ok(())
    }
}
