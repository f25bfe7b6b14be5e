//! The CPU plays fair, and its levels are in order.

use std::collections::HashMap;

use decision_tree::Coverage;
use examples::duel::{
    Action, Fighter, Game, Height, Input, Phase, Player, REACH, Role, STAGE, Series,
    cpu::{Cpu, Level, TACTICS},
};

fn series(roles: [Role; 2], seed: u64, matches: u32) -> Series {
    let mut series = Series::new(roles, seed);
    (0..matches).for_each(|_| series.play_match());
    series
}

fn check_ladder(matches: u32) {
    for roles in [[Role::NORMAL, Role::EASY], [Role::HARD, Role::NORMAL]] {
        let series = series(roles, 1, matches);
        assert!(series.wins[0] * 100 >= matches * 75, "{series:?}");
        assert!(series.timed_out * 100 <= matches * 2, "{series:?}");
        assert_eq!(series.coverage.unreached(), []);
    }
}

#[test]
fn each_level_beats_the_one_below() {
    check_ladder(50);
}

#[test]
#[ignore = "slow in a debug build; .ci/run runs it"]
fn each_level_beats_the_one_below_over_a_thousand_matches() {
    check_ladder(1000);
}

#[test]
fn the_seed_decides_a_series() {
    let play = |seed| series([Role::HARD, Role::EASY], seed, 2).coverage;
    assert_eq!(play(5), play(5));
    assert_ne!(play(5), play(6));
}

#[test]
fn it_first_answers_a_cut_exactly_its_delay_later() {
    let me = Fighter::default();
    let standing = Fighter {
        ground: STAGE - REACH - me.ground,
        ..me
    };
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        let earliest = (0..100).filter_map(|seed| {
            let (mut attacked, mut left_alone) = (Cpu::new(level, seed), Cpu::new(level, seed));
            (0..30).find(|&frame| {
                let cutting = Fighter {
                    action: Action::Cut,
                    frame,
                    ..standing
                };
                attacked.input(frame.into(), me, cutting)
                    != left_alone.input(frame.into(), me, standing)
            })
        });
        assert_eq!(earliest.min(), Some(level.skill().delay));
    }
}

#[test]
fn it_rolls_once_for_an_attack_however_often_it_is_asked() {
    let mut game = Game::new([Role::HARD; 2], 2);
    let mut answers = HashMap::new();
    while game.bout.phase != Phase::RoundOver {
        game.advance([Input::Wait; 2]);
        let Player::Cpu(cpu) = &game.players[0] else {
            panic!("hard is a CPU")
        };
        let Some(mut sight) = cpu.decision().map(|decision| decision.sight) else {
            continue;
        };
        sight.frame = game.bout.frame;
        let leaf = TACTICS.evaluate(&sight);
        if leaf.full_name().contains("Defend") {
            assert_eq!(*answers.entry(sight.foe.actions).or_insert(leaf), leaf);
        }
    }
    assert!(answers.len() > 1);
}

#[test]
fn it_lunges_only_after_a_hit_and_drops_its_plan_when_stunned() {
    let mut game = Game::new([Role::HARD; 2], 4);
    let (mut lunges, mut interruptions) = (0, 0);
    while !game.bout.is_over() {
        let before = game.bout;
        game.advance([Input::Wait; 2]);
        let (was, is) = (before.fighters[0], game.bout.fighters[0]);
        if was.action == Action::Cut && is.action == Action::Lunge {
            assert!(was.connected);
            lunges += 1;
        }
        if let Player::Cpu(cpu) = &game.players[0]
            && before.phase == Phase::Fight
            && was.is_stunned()
        {
            assert_eq!(cpu.backtrace().frames().len(), 1, "{}", cpu.backtrace());
            interruptions += 1;
        }
    }
    assert!(lunges > 0 && interruptions > 0);
}

#[test]
fn hard_wins_most_matches_against_one_key_mashed_on_every_frame() {
    for height in [Height::High, Height::Low] {
        let wins = (0..20).filter(|&seed| {
            let mut game = Game::new([Role::Human, Role::HARD], seed);
            while !game.bout.is_over() {
                let [me, foe] = game.bout.fighters;
                let input = if me.gap(&foe) > REACH {
                    Input::Advance
                } else {
                    Input::Cut(height)
                };
                game.advance([input, Input::Wait]);
            }
            game.bout.match_leader() == Some(0)
        });
        let wins = wins.count();
        assert!(wins < 10, "{height:?} cuts won {wins} of 20");
    }
}

/// A plan that ended before its first yield would be chosen again and again within the frame.
#[test]
fn whatever_it_sees_one_decision_gives_an_input() {
    use Action::*;
    let stunned = Fighter {
        action: Hit,
        ..Fighter::default()
    };
    // No rule leaves a fighter in a stun that has run out, but a damaged save can.
    let overdue = Fighter {
        frame: 99,
        ..stunned
    };
    let mut coverage = Coverage::new(&TACTICS);
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        for action in [
            Stand, Advance, Retreat, Cut, Lunge, Parry, Hit, Reel, Stagger,
        ] {
            for gap in [REACH, REACH + 1, REACH + 20, REACH + 21] {
                for frame in 0..60 {
                    let foe = Fighter {
                        ground: STAGE - gap - stunned.ground,
                        action,
                        frame,
                        ..Fighter::default()
                    };
                    let mut cpu = Cpu::new(level, frame.into());
                    (0..30).for_each(|now| _ = cpu.input(now, stunned, foe));
                    for me in [Fighter::default(), overdue] {
                        let mut cpu = cpu;
                        cpu.input(30, me, foe);
                        coverage.record(cpu.decision().unwrap().leaf).unwrap();
                    }
                }
            }
        }
    }
    assert_eq!(coverage.unreached(), []);
}
