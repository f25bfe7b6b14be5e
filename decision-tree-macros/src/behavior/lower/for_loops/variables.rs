//! The variables of a loop's pattern.
//!
//! They are ordinary locals, unless one without a type is needed after a suspension. Then they are
//! *derived*: never saved, but worked out again from the loop's progress wherever they are used.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Pat, Type};

use super::{Loop, Lowering, spelling::element_type};
use crate::behavior::{
    graph::{Access, BlockId, Code, Derivation, Requirement, VarKind},
    inspect::{Binding, bindings, words},
    model::{Origin, Reshaping, Sequence, View},
};

/// What is known of the item of the turn in progress.
#[derive(Default)]
pub(super) struct Turn {
    pub item: Code,
    /// The same with references in place of clones, where those would be of the loop's own list.
    pub in_place: Option<TokenStream>,
    /// For checking a save, which a patch or damage may have left with no item.
    pub has_items: Option<TokenStream>,
    /// The variables, if the list's type spells theirs. Then they are saved like any typed local.
    pub typed: Option<Vec<Binding>>,
    /// Whether released saves rest on its variables being derived from a borrowed list, not a copy.
    pub was_always_derived: bool,
}

impl Turn {
    pub fn can_derive(&self, pattern: &Pat) -> bool {
        self.typed.is_none()
            && !bindings(pattern, None)
                .iter()
                .any(|it| it.mutable || it.by_ref)
    }
}

pub(super) fn has_unused(pattern: &Pat) -> bool {
    bindings(pattern, None)
        .iter()
        .any(|it| it.ident.to_string().starts_with('_'))
}

impl Lowering<'_> {
    /// What the spelling says of the items of a plain loop over a local. This is part of the saved form.
    pub(super) fn spelt_item(&self, this: &Loop<'_>, sequence: &Sequence) -> Turn {
        let list = match &sequence.origin {
            Origin::Name(name) if sequence.is_plain() && sequence.path.is_empty() => {
                self.lookup(name)
            }
            _ => None,
        };
        let Some(list_type) = list.and_then(|list| self.graph.vars[list].ty.as_ref()) else {
            return Turn::default();
        };
        let gives_references = match &sequence.view {
            View::Method(method) if method != "iter" => return Turn::default(),
            View::Value => matches!(list_type, Type::Reference(_)),
            View::Method(_) | View::Reference => true,
        };
        let is_cloned = sequence
            .adapters
            .iter()
            .any(|it| matches!(it, Reshaping::Cloned));
        let (pattern, is_a_copy) = match &*this.syntax.pat {
            Pat::Reference(reference) if gives_references && !is_cloned => (&*reference.pat, true),
            pattern => (pattern, is_cloned || !gives_references),
        };
        let bound = bindings(pattern, element_type(list_type).filter(|_| is_a_copy));
        Turn {
            typed: bound.iter().any(|it| it.ty.is_some()).then_some(bound),
            was_always_derived: !is_a_copy,
            ..Turn::default()
        }
    }

    pub(super) fn bind_item(&mut self, this: &Loop<'_>, turn: &Turn, header: BlockId) {
        let pattern = &*this.syntax.pat;
        let can_derive = turn.can_derive(pattern);
        if can_derive && this.form.derives {
            return self.derive_variables(pattern, turn, header);
        }
        let bound = turn
            .typed
            .clone()
            .unwrap_or_else(|| bindings(pattern, None));
        if bound.is_empty() {
            return;
        }
        let item = &turn.item.tokens;
        let unused = can_derive.then(|| quote!(#[allow(unused_variables)]));
        let mut code = Code {
            tokens: quote!(#unused let #pattern = #item;),
            ..turn.item.clone()
        };
        // The item may borrow from these locals. Nothing shadows them yet, so they can leave their
        // fields first, should the body move them.
        for it in &mut code.uses {
            let var = &self.graph.vars[it.var];
            if it.access == Access::Reach
                && var.ty.is_some()
                && !matches!(var.kind, VarKind::Hidden(_))
                && self.lookup(&var.ident) == Some(it.var)
            {
                it.access = Access::Borrow;
            }
        }
        let declare = |it: Binding| self.declare(it.ident, it.ty, it.mutable, VarKind::Binding);
        let variables: Vec<_> = bound.into_iter().map(declare).collect();
        if can_derive {
            self.graph.loops[this.index]
                .derivable
                .clone_from(&variables);
        }
        self.push_declaration(code, variables);
    }

    pub(super) fn derive_variables(&mut self, pattern: &Pat, turn: &Turn, header: BlockId) {
        // A `&` in the pattern would not match an item that is itself behind a reference.
        let in_place = turn
            .in_place
            .as_ref()
            .filter(|_| !words(pattern).iter().any(|word| word == "&"));
        for Binding { ident: name, .. } in bindings(pattern, None) {
            let part_of = |item: &TokenStream| match pattern {
                Pat::Ident(plain) if plain.subpat.is_none() => item.to_token_stream(),
                _ => quote!({ #[allow(unused_variables)] let #pattern = #item; #name }),
            };
            let derivation = Derivation {
                code: Code {
                    tokens: part_of(&turn.item.tokens),
                    ..turn.item.clone()
                },
                in_place: in_place.map(part_of),
                header,
            };
            let var = self.declare(name, None, false, VarKind::Derived(Box::new(derivation)));
            let body = self.current();
            self.graph.blocks[body].binds.push(var);
            let has_items = turn.has_items.clone();
            self.graph
                .requirements
                .extend(has_items.map(|holds| Requirement {
                    while_live: var,
                    holds,
                }));
        }
    }
}
