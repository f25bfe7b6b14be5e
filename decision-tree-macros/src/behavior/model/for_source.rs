//! What a suspending `for` runs over.

use proc_macro2::{Ident, Span};
use syn::{
    Expr, ExprMethodCall, ExprRange, Member, UnOp,
    parse::{ParseStream, Parser},
    spanned::Spanned,
    visit_mut::VisitMut,
};

use super::Child;
use crate::{
    behavior::inspect::{plain_name, without_parens},
    input::{Ungroup, open_let_fragments},
};

pub enum ForSource {
    Child(Child),
    Sequence(Sequence),
}

/// `table.rows[1..].iter().rev()`: an origin, a path into it, a view of that, and adapters.
pub struct Sequence {
    pub span: Span,
    pub origin: Origin,
    pub path: Vec<Projection<Expr>>,
    pub view: View,
    /// In the order written.
    pub adapters: Vec<Reshaping<Sequence, Expr>>,
}

pub enum Origin {
    Range(Box<ExprRange>),
    /// A local or a constant. Alone, a local may also be a child: only its type can tell.
    Name(Ident),
    Constant(Box<Expr>),
    /// `each!(expression)`, which is evaluated whenever the loop needs it.
    Each(Box<Expr>),
}

pub enum Projection<Number> {
    Field(Member),
    Deref,
    Index(Number),
    Slice {
        from: Option<Number>,
        limits: syn::RangeLimits,
        to: Option<Number>,
    },
}

pub enum View {
    Value,
    /// `&list`.
    Reference,
    /// One of [`VIEWS`].
    Method(Ident),
}

/// An iterator's adapter.
pub enum Reshaping<Other, Number> {
    Rev,
    /// `copied` or `cloned`.
    Cloned,
    Enumerate,
    Zip(Box<Other>),
    /// One of [`COUNTING`].
    Counting(&'static str, Number),
}

const VIEWS: [&str; 3] = ["iter", "chars", "bytes"];
const COUNTING: [&str; 3] = ["skip", "step_by", "take"];

impl ForSource {
    pub fn read(expr: &Expr) -> syn::Result<Self> {
        if Child::is_meant_by(expr) && !has_a_view(expr) {
            return Child::read(expr).map(Self::Child);
        }
        let sequence = Sequence::read(expr)?;
        if matches!(&sequence.origin, Origin::Range(range) if range.end.is_none())
            && sequence.is_plain()
        {
            let message =
                "a `for` that suspends needs both ends of its range; use `loop` to go on for ever";
            return Err(syn::Error::new_spanned(expr, message));
        }
        Ok(Self::Sequence(sequence))
    }
}

/// Whether `expr` is like `steps().iter().rev()`, whose call makes no child.
fn has_a_view(expr: &Expr) -> bool {
    matches!(without_parens(expr), Expr::MethodCall(call)
        if VIEWS.iter().any(|view| call.method == view) || has_a_view(&call.receiver))
}

impl Sequence {
    fn read(whole: &Expr) -> syn::Result<Self> {
        let (mut expr, mut adapters) = (without_parens(whole), Vec::new());
        let view = loop {
            let Expr::MethodCall(call) = expr else {
                break match expr {
                    Expr::Reference(it) if it.mutability.is_none() => View::Reference,
                    _ => View::Value,
                };
            };
            expr = without_parens(&call.receiver);
            match &*call.method.to_string() {
                name if VIEWS.contains(&name) && call.args.is_empty() => {
                    break View::Method(call.method.clone());
                }
                "into_iter" if call.args.is_empty() => {}
                _ => adapters.insert(0, Reshaping::read(call)?),
            }
        };
        if let Expr::Reference(it) = expr
            && it.mutability.is_none()
        {
            expr = without_parens(&it.expr);
        }
        let mut path = Vec::new();
        while let Some((base, projection)) = Projection::read(expr) {
            path.insert(0, projection);
            expr = without_parens(base);
        }
        Ok(Self {
            span: whole.span(),
            origin: Origin::read(expr, !path.is_empty())?,
            path,
            view,
            adapters,
        })
    }

    /// Whether it has no adapter but `rev`, `copied` and `cloned`, which a fingerprint leaves out.
    pub fn is_plain(&self) -> bool {
        self.adapters.iter().all(|it| it.name().is_none())
    }

    /// The name that it consists of, if it is nothing else.
    pub fn bare_name(&self) -> Option<&Ident> {
        match (&self.origin, &self.view) {
            (Origin::Name(name), View::Value)
                if self.path.is_empty() && self.adapters.is_empty() =>
            {
                Some(name)
            }
            _ => None,
        }
    }

    pub fn unsupported(source: impl quote::ToTokens) -> syn::Error {
        let message = "a `for` that suspends runs over a range, a constant, a typed local or a behaviour; \
                       put this in a typed local, or write `each!(..)` around it to evaluate it afresh on every turn";
        syn::Error::new_spanned(source, message)
    }
}

impl Origin {
    fn read(expr: &Expr, is_projected: bool) -> syn::Result<Self> {
        if let Some(name) = plain_name(expr) {
            return Ok(Self::Name(name.clone()));
        }
        Ok(match expr {
            Expr::Range(range) if range.start.is_some() => Self::Range(Box::new(range.clone())),
            Expr::Macro(it) if it.mac.path.is_ident("each") => {
                let argument = |input: ParseStream| {
                    let inside: Expr = input.parse()?;
                    input.parse::<Option<syn::Token![,]>>().map(|_| inside)
                };
                let mut inside = argument.parse2(open_let_fragments(it.mac.tokens.clone()))?;
                Ungroup.visit_expr_mut(&mut inside);
                Self::Each(Box::new(inside))
            }
            Expr::Array(_) | Expr::Const(_) | Expr::Lit(_) | Expr::Path(_) | Expr::Repeat(_) => {
                Self::Constant(Box::new(expr.clone()))
            }
            _ if is_projected => Self::Constant(Box::new(expr.clone())),
            _ => return Err(Sequence::unsupported(expr)),
        })
    }
}

impl Projection<Expr> {
    fn read(expr: &Expr) -> Option<(&Expr, Self)> {
        Some(match expr {
            Expr::Field(it) => (&it.base, Self::Field(it.member.clone())),
            Expr::Unary(it) if matches!(it.op, UnOp::Deref(_)) => (&it.expr, Self::Deref),
            Expr::Index(it) => match without_parens(&it.index) {
                Expr::Range(range) => {
                    let from = range.start.as_deref().cloned();
                    let to = range.end.as_deref().cloned();
                    (
                        &it.expr,
                        Self::Slice {
                            from,
                            limits: range.limits,
                            to,
                        },
                    )
                }
                index => (&it.expr, Self::Index(index.clone())),
            },
            _ => return None,
        })
    }
}

impl Reshaping<Sequence, Expr> {
    fn read(call: &ExprMethodCall) -> syn::Result<Self> {
        let name = call.method.to_string();
        let counting = COUNTING.into_iter().find(|it| *it == name);
        Ok(
            match (&*name, counting, &call.args.iter().collect::<Vec<_>>()[..]) {
                ("rev", _, []) => Self::Rev,
                ("copied" | "cloned", _, []) => Self::Cloned,
                ("enumerate", _, []) => Self::Enumerate,
                ("zip", _, [other]) => Self::Zip(Box::new(Sequence::read(other)?)),
                (_, Some(name), [number]) => Self::Counting(name, (*number).clone()),
                _ => {
                    let message = format!(
                        "a `for` that suspends cannot save its place in `{name}`; it knows `iter`, `chars`, `bytes`, \
                     `copied`, `cloned`, `rev`, `enumerate`, `zip`, `skip`, `step_by` and `take`. Write `each!(..)` \
                     around the whole source to evaluate it afresh on every turn, or collect it into a typed local"
                    );
                    return Err(syn::Error::new(call.method.span(), message));
                }
            },
        )
    }
}

impl<Other, Number> Reshaping<Other, Number> {
    /// Its word in a fingerprint.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::Rev | Self::Cloned => None,
            Self::Enumerate => Some("enumerate"),
            Self::Zip(_) => Some("zip"),
            Self::Counting(name, _) => Some(name),
        }
    }
}
