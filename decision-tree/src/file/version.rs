//! The number that a playhead's save and a ghost's counts start with.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

const CURRENT: u8 = 1;

/// Refuses any other version as soon as it is read, before fields that may have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CURRENT.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            CURRENT => Ok(Self),
            found => Err(Error::custom(format_args!(
                "this save has version {found}, and this release of decision-tree reads only version {CURRENT}"
            ))),
        }
    }
}
