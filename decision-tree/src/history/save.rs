//! The saved form, which never changes: a sequence of `N + 1` observations, newest first.

use core::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, Expected, SeqAccess, Visitor},
    ser::SerializeSeq,
};

use super::History;

// A sequence and not a tuple, so that binary formats keep the length and a save of another
// capacity is refused.
impl<T: Serialize, const N: usize> Serialize for History<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(N + 1))?;
        for observation in self.newest_first() {
            sequence.serialize_element(observation)?;
        }
        sequence.end()
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for History<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Observations(PhantomData))
    }
}

struct Observations<T, const N: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Observations<T, N> {
    type Value = History<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = N + 1;
        write!(f, "a list of length {length} for a `History<_, {N}>`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Self::Value, A::Error> {
        let mut loaded = History::<Option<T>, N>::default();
        let slots = [&mut loaded.now].into_iter().chain(&mut loaded.past);
        for (length, slot) in slots.enumerate() {
            let observation = sequence.next_element()?;
            *slot = Some(observation.ok_or_else(|| Error::invalid_length(length, &self))?);
        }
        if sequence.next_element::<T>()?.is_some() {
            let expected: &dyn Expected = &self;
            return Err(Error::custom(format_args!(
                "too many observations, expected {expected}"
            )));
        }
        let filled = |slot: Option<T>| slot.expect("the loop above filled every slot");
        Ok(History {
            now: filled(loaded.now),
            past: loaded.past.map(filled),
            newest: 0,
        })
    }
}
