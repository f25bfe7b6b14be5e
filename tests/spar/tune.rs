//! The tuner, on games whose true rate is a formula.

use decision_tree::{Knobs, spar::Tuned};

use crate::games::{Log, gambler, luck, on_threads, panic_of, sparring};

fn five_knobs() -> Knobs {
    Knobs::new()
        .with("aim", 30, 0..=100)
        .with("delay", 18, 5..=30)
        .with("gold", 2000, 0..=50_000)
        .with("spacing", -2, -10..=10)
        .with("hat", 500, 0..=1000)
        .with_fixed("reach", 90)
}

/// `spacing` acts through a hump, without which 90% is out of reach, and `hat` does nothing.
fn five_knob_rate(knobs: &Knobs) -> f64 {
    let [aim, delay, gold, spacing] =
        ["aim", "delay", "gold", "spacing"].map(|name| knobs[name] as f64);
    let hump = (-((spacing - 4.0) / 3.0).powi(2)).exp();
    let edge = (aim - 50.0) / 50.0 - (delay - 18.0) / 14.0 + gold / 60_000.0 + 1.5 * hump - 1.0;
    1.0 / (1.0 + (-edge).exp())
}

/// The lead says nothing but who won.
fn tune(budget: u64, seed: u64, knobs: &Knobs, target: f64, rate: fn(&Knobs) -> f64) -> Tuned {
    sparring(budget, seed).tune(knobs, target, |knobs| gambler(rate(&knobs), 0.0, 0))
}

#[test]
fn it_comes_within_three_points_with_five_unlike_knobs() {
    for tenths in 1..=9 {
        let target = tenths as f64 / 10.0;
        let tuned = tune(100_000, tenths, &five_knobs(), target, five_knob_rate);
        assert!(
            (five_knob_rate(tuned.knobs()) - target).abs() < 0.03,
            "{tuned}"
        );
        assert!(tuned.reached(), "{tuned}");
        assert_eq!([tuned.knobs()["hat"], tuned.knobs()["reach"]], [500, 90]);
    }
}

#[test]
fn it_does_so_when_no_two_settings_share_their_luck() {
    for tenths in 1..=9 {
        let (target, mut table) = (tenths as f64 / 10.0, 0);
        let tuned = sparring(100_000, tenths).tune(&five_knobs(), target, |knobs| {
            table += 1;
            gambler(five_knob_rate(&knobs), 0.0, table)
        });
        assert!(
            (five_knob_rate(tuned.knobs()) - target).abs() < 0.03,
            "{tuned}"
        );
    }
}

#[test]
fn fifty_knobs_that_each_do_little_reach_the_target() {
    let with = |knobs: Knobs, number| knobs.with(format!("k{number}"), 30, 0..=100);
    let knobs = (0..50).fold(Knobs::new(), with);
    let mean = |knobs: &Knobs| knobs.iter().map(|knob| knob.value()).sum::<i64>() as f64 / 5000.0;
    for seed in 0..6 {
        let tuned = tune(50_000, seed, &knobs, 0.6, mean);
        assert!(tuned.reached(), "{tuned}");
    }
}

#[test]
fn a_miss_is_worked_on_and_not_judged_at_length() {
    let tuned = tune(50_000, 1, &five_knobs(), 1.0, five_knob_rate);
    assert!(
        !tuned.reached() && tuned.tally().matches() <= 12_500,
        "{tuned}"
    );
}

#[test]
fn it_says_that_it_reaches_a_target_only_if_the_tally_allows_that() {
    let knobs = Knobs::new().with("x", 50, 0..=100);
    let ends_with = |target, rate, ending| {
        let said = tune(20_000, 1, &knobs, target, rate).to_string();
        assert!(said.ends_with(ending), "{said}");
    };
    ends_with(1.0, |_| 1.0, "which reaches the target of 100.0%");
    ends_with(
        1.0,
        |_| 0.987,
        "which is within 2 points of the target of 100.0%",
    );
    ends_with(
        0.0,
        |_| 0.013,
        "which is within 2 points of the target of 0.0%",
    );
    ends_with(0.9999, |_| 0.9, "which misses the target of 99.99%");
}

#[test]
fn it_crosses_a_plateau_that_only_two_knobs_together_leave() {
    let knobs = Knobs::new().with("a", 20, 0..=100).with("b", 20, 0..=100);
    let both = |knobs: &Knobs| 0.3 + 0.03 * (knobs["a"].min(knobs["b"]) - 70).max(0) as f64;
    let tuned = tune(50_000, 1, &knobs, 0.6, both);
    assert!(tuned.reached(), "{tuned}");
}

#[test]
fn it_stays_near_the_start() {
    let knobs = Knobs::new().with("a", 20, 0..=100).with("b", 200, 0..=1000);
    let sum = |knobs: &Knobs| (knobs["a"] * 10 + knobs["b"]) as f64 / 2000.0;
    assert_eq!(tune(50_000, 1, &knobs, 0.2, sum).knobs(), &knobs);
    let tuned = tune(50_000, 1, &knobs, 0.5, sum);
    assert!(
        (40..=60).contains(&tuned.knobs()["a"]) && tuned.reached(),
        "{tuned}"
    );

    // Both 25 and 75 win half.
    let tent = |knobs: &Knobs| 1.0 - (knobs["x"] - 50).abs() as f64 / 50.0;
    for (start, nearer) in [(5, 25), (40, 25), (60, 75), (100, 75)] {
        let tuned = tune(
            50_000,
            1,
            &Knobs::new().with("x", start, 0..=100),
            0.5,
            tent,
        );
        assert_eq!(tuned.knobs()["x"], nearer);
    }
}

#[test]
fn a_target_out_of_reach_gives_the_nearest() {
    for (target, best) in [(1.0, 0.963), (0.0, 0.054)] {
        let tuned = tune(100_000, 1, &five_knobs(), target, five_knob_rate);
        assert!(
            (five_knob_rate(tuned.knobs()) - best).abs() < 0.02,
            "{tuned}"
        );
        assert!(!tuned.reached());
    }
}

#[test]
fn a_target_of_all_or_nothing_is_not_met_by_a_start_that_is_near() {
    let knobs = Knobs::new().with("x", 50, 0..=100);
    for seed in 0..4 {
        let strong = tune(50_000, seed, &knobs, 1.0, |k| 0.98 + k["x"] as f64 / 5e3);
        assert_eq!(strong.knobs()["x"], 100, "{strong}");
        let weak = tune(50_000, seed, &knobs, 0.0, |k| k["x"] as f64 / 5e3);
        assert_eq!(weak.knobs()["x"], 0, "{weak}");
    }
}

#[test]
fn a_knob_goes_no_further_than_it_helps() {
    let knobs = Knobs::new().with("x", 50, 0..=100);
    let check = |target, edge: i64, rate| {
        for seed in 0..4 {
            let tuned = tune(50_000, seed, &knobs, target, rate);
            assert!(tuned.knobs()["x"].abs_diff(edge) <= 2, "{tuned}");
        }
    };
    check(1.0, 60, |knobs| knobs["x"] as f64 / 60.0);
    check(0.0, 40, |knobs| (knobs["x"] - 40) as f64 / 60.0);
    for target in [0.6, 0.9] {
        check(target, 60, |knobs| knobs["x"].min(60) as f64 / 100.0);
    }
}

#[test]
fn a_small_budget_prepares_no_crowd_that_it_cannot_play() {
    let with = |knobs: Knobs, name| knobs.with(name, 50, 0..=100);
    let (knobs, mut prepared) = (('a'..='t').fold(Knobs::new(), with), 0);
    sparring(200, 1).tune(&knobs, 0.9, |_| {
        prepared += 1;
        gambler(0.5, 0.0, 0)
    });
    assert!(prepared < 10, "{prepared}");
}

#[test]
fn knobs_that_do_nothing_stay_put() {
    let tuned = tune(20_000, 1, &five_knobs(), 0.8, |_| 0.5);
    assert_eq!((tuned.knobs(), tuned.reached()), (&five_knobs(), false));
}

#[test]
fn a_fine_knob_closes_the_gap_that_a_coarse_one_jumps() {
    let knobs = Knobs::new().with("tier", 0, 0..=3).with("aim", 50, 0..=100);
    let rate = |knobs: &Knobs| 0.25 * knobs["tier"] as f64 + 0.0025 * knobs["aim"] as f64;
    for target in [0.3, 0.45, 0.7] {
        let tuned = tune(100_000, 1, &knobs, target, rate);
        assert!(tuned.reached(), "{tuned}");
    }
}

#[test]
fn the_leads_guide_it_where_nothing_wins() {
    let knobs = ["a", "b", "c", "d"]
        .into_iter()
        .fold(Knobs::new(), |knobs, name| knobs.with(name, 0, 0..=100));
    let tuned = sparring(50_000, 1).tune(&knobs, 0.5, |knobs| {
        let off: i64 = knobs.iter().map(|knob| (knob.value() - 70).abs()).sum();
        move |seed| (40.0 * luck(seed, 0)) as i32 - off as i32
    });
    assert!(tuned.reached(), "{tuned}");
}

#[test]
fn a_range_may_be_as_wide_as_its_type() {
    let knobs = Knobs::new().with("x", 0, i64::MIN..=i64::MAX);
    let tuned = tune(50_000, 1, &knobs, 0.7, |knobs| knobs["x"] as f64 / 1e6);
    assert!(tuned.reached(), "{tuned}");
}

#[test]
fn it_keeps_to_its_budget_and_judges_on_fresh_seeds() {
    for budget in [200, 201, 777, 20_000] {
        let log = &Log::default();
        let mut candidates = 0;
        let tuned = sparring(budget, 5).tune(&five_knobs(), 0.6, |knobs| {
            candidates += 1;
            let play = gambler(five_knob_rate(&knobs), 0.0, 0);
            move |seed| {
                log.note(seed);
                play(seed)
            }
        });
        assert!(candidates < 700);
        let judged = tuned.tally().matches();
        log.check_judging(budget, 5, judged);
        let play = gambler(five_knob_rate(tuned.knobs()), 0.0, 0);
        assert_eq!(*tuned.tally(), sparring(judged, 5).series(play));
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let tuned = || tune(20_000, 1, &five_knobs(), 0.6, five_knob_rate);
    assert_eq!(on_threads(1, tuned), on_threads(5, tuned));
}

#[test]
fn a_panic_names_the_knobs() {
    let knobs = Knobs::new().with("x", 3, 0..=9);
    let report = panic_of(|| sparring(500, 1).tune(&knobs, 0.5, |_| |_| panic!("no")));
    assert!(
        report.starts_with("a match of the knobs x = 3 panicked, with seed "),
        "{report}"
    );
}

#[test]
fn what_cannot_be_tuned_is_refused() {
    let stuck = Knobs::new().with_fixed("reach", 90).with("lives", 3, 3..=3);
    let cases = [
        (199, five_knobs(), 0.5),
        (1000, stuck, 0.5),
        (1000, five_knobs(), 60.0),
        (1000, five_knobs(), -0.1),
        (1000, five_knobs(), f64::NAN),
    ];
    let messages = cases.map(|(budget, knobs, target)| {
        let refused = sparring(budget, 1).try_tune(&knobs, target, |_| |_| 1);
        let message = refused.unwrap_err().to_string();
        assert_eq!(
            panic_of(|| tune(budget, 1, &knobs, target, |_| 0.5)),
            message
        );
        message
    });
    tests::snapshot!("spar_tune_errors", messages.join("\n"));
}
