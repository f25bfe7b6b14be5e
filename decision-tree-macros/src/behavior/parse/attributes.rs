//! Sorts a behaviour's attributes by the generated item they belong on.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Meta, Path, Token, punctuated::Punctuated};

use crate::{
    behavior::inspect::{canonical_text, last_name},
    diagnostics::Diagnostics,
    syntax::split_cfg_attr,
};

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
    pub save_version: Option<u64>,
    /// Each derive so far with its condition, as one may be asked for both singly and for all.
    asked: Vec<(String, Option<TokenStream>)>,
}

pub struct Derive {
    pub of: Trait,
    pub path: Path,
    /// The `#[cfg]` that its `cfg_attr`s amount to.
    pub cfg: TokenStream,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    /// `Clone` and `Debug`, which every behaviour has.
    Always,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
}

impl Trait {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Clone" | "Debug" => Self::Always,
            "Copy" => Self::Copy,
            "PartialEq" => Self::PartialEq,
            "Eq" => Self::Eq,
            "Hash" => Self::Hash,
            "Serialize" => Self::Serialize,
            "Deserialize" => Self::Deserialize,
            _ => return None,
        })
    }
}

impl Attributes {
    pub fn sort<'a>(
        attributes: impl Iterator<Item = &'a Attribute>,
        errors: &mut Diagnostics,
    ) -> Self {
        let mut sorted = Self::default();
        for attribute in attributes {
            errors.report(sorted.add(&attribute.meta, &[]));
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
                let (condition, attributes) = split_cfg_attr(meta)?;
                let conditions = [conditions, &[condition]].concat();
                for inner in attributes {
                    self.add(&inner, &conditions)?;
                }
            }
            "derive" => {
                let parser = Punctuated::<Path, Token![,]>::parse_terminated;
                for path in meta.require_list()?.parse_args_with(parser)? {
                    self.derive(path, conditions);
                }
            }
            "save_version" => {
                let number = meta
                    .require_list()
                    .and_then(syn::MetaList::parse_args::<syn::LitInt>);
                let Some(version) = number
                    .and_then(|it| it.base10_parse())
                    .ok()
                    .filter(|_| conditions.is_empty())
                else {
                    let message = "`save_version` takes a whole number, the same in every build, as in `#[save_version(2)]`";
                    return Err(syn::Error::new_spanned(meta, message));
                };
                self.save_version = Some(version);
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

    fn derive(&mut self, path: Path, conditions: &[TokenStream]) {
        let (name, mut conditions) = (last_name(&path), conditions.to_vec());
        let of = Trait::named(&name);
        let key = if of.is_some() {
            name
        } else {
            canonical_text(&path)
        };
        for (_, earlier) in self.asked.iter().filter(|(asked, _)| *asked == key) {
            let Some(earlier) = earlier else { return };
            conditions.push(quote!(not(#earlier)));
        }
        let condition = quote!(all(#(#conditions),*));
        let is_conditional = !conditions.is_empty();
        self.asked
            .push((key, is_conditional.then(|| condition.clone())));
        match (of, is_conditional) {
            (Some(of), _) => {
                let cfg = is_conditional.then(|| quote!(#[cfg(#condition)]));
                self.derives.push(Derive {
                    of,
                    path,
                    cfg: cfg.unwrap_or_default(),
                });
            }
            (None, true) => self
                .state
                .extend(quote!(#[cfg_attr(#condition, derive(#path))])),
            (None, false) => self.state.extend(quote!(#[derive(#path)])),
        }
    }
}
