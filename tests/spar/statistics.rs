//! Intervals and verdicts are right as often as they claim.

use decision_tree::spar::{Tally, Verdict};

use crate::games::{gambler, on_threads, sparring};

const TRIES: u64 = 1000;

fn holds((low, high): (f64, f64), truth: f64) -> bool {
    (low..=high).contains(&truth)
}

fn share_of_tries(happens: impl Fn(u64) -> bool) -> f64 {
    (0..TRIES).filter(|&seed| happens(seed)).count() as f64 / TRIES as f64
}

#[test]
fn an_interval_holds_the_truth_about_nineteen_times_in_twenty() {
    for (wins, draws) in [
        (0.5, 0.0),
        (0.9, 0.0),
        (0.03, 0.0),
        (0.2, 0.6),
        (0.0, 0.3),
        (0.05, 0.9),
    ] {
        let play = gambler(wins, draws, 0);
        let interval = |seed| sparring(150, seed).series(play).interval();
        let held = share_of_tries(|seed| holds(interval(seed), wins + draws / 2.0));
        assert!((0.93..0.98).contains(&held), "{wins}, {draws}: {held}");
    }
}

#[test]
fn without_draws_the_interval_is_wilsons() {
    // The roots of (rate - p)² = 1.96² p (1 - p) / matches.
    for (won, lost, expected) in [
        (81, 182, (0.2553, 0.3662)),
        (0, 20, (0.0, 0.1611)),
        (29, 0, (0.8830, 1.0)),
    ] {
        let (low, high) = Tally::new(won, 0, lost).interval();
        assert!((low - expected.0).abs() < 1e-4 && (high - expected.1).abs() < 1e-4);
    }
}

#[test]
fn every_interval_holds_its_rate_and_has_a_width() {
    let counts = [0, 1, 2, 7, 1000, 1 << 40];
    for (won, drawn) in counts
        .into_iter()
        .flat_map(|won| counts.map(|drawn| (won, drawn)))
    {
        for tally in counts.map(|lost| Tally::new(won, drawn, lost)) {
            let (low, high) = tally.interval();
            assert!(0.0 <= low && low < high && high <= 1.0, "{tally:?}");
            assert!(holds((low, high), tally.rate()), "{tally:?}");
        }
    }
    assert_eq!(Tally::new(1, 1, 2).rate(), 0.375);
    assert_eq!(Tally::default().to_string(), "no matches");
}

#[test]
fn rounding_never_makes_a_result_look_certain() {
    for (won, lost, shown) in [
        (99_999, 1, "99.999% (99.994% to 100.000%) of 100000 matches"),
        (1, 99_999, "0.001% (0.000% to 0.006%) of 100000 matches"),
        (
            100_000,
            0,
            "100.000% (99.996% to 100.000%) of 100000 matches",
        ),
        (
            5_000_000,
            5_000_000,
            "50.00% (49.97% to 50.03%) of 10000000 matches",
        ),
        (1, 0, "100.0% (20.7% to 100.0%) of 1 match"),
    ] {
        assert_eq!(Tally::new(won, 0, lost).to_string(), shown);
    }
    let same = sparring(20_000, 1).compare(|_| 1, |_| 1).to_string();
    assert!(same.ends_with("+0.00 points (-0.01 to +0.01)"), "{same}");
}

/// The reference warns of this, and gives the figure.
#[test]
fn looking_until_there_is_a_verdict_often_finds_one_between_equals() {
    let [first, second] = [1, 2].map(|table| gambler(0.5, 0.0, table));
    let is_fooled = |&seed: &u64| {
        let verdict = |looks: u64| sparring(50 * looks, seed).compare(first, second).verdict();
        (1..=10).any(|looks| verdict(looks) != Verdict::Unclear)
    };
    assert_eq!(on_threads(1, || (0..200).filter(is_fooled).count()), 37);
}

#[test]
fn compare_seldom_finds_a_difference_between_equals() {
    for draws in [0.0, 0.4] {
        let [first, second] = [1, 2].map(|table| gambler(0.4, draws, table));
        let verdict = |seed| sparring(150, seed).compare(first, second).verdict();
        let fooled = share_of_tries(|seed| verdict(seed) != Verdict::Unclear);
        assert!(fooled < 0.065, "{draws}: {fooled}");
    }
}

#[test]
fn the_interval_of_a_difference_holds_the_truth_whether_or_not_luck_is_shared() {
    for table in [0, 1] {
        let (first, second) = (gambler(0.6, 0.1, 0), gambler(0.45, 0.1, table));
        let interval = |seed| sparring(150, seed).compare(first, second).interval();
        let held = share_of_tries(|seed| holds(interval(seed), 0.15));
        assert!((0.93..0.98).contains(&held), "{table}: {held}");
    }
}

#[test]
fn compare_gives_each_side_a_whole_series() {
    let (sparring, strong, weak) = (
        sparring(2000, 7),
        gambler(0.6, 0.1, 1),
        gambler(0.5, 0.0, 2),
    );
    let comparison = sparring.compare(strong, weak);
    assert_eq!(*comparison.first(), sparring.series(strong));
    assert_eq!(*comparison.second(), sparring.series(weak));

    let all = [
        comparison,
        sparring.compare(weak, strong),
        sparring.compare(weak, weak),
    ];
    assert_eq!(
        all.map(|one| one.verdict()),
        [Verdict::Better, Verdict::Worse, Verdict::Unclear]
    );
    tests::snapshot!(
        "spar_comparisons",
        all.map(|one| one.to_string()).join("\n\n")
    );
}
