//! Recognises the pieces of Rust that a condition's answers are made of.

use std::mem;

use syn::{Block, Expr, ExprCall, ExprClosure, Lit, LitStr, Stmt};

use crate::syntax::{cfg_span, last_name};
pub use crate::syntax::{never_returns, without_parens};

/// The kinds of answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Name,
    Chance,
    Best,
}

impl Form {
    pub fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Call(call) => match callee(call)?.as_str() {
                "chance" => Some(Self::Chance),
                "best" => Some(Self::Best),
                _ => None,
            },
            _ => literal(expr).map(|_| Self::Name),
        }
    }
}

/// The closure that `expr` is, or ends in: `{ let table = table.clone(); move |s| .. }`.
pub fn closure_in(expr: &mut Expr) -> Option<&mut ExprClosure> {
    match expr {
        Expr::Closure(closure) => Some(closure),
        Expr::Paren(paren) => closure_in(&mut paren.expr),
        Expr::Block(block) if block.label.is_none() => match block.block.stmts.last_mut()? {
            Stmt::Expr(tail, None) => closure_in(tail),
            _ => None,
        },
        _ => None,
    }
}

/// Whether some branch of `expr` has an answer for its value.
pub fn ends_in_answer(expr: &Expr) -> bool {
    let in_block = |block: &Block| matches!(block.stmts.last(), Some(Stmt::Expr(tail, None)) if ends_in_answer(tail));
    match without_parens(expr) {
        Expr::Block(block) => in_block(&block.block),
        Expr::If(branch) => {
            in_block(&branch.then_branch)
                || branch
                    .else_branch
                    .iter()
                    .any(|(_, otherwise)| ends_in_answer(otherwise))
        }
        Expr::Match(matching) => matching.arms.iter().any(|arm| ends_in_answer(&arm.body)),
        value => Form::of(value).is_some(),
    }
}

/// Whether `branch`, a statement with no `;`, is left out of some builds.
pub fn has_cfg(branch: &Expr) -> bool {
    let attributes = match branch {
        Expr::Block(block) => &block.attrs,
        Expr::If(branch) => &branch.attrs,
        Expr::Match(matching) => &matching.attrs,
        _ => return false,
    };
    cfg_span(attributes).is_some()
}

/// Takes the `&` off `best(&[..])`, which means the same without it.
pub fn pass_list_by_value(call: &mut ExprCall) {
    if let Some(list) = call.args.last_mut()
        && let Expr::Reference(reference) = list
        && let Expr::Array(_) = *reference.expr
    {
        *list = mem::replace(&mut reference.expr, Expr::PLACEHOLDER);
    }
}

pub fn literal(expr: &Expr) -> Option<&LitStr> {
    match without_parens(expr) {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(name),
            ..
        }) => Some(name),
        _ => None,
    }
}

fn callee(call: &ExprCall) -> Option<String> {
    match without_parens(&call.func) {
        Expr::Path(function) => Some(last_name(&function.path)),
        _ => None,
    }
}

/// Whether `expr` calls something other than `chance` and `best`, and so might never return.
pub fn is_call(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_)) && Form::of(expr).is_none()
}
