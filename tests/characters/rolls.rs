//! Where a character's luck comes from.

use decision_tree::{file::Playhead, roll};

use crate::fixtures::{Cpu, Sight, bout, load, play_on, ryu, sights, words};

const COIN: &str = "root = 'N'\n[nodes.N]\nchance = [{ do = 'Taunt', weight = 1 }, { do = 'Throw', weight = 1 }]\n";
const TOSSES: usize = 4000;

fn toss(cpu: &Cpu, playhead: &mut Playhead) -> bool {
    play_on(cpu, playhead, ".") == "5T"
}

/// Within four standard deviations of half.
#[track_caller]
fn assert_fair(mut toss: impl FnMut(u64) -> bool) {
    let heads = (0..TOSSES as u64).filter(|&nth| toss(nth)).count();
    assert!(heads.abs_diff(TOSSES / 2) < 127, "{heads}");
}

#[test]
fn a_chance_with_no_key_rolls_afresh_each_time() {
    let (coin, mut playhead) = (load(COIN).unwrap(), Playhead::new(0));
    assert_fair(|_| toss(&coin, &mut playhead));
    assert_fair(|_| toss(&coin, &mut playhead) == toss(&coin, &mut playhead));
}

#[test]
fn playheads_with_other_seeds_are_independent_even_a_frame_apart() {
    let coin = load(COIN).unwrap();
    assert_fair(|seed| toss(&coin, &mut Playhead::new(seed)));
    assert_fair(|seed| toss(&coin, &mut Playhead::new(seed)) == (roll([seed], 2) == 0));
    for lead in ["", ".", ".."] {
        let [mut one, mut other] = [0, 1].map(Playhead::new);
        play_on(&coin, &mut one, lead);
        assert_fair(|_| toss(&coin, &mut one) == toss(&coin, &mut other));
    }
    assert_eq!(bout(&ryu(), 1), bout(&ryu(), 1));
    assert_ne!(bout(&ryu(), 1), bout(&ryu(), 2));
}

#[test]
fn a_restart_brings_new_rolls_even_if_none_was_made() {
    let coin = load(COIN).unwrap();
    let mut playhead = Playhead::new(0);
    assert_fair(|_| {
        let before = toss(&coin, &mut { playhead });
        playhead.restart();
        before == toss(&coin, &mut { playhead })
    });
}

#[test]
fn a_chance_with_a_key_picks_as_in_a_tree_whatever_the_seed() {
    let text = format!("{COIN}key = ['gap']");
    let tree = words().load(&text).unwrap();
    let expected = Vec::from_iter(sights().map(|mut sight| tree.run(&mut sight)));
    for seed in [1, 2] {
        assert_eq!(bout(&load(&text).unwrap(), seed), expected);
    }
}

#[test]
fn odds_are_given_for_the_rows_of_every_kind_of_node() {
    let (cpu, sight) = (ryu(), Sight::at(30));
    let odds = |node| cpu.odds(node, &sight);
    assert_eq!(odds("Ender").unwrap(), [("Fireball", 0.7), ("Taunt", 0.3)]);
    assert_eq!(odds("Mix-up").unwrap(), [("Walk", 0.5), ("Throw", 0.5)]);
    assert_eq!(odds("Wake-up").unwrap(), [("Taunt", 1.0), ("Mix-up", 0.0)]);
    assert_eq!(
        odds("Tactics").unwrap(),
        [("Guard", 0.0), ("Wake-up", 0.0), ("Neutral", 1.0)]
    );
    assert_eq!(
        [odds("Guard"), odds("Taunt"), odds("neutral")],
        [None, None, None]
    );
}
