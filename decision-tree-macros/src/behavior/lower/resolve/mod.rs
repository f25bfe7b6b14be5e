//! Reads a piece of the user's code that stays whole: which variables it uses and how, which it
//! assigns, and where it jumps out. Each such use and jump becomes a [`Hole`].

mod jumps;
mod names;
mod walk;

use fixedbitset::FixedBitSet;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Pat, Stmt, visit_mut::VisitMut};

use self::jumps::InnerBreakable;
use super::{Lowering, Target};
use crate::behavior::graph::{Access, BlockId, Code, Exit, Flow, Hole, VarId, beside};

pub(super) struct Resolver<'r, 'a> {
    pub lowering: &'r mut Lowering<'a>,
    code: Code,
    /// The names that the piece itself has bound.
    inner_names: Vec<Ident>,
    /// The loops and labelled blocks inside the piece.
    inner_breakables: Vec<InnerBreakable>,
    pub assigned: Assigned,
    pub barrier: Option<Barrier>,
    /// Whether names must be left as written.
    pub by_name: bool,
    /// Whether the code will be written elsewhere, where its names may be shadowed.
    travels: bool,
    /// A macro that was taken never to return because of its name.
    pub last_panic: Option<Span>,
    has_breakables: bool,
}

/// The variables assigned on every path to here; `None` where no path leads.
type Assigned = Option<FixedBitSet>;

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
            inner_breakables: Vec::new(),
            assigned: Some(FixedBitSet::new()),
            barrier: None,
            by_name: false,
            travels: false,
            last_panic: None,
            has_breakables: false,
        }
    }

    pub fn finish(mut self, mut tokens: TokenStream) -> Code {
        match self.assigned.take() {
            Some(assigned) => self.code.defines.extend(assigned.ones()),
            None => {
                self.may_move_from(0);
                self.code.changes.clear();
                self.code.flow = Flow::Diverges;
                // rustc counts a `break` that nothing reaches, so it could not confirm this in a loop.
                if let Some(span) = self.last_panic.filter(|_| !self.has_breakables) {
                    tokens = quote_spanned!(beside(span)=> let _: __rt::RenameThisMacroIfItCanReturn = { #tokens };);
                }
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

    /// An expression that is evaluated again in other scopes.
    pub fn afresh(&mut self, mut expr: Expr) -> TokenStream {
        self.travels = true;
        self.behind(Barrier::Macro, false, |this| this.visit_expr_mut(&mut expr));
        expr.into_token_stream()
    }

    /// Generated code that was resolved earlier.
    pub fn include(&mut self, code: &Code) -> TokenStream {
        self.code.uses.extend(&code.uses);
        code.tokens.clone()
    }

    pub fn deferred(&mut self, body: Expr) -> TokenStream {
        self.barrier = Some(Barrier::Defer);
        self.expr(body)
    }

    pub fn stand_for(&mut self, keyword: Span) {
        self.code.keyword = Some(keyword);
    }

    pub fn exit(&mut self, target: BlockId) -> Hole {
        self.record_exit(target, false)
    }

    fn record_exit(&mut self, target: BlockId, is_early: bool) -> Hole {
        // A jump that no path reaches needs nothing from before it.
        let defines = match &self.assigned {
            Some(assigned) => assigned.ones().collect(),
            None => (0..self.lowering.graph.vars.len()).collect(),
        };
        self.code.exits.push(Exit {
            target,
            is_early,
            defines,
            changes: self.code.changes.clone(),
        });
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

    /// Reads code that may not run, and returns what is assigned at its end.
    pub fn maybe(&mut self, read: impl FnOnce(&mut Self)) -> Assigned {
        let (before, first_use) = (self.assigned.clone(), self.code.uses.len());
        let changes = self.code.changes.len();
        read(self);
        if self.assigned.is_none() {
            self.code.changes.truncate(changes);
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
            std::mem::take(&mut self.inner_breakables),
        );
        self.by_name |= by_name;
        self.scoped(|this| this.maybe(read));
        (self.barrier, self.by_name, self.inner_breakables) = outer;
    }
}

fn on_both(one: Assigned, other: Assigned) -> Assigned {
    match (one, other) {
        (Some(one), Some(other)) => Some(&one & &other),
        (one, other) => one.or(other),
    }
}
