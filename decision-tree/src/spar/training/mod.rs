//! Learns the weights of characters by playing them.

mod counter;
mod course;
mod diary;
mod dojo;
mod pace;
mod patience;
mod roster;
mod rut;
mod study;
mod trial;

use alloc::vec::Vec;
use core::iter;

pub use self::{
    counter::Counter,
    dojo::{Dojo, Game},
    roster::Roster,
};
use self::{
    counter::Trials,
    course::{Course, graduate},
    dojo::Fighter,
    pace::Pace,
};
use super::{
    Sparring,
    error::{SMALLEST_BUDGET, SparError, or_panic},
    referee::{Referee, watch},
    tally::Tally,
};
use crate::file::Character;

/// A counter is judged on one in this many of its matches.
const JUDGED: u64 = 10;

impl Sparring {
    /// Finds weights for the characters' `learn` nodes that are hard to exploit, by playing each
    /// against all, itself too. It goes on from the weights that they have, and changes nothing else.
    ///
    /// Needs the `toml` feature too. [`Dojo`] has an example.
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_train`](Self::try_train) would return.
    #[track_caller]
    #[must_use = "the characters that were given do not change"]
    pub fn train<G: Game, L: Roster<G::Sight, G::Input>>(
        &self,
        dojo: &Dojo<'_, G>,
        roster: L,
    ) -> L::Trained {
        or_panic(self.try_train(dojo, roster))
    }

    /// Like [`train`](Self::train), for characters and settings that come from outside the program.
    ///
    /// # Errors
    ///
    /// If the roster is empty, a character never reaches a `learn` node, the budget is under 200
    /// matches or too small for all to meet, a match does not end, or the lead never changes.
    pub fn try_train<G: Game, L: Roster<G::Sight, G::Input>>(
        &self,
        dojo: &Dojo<'_, G>,
        roster: L,
    ) -> Result<L::Trained, SparError> {
        let cast = roster.list();
        let size = cast.len() as u64;
        // Everyone plays in each stretch of `size` matches, and every pair in `size` such stretches.
        let pairing = |number| {
            [number % size, (number % size + number / size) % size].map(|who| who as usize)
        };
        self.teach(dojo, &cast, cast.len(), &pairing)
            .map(L::collect)
    }

    /// Trains one character against itself and `others`, who stay as they are. So a large roster
    /// can be spread over machines, a character to each, and trained in a few such rounds.
    ///
    /// Needs the `toml` feature too.
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_train_among`](Self::try_train_among) would return.
    #[track_caller]
    #[must_use = "the character that was given does not change"]
    pub fn train_among<'c, G: Game + 'c>(
        &self,
        dojo: &Dojo<'_, G>,
        pupil: &'c Character<G::Sight, G::Input>,
        others: impl IntoIterator<Item = &'c Character<G::Sight, G::Input>>,
    ) -> Character<G::Sight, G::Input> {
        or_panic(self.try_train_among(dojo, pupil, others))
    }

    /// Like [`train_among`](Self::train_among), for characters and settings that come from outside
    /// the program.
    ///
    /// # Errors
    ///
    /// As [`try_train`](Self::try_train). The others need no `learn` node.
    pub fn try_train_among<'c, G: Game + 'c>(
        &self,
        dojo: &Dojo<'_, G>,
        pupil: &'c Character<G::Sight, G::Input>,
        others: impl IntoIterator<Item = &'c Character<G::Sight, G::Input>>,
    ) -> Result<Character<G::Sight, G::Input>, SparError> {
        let cast = Vec::from_iter(iter::once(pupil).chain(others));
        let pairing = |number| [0, (number % cast.len() as u64) as usize];
        Ok(self.teach(dojo, &cast, 1, &pairing)?.remove(0))
    }

    /// Trains `pupil` to beat this one `target`, which may be any character, and so finds its holes.
    /// A tenth of the budget goes to judging the result.
    ///
    /// Needs the `toml` feature too.
    ///
    /// # Panics
    ///
    /// With the text of the [`SparError`] that [`try_counter`](Self::try_counter) would return.
    #[track_caller]
    pub fn counter<G: Game>(
        &self,
        dojo: &Dojo<'_, G>,
        pupil: &Character<G::Sight, G::Input>,
        target: &Character<G::Sight, G::Input>,
    ) -> Counter<G::Sight, G::Input> {
        or_panic(self.try_counter(dojo, pupil, target))
    }

    /// Like [`counter`](Self::counter), for characters and settings that come from outside the program.
    ///
    /// # Errors
    ///
    /// As [`try_train`](Self::try_train). The target needs no `learn` node.
    pub fn try_counter<G: Game>(
        &self,
        dojo: &Dojo<'_, G>,
        pupil: &Character<G::Sight, G::Input>,
        target: &Character<G::Sight, G::Input>,
    ) -> Result<Counter<G::Sight, G::Input>, SparError> {
        let referee = &self.referee("countering")?;
        let judged = self.matches / JUDGED;
        let (cast, matches) = (&[pupil, target], self.matches - judged);
        let course = Course {
            dojo,
            referee,
            matches,
            cast,
            pupils: 1,
            pairing: &|_| [0, 1],
            pace: Pace::towards_best_answer,
        };
        let mut trials = Trials::new();
        let starts = pupil.tables();
        let studies = course
            .run(&mut |sample| {
                let pick = sample.pick;
                let trial = trials.entry((pick.lesson, pick.situation)).or_default();
                trial.note(sample, starts[pick.lesson].line(pick.situation));
            })?
            .remove(0);
        // Noise would hide the holes that it has found.
        let character = graduate::<G>(pupil, &studies, true);

        // The least seed of an endless match, or none, is the same in whatever order results merge.
        let play = |seed| match dojo.try_play(&character, target, seed) {
            Ok(lead) => Ok(Tally::of(lead)),
            Err(_) => Err(seed),
        };
        let merge = |a: Result<Tally, u64>, b| match (a, b) {
            (Ok(a), Ok(b)) => Ok(a + b),
            (Err(a), Err(b)) => Err(a.min(b)),
            (Err(seed), _) | (_, Err(seed)) => Err(seed),
        };
        let tally = referee.add_up(
            0..judged,
            |seed| watch(seed, &" of the counter", play),
            Ok(Tally::default()),
            merge,
        );
        let tally = tally.map_err(|seed| SparError::EndlessGame { seed })?;
        Ok(Counter::new(character, tally, &trials, matches))
    }

    fn teach<G: Game>(
        &self,
        dojo: &Dojo<'_, G>,
        cast: &[&Fighter<G>],
        pupils: usize,
        pairing: &(dyn Fn(u64) -> [usize; 2] + Sync),
    ) -> Result<Vec<Fighter<G>>, SparError> {
        if cast.is_empty() {
            return Err(SparError::EmptyRoster);
        }
        let least = pupils as u64 * cast.len() as u64;
        if least > SMALLEST_BUDGET && self.matches < least {
            let (matches, characters) = (self.matches, cast.len());
            return Err(SparError::SmallBudgetForRoster {
                matches,
                characters,
                least,
            });
        }
        let (referee, matches) = (&self.referee("training")?, self.matches);
        let studies = Course {
            dojo,
            referee,
            matches,
            cast,
            pupils,
            pairing,
            pace: Pace::towards_equilibrium,
        }
        .run(&mut |_| {})?;
        Ok(iter::zip(cast, studies)
            .map(|(pupil, studies)| graduate::<G>(pupil, &studies, false))
            .collect())
    }

    fn referee(&self, job: &'static str) -> Result<Referee, SparError> {
        match self.matches {
            matches @ ..SMALLEST_BUDGET => Err(SparError::SmallBudget { matches }),
            matches => Ok(Referee::new(self, job, matches)),
        }
    }
}
