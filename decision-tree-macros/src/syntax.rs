//! Questions about Rust syntax that both macros ask.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{
    Attribute, Expr, Meta, Path, Token, parse::Parser, punctuated::Punctuated, spanned::Spanned,
};

pub fn without_parens(mut expr: &Expr) -> &Expr {
    while let Expr::Paren(paren) = expr {
        expr = &paren.expr;
    }
    expr
}

pub fn last_name(path: &Path) -> String {
    let last = path.segments.last();
    last.map(|segment| segment.ident.to_string())
        .unwrap_or_default()
}

/// Whether this is one of the standard macros that always panic.
pub fn never_returns(macro_path: &Path) -> bool {
    matches!(
        &*last_name(macro_path),
        "panic" | "todo" | "unimplemented" | "unreachable"
    )
}

/// The span of a `#[cfg]` among `attributes`, or of a `#[cfg_attr]` that holds one.
pub fn cfg_span(attributes: &[Attribute]) -> Option<Span> {
    let found = attributes.iter().find(|it| kept_if(&it.meta).is_some());
    found.map(|attribute| attribute.path().span())
}

/// What all of those ask together.
pub fn cfg_predicate(attributes: &[Attribute]) -> Option<TokenStream> {
    kept_by_all(attributes.iter().map(|attribute| &attribute.meta))
}

fn kept_by_all<'a>(metas: impl Iterator<Item = &'a Meta>) -> Option<TokenStream> {
    let parts: Vec<_> = metas.filter_map(kept_if).collect();
    (!parts.is_empty()).then(|| quote!(all(#(#parts),*)))
}

/// The builds that keep the code under `meta`, unless all do.
fn kept_if(meta: &Meta) -> Option<TokenStream> {
    if meta.path().is_ident("cfg") {
        let predicate = &meta.require_list().ok()?.tokens;
        Some(quote!(all(#predicate)))
    } else if meta.path().is_ident("cfg_attr") {
        let (condition, inner) = split_cfg_attr(meta).ok()?;
        let inner = kept_by_all(inner.iter())?;
        Some(quote!(any(not(#condition), #inner)))
    } else {
        None
    }
}

/// The condition of a `cfg_attr`, and the attributes that it holds.
pub fn split_cfg_attr(meta: &Meta) -> syn::Result<(TokenStream, Punctuated<Meta, Token![,]>)> {
    let mut tokens = meta.require_list()?.tokens.clone().into_iter();
    let condition = tokens.by_ref().take_while(|token| token.to_string() != ",");
    let condition = condition.collect();
    Ok((
        condition,
        Punctuated::parse_terminated.parse2(tokens.collect())?,
    ))
}
