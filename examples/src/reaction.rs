//! A sword fighter who notices what the opponent starts, and answers it a reaction time later.
//!
//! Each frame the game fills in [`Cpu::sight`] and runs the tree, which may give an [`Order`].

use decision_tree::{DecisionTree, tree};
use serde::{Deserialize, Serialize};

/// What the tree reads and changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cpu {
    /// Frames between noticing an action and answering it.
    pub reaction_time: u32,
    /// This frame, as the game reports it.
    pub sight: Sight,
    /// The [`Sight::actions_started`] that was last noticed.
    pub actions_noticed: u32,
    /// The action that is waiting for an answer.
    pub reaction: Option<Reaction>,
}

/// What the CPU can see on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sight {
    /// The number of this frame.
    pub frame: u32,
    /// Whether a cut would reach the opponent.
    pub in_reach: bool,
    /// Whether the CPU faces the opponent.
    pub facing: bool,
    /// Whether the opponent faces the CPU.
    pub faced: bool,
    /// What the opponent is doing.
    pub opponent: Activity,
    /// How many actions the opponent has started so far.
    pub actions_started: u32,
}

/// The opponent's actions, as far as the tree tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Activity {
    /// Any cut.
    Attacking,
    /// Walking forwards.
    Advancing,
    /// Anything else.
    #[default]
    Other,
}

/// An action that was noticed and is not yet answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reaction {
    /// What the opponent started.
    pub to: Activity,
    /// The frame on which the reaction time is over.
    pub due: u32,
}

/// What the fighter is to start doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// Stand still.
    Idle,
    /// Walk towards the opponent.
    Advance,
    /// Walk away from the opponent.
    Retreat,
    /// Face the other way.
    Turn,
    /// Guard the head.
    Parry,
    /// Cut at the head.
    HeadCut,
}

/// The reaction tree. Its result is `None` on frames when the fighter should carry on as it is.
pub fn reaction_tree() -> DecisionTree<Cpu, Option<Order>> {
    tree! { <Cpu, Option<Order>>
        node("Reacting", |cpu| if cpu.reaction.is_some() { "Elapsed" } else { "Opp new action" }) {
            node("Elapsed", |cpu| if cpu.reaction_is_due() { "Facing" } else { "Done" }) {
                node("Facing", |cpu| if cpu.sight.facing { "Reachable" } else { "Reachable behind" }) {
                    node("Reachable", |cpu| if cpu.sight.in_reach { "Opp attacking" } else { "Opp approaching" }) {
                        node("Opp attacking", |cpu| if cpu.noticed_an_attack() { "Defend" } else { "Attack" }) {
                            leaf("Defend", |cpu| cpu.react(Order::Parry)),
                            leaf("Attack", |cpu| cpu.react(Order::HeadCut)),
                        },
                        node("Opp approaching", |cpu| if cpu.is_approached() { "Idle" } else { "Advance" }) {
                            leaf("Idle", |cpu| cpu.react(Order::Idle)),
                            leaf("Advance", |cpu| cpu.react(Order::Advance)),
                        },
                    },
                    node("Reachable behind", |cpu| if cpu.sight.in_reach { "Retreat" } else { "Turn" }) {
                        leaf("Retreat", |cpu| cpu.react(Order::Retreat)),
                        leaf("Turn", |cpu| cpu.react(Order::Turn)),
                    },
                },
                leaf("Done", |_| None),
            },
            node("Opp new action", |cpu| if cpu.sees_a_new_action() { "Notice" } else { "Done" }) {
                leaf("Notice", |cpu| { cpu.notice(); None }),
                leaf("Done", |_| None),
            },
        }
    }
}

impl Cpu {
    /// A CPU that has noticed nothing yet.
    pub fn new(reaction_time: u32) -> Self {
        Self {
            reaction_time,
            ..Self::default()
        }
    }

    /// Whether the opponent has started something since the CPU last noticed.
    pub fn sees_a_new_action(&self) -> bool {
        self.sight.actions_started != self.actions_noticed
    }

    /// Whether the reaction time is over.
    pub fn reaction_is_due(&self) -> bool {
        self.reaction
            .is_some_and(|reaction| self.sight.frame >= reaction.due)
    }

    /// Whether the action being answered is an attack.
    pub fn noticed_an_attack(&self) -> bool {
        self.reaction
            .is_some_and(|reaction| reaction.to == Activity::Attacking)
    }

    /// Whether the opponent is walking towards the CPU.
    pub fn is_approached(&self) -> bool {
        self.sight.opponent == Activity::Advancing && self.sight.faced
    }

    /// Starts the reaction timer.
    pub fn notice(&mut self) {
        self.actions_noticed = self.sight.actions_started;
        self.reaction = Some(Reaction {
            to: self.sight.opponent,
            due: self.sight.frame + self.reaction_time,
        });
    }

    /// Ends the reaction with `order`.
    pub fn react(&mut self, order: Order) -> Option<Order> {
        self.reaction = None;
        Some(order)
    }
}
