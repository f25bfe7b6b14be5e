//! What a fighter keeps doing, as anyone who watches can tell.

use decision_tree::Habits;

use super::{Action, Attack};

/// Each deed fades by a third when another follows.
const MEMORY: u8 = 3;
/// About three of the last four deeds make a weight as large as this.
const HABITUAL: u32 = 490;
/// Being free for this many frames, with no attack or jump, counts as one deed.
const LONG_WAIT: i32 = 90;

/// A kind of thing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Deed {
    Waiting,
    Pokes,
    Lows,
    Overheads,
    Throws,
    Jumps,
    Fireballs,
    Reversals,
}

impl Deed {
    /// In the order of the variants, and then the word for having no habit.
    pub const NAMES: [&str; DEEDS + 1] = [
        "Waiting",
        "Pokes",
        "Lows",
        "Overheads",
        "Throws",
        "Jumps",
        "Fireballs",
        "Reversals",
        "None",
    ];

    fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Jump(_) => Self::Jumps,
            Action::Attack(Attack::Low | Attack::Sweep) => Self::Lows,
            Action::Attack(Attack::Overhead) => Self::Overheads,
            Action::Attack(Attack::Throw) => Self::Throws,
            Action::Attack(Attack::Fireball | Attack::Boom) => Self::Fireballs,
            Action::Attack(Attack::Uppercut | Attack::Somersault) => Self::Reversals,
            Action::Attack(_) => Self::Pokes,
            _ => return None,
        })
    }
}

const DEEDS: usize = Deed::Reversals as usize + 1;

/// One fighter's latest deeds in this round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conduct {
    deeds: Habits<1, DEEDS>,
    waited: i32,
    /// The place in [`Deed::NAMES`] of what it keeps doing.
    pub habit: u8,
}

impl Conduct {
    pub(super) fn new() -> Self {
        Self {
            deeds: Habits::new(MEMORY),
            waited: 0,
            habit: DEEDS as u8,
        }
    }

    /// The fighter is free for a frame.
    pub(super) fn wait(&mut self) {
        self.waited += 1;
        if self.waited == LONG_WAIT {
            self.count(Deed::Waiting);
        }
    }

    /// The fighter was free, and is now doing this.
    pub(super) fn begin(&mut self, action: Action) {
        if let Some(deed) = Deed::of(action) {
            self.count(deed);
        }
    }

    fn count(&mut self, deed: Deed) {
        self.waited = 0;
        self.deeds.observe(0, deed as usize);
        let weights = self.deeds.weights(0);
        let habit = weights.iter().position(|&weight| weight >= HABITUAL);
        self.habit = habit.unwrap_or(DEEDS) as u8;
    }
}
