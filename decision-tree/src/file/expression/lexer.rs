//! Splits an expression into tokens, and names the slips that single characters give away.

use alloc::{format, vec::Vec};

use unicode_ident::{is_xid_continue, is_xid_start};

use super::syntax::Binary::{self, *};
use crate::file::mistakes::{CURLY_QUOTES, Fault, NO_PERCENT, Span, WHOLE_NUMBERS};

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// Unsigned, since the minus before it is a token of its own.
    Number(u64),
    Truth(bool),
    Name,
    /// The name of a choice's value, with its quotes.
    Text,
    Operator(Binary),
    Not,
    Open,
    Close,
    OpenList,
    CloseList,
    Comma,
    End,
}

/// The longer of two that start alike comes first.
const SYMBOLS: [(&str, Token); 19] = [
    ("||", Token::Operator(Or)),
    ("&&", Token::Operator(And)),
    ("==", Token::Operator(Equal)),
    ("!=", Token::Operator(Unequal)),
    ("<=", Token::Operator(AtMost)),
    (">=", Token::Operator(AtLeast)),
    ("<", Token::Operator(Less)),
    (">", Token::Operator(Greater)),
    ("+", Token::Operator(Add)),
    ("-", Token::Operator(Subtract)),
    ("*", Token::Operator(Multiply)),
    ("/", Token::Operator(Divide)),
    ("%", Token::Operator(Remainder)),
    ("!", Token::Not),
    ("(", Token::Open),
    (")", Token::Close),
    ("[", Token::OpenList),
    ("]", Token::CloseList),
    (",", Token::Comma),
];

/// In any letter case.
const KEYWORDS: [(&str, Token); 5] = [
    ("or", Token::Operator(Or)),
    ("and", Token::Operator(And)),
    ("not", Token::Not),
    ("true", Token::Truth(true)),
    ("false", Token::Truth(false)),
];

/// Operators of other languages and of print, each with ours.
const FOREIGN: [(&str, &str); 17] = [
    ("===", "=="),
    ("!==", "!="),
    ("=<", "<="),
    ("=>", ">="),
    ("<>", "!="),
    ("~=", "!="),
    ("=", "=="),
    ("&", "and"),
    ("|", "or"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
    ("—", "-"),
    ("×", "*"),
    ("÷", "/"),
];

/// The tokens of `text`, the last of which is `End`.
pub fn tokens(text: &str) -> Result<Vec<(Token, Span)>, Fault> {
    let mut tokens = Vec::with_capacity(16);
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) = if first.is_ascii_digit() {
            number(rest, start)?
        } else if starts_name(first) {
            let word = word(rest);
            (keyword(word).unwrap_or(Token::Name), word.len())
        } else if first == '\'' || first == '"' {
            let unclosed = || Fault::at(start..start + 1, "this quote is never closed");
            (Token::Text, rest[1..].find(first).ok_or_else(unclosed)? + 2)
        } else if first == '%' && reads_as_percent(&text[..start], &rest[1..]) {
            return Err(percentage(start..start + 1));
        } else {
            symbol(rest, first, start)?
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// Whether an expression can refer to something of this name.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && word(text) == text && keyword(text).is_none()
}

fn starts_name(c: char) -> bool {
    is_xid_start(c) || c == '_'
}

/// The characters at the start of `text` that a name may hold.
pub fn word(text: &str) -> &str {
    let end = text.find(|c| !is_xid_continue(c) && c != '.');
    &text[..end.unwrap_or(text.len())]
}

fn keyword(word: &str) -> Option<Token> {
    let found = KEYWORDS.iter().find(|(k, _)| k.eq_ignore_ascii_case(word));
    found.map(|&(_, token)| token)
}

/// `100% - parry` would otherwise load, as the remainder of 100 by `-parry`.
fn reads_as_percent(before: &str, after: &str) -> bool {
    let last_word = before
        .rsplit(|c| !is_xid_continue(c))
        .next()
        .unwrap_or_default();
    let ends_number = last_word.starts_with(|c: char| c.is_ascii_digit());
    let is_spaced = after.starts_with(char::is_whitespace);
    match after.trim_start().chars().next() {
        Some('+') => true,
        Some('-') => ends_number || (is_spaced && !before.ends_with(char::is_whitespace)),
        _ => ends_number && is_spaced,
    }
}

fn number(rest: &str, start: usize) -> Result<(Token, usize), Fault> {
    let word = word(rest);
    let span = start..start + word.len();
    let digits = word.replace('_', "");
    if let Ok(number) = digits.parse() {
        Ok((Token::Number(number), word.len()))
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        Err(too_large(span))
    } else if digits.contains('.') && digits.parse::<f64>().is_ok() {
        Err(Fault::at(span, "this is not a whole number").help(WHOLE_NUMBERS))
    } else {
        Err(Fault::at(span, "this is neither a number nor a name")
            .help("a number has only digits, and a name cannot start with one"))
    }
}

pub fn too_large(span: Span) -> Fault {
    Fault::at(span, "this number is too large").help(format!("the largest is {}", i64::MAX))
}

pub fn percentage(sign: Span) -> Fault {
    Fault::at(sign, "`%` is the remainder, not a percentage").help(NO_PERCENT)
}

fn symbol(rest: &str, first: char, start: usize) -> Result<(Token, usize), Fault> {
    let ours = SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol));
    let foreign = FOREIGN.iter().find(|(symbol, _)| rest.starts_with(symbol));
    if let Some((typed, meant)) = foreign
        && ours.is_none_or(|(symbol, _)| symbol.len() < typed.len())
    {
        let message = format!("`{typed}` is not an operator");
        return Err(Fault::at(start..start + typed.len(), message).help(format!("write `{meant}`")));
    }
    if let Some(&(symbol, token)) = ours {
        return Ok((token, symbol.len()));
    }
    let span = start..start + first.len_utf8();
    Err(if CURLY_QUOTES.contains(&first) {
        Fault::at(span, "an expression cannot hold curly quotes")
            .help("a fact or a knob has no quotes, and a choice's value has straight ones, as in `foe == 'Idle'`")
    } else if first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit()) {
        let span = start..start + word(rest).len();
        Fault::at(span, "this is not a whole number").help(WHOLE_NUMBERS)
    } else {
        Fault::at(span, format!("an expression cannot hold {first:?}"))
            .help("it is made of names, whole numbers, operators and round brackets")
    })
}
