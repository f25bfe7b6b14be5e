//! All that the library is told about the game. The CPUs themselves are files.

use decision_tree::{
    Controls, Knobs,
    file::Vocabulary,
    spar::{Dojo, Game},
};

use super::{Fight, NOTATION, Pose, ROUND_FRAMES, Sight, Who};

/// What a character's file may notice, and how its motions reach the game.
pub fn words() -> Vocabulary<Sight, Controls> {
    Vocabulary::<Sight, Controls>::new()
        .choice("me", Pose::NAMES, |s| s.pose as usize)
        .fact("busy", |s| s.busy)
        .fact("stunned", |s| s.pose >= Pose::Blocking)
        .fact("stun", |s| s.stun)
        .fact("cornered", |s| s.is_cornered())
        .fact("touched", |s| s.touched)
        .fact("can.fireball", |s| s.can_shoot)
        .fact("can.reversal", |s| s.can_reverse)
        .fact("can.overhead", |s| s.can_overhead)
        .choice("foe.name", Who::ALL.map(Who::name), |s| s.foe_is as usize)
        // The rest are seen late.
        .choice("foe", Pose::NAMES, |s| s.foe.pose as usize)
        .fact("foe.begins", |s| s.foe_begins)
        .fact("gap", |s| s.gap())
        .fact("advantage", |s| s.advantage())
        .fact("fireball_in", |s| s.fireball_in())
        .fact("hit", |s| s.is_hit == Some(true))
        .fact("blocked", |s| s.is_hit == Some(false))
        .motions(NOTATION, |s, controls| controls.mirrored_if(s.faces_left))
}

impl Game for Fight {
    type Sight = Sight;
    type Input = Controls;

    fn sight(&self, side: usize) -> Sight {
        Sight::of(self, side)
    }

    fn advance(&mut self, inputs: [Controls; 2]) {
        self.step(inputs);
    }

    fn lead(&self) -> i32 {
        self.fighters[0].health - self.fighters[1].health
    }

    fn is_over(&self) -> bool {
        self.frame >= ROUND_FRAMES || self.fighters.iter().any(|fighter| fighter.health == 0)
    }
}

/// Where characters train. Their knobs say who they are and how late they see.
pub fn dojo() -> Dojo<'static, Fight> {
    Dojo::new(|seed, knobs: [&Knobs; 2]| {
        let who = knobs.map(|knobs| Who::ALL[knobs["fighter"] as usize]);
        Fight::new(who, knobs.map(|knobs| knobs["delay"] as i32), seed)
    })
}
