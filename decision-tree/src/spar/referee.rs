//! Plays matches on every thread: their seeds, the progress bar, and matches that panic.

use alloc::{format, string::String, vec::Vec};
use core::{
    fmt::Display,
    iter,
    ops::{Add, Range},
    panic::AssertUnwindSafe,
};
use std::{
    panic,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use super::{Sparring, Tally, progress::Bar};
use crate::hash;

/// The most matches that a thread takes at once, so that a panic is reported soon.
const HANDFUL: u64 = 64;

/// Trials take their match numbers from here up. A result is judged on numbers from 0, as in a
/// series, so never on a seed that helped to choose it.
pub const FIRST_TRIAL: u64 = 1 << 63;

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

    /// Merges the results of the matches with these numbers, in any order, and in memory that does
    /// not grow with them.
    pub fn add_up<T: Copy + Send + Sync>(
        &self,
        numbers: Range<u64>,
        play: impl Fn(u64) -> Result<T, Foul> + Sync,
        nothing: T,
        merge: impl Fn(T, T) -> T + Sync,
    ) -> T {
        let totals = self.share_out(
            numbers,
            || nothing,
            |total, number| {
                *total = merge(*total, play(self.seed_of(number))?);
                Ok(())
            },
        );
        totals.into_iter().fold(nothing, merge)
    }

    /// The results of `count` matches, in order.
    pub fn results<T: Send>(
        &self,
        count: usize,
        play: impl Fn(usize) -> Result<T, Foul> + Sync,
    ) -> Vec<T> {
        let shares = self.share_out(0..count as u64, Vec::new, |share, index| {
            share.push((index, play(index as usize)?));
            Ok(())
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Each thread takes numbers from one queue, and plays them into a share of its own.
    ///
    /// There is one job for each thread, since a match that waits on rayon runs other jobs on top of
    /// its own stack. The queue is emptied by a panic, but the matches before it have all been taken
    /// and are played, so the one that is reported does not depend on the threads.
    fn share_out<S: Send>(
        &self,
        numbers: Range<u64>,
        empty: impl Fn() -> S + Sync,
        play: impl Fn(&mut S, u64) -> Result<(), Foul> + Sync,
    ) -> Vec<S> {
        let (threads, queue) = (rayon::current_num_threads(), Mutex::new(numbers));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let take = || {
            let mut queue = lock();
            // Fewer towards the end, so that the threads finish together.
            let count = (queue.end - queue.start).div_ceil(4 * threads as u64);
            let taken = queue.start..queue.start + count.min(HANDFUL);
            queue.start = taken.end;
            (count > 0).then_some(taken)
        };
        let work = |_| {
            let mut share = empty();
            for number in iter::from_fn(take).flatten() {
                if let Err(foul) = play(&mut share, number) {
                    *lock() = 0..0;
                    return Err((number, foul));
                }
                if let Some(bar) = &self.bar {
                    bar.count_a_match();
                }
            }
            Ok(share)
        };
        let jobs = (0..threads).into_par_iter().with_max_len(1);
        let shares: Vec<_> = jobs.map(work).collect();
        let fouls = shares.iter().filter_map(|share| share.as_ref().err());
        if let Some((_, Foul(report))) = fouls.min_by_key(|(number, _)| number) {
            panic!("{report}");
        }
        shares.into_iter().flatten().collect()
    }
}

/// Plays one match. `whose` follows "a match" in the report of a panic.
pub fn watch<T>(seed: u64, whose: &dyn Display, play: impl FnOnce(u64) -> T) -> Result<T, Foul> {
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
