//! One file as TOML.

use alloc::{format, vec};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_parser::lexer::TokenKind;

use super::{syntax, values::Item};
use crate::file::{
    mistakes::{Fault, Span},
    source::Source,
};

/// Far past any real file, and far short of overflowing a thread's stack.
const DEEPEST: usize = 256;

/// The tables of one part, with their spans in the whole source.
pub fn document(source: &Source, part: usize) -> Result<DeTable<'_>, Fault> {
    let (text, start) = (source.text_of(part), source.parts[part].span.start);
    let parse = |()| DeTable::parse(text).map_err(|error| syntax::explain(text, &error));
    match check_depth(text).and_then(parse) {
        Ok(document) if start == 0 => Ok(document.into_inner()),
        Ok(document) => Ok(shifted_table(document.into_inner(), start)),
        Err(mut fault) => {
            fault.span = fault.span.map(|span| shifted(span, start));
            Err(fault.about(part))
        }
    }
}

/// The parser limits brackets and dotted keys each alone, but together they multiply.
fn check_depth(text: &str) -> Result<(), Fault> {
    // The depth at each open bracket, and of the key that is being read.
    let (mut brackets, mut depth) = (vec![0], 0);
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Dot => depth += 1,
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => brackets.push(depth),
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket if brackets.len() > 1 => {
                brackets.pop();
            }
            TokenKind::Comma => depth = brackets[brackets.len() - 1],
            TokenKind::Newline if brackets.len() == 1 => depth = 0,
            _ => {}
        }
        if depth > DEEPEST && brackets.len() > 1 {
            let message = format!("these tables are more than {DEEPEST} levels deep");
            return Err(Fault::at(token.span().start()..token.span().end(), message));
        }
    }
    Ok(())
}

fn shifted(span: Span, by: usize) -> Span {
    span.start + by..span.end + by
}

fn shifted_table(table: DeTable<'_>, by: usize) -> DeTable<'_> {
    let entries = table.into_iter().map(|(key, item)| {
        let key = Spanned::new(shifted(key.span(), by), key.into_inner());
        (key, shifted_item(item, by))
    });
    entries.collect()
}

fn shifted_item(item: Item<'_>, by: usize) -> Item<'_> {
    let span = shifted(item.span(), by);
    let value = match item.into_inner() {
        DeValue::Table(table) => DeValue::Table(shifted_table(table, by)),
        DeValue::Array(list) => DeValue::Array(
            list.into_iter()
                .map(|item| shifted_item(item, by))
                .collect(),
        ),
        plain => plain,
    };
    Spanned::new(span, value)
}
