//! A short expression as people write it, for recordings and panics.
//!
//! It is printed from the tokens, so that comments and line breaks leave a snapshot alone.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;

pub fn source_text(code: impl ToTokens) -> String {
    let mut text = String::new();
    let mut place = Place::Start;
    let (mut open_angles, mut in_parameters) = (0, false);
    let mut words = words(code.into_token_stream()).into_iter().peekable();
    while let Some(word) = words.next() {
        let is_bracket = |word: &String| word.starts_with(['(', '[']);
        let follows_value = place == Place::AfterValue;
        let (is_attached, next) = match &*word {
            "." | "::" | ".." | "..=" => (follows_value, Place::Start),
            "," | ";" | ":" => (true, Place::AfterOperator),
            "?" => (true, Place::AfterValue),
            "<" if text.ends_with("::") || open_angles > 0 => {
                open_angles += 1;
                (true, Place::Start)
            }
            ">" if open_angles > 0 => {
                open_angles -= 1;
                (true, Place::AfterValue)
            }
            "|" if in_parameters || !follows_value => {
                in_parameters ^= true;
                let next = if in_parameters {
                    Place::Start
                } else {
                    Place::AfterOperator
                };
                (!in_parameters, next)
            }
            "!" if follows_value && words.peek().is_some_and(is_bracket) => (true, Place::Start),
            "!" | "-" | "*" | "&" if !follows_value => (false, Place::Start),
            "as" | "break" | "else" | "if" | "in" | "let" | "match" | "move" | "mut" | "return"
            | "while" => (false, Place::AfterOperator),
            _ if is_bracket(&word) => (follows_value, Place::AfterValue),
            _ if word.starts_with(|it: char| it.is_alphanumeric() || "_{\"'".contains(it)) => {
                (false, Place::AfterValue)
            }
            _ => (false, Place::AfterOperator),
        };
        if !is_attached && place != Place::Start {
            text.push(' ');
        }
        text.push_str(&word);
        place = next;
    }
    text
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Where no space goes.
    Start,
    AfterValue,
    AfterOperator,
}

/// An operator is one word, and so is a pair of brackets with all that they hold.
fn words(tokens: TokenStream) -> Vec<String> {
    let (mut words, mut operator) = (Vec::new(), String::new());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let word = match &token {
            TokenTree::Punct(it) if it.spacing() == Spacing::Joint => {
                operator.push(it.as_char());
                continue;
            }
            TokenTree::Group(group) => {
                let inside = source_text(group.stream());
                match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inside})"),
                    Delimiter::Bracket => format!("[{inside}]"),
                    Delimiter::Brace if inside.is_empty() => "{}".into(),
                    Delimiter::Brace => format!("{{ {inside} }}"),
                    Delimiter::None if needs_brackets(words.last(), group, tokens.peek()) => {
                        format!("({inside})")
                    }
                    Delimiter::None => inside,
                }
            }
            other => other.to_string(),
        };
        words.push(std::mem::take(&mut operator) + &word);
    }
    words.pop_if(|last| last == ",");
    words
}

/// Whether a macro's `$fragment` would read as something else without them, as `1 + 2` does in `3 * $n`.
fn needs_brackets(before: Option<&String>, fragment: &Group, after: Option<&TokenTree>) -> bool {
    let is_operand = before.is_some_and(|word| word.ends_with(['!', '%', '&', '*', '-', '/']))
        || matches!(after, Some(TokenTree::Punct(it)) if !",;".contains(it.as_char()));
    is_operand
        && matches!(
            syn::parse2(fragment.stream()),
            Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_))
        )
}

#[test]
fn an_expression_prints_as_it_is_written() {
    for written in [
        "!cx.now.threatened() && *hp <= -2 * cx.list[i - 1] || a | b > 3",
        "moves::hold::<Vec<Pad>, 2>(&mut route, \"a  b\", 'c').limit(n as u32)",
        "matches!(cx.state, Idle | Walk(_)) != cx.all(|a, b| a < b, || x.get(1..=2)?)",
        "if let Some(Job { left: 1 }) = job { true } else { false }",
        "move |&Mind { gap, .. }| match gap { -1 | 0 => {}, _ => while !far(gap) {} }",
    ] {
        assert_eq!(
            source_text(syn::parse_str::<Expr>(written).unwrap()),
            written
        );
    }
}
