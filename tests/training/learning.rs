//! What `train` changes, and what it does not.

use decision_tree::spar::Sparring;

use crate::{
    games::{character, harvest, leduc, matrix::Matrix, odds},
    scripted::{EVEN, dojo, hands, player, saved, words},
};

/// B is best below 500, and C from there up.
fn by_number(number: u32, inputs: [usize; 2]) -> i32 {
    let [ours, theirs] = inputs.map(|input| i32::from(input == 1 + number as usize / 500));
    ours - theirs
}

#[test]
fn it_finds_a_mixed_equilibrium_from_a_lopsided_start() {
    let rock = player(&format!(
        "{EVEN}\n[weights.Pick]\nalways = {{ A = 8, B = 1, C = 1 }}"
    ));
    let [trained] = Sparring::new(20_000, 1).train(&dojo(1, hands), [&rock]);
    for odds in odds(&trained, "Pick", &0) {
        assert!((odds - 1.0 / 3.0).abs() < 0.05, "{odds}");
    }
}

#[test]
fn the_scale_of_the_lead_changes_nothing() {
    let small = Matrix(vec![vec![3, -1], vec![-2, 1]]);
    let large = Matrix(
        small
            .0
            .iter()
            .map(|row| {
                row.iter()
                    .map(|payoff| (payoff << 20) + 5_000_000)
                    .collect()
            })
            .collect(),
    );
    let [small, large] = [small, large].map(|matrix| {
        let [trained] = Sparring::new(15_000, 1).train(&matrix.dojo(), [&matrix.novice()]);
        odds(&trained, "Row", &0)
    });
    assert!((small[0] - large[0]).abs() < 0.005, "{small:?} {large:?}");
    assert!((small[0] - 3.0 / 7.0).abs() < 0.06, "{small:?}");
}

#[test]
fn it_waits_for_the_last_frame_and_passes_up_a_bait() {
    let dojo = harvest::dojo(harvest::Rules {
        frames: 600,
        bait: 50,
    });
    let [trained] = Sparring::new(4_000, 1).train(&dojo, [&harvest::novice()]);
    assert!(
        harvest::skill(&trained, "Sow") > 0.6,
        "{}",
        harvest::skill(&trained, "Sow")
    );
}

#[test]
fn a_row_is_not_credited_with_what_makes_its_if_true() {
    // Whoever sees a high number gains whatever it does, and there C costs a little.
    struct Gift(u32, Option<i32>);
    impl decision_tree::spar::Game for Gift {
        type Sight = u32;
        type Input = usize;
        fn sight(&self, side: usize) -> u32 {
            [self.0, 999 - self.0][side]
        }
        fn advance(&mut self, [ours, theirs]: [usize; 2]) {
            self.1 = Some(
                if self.0 >= 500 { 10 } else { -10 }
                    + 4 * (i32::from(theirs == 2) - i32::from(ours == 2)),
            );
        }
        fn lead(&self) -> i32 {
            self.1.unwrap_or(0)
        }
        fn is_over(&self) -> bool {
            self.1.is_some()
        }
    }
    let dojo =
        decision_tree::spar::Dojo::new(|seed, _| Gift(decision_tree::roll([seed], 1000), None));
    let novice = player("learn = ['A', { do = 'C', if = 'number >= 500' }]");
    let [trained] = Sparring::new(10_000, 1).train(&dojo, [&novice]);
    assert!(
        odds(&trained, "Pick", &900)[1] < 0.15,
        "{:?}",
        odds(&trained, "Pick", &900)
    );
}

#[test]
fn a_seldom_met_situation_has_no_line_and_borrows() {
    let node = &format!("by = [{{ fact = 'number', bands = [500, 999] }}]\n{EVEN}");
    let [trained] = Sparring::new(3_000, 1).train(&dojo(1, by_number), [&player(node)]);
    let text = saved(node, &trained);
    assert!(
        text.contains("\"number 500 to 998\"") && !text.contains("\"number 999 up\""),
        "{text}"
    );
    assert!(
        odds(&trained, "Pick", &0)[1] > 0.9 && odds(&trained, "Pick", &999)[2] > 0.9,
        "{text}"
    );

    let reloaded = character(&words(), &text);
    for number in [0, 500, 999] {
        assert_eq!(
            odds(&reloaded, "Pick", &number),
            odds(&trained, "Pick", &number)
        );
    }
}

#[test]
fn it_goes_on_from_the_weights_that_are_there() {
    let node = &format!("by = [{{ fact = 'number', bands = [1000] }}]\n{EVEN}");
    let weights = "[weights.Pick]\n'number below 1000' = { A = 0, B = 9, C = 1 }\n'number 1000 up' = { A = 7, B = 0, C = 0 }";
    let start = player(&format!("{node}\n{weights}"));
    let [trained] = Sparring::new(200, 1).train(&dojo(1, by_number), [&start]);
    assert!(odds(&trained, "Pick", &0)[1] > 0.8);
    // No match shows such a number.
    assert_eq!(odds(&trained, "Pick", &1000), [1.0, 0.0, 0.0]);
}

#[test]
fn a_pupil_has_no_noise_and_gets_it_back() {
    let noisy = &format!("noise = 60\n{EVEN}");
    let dojo = dojo(1, |_, [ours, theirs]| ours as i32 - theirs as i32);
    let [[plain], [trained]] =
        [EVEN, noisy].map(|node| Sparring::new(2_000, 1).train(&dojo, [&player(node)]));
    assert_eq!(saved(EVEN, &trained), saved(EVEN, &plain));
    assert!((odds(&trained, "Pick", &0)[0] - 0.2 - 0.4 * odds(&plain, "Pick", &0)[0]).abs() < 1e-9);
}

#[test]
fn only_the_seed_decides_the_result() {
    let train = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let [trained] =
            pool.install(|| Sparring::new(1_000, seed).train(&leduc::dojo(), [&leduc::novice()]));
        leduc::exploitability(&trained)
    };
    assert_eq!(train(1, 1), train(5, 1));
    assert_ne!(train(1, 1), train(1, 2));
}

#[test]
fn a_roster_of_any_length_comes_back_in_order() {
    let dojo = dojo(1, |_, [ours, theirs]| ours as i32 - theirs as i32);
    let roster = Vec::from(
        [
            "learn = ['A', 'B']",
            "learn = ['C', 'A']",
            "learn = ['B', 'C']",
        ]
        .map(player),
    );
    let sparring = Sparring::new(3_000, 1);
    let trained: Vec<_> = sparring.train(&dojo, &roster);
    let firsts = Vec::from_iter(trained.iter().map(|trained| odds(trained, "Pick", &0)[0]));
    assert!(
        firsts[0] < 0.1 && firsts[1] > 0.9 && firsts[2] < 0.1,
        "{firsts:?}"
    );

    let [_, from_array, _] = sparring.train(&dojo, [&roster[0], &roster[1], &roster[2]]);
    let from_references = sparring.train(&dojo, Vec::from_iter(&roster));
    for again in [&from_array, &from_references[1]] {
        assert_eq!(odds(again, "Pick", &0)[0], firsts[1]);
    }
}

#[test]
fn one_trains_among_others_that_need_not_learn() {
    let rock = player("first = [{ do = 'A' }]");
    let trained = Sparring::new(10_000, 1).train_among(&dojo(1, hands), &player(EVEN), [&rock]);
    let [rock, paper, scissors] = odds(&trained, "Pick", &0)[..] else {
        unreachable!()
    };
    // It meets itself too, so scissors are worth something.
    assert!(paper > 0.7 && rock < 0.1, "{rock} {paper} {scissors}");
}

#[test]
fn memory_does_not_grow_with_the_budget() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let (dojo, novice) = (dojo(20, hands), player(EVEN));
    let [short, long] = [200, 2_000].map(|matches| {
        let train = || _ = Sparring::new(matches, 1).quiet().train(&dojo, [&novice]);
        pool.install(|| allocation_counter::measure(train))
            .bytes_max
    });
    assert!(short > 0 && long < short + short / 10, "{short} {long}");
}

#[test]
fn a_strong_row_with_an_if_leaves_the_odds_of_the_others() {
    // C beats all where it is offered. Otherwise B beats A.
    let dojo = dojo(1, |_, inputs| match inputs {
        [2, 2] => 0,
        [2, _] => 3,
        [_, 2] => -3,
        [ours, theirs] => ours as i32 - theirs as i32,
    });
    let novice = player("learn = ['A', 'B', { do = 'C', if = 'number < 700' }]");
    let [trained] = Sparring::new(20_000, 2).train(&dojo, [&novice]);
    let (with, without) = (odds(&trained, "Pick", &0), odds(&trained, "Pick", &999));
    assert!(with[2] > 0.98 && without[1] > 0.9, "{with:?} {without:?}");
}

#[test]
fn it_learns_to_punish_a_foe_who_repeats_itself() {
    /// Rock, paper, scissors. A side sees 1 + the hand that its foe has shown five times running, or 0.
    #[derive(Default)]
    struct Streaks {
        runs: [(usize, u32); 2],
        frame: u32,
        lead: i32,
    }
    impl decision_tree::spar::Game for Streaks {
        type Sight = u32;
        type Input = usize;
        fn sight(&self, side: usize) -> u32 {
            let (hand, times) = self.runs[1 - side];
            u32::from(times >= 5) * (1 + hand as u32)
        }
        fn advance(&mut self, inputs: [usize; 2]) {
            for (run, hand) in self.runs.iter_mut().zip(inputs) {
                *run = (hand, 1 + u32::from(run.0 == hand) * run.1);
            }
            self.lead += hands(0, inputs);
            self.frame += 1;
        }
        fn lead(&self) -> i32 {
            self.lead
        }
        fn is_over(&self) -> bool {
            self.frame == 30
        }
    }
    let novice = player(&format!(
        "by = [{{ fact = 'number', bands = [1, 2, 3] }}]\n{EVEN}"
    ));
    let dojo = decision_tree::spar::Dojo::new(|_, _| Streaks::default());
    let [trained] = Sparring::new(4_000, 1).train(&dojo, [&novice]);
    for hand in 0..3 {
        let answer = (0..3).find(|&ours| hands(0, [ours, hand]) > 0).unwrap();
        let odds_at = |sight| odds(&trained, "Pick", &sight);
        assert!(odds_at(1 + hand as u32)[answer] > 0.55, "{hand}");
        assert!((odds_at(0)[hand] - 1.0 / 3.0).abs() < 0.08, "{hand}");
    }
}
