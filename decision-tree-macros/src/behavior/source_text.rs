//! A short expression as people write it, for recordings and panics.
//!
//! It is printed from the tokens, so that comments and line breaks leave a snapshot alone.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::ToTokens;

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
            "as" | "else" | "if" | "in" | "let" | "match" | "mut" | "return" => {
                (false, Place::AfterOperator)
            }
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
    for token in tokens {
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
                    Delimiter::Brace => format!("{{ {inside} }}"),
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

#[test]
fn an_expression_prints_as_it_is_written() {
    for written in [
        "!cx.now.threatened() && *hp <= -2 * cx.list[i - 1] || a | b > 3",
        "moves::hold::<Vec<Pad>, 2>(&mut route, \"a  b\", 'c').limit(n as u32)",
        "matches!(cx.state, Idle | Walk(_)) != cx.all(|a, b| a < b, || x.get(1..=2)?)",
        "if let Some(Job { left: 1 }) = job { true } else { false }",
    ] {
        assert_eq!(
            source_text(syn::parse_str::<syn::Expr>(written).unwrap()),
            written
        );
    }
}
