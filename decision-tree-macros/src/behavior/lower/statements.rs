//! Blocks and their statements.

use proc_macro2::Span;
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    Attribute, Expr, Local, Pat, Stmt, parse::Parser, parse_quote, parse_quote_spanned,
    visit_mut::VisitMut,
};

use super::{Lowering, Target, macro_calls::is_standard};
use crate::behavior::{
    graph::{Access, Hole, Placement, VarId, VarKind, beside},
    inspect::{
        Binding, bindings, canonical_text, cfg_span, is_defer, plain_name, statement_attributes,
        statement_suspends, suspends, without_parens,
    },
};
use crate::input::{Ungroup, open_let_fragments};

impl Lowering<'_> {
    /// Runs `block` and takes its value to `target`.
    pub(super) fn block(&mut self, mut block: syn::Block, target: Target) {
        let mark = self.mark();
        let tail = take_tail(&mut block, target);
        for statement in block.stmts {
            self.statement(statement);
        }
        match tail {
            Some(tail) => self.evaluate(tail, target),
            None => self.deliver_unit(block.brace_token.span.close(), target),
        }
        self.leave(mark);
    }

    /// The same for a branch, which stays whole unless it suspends.
    pub(super) fn branch_block(&mut self, block: syn::Block, target: Target) {
        self.evaluate(block_expr(block), target);
    }

    /// Takes `value`, which does not suspend, to `target`.
    pub(super) fn deliver(&mut self, value: Expr, target: Target) {
        self.append(|code| {
            let value = code.expr(value);
            code.store_result(value, target)
        });
        self.jump(target);
    }

    pub(super) fn deliver_unit(&mut self, span: Span, target: Target) {
        if target.result.is_some() {
            self.append(|code| code.store_result(quote_spanned!(beside(span)=> ()), target));
        }
        self.jump(target);
    }

    fn statement(&mut self, statement: Stmt) {
        let suspends = statement_suspends(&statement);
        if suspends && !matches!(statement, Stmt::Expr(..)) {
            self.lift_attributes(statement_attributes(&statement));
        }
        match statement {
            Stmt::Item(item) => self.refuse_item(&item),
            Stmt::Local(local) => self.local(local),
            Stmt::Macro(call) if is_defer(&call.mac) => self.defer_macro(call.mac),
            Stmt::Expr(Expr::Macro(call), _) if is_defer(&call.mac) => self.defer_macro(call.mac),
            Stmt::Expr(Expr::Yield(it), _) => self.yield_action(it),
            // The value is discarded, but its branches still tell each other its type.
            Stmt::Expr(expr, semicolon @ Some(_)) if suspends && has_branches(&expr) => {
                let value = self.value(expr, None);
                self.append(|code| code.statement(Stmt::Expr(value, semicolon)));
            }
            Stmt::Expr(expr, _) if suspends || self.may_move_on_the_way_out(&expr) => {
                let after = self.rejoin(None);
                self.evaluate(expr, after);
                self.start(after.block);
            }
            Stmt::Macro(call) if !is_standard(&call.mac) => {
                let mut code = self.resolve(|code| code.statement(Stmt::Macro(call)));
                for it in code.uses.iter().filter(|it| it.access == Access::Own) {
                    let var = &mut self.graph.vars[it.var];
                    if var.ty.is_some() || matches!(var.kind, VarKind::Derived(_)) {
                        var.shadowed = true;
                        code.may_rebind.push(it.var);
                    }
                }
                self.push(code);
            }
            whole => self.append(|code| code.statement(whole)),
        }
    }

    fn refuse_item(&mut self, item: &syn::Item) {
        let advice = match item {
            syn::Item::Macro(_) => {
                "a macro defined here could use locals unseen; move it out of the behaviour"
            }
            _ => {
                "a block that suspends cannot hold an item; move it to the top level of the body, or out of the behaviour"
            }
        };
        self.errors.error(item, advice);
    }

    /// Deals with the attributes of something that is about to be taken apart.
    pub(super) fn lift_attributes(&mut self, attributes: &[Attribute]) {
        if let Some(span) = cfg_span(attributes) {
            self.error(span, "`#[cfg]` on code that suspends would make saves depend on the build; use `if cfg!(..)`");
        }
        for attribute in attributes {
            if let syn::Meta::List(list) = &attribute.meta
                && (list.path.is_ident("allow") || list.path.is_ident("expect"))
            {
                let lints = &list.tokens;
                self.graph.lints.push(parse_quote!(#[allow(#lints)]));
            }
        }
    }

    pub(super) fn local(&mut self, mut local: Local) {
        let (pattern, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
            untyped => (untyped, None),
        };
        let is_plain = matches!(pattern, Pat::Ident(name) if name.by_ref.is_none());
        let moved_from = self.local_renamed_by(&local).filter(|_| is_plain);
        let mut suspending_else = None;
        let mut is_refutable = false;
        if let Some(init) = &mut local.init {
            let value = std::mem::replace(&mut *init.expr, Expr::PLACEHOLDER);
            *init.expr = self.value(value, ty.cloned());
            is_refutable = init.diverge.is_some();
            if let Some((_, otherwise)) = init
                .diverge
                .as_mut()
                .filter(|(_, otherwise)| suspends(otherwise))
            {
                let block = self.new_block(Placement::Inline);
                let exit = Hole::Exit(block);
                suspending_else = Some((
                    block,
                    std::mem::replace(&mut **otherwise, parse_quote!({ #exit })),
                ));
            }
        }

        let (mut bindings, conditional) = (bindings(&local.pat, None), cfg_span(&local.attrs));
        if self.is_left_out(&local) {
            bindings.clear();
        }
        let code = self.resolve(|code| {
            let statement = code.statement(Stmt::Local(local));
            // After the initialiser, so that the `else` knows what that assigns.
            suspending_else
                .iter()
                .for_each(|(block, _)| _ = code.exit(*block));
            statement
        });
        if let Some((block, otherwise)) = suspending_else {
            let main = self.current();
            self.start(block);
            self.diverging(otherwise);
            self.current = Some(main);
        }
        let declare = |binding: Binding| {
            let can_be_typed = is_plain && !is_refutable || binding.ty.is_some();
            let kind = if can_be_typed {
                VarKind::Local { conditional }
            } else {
                VarKind::Binding
            };
            self.declare(binding.ident, binding.ty, binding.mutable, kind)
        };
        let variables: Vec<_> = bindings.into_iter().map(declare).collect();
        if let [only] = variables[..] {
            self.graph.vars[only].moved_from = moved_from;
        }
        self.push_declaration(code, variables);
    }

    /// The `old` of `let new: T = old;`, if its type is written alike.
    fn local_renamed_by(&self, local: &Local) -> Option<VarId> {
        let Pat::Type(new) = &local.pat else {
            return None;
        };
        let old = self.lookup(plain_name(&local.init.as_ref()?.expr)?)?;
        (canonical_text(&self.graph.vars[old].ty) == canonical_text(&new.ty)).then_some(old)
    }

    /// Runs the `else` of a `let`, and has the compiler check that it never ends.
    fn diverging(&mut self, otherwise: Expr) {
        let never = self.temp(Some(parse_quote!(::core::convert::Infallible)));
        let after = self.rejoin(Some(never));
        self.evaluate(otherwise, after);
        self.start(after.block);
        self.branch(|code| {
            let never = code.take_temp(never);
            quote!(match #never {})
        });
    }

    pub(super) fn defer_macro(&mut self, mac: syn::Macro) {
        let stmts = match syn::Block::parse_within.parse2(open_let_fragments(mac.tokens)) {
            Ok(statements) => statements,
            Err(error) => return self.errors.push(error),
        };
        let brace_token = syn::token::Brace(beside(mac.delimiter.span().join()));
        let mut body = syn::Block { brace_token, stmts };
        Ungroup.visit_block_mut(&mut body);
        let code = self.resolve(|code| {
            let body = code.deferred(block_expr(body));
            quote!(#body;)
        });
        self.defer(code);
    }
}

fn has_branches(expr: &Expr) -> bool {
    matches!(
        without_parens(expr),
        Expr::If(_) | Expr::Match(_) | Expr::Loop(_) | Expr::Block(_)
    )
}

fn block_expr(block: syn::Block) -> Expr {
    Expr::Block(syn::ExprBlock {
        attrs: Vec::new(),
        label: None,
        block,
    })
}

/// Removes the expression that gives the block its value.
fn take_tail(block: &mut syn::Block, target: Target) -> Option<Expr> {
    let last = block.stmts.last()?;
    let suspends = statement_suspends(last);
    if matches!(last, Stmt::Expr(_, None))
        && !suspends
        && cfg_span(statement_attributes(last)).is_some()
    {
        // Only the compiler knows which of them comes last.
        let may_be_last = |it: &&Stmt| matches!(it, Stmt::Expr(_, None)) && !statement_suspends(it);
        let count = block.stmts.iter().rev().take_while(may_be_last).count();
        let tails = block.stmts.split_off(block.stmts.len() - count);
        return Some(parse_quote_spanned!(beside(block.brace_token.span.close())=> { #(#tails)* }));
    }
    let is_tail = match last {
        Stmt::Expr(Expr::Macro(_), _) | Stmt::Macro(_) if suspends => false,
        Stmt::Expr(_, None) => true,
        // As `{ exit(1); }`, it has any type if it diverges, which only the compiler can tell.
        Stmt::Expr(_, Some(_)) | Stmt::Macro(_) => target.result.is_some() && !suspends,
        Stmt::Local(_) | Stmt::Item(_) => false,
    };
    match block.stmts.pop_if(|_| is_tail)? {
        Stmt::Expr(tail, None) => Some(tail),
        last => {
            let span = last.to_token_stream().into_iter().last()?.span();
            Some(parse_quote_spanned!(beside(span)=> { #last }))
        }
    }
}
