//! Makes a child: the variables that hold it, its lanes and its adapters' arguments.

use quote::quote;
use syn::{
    Expr, Lifetime, Type, parse_quote, parse_quote_spanned,
    spanned::Spanned,
    visit_mut::{self, VisitMut},
};

use super::{
    Lowering,
    steps::{Body, Call, Running, Single, report},
};
use crate::behavior::{
    graph::{Access, Role, RunningChild, VarId, beside},
    inspect::{canonical_text, last_name},
    model::{Adapted, Argument, Child, Effect, GroupKind, Source},
    source_text::source_text,
};

/// How a child is run, which its lanes inherit.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub call: Call,
    /// Whether an adapter gives it a context whose type is not written.
    pub has_other_context: bool,
}

impl Lowering<'_> {
    /// Also gives the type in which a `join!` would keep its result.
    pub(super) fn make_child(
        &mut self,
        child: Child,
        mut setting: Setting,
    ) -> Option<(Running, Type)> {
        let changes_context = |it: &Adapted| matches!(it.adapter.effect, Effect::Context { .. });
        setting.has_other_context |= child.adapters.iter().any(changes_context);
        let is_guarded = child.guards().next().is_some();
        let (body, mut returns) = self.make_source(child.source, setting)?;
        if is_guarded {
            let maybe = self.runtime_type("Maybe");
            returns = parse_quote!(#maybe<#returns>);
        }
        let adapters = child.adapters.into_iter().map(|it| {
            let saved = self.save_argument(&it);
            (it, saved)
        });
        let running = Running {
            body,
            span: child.span,
            text: child.text,
            adapters: adapters.collect(),
        };
        Some((running, returns))
    }

    fn make_source(&mut self, source: Source, setting: Setting) -> Option<(Body, Type)> {
        let is_owned = !matches!(source, Source::Lent(_));
        let is_from_the_macro = matches!(source, Source::Call { .. });
        let (var, ty) = match source {
            Source::Group(group) if group.kind == GroupKind::Race => {
                return self.make_race(group.lanes, setting);
            }
            Source::Group(group) => return self.make_join(group.lanes, setting),
            Source::Lent(name) => self.typed_local(&name)?,
            Source::Moved(name) => {
                let (local, ty) = self.typed_local(&name)?;
                let var = self.hidden_local(child_role(&ty, true), ty.clone(), parse_quote!(#name));
                self.graph.vars[var].moved_from = Some(local);
                (var, ty)
            }
            Source::Call { call, ty } => {
                let call = self.operands(*call);
                (
                    self.hidden_local(child_role(&ty, false), (*ty).clone(), call),
                    *ty,
                )
            }
        };
        let of = if is_from_the_macro || setting.has_other_context {
            self.runtime_type("Finishes")
        } else {
            let (behavior, context) = (self.runtime_type("Behavior"), self.context_in_a_field());
            parse_quote!(#behavior<#context>)
        };
        let own = self.runtime_type("Own");
        let returns = parse_quote_spanned!(beside(ty.span())=> #own<<#ty as #of>::Return>);
        Some((self.single(var, &ty, is_owned, setting.call), returns))
    }

    pub(super) fn single(&mut self, var: VarId, ty: &Type, is_owned: bool, call: Call) -> Body {
        let lane = self.graph.children.len();
        let name = match ty {
            Type::Path(it) => last_name(&it.path),
            other => source_text(other),
        };
        self.graph.children.push(RunningChild {
            var,
            points: 0..0,
            awaited: call == Call::Resume,
            slots: Vec::new(),
        });
        Body::One(Single {
            var,
            is_owned,
            name,
            lane,
        })
    }

    fn make_race(&mut self, lanes: Vec<Child>, setting: Setting) -> Option<(Body, Type)> {
        let made = lanes.into_iter().map(|lane| self.make_child(lane, setting));
        let (lanes, returns): (_, Vec<_>) = made.collect::<Option<_>>()?;
        let maybe = self.runtime_type("Maybe");
        let returns = parse_quote!((#(#maybe<#returns>),*));
        Some((Body::Race(lanes), returns))
    }

    fn make_join(&mut self, lanes: Vec<Child>, setting: Setting) -> Option<(Body, Type)> {
        let made = lanes.into_iter().map(|lane| {
            let first = self.graph.children.len();
            let (lane, returns) = self.make_child(lane, setting)?;
            let slot = self.make_slot(&returns, setting.call);
            for child in &mut self.graph.children[first..] {
                child.slots.push(slot);
            }
            Some(((lane, slot), returns))
        });
        let (lanes, returns): (_, Vec<_>) = made.collect::<Option<_>>()?;
        Some((Body::Join(lanes), parse_quote!((#(#returns),*))))
    }

    fn make_slot(&mut self, returns: &Type, call: Call) -> VarId {
        if call == Call::Tick {
            return self.hidden_primitive("ended", "bool", parse_quote!(false));
        }
        let lane = self.runtime_type("Lane");
        let role = Role {
            key: "result",
            // The lane's own type and guards are in the fingerprint already.
            type_text: "lane".to_owned(),
            takes_over: false,
        };
        self.hidden_local(
            role,
            parse_quote!(#lane<#returns>),
            parse_quote!(__rt::Lane::Running),
        )
    }

    fn save_argument(&mut self, Adapted { adapter, argument }: &Adapted) -> Option<VarId> {
        let Argument::Saved(primitive) = adapter.argument else {
            return None;
        };
        let var = self.hidden_primitive(adapter.name, primitive, argument.clone());
        // A recording has a literal's number already, in its source.
        if !matches!(argument, Expr::Lit(_)) {
            self.append(|code| {
                let (place, frames) = (var as u32, code.mention(var, Access::Reach));
                report(&quote!(__rt::limit(#place, #frames);))
            });
        }
        Some(var)
    }

    /// The context's type, with `'static` for each lifetime that a call chooses.
    fn context_in_a_field(&self) -> Type {
        struct Outlive<'a>(&'a syn::Generics);
        impl VisitMut for Outlive<'_> {
            fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
                if !self.0.lifetimes().any(|kept| kept.lifetime == *lifetime) {
                    *lifetime = parse_quote!('static);
                }
            }

            fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
                reference
                    .lifetime
                    .get_or_insert_with(|| parse_quote!('static));
                visit_mut::visit_type_reference_mut(self, reference);
            }

            fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

            fn visit_parenthesized_generic_arguments_mut(
                &mut self,
                _: &mut syn::ParenthesizedGenericArguments,
            ) {
            }

            fn visit_expr_mut(&mut self, _: &mut Expr) {}
        }
        let mut context = self.function.context.target.clone();
        Outlive(&self.function.state_generics).visit_type_mut(&mut context);
        context
    }
}

pub(super) fn child_role(ty: &Type, is_moved_in: bool) -> Role {
    // Without its module, so that it can be moved.
    let type_text = match ty {
        Type::Path(path) if path.qself.is_none() => canonical_text(path.path.segments.last()),
        other => canonical_text(other),
    };
    Role {
        key: "child",
        type_text,
        takes_over: is_moved_in,
    }
}
