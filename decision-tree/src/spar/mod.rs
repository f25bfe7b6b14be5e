//! Measure a CPU, train it, give it levels, and find what beats it. Needs the `spar` feature.
//!
//! A *match* is a function from a `u64` seed to an `i32` lead: above 0 is a win, 0 a draw, and below
//! 0 a loss. The lead's size only guides a search. Nothing else is known of the game.
//!
//! | To ask | Call | And get |
//! |---|---|---|
//! | How often does it win? | [`Sparring::series`] | a [`Tally`] |
//! | Did my change help? | [`Sparring::compare`] | a [`Comparison`] |
//! | Which numbers win 60%? | [`Sparring::tune`] | [`Tuned`] knobs |
//! | What cheap trick beats it? | [`Sparring::search`] | an [`Exploit`], which is a [`Script`] |
//! | Which numbers make eight even levels? | [`Sparring::ladder`] | a [`Ladder`] |
//!
//! With the `toml` feature too, a `Dojo` plays characters against each other in your `Game`. Then
//! `Sparring::train` finds the weights that are hard to beat, and `Sparring::counter` the holes.
//!
//! Matches are played on rayon's current pool, which has a thread for each core unless
//! `RAYON_NUM_THREADS` says otherwise. Results depend on the seed alone.
//!
//! The manual has [a walk-through](crate::guide::sparring) and
//! [a reference](crate::guide::sparring_reference).

mod comparison;
mod dice;
mod error;
mod growth;
mod ladder;
mod progress;
mod referee;
mod ring;
mod script;
mod search;
mod tally;
#[cfg(feature = "toml")]
mod training;
mod tune;

use core::ops::Range;

#[cfg(feature = "toml")]
pub use self::training::{Counter, Dojo, Game, Roster};
pub use self::{
    comparison::{Comparison, Verdict},
    error::{ScriptError, SparError},
    ladder::Ladder,
    script::{Repertoire, Script, ScriptPlace, ScriptPlayer},
    search::Exploit,
    tally::Tally,
    tune::Tuned,
};
use self::{error::or_panic, referee::Referee, ring::Ring};
use crate::{Knobs, State};

/// A budget of matches and a seed. Each call may spend the whole budget.
///
/// Needs the `spar` feature.
///
/// ```
/// use decision_tree::{roll, spar::Sparring};
///
/// // Two dice, with one added to ours.
/// let play = |seed| 1 + roll([seed, 0], 6) as i32 - roll([seed, 1], 6) as i32;
///
/// let (low, high) = Sparring::new(10_000, 7).series(play).interval();
/// let truth = 23.5 / 36.0;
/// assert!(low < truth && truth < high && high - low < 0.02);
/// ```
///
/// # Panics
///
/// When a match panics, so does the call, with the match's seed and message, and the script or
/// knobs that were playing. That takes unwinding: with `panic = "abort"` there is only the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sparring {
    matches: u64,
    seed: u64,
    quiet: bool,
}

impl Sparring {
    /// `seed` decides the seed of each match, and every choice of a search.
    #[must_use]
    pub const fn new(matches: u64, seed: u64) -> Self {
        Self {
            matches,
            seed,
            quiet: false,
        }
    }

    /// Shows no progress bar. Otherwise a call that takes a while shows one on stderr, if that is a
    /// terminal.
    #[must_use]
    pub const fn quiet(mut self) -> Self {
        self.quiet = true;
        self
    }

    /// Plays the whole budget, each match with a different seed. A longer series starts with the
    /// matches of a shorter one.
    pub fn series(&self, play: impl Fn(u64) -> i32 + Sync) -> Tally {
        self.tally(0..self.matches, play)
    }

    /// Plays one of `parts` equal stretches of a [`series`](Self::series), counted from 1. The
    /// tallies of all the parts add up to that of the series, wherever each was played.
    ///
    /// ```
    /// use decision_tree::{roll, spar::{Sparring, Tally}};
    ///
    /// let play = |seed| roll([seed], 5) as i32 - 1;
    /// let sparring = Sparring::new(1_000, 7);
    /// let total: Tally = (1..=3).map(|part| sparring.series_part(part, 3, play)).sum();
    /// assert_eq!(total, sparring.series(play));
    /// ```
    ///
    /// # Panics
    ///
    /// If `part` is not in `1..=parts`.
    #[track_caller]
    pub fn series_part(&self, part: u64, parts: u64, play: impl Fn(u64) -> i32 + Sync) -> Tally {
        assert!(
            (1..=parts).contains(&part),
            "there is no part {part} of {parts}; parts are counted from 1"
        );
        let end_of =
            |part| (u128::from(self.matches) * u128::from(part) / u128::from(parts)) as u64;
        self.tally(end_of(part - 1)..end_of(part), play)
    }

    /// Plays a whole [`series`](Self::series) with each, on the same seeds, so that the luck they
    /// share cancels.
    pub fn compare(
        &self,
        first: impl Fn(u64) -> i32 + Sync,
        second: impl Fn(u64) -> i32 + Sync,
    ) -> Comparison {
        let referee = Referee::new(self, "comparing", self.matches);
        referee.add_up(
            0..self.matches,
            |seed| {
                let first = referee::watch(seed, &" of the first side", &first)?;
                let second = referee::watch(seed, &" of the second side", &second)?;
                Ok(Comparison::of(first, second))
            },
            Comparison::NONE,
            Comparison::merged,
        )
    }

    /// Moves the free knobs until the rate is `target`, and keeps them as near their start as it
    /// can. A target of 1 means as strong as it gets, and one that is out of reach gives the nearest.
    ///
    /// `prepare` gives the match that a candidate plays. It is called once for each run of matches,
    /// some hundreds of times in all.
    ///
    /// ```
    /// use decision_tree::{Knobs, roll, spar::Sparring};
    ///
    /// let knobs = Knobs::new().with("aim", 20, 0..=100).with("hat", 3, 0..=9);
    /// let tuned = Sparring::new(50_000, 7).tune(&knobs, 0.60, |knobs| {
    ///     let aim = knobs["aim"];
    ///     move |seed| if i64::from(roll([seed], 100)) < aim { 1 } else { -1 }
    /// });
    /// assert!(tuned.reached());
    /// assert_eq!(tuned.knobs().to_string(), "aim = 60, hat = 3");
    /// ```
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_tune`](Self::try_tune) would return.
    #[track_caller]
    pub fn tune<P: Fn(u64) -> i32 + Sync>(
        &self,
        knobs: &Knobs,
        target: f64,
        prepare: impl FnMut(Knobs) -> P,
    ) -> Tuned {
        or_panic(self.try_tune(knobs, target, prepare))
    }

    /// Like [`tune`](Self::tune), for settings that come from outside the program.
    ///
    /// # Errors
    ///
    /// If `target` is not from 0 to 1, no knob is free, or the budget is under 200 matches.
    pub fn try_tune<P: Fn(u64) -> i32 + Sync>(
        &self,
        knobs: &Knobs,
        target: f64,
        prepare: impl FnMut(Knobs) -> P,
    ) -> Result<Tuned, SparError> {
        tune::tune(Ring::new(self, "tuning")?, knobs, target, prepare)
    }

    /// Finds the script that wins most, and shrinks it while it does as well. `play` gives the
    /// script's lead.
    ///
    /// ```
    /// use decision_tree::spar::{Repertoire, Script, Sparring};
    ///
    /// // A guard who looks away on every tenth frame, and punishes a poke on any other.
    /// let moves = Repertoire::<u64, bool>::new()
    ///     .input("wait", false)
    ///     .input("poke", true)
    ///     .cue("looking away", |clock| clock % 10 == 0);
    /// let play = |script: &Script<u64, bool>, seed: u64| {
    ///     let mut player = script.player();
    ///     let clocks = (0..100).map(|frame| seed % 10 + frame);
    ///     let pokes = clocks.filter(|clock| player.input(clock));
    ///     pokes.map(|clock| if clock % 10 == 0 { 1 } else { -1 }).sum()
    /// };
    ///
    /// let found = Sparring::new(5_000, 7).search(&moves, play);
    /// assert_eq!(found.script().to_string(), "wait until looking away, poke for 1");
    /// assert_eq!(found.tally().rate(), 1.0);
    /// ```
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_search`](Self::try_search) would return.
    #[track_caller]
    pub fn search<S: State + ?Sized, I: Send + Sync>(
        &self,
        repertoire: &Repertoire<S, I>,
        play: impl Fn(&Script<S, I>, u64) -> i32 + Sync,
    ) -> Exploit<S, I> {
        or_panic(self.try_search(repertoire, play))
    }

    /// Like [`search`](Self::search), for settings that come from outside the program.
    ///
    /// # Errors
    ///
    /// If the repertoire has no inputs, or the budget is under 200 matches.
    pub fn try_search<S: State + ?Sized, I: Send + Sync>(
        &self,
        repertoire: &Repertoire<S, I>,
        play: impl Fn(&Script<S, I>, u64) -> i32 + Sync,
    ) -> Result<Exploit<S, I>, SparError> {
        search::search(Ring::new(self, "searching")?, repertoire, play)
    }

    /// Places `levels` settings of the knobs from `easy` to `hard`, so that each beats the one below
    /// about equally often. All knobs move together, and both ends are kept.
    ///
    /// `prepare` is given an upper and a lower setting, and gives the match between them, whose lead
    /// is the upper's.
    ///
    /// ```
    /// use decision_tree::{Knobs, roll, spar::Sparring};
    ///
    /// // Each side rolls a die with as many faces as its power, so the first points count most.
    /// let [easy, hard] = [10, 80].map(|power| Knobs::new().with("power", power, 1..=100));
    /// let ladder = Sparring::new(50_000, 7).ladder(&easy, &hard, 4, |upper, lower| {
    ///     let [upper, lower] = [upper, lower].map(|knobs| knobs["power"] as u32);
    ///     move |seed| roll([seed, 0], upper) as i32 - roll([seed, 1], lower) as i32
    /// });
    /// assert!(ladder.is_sound());
    /// assert!((38..=42).contains(&ladder.levels()[2]["power"]));
    /// ```
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_ladder`](Self::try_ladder) would return.
    #[track_caller]
    pub fn ladder<P: Fn(u64) -> i32 + Sync>(
        &self,
        easy: &Knobs,
        hard: &Knobs,
        levels: usize,
        prepare: impl FnMut(Knobs, Knobs) -> P,
    ) -> Ladder {
        or_panic(self.try_ladder(easy, hard, levels, prepare))
    }

    /// Like [`ladder`](Self::ladder), for settings that come from outside the program.
    ///
    /// # Errors
    ///
    /// If `levels` is not from 2 to 1,000, only one end has some knob, or the budget is under 200
    /// matches, or 55 for each step.
    pub fn try_ladder<P: Fn(u64) -> i32 + Sync>(
        &self,
        easy: &Knobs,
        hard: &Knobs,
        levels: usize,
        prepare: impl FnMut(Knobs, Knobs) -> P,
    ) -> Result<Ladder, SparError> {
        ladder::ladder(self, &ladder::Line::new(easy, hard)?, levels, prepare)
    }

    fn tally(&self, numbers: Range<u64>, play: impl Fn(u64) -> i32 + Sync) -> Tally {
        Referee::new(self, "playing", numbers.end - numbers.start).tally(numbers, &"", play)
    }
}
