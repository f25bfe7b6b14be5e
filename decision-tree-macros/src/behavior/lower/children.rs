//! Running another behaviour, by `.await` or in a `for`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::Type;

use super::{
    Lowering, Target,
    make_child::Setting,
    steps::{Call, Running},
};
use crate::behavior::{
    graph::{BlockId, Placement, VarId, beside, hidden, yielded},
    inspect::bindings,
    model::{Child, Source},
};

pub(super) struct Started {
    child: Running,
    /// Its behaviours, in the graph's list of children.
    entries: Vec<usize>,
    first_point: usize,
    /// How many clean-ups are pending once it has ended by itself.
    outer_cleanups: usize,
}

impl Lowering<'_> {
    pub(super) fn await_child(&mut self, it: syn::ExprAwait, target: Target) {
        let mark = self.mark();
        let child = self.errors.report(Child::read(&it.base));
        let Some(started) = child.and_then(|child| self.start_child(child, Call::Resume)) else {
            return self.recover(it.await_token.span, target);
        };
        let head = self.continue_in(Placement::Root);
        let yielding = self.new_block(Placement::Inline);
        let done = self.new_block(Placement::Inline);
        let (action, value, ty) = (yielded(), hidden("returned"), &self.function.yields);
        self.branch(|code| {
            let mut step = code.step(started.child.outermost(), Call::Resume);
            if started.child.is_unmapped_group() {
                step = quote_spanned!(beside(started.child.span)=> __rt::Unmapped(#step).yielded_as::<#ty>());
            }
            let (yielding, done) = (code.exit(yielding), code.exit(done));
            // The annotation puts a wrong action type on the child rather than on the whole macro.
            quote_spanned! {beside(started.child.span)=>
                match #step {
                    __rt::Step::<#ty, _>::Yield(#action) => #yielding
                    __rt::Step::Done(#value) => #done
                }
            }
        });
        self.start(yielding);
        self.suspend(it.await_token.span, head);

        self.start(done);
        self.cleanups.truncate(started.outer_cleanups);
        // The call keeps the warning for a discarded `Result`.
        let value = quote_spanned!(started.child.span=> ::core::convert::identity(#value));
        self.append(|code| code.store_result(value, target));
        self.jump(target);
        self.end_child(&started);
        self.leave(mark);
    }

    pub(super) fn for_child(&mut self, it: syn::ExprForLoop, child: Child, target: Target) {
        let outer = self.mark();
        let Some(started) = self.start_child(child, Call::Tick) else {
            return self.recover(it.for_token.span, target);
        };
        self.loop_over_child(it, &started, None, target, |_, _, _| {});
        self.leave(outer);
    }

    /// `begin_turn` is given the loop's header and the variables of its pattern.
    pub(super) fn loop_over_child(
        &mut self,
        it: syn::ExprForLoop,
        started: &Started,
        may_run_away: Option<TokenStream>,
        target: Target,
        begin_turn: impl FnOnce(&mut Self, BlockId, Vec<VarId>),
    ) {
        let span = it.for_token.span;
        let turn = self.loop_header(it.label, target);
        let body = self.new_block(Placement::Inline);
        let done = self.new_block(Placement::Inline);
        let (inner, bound) = (self.mark(), bindings(&it.pat, None));
        self.branch(|code| {
            code.stand_for(span);
            let step = code.step(started.child.outermost(), Call::Tick);
            let (pattern, body, done) =
                (code.arm_pattern(*it.pat), code.exit(body), code.exit(done));
            quote_spanned! {beside(started.child.span)=>
                match #step {
                    __rt::Step::Yield(#pattern) => #body
                    __rt::Step::Done(_) => #done
                }
            }
        });
        self.start(body);
        self.bind(bound);
        begin_turn(self, turn.block, self.graph.blocks[body].binds.clone());
        self.count_turn(span, &format!("`{}`", started.child.text), may_run_away);
        self.loop_body(it.body, turn);
        self.leave(inner);

        self.start(done);
        self.cleanups.truncate(started.outer_cleanups);
        self.deliver_unit(span, target);
        self.end_child(started);
    }

    /// Stands in for a refused construct, so that the code after it is still checked.
    pub(super) fn recover(&mut self, span: Span, target: Target) {
        let resume = self.new_block(Placement::Root);
        self.suspend(span, resume);
        self.start(resume);
        self.deliver_unit(span, target);
    }

    /// Makes the child, and sees that it is cancelled if its scope is left.
    fn start_child(&mut self, child: Child, call: Call) -> Option<Started> {
        let first = self.graph.children.len();
        let setting = Setting {
            call,
            has_other_context: false,
        };
        let (child, _) = self.make_child(child, setting)?;
        Some(self.guard_child(child, first, false))
    }

    /// The same for a child under `for` that is in `var` already.
    pub(super) fn adopt_child(&mut self, var: VarId, name: &Ident, ty: &Type) -> Started {
        let first = self.graph.children.len();
        let body = self.single(var, ty, true, Call::Tick);
        let child = Running {
            body,
            span: name.span(),
            text: name.to_string(),
            adapters: Vec::new(),
        };
        self.guard_child(child, first, true)
    }

    /// `first` is where its behaviours start in the graph's list of children.
    fn guard_child(&mut self, child: Running, first: usize, may_be_a_list: bool) -> Started {
        let outer_cleanups = self.cleanups.len();
        // A child that was awaited for an argument has its points already.
        let is_lane = |&entry: &usize| self.graph.children[entry].points == (0..0);
        let entries = (first..self.graph.children.len()).filter(is_lane).collect();
        let cancel = self.resolve(|code| code.cancel(child.outermost(), None));
        if !cancel.tokens.is_empty() {
            self.defer(cancel);
        }
        self.note_owned(child.outermost(), may_be_a_list);
        Started {
            child,
            entries,
            first_point: self.graph.points.len(),
            outer_cleanups,
        }
    }

    fn end_child(&mut self, started: &Started) {
        for &entry in &started.entries {
            self.graph.children[entry].points = started.first_point..self.graph.points.len();
        }
    }

    pub(super) fn typed_local(&mut self, name: &Ident) -> Option<(VarId, Type)> {
        let Some(var) = self.lookup(name) else {
            self.errors.push(Source::of_unknown_type(name));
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
