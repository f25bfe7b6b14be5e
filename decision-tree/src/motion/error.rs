//! A mistake in a motion's text, as an error or as a compile error.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::ops::Range;

use super::Notation;
use crate::hint::Hint;

/// The most bytes of the text that a message quotes.
const LONGEST_QUOTE: usize = 40;

/// Why [`Notation::parse`] refused a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} at character {character} of the motion: {cause}")]
pub struct MotionError {
    span: Range<usize>,
    character: usize,
    found: String,
    cause: String,
}

impl MotionError {
    pub(super) fn new(mistake: Mistake, text: &str, notation: &Notation<'_>) -> Self {
        let (typed, mut cause) = (mistake.quote(text), mistake.fault.cause().to_string());
        if let Fault::UnknownButton = mistake.fault {
            let names = notation.buttons.iter().map(|(name, _)| name.to_string());
            let (names, kind) = (&names.collect::<Vec<_>>(), "buttons");
            cause += &format!("; {}", Hint { typed, names, kind });
        }
        Self {
            span: mistake.start..mistake.end,
            character: text[..mistake.start].chars().count() + 1,
            found: match typed {
                "" => "nothing".to_string(),
                typed => format!("{typed:?}"),
            },
            cause,
        }
    }

    /// What is wrong, for a message that underlines where.
    #[cfg(feature = "toml")]
    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The bytes of the text that are at fault. It is empty if the text ends too soon.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// A fault, and the bytes of the text that have it.
#[derive(Clone, Copy)]
pub struct Mistake {
    pub fault: Fault,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub enum Fault {
    NoInput,
    Zero,
    Circle,
    Prefix,
    Arrow,
    Release,
    ReleasedTwice,
    Repeat,
    Choice,
    Remark,
    NoButton,
    UnknownButton,
    PressedTwice,
    OpenCharge,
    BadLength,
    StepLength,
    TooManySteps,
}

impl Fault {
    const fn cause(self) -> &'static str {
        match self {
            Self::NoInput => "expected a direction from 1 to 9, or a button",
            Self::Zero => "directions are from 1 to 9",
            Self::Circle => {
                "directions are from 1 to 9; if this is a full circle, write it out, as in `6321478`"
            }
            Self::Prefix => {
                "a prefix such as `j.` or `cr.` is not an input; write the jump or the direction as a digit, and put a comma between buttons that are pressed in turn"
            }
            Self::Arrow => "write a direction as a digit, as in `236P`, and `>` between two moves",
            Self::Release => {
                "no `[` is open; a release is a button between `]` and `[`, as in `]P[`"
            }
            Self::ReleasedTwice => "this button has been let go already; press it again first",
            Self::Repeat => {
                "write a repeat out, as in `2LK, 2LK`; if this is a button and then a direction, put a comma between them"
            }
            Self::Choice => "a motion cannot choose; write one of the alternatives",
            Self::Remark => {
                "a remark in round brackets is not an input; leave it out, or write a wait as `5{12}`"
            }
            Self::NoButton => "expected a button",
            Self::UnknownButton => "there is no such button",
            Self::PressedTwice => {
                "this button is already down; put a comma between two presses, or give the notation a name for the pair"
            }
            Self::OpenCharge => "expected `]`, since a charge holds one direction or one press",
            Self::BadLength => "expected a number of frames in braces, as in `5{12}`",
            Self::StepLength => "a hold, a charge or a length in braces is from 1 to 4,095 frames",
            Self::TooManySteps => {
                "a motion has at most 32 steps, releases included; play it as two motions"
            }
        }
    }
}

impl Mistake {
    const fn quote(self, text: &str) -> &str {
        let mut end = self.end;
        if end > self.start + LONGEST_QUOTE {
            end = self.start + LONGEST_QUOTE;
            while !text.is_char_boundary(end) {
                end -= 1;
            }
        }
        text.split_at(end).0.split_at(self.start).1
    }

    /// A panic in a `const` takes one `&str` and cannot format, so the message is joined by hand.
    #[track_caller]
    pub const fn panic(self, text: &str) -> ! {
        let (quote, cause) = (self.quote(text), self.fault.cause());
        let mut parts: &[&str] = match quote.len() {
            0 => &["the motion ends too soon: ", cause],
            _ => &["`", quote, "` in the motion: ", cause],
        };
        let (mut message, mut length) = ([0; 256], 0);
        while let [part, later @ ..] = parts {
            let room = message.split_at_mut(length).1.split_at_mut(part.len()).0;
            room.copy_from_slice(part.as_bytes());
            (length, parts) = (length + part.len(), later);
        }
        match str::from_utf8(message.split_at(length).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => unreachable!(),
        }
    }
}
