//! A fighter's tree of 11 conditions and 12 leaves, seven ways.

use std::{hint::black_box, rc::Rc};

use bonsai_bt::{BT, Behavior, Event, RUNNING, Status, UpdateArgs};
use decision_tree::{DecisionTree, DecisionTreeBuilder, file::Vocabulary, roll, tree};

use crate::contest::{Contests, deciding};

/// Too many for the branch predictor to learn.
const STATES: usize = 30_000;

#[derive(Clone, Copy)]
struct Fight {
    gap: u8,
    meter: u8,
    health: u8,
    stunned: bool,
    cornered: bool,
    foe_attacking: bool,
    foe_low: bool,
    foe_recovering: bool,
    foe_blocking: bool,
    foe_airborne: bool,
    /// What the actions change.
    stamina: u8,
}

impl Fight {
    fn numbered(number: u64) -> Self {
        let die = |field, sides| roll([number, field], sides) as u8;
        Self {
            gap: die(0, 80),
            meter: die(1, 100),
            health: die(2, 100),
            stunned: die(3, 10) == 0,
            cornered: die(4, 3) == 0,
            foe_attacking: die(5, 3) == 0,
            foe_low: die(6, 2) == 0,
            foe_recovering: die(7, 3) == 0,
            foe_blocking: die(8, 2) == 0,
            foe_airborne: die(9, 4) == 0,
            stamina: 0,
        }
    }

    #[inline]
    fn play(&mut self, action: u8) -> u8 {
        self.stamina = self.stamina.wrapping_add(action);
        action
    }
}

pub fn enter(contests: &mut Contests) {
    for (title, frames_each) in [("tree, random states", 1), ("tree, steady states", 30)] {
        let states: Rc<[Fight]> = (0..STATES as u64)
            .map(|frame| Fight::numbered(frame / frames_each))
            .collect();
        let (checked, built) = (black_box(checked()), black_box(built()));
        let (evaluated, loaded) = black_box((checked.clone(), loaded()));
        contests.race(
            title,
            vec![
                deciding("hand-written", &states, by_hand),
                deciding("tree!, run", &states, move |fight| checked.run(fight)),
                deciding("tree!, evaluate and action", &states, move |fight| {
                    evaluated.evaluate(fight).action(fight)
                }),
                deciding("builder", &states, move |fight| built.run(fight)),
                deciding("file", &states, move |fight| loaded.run(fight)),
                deciding("bonsai-bt", &states, with_bonsai()),
                deciding("bonsai-bt, as a flat list", &states, with_flat_bonsai()),
            ],
        );
    }
}

/// One call for each decision, as for the others.
#[inline(never)]
fn by_hand(s: &mut Fight) -> u8 {
    if s.stunned {
        s.play(0)
    } else if s.gap < 40 {
        if s.foe_attacking {
            if s.foe_low { s.play(1) } else { s.play(2) }
        } else if s.foe_recovering {
            if s.meter >= 50 { s.play(3) } else { s.play(4) }
        } else if s.foe_blocking {
            s.play(5)
        } else {
            s.play(6)
        }
    } else if s.foe_airborne {
        s.play(7)
    } else if s.health < 30 {
        if s.cornered { s.play(8) } else { s.play(9) }
    } else if s.gap < 60 {
        s.play(10)
    } else {
        s.play(11)
    }
}

#[rustfmt::skip]
fn checked() -> DecisionTree<Fight, u8> {
    tree! { <Fight, u8>
        node("Stunned", |s| if s.stunned { "Recover" } else { "In reach" }) {
            leaf("Recover", |s| s.play(0)),
            node("In reach", |s| if s.gap < 40 { "Attacked" } else { "Foe airborne" }) {
                node("Attacked", |s| if s.foe_attacking { "Defend" } else { "Opening" }) {
                    node("Defend", |s| if s.foe_low { "Parry low" } else { "Parry high" }) {
                        leaf("Parry low", |s| s.play(1)),
                        leaf("Parry high", |s| s.play(2)),
                    },
                    node("Opening", |s| if s.foe_recovering { "Punish" } else { "Pressure" }) {
                        node("Punish", |s| if s.meter >= 50 { "Super" } else { "Combo" }) {
                            leaf("Super", |s| s.play(3)),
                            leaf("Combo", |s| s.play(4)),
                        },
                        node("Pressure", |s| if s.foe_blocking { "Throw" } else { "Poke" }) {
                            leaf("Throw", |s| s.play(5)),
                            leaf("Poke", |s| s.play(6)),
                        },
                    },
                },
                node("Foe airborne", |s| if s.foe_airborne { "Anti-air" } else { "Hurt" }) {
                    leaf("Anti-air", |s| s.play(7)),
                    node("Hurt", |s| if s.health < 30 { "Escape" } else { "Approach" }) {
                        node("Escape", |s| if s.cornered { "Jump out" } else { "Retreat" }) {
                            leaf("Jump out", |s| s.play(8)),
                            leaf("Retreat", |s| s.play(9)),
                        },
                        node("Approach", |s| if s.gap < 60 { "Walk" } else { "Dash" }) {
                            leaf("Walk", |s| s.play(10)),
                            leaf("Dash", |s| s.play(11)),
                        },
                    },
                },
            },
        }
    }
}

#[rustfmt::skip]
fn built() -> DecisionTree<Fight, u8> {
    DecisionTreeBuilder::begin("Stunned", |s: &Fight| if s.stunned { "Recover" } else { "In reach" })
        .add_leaf("Recover", |s| s.play(0))
        .add_node("In reach", |s| if s.gap < 40 { "Attacked" } else { "Foe airborne" })
            .add_node("Attacked", |s| if s.foe_attacking { "Defend" } else { "Opening" })
                .add_node("Defend", |s| if s.foe_low { "Parry low" } else { "Parry high" })
                    .add_leaf("Parry low", |s| s.play(1))
                    .add_leaf("Parry high", |s| s.play(2))
                    .parent()
                .add_node("Opening", |s| if s.foe_recovering { "Punish" } else { "Pressure" })
                    .add_node("Punish", |s| if s.meter >= 50 { "Super" } else { "Combo" })
                        .add_leaf("Super", |s| s.play(3))
                        .add_leaf("Combo", |s| s.play(4))
                        .parent()
                    .add_node("Pressure", |s| if s.foe_blocking { "Throw" } else { "Poke" })
                        .add_leaf("Throw", |s| s.play(5))
                        .add_leaf("Poke", |s| s.play(6))
                        .parent()
                    .parent()
                .parent()
            .add_node("Foe airborne", |s| if s.foe_airborne { "Anti-air" } else { "Hurt" })
                .add_leaf("Anti-air", |s| s.play(7))
                .add_node("Hurt", |s| if s.health < 30 { "Escape" } else { "Approach" })
                    .add_node("Escape", |s| if s.cornered { "Jump out" } else { "Retreat" })
                        .add_leaf("Jump out", |s| s.play(8))
                        .add_leaf("Retreat", |s| s.play(9))
                        .parent()
                    .add_node("Approach", |s| if s.gap < 60 { "Walk" } else { "Dash" })
                        .add_leaf("Walk", |s| s.play(10))
                        .add_leaf("Dash", |s| s.play(11))
        .build()
        .expect("the tree is well formed")
}

fn loaded() -> DecisionTree<Fight, u8> {
    Vocabulary::<Fight, u8>::new()
        .fact("gap", |s| s.gap)
        .fact("meter", |s| s.meter)
        .fact("health", |s| s.health)
        .fact("stunned", |s| s.stunned)
        .fact("cornered", |s| s.cornered)
        .fact("foe.attacking", |s| s.foe_attacking)
        .fact("foe.low", |s| s.foe_low)
        .fact("foe.recovering", |s| s.foe_recovering)
        .fact("foe.blocking", |s| s.foe_blocking)
        .fact("foe.airborne", |s| s.foe_airborne)
        .action("Recover", |s| s.play(0))
        .action("Parry low", |s| s.play(1))
        .action("Parry high", |s| s.play(2))
        .action("Super", |s| s.play(3))
        .action("Combo", |s| s.play(4))
        .action("Throw", |s| s.play(5))
        .action("Poke", |s| s.play(6))
        .action("Anti-air", |s| s.play(7))
        .action("Jump out", |s| s.play(8))
        .action("Retreat", |s| s.play(9))
        .action("Walk", |s| s.play(10))
        .action("Dash", |s| s.play(11))
        .load(include_str!("fighter.toml"))
        .expect("the file has no mistakes")
}

/// Nested `If`s, reset after each decision, which is how a finished `BT` is run again.
fn with_bonsai() -> impl FnMut(&mut Fight) -> u8 {
    #[derive(Clone, Copy)]
    enum Step {
        Ask(fn(&Fight) -> bool),
        Play(u8),
    }
    let ask = |question, yes, no| {
        Behavior::If(
            Box::new(Behavior::Action(Step::Ask(question))),
            Box::new(yes),
            Box::new(no),
        )
    };
    let play = |action| Behavior::Action(Step::Play(action));

    let defend = ask(|s| s.foe_low, play(1), play(2));
    let punish = ask(|s| s.meter >= 50, play(3), play(4));
    let pressure = ask(|s| s.foe_blocking, play(5), play(6));
    let near = ask(
        |s| s.foe_attacking,
        defend,
        ask(|s| s.foe_recovering, punish, pressure),
    );
    let escape = ask(|s| s.cornered, play(8), play(9));
    let approach = ask(|s| s.gap < 60, play(10), play(11));
    let far = ask(
        |s| s.foe_airborne,
        play(7),
        ask(|s| s.health < 30, escape, approach),
    );
    let mut tree = BT::new(
        ask(|s| s.stunned, play(0), ask(|s| s.gap < 40, near, far)),
        (),
    );

    let frame: Event = UpdateArgs { dt: 1.0 }.into();
    move |fight| {
        let mut played = u8::MAX;
        tree.tick(&frame, &mut |args, ()| match *args.action {
            Step::Ask(question) if !question(fight) => (Status::Failure, args.dt),
            Step::Ask(_) => (Status::Success, args.dt),
            Step::Play(action) => {
                played = fight.play(action);
                (Status::Success, args.dt)
            }
        });
        tree.reset_bt();
        played
    }
}

/// The same answers from a priority list, with no tree. A memoryless `Select` starts from the top
/// on each tick, and copies only the action it tries, which is bonsai-bt at its quickest.
fn with_flat_bonsai() -> impl FnMut(&mut Fight) -> u8 {
    let rules: [fn(&Fight) -> bool; 12] = [
        |s| s.stunned,
        |s| s.gap < 40 && s.foe_attacking && s.foe_low,
        |s| s.gap < 40 && s.foe_attacking,
        |s| s.gap < 40 && s.foe_recovering && s.meter >= 50,
        |s| s.gap < 40 && s.foe_recovering,
        |s| s.gap < 40 && s.foe_blocking,
        |s| s.gap < 40,
        |s| s.foe_airborne,
        |s| s.health < 30 && s.cornered,
        |s| s.health < 30,
        |s| s.gap < 60,
        |_| true,
    ];
    let actions = rules.into_iter().zip(0..).map(Behavior::Action).collect();
    let mut list = BT::new(Behavior::Select(actions).memory(false), ());

    let frame: Event = UpdateArgs { dt: 1.0 }.into();
    move |fight| {
        let mut played = u8::MAX;
        list.tick(&frame, &mut |args, ()| {
            let (applies, action) = *args.action;
            if !applies(fight) {
                return (Status::Failure, args.dt);
            }
            played = fight.play(action);
            RUNNING
        });
        played
    }
}
