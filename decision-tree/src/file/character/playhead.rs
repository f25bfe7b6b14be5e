//! How far a character has got.

use crate::{Controls, hash};

/// How many steps with a `for` may run within each other.
pub const TIMERS: usize = 32;
/// The place of a playhead that is in no move.
pub const NOWHERE: u32 = u32::MAX;

/// Words that keep the rolls apart from each other, and from what a game rolls from the same seed.
const SEEDED: u64 = u64::from_le_bytes(*b"playhead");
const ROLLED: u64 = u64::from_le_bytes(*b"nextroll");
const RESTARTED: u64 = u64::from_le_bytes(*b"newround");

/// All that changes as a [`Character`](super::Character) plays: where it is in its move, and its
/// next roll. Keep it in the game's state, and a rollback restores the CPU with the rest.
///
/// Needs the `toml` feature.
///
/// It outlives a change of knobs or weights. Given to a character whose moves or rows differ, it
/// starts afresh. With the `serde` feature it can be [saved](crate::guide::characters_reference#playheads).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playhead {
    dice: u64,
    /// Of the character that it was last given to.
    pub(super) shape: u32,
    /// The place that played the last frame.
    pub(super) at: u32,
    /// Whether that was the place's first frame.
    pub(super) has_begun: bool,
    /// How many frames of a `press` have been played.
    pub(super) played: u32,
    /// The last frame's controls if a button is down, and otherwise neutral.
    pub(super) held: Controls,
    /// The frames left to each running step that has a `for`, from the outermost, and then zeros.
    pub(super) timers: [u16; TIMERS],
}

impl Playhead {
    /// A playhead in no move. Those with different seeds roll independently.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self::idle(hash::of_key(&[seed, SEEDED]), 0)
    }

    /// Ends the move, as for a new round. The rolls that follow are new ones, not the first again.
    pub fn restart(&mut self) {
        *self = Self::idle(hash::absorb(self.dice, RESTARTED), 0);
    }

    fn idle(dice: u64, shape: u32) -> Self {
        Self {
            dice,
            shape,
            at: NOWHERE,
            has_begun: false,
            played: 0,
            held: Controls::NEUTRAL,
            timers: [0; TIMERS],
        }
    }

    #[cold]
    pub(super) fn start_afresh(&mut self, shape: u32) {
        *self = Self {
            held: self.held,
            ..Self::idle(self.dice, shape)
        };
    }

    #[inline]
    pub(super) fn roll(&mut self) -> u64 {
        self.dice = hash::absorb(self.dice, ROLLED);
        self.dice
    }
}

#[cfg(feature = "serde")]
mod save {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Controls, Playhead, TIMERS};
    use crate::file::version::Version;

    /// The saved form, which never changes.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Playhead")]
    struct Saved<Timers> {
        version: Version,
        /// In halves, low first, since TOML and JavaScript cannot hold every `u64`.
        dice: (u32, u32),
        shape: u32,
        at: u32,
        has_begun: bool,
        played: u32,
        held: Controls,
        /// Without the zeros at the end.
        timers: Timers,
    }

    impl Serialize for Playhead {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self {
                dice,
                shape,
                at,
                has_begun,
                played,
                held,
                ref timers,
            } = *self;
            let used = timers
                .iter()
                .rposition(|&left| left > 0)
                .map_or(0, |last| last + 1);
            let (version, dice, timers) =
                (Version, (dice as u32, (dice >> 32) as u32), &timers[..used]);
            Saved {
                version,
                dice,
                shape,
                at,
                has_begun,
                played,
                held,
                timers,
            }
            .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Playhead {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Saved {
                dice: (low, high),
                shape,
                at,
                has_begun,
                played,
                held,
                timers: used,
                ..
            } = Saved::<Vec<u16>>::deserialize(deserializer)?;
            let mut timers = [0; TIMERS];
            let too_many = || Error::invalid_length(used.len(), &"at most 32 timers");
            timers
                .get_mut(..used.len())
                .ok_or_else(too_many)?
                .copy_from_slice(&used);
            let dice = u64::from(high) << 32 | u64::from(low);
            Ok(Self {
                dice,
                shape,
                at,
                has_begun,
                played,
                held,
                timers,
            })
        }
    }
}
