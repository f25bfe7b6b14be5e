//! Lets the [reaction tree](crate::reaction) play the duel.

use std::sync::LazyLock;

use decision_tree::{DecisionTree, NodeId};
use serde::{Deserialize, Serialize};

use super::{Action, Fighter, Height, Input, REACH};
use crate::reaction::{self, Activity, Order, Sight, reaction_tree};

const REACTION_TIME: u32 = 15;

/// The tree that every [`Reactor`] shares.
pub static REACTIONS: LazyLock<DecisionTree<reaction::Cpu, Option<Order>>> =
    LazyLock::new(reaction_tree);

/// A player that only answers what its opponent starts. It cuts and parries high, and never low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reactor {
    cpu: reaction::Cpu,
    held: Input,
    decision: Option<(NodeId, u32)>,
}

impl Default for Reactor {
    /// It starts out walking, or two of them would wait for each other.
    fn default() -> Self {
        Self {
            cpu: reaction::Cpu::new(REACTION_TIME),
            held: Input::Advance,
            decision: None,
        }
    }
}

impl Reactor {
    /// The leaf that gave its latest order, and the frame on which it did.
    pub fn decision(&self) -> Option<(NodeId, u32)> {
        self.decision
    }

    pub(super) fn input(&mut self, frame: u32, me: Fighter, foe: Fighter) -> Input {
        self.cpu.sight = Sight {
            frame,
            in_reach: me.gap(&foe) <= REACH,
            facing: true,
            faced: true,
            opponent: activity(&foe),
            actions_started: foe.actions,
        };
        let leaf = REACTIONS.evaluate(&self.cpu);
        if let Some(order) = leaf.action(&mut self.cpu) {
            self.held = input_for(order);
            self.decision = Some((leaf.id(), frame));
        }

        let input = self.held;
        if matches!(input, Input::Cut(_) | Input::Parry(_)) {
            self.held = Input::Wait;
        }
        input
    }
}

fn activity(fighter: &Fighter) -> Activity {
    match fighter.action {
        Action::Cut | Action::Lunge => Activity::Attacking,
        Action::Advance => Activity::Advancing,
        _ => Activity::Other,
    }
}

fn input_for(order: Order) -> Input {
    match order {
        // Fighters always face each other here, so the tree never asks for a turn.
        Order::Idle | Order::Turn => Input::Wait,
        Order::Advance => Input::Advance,
        Order::Retreat => Input::Retreat,
        Order::Parry => Input::Parry(Height::High),
        Order::HeadCut => Input::Cut(Height::High),
    }
}
