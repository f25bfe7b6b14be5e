//! What both macros do to their input before reading it.

use std::mem;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Expr, Type,
    visit_mut::{self, VisitMut},
};

/// The first bracket that is more than `limit` deep. Parsing recurses on brackets, so this must not.
pub fn too_deep(input: TokenStream, limit: usize) -> Option<Span> {
    let mut open = vec![input.into_iter()];
    while let Some(tokens) = open.last_mut() {
        match tokens.next() {
            Some(TokenTree::Group(group)) if open.len() > limit => return Some(group.span_open()),
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => _ = open.pop(),
        }
    }
    None
}

/// Removes the invisible brackets around each `$statement` that is a `let`, which syn would take for
/// an expression. Those in the arguments of a macro are that macro's to read.
pub fn open_let_fragments(input: TokenStream) -> TokenStream {
    let is_punct = |token: Option<&TokenTree>, wanted| matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == wanted);
    let (mut output, mut tokens) = (Vec::new(), input.into_iter().peekable());
    while let Some(token) = tokens.next() {
        let TokenTree::Group(group) = &token else {
            output.push(token);
            continue;
        };
        let is_a_call = matches!(&output[..], [.., TokenTree::Ident(name), bang] if is_punct(Some(bang), '!') && syn::parse2::<Ident>(name.to_token_stream()).is_ok());
        // A group that is made again loses the spans of its two brackets.
        if is_a_call || !holds_a_fragment(&token) {
            output.push(token);
        } else if group.delimiter() == Delimiter::None && starts_with_let(group.stream()) {
            output.extend(open_let_fragments(group.stream()));
            if !is_punct(output.last(), ';') && !is_punct(tokens.peek(), ';') {
                output.extend(quote!(;));
            }
        } else {
            let mut opened = Group::new(group.delimiter(), open_let_fragments(group.stream()));
            opened.set_span(group.span());
            output.push(opened.into());
        }
    }
    output.into_iter().collect()
}

fn holds_a_fragment(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else {
        return false;
    };
    group.delimiter() == Delimiter::None
        || group.stream().into_iter().any(|it| holds_a_fragment(&it))
}

fn starts_with_let(tokens: TokenStream) -> bool {
    let is_attribute = |token: &TokenTree| match token {
        TokenTree::Punct(it) => it.as_char() == '#',
        TokenTree::Group(it) => it.delimiter() == Delimiter::Bracket,
        _ => false,
    };
    match tokens.into_iter().find(|token| !is_attribute(token)) {
        Some(TokenTree::Group(inner)) => {
            inner.delimiter() == Delimiter::None && starts_with_let(inner.stream())
        }
        Some(TokenTree::Ident(word)) => word == "let",
        _ => false,
    }
}

/// Removes the invisible brackets around `macro_rules!` fragments.
///
/// The compiler ignores them once they have been through a macro like ours, so `$a * 2` would come
/// out as `1 + 2 * 2`. Without them, syn prints real ones where precedence needs them.
pub struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        while let Expr::Group(group) = expr {
            *expr = mem::replace(&mut group.expr, Expr::PLACEHOLDER);
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        while let Type::Group(group) = ty {
            *ty = (*group.elem).clone();
        }
        visit_mut::visit_type_mut(self, ty);
    }
}
