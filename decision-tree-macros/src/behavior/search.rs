//! Looks for something in a piece of syntax.
//!
//! One visitor serves every search, as each `Visit` type costs users the compiling of all of syn's walk.

use syn::{
    Expr, Macro, Stmt, Type,
    visit::{self, Visit},
};

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Statement(&'a Stmt),
    Expr(&'a Expr),
    Macro(&'a Macro),
    Type(&'a Type),
    Lifetime(&'a syn::Lifetime),
}

pub enum Verdict {
    Found,
    LookInside,
    Skip,
}

/// Whether `judge` finds anything in `part`. Items and the arguments of `Fn(..)` are left out.
pub fn search(part: Part<'_>, judge: &mut dyn FnMut(Part<'_>) -> Verdict) -> bool {
    let mut search = Search {
        judge,
        found: false,
    };
    search.look_at(part);
    search.found
}

struct Search<'a> {
    judge: &'a mut dyn FnMut(Part<'_>) -> Verdict,
    found: bool,
}

impl Search<'_> {
    fn look_at(&mut self, part: Part<'_>) {
        if self.found {
            return;
        }
        match ((self.judge)(part), part) {
            (Verdict::Found, _) => self.found = true,
            (Verdict::LookInside, Part::Statement(it)) => visit::visit_stmt(self, it),
            (Verdict::LookInside, Part::Expr(it)) => visit::visit_expr(self, it),
            (Verdict::LookInside, Part::Type(it)) => visit::visit_type(self, it),
            _ => {}
        }
    }
}

impl Visit<'_> for Search<'_> {
    fn visit_expr(&mut self, it: &Expr) {
        self.look_at(Part::Expr(it));
    }

    fn visit_macro(&mut self, it: &Macro) {
        self.look_at(Part::Macro(it));
    }

    fn visit_type(&mut self, it: &Type) {
        self.look_at(Part::Type(it));
    }

    fn visit_lifetime(&mut self, it: &syn::Lifetime) {
        self.look_at(Part::Lifetime(it));
    }

    fn visit_parenthesized_generic_arguments(&mut self, _: &syn::ParenthesizedGenericArguments) {}

    fn visit_item(&mut self, _: &syn::Item) {}
}
