//! Scripts: short loops of inputs, as a player would describe them.

mod parse;
mod player;
mod repertoire;
mod words;

use alloc::{string::ToString, sync::Arc};
use core::fmt;

pub use self::{
    player::{ScriptPlace, ScriptPlayer},
    repertoire::Repertoire,
};
use crate::State;

/// A loop of steps, each an input that is held `for` some frames or `until` a cue.
///
/// Needs the `spar` feature.
///
/// It comes from [`Repertoire::parse`] or a [search](super::Sparring::search). What it prints parses
/// back, and that text is its saved form. Clones are cheap, and scripts that print alike are equal.
///
/// ```
/// use decision_tree::spar::Repertoire;
///
/// let moves = Repertoire::<u32, char>::new()
///     .input("walk", '>')
///     .input("jab", 'j')
///     .cue("close", |gap| *gap < 10);
/// let script = moves.parse("Walk until close,  jab for 2")?;
/// assert_eq!(script.to_string(), "walk until close, jab for 2");
///
/// let mut player = script.player();
/// assert_eq!([30, 20, 5, 20, 20].map(|gap| player.input(&gap)), ['>', '>', 'j', 'j', '>']);
/// # Ok::<(), decision_tree::spar::ScriptError>(())
/// ```
pub struct Script<S: State + ?Sized, I> {
    repertoire: Repertoire<S, I>,
    /// Never empty.
    steps: Arc<[Step]>,
}

/// Inputs and cues are positions in the repertoire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub input: usize,
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// At least 1.
    Frames(u32),
    Cue(usize),
}

impl<S: State + ?Sized, I> Script<S, I> {
    pub(super) fn new(repertoire: &Repertoire<S, I>, steps: &[Step]) -> Self {
        Self {
            repertoire: repertoire.clone(),
            steps: steps.into(),
        }
    }

    /// A player at the start of the first step.
    #[must_use]
    pub fn player(&self) -> ScriptPlayer<S, I> {
        self.player_at(ScriptPlace::default())
    }

    /// A player that goes on from a saved place. If the script has no such step, it starts afresh.
    #[must_use]
    pub fn player_at(&self, place: ScriptPlace) -> ScriptPlayer<S, I> {
        ScriptPlayer::new(self.clone(), place)
    }

    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }
}

impl<S: State + ?Sized, I> fmt::Display for Script<S, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().enumerate().try_for_each(|(index, step)| {
            let separator = if index == 0 { "" } else { ", " };
            let input = &self.repertoire.inputs.names[step.input];
            match step.end {
                End::Frames(frames) => write!(f, "{separator}{input} for {frames}"),
                End::Cue(cue) => {
                    let cue = &self.repertoire.cues.names[cue];
                    write!(f, "{separator}{input} until {cue}")
                }
            }
        })
    }
}

// These are written out because derives would ask the same of `S` and `I`.

impl<S: State + ?Sized, I> Clone for Script<S, I> {
    fn clone(&self) -> Self {
        Self {
            repertoire: self.repertoire.clone(),
            steps: Arc::clone(&self.steps),
        }
    }
}

impl<S: State + ?Sized, I> PartialEq for Script<S, I> {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl<S: State + ?Sized, I> Eq for Script<S, I> {}

impl<S: State + ?Sized, I> fmt::Debug for Script<S, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Script").field(&self.to_string()).finish()
    }
}
