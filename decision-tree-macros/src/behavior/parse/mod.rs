//! From the macro's tokens to its functions and enums.

mod attributes;
mod enums;
mod function;
mod type_name;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::{
    Attribute, Token, Visibility,
    parse::{ParseStream, Parser},
};

pub use self::{
    attributes::{Attributes, Derive, Trait},
    enums::{Enum, Variant},
    function::Function,
};
use crate::diagnostics::Diagnostics;

/// Rustfmt formats a macro's input only if it is made of items, which rules out `#![derive]`.
const SHARED_FORM: &str =
    "attributes for every behaviour go first, as in `#[derive(Copy, Hash)] type Each;`";

#[derive(Default)]
pub struct Invocation {
    pub functions: Vec<Function>,
    pub enums: Vec<Enum>,
}

pub fn invocation(input: TokenStream, errors: &mut Diagnostics) -> Invocation {
    let mut invocation = Invocation::default();
    let parse_all = |input: ParseStream| {
        let runtime: TokenTree = input.parse()?;
        let mut shared = input.call(Attribute::parse_inner)?;
        if let Some(inner) = shared.first() {
            errors.error(inner, SHARED_FORM);
        }
        let mut is_first = true;
        while !input.is_empty() {
            let own = input.call(Attribute::parse_outer)?;
            if input.peek(Token![type]) {
                each(input, is_first, errors)?;
                shared.extend(own.into_iter().filter(|it| !it.path().is_ident("doc")));
            } else {
                let attributes = Attributes::sort(shared.iter().chain(&own), errors);
                if is_enum(input) {
                    if let Some(version) = own.iter().find(|it| it.path().is_ident("save_version"))
                    {
                        errors.error(version, "an enum is saved as the behaviour that it holds, so put the version on that");
                    }
                    let read = enums::read(input.parse()?, attributes, &runtime, errors);
                    invocation.enums.extend(read);
                } else {
                    let read = function::read(input, attributes, &runtime, errors)?;
                    invocation.functions.extend(read);
                }
            }
            is_first = false;
        }
        Ok(())
    };
    let parsed = parse_all.parse2(input);
    errors.report(parsed);
    invocation
}

/// `type Each;`
fn each(input: ParseStream, is_first: bool, errors: &mut Diagnostics) -> syn::Result<()> {
    let (_, name): (Token![type], Ident) = (input.parse()?, input.parse()?);
    if name != "Each" || input.parse::<Token![;]>().is_err() {
        let message =
            format!("`behavior!` holds functions and enums, so move this type out; {SHARED_FORM}");
        return Err(syn::Error::new(name.span(), message));
    }
    if !is_first {
        errors.error(name, SHARED_FORM);
    }
    Ok(())
}

fn is_enum(input: ParseStream) -> bool {
    let ahead = input.fork();
    ahead.parse::<Visibility>().is_ok() && ahead.peek(Token![enum])
}
