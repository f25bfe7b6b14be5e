//! Saves what a loop needs in order to make its iterator again.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{BinOp, Expr, Type, UnOp, parse_quote, parse_quote_spanned, spanned::Spanned};

use super::{
    Loop, Lowering,
    iterators::{Base, ItemSource, Number},
};
use crate::behavior::{
    graph::{Hole, Role, VarId, VarKind, beside},
    inspect::{canonical_text, without_parens},
    model::{Origin, Projection, Reshaping, Sequence, View},
    search::{Part, Verdict, search},
};

impl Lowering<'_> {
    /// Adds the locals that it goes on borrowing to `borrowed`.
    pub(super) fn make_source_of_items(
        &mut self,
        this: &Loop<'_>,
        sequence: Sequence,
        needs_no_copy: bool,
        borrowed: &mut Vec<VarId>,
    ) -> Option<ItemSource> {
        let base = match &sequence.origin {
            Origin::Range(range) if self.has_constant_bounds(range) => Base::Range {
                make: self.add_to_prelude(quote!(|| #range)),
                written: range.clone(),
            },
            Origin::Range(range) => {
                let (var, integer) = self.save_range("in", range, false, jumps(&sequence));
                Base::SavedRange { var, integer }
            }
            Origin::Each(expr) => Base::Each(self.resolve(|code| code.afresh((**expr).clone()))),
            Origin::Constant(constant) => self.constant(constant)?,
            Origin::Name(name) => match self.lookup(name) {
                None => self.constant(&parse_quote!(#name))?,
                Some(var) if var == self.context => {
                    let message = "the context is lent for one call, so a `for` that suspends cannot keep a list in it; write \
                                   `each!(..)` around the source to read it afresh on every turn, or copy it to a typed local";
                    self.error(name.span(), message);
                    return None;
                }
                Some(var) if self.is_a_loop_variable(var) => Base::LoopVariable(
                    self.reaching(&[var], Hole::Reached(var).into_token_stream()),
                ),
                Some(_) => self.local_list(this, name, &sequence, needs_no_copy, borrowed)?,
            },
        };
        let is_constant = matches!(base, Base::Constant { .. });
        let path = sequence
            .path
            .into_iter()
            .map(|it| self.projection(it, is_constant))
            .collect();
        let adapters = sequence.adapters.into_iter().map(|adapter| {
            Some(match adapter {
                Reshaping::Rev => Reshaping::Rev,
                Reshaping::Cloned => Reshaping::Cloned,
                Reshaping::Enumerate => Reshaping::Enumerate,
                Reshaping::Zip(other) => Reshaping::Zip(Box::new(
                    self.make_source_of_items(this, *other, false, borrowed)?,
                )),
                Reshaping::Counting(name, number) => {
                    Reshaping::Counting(name, self.number(name, number))
                }
            })
        });
        Some(ItemSource {
            span: beside(sequence.span),
            base,
            path,
            view: sequence.view,
            adapters: adapters.collect::<Option<_>>()?,
        })
    }

    pub fn is_a_loop_variable(&self, var: VarId) -> bool {
        matches!(self.graph.vars[var].kind, VarKind::Derived(_))
            || self
                .graph
                .loops
                .iter()
                .any(|it| it.derivable.contains(&var))
    }

    fn local_list(
        &mut self,
        this: &Loop<'_>,
        name: &Ident,
        sequence: &Sequence,
        needs_no_copy: bool,
        borrowed: &mut Vec<VarId>,
    ) -> Option<Base> {
        let (list, ty) = self.typed_local(name)?;
        let by_value = matches!(sequence.view, View::Value);
        let is_moved = by_value && sequence.path.is_empty() || matches!(ty, Type::Reference(_));
        // Rust lets a body change a list that its items no longer borrow from.
        let may_change = self.graph.vars[list].mutable && this.body_mentions(name);
        let outlives_a_change = by_value || this.form.derives && !needs_no_copy;
        let value = if is_moved {
            parse_quote!(#name)
        } else if this.form.copies || may_change && outlives_a_change {
            parse_quote_spanned!(beside(name.span())=> ::core::clone::Clone::clone(&#name))
        } else {
            // Only a reference can be given another value while a loop borrows what it points to.
            if !(sequence.path.is_empty() && super::spelling::is_list(&ty)) {
                borrowed.push(list);
            }
            return Some(Base::Local(list));
        };
        let role = Role {
            key: "in",
            type_text: canonical_text(&ty),
            takes_over: is_moved,
        };
        Some(Base::Local(self.hidden_local(role, ty, value)))
    }

    fn constant(&mut self, constant: &Expr) -> Option<Base> {
        if self.uses_variables(constant) {
            self.errors.push(Sequence::unsupported(constant));
            return None;
        }
        let span = beside(constant.span());
        let (reference, derefs): (TokenStream, _) = if !has_operators_alone(constant) {
            (quote_spanned!(span=> const { &(#constant) }), quote!(*))
        } else if may_overflow(constant) {
            (
                quote_spanned!(span=> &::core::cell::LazyCell::new(|| #constant)),
                quote!(**),
            )
        } else {
            (quote_spanned!(span=> { &(#constant) }), quote!(*))
        };
        let name = self.add_to_prelude(reference);
        Some(Base::Constant {
            place: quote!((#derefs #name)),
            written: Box::new(constant.clone()),
        })
    }

    fn projection(
        &mut self,
        projection: Projection<Expr>,
        of_constant: bool,
    ) -> Projection<Number> {
        match projection {
            Projection::Field(member) => Projection::Field(member),
            Projection::Deref => Projection::Deref,
            Projection::Index(index)
                if of_constant && !self.is_arithmetic(&index) && !self.uses_variables(&index) =>
            {
                Projection::Index(Number::Constant(parse_quote!(const { #index })))
            }
            Projection::Index(index) => Projection::Index(self.number("index", index)),
            Projection::Slice { from, limits, to } => Projection::Slice {
                from: from.map(|from| self.number("from", from)),
                limits,
                to: to.map(|to| self.number("to", to)),
            },
        }
    }

    fn number(&mut self, key: &'static str, number: Expr) -> Number {
        if self.is_arithmetic(&number) {
            Number::Constant(Box::new(number))
        } else {
            Number::Saved(self.hidden_primitive(key, "usize", number))
        }
    }

    fn uses_variables(&mut self, expr: &Expr) -> bool {
        let code = self.resolve(|code| code.expr(expr.clone()));
        !(code.uses.is_empty() && code.exits.is_empty())
    }
}

/// Whether `list` is like `[DOWN, DOWN | FORWARD]`. An operator of the user's is not `const`, but
/// unlike a call it can be trusted to give the same value on each frame.
fn has_operators_alone(list: &Expr) -> bool {
    fn is_pure(expr: &Expr) -> bool {
        match without_parens(expr) {
            Expr::Lit(_) | Expr::Path(_) => true,
            Expr::Tuple(it) => it.elems.iter().all(is_pure),
            Expr::Unary(it) => !matches!(it.op, UnOp::Deref(_)) && is_pure(&it.expr),
            Expr::Binary(it) => is_pure(&it.left) && is_pure(&it.right),
            _ => false,
        }
    }
    matches!(list, Expr::Array(array) if array.elems.iter().all(is_pure))
}

/// Such a list must not be evaluated before its loop is reached.
fn may_overflow(list: &Expr) -> bool {
    search(Part::Expr(list), &mut |part| match part {
        Part::Expr(Expr::Binary(it))
            if !matches!(it.op, BinOp::BitOr(_) | BinOp::BitAnd(_) | BinOp::BitXor(_)) =>
        {
            Verdict::Found
        }
        _ => Verdict::LookInside,
    })
}

/// Whether an adapter may reach an item without taking a turn for each before it.
fn jumps(sequence: &Sequence) -> bool {
    sequence.adapters.iter().any(|it| {
        matches!(
            it,
            Reshaping::Rev | Reshaping::Counting("skip" | "step_by", _)
        )
    })
}
