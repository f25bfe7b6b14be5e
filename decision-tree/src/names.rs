//! The one rule for the names that a program gives: a name is not empty, and no other in its list is
//! the same. The first meaning stands, and the first call that can fail reports the second.
//!
//! A text that has to spell the name, such as a script or an expression, may ask more of it.
//! [`Knobs`](crate::Knobs) are settings and not definitions, so there the later replaces the earlier.

use alloc::string::String;

/// How a name breaks the rule.
#[derive(Clone, Debug)]
pub enum BadName {
    Empty,
    Repeated(String),
}

pub fn check(name: &str, is_taken: bool) -> Result<(), BadName> {
    match name {
        "" => Err(BadName::Empty),
        _ if is_taken => Err(BadName::Repeated(name.into())),
        _ => Ok(()),
    }
}

/// Gives `name` a meaning in `list`, or changes nothing.
#[cfg(any(feature = "spar", feature = "toml"))]
pub fn define<T>(
    list: &mut alloc::collections::BTreeMap<String, T>,
    name: String,
    meaning: T,
) -> Result<(), BadName> {
    check(&name, list.contains_key(&name))?;
    list.insert(name, meaning);
    Ok(())
}

/// A name with no spaces and no letter case. Going through capitals makes `ß` and `ss` alike, and
/// the two small sigmas.
#[cfg(feature = "spar")]
pub fn loose(name: &str) -> String {
    let letters = name.chars().filter(|c| !c.is_whitespace());
    let capitals = letters.flat_map(char::to_uppercase);
    capitals.flat_map(char::to_lowercase).collect()
}
