//! The kinds of player, behind one way of asking for an input.

use serde::{Deserialize, Serialize};

use super::{
    Bout, Input, Reactor, Tactics,
    cpu::{Cpu, Level},
};

/// Whoever plays one side, with all that it remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "with no box, a snapshot is a plain copy"
)]
pub enum Player {
    /// Its inputs come from outside the game.
    Human,
    /// The reaction tree.
    Reaction(Reactor),
    /// The CPU.
    Cpu(Cpu),
}

/// A kind of [`Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Someone at the keyboard.
    Human,
    /// The reaction tree.
    Reaction,
    /// The CPU, at some level.
    Cpu(Level),
}

impl Player {
    pub(super) fn new(role: Role, seed: u64) -> Self {
        match role {
            Role::Human => Self::Human,
            Role::Reaction => Self::Reaction(Reactor::default()),
            Role::Cpu(level) => Self::Cpu(Cpu::new(level, seed)),
        }
    }

    /// What kind of player this is.
    pub fn role(&self) -> Role {
        match self {
            Self::Human => Role::Human,
            Self::Reaction(_) => Role::Reaction,
            Self::Cpu(cpu) => Role::Cpu(cpu.level()),
        }
    }

    pub(super) fn input(
        &mut self,
        bout: &Bout,
        side: usize,
        pressed: Input,
        tactics: Option<&Tactics>,
    ) -> Input {
        let (me, foe) = (bout.fighters[side], bout.fighters[1 - side]);
        match self {
            Self::Human => pressed,
            Self::Reaction(reactor) => reactor.input(bout.frame, me, foe),
            Self::Cpu(cpu) => cpu.input_with(bout.frame, me, foe, tactics),
        }
    }
}

impl Role {
    /// The CPU at its lowest level.
    pub const EASY: Self = Self::Cpu(Level::Easy);
    /// The CPU at its middle level.
    pub const NORMAL: Self = Self::Cpu(Level::Normal);
    /// The CPU at its highest level.
    pub const HARD: Self = Self::Cpu(Level::Hard);
    /// Every role there is.
    pub const ALL: [Self; 5] = [
        Self::Human,
        Self::Reaction,
        Self::EASY,
        Self::NORMAL,
        Self::HARD,
    ];

    /// Its name on the command line and on the screen.
    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Reaction => "reaction",
            Self::EASY => "easy",
            Self::NORMAL => "normal",
            Self::HARD => "hard",
        }
    }
}
