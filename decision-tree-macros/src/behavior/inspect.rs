//! Questions about Rust syntax that several stages ask.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, Macro, Pat, Stmt, Type};

use super::search::{Part, Verdict, search};
pub use crate::syntax::{cfg_predicate, cfg_span, last_name, never_returns, without_parens};

/// Whether a `yield`, an `.await` or a `defer!` of this behaviour is inside.
pub fn suspends(expr: &Expr) -> bool {
    search(Part::Expr(expr), &mut is_a_suspension)
}

pub fn statement_suspends(statement: &Stmt) -> bool {
    search(Part::Statement(statement), &mut is_a_suspension)
}

fn is_a_suspension(part: Part<'_>) -> Verdict {
    match part {
        Part::Expr(Expr::Yield(_) | Expr::Await(_)) => Verdict::Found,
        Part::Macro(mac) if is_defer(mac) => Verdict::Found,
        Part::Expr(Expr::Closure(_) | Expr::Async(_) | Expr::Const(_)) => Verdict::Skip,
        _ => Verdict::LookInside,
    }
}

pub fn is_defer(mac: &Macro) -> bool {
    last_name(&mac.path) == "defer"
}

pub fn starts_in_upper_case(ident: &Ident) -> bool {
    ident.to_string().starts_with(char::is_uppercase)
}

/// The name that `expr` consists of, if it is nothing else.
pub fn plain_name(expr: &Expr) -> Option<&Ident> {
    match without_parens(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

pub fn is_compound_assignment(operator: &syn::BinOp) -> bool {
    use syn::BinOp::*;
    matches!(
        operator,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

pub fn is_primitive(ty: &Type) -> bool {
    const PRIMITIVES: &str =
        "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    matches!(ty, Type::Path(it) if PRIMITIVES.split(' ').any(|name| it.path.is_ident(name)))
}

pub fn is_lazy(operator: &syn::BinOp) -> bool {
    matches!(operator, syn::BinOp::And(_) | syn::BinOp::Or(_))
}

pub fn statement_attributes(statement: &Stmt) -> &[Attribute] {
    match statement {
        Stmt::Local(local) => &local.attrs,
        Stmt::Macro(mac) => &mac.attrs,
        Stmt::Item(_) => &[],
        Stmt::Expr(expr, _) => attributes(expr),
    }
}

pub fn attributes(expr: &Expr) -> &[Attribute] {
    macro_rules! of {
        ($($variant:ident)*) => {
            match expr { $(Expr::$variant(expr) => &expr.attrs,)* _ => &[] }
        };
    }
    of!(Await Block Break Call Continue ForLoop If Loop Macro Match MethodCall Paren Return Try Unsafe While Yield)
}

#[derive(Clone)]
pub struct Binding {
    pub ident: Ident,
    pub ty: Option<Type>,
    pub mutable: bool,
    pub by_ref: bool,
}

/// The variables that `pattern` binds. Those that `ty` or an annotation reaches through tuples
/// have a type.
pub fn bindings(pattern: &Pat, ty: Option<&Type>) -> Vec<Binding> {
    let mut found = Vec::new();
    collect_bindings(pattern, ty, &mut found);
    found
}

fn collect_bindings(pattern: &Pat, ty: Option<&Type>, found: &mut Vec<Binding>) {
    match (pattern, ty) {
        (Pat::Ident(binding), _) => {
            // Only convention tells `None` and `LIMIT` from a new variable.
            if ty.is_some() || binding.mutability.is_some() || !starts_in_upper_case(&binding.ident)
            {
                let by_ref = binding.by_ref.is_some();
                found.push(Binding {
                    ident: binding.ident.clone(),
                    ty: ty.filter(|_| !by_ref).cloned(),
                    mutable: binding.mutability.is_some() && !by_ref,
                    by_ref,
                });
            }
            if let Some((_, inner)) = &binding.subpat {
                collect_bindings(inner, None, found);
            }
        }
        (Pat::Type(typed), _) => collect_bindings(&typed.pat, Some(&typed.ty), found),
        (Pat::Paren(paren), _) => collect_bindings(&paren.pat, ty, found),
        (Pat::Tuple(tuple), Some(Type::Tuple(types))) if tuple.elems.len() == types.elems.len() => {
            for (element, ty) in tuple.elems.iter().zip(&types.elems) {
                collect_bindings(element, Some(ty), found);
            }
        }
        _ => {
            let parts: Vec<&Pat> = match pattern {
                Pat::Or(or) => or.cases.iter().take(1).collect(),
                Pat::Guard(guarded) => vec![&guarded.pat],
                Pat::Reference(reference) => vec![&reference.pat],
                Pat::Slice(slice) => slice.elems.iter().collect(),
                Pat::Tuple(tuple) => tuple.elems.iter().collect(),
                Pat::TupleStruct(tuple) => tuple.elems.iter().collect(),
                Pat::Struct(fields) => fields.fields.iter().map(|field| &*field.pat).collect(),
                _ => Vec::new(),
            };
            for part in parts {
                collect_bindings(part, None, found);
            }
        }
    }
}

/// The operands of a chain of `&&`, in order.
pub fn conjuncts(mut condition: &Expr) -> Vec<&Expr> {
    let mut parts = Vec::new();
    while let Expr::Binary(syn::ExprBinary {
        left,
        op: syn::BinOp::And(_),
        right,
        ..
    }) = condition
    {
        parts.push(&**right);
        condition = left;
    }
    parts.push(condition);
    parts.reverse();
    parts
}

/// The variables that the `let`s of a condition bind.
pub fn condition_bindings(condition: &Expr) -> Vec<Binding> {
    let of_part = |part: &Expr| match part {
        Expr::Let(test) => bindings(&test.pat, None),
        _ => Vec::new(),
    };
    conjuncts(condition).into_iter().flat_map(of_part).collect()
}

/// The first identifier in `tokens`, at any depth, that `wanted` accepts.
pub fn find_ident(tokens: TokenStream, wanted: &impl Fn(&Ident) -> bool) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) => find_ident(group.stream(), wanted),
        TokenTree::Ident(ident) if wanted(&ident) => Some(ident),
        _ => None,
    })
}

pub fn mentions(tokens: impl ToTokens, name: &Ident) -> bool {
    find_ident(tokens.into_token_stream(), &|ident| ident == name).is_some()
}

/// Whether `ty` depends on a type or constant of `generics`.
pub fn is_generic(ty: &Type, generics: &syn::Generics) -> bool {
    let types = generics.type_params().map(|param| &param.ident);
    let constants = generics.const_params().map(|param| &param.ident);
    types.chain(constants).any(|name| mentions(ty, name))
}

/// The tokens with one space between each, free of the trailing commas that formatting adds.
/// Fingerprints are made from this, so it never changes.
pub fn canonical_text(tokens: impl ToTokens) -> String {
    words(tokens).join(" ")
}

pub fn words(tokens: impl ToTokens) -> Vec<String> {
    fn collect(tokens: TokenStream, words: &mut Vec<String>) {
        for token in tokens {
            let last = match token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::None => {
                            collect(group.stream(), words);
                            continue;
                        }
                    };
                    words.push(open.to_owned());
                    collect(group.stream(), words);
                    close.to_owned()
                }
                other => other.to_string(),
            };
            if matches!(&*last, ")" | "]" | "}" | ">") {
                words.pop_if(|word| word == ",");
            }
            words.push(last);
        }
    }
    let mut words = Vec::new();
    collect(tokens.into_token_stream(), &mut words);
    words
}
