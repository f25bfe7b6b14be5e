//! `break`, `continue`, `return` and `?`: whether each stays in the piece or leaves it.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Label, Lifetime, visit_mut};

use super::{Assigned, Barrier, Resolver, on_both};
use crate::behavior::{
    graph::{beside, hidden},
    lower::{Target, variables::hygiene},
};

pub(super) struct InnerBreakable {
    label: Option<Lifetime>,
    is_loop: bool,
    at_breaks: Assigned,
}

impl Resolver<'_, '_> {
    /// Reads a loop or a labelled block. `read` returns what is assigned where it ends by itself.
    pub(super) fn breakable(
        &mut self,
        label: Option<&Label>,
        is_loop: bool,
        read: impl FnOnce(&mut Self) -> Assigned,
    ) {
        self.has_breakables = true;
        self.inner_breakables.push(InnerBreakable {
            label: label.map(|label| label.name.clone()),
            is_loop,
            at_breaks: None,
        });
        let at_end = self.scoped(read);
        self.assigned = on_both(
            at_end,
            self.inner_breakables
                .pop()
                .and_then(|target| target.at_breaks),
        );
    }

    /// Reads a `break` or a `continue`, and returns its target if that is outside the piece.
    fn loop_jump(
        &mut self,
        label: Option<&Lifetime>,
        is_break: bool,
        span: Span,
    ) -> Option<Target> {
        // Labels of one spelling from different `macro_rules!` are different labels.
        let is_twin = |name: &Option<Lifetime>| {
            name.as_ref().zip(label).is_some_and(|(name, label)| {
                name == label && hygiene(&name.ident) == hygiene(&label.ident)
            })
        };
        let has_twin = self.inner_breakables.iter().any(|it| is_twin(&it.label))
            || self.lowering.breakables.iter().any(|it| is_twin(&it.label));
        let is_meant = |name: &Option<Lifetime>, is_loop| match label {
            None => is_loop,
            Some(_) if has_twin => is_twin(name),
            Some(_) => name.as_ref() == label,
        };
        if let Some(inner) = self
            .inner_breakables
            .iter_mut()
            .rfind(|it| is_meant(&it.label, it.is_loop))
        {
            if is_break {
                inner.at_breaks = on_both(inner.at_breaks.take(), self.assigned.clone());
            }
            return None;
        }
        if !self.may_jump_out(span) {
            return None;
        }
        let outer = self
            .lowering
            .breakables
            .iter()
            .rfind(|it| is_meant(&it.label, it.on_continue.is_some()));
        let target = outer.and_then(|it| {
            if is_break {
                Some(it.on_break)
            } else {
                it.on_continue
            }
        });
        if target.is_none() {
            self.lowering.error(
                span,
                "no enclosing loop of this behaviour matches this jump",
            );
        }
        target
    }

    pub(super) fn may_jump_out(&mut self, span: Span) -> bool {
        if self.barrier == Some(Barrier::Defer) {
            self.lowering.error(
                span,
                "a `defer!` runs to its end and cannot jump out; use `if` to skip the rest of it",
            );
        }
        self.barrier.is_none()
    }

    fn jump_out(&mut self, value: Option<TokenStream>, span: Span, target: Target) -> TokenStream {
        let value = value.or_else(|| target.result.map(|_| quote_spanned!(beside(span)=> ())));
        let store = value.map(|value| self.store_result(value, target));
        let first = self.lowering.route(target);
        let exit = self.record_exit(first, true);
        if store.is_some() {
            quote!({ #store #exit })
        } else {
            quote!(#exit)
        }
    }

    pub(super) fn jump(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let (attributes, value, span) = match &*expr {
            Expr::Break(it) => (&it.attrs, it.expr.as_ref(), it.break_token.span),
            Expr::Continue(it) => (&it.attrs, None, it.continue_token.span),
            Expr::Return(it) => (&it.attrs, it.expr.as_ref(), it.return_token.span),
            _ => return,
        };
        let target = match &*expr {
            Expr::Break(it) => self.loop_jump(it.label.as_ref(), true, span),
            Expr::Continue(it) => self.loop_jump(it.label.as_ref(), false, span),
            _ => self.may_jump_out(span).then_some(self.lowering.returned),
        };
        if let Some(target) = target {
            let jump = self.jump_out(value.map(ToTokens::to_token_stream), span, target);
            *expr = Expr::Verbatim(quote!(#(#attributes)* #jump));
        }
        self.assigned = None;
    }

    pub(super) fn question_mark(&mut self, it: &syn::ExprTry) -> Expr {
        let (attributes, operand, span) = (&it.attrs, &it.expr, beside(it.question_token.span));
        let (output, residual) = (hidden("output"), hidden("residual"));
        let value = quote_spanned!(span=> __rt::FromResidual::from_residual(#residual));
        let mut leave = TokenStream::new();
        self.maybe(|this| leave = this.jump_out(Some(value), span, this.lowering.returned));
        Expr::Verbatim(quote_spanned! {span=>
            #(#attributes)* (match __rt::Try::branch(#operand) {
                ::core::result::Result::Ok(#output) => #output,
                ::core::result::Result::Err(#residual) => #leave
            })
        })
    }

    pub fn refuse_suspension(&mut self, span: Span) {
        let advice = match self.barrier {
            Some(Barrier::Async) => return,
            Some(Barrier::Closure) => {
                "a closure cannot suspend; use a loop, or make it a behaviour and `.await` that"
            }
            Some(Barrier::Defer) => {
                "a `defer!` cannot suspend or defer, as cancelling takes no frame; do that after the interruption"
            }
            Some(Barrier::Macro) => {
                "a macro's arguments cannot suspend; do it in a `let` before the macro"
            }
            None => {
                "a suspension is not supported here (a match guard, the left of `=`, the argument of an adapter, \
                     a list, `unsafe`); do it in a `let` before this"
            }
        };
        self.lowering.error(span, advice);
    }
}
