//! The inputs or the cues of a repertoire, by name and by position.

use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec::Vec,
};

use crate::{
    names::{self, BadName},
    spar::ScriptError,
    text::Plain,
};

pub const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone)]
pub struct Words<T> {
    pub names: Vec<String>,
    pub values: Vec<T>,
    /// By the loose form of each name.
    positions: BTreeMap<String, usize>,
}

impl<T> Words<T> {
    pub fn new() -> Self {
        Self {
            names: Vec::new(),
            values: Vec::new(),
            positions: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, name: String, value: T) -> Result<(), ScriptError> {
        let key = names::loose(&name);
        let reason = if name.contains(',') {
            "a comma ends a step"
        } else if Plain(&name).to_string() != name || name.contains(BYTE_ORDER_MARK) {
            "it holds a control character"
        } else {
            match names::define(&mut self.positions, key, self.names.len()) {
                Ok(()) => {
                    self.names.push(name);
                    self.values.push(value);
                    return Ok(());
                }
                Err(BadName::Empty) => "it is blank",
                Err(BadName::Repeated(key)) => {
                    let taken = self.names[self.positions[&key]].clone();
                    return Err(ScriptError::DuplicateName { name, taken });
                }
            }
        };
        Err(ScriptError::BadName { name, reason })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.positions.get(&names::loose(name)).copied()
    }
}
