//! `Habits`: what it learns, forgets and saves.

use decision_tree::{Habits, roll};

fn after(memory: u8, choices: impl IntoIterator<Item = usize>) -> Habits<2, 3> {
    let mut habits = Habits::new(memory);
    choices
        .into_iter()
        .for_each(|choice| habits.observe(0, choice));
    habits
}

#[test]
fn an_observation_fades_only_its_own_situation() {
    let mut habits = after(4, [0, 0, 2]);
    assert_eq!(habits.weights(0), [336 + 85, 85, 256 + 85]);
    assert_eq!(habits.weights(1), [85; 3]);
    habits.observe(1, 1);
    assert_eq!(habits.weights(0), [421, 85, 341]);
    assert_eq!(
        [0, 1, 2].map(|choice| habits.percent(1, choice)),
        [16, 66, 16]
    );
}

#[test]
fn a_longer_memory_takes_longer_to_change_its_mind_and_all_forget_in_the_end() {
    let needed = [1, 4, 16, 255].map(|memory| {
        let mut habits = after(memory, [0; 4000]);
        let needed = (1..).find(|_| {
            habits.observe(0, 1);
            habits.percent(0, 1) > habits.percent(0, 0)
        });
        (0..4000).for_each(|_| habits.observe(0, 1));
        assert_eq!(habits.weights(0)[0], 85);
        needed.unwrap()
    });
    // The half-life of a count: ln 2 / -ln(1 - 1 / memory), rounded up.
    assert_eq!(needed, [1, 3, 11, 177]);
}

#[test]
fn predictability_runs_from_a_blind_guess_to_certainty_for_every_memory() {
    for memory in 1..=u8::MAX {
        assert_eq!(after(memory, []).predictability(), 0);
        assert_eq!(after(memory, [1; 2500]).predictability(), 100, "{memory}");
    }
    let random = (0..2000).map(|turn| roll([turn], 3) as usize);
    assert!(after(255, random).predictability() < 10);
}

/// `decision-tree/docs/habits.md` has these figures.
#[test]
fn a_shorter_memory_makes_a_fair_coin_look_more_predictable() {
    let passed_a_tenth_of_the_time = [4, 8, 16].map(|memory| {
        let mut habits = Habits::<1, 2>::new(memory);
        let toss = |turn| {
            habits.observe(0, roll([turn], 2) as usize);
            habits.predictability()
        };
        let mut scores: Vec<_> = (0..50_000).map(toss).collect();
        scores.sort_unstable();
        scores[45_000]
    });
    assert_eq!(passed_a_tenth_of_the_time, [51, 33, 23]);
}

#[test]
fn a_pattern_is_predictable_once_the_situation_tells_it() {
    let (mut blind, mut informed) = (Habits::<1, 2>::new(8), Habits::<2, 2>::new(8));
    for turn in 0..100 {
        blind.observe(0, turn % 2);
        informed.observe((turn + 1) % 2, turn % 2);
    }
    assert_eq!(
        (blind.predictability(), informed.predictability()),
        (0, 100)
    );
}

#[test]
fn an_option_that_pays_outweighs_one_that_is_tried_more() {
    for memory in 2..=u8::MAX {
        let mut mine = Habits::<3, 2>::new(memory);
        mine.observe(0, 1);
        (0..2000).for_each(|turn| mine.observe(1, usize::from(turn % 4 == 0)));
        let [once, often, never] = [0, 1, 2].map(|option| mine.percent(option, 1));
        assert!(once > never && never > often, "{memory}");
    }
}

#[test]
#[should_panic = "a `Habits<2, 3>` has no choice 3"]
fn a_choice_outside_the_table_is_named() {
    after(4, [3]);
}

#[test]
#[should_panic = "a `Habits<2, 3>` has no situation 2"]
fn a_situation_outside_the_table_is_named() {
    _ = after(4, []).weights(2);
}

#[test]
fn the_golden_saves_load_and_are_written_alike() {
    let json = include_str!("../golden/habits.json").trim_end();
    let bytes = include_bytes!("../golden/habits.postcard");
    let habits: Habits<2, 3> = serde_json::from_str(json).unwrap();
    let learnt = after(4, [0, 0, 2]);
    assert_eq!(habits.weights(0), learnt.weights(0));
    assert_eq!(habits.weights(1), [85, 128 + 85, 85]);
    assert_eq!(habits.predictability(), learnt.predictability());
    assert_eq!(serde_json::to_string(&habits).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&habits).unwrap(), bytes);
    assert_eq!(postcard::from_bytes(bytes), Ok(habits));
    assert_eq!(size_of_val(&habits), 2 * 3 * 2 + 4);
}

#[test]
fn a_save_of_another_size_or_with_impossible_numbers_is_refused() {
    for (memory, counts, cause) in [
        (0, "[[0,0]]", "expected a memory of at least 1"),
        (
            1,
            "[]",
            "situations is 0, which does not fit a `Habits<1, 2>`",
        ),
        (1, "[[0,0,0]]", "choices is 3, which does not fit"),
        (1, "[[0,257]]", "257 is more than a memory of 1 can hold"),
    ] {
        let json = format!(r#"{{"memory":{memory},"foreseen":0,"counts":{counts}}}"#);
        let error = serde_json::from_str::<Habits<1, 2>>(&json).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
