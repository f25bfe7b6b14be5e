//! Names in outlines, traces and messages.

use alloc::string::String;
use core::fmt::{self, Display, Write};

/// A name on one line, with whatever would steer a terminal written as an escape.
pub struct Plain<'a>(pub &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            // Line and paragraph separators, and the overrides of text direction.
            let steers = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            if c.is_control() || steers {
                c.escape_default().fmt(f)
            } else {
                f.write_char(c)
            }
        })
    }
}

/// A name in quotes, with whatever cannot be seen in it written as an escape.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|c| match c {
            // `{:?}` escapes the vowels and tones of the scripts from Hebrew to Khmer, which leaves
            // their words unreadable. The gap is a mark of text direction.
            '\'' | '\u{590}'..='\u{61b}' | '\u{61d}'..='\u{17ff}' => f.write_char(c),
            _ => c.escape_debug().fmt(f),
        })?;
        f.write_char('"')
    }
}

/// As many names as a person would read, and a count of the rest.
pub struct Listed<'a>(pub &'a [String]);

impl Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 32;
        for (index, name) in self.0.iter().take(SHOWN).enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, Quoted(name))?;
        }
        match self.0.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            rest => write!(f, " and {rest} more"),
        }
    }
}

/// The start of an outline's line at some depth. Very deep lines give their depth as a number, or
/// an outline would grow with the square of the tree.
pub struct Indent(pub usize);

impl Display for Indent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DEEPEST: usize = 64;
        (0..self.0.min(DEEPEST)).try_for_each(|_| f.write_str("  "))?;
        if self.0 > DEEPEST {
            write!(f, "[{}] ", self.0)
        } else {
            Ok(())
        }
    }
}
