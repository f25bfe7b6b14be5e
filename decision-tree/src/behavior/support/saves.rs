//! The saved form of a behaviour: its fingerprint, its point and the locals held there.
//!
//! Released saves must load for ever; `docs/saves.md` states the form.

use alloc::{string::String, vec::Vec};
use core::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
    ser::SerializeMap,
};

use super::Machine;

pub trait Save: Machine {
    fn save_local<M: SerializeMap>(&self, index: usize, map: &mut M) -> Result<(), M::Error>;
}

pub trait Load<'de>: Machine {
    /// A state that holds no locals.
    fn blank() -> Self;

    fn load_local<M: MapAccess<'de>>(&mut self, index: usize, map: &mut M) -> Result<(), M::Error>;

    /// Moves to `point`, whose locals are loaded, and says whether it can go on from there.
    fn stand_at(&mut self, point: usize) -> bool;
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Behavior", expecting = "a saved behaviour")]
struct Saved<Fingerprint, Locals> {
    fingerprint: Fingerprint,
    at: u32,
    locals: Locals,
}

pub fn save<B: Save, S: Serializer>(state: &B, serializer: S) -> Result<S::Ok, S::Error> {
    let fingerprint = B::BLUEPRINT.fingerprint;
    Saved {
        fingerprint,
        at: state.point() as u32,
        locals: HeldLocals(state),
    }
    .serialize(serializer)
}

pub fn save_local<B: Machine, T: Serialize, M: SerializeMap>(
    index: usize,
    value: &T,
    map: &mut M,
) -> Result<(), M::Error> {
    map.serialize_entry(B::BLUEPRINT.locals[index].key, value)
}

pub fn load<'de, B: Load<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<B, D::Error> {
    let blueprint = B::BLUEPRINT;
    let refuse = |cause: fmt::Arguments<'_>| {
        D::Error::custom(format_args!(
            "cannot load behaviour `{}`: {cause}",
            blueprint.name
        ))
    };
    let saved = Saved::<SameShape<B>, LoadedLocals<B>>::deserialize(deserializer)
        .map_err(|error| refuse(format_args!("{error}")))?;
    let LoadedLocals {
        mut state,
        mut indices,
    } = saved.locals;
    let point = saved.at as usize;
    indices.sort_unstable();

    if point > blueprint.done() {
        Err(refuse(format_args!("it has no point {point}")))
    } else if !blueprint.held_at(point).eq(indices) {
        let keys: Vec<_> = blueprint
            .held_at(point)
            .map(|index| blueprint.locals[index].key)
            .collect();
        Err(refuse(format_args!(
            "at point {point} it holds exactly the locals {keys:?}"
        )))
    } else if !state.stand_at(point) {
        Err(refuse(format_args!(
            "it cannot go on from point {point}, which is never reached or needs a finished child or an item of an empty list"
        )))
    } else {
        Ok(state)
    }
}

struct HeldLocals<'a, B>(&'a B);

impl<B: Save> Serialize for HeldLocals<'_, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let held = || B::BLUEPRINT.held_at(self.0.point());
        let mut map = serializer.serialize_map(Some(held().count()))?;
        for index in held() {
            self.0.save_local(index, &mut map)?;
        }
        map.end()
    }
}

/// Fails as soon as the fingerprint is read, before the locals of another shape can.
struct SameShape<B>(PhantomData<B>);

impl<'de, B: Machine> Deserialize<'de> for SameShape<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (saved, ours) = (String::deserialize(deserializer)?, B::BLUEPRINT.fingerprint);
        if saved == ours {
            return Ok(Self(PhantomData));
        }
        Err(Error::custom(format_args!(
            "the save is from code of another shape (fingerprint {saved:?}, not {ours:?})"
        )))
    }
}

struct LoadedLocals<B> {
    state: B,
    indices: Vec<usize>,
}

impl<'de, B: Load<'de>> Deserialize<'de> for LoadedLocals<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self {
            state: B::blank(),
            indices: Vec::new(),
        })
    }
}

impl<'de, B: Load<'de>> Visitor<'de> for LoadedLocals<B> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of locals")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let Some(index) = B::BLUEPRINT
                .locals
                .iter()
                .position(|local| local.key == key)
            else {
                return Err(Error::custom(format_args!("it has no saved local {key:?}")));
            };
            self.state.load_local(index, &mut map)?;
            self.indices.push(index);
        }
        Ok(self)
    }
}
