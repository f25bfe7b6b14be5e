//! Finds every answer a condition can give, and turns its names into positions.
//!
//! `|s| if s.near { "Cut" } else { "Advance" }` becomes
//! `|s, _question| if s.near { Choice::child(0) } else { Choice::child(1) }`. The closure must then
//! return a `Choice`, so an answer hidden from this pass, by a macro say, is a type error.

mod value;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{
    Block, Expr, ExprClosure, Item, Label, Lifetime, Pat, ReturnType, Stmt, parse_quote,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

use super::{
    children::Children,
    recognise::{closure_in, ends_in_answer, has_cfg, is_call, never_returns},
};
use crate::diagnostics::Diagnostics;

/// Rewrites `condition`, and says whether all its answers could be read.
pub fn resolve(
    condition: &mut Expr,
    children: &mut Children<'_>,
    runtime: &TokenTree,
    diagnostics: &mut Diagnostics,
) -> bool {
    // Only the compiler knows whether a call returns. Ask it, unless a child has no other answer:
    // then the call is far more likely to be what names that child.
    let (mut rehearsed, mut ignored) = (children.clone(), Diagnostics::default());
    Answers::new(&mut rehearsed, runtime, &mut ignored).condition(&mut condition.clone());

    let mut answers = Answers::new(children, runtime, diagnostics);
    answers.calls_may_diverge = rehearsed.are_all_named();
    answers.condition(condition);
    answers.saw_all
}

struct Answers<'a, 'path> {
    children: &'a mut Children<'path>,
    diagnostics: &'a mut Diagnostics,
    choice: TokenStream,
    question: Ident,
    /// What a `break` could leave, innermost last.
    scopes: Vec<Scope>,
    calls_may_diverge: bool,
    saw_all: bool,
}

struct Scope {
    label: Option<Lifetime>,
    is_loop: bool,
    /// Its value is the condition's, so a `break` out of it carries an answer.
    is_answer: bool,
}

impl<'a, 'path> Answers<'a, 'path> {
    fn new(
        children: &'a mut Children<'path>,
        runtime: &TokenTree,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self {
            children,
            diagnostics,
            choice: quote!(#runtime::__private::Choice),
            question: Ident::new("_question", Span::mixed_site()),
            scopes: Vec::new(),
            calls_may_diverge: false,
            saw_all: true,
        }
    }

    fn condition(&mut self, condition: &mut Expr) {
        match closure_in(condition) {
            Some(closure) if closure.inputs.len() == 1 && closure.asyncness.is_none() => {
                let Self {
                    choice, question, ..
                } = self;
                closure
                    .inputs
                    .push(Pat::Verbatim(question.to_token_stream()));
                if let ReturnType::Type(_, written) = &mut closure.output {
                    *written = parse_quote!(#choice);
                }
                self.answer(&mut closure.body);
            }
            Some(closure) => {
                let ExprClosure {
                    asyncness,
                    inputs_begin,
                    inputs,
                    inputs_end,
                    ..
                } = closure;
                self.unreadable(
                    quote!(#asyncness #inputs_begin #inputs #inputs_end),
                    "a condition is a plain closure of one parameter, the state: `|s| ..`",
                );
                *condition = Expr::Verbatim(quote!(|_, _| ::core::unreachable!()));
            }
            None => {
                self.unreadable(
                    &condition,
                    "`tree!` reads a condition to check its answers, so write it here as a closure: \
                     `|s| if test(s) { \"A\" } else { \"B\" }`",
                );
                *condition =
                    Expr::Verbatim(quote!({ _ = &#condition; |_, _| ::core::unreachable!() }));
            }
        }
    }

    /// Resolves `expr`, whose value is the condition's.
    fn answer(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Paren(paren) => self.answer(&mut paren.expr),
            Expr::Unsafe(block) => self.answer_block(&mut block.block),
            Expr::Block(block) => {
                self.scoped(block.label.as_ref(), false, true, |this| {
                    this.answer_block(&mut block.block)
                });
            }
            Expr::Loop(looping) => {
                self.scoped(looping.label.as_ref(), true, true, |this| {
                    this.visit_block_mut(&mut looping.body)
                });
            }
            Expr::If(branch) => {
                self.visit_expr_mut(&mut branch.cond);
                self.answer_block(&mut branch.then_branch);
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.answer(otherwise);
                } else {
                    self.unreadable(
                        branch.if_token,
                        "this `if` needs an `else`, as a condition always answers",
                    );
                    let rejected = self.rejected(quote!(()));
                    branch.else_branch = Some((Default::default(), parse_quote!({ #rejected })));
                }
            }
            Expr::Match(matching) => {
                self.visit_expr_mut(&mut matching.expr);
                for arm in &mut matching.arms {
                    self.visit_pat_mut(&mut arm.pat);
                    self.answer(&mut arm.body);
                }
            }
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => self.visit_expr_mut(expr),
            Expr::Macro(call) if never_returns(&call.mac.path) => {}
            _ if self.calls_may_diverge && is_call(expr) => {
                self.visit_expr_mut(expr);
                let choice = &self.choice;
                let call = quote_spanned!(expr.span()=> <#choice>::diverging(&#expr));
                *expr = Expr::Verbatim(quote!({
                    #[allow(unreachable_code, clippy::diverging_sub_expression)]
                    return #call;
                }));
            }
            _ => *expr = self.value(expr),
        }
    }

    fn answer_block(&mut self, block: &mut Block) {
        if let Some(Stmt::Expr(last, semicolon @ Some(_))) = block.stmts.last_mut()
            && ends_in_answer(last)
        {
            self.diagnostics.error(
                semicolon.take(),
                "this `;` throws the answer away; remove it",
            );
        }
        let Some((last, before)) = block.stmts.split_last_mut() else {
            self.unreadable(&block, "this block gives no answer");
            block
                .stmts
                .push(Stmt::Expr(self.rejected(quote!(())), None));
            return;
        };
        before
            .iter_mut()
            .for_each(|statement| self.before_the_tail(statement));
        match last {
            Stmt::Expr(tail, None) => self.answer(tail),
            Stmt::Macro(call) if call.semi_token.is_none() => {
                let mut tail = Expr::Macro(syn::ExprMacro {
                    attrs: call.attrs.clone(),
                    mac: call.mac.clone(),
                });
                self.answer(&mut tail);
                *last = Stmt::Expr(tail, None);
            }
            // Such a block has to diverge, which the type check decides.
            _ => self.visit_stmt_mut(last),
        }
    }

    fn before_the_tail(&mut self, statement: &mut Stmt) {
        match statement {
            // It is the tail in the builds that leave out what follows.
            Stmt::Expr(branch, None) if ends_in_answer(branch) && has_cfg(branch) => {
                self.answer(branch);
            }
            Stmt::Expr(branch, None) if ends_in_answer(branch) => {
                self.unreadable(
                    &branch,
                    "the answer given here is thrown away, as the block goes on; use `return` or `else`",
                );
                *branch = Expr::Verbatim(TokenStream::new());
            }
            _ => self.visit_stmt_mut(statement),
        }
    }

    /// Resolves the value of a `return` or `break`.
    fn carried(&mut self, keyword: impl ToTokens, value: &mut Option<Box<Expr>>) {
        if let Some(value) = value {
            self.answer(value);
        } else {
            self.unreadable(keyword, "this leaves the condition without an answer");
            *value = Some(Box::new(self.rejected(quote!(()))));
        }
    }

    fn breaks_with_answer(&self, label: Option<&Lifetime>) -> bool {
        let is_target = |scope: &&Scope| {
            if label.is_some() {
                scope.label.as_ref() == label
            } else {
                scope.is_loop
            }
        };
        self.scopes
            .iter()
            .rfind(is_target)
            .is_some_and(|scope| scope.is_answer)
    }

    fn scoped(
        &mut self,
        label: Option<&Label>,
        is_loop: bool,
        is_answer: bool,
        inside: impl FnOnce(&mut Self),
    ) {
        self.scopes.push(Scope {
            label: label.map(|label| label.name.clone()),
            is_loop,
            is_answer,
        });
        inside(self);
        self.scopes.pop();
    }

    fn unreadable(&mut self, tokens: impl ToTokens, message: &str) {
        self.saw_all = false;
        self.diagnostics.error(tokens, message);
    }

    fn rejected(&self, answer: impl ToTokens) -> Expr {
        let choice = &self.choice;
        Expr::Verbatim(quote!(#choice::rejected(&(#answer))))
    }
}

/// Code whose value is no answer can still give one, with `return` or `break`.
impl VisitMut for Answers<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let (label, is_loop) = match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => return,
            Expr::Return(jump) => return self.carried(jump.return_token, &mut jump.expr),
            Expr::Break(jump) if self.breaks_with_answer(jump.label.as_ref()) => {
                return self.carried(jump.break_token, &mut jump.expr);
            }
            Expr::Block(block) => (block.label.clone(), false),
            Expr::Loop(looping) => (looping.label.clone(), true),
            Expr::While(looping) => (looping.label.clone(), true),
            Expr::ForLoop(looping) => (looping.label.clone(), true),
            _ => return visit_mut::visit_expr_mut(self, expr),
        };
        self.scoped(label.as_ref(), is_loop, false, |this| {
            visit_mut::visit_expr_mut(this, expr)
        });
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
