//! Mistakes that show only once it is known what is saved.

use proc_macro2::Span;
use syn::{Type, spanned::Spanned};

use super::{Liveness, Storage};
use crate::{
    behavior::{
        graph::{Graph, Var, VarId, VarKind},
        inspect::is_primitive,
        search::{Part, Verdict, search},
    },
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
        (_, Some(ty)) => unnameable_part(ty).map(|(span, advice)| (span, advice.to_owned()))?,
    };
    let subject = match var.kind {
        VarKind::Hidden(_) => "this".to_owned(),
        _ => format!("`{name}`"),
    };
    Some((
        span,
        format!("{subject} is kept across a suspension, so it becomes a field and {advice}"),
    ))
}

/// A `_held` promises to live to the end of its scope, which a local past its last use does not.
fn drop_guard(graph: &Graph, liveness: &Liveness, id: VarId) -> Option<(Span, String)> {
    let Var {
        ident: name,
        ty,
        kind,
        ..
    } = &graph.vars[id];
    let is_the_users = matches!(
        kind,
        VarKind::Local { .. } | VarKind::Binding | VarKind::Param
    );
    if !is_the_users
        || !name.to_string().starts_with('_')
        || ty.as_ref().is_some_and(has_no_destructor)
    {
        return None;
    }
    let mut points = graph.points.iter().zip(&liveness.at_point);
    let is_at_risk =
        points.any(|(point, live)| live.is_some() && graph.is_in_scope(id, point.scope));
    let message = format!(
        "`{name}` looks like a drop guard, but a local that is not used again may be dropped at a \
         suspension; put its clean-up in `defer! {{ .. }}`, or write `_` if it is merely unused"
    );
    is_at_risk.then_some((name.span(), message))
}

fn has_no_destructor(ty: &Type) -> bool {
    matches!(ty, Type::Reference(_)) || is_primitive(ty)
}

/// A part of `ty` that a field cannot have, with advice.
fn unnameable_part(ty: &Type) -> Option<(Span, &'static str)> {
    const BORROWS: &str = "cannot borrow, as the context is lent for one call; keep a copy or an index, or write `'static`";
    let mut found = None;
    search(Part::Type(ty), &mut |part| {
        found = Some(match part {
            Part::Type(Type::Infer(it)) => (it.span(), "needs its whole type written, without `_`"),
            Part::Type(Type::ImplTrait(it)) => (
                it.impl_token.span,
                "needs a type with a name; use a generic parameter",
            ),
            Part::Type(Type::Reference(it)) if it.lifetime.is_none() => {
                (it.and_token.span, BORROWS)
            }
            Part::Lifetime(it) if it.ident == "_" => (it.span(), BORROWS),
            // In `fn(&T)` a reference needs no lifetime.
            Part::Type(Type::FnPtr(_)) => return Verdict::Skip,
            _ => return Verdict::LookInside,
        });
        Verdict::Found
    });
    found
}
