//! One CPU, as a character and as a `tree!` with behaviours.

use std::hint::black_box;

use decision_tree::{
    Controls, DecisionTree, Motion, Notation, Perform, behavior, chance,
    file::{Playhead, TreeFile, Vocabulary},
    perform, roll, tree,
};

use crate::contest::{Contests, deciding};

const FRAMES: u64 = 30_000;
const NOTATION: Notation<'static> = Notation::new(&[("P", 1), ("K", 2)]);
const FIREBALL: Motion = NOTATION.motion("236P, 5{10}");
const UPPERCUT: Motion = NOTATION.motion("623P, 5{12}");
const THROW: Motion = NOTATION.motion("P+K, 5{6}");
const LOW_KICK: Motion = NOTATION.motion("2K, 2");
const REACH: u8 = 70;

#[derive(Clone, Copy, PartialEq)]
enum Foe {
    Idle,
    Attacking,
    Jumping,
}

#[derive(Clone, Copy)]
struct Sight {
    frame: u64,
    gap: u8,
    foe: Foe,
    stunned: bool,
    hit: bool,
    blocked: bool,
    faces_left: bool,
}

impl Sight {
    /// Each thing lasts for some frames, as in a fight.
    fn on(frame: u64) -> Self {
        let die = |lasts, sides| roll([frame / lasts, lasts], sides);
        Self {
            frame,
            gap: die(11, 140) as u8,
            foe: [Foe::Idle, Foe::Idle, Foe::Attacking, Foe::Jumping][die(17, 4) as usize],
            stunned: die(19, 8) == 0,
            hit: die(5, 5) == 0,
            blocked: die(6, 5) == 0,
            faces_left: die(200, 2) == 0,
        }
    }
}

pub fn enter(contests: &mut Contests) {
    let sights = Vec::from_iter((0..FRAMES).map(Sight::on));
    let pack = |pad: Controls| pad.stick() | (pad.buttons() as u8) << 4;
    let (mut in_rust, mut from_a_file) = (in_rust(), from_a_file());
    contests.race(
        "a whole CPU",
        vec![
            deciding("tree! and behavior!", &sights, move |sight| {
                pack(in_rust(sight))
            }),
            deciding("character", &sights, move |sight| pack(from_a_file(sight))),
        ],
    );
}

fn from_a_file() -> impl FnMut(&mut Sight) -> Controls {
    let words = Vocabulary::<Sight, Controls>::new()
        .fact("frame", |s| s.frame)
        .fact("gap", |s| s.gap)
        .choice("foe", ["Idle", "Attacking", "Jumping"], |s| s.foe as usize)
        .fact("stunned", |s| s.stunned)
        .fact("hit", |s| s.hit)
        .fact("blocked", |s| s.blocked)
        .motions(NOTATION, |s, pad| pad.mirrored_if(s.faces_left));
    let file = include_str!("cpu.toml").parse::<TreeFile>();
    let cpu = file.and_then(|file| file.character(&words, &file.knobs()));
    let (cpu, mut playhead) = (
        black_box(cpu.expect("it has no mistakes")),
        Playhead::new(1),
    );
    move |sight| cpu.tick(&mut playhead, sight)
}

struct Mind {
    sight: Sight,
    tactics: DecisionTree<Sight, Move>,
}

fn in_rust() -> impl FnMut(&mut Sight) -> Controls {
    let mut mind = black_box(Mind {
        sight: Sight::on(0),
        tactics: tactics(),
    });
    let mut agent = fight();
    move |sight| {
        mind.sight = *sight;
        let pad = agent.tick(&mut mind).unwrap_or_default();
        pad.mirrored_if(sight.faces_left)
    }
}

/// A `chance` picks by its path too, so the tree starts with the names of the character's steps.
fn tactics() -> DecisionTree<Sight, Move> {
    tree! { <Sight, Move>
        node("Fight", |_| "1. repeat Tactics") {
            node("1. repeat Tactics", |_| "Tactics") {
                node("Tactics", |s| match s.foe {
                    _ if s.gap >= REACH => "Far",
                    Foe::Attacking => "Guard",
                    Foe::Jumping => "Uppercut",
                    Foe::Idle => "Near",
                }) {
                    leaf("Guard", |_| guard().into()),
                    leaf("Uppercut", |_| perform(UPPERCUT).into()),
                    node("Near", |s| chance([s.frame], [("Low", 3), ("Throw", u32::from(s.gap / 20)), ("Uppercut", 1)])) {
                        leaf("Low", |_| low().into()),
                        leaf("Throw", |_| perform(THROW).into()),
                        leaf("Uppercut", |_| perform(UPPERCUT).into()),
                    },
                    node("Far", |s| chance([s.frame], [("Walk", 3), ("Fireball", 1)])) {
                        leaf("Walk", |_| walk().into()),
                        leaf("Fireball", |_| perform(FIREBALL).into()),
                    },
                },
            },
        }
    }
}

behavior!(
    enum Move {
        Guard,
        Walk,
        Low,
        Perform,
    }

    fn fight(cx: &mut Mind) -> Yields<Controls> {
        loop {
            turns().until(|| cx.sight.stunned).await;
            hold(1).until(|| !cx.sight.stunned).await;
        }
    }

    fn turns(cx: &mut Mind) -> Yields<Controls> {
        loop {
            let next: Move = cx.tactics.run(&mut cx.sight);
            next.await;
        }
    }

    fn guard(cx: &Mind) -> Yields<Controls> {
        hold(1)
            .until(|| cx.sight.foe != Foe::Attacking)
            .limit(30)
            .await;
    }

    fn walk(cx: &Mind) -> Yields<Controls> {
        hold(6).until(|| cx.sight.gap < 20).limit(8).await;
    }

    fn low(cx: &Mind) -> Yields<Controls> {
        perform(LOW_KICK).await;
        hold(2)
            .until(|| cx.sight.hit || cx.sight.blocked)
            .limit(12)
            .await;
        if cx.sight.hit {
            perform(FIREBALL).await;
        }
    }

    fn hold(_: &Mind, stick: u8) -> Yields<Controls> {
        loop {
            yield Controls::new(stick, 0);
        }
    }
);
