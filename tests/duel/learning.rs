//! The CPU learns: loops stop working, and a player who varies still wins.

use decision_tree::{
    file::TreeFile,
    spar::{Sparring, Tally},
};
use examples::duel::{
    Action, Fighter, Game, Pairing, Phase, Player, REACH, REPERTOIRE, Role, STAGE, Series, Tactics,
    cpu::{Beliefs, Cpu, Level},
};

use crate::varied::Varied;

/// Each line is a script that a search found, against this CPU or one with a hole that it lacks.
const EXPLOITS: &str = include_str!("exploits.txt");
const LOOP: &str = "advance until in reach, cut high for 46, retreat for 73";

fn against(cpu: Role, script: &str) -> Pairing {
    Pairing::from([Role::Human, cpu]).with_script(0, &REPERTOIRE.parse(script).unwrap())
}

fn beliefs(game: &Game) -> Beliefs {
    let Player::Cpu(cpu) = &game.players[1] else {
        panic!("the right side is a CPU")
    };
    cpu.beliefs()
}

#[test]
fn it_reads_a_loop_and_remembers_it_in_the_next_round() {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    let pairing = against(Role::NORMAL, "advance until in reach, cut high for 1");
    pairing.play(1, |game| match (game.bout.round, game.bout.phase) {
        (1, Phase::Fight) => first.push(beliefs(game).read),
        (2, Phase::Fight) => second.push(beliefs(game).read),
        _ => {}
    });
    assert_eq!(first[0], 0);
    assert!(second[1] > 50, "{}", second[1]);
    assert_eq!(first.last(), second.get(1));
}

#[test]
fn it_learns_nothing_before_it_could_have_seen_it() {
    let me = Fighter::default();
    let standing = Fighter {
        ground: STAGE - REACH - me.ground,
        ..me
    };
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let (mut attacked, mut left_alone) = (Cpu::new(level, 1), Cpu::new(level, 1));
        let parted = (0..200).find(|&frame| {
            let cutting = Fighter {
                action: Action::Cut,
                frame: 28,
                actions: 1,
                ..standing
            };
            attacked.input(frame, me, if frame < 100 { standing } else { cutting });
            left_alone.input(frame, me, standing);
            attacked.beliefs() != left_alone.beliefs()
        });
        assert_eq!(parted, Some(100 + u32::from(level.skill().delay)));
    }
}

#[test]
fn the_loop_that_beats_the_classic_cpu_mostly_loses() {
    let series = Series::play(&against(Role::NORMAL, LOOP), 20, 1);
    assert!(series.wins[0] < 5, "{}", series.tally());
}

#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn no_pinned_script_beats_normal_or_hard() {
    for script in EXPLOITS.lines() {
        for (cpu, most) in [(Role::NORMAL, 0.5), (Role::HARD, 0.25)] {
            let tally = Series::play(&against(cpu, script), 1000, 2).tally();
            assert!(
                tally.rate() <= most,
                "{script} wins {tally} against {cpu:?}"
            );
        }
    }
}

fn varied_against(cpu: Role, tactics: Option<&Tactics>, longest_pause: Option<u32>) -> Tally {
    Sparring::new(1000, 2).quiet().series(|seed| {
        if Varied::beats(cpu, tactics, longest_pause, seed) {
            1
        } else {
            -1
        }
    })
}

fn classic() -> Tactics {
    let file: TreeFile = include_str!("../../examples/duel/classic.toml")
        .parse()
        .unwrap();
    Tactics::of_file(Level::Normal, &file, &file.knobs()).unwrap()
}

/// With `--nocapture`, this and the next print the figures of `decision-tree/docs/duel.md`.
#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn a_player_who_varies_still_beats_normal() {
    let classic = classic();
    for longest_pause in [20, 40, 60, 90] {
        let [now, before] = [None, Some(&classic)]
            .map(|cpu| varied_against(Role::NORMAL, cpu, Some(longest_pause)));
        println!("pauses up to {longest_pause}: {now}, and against the classic CPU {before}");
        // One who hardly pauses has a rhythm, and is read.
        let fair = if longest_pause == 20 {
            0.4..=0.75
        } else {
            0.55..=0.75
        };
        assert!(fair.contains(&now.rate()), "{now}");
    }
}

/// The rules have no throw and no feint, so nothing that the CPU learns opens a turtle up.
#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn a_turtle_does_no_better_than_against_the_classic_cpu() {
    let [normal, hard] = [Role::NORMAL, Role::HARD].map(|cpu| varied_against(cpu, None, None));
    let before = varied_against(Role::NORMAL, Some(&classic()), None);
    println!("a turtle: {normal}, against hard {hard}, and against the classic CPU {before}");
    assert!(normal.rate() <= before.interval().1 && hard.rate() < normal.rate());
}
