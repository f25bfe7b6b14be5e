//! The walk over a piece, in the order Rust evaluates it and with Rust's scopes.

use syn::{
    Expr, Stmt,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

use super::{Barrier, Resolver, on_both};
use crate::behavior::{
    graph::Access,
    inspect::{cfg_span, is_compound_assignment, is_defer, is_lazy, statement_attributes},
};

impl VisitMut for Resolver<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) => self.place(expr, Access::Value),
            Expr::Reference(it) => {
                if it.mutability.is_some() {
                    self.changes(&it.expr);
                }
                self.place(&mut it.expr, Access::Borrow);
            }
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
                // rustc knows in which branch the right side has run. Knowing it here would change
                // which locals are saved, and so refuse released saves.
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
        if !self.lowering.is_left_out(local) {
            self.bind(&mut local.pat);
        }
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
