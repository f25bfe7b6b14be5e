//! A child: a source of actions, and the adapters after it.

mod group;

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::{Expr, PathArguments, Type, parse_quote, spanned::Spanned};

pub use self::group::{Group, GroupKind};
use super::adapters::{Adapted, Adapter};
use crate::behavior::{
    inspect::{plain_name, starts_in_upper_case, without_parens},
    source_text::source_text,
};

pub struct Child {
    pub source: Source,
    /// Of the source.
    pub span: Span,
    /// All of it, as written.
    pub text: String,
    /// In the order written.
    pub adapters: Vec<Adapted>,
}

pub enum Source {
    /// `cut(High)`, whose path is also its type.
    Call {
        call: Box<Expr>,
        ty: Box<Type>,
    },
    /// `child`, moved out of a typed local.
    Moved(Ident),
    /// `&mut child`, which is never cancelled.
    Lent(Ident),
    Group(Group),
}

impl Child {
    pub fn read(mut expr: &Expr) -> syn::Result<Self> {
        let (mut adapters, text) = (Vec::new(), source_text(expr));
        while let Expr::MethodCall(call) = without_parens(expr)
            && let Some(adapter) = Adapter::named(&call.method)
        {
            adapters.insert(0, adapter.read(call)?);
            expr = &call.receiver;
        }
        Ok(Self {
            source: Source::read(without_parens(expr))?,
            span: expr.span(),
            text,
            adapters,
        })
    }

    /// Whether `expr` can only be meant as a child.
    pub fn is_meant_by(expr: &Expr) -> bool {
        match without_parens(expr) {
            Expr::Call(_) => true,
            Expr::Reference(it) => it.mutability.is_some(),
            Expr::Macro(it) => GroupKind::of(&it.mac).is_some(),
            Expr::MethodCall(call) => {
                Adapter::named(&call.method).is_some() || Self::is_meant_by(&call.receiver)
            }
            _ => false,
        }
    }

    /// In the order they are asked: the last one written first.
    pub fn guards(&self) -> impl Iterator<Item = &Adapted> {
        self.adapters.iter().rev().filter(|it| it.is_guard())
    }
}

impl Source {
    fn read(expr: &Expr) -> syn::Result<Self> {
        let source = match expr {
            Expr::Reference(it) if it.mutability.is_some() => {
                plain_name(&it.expr).cloned().map(Self::Lent)
            }
            Expr::Call(call) => state_type(&call.func).map(|ty| Self::Call {
                call: Box::new(expr.clone()),
                ty: Box::new(ty),
            }),
            Expr::Macro(it) => match GroupKind::of(&it.mac) {
                Some(kind) => Some(Self::Group(Group::read(kind, &it.mac)?)),
                None => None,
            },
            Expr::MethodCall(call) if Child::is_meant_by(expr) => {
                return Err(Adapter::unknown(&call.method));
            }
            Expr::MethodCall(call) if plain_name(&call.receiver).is_some() => {
                let unknown = Adapter::unknown(&call.method);
                let message = format!(
                    "if this call makes a child, {}. Otherwise: {unknown}",
                    Self::NEEDS_A_LOCAL
                );
                return Err(syn::Error::new_spanned(expr, message));
            }
            _ => plain_name(expr).cloned().map(Self::Moved),
        };
        source.ok_or_else(|| Self::of_unknown_type(expr))
    }

    pub fn of_unknown_type(child: impl ToTokens) -> syn::Error {
        let message = format!(
            "the type of this child cannot be told from its call; {}",
            Self::NEEDS_A_LOCAL
        );
        syn::Error::new_spanned(child, message)
    }

    const NEEDS_A_LOCAL: &str = "put it in a typed local first, as in `let child: Type = ..;`, \
        then use `child`, or `(&mut child)` to lend it";
}

/// `moves::cut` is also the name of a type, through the hidden alias; `Wait::new` is not.
fn state_type(function: &Expr) -> Option<Type> {
    let Expr::Path(function) = function else {
        return None;
    };
    let owner = function.path.segments.iter().nth_back(1);
    if function.qself.is_some() || owner.is_some_and(|owner| starts_in_upper_case(&owner.ident)) {
        return None;
    }
    let mut path = function.path.clone();
    for segment in &mut path.segments {
        if let PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
            arguments.colon2_token = None;
        }
    }
    Some(parse_quote!(#path))
}
