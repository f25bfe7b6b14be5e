//! What an expression is for, which decides its type and what helps with a wrong one.

use alloc::{format, string::String};

use crate::file::fact::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An `if` or an `until`.
    Condition,
    /// A `weight` or a `score`.
    Amount,
    Key,
    /// A `for`.
    Frames,
    Noise,
    /// An entry of `by` with no bands, which may have any type.
    Aspect,
    Banded,
    Knob,
}

impl Purpose {
    pub(super) fn wants(self) -> Option<Type> {
        match self {
            Self::Condition => Some(Type::Truth),
            Self::Aspect => None,
            _ => Some(Type::Number),
        }
    }

    /// What to write, when `truth` stands where a number is needed.
    pub(super) fn instead_of(self, truth: &str) -> String {
        match self {
            Self::Condition | Self::Aspect => {
                format!("it is a test already: write `{truth}` alone, or join it to others with `and`, `or` and `not`")
            }
            Self::Amount => format!(
                "give each case a row of its own, one with `if = \"{truth}\"`; rows may have the same `do`"
            ),
            Self::Key => {
                "a key is made of numbers; use one that changes when it should roll anew, such as a count of attacks".into()
            }
            Self::Frames => format!(
                "`for` counts frames; to stop when this is true, write `until = \"{truth}\"`"
            ),
            Self::Noise => "`noise` is a percentage, as in `\"100 - skill\"`".into(),
            Self::Banded => format!("it needs no bands: list `\"{truth}\"` alone in `by`"),
            Self::Knob => "a knob is a number; make the test in the `if` that needs it".into(),
        }
    }
}
