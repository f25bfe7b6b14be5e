//! Code under `#[cfg]`, where that changes what the code around it means.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Attribute, Expr, Local, parse::Parser, parse_quote};

use super::Lowering;
use crate::behavior::{
    graph::VarId,
    inspect::{bindings, canonical_text, cfg_predicate},
};

/// Each doubles the output. A `let` under any further condition is taken to be there.
const MOST_ASSUMPTIONS: usize = 6;

/// A condition of the build, and the answer for which the body is being compiled.
#[derive(Clone)]
pub struct Assumption {
    pub predicate: TokenStream,
    pub holds: bool,
}

impl Lowering<'_> {
    /// Whether `local` would hide a variable that may be saved, but is left out of this build. A
    /// macro cannot ask that, so the body is compiled for each answer.
    pub(super) fn is_left_out(&mut self, local: &Local) -> bool {
        let Some(predicate) = cfg_predicate(&local.attrs) else {
            return false;
        };
        let may_be_saved =
            |var: VarId| self.graph.vars[var].ty.is_some() || self.is_a_loop_variable(var);
        let bound = bindings(&local.pat, None);
        if !bound
            .iter()
            .filter_map(|it| self.lookup(&it.ident))
            .any(may_be_saved)
        {
            return false;
        }
        let (assumed, text) = (self.choices.assumptions, canonical_text(&predicate));
        let answer = assumed
            .iter()
            .find(|it| canonical_text(&it.predicate) == text);
        if answer.is_none() && assumed.len() < MOST_ASSUMPTIONS {
            self.graph.undecided.get_or_insert(predicate);
        }
        answer.is_some_and(|it| !it.holds)
    }

    /// Like `value`, for an operand that may be under a `#[cfg]` of its own or of its `field`.
    pub(super) fn conditional_value(&mut self, operand: Expr, field: Option<TokenStream>) -> Expr {
        let split = |input: syn::parse::ParseStream| {
            Ok((
                input.call(Attribute::parse_outer)?,
                input.parse::<TokenStream>()?,
            ))
        };
        let (attributes, bare) = split.parse2(operand.to_token_stream()).unwrap_or_default();
        let Some(predicate) = field.or_else(|| cfg_predicate(&attributes)) else {
            return self.value(operand, None);
        };
        let value = self.value(
            parse_quote!(if ::core::cfg!(#predicate) { ::core::option::Option::Some(#bare) } else { ::core::option::Option::None }),
            None,
        );
        parse_quote!(#(#attributes)* ::core::option::Option::unwrap(#value))
    }
}
