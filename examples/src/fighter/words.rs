//! All that the library is told about the game. The CPUs themselves are files.

use decision_tree::{Controls, file::Vocabulary};

use super::{Fight, NOTATION, Pose, ROUND_FRAMES, STAGE, Sight};

/// A fighter this near a wall is in the corner.
const CORNER: i32 = 80;

/// What a character's file may notice, and how its motions reach the game.
pub fn words() -> Vocabulary<Sight, Controls> {
    let is_cornered = |x| !(CORNER..=STAGE - CORNER).contains(&x);
    Vocabulary::<Sight, Controls>::new()
        .choice("me", Pose::NAMES, |s| s.pose as usize)
        .fact("busy", |s| s.busy)
        .fact("stunned", |s| s.pose >= Pose::Blocking)
        .fact("cornered", move |s| is_cornered(s.x))
        .fact("touched", |s| s.touched)
        .fact("can.fireball", |s| s.can[0])
        .fact("can.reversal", |s| s.can[1])
        .fact("can.rush", |s| s.can[2])
        // The rest are seen late.
        .choice("foe", Pose::NAMES, |s| s.foe.pose as usize)
        .fact("foe.changed", |s| s.foe_changed)
        .fact("foe.cornered", move |s| is_cornered(s.foe.x))
        .fact("gap", |s| s.gap())
        .fact("advantage", |s| s.advantage())
        .fact("fireball_in", |s| s.fireball_in())
        .fact("hit", |s| s.is_hit == Some(true))
        .fact("blocked", |s| s.is_hit == Some(false))
        .motions(NOTATION, |s, controls| controls.mirrored_if(s.faces_left))
}

#[allow(missing_docs)]
impl Fight {
    pub fn sight(&self, side: usize) -> Sight {
        Sight::of(self, side)
    }

    pub fn advance(&mut self, inputs: [Controls; 2]) {
        self.step(inputs);
    }

    pub fn lead(&self) -> i32 {
        self.fighters[0].health - self.fighters[1].health
    }

    pub fn is_over(&self) -> bool {
        self.frame >= ROUND_FRAMES || self.fighters.iter().any(|fighter| fighter.health == 0)
    }
}
