//! The saved form, which never changes: `memory`, `foreseen`, and `counts` as a list of lists.

use alloc::vec::Vec;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, Unexpected},
};

use super::Habits;

/// Lists and not tuples, so that binary formats keep the lengths and another size is refused.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Habits")]
struct Saved<Counts> {
    memory: u8,
    foreseen: u16,
    counts: Counts,
}

struct Rows<'a, const CHOICES: usize>(&'a [[u16; CHOICES]]);

impl<const CHOICES: usize> Serialize for Rows<'_, CHOICES> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|row| row.as_slice()))
    }
}

impl<const SITUATIONS: usize, const CHOICES: usize> Serialize for Habits<SITUATIONS, CHOICES> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            memory: self.memory,
            foreseen: self.foreseen,
            counts: Rows(&self.counts),
        };
        saved.serialize(serializer)
    }
}

impl<'de, const SITUATIONS: usize, const CHOICES: usize> Deserialize<'de>
    for Habits<SITUATIONS, CHOICES>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<Vec<Vec<u16>>>::deserialize(deserializer)?;
        if saved.memory == 0 {
            let expected = &"a memory of at least 1";
            return Err(Error::invalid_value(Unexpected::Unsigned(0), expected));
        }
        let wrong_size = |found: usize, things: &str| {
            Error::custom(format_args!(
                "the save's number of {things} is {found}, \
                 which does not fit a `Habits<{SITUATIONS}, {CHOICES}>`"
            ))
        };
        if saved.counts.len() != SITUATIONS {
            return Err(wrong_size(saved.counts.len(), "situations"));
        }
        let mut habits = Self::new(saved.memory);
        habits.foreseen = saved.foreseen;
        for (row, counts) in habits.counts.iter_mut().zip(&saved.counts) {
            *row = (counts[..].try_into()).map_err(|_| wrong_size(counts.len(), "choices"))?;
        }
        let mut counts = habits.counts.iter().flatten().chain([&habits.foreseen]);
        match counts.find(|&&count| count > habits.full()) {
            Some(count) => Err(Error::custom(format_args!(
                "a count of {count} is more than a memory of {} can hold",
                habits.memory
            ))),
            None => Ok(habits),
        }
    }
}
