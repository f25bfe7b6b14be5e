//! TOML's syntax errors, with their causes in a designer's words.

use alloc::format;

use toml::de::{DeValue, Error};

use crate::file::mistakes::{CURLY_QUOTES, Fault, NO_PERCENT, WHOLE_NUMBERS};

pub fn explain(text: &str, error: &Error) -> Fault {
    let plain = Fault::at(error.span(), error.message());
    let Some(span) = error.span() else {
        return plain;
    };
    if text.contains('\0') {
        return plain.help("the file holds zero bytes, as UTF-16 does; save it as UTF-8");
    }
    if error.message() == "duplicate key" {
        return Fault::at(span, "this name is given twice").help("rename or delete one of them");
    }
    if error.message().contains("recursion") {
        return plain.help("too many lists and tables stand within each other; give some of them a name, as a move");
    }
    let (Some(before), Some(after)) = (text.get(..span.start), text.get(span.start..)) else {
        return plain;
    };
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let end = span.start + after.find('\n').unwrap_or(after.len());
    let slips = [
        markdown_fence,
        foreign_comment,
        stray_character,
        open_quote,
        spaced_name,
        bare_value,
    ];
    match slips.iter().find_map(|find| find(&text[start..end])) {
        Some(fault) => Fault {
            span: fault.span.map(|span| start + span.start..start + span.end),
            ..fault
        },
        None => plain,
    }
}

// Each of these looks for one slip in the line that the parser refused, and gives a span of it.

fn markdown_fence(line: &str) -> Option<Fault> {
    let is_fence = ["```", "~~~"]
        .iter()
        .any(|fence| line.trim_start().starts_with(fence));
    is_fence.then(|| {
        Fault::at(
            0..line.trim_end().len(),
            "this line is a Markdown fence, from a web page or a chat",
        )
        .help("delete the fences, and keep only what is between them")
    })
}

fn foreign_comment(line: &str) -> Option<Fault> {
    let opens_comment = |&(index, _): &(usize, char)| {
        let marks = ["//", "/*", "--", ";"];
        marks.iter().any(|mark| line[index..].starts_with(mark))
    };
    let (index, _) = bare(line).find(opens_comment)?;
    Some(
        Fault::at(index..line.trim_end().len(), "this is not a comment")
            .help("start a comment with `#`"),
    )
}

fn stray_character(line: &str) -> Option<Fault> {
    bare(line).find_map(|(index, c)| {
        let (message, help) = cause(c)?;
        Some(Fault::at(index..index + c.len_utf8(), message).help(help))
    })
}

fn open_quote(line: &str) -> Option<Fault> {
    if line.matches('"').count().is_multiple_of(2) {
        return None;
    }
    // A quote that opens straight and closes curly leaves its text open.
    if let Some((index, c)) = line.char_indices().rfind(|(_, c)| CURLY_QUOTES.contains(c)) {
        return Some(Fault::at(index..index + c.len_utf8(), CURLY.0).help(CURLY.1));
    }
    let may_be_meant = line.contains(['#', '\\', '\'']) || line.contains(r#"""""#);
    let quoted = line.find('"')?..line.rfind('"')? + 1;
    (!may_be_meant).then(|| Fault::at(quoted, "a quote is missing on this line"))
}

fn spaced_name(line: &str) -> Option<Fault> {
    let path = &line[..line.find(['=', ']'])?];
    let last = path.rsplit(['.', '[']).next()?.trim_start();
    let (start, name) = (path.len() - last.len(), last.trim_end());
    let is_spaced = name.contains(' ') && !path.contains(['"', '\'', '{', '#', ',']);
    is_spaced.then(|| {
        Fault::at(
            start..start + name.len(),
            "a name with a space needs quotes",
        )
        .help(format!("write `\"{name}\"`"))
    })
}

fn bare_value(line: &str) -> Option<Fault> {
    let mut signs = bare(line).filter(|&(_, c)| c == '=');
    signs.find_map(|(sign, _)| {
        let rest = line[sign + 1..].trim_start_matches([' ', '\t', '[']);
        if rest.starts_with(['"', '\'', '{']) {
            return None;
        }
        let start = line.len() - rest.len();
        let value = first_value(rest);
        let span = start..start + value.len();
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let is_listed = line[sign..start].contains('[');
        let fraction = rest[value.len()..].strip_prefix(',').map(first_value);
        if let Some(fraction) = fraction.filter(|&part| is_digits(part) && !is_listed) {
            let span = start..span.end + 1 + fraction.len();
            Some(Fault::at(span, "a number cannot hold a comma").help(WHOLE_NUMBERS))
        } else if value.is_empty() || value.contains(['"', '\'']) || DeValue::parse(value).is_ok() {
            None
        } else if is_digits(value) {
            Some(Fault::at(span, "a number cannot start with 0"))
        } else if value.contains('.') && value.parse::<f64>().is_ok() {
            Some(Fault::at(span, "this is not a whole number").help(WHOLE_NUMBERS))
        } else {
            let help = format!("if it is a name or an expression, write `\"{value}\"`");
            Some(
                Fault::at(
                    span,
                    "only a number, `true` or `false` can go without quotes",
                )
                .help(help),
            )
        }
    })
}

/// Up to where TOML would end it, but with all of `min(a, b)`.
fn first_value(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        matches!(c, '}' | ']' | '#') || (c == ',' && depth <= 0)
    });
    text[..end.unwrap_or(text.len())].trim_end()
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
        ':' => (
            "a colon cannot stand outside quotes",
            "write `=` between a name and its value",
        ),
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
