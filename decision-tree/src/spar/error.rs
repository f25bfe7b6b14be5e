use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use crate::{
    hint::{Hint, near},
    names::loose,
    text::Quoted,
};

pub(super) const SMALLEST_BUDGET: u64 = 200;
pub(super) const MOST_LEVELS: usize = 1000;
/// Of one match in a dojo: over four hours, at 60 a second.
pub(super) const MOST_FRAMES: u32 = 1_000_000;

/// Why a search, a tuning, a ladder or a training was refused.
///
/// Needs the `spar` feature.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SparError {
    /// There are too few matches to try candidates and then judge the winner.
    #[error(
        "a budget of {matches} is too small to search with: it takes at least {SMALLEST_BUDGET} matches, and does well with tens of thousands"
    )]
    #[non_exhaustive]
    SmallBudget {
        /// The budget that was given.
        matches: u64,
    },

    /// Every knob is fixed, or has a range of one value.
    #[error("no knob is free to be tuned; give one a range, with a min below its max")]
    #[non_exhaustive]
    NoFreeKnob,

    /// The target is not a rate.
    #[error("the target is a win rate from 0 to 1, such as 0.6 for 60%, so it cannot be {target}")]
    #[non_exhaustive]
    BadTarget {
        /// The target that was given.
        target: f64,
    },

    /// A script would have nothing to play.
    #[error("the repertoire has no inputs to make a script from; add some with `input`")]
    #[non_exhaustive]
    NoInputs,

    /// A ladder has two ends, and not endless levels.
    #[error("a ladder has from 2 to {MOST_LEVELS} levels, so it cannot have {levels}")]
    #[non_exhaustive]
    BadLevels {
        /// How many were asked for.
        levels: usize,
    },

    /// There are too few matches to measure each step of a ladder.
    #[error(
        "a budget of {matches} is too small for {levels} levels: it takes at least {least} matches, and does well with thousands for each level"
    )]
    #[non_exhaustive]
    SmallBudgetForLevels {
        /// The budget that was given.
        matches: u64,
        /// How many levels were asked for.
        levels: usize,
        /// The smallest budget for that many.
        least: u64,
    },

    /// One end of a ladder has a knob that the other lacks.
    #[error("only one end of the ladder has the knob {}; give both ends the same knobs", Quoted(.name))]
    #[non_exhaustive]
    LoneKnob {
        /// The knob's name.
        name: String,
    },

    /// There is nobody to train.
    #[error("the roster has no characters to train")]
    #[non_exhaustive]
    EmptyRoster,

    /// There are too few matches for every character to meet every other.
    #[error(
        "a budget of {matches} is too small for {characters} characters: it takes {least} matches for all to meet once, and does well with tens of thousands for each"
    )]
    #[non_exhaustive]
    SmallBudgetForRoster {
        /// The budget that was given.
        matches: u64,
        /// How many characters were to play.
        characters: usize,
        /// The smallest budget for that many.
        least: u64,
    },

    /// A character that is to be trained has no `learn` node.
    #[error(
        "character {character} has no `learn` node, so there is nothing to train; give it one, or make it one of the others in `train_among`, or the target in `counter`"
    )]
    #[non_exhaustive]
    NothingToLearn {
        /// Its place in the roster, from 1.
        character: usize,
    },

    /// A character never came to a `learn` node in any match.
    #[error(
        "character {character} never came to a `learn` node; check that its root leads to one, and that the game is not over or frozen from the start"
    )]
    #[non_exhaustive]
    NoPick {
        /// Its place in the roster, from 1.
        character: usize,
    },

    /// The lead never changed after a pick.
    #[error(
        "the lead never changed in {matches} matches, so there is nothing to learn from; check `Game::lead`, and that the characters can score"
    )]
    #[non_exhaustive]
    NoScore {
        /// How many were played.
        matches: u64,
    },

    /// A match would not end.
    #[error(
        "the match with seed {seed} was not over after {MOST_FRAMES} frames; give `Game::is_over` a time limit"
    )]
    #[non_exhaustive]
    EndlessGame {
        /// The match's seed.
        seed: u64,
    },
}

/// Why a [`Repertoire`](super::Repertoire) refused a name or the text of a script.
///
/// Needs the `spar` feature.
///
/// Steps are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// A script with this name in it would not parse back.
    #[error("{} cannot be a name in a script, since {reason}", Quoted(.name))]
    #[non_exhaustive]
    BadName {
        /// The name that was given.
        name: String,
        /// What is wrong with it.
        reason: &'static str,
    },

    /// Two inputs, or two cues, have the same name.
    #[error(
        "{} is already taken by {}; letter case and spaces do not matter",
        Quoted(.name),
        Quoted(.taken)
    )]
    #[non_exhaustive]
    DuplicateName {
        /// The name that was given.
        name: String,
        /// The earlier one.
        taken: String,
    },

    /// The text has no steps.
    #[error(r#"the script is empty; write steps such as "INPUT for 20, INPUT until CUE""#)]
    #[non_exhaustive]
    Empty,

    /// A step does not say when it ends.
    #[error(
        r#"step {step}, {}, must end in "for" and a number of frames, or "until" and a cue"#,
        Quoted(.text)
    )]
    #[non_exhaustive]
    NoEnd {
        /// Which step.
        step: usize,
        /// Its text.
        text: String,
    },

    /// What follows `for` is not a number of frames.
    #[error(
        "step {step} is held for {}; frames are a whole number from 1 to {}",
        Quoted(.text),
        u32::MAX
    )]
    #[non_exhaustive]
    BadFrames {
        /// Which step.
        step: usize,
        /// What stood in place of the number.
        text: String,
    },

    /// A step ends twice.
    #[error("step {step}, {}, has more than one ending; put a comma between steps", Quoted(.text))]
    #[non_exhaustive]
    MissingComma {
        /// Which step.
        step: usize,
        /// Its text.
        text: String,
    },

    /// No input has that name.
    #[error(
        "step {step}: there is no input named {}; {}",
        Quoted(.name),
        hint(.name, .inputs, "inputs")
    )]
    #[non_exhaustive]
    UnknownInput {
        /// Which step.
        step: usize,
        /// The name that was given.
        name: String,
        /// The names of all the inputs.
        inputs: Vec<String>,
    },

    /// No cue has that name.
    #[error(
        "step {step}: there is no cue named {}; {}",
        Quoted(.name),
        hint(.name, .cues, "cues")
    )]
    #[non_exhaustive]
    UnknownCue {
        /// Which step.
        step: usize,
        /// The name that was given.
        name: String,
        /// The names of all the cues.
        cues: Vec<String>,
    },
}

/// A [`Hint`] for which spaces are no part of a misspelling.
fn hint(typed: &str, names: &[String], kind: &str) -> String {
    let keys: Vec<_> = names.iter().map(|name| loose(name)).collect();
    let meant = near(&loose(typed), &keys);
    match names.iter().find(|name| Some(&*loose(name)) == meant) {
        Some(name) => format!("did you mean {}?", Quoted(name)),
        None => Hint { typed, names, kind }.to_string(),
    }
}

#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, impl core::error::Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
