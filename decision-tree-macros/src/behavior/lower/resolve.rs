//! Reads a piece of the user's code that stays whole: which variables it uses and how, which it
//! assigns, and where it jumps out. Each such use and jump becomes a [`Hole`].

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    Expr, Label, Lifetime, Pat, Stmt, UnOp,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

use super::{Lowering, Target, hygiene};
use crate::behavior::{
    graph::{Access, BlockId, Code, Exit, Flow, Hole, Use, VarId, VarKind, beside, hidden},
    syntax::{bindings, cfg_span, is_compound_assignment, is_defer, is_lazy, statement_attributes},
};

pub(super) struct Resolver<'r, 'a> {
    pub lowering: &'r mut Lowering<'a>,
    code: Code,
    /// The names that the piece itself has bound.
    inner_names: Vec<Ident>,
    /// The loops and labelled blocks inside the piece.
    inner_targets: Vec<InnerTarget>,
    pub assigned: Assigned,
    pub barrier: Option<Barrier>,
    /// Whether names must be left as written.
    pub by_name: bool,
}

/// The variables assigned on every path to here; `None` where no path leads.
type Assigned = Option<BTreeSet<VarId>>;

struct InnerTarget {
    label: Option<Lifetime>,
    is_loop: bool,
    at_breaks: Assigned,
}

/// What encloses the code being read, where that changes what a jump or a suspension means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Barrier {
    Closure,
    Async,
    Defer,
    /// The arguments of a macro that may put them anywhere.
    Macro,
}

impl<'r, 'a> Resolver<'r, 'a> {
    pub fn new(lowering: &'r mut Lowering<'a>) -> Self {
        Self {
            lowering,
            code: Code::default(),
            inner_names: Vec::new(),
            inner_targets: Vec::new(),
            assigned: Some(BTreeSet::new()),
            barrier: None,
            by_name: false,
        }
    }

    pub fn finish(mut self, tokens: TokenStream) -> Code {
        match self.assigned.take() {
            Some(assigned) => self.code.defines.extend(assigned),
            None => {
                self.may_move_from(0);
                self.code.flow = Flow::Diverges;
            }
        }
        Code {
            tokens,
            ..self.code
        }
    }

    pub fn expr(&mut self, mut expr: Expr) -> TokenStream {
        self.visit_expr_mut(&mut expr);
        expr.into_token_stream()
    }

    /// An expression that a `{` will follow.
    pub fn condition(&mut self, mut expr: Expr) -> TokenStream {
        self.visit_expr_mut(&mut expr);
        // Printing it in place adds the parentheses that a struct literal needs there.
        let mut printed: syn::ExprWhile = syn::parse_quote!(while true {});
        *printed.cond = expr;
        let mut tokens: Vec<_> = printed.into_token_stream().into_iter().skip(1).collect();
        tokens.pop();
        tokens.into_iter().collect()
    }

    pub fn statement(&mut self, mut statement: Stmt) -> TokenStream {
        self.visit_stmt_mut(&mut statement);
        statement.into_token_stream()
    }

    pub fn arm_pattern(&mut self, mut pattern: Pat) -> TokenStream {
        self.scoped(|this| _ = this.maybe(|this| this.bind(&mut pattern)));
        pattern.into_token_stream()
    }

    pub fn deferred(&mut self, body: Expr) -> TokenStream {
        self.barrier = Some(Barrier::Defer);
        self.expr(body)
    }

    pub fn exit(&mut self, target: BlockId) -> Hole {
        let defines = self.assigned.iter().flatten().copied().collect();
        self.code.exits.push(Exit { target, defines });
        Hole::Exit(target)
    }

    pub fn exit_count(&self) -> usize {
        self.code.exits.len()
    }

    pub fn either(
        &mut self,
        condition: &TokenStream,
        then: BlockId,
        otherwise: BlockId,
    ) -> TokenStream {
        let (then, otherwise) = (self.exit(then), self.exit(otherwise));
        quote!(if #condition #then else #otherwise)
    }

    /// The statement that hands `value` to `target`, or drops it.
    pub fn store_result(&mut self, value: TokenStream, target: Target) -> TokenStream {
        let Some(result) = target.result else {
            return quote!(#value;);
        };
        self.record(result, Access::Assign);
        let result = &self.lowering.graph.vars[result].ident;
        quote!(#result = #value;)
    }

    pub fn take_temp(&mut self, temp: VarId) -> Ident {
        self.record(temp, Access::Value);
        self.lowering.graph.vars[temp].ident.clone()
    }

    /// A use of `var` by generated code.
    pub fn mention(&mut self, var: VarId, access: Access) -> TokenStream {
        self.record(var, access);
        Hole::Reached(var).into_token_stream()
    }

    /// A use of the name `ident`, which becomes a hole if its variable may be saved.
    pub fn name(&mut self, ident: &mut Ident, access: Access) {
        let Some(id) = self.lowering.lookup(ident) else {
            return;
        };
        let outer = &self.lowering.graph.vars[id].ident;
        let hides = |inner: &Ident| {
            inner == ident && (hygiene(inner) == hygiene(ident) || hygiene(outer) != hygiene(ident))
        };
        if self.inner_names.iter().any(hides) {
            return;
        }
        self.record(id, access);
        let var = &self.lowering.graph.vars[id];
        if self.by_name {
            self.code.uses.push(Use {
                var: id,
                access: Access::Own,
                reads: false,
            });
        } else if var.ty.is_some() && !matches!(var.kind, VarKind::Temp) {
            *ident = Hole::Named(id).at(ident.span());
        }
    }

    fn record(&mut self, var: VarId, access: Access) {
        if let VarKind::Derived(derivation) = &self.lowering.graph.vars[var].kind {
            self.code.uses.extend(&derivation.code.uses);
        }
        // A closure borrows what it assigns, and may never be called.
        let overwrites =
            access == Access::Assign && matches!(self.barrier, None | Some(Barrier::Defer));
        let reads = !overwrites
            && !self
                .assigned
                .as_ref()
                .is_some_and(|assigned| assigned.contains(&var));
        self.code.uses.push(Use { var, access, reads });
        if overwrites && let Some(assigned) = &mut self.assigned {
            assigned.insert(var);
        }
    }

    fn place(&mut self, expr: &mut Expr, access: Access) {
        let of_part = if access == Access::Assign {
            Access::Borrow
        } else {
            access
        };
        match expr {
            Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                self.name(&mut path.path.segments[0].ident, access);
            }
            Expr::Path(_) => {}
            Expr::Paren(it) => self.place(&mut it.expr, access),
            Expr::Field(it) => self.place(&mut it.base, of_part),
            Expr::Unary(it) if matches!(it.op, UnOp::Deref(_)) => self.place(&mut it.expr, of_part),
            Expr::Index(it) => {
                self.place(&mut it.expr, Access::Borrow);
                self.visit_expr_mut(&mut it.index);
            }
            other => self.visit_expr_mut(other),
        }
    }

    fn assignee(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. })
            | Expr::Call(syn::ExprCall { args: elems, .. }) => {
                elems.iter_mut().for_each(|part| self.assignee(part))
            }
            Expr::Struct(it) => {
                for field in &mut it.fields {
                    self.field(field, Self::assignee);
                }
            }
            place => self.place(place, Access::Assign),
        }
    }

    /// Spells out `Point { x }` if `x` becomes a hole.
    fn field(&mut self, field: &mut syn::FieldValue, read: fn(&mut Self, &mut Expr)) {
        read(self, &mut field.expr);
        if let (syn::Member::Named(name), Expr::Path(value)) = (&mut field.member, &field.expr)
            && field.colon_token.is_none()
            && !value.path.is_ident(name)
        {
            name.set_span(beside(name.span()));
            field.colon_token = Some(syn::Token![:](name.span()));
        }
    }

    pub fn bind(&mut self, pattern: &mut Pat) {
        for binding in bindings(pattern, None) {
            self.bind_name(binding.ident);
        }
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr_mut(&mut guarded.guard);
        }
    }

    fn bind_name(&mut self, ident: Ident) {
        self.lowering.shadow(&ident);
        self.inner_names.push(ident);
    }

    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.inner_names.len();
        let result = read(self);
        self.inner_names.truncate(outer);
        result
    }

    /// Reads code that may not run, and returns what is assigned at its end.
    pub fn maybe(&mut self, read: impl FnOnce(&mut Self)) -> Assigned {
        let (before, first_use) = (self.assigned.clone(), self.code.uses.len());
        read(self);
        if self.assigned.is_none() {
            self.may_move_from(first_use);
        }
        std::mem::replace(&mut self.assigned, before)
    }

    /// Code that never falls through may move a variable that is still needed where it does not run.
    fn may_move_from(&mut self, first_use: usize) {
        for it in self.code.uses[first_use..]
            .iter_mut()
            .filter(|it| it.access == Access::Value)
        {
            it.access = Access::Own;
        }
    }

    /// Reads code that runs elsewhere or never, and whose jumps are its own.
    pub fn behind(&mut self, barrier: Barrier, by_name: bool, read: impl FnOnce(&mut Self)) {
        let outer = (
            self.barrier.replace(barrier),
            self.by_name,
            std::mem::take(&mut self.inner_targets),
        );
        self.by_name |= by_name;
        self.scoped(|this| this.maybe(read));
        (self.barrier, self.by_name, self.inner_targets) = outer;
    }

    /// Reads a loop or a labelled block. `read` returns what is assigned where it ends by itself.
    fn breakable(
        &mut self,
        label: Option<&Label>,
        is_loop: bool,
        read: impl FnOnce(&mut Self) -> Assigned,
    ) {
        self.inner_targets.push(InnerTarget {
            label: label.map(|label| label.name.clone()),
            is_loop,
            at_breaks: None,
        });
        let at_end = self.scoped(read);
        self.assigned = on_both(
            at_end,
            self.inner_targets.pop().and_then(|target| target.at_breaks),
        );
    }

    /// Reads a `break` or a `continue`, and returns its target if that is outside the piece.
    fn loop_jump(
        &mut self,
        label: Option<&Lifetime>,
        is_break: bool,
        span: Span,
    ) -> Option<Target> {
        let is_meant =
            |name: &Option<Lifetime>, is_loop| label.map_or(is_loop, |_| name.as_ref() == label);
        if let Some(inner) = self
            .inner_targets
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

    fn may_jump_out(&mut self, span: Span) -> bool {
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
        let exit = self.exit(first);
        if store.is_some() {
            quote!({ #store #exit })
        } else {
            quote!(#exit)
        }
    }

    fn jump(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let (attributes, value, span, target) = match &*expr {
            Expr::Break(it) => {
                let span = it.break_token.span;
                (
                    &it.attrs,
                    it.expr.as_ref(),
                    span,
                    self.loop_jump(it.label.as_ref(), true, span),
                )
            }
            Expr::Continue(it) => {
                let span = it.continue_token.span;
                (
                    &it.attrs,
                    None,
                    span,
                    self.loop_jump(it.label.as_ref(), false, span),
                )
            }
            Expr::Return(it) => {
                let span = it.return_token.span;
                (
                    &it.attrs,
                    it.expr.as_ref(),
                    span,
                    self.may_jump_out(span).then_some(self.lowering.returned),
                )
            }
            _ => return,
        };
        if let Some(target) = target {
            let jump = self.jump_out(value.map(ToTokens::to_token_stream), span, target);
            *expr = Expr::Verbatim(quote!(#(#attributes)* #jump));
        }
        self.assigned = None;
    }

    fn question_mark(&mut self, it: &syn::ExprTry) -> Expr {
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
                "a suspension is not supported here (a match guard, the left of `=`, the argument of `limit`, \
                     a list, `unsafe`); do it in a `let` before this"
            }
        };
        self.lowering.error(span, advice);
    }
}

impl VisitMut for Resolver<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => self.place(expr, Access::Value),
            Expr::Reference(it) => self.place(&mut it.expr, Access::Borrow),
            Expr::RawAddr(it) => self.place(&mut it.expr, Access::Borrow),
            Expr::Assign(it) => {
                self.visit_expr_mut(&mut it.right);
                self.assignee(&mut it.left);
            }
            Expr::Binary(it) if is_compound_assignment(&it.op) => {
                self.place(&mut it.left, Access::Borrow);
                self.visit_expr_mut(&mut it.right);
            }
            Expr::Binary(it) if is_lazy(&it.op) => {
                self.visit_expr_mut(&mut it.left);
                self.maybe(|this| this.visit_expr_mut(&mut it.right));
            }
            Expr::Let(it) => {
                self.visit_expr_mut(&mut it.expr);
                self.bind(&mut it.pat);
            }
            Expr::If(it) => {
                let then = self.scoped(|this| {
                    this.visit_expr_mut(&mut it.cond);
                    this.maybe(|this| this.visit_block_mut(&mut it.then_branch))
                });
                let otherwise = self.maybe(|this| {
                    it.else_branch
                        .iter_mut()
                        .for_each(|(_, it)| this.visit_expr_mut(it))
                });
                self.assigned = on_both(then, otherwise);
            }
            Expr::Match(it) => {
                self.visit_expr_mut(&mut it.expr);
                let arms = it.arms.iter_mut().map(|arm| {
                    self.scoped(|this| {
                        this.maybe(|this| {
                            this.bind(&mut arm.pat);
                            this.visit_expr_mut(&mut arm.body);
                        })
                    })
                });
                self.assigned = arms.fold(None, on_both);
            }
            Expr::Block(it) if it.label.is_some() => {
                self.breakable(it.label.as_ref(), false, |this| {
                    this.maybe(|this| this.visit_block_mut(&mut it.block))
                });
            }
            Expr::Loop(it) => self.breakable(it.label.as_ref(), true, |this| {
                this.maybe(|this| this.visit_block_mut(&mut it.body));
                None
            }),
            Expr::While(it) => self.breakable(it.label.as_ref(), true, |this| {
                this.visit_expr_mut(&mut it.cond);
                this.maybe(|this| this.visit_block_mut(&mut it.body));
                this.assigned.clone()
            }),
            Expr::ForLoop(it) => {
                self.visit_expr_mut(&mut it.expr);
                self.breakable(it.label.as_ref(), true, |this| {
                    this.bind(&mut it.pat);
                    this.maybe(|this| this.visit_block_mut(&mut it.body));
                    this.assigned.clone()
                });
            }
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => self.jump(expr),
            Expr::Try(it) => {
                self.visit_expr_mut(&mut it.expr);
                if self.may_jump_out(it.question_token.span) {
                    *expr = self.question_mark(it);
                }
            }
            Expr::Closure(it) => {
                let barrier = if it.asyncness.is_some() {
                    Barrier::Async
                } else {
                    Barrier::Closure
                };
                self.behind(barrier, it.capture.is_some(), |this| {
                    it.inputs.iter_mut().for_each(|input| this.bind(input));
                    this.visit_expr_mut(&mut it.body);
                });
            }
            Expr::Async(it) => self.behind(Barrier::Async, it.capture.is_some(), |this| {
                this.visit_block_mut(&mut it.block)
            }),
            Expr::Const(_) => {}
            Expr::Yield(it) => self.refuse_suspension(it.yield_token.span),
            Expr::Await(it) => {
                self.visit_expr_mut(&mut it.base);
                self.refuse_suspension(it.await_token.span);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.field(field, Self::visit_expr_mut);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.scoped(|this| {
            for statement in &block.stmts {
                if let Stmt::Item(syn::Item::Fn(function)) = statement {
                    this.bind_name(function.sig.ident.clone());
                }
            }
            visit_mut::visit_block_mut(this, block);
        });
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        match cfg_span(statement_attributes(statement)) {
            Some(_) => _ = self.maybe(|this| visit_mut::visit_stmt_mut(this, statement)),
            None => visit_mut::visit_stmt_mut(self, statement),
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.visit_expr_mut(&mut init.expr);
            self.maybe(|this| {
                init.diverge
                    .iter_mut()
                    .for_each(|(_, otherwise)| this.visit_expr_mut(otherwise))
            });
        }
        self.bind(&mut local.pat);
    }

    fn visit_macro_mut(&mut self, mac: &mut syn::Macro) {
        if is_defer(mac) {
            return self.refuse_suspension(mac.path.span());
        }
        self.macro_call(mac);
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        if let syn::Item::Macro(definition) = item {
            self.macro_call(&mut definition.mac);
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

fn on_both(one: Assigned, other: Assigned) -> Assigned {
    match (one, other) {
        (Some(one), Some(other)) => Some(&one & &other),
        (one, other) => one.or(other),
    }
}
