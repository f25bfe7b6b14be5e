//! What a message says about a name that is not there.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display};

use textdistance::{Algorithm, Levenshtein};

use crate::tree::text::{Listed, nearest};

/// The one of `names` that `typed` is a slip for, if any: at most one letter in three is wrong,
/// or two are swapped, whatever the case.
pub fn near<'a>(typed: &str, names: &'a [String]) -> Option<&'a str> {
    // Edit distance is quadratic, so long names are compared only by how they start and end.
    const LONGEST: usize = 64;
    let nearest = nearest(typed, names);
    let [mut typed, mut name] = [typed, nearest].map(|text| {
        let mut letters: Vec<_> = text.to_lowercase().chars().collect();
        if let Some(excess) = letters.len().checked_sub(LONGEST) {
            letters.drain(LONGEST / 2..LONGEST / 2 + excess);
        }
        letters
    });
    let edits = Levenshtein::default().for_vec(&typed, &name).val();
    typed.sort_unstable();
    name.sort_unstable();
    let is_near = edits * 3 <= typed.len().max(name.len()) || (edits == 2 && typed == name);
    (is_near && !name.is_empty()).then_some(nearest)
}

/// The name that was meant if one is near, and otherwise the names there are.
pub struct Hint<'a> {
    /// The name that is not there.
    pub typed: &'a str,
    /// The names that are.
    pub names: &'a [String],
    /// What they name, in the plural.
    pub kind: &'a str,
}

impl Display for Hint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { typed, names, kind } = *self;
        match near(typed, names) {
            Some(name) if name.to_lowercase() == typed.to_lowercase() => {
                write!(f, "letter case matters: did you mean {name:?}?")
            }
            Some(name) => write!(f, "did you mean {name:?}?"),
            None if names.is_empty() => write!(f, "there are no {kind}"),
            None => write!(f, "the {kind} are {}", Listed(names)),
        }
    }
}
