//! Counters, and their advice.

use decision_tree::spar::Sparring;
use tests::snapshot;

use crate::{
    games::{odds, orchard},
    scripted::{EVEN, dojo, hands, player},
};

#[test]
fn it_reacts_to_a_habit_and_says_where() {
    let target = player(
        "first = [{ do = 'A', if = 'number < 300' }, { do = 'C', if = 'number < 400' }, { do = 'Any' }]
        [nodes.Any]
        chance = [{ do = 'A', weight = 1 }, { do = 'B', weight = 1 }, { do = 'C', weight = 1 }]",
    );
    let pupil = player(&format!(
        "by = [{{ fact = 'number', bands = [300, 400] }}]\n{EVEN}"
    ));
    let counter = Sparring::new(10_000, 1).counter(&dojo(1, hands), &pupil, &target);
    assert!(odds(counter.character(), "Pick", &0)[1] > 0.99);
    assert!(odds(counter.character(), "Pick", &350)[0] > 0.99);
    let (low, high) = counter.tally().interval();
    assert!(low < 0.7 && 0.7 < high, "{}", counter.tally());
    snapshot!("counter_advice", counter.to_string());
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
