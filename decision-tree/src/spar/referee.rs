//! Plays matches on every thread: their seeds, the progress bar, and matches that panic.

use alloc::{format, string::String, vec::Vec};
use core::{
    fmt::Display,
    ops::{Add, Range},
    panic::AssertUnwindSafe,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};
use std::{
    panic,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use super::{Sparring, Tally, progress::Bar};
use crate::hash;

/// A series is played in blocks of this many, so that a panic in a long one is reported soon.
const BLOCK: u64 = 1 << 16;
/// The most matches that a thread takes at once. More would leave the others idle at the end.
const HANDFUL: usize = 32;

/// The report of a match that panicked.
pub struct Foul(String);

pub struct Referee {
    seed: u64,
    bar: Option<Bar>,
}

impl Referee {
    pub fn new(sparring: &Sparring, job: &'static str, matches: u64) -> Self {
        let bar = Bar::new(job, matches).filter(|_| !sparring.quiet);
        let seed = sparring.seed;
        Self { seed, bar }
    }

    /// The seed of a match. No two numbers share one, since each step of the hash can be undone.
    ///
    /// This never changes: saved parts of a series add up only while it stays the same.
    pub fn seed_of(&self, number: u64) -> u64 {
        hash::of_key(&[self.seed, number, 0])
    }

    pub fn tally(
        &self,
        numbers: Range<u64>,
        whose: &(dyn Display + Sync),
        play: impl Fn(u64) -> i32 + Sync,
    ) -> Tally {
        let play = |seed| watch(seed, whose, &play).map(Tally::of);
        self.add_up(numbers, play, Tally::default(), Add::add)
    }

    /// Merges the results of the matches with these numbers, in memory that does not grow with them.
    pub fn add_up<T: Copy + Send + Sync>(
        &self,
        numbers: Range<u64>,
        play: impl Fn(u64) -> Result<T, Foul> + Sync,
        nothing: T,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let blocks = numbers.clone().step_by(BLOCK as usize).map(|start| {
            let count = BLOCK.min(numbers.end - start) as usize;
            let play = |offset| play(self.seed_of(start + offset as u64));
            let fouls = Fouls::default();
            let total = self.results(count, &fouls, play).reduce(|| nothing, &merge);
            fouls.report();
            total
        });
        blocks.fold(nothing, &merge)
    }

    /// The leads of `count` matches, in order.
    pub fn leads(
        &self,
        count: usize,
        play: impl Fn(usize) -> Result<i32, Foul> + Sync,
    ) -> Vec<i32> {
        let fouls = Fouls::default();
        let leads = self.results(count, &fouls, &play).collect();
        fouls.report();
        leads
    }

    fn results<T: Send>(
        &self,
        count: usize,
        fouls: &Fouls,
        play: impl Fn(usize) -> Result<T, Foul> + Send + Sync,
    ) -> impl ParallelIterator<Item = T> {
        let indices = (0..count).into_par_iter().with_max_len(HANDFUL);
        indices.filter_map(move |index| {
            if fouls.is_before(index) {
                return None;
            }
            let result = play(index).map_err(|foul| fouls.note(index, foul));
            self.show_progress();
            result.ok()
        })
    }

    fn show_progress(&self) {
        if let Some(bar) = &self.bar {
            bar.count_a_match();
        }
    }
}

/// Plays one match. `whose` follows "a match" in the report of a panic.
pub fn watch(seed: u64, whose: &dyn Display, play: impl FnOnce(u64) -> i32) -> Result<i32, Foul> {
    // Nothing is used after a panic but its message, so no broken state is seen.
    panic::catch_unwind(AssertUnwindSafe(|| play(seed))).map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or_else(|| payload.downcast_ref::<&str>().copied());
        let message = message.unwrap_or("(no message)");
        Foul(format!(
            "a match{whose} panicked, with seed {seed}: {message}"
        ))
    })
}

/// The earliest match of a batch that panicked. Those before it are still played, so the report
/// does not depend on the threads.
struct Fouls {
    index: AtomicUsize,
    earliest: Mutex<Option<Foul>>,
}

impl Default for Fouls {
    fn default() -> Self {
        Self {
            index: AtomicUsize::new(usize::MAX),
            earliest: Mutex::new(None),
        }
    }
}

impl Fouls {
    fn is_before(&self, index: usize) -> bool {
        self.index.load(Relaxed) < index
    }

    fn note(&self, index: usize, foul: Foul) {
        let mut earliest = self.earliest.lock().unwrap_or_else(PoisonError::into_inner);
        if self.index.fetch_min(index, Relaxed) > index {
            *earliest = Some(foul);
        }
    }

    fn report(self) {
        let earliest = self
            .earliest
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(Foul(report)) = earliest {
            panic!("{report}");
        }
    }
}
