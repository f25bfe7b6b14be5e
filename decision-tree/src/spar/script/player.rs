//! Plays a script, one frame at a time.

use core::{
    fmt,
    hash::{Hash, Hasher},
};

use super::{End, Script};
use crate::State;

/// A [`Script`] and a place in it. A clone plays on identically, so it can be rolled back.
///
/// Needs the `spar` feature.
///
/// The script never changes, so only the [place](Self::place) is hashed, and saved with `serde`.
/// Load it as a [`ScriptPlace`], and give that to [`Script::player_at`].
pub struct ScriptPlayer<S: State + ?Sized, I> {
    script: Script<S, I>,
    place: ScriptPlace,
}

/// How far a [`ScriptPlayer`] has got. The default is the start.
///
/// Needs the `spar` feature.
///
/// With the `serde` feature it is saved as a struct of `step`, counted from 0, and the frames that
/// the step has been `held`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ScriptPlace {
    step: u32,
    held: u32,
}

impl<S: State + ?Sized, I> ScriptPlayer<S, I> {
    pub(super) fn new(script: Script<S, I>, mut place: ScriptPlace) -> Self {
        if place.step as usize >= script.steps.len() {
            place = ScriptPlace::default();
        }
        Self { script, place }
    }

    /// The input for this frame.
    ///
    /// A cue is checked first, so a step whose cue already holds takes no frame. If every step is
    /// over at once, the current one's input is played.
    pub fn input(&mut self, state: &S::View<'_>) -> I
    where
        I: Clone,
    {
        let Script { repertoire, steps } = &self.script;
        let ScriptPlace { step, held } = &mut self.place;
        for _ in 0..steps.len() {
            let is_over = match steps[*step as usize].end {
                End::Frames(frames) => *held >= frames,
                End::Cue(cue) => repertoire.cues.values[cue](state),
            };
            if !is_over {
                break;
            }
            (*step, *held) = ((*step + 1) % steps.len() as u32, 0);
        }
        *held = held.saturating_add(1);
        I::clone(&repertoire.inputs.values[steps[*step as usize].input])
    }

    /// All of the player that changes.
    #[must_use]
    pub fn place(&self) -> ScriptPlace {
        self.place
    }
}

// These are written out because derives would ask the same of `S` and `I`.

impl<S: State + ?Sized, I> Clone for ScriptPlayer<S, I> {
    fn clone(&self) -> Self {
        self.script.player_at(self.place)
    }
}

impl<S: State + ?Sized, I> PartialEq for ScriptPlayer<S, I> {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place && self.script == other.script
    }
}

impl<S: State + ?Sized, I> Eq for ScriptPlayer<S, I> {}

impl<S: State + ?Sized, I> Hash for ScriptPlayer<S, I> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place.hash(hasher);
    }
}

#[cfg(feature = "serde")]
impl<S: State + ?Sized, I> serde::Serialize for ScriptPlayer<S, I> {
    fn serialize<T: serde::Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        self.place.serialize(serializer)
    }
}

impl<S: State + ?Sized, I> fmt::Debug for ScriptPlayer<S, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScriptPlayer")
            .field("script", &self.script)
            .field("step", &self.place.step)
            .field("held", &self.place.held)
            .finish()
    }
}
