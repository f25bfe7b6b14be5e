//! The saved form, which never changes: a sequence of `N + 1` observations, newest first.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, iter};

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
        for observation in self.iter() {
            sequence.serialize_element(observation)?;
        }
        sequence.end()
    }
}

/// A history up to this size loads without allocating. Without `unsafe`, filling an array in place
/// takes several copies of it on the stack, so a larger one goes by way of the heap.
const MOST_BYTES_ON_STACK: usize = 16 * 1024;

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for History<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if size_of::<Self>() <= MOST_BYTES_ON_STACK {
            Self::load_on_stack(deserializer)
        } else {
            Self::load_on_heap(deserializer)
        }
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> History<T, N> {
    #[inline(never)]
    fn load_on_stack<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let History {
            mut now, mut past, ..
        } = History::<Option<T>, N>::default();
        deserializer.deserialize_seq(Slots {
            now: &mut now,
            past: &mut past,
        })?;
        Ok(Self {
            now: filled(now),
            past: past.map(filled),
            newest: 0,
        })
    }

    fn load_on_heap<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut now, mut past) = (None, Vec::from_iter((0..N).map(|_| None)));
        deserializer.deserialize_seq(Slots {
            now: &mut now,
            past: &mut past,
        })?;
        let past: Box<[T]> = past.into_iter().map(filled).collect();
        let Ok(past) = Box::<[T; N]>::try_from(past) else {
            unreachable!("there are `N` slots")
        };
        Ok(Self {
            now: filled(now),
            past: *past,
            newest: 0,
        })
    }
}

fn filled<T>(slot: Option<T>) -> T {
    slot.expect("a save that loads fills every slot")
}

struct Slots<'a, T> {
    now: &'a mut Option<T>,
    past: &'a mut [Option<T>],
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Slots<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (length, capacity) = (self.past.len() + 1, self.past.len());
        write!(
            f,
            "a list of length {length} for a `History<_, {capacity}>`"
        )
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<(), A::Error> {
        let slots = iter::once(&mut *self.now).chain(&mut *self.past);
        for (length, slot) in slots.enumerate() {
            *slot = sequence.next_element()?;
            if slot.is_none() {
                return Err(Error::invalid_length(length, &self));
            }
        }
        if sequence.next_element::<T>()?.is_some() {
            let expected: &dyn Expected = &self;
            return Err(Error::custom(format_args!(
                "too many observations, expected {expected}"
            )));
        }
        Ok(())
    }
}
