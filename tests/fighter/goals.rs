//! How good the shipped characters are, on seeds that training never saw.
//!
//! `cargo test --release --test fighter -- --ignored --nocapture` prints the figures of the manual.

use decision_tree::spar::Sparring;
use examples::fighter::{Cpu, LEVELS, Roster, Round, Who, choices, dojo, haunt, load};

use crate::{
    UNSEEN, by_hand,
    scorecard::{Scorecard, Share},
    top,
};

fn rate(a: &Cpu, b: &Cpu) -> f64 {
    let dojo = dojo();
    Sparring::new(4_000, UNSEEN)
        .quiet()
        .series(|seed| dojo.play(a, b, seed))
        .rate()
}

#[test]
#[ignore = "needs --release"]
fn training_beats_a_careful_guess_and_neither_character_rules() {
    let rates = Who::ALL.map(|who| rate(&top(who), &by_hand(who)));
    println!("Ember and Flint beat their hand-weighted twins {rates:.3?}");
    let rate = rate(&top(Who::Ember), &top(Who::Flint));
    println!("Ember beats Flint {rate:.3}");
    assert!(rates.iter().all(|&rate| rate >= 0.85));
    assert!((0.4..=0.6).contains(&rate));
}

fn counter_rate(pupil: &Cpu, target: &Cpu) -> f64 {
    let sparring = Sparring::new(20_000, UNSEEN).quiet();
    sparring.counter(&dojo(), pupil, target).tally().rate()
}

#[test]
#[ignore = "needs --release"]
fn a_counter_routs_the_guess_but_not_the_trained() {
    for who in Who::ALL {
        let pupil = load(Roster::default().untrained(who)).unwrap();
        let [guess, trained] = [by_hand(who), top(who)].map(|target| counter_rate(&pupil, &target));
        println!(
            "{who:?}'s counter wins {guess:.3} against the guess, and {trained:.3} against the trained"
        );
        assert!(guess >= 0.97 && trained <= 0.6);
    }
}

#[test]
#[ignore = "needs --release"]
fn a_counter_gains_little_from_the_trained_weights() {
    let rates = Who::ALL.map(|who| counter_rate(&top(who), &top(who)));
    println!("from the trained weights, Ember's and Flint's counters win {rates:.3?}");
    assert!(rates.iter().all(|&rate| rate <= 0.6));
}

#[test]
#[ignore = "needs --release"]
fn the_levels_are_evenly_spaced() {
    for who in Who::ALL {
        let level = |level| Roster::default().level(who, level).unwrap();
        let mut steps: Vec<_> = (1..LEVELS)
            .map(|below| rate(&level(below + 1), &level(below)))
            .collect();
        println!("{who:?}'s steps are {steps:.3?}");
        steps.sort_by(f64::total_cmp);
        assert!(steps[0] > 0.55 && steps[LEVELS - 2] - steps[0] <= 0.1);
    }
}

#[test]
#[ignore = "needs --release"]
fn the_top_level_plays_the_whole_game() {
    for who in Who::ALL {
        let [mut mirror, mut top_card, mut beginner] = [(); 3].map(|()| Scorecard::default());
        mirror.add([&top(who), &top(who)], UNSEEN..UNSEEN + 1000);
        for foe in Who::ALL
            .into_iter()
            .flat_map(|foe| [top(foe), by_hand(foe)])
        {
            top_card.add([&top(who), &foe], UNSEEN..UNSEEN + 500);
            beginner.add(
                [&Roster::default().level(who, 1).unwrap(), &foe],
                UNSEEN..UNSEEN + 500,
            );
        }
        println!(
            "{who:?} against itself: {} frames a round, time-outs {:?}",
            mirror.frames / 1000,
            mirror.time_outs
        );
        println!("{who:?} at level 8: {top_card:#?}\nand at level 1: {beginner:#?}");
        assert!(mirror.time_outs.rate() <= 0.05);
        let skills = |card: &Scorecard| {
            [
                &card.blocks,
                &card.punishes,
                &card.anti_airs,
                &card.confirms,
            ]
            .map(Share::rate)
        };
        for (top, beginner) in skills(&top_card).into_iter().zip(skills(&beginner)) {
            assert!(top > 0.5 && beginner < top);
        }
        assert!(top_card.blunders.rate() < 0.1);
        assert!(top_card.mix_ups.shares()[2].1 > 0.1, "it has three mix-ups");
        assert!(top_card.attacks.shares()[0].1 < 0.4, "no attack rules");
    }
}

/// The ghost sees only the stick and buttons, as it does of a human.
#[test]
#[ignore = "needs --release"]
fn a_ghost_plays_like_its_original() {
    for (who, other) in [(Who::Ember, Who::Flint), (Who::Flint, Who::Ember)] {
        let (original, third) = (by_hand(who), by_hand(other));
        let ghost_of = |rounds: std::ops::Range<u64>| {
            let mut ghost = Roster::default().new_ghost(who).unwrap();
            rounds.for_each(|seed| haunt(&mut ghost, &Round::play([&original, &third], seed), 0));
            ghost.character()
        };
        let plain = load(Roster::default().untrained(who)).unwrap();
        let moves = |cpu: Cpu| {
            let rounds = (UNSEEN..UNSEEN + 300).map(|seed| Round::play([&cpu, &third], seed));
            Vec::from_iter(
                rounds
                    .flat_map(|round| choices(&plain, &round, 0))
                    .map(|choice| (choice.node, choice.row)),
            )
        };
        let known: std::collections::BTreeSet<_> = moves(original.clone()).into_iter().collect();
        let mut strange = Share::default();
        moves(ghost_of(0..3))
            .iter()
            .for_each(|made| strange.count(!known.contains(made)));
        let theirs = rate(&original, &third);
        let ours = [0, 30, 60, 90, 120].map(|first| rate(&ghost_of(first..first + 30), &third));
        println!(
            "{who:?}'s ghosts: strange moves {strange:?}; they win {ours:.3?}, and the original {theirs:.3}"
        );
        assert!(strange.rate() <= 0.05);
        assert!(ours.iter().all(|ours| (ours - theirs).abs() <= 0.1));
    }
}
