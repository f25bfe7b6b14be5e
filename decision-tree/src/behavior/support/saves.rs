//! The saved form of a behaviour: its fingerprint, its point and the locals held there.
//!
//! Released saves must load for ever; `docs/saves.md` states the form.

use alloc::{
    boxed::Box,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, iter, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        Error, MapAccess, Visitor,
        value::{self, MapDeserializer},
    },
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

pub fn load<'de, B: Load<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<B, D::Error> {
    let saved = Saved::<SameShape<B>, LoadedLocals<B>>::deserialize(deserializer)
        .map_err(name_a_mismatch::<B, _>)?;
    let state = saved.locals.standing_at(saved.at as usize);
    state.map(|state| *state)
}

fn refusal<B: Machine, E: Error>(cause: impl fmt::Display) -> E {
    let name = B::BLUEPRINT.name;
    E::custom(format_args!("cannot load behaviour `{name}`: {cause}"))
}

/// Adds the behaviour's name to serde's own complaints about data.
///
/// An error can be reworded only by replacing it, which loses its kind. So any other, such as the
/// end of the input, a failed read or a child's refusal, is passed on whole.
fn name_a_mismatch<B: Machine, E: Error>(error: E) -> E {
    const MISMATCHES: [&str; 7] = [
        "invalid type",
        "invalid value",
        "invalid length",
        "unknown variant",
        "unknown field",
        "missing field",
        "duplicate field",
    ];
    let text = error.to_string();
    if MISMATCHES.iter().any(|start| text.starts_with(start)) {
        refusal::<B, E>(text.trim_end())
    } else {
        error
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
        Err(refusal::<B, _>(format_args!(
            "the save is from code of another shape (fingerprint {saved:?}, not {ours:?})"
        )))
    }
}

struct LoadedLocals<B> {
    /// Boxed, or each layer of the format would keep a copy on the stack.
    state: Box<B>,
    indices: Vec<usize>,
}

impl<'de, B: Load<'de>> LoadedLocals<B> {
    fn blank() -> Self {
        Self {
            state: Box::new(B::blank()),
            indices: Vec::new(),
        }
    }

    fn standing_at<E: Error>(mut self, point: usize) -> Result<Box<B>, E> {
        let blueprint = B::BLUEPRINT;
        if point > blueprint.done() {
            Err(refusal::<B, E>(format_args!("it has no point {point}")))
        } else if !self.complete(point) {
            let keys: Vec<_> = blueprint
                .held_at(point)
                .map(|index| blueprint.locals[index].key)
                .collect();
            Err(refusal::<B, E>(format_args!(
                "at point {point} it holds exactly the locals {keys:?}"
            )))
        } else if !self.state.stand_at(point) {
            Err(refusal::<B, E>(format_args!(
                "it cannot go on from point {point}, which is never reached or needs a finished child or an item of an empty list"
            )))
        } else {
            Ok(self.state)
        }
    }

    /// Fills in each `None` that the save leaves out, as TOML does, and says whether the locals are
    /// then just those of `point`.
    fn complete(&mut self, point: usize) -> bool {
        self.indices.sort_unstable();
        let mut loaded = self.indices.iter().peekable();
        let has_all = B::BLUEPRINT.held_at(point).all(|index| {
            loaded.next_if_eq(&&index).is_some() || load_nothing(&mut *self.state, index).is_ok()
        });
        has_all && loaded.next().is_none()
    }
}

/// Loads a local from serde's unit, which an `Option` takes for `None`.
fn load_nothing<'de, B: Load<'de>>(state: &mut B, index: usize) -> Result<(), value::Error> {
    let mut entry = MapDeserializer::new(iter::once(((), ())));
    entry.next_key::<()>()?;
    state.load_local(index, &mut entry)
}

impl<'de, B: Load<'de>> Deserialize<'de> for LoadedLocals<B> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::blank())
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
                return Err(refusal::<B, _>(format_args!(
                    "it has no saved local {key:?}"
                )));
            };
            self.state.load_local(index, &mut map)?;
            self.indices.push(index);
        }
        Ok(self)
    }
}
