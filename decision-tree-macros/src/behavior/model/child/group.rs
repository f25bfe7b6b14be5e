//! `race!(a, b)` and `join!(a, b)`.

use std::ops::RangeInclusive;

use syn::{Expr, Macro, Token, parse::Parser, punctuated::Punctuated, visit_mut::VisitMut};

use super::Child;
use crate::{
    behavior::inspect::suspends,
    input::{Ungroup, open_let_fragments},
};

const LANES: RangeInclusive<usize> = 2..=8;

pub struct Group {
    pub kind: GroupKind,
    pub lanes: Vec<Child>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GroupKind {
    Race,
    Join,
}

impl GroupKind {
    /// Only the bare name counts, so `futures::join!` is left alone.
    pub fn of(mac: &Macro) -> Option<Self> {
        let is_named = |kind: &Self| mac.path.is_ident(kind.name());
        [Self::Race, Self::Join].into_iter().find(is_named)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Join => "join",
        }
    }
}

impl Group {
    pub fn lanes(mac: &Macro) -> syn::Result<Punctuated<Expr, Token![,]>> {
        Punctuated::parse_terminated.parse2(open_let_fragments(mac.tokens.clone()))
    }

    pub fn read(kind: GroupKind, mac: &Macro) -> syn::Result<Self> {
        let mut lanes = Self::lanes(mac)?;
        if !LANES.contains(&lanes.len()) {
            let (name, fewest, most) = (kind.name(), LANES.start(), LANES.end());
            let message = format!(
                "`{name}!` takes {fewest} to {most} lanes, not {}; a lane may itself be a group",
                lanes.len()
            );
            return Err(syn::Error::new_spanned(mac, message));
        }
        let lane = |lane: &mut Expr| {
            Ungroup.visit_expr_mut(lane);
            if suspends(lane) {
                let message = "a lane is made without suspending: write `cut()`, not `cut().await`, \
                               and wait for its arguments in a `let` before the group";
                return Err(syn::Error::new_spanned(lane, message));
            }
            Child::read(lane)
        };
        let lanes = lanes.iter_mut().map(lane).collect::<syn::Result<_>>()?;
        Ok(Self { kind, lanes })
    }
}
