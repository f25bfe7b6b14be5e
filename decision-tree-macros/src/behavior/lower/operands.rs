//! Suspensions inside a larger expression, as in `Some(cut().await)`.
//!
//! The suspending operand runs first and the rest of the expression afterwards, so the operands to
//! its left must be ones whose value the wait cannot change.

use proc_macro2::Ident;
use quote::{quote, quote_spanned};
use syn::{Expr, Type, UnOp, parse_quote_spanned, spanned::Spanned};

use super::Lowering;
use crate::behavior::{
    graph::{Access, beside},
    inspect::{
        bindings, cfg_predicate, is_compound_assignment, is_lazy, mentions, plain_name, suspends,
    },
    model::{Group, GroupKind},
    search::{Part, Verdict, search},
};

impl Lowering<'_> {
    /// Runs the suspensions in `expr`, and returns what is left of it to evaluate. `ty` is its
    /// type, where one is written.
    pub(super) fn value(&mut self, expr: Expr, ty: Option<Type>) -> Expr {
        if !suspends(&expr) {
            return expr;
        }
        let branches = match &expr {
            Expr::Binary(it) => is_lazy(&it.op) && suspends(&it.right),
            Expr::Await(_) | Expr::Block(_) | Expr::ForLoop(_) | Expr::If(_) | Expr::Loop(_) => {
                true
            }
            Expr::Macro(_) | Expr::Match(_) | Expr::While(_) | Expr::Yield(_) => true,
            _ => false,
        };
        if !branches {
            return self.operands(expr);
        }
        let written = expr.span();
        let span = beside(written);
        let result = self.temp(ty);
        let after = self.rejoin(Some(result));
        self.evaluate(expr, after);
        self.start(after.block);
        let mut result = self.graph.vars[result].ident.clone();
        result.set_span(span);
        // The call makes it a value rather than a place, so that it is dropped when Rust would.
        let value = quote_spanned!(span=> ::core::convert::identity(#result));
        // The brackets are the user's, so that an overflow in `cut().await + 1` names their line.
        parse_quote_spanned!(written=> (#value))
    }

    pub(super) fn operands(&mut self, mut expr: Expr) -> Expr {
        let first_is_place = matches!(&expr, Expr::MethodCall(_) | Expr::Index(_));
        let is_compound = matches!(&expr, Expr::Binary(it) if is_compound_assignment(&it.op));
        let field = match &expr {
            Expr::Struct(it) if !it.rest.as_deref().is_some_and(suspends) => {
                it.fields.iter().rfind(|field| suspends(&field.expr))
            }
            _ => None,
        };
        let condition = field.and_then(|field| cfg_predicate(&field.attrs));
        if let Expr::MethodCall(call) = &expr
            && call.args.iter().any(suspends)
        {
            self.refuse_a_copy_of_the_context(call);
        }
        let mut operands = in_evaluation_order(&mut expr);
        let Some(last) = operands.iter().rposition(|operand| suspends(operand)) else {
            return expr;
        };
        let (earlier, rest) = operands.split_at_mut(last);
        let suspending = &mut *rest[0];

        for (index, operand) in earlier.iter_mut().enumerate() {
            let can_wait = match index {
                0 if is_compound => self.is_fixed_place(operand, suspending, true),
                0 if first_is_place => self.is_fixed_place(operand, suspending, false),
                _ => self.is_fixed(operand, suspending),
            };
            if !can_wait {
                self.errors.error(
                    &operand,
                    "this is evaluated before the suspension to its right, so it would have to be saved; \
                     move it or the suspension into a `let` of its own, with its type",
                );
                **operand = Expr::PLACEHOLDER;
            }
        }
        *suspending =
            self.conditional_value(std::mem::replace(suspending, Expr::PLACEHOLDER), condition);
        expr
    }

    /// See the runtime's `receiver` module.
    fn refuse_a_copy_of_the_context(&mut self, call: &syn::ExprMethodCall) {
        let receiver = plain_name(&call.receiver).and_then(|name| self.lookup(name));
        if receiver != Some(self.context)
            || matches!(self.function.context.target, Type::Reference(_))
        {
            return;
        }
        let (span, mut method) = (beside(call.method.span()), call.method.clone());
        method.set_span(span);
        let (parameters, arguments): (Vec<_>, Vec<_>) = call
            .args
            .iter()
            .map(|_| (quote!(_: ()), quote!(__rt::unreachable())))
            .unzip();
        self.append(|code| {
            let context = code.mention(code.lowering.context, Access::Reach);
            quote_spanned! {span=>
                #[allow(unused, unstable_name_collisions, non_snake_case, clippy::all, clippy::pedantic)]
                let _ = || {
                    use __rt::receiver::NotCopy as _;
                    trait Namesake: ::core::marker::Sized {
                        fn #method(self, #(#parameters),*) -> __rt::receiver::ByReference { __rt::receiver::ByReference }
                    }
                    impl<T> Namesake for T {}
                    __rt::receiver::require(__rt::receiver::Context(&*#context).__copy().#method(#(#arguments),*));
                };
            }
        });
    }

    /// Whether `operand` gives the same value after `suspending` has run as before.
    fn is_fixed(&self, operand: &Expr, suspending: &Expr) -> bool {
        match operand {
            Expr::Lit(_) | Expr::Const(_) => true,
            Expr::Path(_) => plain_name(operand).is_none_or(|name| {
                self.lookup(name).is_none_or(|var| {
                    let can_change = self.graph.vars[var].mutable;
                    !(can_change && names_variable(suspending, name))
                })
            }),
            Expr::Paren(it) => self.is_fixed(&it.expr, suspending),
            Expr::Cast(it) => self.is_fixed(&it.expr, suspending),
            Expr::Unary(it) => matches!(it.op, UnOp::Neg(_)) && matches!(*it.expr, Expr::Lit(_)),
            Expr::Reference(it) => self.is_fixed_place(&it.expr, suspending, false),
            _ => false,
        }
    }

    /// The same for a place. The context's fields change between frames, so they count only where
    /// nothing is read from them until afterwards.
    fn is_fixed_place(&self, operand: &Expr, suspending: &Expr, read_later: bool) -> bool {
        let base = match operand {
            Expr::Field(it) => &it.base,
            Expr::Index(it) if self.is_fixed(&it.index, suspending) => &it.expr,
            Expr::Unary(it) if read_later && matches!(it.op, UnOp::Deref(_)) => &it.expr,
            _ => return self.is_fixed(operand, suspending),
        };
        let is_context = plain_name(base).and_then(|name| self.lookup(name)) == Some(self.context);
        (read_later || !is_context) && self.is_fixed_place(base, suspending, read_later)
    }
}

/// Whether `name` may stand for a variable in `expr`, rather than for a field, a method or a label.
fn names_variable(expr: &Expr, name: &Ident) -> bool {
    search(Part::Expr(expr), &mut |part| match part {
        Part::Expr(Expr::Path(it)) if it.path.is_ident(name) => Verdict::Found,
        Part::Expr(Expr::Closure(it))
            if it.inputs.iter().any(|input| {
                bindings(input, None)
                    .iter()
                    .any(|bound| bound.ident == *name)
            }) =>
        {
            Verdict::Skip
        }
        Part::Macro(it) if GroupKind::of(it).is_some() => match Group::lanes(it) {
            Ok(lanes) if !lanes.iter().any(|lane| names_variable(lane, name)) => Verdict::Skip,
            _ => Verdict::Found,
        },
        Part::Macro(it) if mentions(&it.tokens, name) => Verdict::Found,
        _ => Verdict::LookInside,
    })
}

/// The operands in which a suspension is supported. The resolver reports one anywhere else.
fn in_evaluation_order(expr: &mut Expr) -> Vec<&mut Expr> {
    match expr {
        Expr::Array(it) => it.elems.iter_mut().collect(),
        Expr::Tuple(it) => it.elems.iter_mut().collect(),
        Expr::Call(it) => [&mut *it.func].into_iter().chain(&mut it.args).collect(),
        Expr::MethodCall(it) => [&mut *it.receiver]
            .into_iter()
            .chain(&mut it.args)
            .collect(),
        Expr::Struct(it) => {
            let fields = it.fields.iter_mut().map(|field| &mut field.expr);
            fields.chain(it.rest.as_deref_mut()).collect()
        }
        Expr::Range(it) => it
            .start
            .as_deref_mut()
            .into_iter()
            .chain(it.end.as_deref_mut())
            .collect(),
        Expr::Binary(it) => vec![&mut it.left, &mut it.right],
        Expr::Index(it) => vec![&mut it.expr, &mut it.index],
        Expr::Assign(it) => vec![&mut it.right],
        Expr::Field(it) => vec![&mut it.base],
        Expr::Break(syn::ExprBreak { expr, .. }) | Expr::Return(syn::ExprReturn { expr, .. }) => {
            expr.as_deref_mut().into_iter().collect()
        }
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Let(syn::ExprLet { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => vec![expr],
        _ => Vec::new(),
    }
}
