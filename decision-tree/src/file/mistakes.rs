//! Mistakes as the stages find them, before they are given their lines.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt::Display, ops::Range};

use crate::{hint::Hint, text::Quoted};

/// Bytes of the source, which holds every file.
pub type Span = Range<usize>;

pub const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];
pub const WHOLE_NUMBERS: &str =
    "numbers are whole, so that every machine gets the same result; count in a smaller unit";
pub const NO_PERCENT: &str = "write the number alone, as in `30`";

/// Past this many, mistakes are only counted.
const MOST_SHOWN: usize = 200;
/// How many names one call compares in search of the nearest, or a large file with many unknown
/// names would take the square of its size.
const MOST_COMPARED: usize = 200_000;

/// One mistake.
pub struct Fault {
    /// `None` if the mistake is not in the text.
    pub span: Option<Span>,
    /// Which file it is about, if it has no span. The outer one is 0.
    pub part: usize,
    pub message: String,
    pub help: Option<String>,
}

impl Fault {
    pub fn new(message: impl Display) -> Self {
        Self {
            span: None,
            part: 0,
            message: message.to_string(),
            help: None,
        }
    }

    pub fn at(span: impl Into<Option<Span>>, message: impl Display) -> Self {
        Self {
            span: span.into(),
            ..Self::new(message)
        }
    }

    /// The mistake of a preset that sets a derived knob.
    pub fn derived(span: Span, knob: &str) -> Self {
        Self::at(
            span,
            format_args!(
                "the knob {} is worked out from others, so a preset cannot set it",
                Quoted(knob)
            ),
        )
        .help("set the knobs that it is worked out from")
    }

    /// The mistake of a `chance` that a tree could not roll.
    pub fn keyless(span: Span) -> Self {
        Self::at(span, "a `chance` needs a `key`").help(
            r#"it rolls anew when a number in its key changes, as in `key = ["seed", "frame"]`; only `TreeFile::character` needs none"#,
        )
    }

    pub fn about(self, part: usize) -> Self {
        Self { part, ..self }
    }

    pub fn help(mut self, help: impl Display) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// Helps with the one of `names` that is near `typed`, or else with all of them.
    pub fn hint(self, typed: &str, names: &[String], kind: &str) -> Self {
        self.help(Hint { typed, names, kind })
    }
}

/// All the mistakes of one call.
#[derive(Default)]
pub struct Mistakes {
    pub shown: Vec<Fault>,
    pub omitted: usize,
    compared: usize,
}

impl Mistakes {
    pub fn add(&mut self, fault: Fault) {
        if self.shown.len() < MOST_SHOWN {
            self.shown.push(fault);
        } else {
            self.omitted += 1;
        }
    }

    /// The value, or `None` with the mistake added.
    pub fn take<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Adds the mistake of a name that is not one of `names`.
    pub fn add_unknown(&mut self, fault: Fault, typed: &str, names: &[String], kind: &str) {
        let can_search = self.can_search(names);
        self.add(if can_search {
            fault.hint(typed, names, kind)
        } else {
            fault
        });
    }

    /// Whether the next mistake may have a search of `names` for its help.
    pub fn can_search(&mut self, names: &[String]) -> bool {
        let can_search = self.shown.len() < MOST_SHOWN && self.compared < MOST_COMPARED;
        self.compared = self.compared.saturating_add(names.len());
        can_search
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }
}
