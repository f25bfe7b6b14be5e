//! The search for the script that wins most: evolve, race the finalists, shrink, and judge.

mod breed;
mod evolve;
mod island;
mod shrink;

use core::fmt;

use self::breed::Breeder;
use super::{
    Repertoire, Script, SparError, Tally,
    ring::{Candidate, Entrant, Ring, TIE_BREAK},
    script::Step,
};
use crate::State;

/// Percentages of the budget. Evolution has the rest.
const FINAL: u64 = 10;
const SHRINKING: u64 = 8;
const JUDGING: u64 = 8;

/// The best script that a [search](super::Sparring::search) found. Its tally says whether it is any
/// good.
///
/// Needs the `spar` feature.
pub struct Exploit<S: State + ?Sized, I> {
    script: Script<S, I>,
    tally: Tally,
}

impl<S: State + ?Sized, I> Exploit<S, I> {
    /// The script.
    #[must_use]
    pub fn script(&self) -> &Script<S, I> {
        &self.script
    }

    /// Its results on seeds that the search never saw: those that begin a series with the same seed.
    #[must_use]
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

pub(super) fn search<S: State + ?Sized, I: Send + Sync>(
    mut ring: Ring,
    repertoire: &Repertoire<S, I>,
    play: impl Fn(&Script<S, I>, u64) -> i32 + Sync,
) -> Result<Exploit<S, I>, SparError> {
    if repertoire.inputs.names.is_empty() {
        return Err(SparError::NoInputs);
    }
    let breeder = Breeder {
        inputs: (0..repertoire.inputs.names.len()).collect(),
        cues: repertoire.cues.names.len(),
        most_steps: repertoire.most_steps,
    };
    let enter = |steps: &[Step]| {
        let script = Script::new(repertoire, steps);
        Entrant::new(Challenger {
            script,
            play: &play,
        })
    };

    ring.reserve_for_judging(JUDGING);
    let (final_matches, shrinking) = (ring.percent(FINAL), ring.percent(SHRINKING));
    let evolving = ring.left() - final_matches - shrinking;
    let finalists = evolve::evolve(&mut ring, &breeder, &enter, evolving);
    let winner = ring.race(finalists, final_matches, |record| record.score(TIE_BREAK));
    let winner = shrink::shrink(&mut ring, winner.candidate, &enter);
    Ok(Exploit {
        tally: ring.judge(&winner),
        script: winner.script,
    })
}

/// A candidate that is made of steps.
trait Scripted: Candidate {
    fn steps(&self) -> &[Step];
}

struct Challenger<'a, S: State + ?Sized, I, P> {
    script: Script<S, I>,
    play: &'a P,
}

impl<S: State + ?Sized, I: Send + Sync, P: Fn(&Script<S, I>, u64) -> i32 + Sync> Candidate
    for Challenger<'_, S, I, P>
{
    fn play(&self, seed: u64) -> i32 {
        (self.play)(&self.script, seed)
    }
}

impl<S: State + ?Sized, I, P> Scripted for Challenger<'_, S, I, P>
where
    Self: Candidate,
{
    fn steps(&self) -> &[Step] {
        self.script.steps()
    }
}

impl<S: State + ?Sized, I, P> fmt::Display for Challenger<'_, S, I, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#" of the script "{}""#, self.script)
    }
}

impl<S: State + ?Sized, I> fmt::Display for Exploit<S, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#""{}" wins {}"#, self.script, self.tally)
    }
}

impl<S: State + ?Sized, I> Clone for Exploit<S, I> {
    fn clone(&self) -> Self {
        let script = self.script.clone();
        Self { script, ..*self }
    }
}

impl<S: State + ?Sized, I> fmt::Debug for Exploit<S, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploit")
            .field("script", &self.script)
            .field("tally", &self.tally)
            .finish()
    }
}
