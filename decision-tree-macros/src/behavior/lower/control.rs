//! `yield`, `if`, `match`, `loop`, `while` and labelled blocks.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{BinOp, Expr, Label, Stmt, parse_quote, spanned::Spanned};

use super::{Breakable, Lowering, Target};
use crate::behavior::{
    graph::{BlockId, ENTRY, End, Placement, beside, hidden, yielded},
    inspect::{
        attributes, bindings, cfg_span, condition_bindings, conjuncts, find_ident, is_lazy,
        suspends,
    },
    model::Child,
    search::{Part, Verdict, search},
    source_text::source_text,
};

/// An `else if` chain is written in runs of this many, as the compiler walks nested blocks recursively.
const MOST_NESTED_LINKS: usize = 16;

impl Lowering<'_> {
    /// Evaluates `expr` and takes its value to `target`.
    pub(super) fn evaluate(&mut self, expr: Expr, target: Target) {
        if !(suspends(&expr) || target.result.is_none() && self.may_move_on_the_way_out(&expr)) {
            return self.deliver(expr, target);
        }
        if !matches!(expr, Expr::Yield(_)) {
            self.lift_attributes(attributes(&expr));
        }
        match expr {
            Expr::Paren(it) => self.evaluate(*it.expr, target),
            Expr::Block(it) => self.labelled_block(it, target),
            Expr::If(it) => self.if_else(it, target),
            Expr::Match(it) => self.match_arms(it, target),
            Expr::Loop(it) => {
                let turn = self.loop_header(it.label, target);
                self.count_turn(it.loop_token.span, &awaited_in(&it.body), None);
                self.loop_body(it.body, turn);
            }
            Expr::While(it) => self.while_loop(it, target),
            Expr::ForLoop(it) => self.for_loop(it, target),
            Expr::Await(it) => self.await_child(it, target),
            Expr::Yield(it) => {
                let span = it.yield_token.span;
                self.yield_action(it);
                self.deliver_unit(span, target);
            }
            Expr::Macro(it) => {
                let (mark, span) = (self.mark(), it.mac.path.span());
                self.defer_macro(it.mac);
                self.deliver_unit(span, target);
                self.leave(mark);
            }
            Expr::Binary(syn::ExprBinary {
                left, op, right, ..
            }) if is_lazy(&op) && suspends(&right) => {
                let as_if = match op {
                    BinOp::And(_) => parse_quote!(if (#left) { #right } else { false }),
                    _ => parse_quote!(if (#left) { true } else { #right }),
                };
                self.if_else(as_if, target);
            }
            other => {
                let rest = self.operands(other);
                self.deliver(rest, target);
            }
        }
    }

    pub(super) fn yield_action(&mut self, it: syn::ExprYield) {
        self.lift_attributes(&it.attrs);
        let span = it.yield_token.span;
        let (name, ty) = (yielded(), &self.function.yields);
        let action = match it.expr {
            Some(action) => self.value(*action, Some(ty.clone())),
            None => syn::parse_quote_spanned!(beside(span)=> ()),
        };
        self.append(|code| {
            code.stand_for(span);
            let action = code.expr(action);
            quote!(let #name: #ty = #action;)
        });
        let resume = self.new_block(Placement::Root);
        self.suspend(span, resume);
        self.start(resume);
    }

    fn labelled_block(&mut self, it: syn::ExprBlock, target: Target) {
        let outer = self.breakables.len();
        let breakable = |label: Label| Breakable {
            label: Some(label.name),
            on_break: target,
            on_continue: None,
        };
        self.breakables.extend(it.label.map(breakable));
        self.block(it.block, target);
        self.breakables.truncate(outer);
    }

    fn if_else(&mut self, mut it: syn::ExprIf, target: Target) {
        let mut next_run = None;
        for link in 0.. {
            if link % MOST_NESTED_LINKS == 0 {
                if let Some(run) = next_run {
                    self.end(End::Goto(run));
                    self.start(run);
                }
                let is_long = std::iter::successors(Some(&it), |it| next_link(it))
                    .nth(MOST_NESTED_LINKS)
                    .is_some();
                next_run = is_long.then(|| self.rejoin(None).block);
            }
            let mark = self.mark();
            let if_else = it.else_branch.as_ref().map(|_| it.if_token.span);
            let otherwise = self.condition(*it.cond, if_else);
            self.branch_block(it.then_branch, target);
            self.leave(mark);
            self.start(otherwise);
            match it.else_branch.map(|(_, branch)| *branch) {
                Some(branch) if !suspends(&branch) => return self.evaluate(branch, target),
                Some(Expr::If(next)) => it = next,
                Some(branch) => return self.evaluate(branch, target),
                None => return self.deliver_unit(it.if_token.span, target),
            }
        }
    }

    /// Goes on where `condition` holds, with its bindings in scope. Returns the block for when it
    /// does not. `if_else` is its `if`, where that has an `else`.
    fn condition(&mut self, mut condition: Expr, if_else: Option<Span>) -> BlockId {
        while let Expr::Paren(paren) = condition {
            condition = *paren.expr;
        }
        let parts = conjuncts(&condition);
        if !parts[1..].iter().any(|part| suspends(part)) {
            let otherwise = self.new_block(Placement::Inline);
            self.test(condition, otherwise, if_else);
            return otherwise;
        }
        let otherwise = self.rejoin(None).block;
        for part in parts {
            self.test(part.clone(), otherwise, None);
        }
        otherwise
    }

    fn test(&mut self, condition: Expr, otherwise: BlockId, if_else: Option<Span>) {
        let condition = self.value(condition, None);
        let bindings = condition_bindings(&condition);
        let then = self.new_block(Placement::Inline);
        self.branch(|code| {
            // The `if` is the user's, whose edition says whether an `if let` keeps its temporaries in the `else`.
            let span = if_else
                .filter(|_| matches!(condition, Expr::Let(_)))
                .unwrap_or_else(Span::call_site);
            let condition = code.condition(condition);
            let (then, otherwise) = (code.exit(then).at(span), code.exit(otherwise).at(span));
            quote_spanned!(span=> if #condition #then else #otherwise)
        });
        self.start(then);
        self.bind(bindings);
    }

    fn match_arms(&mut self, it: syn::ExprMatch, target: Target) {
        let scrutinee = self.value(*it.expr, None);
        let mut branches = Vec::new();
        for arm in &it.arms {
            if suspends(&arm.body) {
                self.lift_attributes(&arm.attrs);
            }
            let mut bound = bindings(&arm.pat, None);
            if let syn::Pat::Guard(guarded) = &arm.pat {
                bound.extend(condition_bindings(&guarded.guard));
            }
            branches.push((self.new_block(Placement::Inline), bound));
        }
        self.branch(|code| {
            let scrutinee = code.condition(scrutinee);
            let arms = it.arms.iter().zip(&branches).map(|(arm, (block, _))| {
                let attributes = &arm.attrs;
                let pattern = code.arm_pattern(arm.pat.clone());
                let exit = code.exit(*block);
                quote!(#(#attributes)* #pattern => #exit)
            });
            let arms: TokenStream = arms.collect();
            quote!(match #scrutinee { #arms })
        });
        for (arm, (block, bindings)) in it.arms.into_iter().zip(branches) {
            let mark = self.mark();
            self.start(block);
            self.bind(bindings);
            self.evaluate(*arm.body, target);
            self.leave(mark);
        }
    }

    fn while_loop(&mut self, it: syn::ExprWhile, target: Target) {
        let (mark, span) = (self.mark(), it.while_token.span);
        let turn = self.loop_header(it.label, target);
        let finished = self.condition(*it.cond, None);
        self.count_turn(span, &awaited_in(&it.body), None);
        self.loop_body(it.body, turn);
        self.leave(mark);
        self.start(finished);
        self.deliver_unit(span, target);
    }

    /// Starts the block that each turn begins with, and returns the target of `continue`.
    pub(super) fn loop_header(&mut self, label: Option<Label>, on_break: Target) -> Target {
        let anchor = self.current();
        let header = self.continue_in(Placement::Loop(anchor));
        let turn = Target {
            block: header,
            result: None,
            cleanups: self.cleanups.len(),
        };
        self.breakables.push(Breakable {
            label: label.map(|label| label.name),
            on_break,
            on_continue: Some(turn),
        });
        turn
    }

    pub(super) fn loop_body(&mut self, body: syn::Block, turn: Target) {
        self.branch_block(body, turn);
        self.breakables.pop();
    }

    /// Guards against a loop that never yields. Loops at one depth share a counter, so a call does
    /// not pay for the loops it never enters.
    pub(super) fn count_turn(&mut self, span: Span, children: &str, only_if: Option<TokenStream>) {
        let depth = self.breakables.len();
        for new in self.counters..depth {
            let counter = hidden(format_args!("turns_at_depth{}", new + 1));
            self.graph
                .prelude
                .push((ENTRY, quote!(let mut #counter = 0_u32;)));
        }
        self.counters = self.counters.max(depth);
        let counter = hidden(format_args!("turns_at_depth{depth}"));
        let line = quote_spanned!(span=> ::core::line!());
        let count =
            quote!(<Self as __rt::Machine>::BLUEPRINT.count_turn(&mut #counter, #line, #children););
        self.append(|_| match only_if {
            Some(condition) => quote!(if #condition { #count }),
            None => count,
        });
    }

    /// Whether `expr` is like `if done { return table; }`, with a local that may be saved.
    ///
    /// Taking that apart, though it does not suspend, lets `table` stay where it is saved on the
    /// frames that do not return.
    pub(super) fn may_move_on_the_way_out(&self, expr: &Expr) -> bool {
        let is_typed = |name: &Ident| {
            self.lookup(name)
                .is_some_and(|var| self.graph.vars[var].ty.is_some())
        };
        let block_does = |block: &syn::Block| match block.stmts.last() {
            Some(Stmt::Expr(last, _)) if is_jump(last) => {
                find_ident(block.to_token_stream(), &is_typed).is_some()
            }
            Some(Stmt::Expr(last, _)) => self.may_move_on_the_way_out(last),
            _ => false,
        };
        let branch_does = |branch: &Expr| match branch {
            Expr::Block(it) => block_does(&it.block),
            jump if is_jump(jump) => find_ident(jump.to_token_stream(), &is_typed).is_some(),
            other => self.may_move_on_the_way_out(other),
        };
        cfg_span(attributes(expr)).is_none()
            && match expr {
                Expr::If(it) => {
                    block_does(&it.then_branch)
                        || it
                            .else_branch
                            .as_ref()
                            .is_some_and(|(_, it)| branch_does(it))
                }
                Expr::Match(it) => it.arms.iter().any(|arm| branch_does(&arm.body)),
                _ => false,
            }
    }
}

fn next_link(it: &syn::ExprIf) -> Option<&syn::ExprIf> {
    match &*it.else_branch.as_ref()?.1 {
        Expr::If(next) => Some(next),
        _ => None,
    }
}

fn is_jump(expr: &Expr) -> bool {
    matches!(expr, Expr::Break(_) | Expr::Continue(_) | Expr::Return(_))
}

/// The first few children that `body` runs, for the panic of a loop that never yields.
fn awaited_in(body: &syn::Block) -> String {
    const MOST: usize = 3;
    let mut children = Vec::new();
    let mut note = |part: Part<'_>| {
        match part {
            Part::Expr(Expr::Await(it)) => children.push(format!("`{}`", source_text(&it.base))),
            Part::Expr(Expr::ForLoop(it)) if Child::is_meant_by(&it.expr) => {
                children.push(format!("`{}`", source_text(&it.expr)))
            }
            _ => {}
        }
        if children.len() < MOST {
            Verdict::LookInside
        } else {
            Verdict::Found
        }
    };
    body.stmts
        .iter()
        .any(|statement| search(Part::Statement(statement), &mut note));
    children.join(", ")
}
