//! What a message says about a name that is not there.

use alloc::{string::String, vec::Vec};
use core::{
    fmt::{self, Display},
    iter,
};

use textdistance::{Algorithm, Levenshtein};

use crate::text::{Listed, Quoted};

/// The first of `names` that is fewest edits from `typed`, however many that is.
pub fn nearest<'a>(typed: &str, names: &'a [String]) -> Option<&'a str> {
    let names = names.iter().map(String::as_str);
    names.min_by_key(|name| compare(typed, name).edits)
}

/// The same, of those that `typed` could be a slip for: at most one letter in three is wrong.
pub fn near<'a>(typed: &str, names: &'a [String]) -> Option<&'a str> {
    let compared = names.iter().map(|name| (name, compare(typed, name)));
    let slips = compared.filter(|(_, Difference { edits, letters })| edits * 3 <= *letters);
    let (name, _) = slips.min_by_key(|(_, difference)| difference.edits)?;
    Some(name)
}

struct Difference {
    edits: usize,
    /// How many were compared.
    letters: usize,
}

/// Letter case does not count, and two letters that have changed places count as one edit.
fn compare(typed: &str, name: &str) -> Difference {
    // Edit distance is quadratic, so it gets only a window from the first difference on.
    const WINDOW: usize = 32;
    let [typed, name] = [typed, name].map(|text| text.chars().flat_map(char::to_lowercase));
    let pairs = iter::zip(typed.clone(), name.clone());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let [typed, name] = [typed, name].map(|text| Vec::from_iter(text.skip(shared).take(WINDOW)));
    let edits = match (&*typed, &*name) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b, rest) == (d, c, others) => 1,
        _ => Levenshtein::default().for_vec(&typed, &name).val(),
    };
    let letters = shared + typed.len().max(name.len());
    Difference { edits, letters }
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
                write!(f, "letter case matters: did you mean {}?", Quoted(name))
            }
            Some(name) => write!(f, "did you mean {}?", Quoted(name)),
            None if names.is_empty() => write!(f, "there are no {kind}"),
            None => write!(f, "the {kind} are {}", Listed(names)),
        }
    }
}
