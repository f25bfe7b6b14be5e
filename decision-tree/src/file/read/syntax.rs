//! The causes of TOML's syntax errors that its parser does not name.

use toml_edit::TomlError;

use crate::file::mistakes::{CURLY_QUOTES, Fault, NO_PERCENT};

pub fn explain(text: &str, error: &TomlError) -> Fault {
    let plain = Fault::at(error.span(), error.message());
    let Some(span) = error.span() else {
        return plain;
    };
    if text.contains('\0') {
        return plain.help("the file holds zero bytes, as UTF-16 does; save it as UTF-8");
    }
    let (Some(before), Some(after)) = (text.get(..span.start), text.get(span.start..)) else {
        return plain;
    };
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let end = span.start + after.find('\n').unwrap_or(after.len());
    let line = &text[start..end];
    let found = bare(line).find_map(|(index, c)| {
        let (message, help) = cause(c)?;
        Some(Fault::at(start + index..start + index + c.len_utf8(), message).help(help))
    });
    found.unwrap_or_else(|| {
        // A quote that opens straight and closes curly leaves its text open.
        match line.char_indices().rfind(|(_, c)| CURLY_QUOTES.contains(c)) {
            Some((index, c)) if line.matches('"').count() % 2 == 1 => {
                Fault::at(start + index..start + index + c.len_utf8(), CURLY.0).help(CURLY.1)
            }
            _ => plain,
        }
    })
}

const CURLY: (&str, &str) = (
    "this is a curly quote",
    "write a straight one, `\"`, and turn off the editor's smart quotes",
);

/// What is wrong with `c` outside quotes, and what to do.
fn cause(c: char) -> Option<(&'static str, &'static str)> {
    Some(match c {
        _ if CURLY_QUOTES.contains(&c) => CURLY,
        '%' => ("a number cannot have a percent sign", NO_PERCENT),
        '−' | '–' | '—' => ("this is a dash, not a minus", "write `-`"),
        _ if c.is_ascii() => return None,
        _ if c.is_alphabetic() => (
            "a name with letters other than A to Z needs quotes",
            "write it as in `[nodes.\"Défense\"]` or `\"間合い\" = 90`",
        ),
        _ if c.is_whitespace() => (
            "this is a non-breaking or wide space",
            "replace it with a plain space",
        ),
        _ => (
            "this character cannot stand outside quotes",
            "delete it, or type its plain ASCII form",
        ),
    })
}

/// The characters of a line that are in no string and no comment.
fn bare(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut escaped) = (None, false);
    let unquoted = line.char_indices().filter(move |&(_, c)| {
        let was_escaped = core::mem::replace(&mut escaped, false);
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => return true,
            (Some('"'), '\\') => escaped = !was_escaped,
            (Some(open), _) if c == open && !was_escaped => quote = None,
            (Some(_), _) => {}
        }
        false
    });
    unquoted.take_while(|&(_, c)| c != '#')
}
