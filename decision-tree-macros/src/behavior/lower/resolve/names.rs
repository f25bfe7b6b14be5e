//! Which variable a name means, and what its use does to it.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::{Expr, Pat, UnOp, visit_mut::VisitMut};

use super::{Barrier, Resolver};
use crate::behavior::{
    graph::{Access, Hole, Use, VarId, VarKind, beside},
    inspect::{bindings, plain_name},
    lower::variables::hygiene,
};

impl Resolver<'_, '_> {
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
        if self.travels && !self.by_name {
            self.record(id, Access::Reach);
            *ident = Hole::Reached(id).at(ident.span());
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

    pub(super) fn record(&mut self, var: VarId, access: Access) {
        if let VarKind::Derived(derivation) = &self.lowering.graph.vars[var].kind {
            self.code.uses.extend(&derivation.code.uses);
        }
        // A closure borrows what it assigns, and may never be called.
        let overwrites =
            access == Access::Assign && matches!(self.barrier, None | Some(Barrier::Defer));
        // Code that no path reaches reads nothing.
        let sees_old_value = self
            .assigned
            .as_ref()
            .is_some_and(|assigned| !assigned.contains(var));
        let reads = !overwrites && sees_old_value;
        self.code.uses.push(Use { var, access, reads });
        if overwrites && let Some(assigned) = &mut self.assigned {
            assigned.grow_and_insert(var);
        }
    }

    pub(super) fn place(&mut self, expr: &mut Expr, access: Access) {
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

    /// Notes that the variable under `place` may be given another value.
    pub(super) fn changes(&mut self, place: &Expr) {
        match place {
            Expr::Paren(it) => self.changes(&it.expr),
            Expr::Field(it) => self.changes(&it.base),
            Expr::Index(it) => self.changes(&it.expr),
            other => {
                let name = plain_name(other).filter(|name| !self.inner_names.contains(name));
                let var = name.and_then(|name| self.lowering.lookup(name));
                let is_new = |var: &VarId| !self.code.changes.contains(var);
                self.code.changes.extend(var.filter(is_new));
            }
        }
    }

    pub(super) fn assignee(&mut self, expr: &mut Expr) {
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
            place => {
                self.changes(place);
                self.place(place, Access::Assign);
            }
        }
    }

    /// Spells out `Point { x }` if `x` becomes a hole.
    pub(super) fn field(&mut self, field: &mut syn::FieldValue, read: fn(&mut Self, &mut Expr)) {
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

    pub(super) fn bind_name(&mut self, ident: Ident) {
        self.lowering.shadow(&ident);
        self.inner_names.push(ident);
    }

    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.inner_names.len();
        let result = read(self);
        self.inner_names.truncate(outer);
        result
    }
}
