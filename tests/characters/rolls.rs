//! Where a character's luck comes from.

use std::collections::BTreeSet;

use decision_tree::{
    file::{Playhead, TreeFile},
    roll,
};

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

/// The frames of each crouch, which a jump ends.
fn crouches(limit: &str, seed: u64) -> Vec<usize> {
    let text = format!("root = 'A'\nmoves.A = [{{ hold = '2', for = {limit} }}, '8']");
    let played = play_on(
        &load(&text).unwrap(),
        &mut Playhead::new(seed),
        &".".repeat(3000),
    );
    let mut lengths = Vec::from_iter(played.split('8').map(|run| run.matches('2').count()));
    lengths.pop();
    lengths
}

#[test]
fn a_for_with_two_ends_rolls_each_length_from_one_to_the_other() {
    let lengths = crouches("{ from = 2, to = '1 + 3' }", 1);
    assert!(lengths.iter().all(|length| (2..=4).contains(length)));
    for length in 2..=4 {
        let times = lengths.iter().filter(|&&rolled| rolled == length).count();
        assert!(times.abs_diff(lengths.len() / 3) < 52, "{length}: {times}");
    }
    assert_ne!(lengths, crouches("{ from = 2, to = 4 }", 2));
    // Peers and replays depend on these.
    assert_eq!(lengths[..8], [2, 4, 2, 4, 3, 3, 3, 4]);
}

#[test]
fn ends_that_are_worked_out_in_play_are_clamped_and_from_wins() {
    assert!(
        crouches("{ from = 3, to = 'gap - 5' }", 1)
            .iter()
            .all(|&length| length == 3)
    );
    assert_eq!(crouches("{ from = 3, to = '4 - 2' }", 1)[0], 3);
    let lengths = crouches("{ from = 'gap - 500', to = 1 }", 1);
    assert_eq!(lengths.iter().max(), Some(&1));
    assert_fair(|seed| {
        let text = "root = 'A'\nmoves.A = [{ hold = '2', for = { from = -9, to = 1 } }, '8']";
        play_on(&load(text).unwrap(), &mut Playhead::new(seed), ".") == "2"
    });
}

#[test]
fn each_end_of_a_for_counts_in_the_fingerprint() {
    let limits = [
        "2",
        "{ from = 2, to = 2 }",
        "{ from = 2, to = 3 }",
        "{ from = 1, to = 3 }",
    ];
    let fingerprints = limits.map(|limit| {
        let text = format!("root = 'A'\nmoves.A = {{ hold = '2', for = {limit} }}");
        let file: TreeFile = text.parse().unwrap();
        file.fingerprint(&file.knobs())
    });
    assert_eq!(BTreeSet::from(fingerprints).len(), limits.len());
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
