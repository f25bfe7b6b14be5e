//! A loop over a range, forwards or backwards, which needs no iterator.

use proc_macro2::Ident;
use quote::{quote, quote_spanned};
use syn::{Expr, ExprRange, UnOp, parse_quote_spanned, spanned::Spanned};

use super::{Lowering, Started, variables::Turn};
use crate::behavior::{
    graph::{Hole, Role, VarId, beside},
    inspect::{plain_name, without_parens},
    model::{Origin, Reshaping, Sequence, View},
};

/// The range that `sequence` consists of, and whether it is reversed.
pub(super) fn counted(sequence: &Sequence) -> Option<(&ExprRange, bool)> {
    let (Origin::Range(range), View::Value) = (&sequence.origin, &sequence.view) else {
        return None;
    };
    let only_reverses = sequence
        .adapters
        .iter()
        .all(|it| matches!(it, Reshaping::Rev));
    (only_reverses && sequence.path.is_empty()).then_some((range, sequence.adapters.len() % 2 == 1))
}

impl Lowering<'_> {
    pub(super) fn start_range(&mut self, range: &ExprRange, reversed: bool) -> Started {
        let span = beside(range.span());
        let (var, begin_turn, item) = if self.has_constant_bounds(range) {
            let range = self.add_to_prelude(quote!(|| #range));
            let var = self.start_counting();
            let turns = Hole::Reached(var);
            (
                var,
                quote_spanned!(span=> __rt::begin_count(&#range(), &mut #turns)),
                quote_spanned!(span=> __rt::current_count(&#range(), #turns, #reversed)),
            )
        } else {
            let (var, integer) = self.save_range("for", range, reversed, false);
            let state = Hole::Reached(var);
            (
                var,
                quote!(#state.begin_turn(#reversed)),
                quote_spanned!(span=> #state.current_item(#integer)),
            )
        };
        Started {
            begin_turn: self.reaching(&[var], begin_turn),
            turn: Turn {
                item: self.reaching(&[var], item),
                ..Turn::default()
            },
        }
    }

    /// A `RangeLoop`, and the `PhantomData` of its integer type.
    pub(super) fn save_range(
        &mut self,
        key: &'static str,
        range: &ExprRange,
        reversed: bool,
        jumps: bool,
    ) -> (VarId, Ident) {
        let check = (jumps && range.end.is_some()).then(|| quote!(.within_reach()));
        let integer = self.add_to_prelude(quote!(::core::marker::PhantomData));
        let span = beside(range.span());
        let range = self.operands(Expr::Range(range.clone()));
        let state =
            parse_quote_spanned!(span=> __rt::RangeLoop::new(#range, #reversed, #integer) #check);
        let role = Role {
            key,
            type_text: "range".to_owned(),
            takes_over: false,
        };
        (
            self.hidden_local(role, self.runtime_type("RangeLoop"), state),
            integer,
        )
    }

    pub(super) fn has_constant_bounds(&self, range: &ExprRange) -> bool {
        range
            .start
            .iter()
            .chain(&range.end)
            .all(|bound| self.is_arithmetic(bound))
    }

    /// Whether `number` is made of literals and constants alone, so that it need not be saved.
    pub(super) fn is_arithmetic(&self, number: &Expr) -> bool {
        match without_parens(number) {
            Expr::Lit(_) => true,
            Expr::Path(_) => plain_name(number).is_none_or(|name| self.lookup(name).is_none()),
            Expr::Cast(it) => self.is_arithmetic(&it.expr),
            Expr::Unary(it) => !matches!(it.op, UnOp::Deref(_)) && self.is_arithmetic(&it.expr),
            Expr::Binary(it) => self.is_arithmetic(&it.left) && self.is_arithmetic(&it.right),
            _ => false,
        }
    }
}
