//! The saved form: the tables of `pack.rs`, after a version and with a checksum.

mod unpack;

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use self::unpack::{Damage, unpack};
use super::{
    Recorder,
    pack::{Packed, pack},
};
use crate::hash;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recording", expecting = "a recording")]
struct Saved {
    /// First, so that a later form is refused before any of it is misread.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    window: u32,
    texts: Vec<String>,
    lists: Vec<Vec<u32>>,
    frames: Vec<u32>,
    abandoned: Vec<u32>,
    checksum: u32,
}

#[derive(Debug, thiserror::Error)]
enum LoadError {
    #[error(
        "this recording has version {0}, and this release of decision-tree reads up to version {VERSION}; \
         open it with a later release"
    )]
    LaterVersion(u32),
    #[error("this recording is damaged: {0}")]
    Damaged(#[from] Damage),
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        known @ 1..=VERSION => Ok(known),
        0 => Err(Error::custom(LoadError::Damaged(Damage::Version))),
        later => Err(Error::custom(LoadError::LaterVersion(later))),
    }
}

fn checksum(version: u32, window: u32, packed: &Packed) -> u32 {
    let texts = packed.texts.iter();
    let start = u64::from(version - 1) << 32 | u64::from(window);
    let sum = texts.fold(start, |sum, text| hash::of_path(sum, text));
    let lists = packed
        .lists
        .iter()
        .chain([&packed.frames, &packed.abandoned]);
    let sum = lists.fold(sum, |sum, list| {
        let words = list.iter().map(|&number| u64::from(number));
        words.fold(hash::absorb(sum, list.len() as u64), hash::absorb)
    });
    sum as u32
}

impl Serialize for Recorder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (window, packed) = (self.reel.window(), pack(&self.reel));
        let saved = Saved {
            version: VERSION,
            window,
            checksum: checksum(VERSION, window, &packed),
            texts: packed.texts,
            lists: packed.lists,
            frames: packed.frames,
            abandoned: packed.abandoned,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Recorder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let packed = Packed {
            texts: saved.texts,
            lists: saved.lists,
            frames: saved.frames,
            abandoned: saved.abandoned,
        };
        let reel = if checksum(saved.version, saved.window, &packed) == saved.checksum {
            unpack(saved.version, saved.window, &packed)
        } else {
            Err(Damage::Checksum)
        };
        reel.map(Self::holding)
            .map_err(|damage| Error::custom(LoadError::from(damage)))
    }
}
