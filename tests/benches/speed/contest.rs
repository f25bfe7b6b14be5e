//! Runs contestants under criterion, after checking that they give the same answers.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{Criterion, Throughput};

/// Rounds that are compared before any is timed.
const CHECKED_ROUNDS: usize = 100;

const TURNS: usize = 100;
const TURN: Duration = Duration::from_millis(2);

pub struct Contests {
    criterion: Criterion,
    results: Vec<(&'static str, Vec<(&'static str, f64)>)>,
}

pub struct Contestant {
    name: &'static str,
    operations: usize,
    round: Box<dyn FnMut() -> u64>,
}

/// `round` does `operations` decisions or ticks, and returns a [`digest`] of their answers.
pub fn contestant(
    name: &'static str,
    operations: usize,
    round: impl FnMut() -> u64 + 'static,
) -> Contestant {
    Contestant {
        name,
        operations,
        round: Box::new(round),
    }
}

/// A contestant that makes one decision for each of `states`.
pub fn deciding<S: Clone + 'static, R: Into<u64>>(
    name: &'static str,
    states: &[S],
    mut decide: impl FnMut(&mut S) -> R + 'static,
) -> Contestant {
    let mut states = states.to_vec();
    contestant(name, states.len(), move || {
        digest(states.iter_mut().map(|state| decide(state).into()))
    })
}

/// Depends on every answer and on their order, and costs about a cycle for each.
#[inline]
pub fn digest(answers: impl Iterator<Item = u64>) -> u64 {
    answers.fold(0, |digest, answer| {
        digest.rotate_left(7).wrapping_add(answer)
    })
}

impl Contests {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1));
        Self {
            criterion: criterion.configure_from_args(),
            results: Vec::new(),
        }
    }

    /// Contestants that do the same job. The first is the one the ratios refer to.
    pub fn race(&mut self, title: &'static str, mut contestants: Vec<Contestant>) {
        for round in 0..CHECKED_ROUNDS {
            let expected = (contestants[0].round)();
            for other in &mut contestants[1..] {
                assert_eq!(
                    (other.round)(),
                    expected,
                    "{title}: {} differs in round {round}",
                    other.name
                );
            }
        }
        self.compare(title, contestants);
    }

    /// Jobs whose answers differ, such as one job at two sizes.
    pub fn compare(&mut self, title: &'static str, mut contestants: Vec<Contestant>) {
        let mut group = self.criterion.benchmark_group(title);
        // criterion skips the ones that the command line filters out.
        contestants.retain_mut(
            |Contestant {
                 name,
                 operations,
                 round,
             }| {
                let mut was_run = false;
                group.throughput(Throughput::Elements(*operations as u64));
                group.bench_function(*name, |bencher| {
                    was_run = true;
                    bencher.iter(&mut *round);
                });
                was_run
            },
        );
        self.results.push((title, time_in_turns(&mut contestants)));
    }

    pub fn print_ratios(&self) {
        for (title, times) in &self.results {
            let Some(&(first, base)) = times.first() else {
                continue;
            };
            println!("\n{title:<34} {:>9}   times {first}", "ns each");
            for (name, time) in times {
                println!("  {name:<32} {time:>9.2}   {:.2}", time / base);
            }
        }
    }
}

/// Nanoseconds for one operation of each, at the tenth percentile of its turns.
///
/// criterion times one contestant after another, so a machine whose speed drifts would bend the
/// ratios. Short turns give all of them the same conditions.
fn time_in_turns(contestants: &mut [Contestant]) -> Vec<(&'static str, f64)> {
    let mut samples = vec![Vec::new(); contestants.len()];
    for _ in 0..TURNS {
        for (contestant, samples) in contestants.iter_mut().zip(&mut samples) {
            // Brings its data back into the caches.
            black_box((contestant.round)());
            let (start, mut operations) = (Instant::now(), 0);
            while start.elapsed() < TURN {
                black_box((contestant.round)());
                operations += contestant.operations;
            }
            samples.push(start.elapsed().as_secs_f64() * 1e9 / operations as f64);
        }
    }
    let summary = |(contestant, mut samples): (&Contestant, Vec<f64>)| {
        samples.sort_by(f64::total_cmp);
        (contestant.name, samples[TURNS / 10])
    };
    contestants.iter().zip(samples).map(summary).collect()
}
