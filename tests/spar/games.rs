//! Games of pure chance, and ways to watch what is played.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Mutex,
};

use decision_tree::{roll, spar::Sparring};

pub fn sparring(matches: u64, seed: u64) -> Sparring {
    Sparring::new(matches, seed).quiet()
}

/// From 0 up to 1. Players with the same `table` have the same luck on a seed.
pub fn luck(seed: u64, table: u64) -> f64 {
    f64::from(roll([seed, table], u32::MAX)) / f64::from(u32::MAX)
}

/// A player that wins and draws these shares of its matches.
pub fn gambler(wins: f64, draws: f64, table: u64) -> impl Fn(u64) -> i32 + Copy + Sync {
    move |seed| match luck(seed, table) {
        luck if luck < wins => 1,
        luck if luck < wins + draws => 0,
        _ => -1,
    }
}

pub fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(job)
}

pub fn panic_of<T>(job: impl FnOnce() -> T) -> String {
    let payload = panic::catch_unwind(AssertUnwindSafe(job)).err();
    let payload = payload.expect("it should have panicked");
    *payload.downcast().expect("the message is formatted")
}

/// The seeds of the matches that were played.
#[derive(Default)]
pub struct Log(Mutex<Vec<u64>>);

impl Log {
    pub fn note(&self, seed: u64) {
        self.0.lock().unwrap().push(seed);
    }

    pub fn seeds(&self) -> Vec<u64> {
        self.0.lock().unwrap().clone()
    }

    /// Checks that the whole budget was played, and that the last `judged` matches had the seeds
    /// that begin a series, which nothing before them had.
    pub fn check_judging(&self, budget: u64, seed: u64, judged: u64) {
        let mut trials = self.seeds();
        assert_eq!(trials.len() as u64, budget);
        assert!(judged >= budget / 20);
        let mut judging = trials.split_off((budget - judged) as usize);
        let mut series = seeds_of(sparring(judged, seed));
        judging.sort_unstable();
        series.sort_unstable();
        assert_eq!(judging, series);
        assert!(
            trials
                .iter()
                .all(|seed| series.binary_search(seed).is_err())
        );
    }
}

/// In the order of the matches.
pub fn seeds_of(sparring: Sparring) -> Vec<u64> {
    let log = Log::default();
    on_threads(1, || {
        sparring.series(|seed| {
            log.note(seed);
            0
        })
    });
    log.seeds()
}
