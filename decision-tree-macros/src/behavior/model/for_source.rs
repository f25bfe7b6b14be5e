//! What a suspending `for` runs over.

use syn::Expr;

use super::Child;
use crate::behavior::inspect::{plain_name, without_parens};

pub enum ForSource {
    Child(Child),
    /// A bare name, which is a constant, a list or a child.
    Name(Expr),
    List(Expr, ListAdapters),
}

impl ForSource {
    pub fn read(expr: &Expr) -> syn::Result<Self> {
        Ok(if Child::is_meant_by(expr) {
            Self::Child(Child::read(expr)?)
        } else if plain_name(expr).is_some() {
            Self::Name(without_parens(expr).clone())
        } else {
            let (list, adapters) = peel(expr);
            Self::List(list.clone(), adapters)
        })
    }
}

/// The adapters around what the loop runs over.
#[derive(Clone, Copy, Default)]
pub struct ListAdapters {
    pub reversed: bool,
    /// `&list` or `list.iter()`.
    pub borrowed: bool,
    /// `.copied()` or `.cloned()`.
    pub cloned: bool,
}

fn peel(mut source: &Expr) -> (&Expr, ListAdapters) {
    let mut adapters = ListAdapters::default();
    loop {
        source = match without_parens(source) {
            Expr::Reference(it) if it.mutability.is_none() => {
                return (
                    without_parens(&it.expr),
                    ListAdapters {
                        borrowed: true,
                        ..adapters
                    },
                );
            }
            Expr::MethodCall(call) if call.args.is_empty() => {
                match &*call.method.to_string() {
                    "iter" => {
                        return (
                            without_parens(&call.receiver),
                            ListAdapters {
                                borrowed: true,
                                ..adapters
                            },
                        );
                    }
                    "rev" => adapters.reversed ^= true,
                    "copied" | "cloned" if !adapters.cloned => adapters.cloned = true,
                    "into_iter" => {}
                    _ => return (without_parens(source), adapters),
                }
                &call.receiver
            }
            other => return (other, adapters),
        };
    }
}
