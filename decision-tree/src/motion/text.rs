//! Matching text in `const fn`s, whatever its case and its width.

/// The last three come with text that is pasted from a web page or read from a file.
pub const SPACES: &[&str] = &[" ", "\t", "\r", "\n", "\u{a0}", "\u{3000}", "\u{feff}"];

/// The first byte, in lower case, and what follows it. A full-width form (U+FF01 to U+FF5E), as a
/// Japanese keyboard types it, counts as its one byte of ASCII.
pub const fn split_first(text: &[u8]) -> Option<(u8, &[u8])> {
    let (first, rest) = match text {
        [0xEF, 0xBC, last @ 0x81..=0xBF, rest @ ..] => (*last - 0x81 + b'!', rest),
        [0xEF, 0xBD, last @ 0x80..=0x9E, rest @ ..] => (*last - 0x80 + b'`', rest),
        [first, rest @ ..] => (*first, rest),
        [] => return None,
    };
    Some((first.to_ascii_lowercase(), rest))
}

pub const fn starts_with_digit(text: &[u8]) -> bool {
    matches!(split_first(text), Some((b'0'..=b'9', _)))
}

pub const fn starts_with_letter(text: &[u8]) -> bool {
    matches!(split_first(text), Some((b'a'..=b'z' | 0x80.., _)))
}

/// U+2190 to U+21FF, or U+2B05 to U+2B07 and U+27A1, which are the emoji outside that block.
pub const fn starts_with_arrow(text: &[u8]) -> bool {
    matches!(
        text,
        [0xE2, 0x86, 0x90..=0xBF, ..]
            | [0xE2, 0x87, ..]
            | [0xE2, 0xAC, 0x85..=0x87, ..]
            | [0xE2, 0x9E, 0xA1, ..]
    )
}

/// What follows `start`, if `text` starts with it.
pub const fn after<'t>(start: &str, mut text: &'t [u8]) -> Option<&'t [u8]> {
    let mut start = start.as_bytes();
    while let Some((wanted, later)) = split_first(start) {
        match split_first(text) {
            Some((found, rest)) if found == wanted => (start, text) = (later, rest),
            _ => return None,
        }
    }
    Some(text)
}

/// What follows the one of `signs` that `text` starts with.
pub const fn after_any<'t>(mut signs: &[&str], text: &'t [u8]) -> Option<&'t [u8]> {
    while let [sign, later @ ..] = signs {
        if let Some(rest) = after(sign, text) {
            return Some(rest);
        }
        signs = later;
    }
    None
}

pub const fn after_spaces(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = after_any(SPACES, text) {
        text = rest;
    }
    text
}

/// The bits of the longest name that `text` starts with, and what follows it.
pub const fn longest_button<'t>(
    mut buttons: &[(&str, u16)],
    text: &'t [u8],
) -> Option<(u16, &'t [u8])> {
    let mut longest: Option<(u16, &[u8])> = None;
    while let [(name, bits), later @ ..] = buttons {
        if let Some(rest) = after(name, text)
            && !matches!(longest, Some((_, least)) if least.len() < rest.len())
        {
            longest = Some((*bits, rest));
        }
        buttons = later;
    }
    longest
}

pub const fn is_name(name: &str) -> bool {
    let mut rest = name.as_bytes();
    if !starts_with_letter(rest) {
        return false;
    }
    while let Some((b'a'..=b'z' | b'0'..=b'9' | 0x80.., later)) = split_first(rest) {
        rest = later;
    }
    rest.is_empty()
}
