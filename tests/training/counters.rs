//! Counters, and their advice.

use decision_tree::spar::Sparring;
use tests::snapshot;

use crate::{
    games::{odds, orchard},
    scripted::{EVEN, dojo, hands, player},
};

const TWO_HABITS: &str = "
    first = [{ do = 'A', if = 'number < 300' }, { do = 'C', if = 'number < 400' }, { do = 'Any' }]
    [nodes.Any]
    chance = [{ do = 'A', weight = 1 }, { do = 'B', weight = 1 }, { do = 'C', weight = 1 }]";
const BY_HABIT: &str = "by = [{ fact = 'number', bands = [300, 400] }]";

#[test]
fn it_reacts_to_a_habit_and_says_where() {
    let (pupil, target) = (player(&format!("{BY_HABIT}\n{EVEN}")), player(TWO_HABITS));
    let counter = Sparring::new(10_000, 1).counter(&dojo(1, hands), &pupil, &target);
    assert!(odds(counter.character(), "Pick", &0)[1] > 0.99);
    assert!(odds(counter.character(), "Pick", &350)[0] > 0.99);
    let (low, high) = counter.tally().interval();
    assert!(low < 0.7 && 0.7 < high, "{}", counter.tally());
    snapshot!("counter_advice", counter.to_string());
}

#[test]
fn its_advice_leaves_out_what_the_pupil_already_did() {
    let pupil = player(&format!(
        "{BY_HABIT}\n{EVEN}
        [weights.Pick]
        'number below 300' = {{ A = 0, B = 1000, C = 0 }}
        'number 300 to 399' = {{ A = 0, B = 1000, C = 0 }}"
    ));
    let counter = Sparring::new(10_000, 1).counter(&dojo(1, hands), &pupil, &player(TWO_HABITS));
    // A win in place of a loss is worth 2.
    snapshot!("counter_advice_to_the_trained", counter.to_string());
}

#[test]
fn luck_makes_no_advice() {
    let pupil = player(&format!("{BY_HABIT}\n{EVEN}"));
    for seed in 0..5 {
        let counter = Sparring::new(2_000, seed).counter(&dojo(1, hands), &pupil, &pupil);
        assert!(
            counter.to_string().ends_with("a surely better way to play"),
            "{counter}"
        );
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
