//! What the CPU knows on one frame, and the words that its tactics are written in.

use decision_tree::roll;
use serde::{Deserialize, Serialize};

use super::{
    Fighter, REACH,
    cpu::{Beliefs, Level, Skill},
};

/// All that the CPU knows on one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sight {
    /// The number of the frame.
    pub frame: u32,
    /// Its own fighter, as it is.
    pub me: Fighter,
    /// The opponent, as it was [`Skill::delay`] frames ago.
    pub foe: Fighter,
    /// What it has learnt of the opponent.
    pub beliefs: Beliefs,
    pub(super) level: Level,
    pub(super) seed: u64,
    /// In place of the level's. Only a passing copy has it, never the game's state.
    #[serde(skip)]
    pub(super) lent_skill: Option<Skill>,
}

impl Sight {
    pub(super) fn with_skill(self, skill: Skill) -> Self {
        Self {
            lent_skill: Some(skill),
            ..self
        }
    }

    pub(super) fn skill(&self) -> Skill {
        self.lent_skill.unwrap_or_else(|| self.level.skill())
    }

    pub(super) fn in_reach(&self) -> bool {
        self.me.gap(&self.foe) <= REACH
    }

    /// Like a player, it allows for the age of what it sees.
    fn foe_is_striking(&self) -> bool {
        let frame = self.foe.frame.saturating_add(self.skill().delay);
        self.foe
            .strike()
            .is_some_and(|strike| frame < strike.startup + strike.active)
    }

    pub(super) fn threatened(&self) -> bool {
        self.foe_is_striking() && self.in_reach()
    }

    /// Whether the opponent is a step away at most, and stuck in something harmless.
    pub(super) fn foe_is_open(&self) -> bool {
        let stuck = self.foe.busy_for() > self.skill().delay + 10;
        let harmless = !self.foe_is_striking() && !self.foe.is_guarding();
        stuck && harmless && self.me.gap(&self.foe) <= REACH + 20
    }

    /// Whether the quick cut that punishes an opening would fail more often than not.
    pub(super) fn suspects_a_trap(&self) -> bool {
        self.beliefs.low_risk > 50
    }

    /// The percentage of cuts that it parries: fewer than its skill says of an opponent that it
    /// cannot read, and up to nearly twice as many of one that it can.
    pub(super) fn readiness(&self) -> u32 {
        let parry = self.skill().parry;
        let surprised = parry * 4 / 5;
        let expecting = parry + parry.min(100 - parry) * 9 / 10;
        surprised + (expecting - surprised) * self.beliefs.read.min(100) / 100
    }

    /// The weight of a cut that runs `risk`. It is never 0, so that a wrong belief gets tested, and
    /// it is more when the CPU is behind, so that a lead cannot simply be sat on.
    pub(super) fn appetite(&self, risk: u32) -> u32 {
        let least = if self.me.health < self.foe.health {
            5
        } else {
            1
        };
        least + 2 * 45_u32.saturating_sub(risk)
    }

    pub(super) fn roll(&self, die: Die, sides: u32) -> u32 {
        roll([self.seed, self.frame.into(), die as u64], sides)
    }
}

/// What a roll is for. It is part of the key, so that two rolls on one frame are independent.
pub(super) enum Die {
    Footwork,
    FollowUp,
}
