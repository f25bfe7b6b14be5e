//! The duel's CPU, on the frames of a real match.

use std::hint::black_box;

use examples::duel::{Fighter, Game, Input, Phase, Player, Role, cpu::Cpu};

use crate::contest::{Contests, contestant, digest};

pub fn enter(contests: &mut Contests) {
    let (start, frames) = first_round();
    let count = frames.len();
    let tick = move || {
        let mut cpu = start;
        digest(
            frames
                .iter()
                .map(|&(frame, [me, foe])| (cpu.input(frame, me, foe) == Input::Wait).into()),
        )
    };
    let mut cpu = start;
    let snapshot_and_restore = move || {
        for _ in 0..count {
            let snapshot = *black_box(&cpu);
            cpu = *black_box(&snapshot);
        }
        0
    };
    println!("The duel's CPU is {} bytes.", size_of::<Cpu>());
    contests.compare(
        "the duel's CPU",
        vec![
            contestant("a tick", count, tick),
            contestant("snapshot and restore", count, snapshot_and_restore),
        ],
    );
}

/// The left CPU as it starts a match, and what it is shown on each frame of the first round.
fn first_round() -> (Cpu, Vec<(u32, [Fighter; 2])>) {
    let mut game = Game::new([Role::HARD; 2], 1);
    let Player::Cpu(start) = game.players[0] else {
        unreachable!("both sides are CPUs")
    };
    let (round, mut frames, mut replay) = (game.bout.round, Vec::new(), start);
    while game.bout.round == round {
        if game.bout.phase == Phase::Fight {
            assert_eq!(
                Player::Cpu(replay),
                game.players[0],
                "the replay left the match"
            );
            let (frame, [me, foe]) = (game.bout.frame, game.bout.fighters);
            replay.input(frame, me, foe);
            frames.push((frame, [me, foe]));
        }
        game.advance([Input::Wait; 2]);
    }
    (start, frames)
}
