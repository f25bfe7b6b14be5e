//! The saved form of an enum of behaviours: a map of one entry, from the variant's name to its save.
//!
//! serde's own form for an enum is a number in some formats, which reordering would change.

use alloc::string::String;
use core::{fmt, marker::PhantomData};

use serde::{
    Deserializer,
    de::{Error, MapAccess, Visitor},
};

pub trait LoadEnum<'de>: Sized {
    const NAME: &'static str;
    const VARIANTS: &'static [&'static str];

    fn load_variant<M: MapAccess<'de>>(index: usize, map: &mut M) -> Result<Self, M::Error>;
}

pub fn load_enum<'de, E: LoadEnum<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<E, D::Error> {
    deserializer.deserialize_map(OneEntry(PhantomData))
}

struct OneEntry<E>(PhantomData<E>);

impl<'de, E: LoadEnum<'de>> Visitor<'de> for OneEntry<E> {
    type Value = E;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a saved `{}`, which is a map of one entry", E::NAME)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<E, M::Error> {
        let refusal = |cause: fmt::Arguments<'_>| {
            let (name, variants) = (E::NAME, E::VARIANTS);
            Error::custom(format_args!(
                "cannot load `{name}`: {cause}; it holds one of {variants:?}"
            ))
        };
        let Some(key) = map.next_key::<String>()? else {
            return Err(refusal(format_args!("the save names no behaviour")));
        };
        let Some(index) = E::VARIANTS.iter().position(|name| *name == key) else {
            return Err(refusal(format_args!("it has no variant {key:?}")));
        };
        let loaded = E::load_variant(index, &mut map)?;
        match map.next_key::<String>()? {
            Some(other) => Err(refusal(format_args!(
                "the save names both {key:?} and {other:?}"
            ))),
            None => Ok(loaded),
        }
    }
}
