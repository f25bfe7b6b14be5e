//! The search, on games with a planted exploit and with none.

use std::hash::{DefaultHasher, Hash, Hasher};

use decision_tree::{
    roll,
    spar::{Repertoire, Script},
};

use crate::games::{Log, gambler, luck, on_threads, panic_of, sparring};

fn keys() -> Repertoire<u32, char> {
    let keys = Repertoire::<u32, char>::new().input("wait", '.');
    let keys = ['a', 'b', 'c']
        .into_iter()
        .fold(keys, |keys, key| keys.input(key, key));
    keys.cue("beep", |clock| clock % 16 == 0)
}

fn typed(script: &Script<u32, char>, start: u32, frames: u32) -> impl Iterator<Item = (u32, char)> {
    let mut player = script.player();
    (start..start + frames).map(move |clock| (clock, player.input(&clock)))
}

fn step_count(script: &Script<u32, char>) -> usize {
    script.to_string().split(',').count()
}

/// A lock that opens to "a" on the beep, then "b", then "c". Fewer of them are a nearer miss, and one
/// match in ten is lost anyway.
fn lock(script: &Script<u32, char>, seed: u64) -> i32 {
    let right = typed(script, roll([seed], 16), 48)
        .filter(|&(clock, key)| matches!((clock % 16, key), (0, 'a') | (1, 'b') | (2, 'c')));
    let bad_luck = if luck(seed, 0) < 0.1 { 9 } else { 0 };
    2 * (right.count() as i32 - bad_luck) - 13
}

/// Each script has its own luck, and none is any better.
fn noise(script: &Script<u32, char>, seed: u64) -> i32 {
    let mut hasher = DefaultHasher::new();
    script.to_string().hash(&mut hasher);
    gambler(0.5, 0.0, hasher.finish())(seed)
}

#[test]
fn it_finds_a_planted_exploit_that_only_the_leads_point_to() {
    for seed in 0..3 {
        let found = sparring(20_000, seed).search(&keys(), lock);
        assert!(found.tally().rate() > 0.87, "{found}");
        assert!(step_count(found.script()) <= 4, "{found}");
        assert_eq!(
            &keys().parse(&found.script().to_string()).unwrap(),
            found.script()
        );
    }
}

#[test]
fn it_shrinks_a_script_to_what_matters() {
    let presses_b = |script: &Script<u32, char>, _| {
        typed(script, 1, 20)
            .filter(|&(_, key)| key == 'b')
            .count()
            .min(1) as i32
    };
    for seed in 0..5 {
        let found = sparring(2000, seed).search(&keys(), presses_b);
        assert!(
            ["b for 1", "b until beep"].contains(&&*found.script().to_string()),
            "{found}"
        );
    }
}

#[test]
fn it_prefers_winning_often_to_winning_by_much() {
    let play = |script: &Script<u32, char>, seed| match script.player().input(&1) {
        'a' => gambler(0.9, 0.0, 0)(seed) * 10 - 9,
        'b' => gambler(0.7, 0.0, 0)(seed) * 1000 + 999,
        _ => -20,
    };
    for seed in 0..5 {
        let found = sparring(10_000, seed).search(&keys(), play);
        assert!(found.tally().rate() > 0.85, "{found}");
    }
}

#[test]
fn a_search_of_pure_noise_claims_nothing() {
    let tallies = (0..40).map(|seed| *sparring(1500, seed).search(&keys(), noise).tally());
    let tallies: Vec<_> = tallies.collect();
    let claims = tallies.iter().filter(|tally| tally.interval().0 > 0.5);
    assert!(claims.count() <= 3);
    let (low, high) = tallies
        .iter()
        .sum::<decision_tree::spar::Tally>()
        .interval();
    assert!(low < 0.5 && 0.5 < high);
}

#[test]
fn it_keeps_to_its_budget_and_judges_on_fresh_seeds() {
    for budget in [200, 201, 777, 12_000] {
        let log = Log::default();
        let found = sparring(budget, 5).search(&keys(), |script, seed| {
            log.note(seed);
            noise(script, seed)
        });
        let judged = found.tally().matches();
        log.check_judging(budget, 5, judged);
        let series = sparring(judged, 5).series(|seed| noise(found.script(), seed));
        assert_eq!(*found.tally(), series);
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let search = || sparring(3000, 1).search(&keys(), lock).to_string();
    assert_eq!(on_threads(1, search), on_threads(5, search));
}

#[test]
fn it_copes_with_one_input_and_keeps_to_the_most_steps() {
    let lone = Repertoire::<u32, char>::new()
        .input("wait", '.')
        .most_steps(1);
    let found = sparring(5000, 1).search(&lone, |_, _| 0);
    assert_eq!(found.script().to_string(), "wait for 1");

    sparring(3000, 1).search(&keys().most_steps(2), |script, seed| {
        assert!(step_count(script) <= 2);
        lock(script, seed)
    });
}

#[test]
fn a_generous_limit_on_the_steps_does_no_harm() {
    for (most, seed) in [(30, 1), (30, 2), (usize::MAX, 3)] {
        let found = sparring(20_000, seed).search(&keys().most_steps(most), lock);
        assert!(found.tally().rate() > 0.87, "{found}");
    }
}

#[test]
fn a_panic_names_the_script_and_the_seed() {
    let lone = Repertoire::<u32, char>::new().input("wait", '.');
    let report =
        panic_of(|| sparring(500, 1).search(&lone, |script, seed| panic!("{script}/{seed}")));
    let (script, seed) = report.rsplit(": ").next().unwrap().split_once('/').unwrap();
    let expected = format!(r#"a match of the script "{script}" panicked, with seed {seed}: "#);
    assert!(report.starts_with(&expected), "{report}");
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let small = sparring(199, 1).try_search(&keys(), lock).unwrap_err();
    assert!(
        small
            .to_string()
            .starts_with("a budget of 199 is too small to search with")
    );
    let empty = panic_of(|| sparring(1000, 1).search(&Repertoire::new(), lock));
    assert!(empty.starts_with("the repertoire has no inputs"));
}
