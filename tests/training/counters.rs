//! Counters, and their advice.

use decision_tree::spar::Sparring;
use tests::snapshot;

use crate::{
    games::{odds, orchard},
    scripted::{EVEN, Rule, dojo, hands, player},
};

const TWO_HABITS: &str = "
    first = [{ do = 'A', if = 'number < 300' }, { do = 'C', if = 'number < 400' }, { do = 'Any' }]
    [nodes.Any]
    chance = [{ do = 'A', weight = 1 }, { do = 'B', weight = 1 }, { do = 'C', weight = 1 }]";
const BY_HABIT: &str = "by = [{ fact = 'number', bands = [300, 400] }]";

#[test]
fn it_reacts_to_a_habit_and_says_where() {
    let (pupil, target) = (player(&format!("{BY_HABIT}\n{EVEN}")), player(TWO_HABITS));
    let after = |matches| Sparring::new(matches, 1).counter(&dojo(1, hands), &pupil, &target);
    let counter = after(10_000);
    assert!(odds(counter.character(), "Pick", &0)[1] > 0.99);
    assert!(odds(counter.character(), "Pick", &350)[0] > 0.99);
    let (low, high) = counter.tally().interval();
    assert!(low < 0.7 && 0.7 < high, "{}", counter.tally());
    // It takes more matches to be sure of the rarer habit than to learn its answer.
    snapshot!("counter_advice", after(30_000).to_string());
}

#[test]
fn its_advice_leaves_out_what_the_pupil_already_did() {
    let pupil = player(&format!(
        "{BY_HABIT}\n{EVEN}
        [weights.Pick]
        'number below 300' = {{ A = 0, B = 1000, C = 0 }}
        'number 300 to 399' = {{ A = 0, B = 1000, C = 0 }}"
    ));
    let counter = Sparring::new(30_000, 1).counter(&dojo(1, hands), &pupil, &player(TWO_HABITS));
    // A win in place of a loss is worth 2.
    snapshot!("counter_advice_to_the_trained", counter.to_string());
}

/// The report on a target that always plays C, for a game of one frame.
fn report(pupil: &str, rule: Rule, seed: u64) -> String {
    let target = player("first = [{ do = 'C' }]");
    let counter = Sparring::new(3_000, seed).counter(&dojo(1, rule), &player(pupil), &target);
    counter.to_string()
}

fn pay(payoffs: [i32; 3], [ours, theirs]: [usize; 2]) -> i32 {
    payoffs[ours] - payoffs[theirs]
}

#[test]
fn a_gain_is_right_whether_one_row_is_good_or_one_is_bad() {
    let one_good: Rule = |_, rows| pay([0, 90, 0], rows);
    let one_bad: Rule = |_, rows| pay([-90, 0, 0], rows);
    let noughts = format!("{EVEN}\n[weights.Pick]\nalways = {{ A = 0, B = 0, C = 0 }}");
    let seldom = "learn = [{ do = 'A', if = 'number < 500' }, 'B', 'C']";
    for (pupil, rule, truth) in [
        (EVEN, one_good, 60.0),
        (EVEN, one_bad, 30.0),
        (&noughts, one_bad, 30.0),
        (seldom, one_bad, 15.0),
    ] {
        let report = report(pupil, rule, 1);
        let (_, gain) = report.split_once("gains about ").expect(&report);
        let gain: f64 = gain.trim_end_matches(" each time").parse().unwrap();
        assert!((gain / truth - 1.0).abs() < 0.15, "{truth}: {report}");
        assert!(
            truth == 60.0 || report.contains(r#"and less "A""#),
            "{report}"
        );
    }
}

#[test]
fn the_row_to_play_less_is_one_that_was_worse() {
    let pupil =
        "learn = [{ do = 'A', if = 'number < 500' }, { do = 'B', if = 'number < 500' }, 'C']
        [weights.Pick]
        always = { A = 0, B = 1000, C = 1 }";
    let report = report(pupil, |_, rows| pay([20, 10, 0], rows), 1);
    assert!(report.contains(r#"and less "B""#), "{report}");
}

#[test]
fn neither_luck_nor_exploring_makes_advice() {
    let bands = Vec::from_iter((10..1000).step_by(10));
    let many = format!("by = [{{ fact = 'number', bands = {bands:?} }}]\n{EVEN}");
    let best = format!("{EVEN}\n[weights.Pick]\nalways = {{ A = 0, B = 1, C = 1 }}");
    let fair: Rule = |number, rows| pay([1, -1, 0], rows) * [1, -1][number as usize % 2];
    let rare_gamble: Rule = |number, rows| match number {
        ..10 => pay([100, 0, 0], rows) * [1, -1][number as usize % 2],
        _ => 1,
    };
    let one_bad: Rule = |_, rows| pay([-90, 0, 0], rows);
    for (pupil, rule) in [(&many, fair), (&many, rare_gamble), (&best, one_bad)] {
        for seed in 0..3 {
            let report = report(pupil, rule, seed);
            assert!(report.ends_with("a surely better way to play"), "{report}");
        }
    }
}

#[test]
fn a_slow_row_pays_for_its_time() {
    let [novice, idler] = orchard::novice_and_idler();
    let counter = Sparring::new(1_000, 1).counter(&orchard::dojo(), &novice, &idler);
    let odds = odds(counter.character(), "Work", &());
    assert!(odds[0] > 0.95, "{odds:?}");
}

#[test]
fn its_tally_is_the_start_of_a_series() {
    let (dojo, pupil) = (dojo(3, hands), player(EVEN));
    let counter = Sparring::new(2_000, 5).counter(&dojo, &pupil, &pupil);
    let series = Sparring::new(200, 5).series(|seed| dojo.play(counter.character(), &pupil, seed));
    assert_eq!(*counter.tally(), series);
}

#[test]
fn it_overcomes_weights_of_nought() {
    let stubborn = player(&format!(
        "{EVEN}\n[weights.Pick]\nalways = {{ A = 0, B = 0, C = 1000 }}"
    ));
    let counter = Sparring::new(2_000, 1).counter(
        &dojo(1, hands),
        &stubborn,
        &player("first = [{ do = 'A' }]"),
    );
    assert!(counter.tally().rate() > 0.99, "{counter}");
}

#[test]
fn a_pupils_noise_does_not_hide_a_hole() {
    let clumsy = player("noise = 100\nlearn = ['A', 'C', { do = 'B', if = 'number < 200' }]");
    let counter = Sparring::new(4_000, 1).counter(
        &dojo(1, hands),
        &clumsy,
        &player("first = [{ do = 'A' }]"),
    );
    assert!(counter.tally().lost() < 4, "{counter}");
    assert!(
        counter
            .to_string()
            .contains(r#"play "B" whenever it can or "A" "#),
        "{counter}"
    );
}
