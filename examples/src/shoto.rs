//! Flint of [the fighter](crate::fighter), with his motions played from Rust and not from a file: a
//! charge held during jabs, a rush, and a reversal that ends on the frame he gets up.

use std::{fmt, sync::LazyLock};

use decision_tree::{
    Controls, DecisionTree, Motion, behavior, perform, record::Recorder, spar::Game, tree,
};

use crate::fighter::{Fight, LEAST_DELAY, NOTATION, Pose, Sight, Who};

const CHARGE: Motion = NOTATION.motion("[4]");
const JAB: Motion = NOTATION.motion("P, 5{15}");
const BOOM: Motion = NOTATION.motion("5{3}, 6P");
const TACKLE: Motion = NOTATION.motion("236K");
const SOMERSAULT: Motion = NOTATION.motion("[2]8K");

const FAR: i32 = 150;

static TACTICS: LazyLock<DecisionTree<Sight, Move>> = LazyLock::new(|| {
    tree! { <Sight, Move>
        node("Down?", |s| if s.pose == Pose::Down { "Reversal" } else { "Far?" }) {
            leaf("Reversal", |_| reversal().into()),
            node("Far?", |s| if s.gap() >= FAR { "Boom" } else { "Tackle" }) {
                leaf("Boom", |_| boom().into()),
                leaf("Tackle", |_| tackle().into()),
            },
        }
    }
});

behavior!(
    enum Move {
        Boom,
        Tackle,
        Reversal,
    }

    /// Plays one move after another, until a knockdown cuts one short.
    pub fn shoto(sight: &mut Sight) -> Yields<Pad> {
        loop {
            let was_down: bool = sight.pose == Pose::Down;
            let chosen: Move = TACTICS.run(sight);
            chosen
                .map_yield(|now| Pad(now.mirrored_if(sight.faces_left)))
                .until(|| !was_down && sight.pose == Pose::Down)
                .await;
        }
    }

    fn boom(_: &Sight) -> Yields<Controls> {
        race!(perform(CHARGE), jabs())
            .map_yield(|(stick, button)| stick | button)
            .await;
        perform(BOOM).await;
        wait_until(0).await;
    }

    fn jabs(_: &Sight) -> Yields<Controls> {
        loop {
            perform(JAB).await;
        }
    }

    fn tackle(_: &Sight) -> Yields<Controls> {
        perform(TACKLE).await;
        wait_until(0).await;
    }

    fn reversal(_: &Sight) -> Yields<Controls> {
        wait_until(SOMERSAULT.frames() as i32 - 1).await;
        perform(SOMERSAULT).await;
        wait_until(0).await;
    }

    /// Until he is only so many frames from being able to act.
    fn wait_until(sight: &Sight, busy: i32) -> Yields<Controls> {
        while sight.busy > busy {
            yield Controls::NEUTRAL;
        }
    }
);

/// What reaches the game: 6 is now to the right of the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pad(pub Controls);

impl fmt::Debug for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        NOTATION.spell(self.0).fmt(f)
    }
}

/// Ember, on the left, walks in, blocks his fireball and his rush, and sweeps him.
const EMBER: Motion = NOTATION.motion("6{28}, 1{98}, 3K, 5{88}");

/// Plays against that, and gives the fight after each frame.
pub fn exchange(recorder: &mut Recorder) -> Vec<Fight> {
    let mut cpu = shoto();
    let mut fight = Fight::new([Who::Ember, Who::Flint], [LEAST_DELAY; 2], 0);
    let frames = (0..EMBER.frames()).map_while(|frame| {
        let Pad(flint) = recorder.frame(frame, || cpu.tick(&mut fight.sight(1)))?;
        fight.advance([EMBER.at(frame)?, flint]);
        Some(fight)
    });
    frames.collect()
}
