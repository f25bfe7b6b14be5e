//! Running another behaviour, by `.await` or in a `for`. `steps.rs` writes the calls to it.

use proc_macro2::{Ident, Span};
use quote::quote_spanned;
use syn::{Expr, Type, parse_quote};

use super::{
    Lowering, Target,
    steps::{Call, Running},
};
use crate::behavior::{
    graph::{Placement, Role, RunningChild, VarId, beside, hidden, yielded},
    inspect::{bindings, canonical_text},
    model::{Adapted, Argument, Child, Source},
};

impl Lowering<'_> {
    pub(super) fn await_child(&mut self, it: syn::ExprAwait, target: Target) {
        let mark = self.mark();
        let child = self.report(Child::read(&it.base));
        let Some(child) = child.and_then(|child| self.start_child(child, Call::Resume)) else {
            return self.recover(it.await_token.span, target);
        };
        let head = self.continue_in(Placement::Root);
        let (yielding, done) = (
            self.new_block(Placement::Inline),
            self.new_block(Placement::Inline),
        );
        let (action, value, ty) = (yielded(), hidden("returned"), &self.function.yields);
        self.branch(|code| {
            let step = code.step(&child);
            let (yielding, done) = (code.exit(yielding), code.exit(done));
            // The annotation puts a wrong action type on the child rather than on the whole macro.
            quote_spanned! {beside(child.span)=>
                match #step {
                    __rt::Step::<#ty, _>::Yield(#action) => #yielding
                    __rt::Step::Done(#value) => #done
                }
            }
        });
        self.start(yielding);
        self.suspend(it.await_token.span, head);

        self.start(done);
        self.cleanups.truncate(mark.cleanups);
        // The call keeps the warning for a discarded `Result`.
        let value = quote_spanned!(child.span=> ::core::convert::identity(#value));
        self.append(|code| code.store_result(value, target));
        self.jump(target);
        self.end_child(&child);
        self.leave(mark);
    }

    pub(super) fn for_child(&mut self, it: syn::ExprForLoop, child: Child, target: Target) {
        let (outer, span) = (self.mark(), it.for_token.span);
        let Some(child) = self.start_child(child, Call::Tick) else {
            return self.recover(span, target);
        };
        let turn = self.loop_header(it.label, target);
        let (body, done) = (
            self.new_block(Placement::Inline),
            self.new_block(Placement::Inline),
        );
        let (inner, bound) = (self.mark(), bindings(&it.pat, None));
        self.branch(|code| {
            let step = code.step(&child);
            let (pattern, body, done) =
                (code.arm_pattern(*it.pat), code.exit(body), code.exit(done));
            quote_spanned! {beside(child.span)=>
                match #step {
                    __rt::Step::Yield(#pattern) => #body
                    __rt::Step::Done(_) => #done
                }
            }
        });
        self.start(body);
        self.bind(bound);
        self.count_turn(span);
        self.loop_body(it.body, turn);
        self.leave(inner);

        self.start(done);
        self.cleanups.truncate(outer.cleanups);
        self.deliver_unit(span, target);
        self.end_child(&child);
        self.leave(outer);
    }

    /// Stands in for a refused construct, so that the code after it is still checked.
    pub(super) fn recover(&mut self, span: Span, target: Target) {
        let resume = self.new_block(Placement::Root);
        self.suspend(span, resume);
        self.start(resume);
        self.deliver_unit(span, target);
    }

    /// Makes the child, and sees that it is cancelled if its scope is left.
    fn start_child(&mut self, child: Child, call: Call) -> Option<Running> {
        let (var, is_owned) = match child.source {
            Source::Lent(name) => (self.typed_local(&name)?.0, false),
            Source::Moved(name) => {
                let ty = self.typed_local(&name)?.1;
                (self.own_child(ty, parse_quote!(#name)), true)
            }
            Source::Call { call, ty } => {
                let call = self.operands(*call);
                (self.own_child(*ty, call), true)
            }
        };
        let adapters = child.adapters.into_iter().map(|it| {
            let saved = self.save_argument(&it);
            (it, saved)
        });
        let running = Running {
            var,
            is_owned,
            span: child.span,
            call,
            adapters: adapters.collect(),
            entry: self.graph.children.len(),
        };
        let first_point = self.graph.points.len();
        self.graph.children.push(RunningChild {
            var,
            points: first_point..first_point,
            awaited: call == Call::Resume,
        });
        let cancel = self.resolve(|code| code.cancel(&running));
        if !cancel.tokens.is_empty() {
            self.defer(cancel);
        }
        Some(running)
    }

    fn end_child(&mut self, child: &Running) {
        self.graph.children[child.entry].points.end = self.graph.points.len();
    }

    fn own_child(&mut self, ty: Type, value: Expr) -> VarId {
        let role = Role {
            key: "child",
            type_text: child_type_text(&ty),
            takes_over: true,
        };
        self.hidden_local(role, ty, value)
    }

    fn save_argument(&mut self, Adapted { adapter, argument }: &Adapted) -> Option<VarId> {
        let Argument::Saved(primitive) = adapter.argument else {
            return None;
        };
        Some(self.hidden_primitive(adapter.name, primitive, argument.clone()))
    }

    pub(super) fn typed_local(&mut self, name: &Ident) -> Option<(VarId, Type)> {
        let Some(var) = self.lookup(name) else {
            self.error(name.span(), Source::OF_UNKNOWN_TYPE);
            return None;
        };
        let ty = self.graph.vars[var].ty.clone();
        if ty.is_none() {
            self.error(
                name.span(),
                format!(
                    "`{name}` is saved while it runs, so it needs its type: `let {name}: Type = ..`"
                ),
            );
        }
        Some((var, ty?))
    }
}

/// A child's type in the fingerprint: without its module, so that it can be moved.
fn child_type_text(ty: &Type) -> String {
    match ty {
        Type::Path(path) if path.qself.is_none() => canonical_text(path.path.segments.last()),
        other => canonical_text(other),
    }
}
