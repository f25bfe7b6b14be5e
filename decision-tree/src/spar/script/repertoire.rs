//! The words that scripts are made of.

use alloc::{string::String, sync::Arc};
use core::fmt;

use super::{Script, parse, words::Words};
use crate::{
    State,
    spar::{ScriptError, error::or_panic},
};

const USUAL_MOST_STEPS: usize = 5;

/// The inputs `I` that a [`Script`] may play, and the cues in a state `S` that it may wait for.
///
/// Needs the `spar` feature.
///
/// Give cues about the opponent a human's delay, with a [`History`](crate::History). One that tells
/// of a move on its first frame gives scripts a reaction time of zero, and a search then finds
/// exploits that nobody could play. `S` may be a [`State`] that borrows.
///
/// In names, letter case and spaces do not matter. A name cannot hold a comma or a control
/// character, and that of an input cannot hold the word `until`.
pub struct Repertoire<S: State + ?Sized, I> {
    pub(in crate::spar) inputs: Arc<Words<Arc<I>>>,
    pub(in crate::spar) cues: Arc<Words<Arc<Cue<S>>>>,
    pub(in crate::spar) most_steps: usize,
}

type Cue<S> = dyn Fn(&<S as State>::View<'_>) -> bool + Send + Sync;

impl<S: State + ?Sized, I> Repertoire<S, I> {
    /// No inputs and no cues.
    #[must_use]
    pub fn new() -> Self {
        Self {
            inputs: Arc::new(Words::new()),
            cues: Arc::new(Words::new()),
            most_steps: USUAL_MOST_STEPS,
        }
    }

    /// Adds an input. Put the one that does nothing first: a search prefers it where any would do.
    ///
    /// # Panics
    ///
    /// With the text of the [`ScriptError`] that [`try_input`](Self::try_input) would return.
    #[must_use]
    #[track_caller]
    pub fn input(self, name: impl Into<String>, input: I) -> Self {
        or_panic(self.try_input(name, input))
    }

    /// Like [`input`](Self::input), for a name that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If the name is taken, or would keep a script from parsing back.
    pub fn try_input(mut self, name: impl Into<String>, input: I) -> Result<Self, ScriptError> {
        let name = name.into();
        if parse::has_until(&name) {
            let reason = r#"the word "until" ends the name of an input"#;
            return Err(ScriptError::BadName { name, reason });
        }
        Arc::make_mut(&mut self.inputs).add(name, Arc::new(input))?;
        Ok(self)
    }

    /// Adds something that a step can wait for.
    ///
    /// # Panics
    ///
    /// With the text of the [`ScriptError`] that [`try_cue`](Self::try_cue) would return.
    #[must_use]
    #[track_caller]
    pub fn cue(
        self,
        name: impl Into<String>,
        holds: impl Fn(&S::View<'_>) -> bool + Send + Sync + 'static,
    ) -> Self {
        or_panic(self.try_cue(name, holds))
    }

    /// Like [`cue`](Self::cue), for a name that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If the name is taken, or would keep a script from parsing back.
    pub fn try_cue(
        mut self,
        name: impl Into<String>,
        holds: impl Fn(&S::View<'_>) -> bool + Send + Sync + 'static,
    ) -> Result<Self, ScriptError> {
        Arc::make_mut(&mut self.cues).add(name.into(), Arc::new(holds))?;
        Ok(self)
    }

    /// Lets a search try loops of up to this many steps, in place of 5. A parsed script may have any
    /// number.
    ///
    /// # Panics
    ///
    /// If `steps` is 0.
    #[must_use]
    #[track_caller]
    pub fn most_steps(mut self, steps: usize) -> Self {
        assert!(steps > 0, "a script has at least one step");
        self.most_steps = steps;
        self
    }

    /// Reads a script as it prints: steps of `INPUT for FRAMES` or `INPUT until CUE`, with commas
    /// between them. The word `frames` may follow a number.
    ///
    /// # Errors
    ///
    /// For the first step that has another form or an unknown name, with the nearest name.
    pub fn parse(&self, text: &str) -> Result<Script<S, I>, ScriptError> {
        let steps = parse::steps(&self.inputs, &self.cues, text)?;
        Ok(Script::new(self, &steps))
    }
}

impl<S: State + ?Sized, I> Default for Repertoire<S, I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: State + ?Sized, I> Clone for Repertoire<S, I> {
    fn clone(&self) -> Self {
        Self {
            inputs: Arc::clone(&self.inputs),
            cues: Arc::clone(&self.cues),
            most_steps: self.most_steps,
        }
    }
}

impl<S: State + ?Sized, I> fmt::Debug for Repertoire<S, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repertoire")
            .field("inputs", &self.inputs.names)
            .field("cues", &self.cues.names)
            .field("most_steps", &self.most_steps)
            .finish()
    }
}
