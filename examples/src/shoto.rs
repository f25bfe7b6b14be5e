//! A CPU that plays with a stick and buttons: a fireball on a cooldown, a charge held during jabs,
//! and a reversal that ends on the frame it wakes up.

use std::{fmt, sync::LazyLock};

use decision_tree::{
    Controls, DecisionTree, Motion, Notation, behavior, perform, record::Recorder, tree,
};

/// The bit of light punch.
pub const LP: u16 = 0b01;
/// The bit of heavy punch.
pub const HP: u16 = 0b10;
const BUTTONS: &[(&str, u16)] = &[("LP", LP), ("HP", HP)];
const GAME: Notation = Notation::new(BUTTONS).with_hold(2).with_charge(40);

const FIREBALL: Motion = GAME.motion("236HP");
const UPPERCUT: Motion = GAME.motion("623HP{1}");
const CHARGE: Motion = GAME.motion("[4]");
const BOOM: Motion = GAME.motion("6HP");
const JAB: Motion = GAME.motion("LP, 5{13}");
const RECOVERY: Motion = GAME.motion("5{20}");

const FAR: u32 = 200;
/// The fewest frames from one fireball to the next.
pub const COOLDOWN: u32 = 60;

/// What the CPU knows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ring {
    frame: u32,
    gap: u32,
    faces_left: bool,
    /// The first frame on which it can act after a knockdown.
    wakes_on: u32,
    /// A cooldown is only a frame number, so it rolls back with the rest.
    fireball_ready_on: u32,
}

impl Ring {
    fn is_down(&self) -> bool {
        self.frame < self.wakes_on
    }
}

static TACTICS: LazyLock<DecisionTree<Ring, Move>> = LazyLock::new(|| {
    tree! { <Ring, Move>
        node("Down?", |ring| if ring.is_down() { "Reversal" } else { "Far?" }) {
            leaf("Reversal", |_| reversal().into()),
            node("Far?", |ring| if ring.gap >= FAR { "Ready?" } else { "Boom" }) {
                node("Ready?", |ring| if ring.frame >= ring.fireball_ready_on { "Fireball" } else { "Wait" }) {
                    leaf("Fireball", |_| fireball().into()),
                    leaf("Wait", |_| wait().into()),
                },
                leaf("Boom", |_| boom().into()),
            },
        }
    }
});

behavior!(
    enum Move {
        Fireball,
        Wait,
        Boom,
        Reversal,
    }

    /// Plays one move after another, until a knockdown cuts one short.
    pub fn shoto(ring: &mut Ring) -> Yields<Pad> {
        loop {
            let wakes_on: u32 = ring.wakes_on;
            let chosen: Move = TACTICS.run(ring);
            chosen
                .map_yield(|now| Pad(now.mirrored_if(ring.faces_left)))
                .until(|| ring.wakes_on != wakes_on)
                .await;
        }
    }

    fn fireball(ring: &mut Ring) -> Yields<Controls> {
        ring.fireball_ready_on = ring.frame + COOLDOWN;
        perform(FIREBALL).await;
        perform(RECOVERY).await;
    }

    fn wait(ring: &Ring) -> Yields<Controls> {
        while ring.frame < ring.fireball_ready_on && ring.gap >= FAR {
            yield Controls::NEUTRAL;
        }
    }

    fn boom(_: &Ring) -> Yields<Controls> {
        race!(perform(CHARGE), jabs())
            .map_yield(|(stick, button)| stick | button)
            .await;
        perform(BOOM).await;
        perform(RECOVERY).await;
    }

    fn jabs(_: &Ring) -> Yields<Controls> {
        loop {
            perform(JAB).await;
        }
    }

    fn reversal(ring: &Ring) -> Yields<Controls> {
        while ring.frame + UPPERCUT.frames() <= ring.wakes_on {
            yield Controls::NEUTRAL;
        }
        perform(UPPERCUT).await;
        perform(RECOVERY).await;
    }
);

/// What reaches the game: 6 is now to the right of the screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pad(pub Controls);

impl fmt::Debug for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GAME.spell(self.0).fmt(f)
    }
}

/// The frame on which the CPU wakes up in [`exchange`].
pub const WAKE_UP: u32 = 185;

/// The opponent keeps away, walks in, knocks the CPU down and jumps over it. Gives each frame's pad.
pub fn exchange(recorder: &mut Recorder) -> Vec<Pad> {
    let (mut cpu, mut ring) = (shoto(), Ring::default());
    let pads = (0..WAKE_UP + 10).map_while(|frame| {
        ring.frame = frame;
        match frame {
            0 => ring.gap = 300,
            95 => ring.gap = 80,
            150 => ring.wakes_on = WAKE_UP,
            170 => ring.faces_left = true,
            _ => {}
        }
        recorder.frame(frame, || cpu.tick(&mut ring))
    });
    pads.collect()
}
