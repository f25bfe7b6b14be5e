//! What both macros do to their input before reading it.

use std::mem;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::{
    Expr, Stmt, Type, parse_quote,
    visit_mut::{self, VisitMut},
};

/// The first bracket that is more than `limit` deep. Parsing recurses on brackets, so this must not.
pub fn too_deep(input: TokenStream, limit: usize) -> Option<Span> {
    let mut open = vec![input.into_iter()];
    while let Some(tokens) = open.last_mut() {
        match tokens.next() {
            Some(TokenTree::Group(group)) if open.len() > limit => return Some(group.span_open()),
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => _ = open.pop(),
        }
    }
    None
}

/// Removes the invisible brackets around `macro_rules!` fragments.
///
/// The compiler ignores them once they have been through a macro like ours, so `$a * 2` would come
/// out as `1 + 2 * 2`. Without them, syn prints real ones where precedence needs them.
pub struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        // syn takes a `let` statement in such brackets for an expression.
        if let Stmt::Expr(Expr::Group(group), _) = statement
            && let Expr::Let(local) = &*group.expr
        {
            *statement = parse_quote!(#local;);
        }
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        while let Expr::Group(group) = expr {
            *expr = mem::replace(&mut group.expr, Expr::PLACEHOLDER);
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        while let Type::Group(group) = ty {
            *ty = (*group.elem).clone();
        }
        visit_mut::visit_type_mut(self, ty);
    }
}
