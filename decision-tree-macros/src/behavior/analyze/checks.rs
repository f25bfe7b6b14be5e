//! Mistakes that show only once it is known what is saved.

use proc_macro2::Span;
use syn::{
    Type,
    spanned::Spanned,
    visit::{self, Visit},
};

use super::{Liveness, Storage};
use crate::{
    behavior::graph::{Graph, Var, VarId, VarKind},
    diagnostics::Diagnostics,
};

pub fn check(graph: &Graph, liveness: &Liveness, storage: &Storage, errors: &mut Diagnostics) {
    for (id, var) in graph.vars.iter().enumerate() {
        let mistake = match storage.stored.contains(id) {
            true => cannot_be_saved(var),
            false => None,
        };
        if let Some((span, message)) = mistake.or_else(|| drop_guard(graph, liveness, id)) {
            errors.push(syn::Error::new(span, message));
        }
    }
}

fn cannot_be_saved(var: &Var) -> Option<(Span, String)> {
    let name = &var.ident;
    let mutability = if var.mutable { "mut " } else { "" };
    let (span, advice) = match (&var.kind, &var.ty) {
        (VarKind::Turns, _) => return None,
        (
            VarKind::Local {
                conditional: Some(cfg),
            },
            _,
        ) => (
            *cfg,
            "cannot be under `#[cfg]`; declare it always, and use `if cfg!(..)`".to_owned(),
        ),
        (VarKind::Local { .. }, None) => (
            name.span(),
            format!("needs its type written: `let {mutability}{name}: Type = ..`"),
        ),
        (_, None) => {
            let fix = format!("`let {mutability}{name}: Type = {name};`");
            (
                name.span(),
                format!("needs its type written; after the pattern that binds it, add {fix}"),
            )
        }
        (_, Some(ty)) => {
            let mut finder = UnnameableFinder(None);
            finder.visit_type(ty);
            finder.0.map(|(span, advice)| (span, advice.to_owned()))?
        }
    };
    let subject = match var.kind {
        VarKind::Hidden { .. } => "this".to_owned(),
        _ => format!("`{name}`"),
    };
    Some((
        span,
        format!("{subject} is kept across a suspension, so it becomes a field and {advice}"),
    ))
}

/// A `let _held = ..` promises to live to the end of its scope, which an unused local does not.
fn drop_guard(graph: &Graph, liveness: &Liveness, id: VarId) -> Option<(Span, String)> {
    let name = &graph.vars[id].ident;
    if !matches!(graph.vars[id].kind, VarKind::Local { .. }) || !name.to_string().starts_with('_') {
        return None;
    }
    let mut points = graph.points.iter().zip(&liveness.at_point);
    let is_dropped = points.any(|(point, live)| {
        graph.is_in_scope(id, point.scope) && live.as_ref().is_some_and(|live| !live.contains(id))
    });
    let message = format!(
        "`{name}` looks like a drop guard, but a local that is not used again is dropped at the next \
         suspension; put its clean-up in `defer! {{ .. }}`, or end its scope before the suspension"
    );
    is_dropped.then_some((name.span(), message))
}

/// Finds a part of a type that a field cannot have.
struct UnnameableFinder(Option<(Span, &'static str)>);

const BORROWS: &str = "cannot borrow, as the context is lent for one call; keep a copy or an index, or write `'static`";

impl Visit<'_> for UnnameableFinder {
    fn visit_type(&mut self, ty: &Type) {
        match ty {
            Type::Infer(it) => {
                self.0 = Some((it.span(), "needs its whole type written, without `_`"))
            }
            Type::ImplTrait(it) => {
                self.0 = Some((
                    it.impl_token.span,
                    "needs a type with a name; use a generic parameter",
                ))
            }
            Type::Reference(it) if it.lifetime.is_none() => {
                self.0 = Some((it.and_token.span, BORROWS))
            }
            Type::FnPtr(_) => {}
            _ => visit::visit_type(self, ty),
        }
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        if lifetime.ident == "_" {
            self.0 = Some((lifetime.span(), BORROWS));
        }
    }

    fn visit_path_arguments(&mut self, arguments: &syn::PathArguments) {
        // In `Fn(&T)` a reference needs no lifetime.
        if !matches!(arguments, syn::PathArguments::Parenthesized(_)) {
            visit::visit_path_arguments(self, arguments);
        }
    }
}
