//! Sparring on the duel: two threads against one, the search against plain evolution, and what the
//! search finds. Then training, and the tuner against plain ones. `decision-tree/docs/performance.md` has the figures.
//!
//! Some take minutes, so they run only when named: `-- leduc evolution exploits tuning`.
//!
//! The opponent plays by `classic.toml`, so the figures do not move when the duel's own CPU does.

mod plain;
mod training;
mod tuning;

use std::{
    collections::HashMap,
    env,
    time::{Duration, Instant},
};

use decision_tree::{
    file::TreeFile,
    spar::{Exploit, Sparring, Tally},
};
use examples::duel::{Fighters, Input, Pairing, REPERTOIRE, Role, Tactics, cpu::Level};

use crate::plain::PlainEvolution;

type Script = decision_tree::spar::Script<Fighters, Input>;

/// The rate that counts as having found an exploit.
const GOAL: f64 = 0.8;
const SEEDS: u64 = 15;
/// A method that is stuck would otherwise be given more for ever.
const LARGEST_BUDGET: u64 = 50_000;
/// Each a population, and the matches that a script plays in a generation.
const PLAIN_SETTINGS: [(usize, u64); 3] = [(50, 20), (40, 5), (20, 5)];

fn main() {
    let mut named: Vec<_> = env::args().skip(1).collect();
    named.retain(|word| !word.starts_with('-'));
    if named.is_empty() {
        println!(
            "\nThe slow parts run only by name: --bench sparring -- leduc evolution exploits tuning"
        );
        named.extend(["threads".into(), "training".into()]);
    }
    let contests: [(_, fn()); 6] = [
        ("threads", threads),
        ("training", training::speed),
        ("leduc", training::leduc),
        ("evolution", evolution),
        ("exploits", exploits),
        ("tuning", || tuning::race(1000..1100)),
    ];
    for (name, contest) in contests {
        if named.iter().any(|word| word == name) {
            contest();
        }
    }
}

fn threads() {
    const MATCHES: u64 = 2000;
    let pairing = classic(Level::Normal);
    let pairing = Pairing {
        roles: [Role::NORMAL; 2],
        ..pairing
    };
    let series = || {
        Sparring::new(MATCHES, 1)
            .quiet()
            .series(|seed| pairing.lead(0, seed))
    };
    let pools = [1, 2].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });

    // They take turns, so that drift in the machine's speed meets both.
    let (expected, mut best) = (series(), [Duration::MAX; 2]);
    for _ in 0..15 {
        for (pool, best) in pools.iter().zip(&mut best) {
            let start = Instant::now();
            assert_eq!(pool.install(series), expected);
            *best = start.elapsed().min(*best);
        }
    }
    let [one, two] = best.map(|time| MATCHES as f64 / time.as_secs_f64());
    println!(
        "\nmatches a second: {one:.0} on one thread, {two:.0} on two, {:.2} times",
        two / one
    );
}

fn evolution() {
    let normal = classic(Level::Normal);
    println!(
        "\nthe budget with which most of {SEEDS} seeds beat normal {}%",
        100.0 * GOAL
    );
    let ours = budget_needed(&normal, |seed, budget| {
        search(&normal, budget, seed).script().clone()
    });
    let ours = ours.expect("the search should reach the goal");
    println!("  {:<38} {ours:>6}", "the search");
    for (population, matches) in PLAIN_SETTINGS {
        let start = |seed| PlainEvolution::new(population, matches, seed);
        let mut runs: Vec<_> = (1..=SEEDS).map(start).collect();
        let budget = budget_needed(&normal, |seed, budget| {
            runs[seed as usize - 1].run_to(budget, |script, seed| lead(&normal, script, seed))
        });
        let name = format!("plain, {population} scripts of {matches} matches");
        match budget {
            Some(budget) => {
                let ratio = budget as f64 / ours as f64;
                println!("  {name:<38} {budget:>6}   {ratio:.1} times");
            }
            None => println!("  {name:<38} none up to {LARGEST_BUDGET}"),
        }
    }
}

fn exploits() {
    for level in [Level::Normal, Level::Hard] {
        println!("\nin 50,000 matches against {}", Role::Cpu(level).name());
        for seed in 1..=5 {
            println!("  {}", search(&classic(level), 50_000, seed));
        }
    }
}

/// Tries budgets that grow by a quarter. `best` gives a method's script for a seed and a budget.
fn budget_needed(pairing: &Pairing, mut best: impl FnMut(u64, u64) -> Script) -> Option<u64> {
    let (mut budget, mut verdicts) = (200, HashMap::new());
    while budget <= LARGEST_BUDGET {
        let reached = (1..=SEEDS).filter(|&seed| {
            let script = best(seed, budget);
            *verdicts
                .entry(script.to_string())
                .or_insert_with(|| reaches_goal(pairing, &script))
        });
        if reached.count() as u64 > SEEDS / 2 {
            return Some(budget);
        }
        budget += budget / 4;
    }
    None
}

/// Judges on up to 1,000 matches of a seed that no search has, and stops once the answer is plain.
fn reaches_goal(pairing: &Pairing, script: &Script) -> bool {
    const PARTS: u64 = 25;
    let (judging, mut tally) = (Sparring::new(1000, 0).quiet(), Tally::default());
    for part in 1..=PARTS {
        tally += judging.series_part(part, PARTS, |seed| lead(pairing, script, seed));
        let (low, high) = tally.interval();
        if !(low - 0.02..high + 0.02).contains(&GOAL) {
            break;
        }
    }
    tally.rate() >= GOAL
}

fn search(pairing: &Pairing, budget: u64, seed: u64) -> Exploit<Fighters, Input> {
    Sparring::new(budget, seed).search(&REPERTOIRE, |script, seed| lead(pairing, script, seed))
}

fn lead(pairing: &Pairing, script: &Script, seed: u64) -> i32 {
    pairing.clone().with_script(0, script).lead(0, seed)
}

fn classic(level: Level) -> Pairing {
    let file: TreeFile = include_str!("../../../examples/duel/classic.toml")
        .parse()
        .unwrap();
    let tactics = Tactics::of_file(level, &file, &level.knobs_in(&file)).unwrap();
    Pairing::from([Role::Human, Role::Cpu(level)]).with_tactics(1, tactics)
}
