//! A tree of 11 nodes that do almost nothing, so that what is left is the cost of the calls.

use std::hint::black_box;

use decision_tree::{DecisionTree, DecisionTreeBuilder, roll, tree};

use crate::contest::{Contests, deciding};

/// Too many for the branch predictor to learn.
const STATES: u64 = 30_000;

type Bytes = [u8; 8];

pub fn enter(contests: &mut Contests) {
    for (title, frames_each) in [
        ("11 nodes, random states", 1),
        ("11 nodes, steady states", 30),
    ] {
        let random = |number| std::array::from_fn(|byte| roll([number, byte as u64], 256) as u8);
        let states: Vec<Bytes> = (0..STATES)
            .map(|frame| random(frame / frames_each))
            .collect();
        let (run, evaluated, built, bare) = (checked(), checked(), built(), bare());
        let pointer: fn(&mut Bytes) -> u32 = by_hand;
        // Hidden on every call, so that nothing read from a tree can be kept for the next.
        contests.race(
            title,
            vec![
                deciding("hand-written", &states, by_hand),
                deciding("hand-written, behind a pointer", &states, move |s| {
                    black_box(&pointer)(s)
                }),
                deciding("tree!, run", &states, move |s| black_box(&run).run(s)),
                deciding("tree!, evaluate and action", &states, move |s| {
                    black_box(&evaluated).evaluate(s).action(s)
                }),
                deciding("a pointer for each node", &states, move |s| {
                    black_box(&bare).run(s)
                }),
                deciding("builder", &states, move |s| black_box(&built).run(s)),
            ],
        );
    }
}

// No two are alike, so the optimiser cannot turn the leaves into a table.
fn parry_low(s: &mut Bytes) -> u32 {
    u32::from(s[5]) + 1
}

fn parry_high(s: &mut Bytes) -> u32 {
    u32::from(s[6]) * 3
}

fn poke(s: &mut Bytes) -> u32 {
    u32::from(s[5]) + u32::from(s[7])
}

fn anti_air(s: &mut Bytes) -> u32 {
    u32::from(s[6] ^ s[7])
}

fn walk(s: &mut Bytes) -> u32 {
    u32::from(s[7]) / 2
}

fn dash(s: &mut Bytes) -> u32 {
    u32::from(s[5]) * u32::from(s[6])
}

/// One call for each decision, as for the others.
#[inline(never)]
fn by_hand(s: &mut Bytes) -> u32 {
    if s[0] < 128 {
        if s[1] < 128 {
            if s[2] < 128 {
                parry_low(s)
            } else {
                parry_high(s)
            }
        } else {
            poke(s)
        }
    } else if s[3] < 128 {
        anti_air(s)
    } else if s[4] < 128 {
        walk(s)
    } else {
        dash(s)
    }
}

/// The least that a tree put together at run time can be: no names, no captures and no errors.
enum Bare {
    Node(fn(&Bytes) -> bool, Box<[Bare; 2]>),
    Leaf(fn(&mut Bytes) -> u32),
}

impl Bare {
    #[inline(never)]
    fn run(&self, s: &mut Bytes) -> u32 {
        let mut at = self;
        loop {
            match at {
                Self::Node(test, children) if test(s) => {
                    // Keeps this a branch, which is quicker here than a conditional move.
                    black_box(());
                    at = &children[0];
                }
                Self::Node(_, children) => at = &children[1],
                Self::Leaf(action) => return action(s),
            }
        }
    }
}

fn bare() -> Bare {
    use Bare::Leaf;
    let node = |test, yes, no| Bare::Node(test, Box::new([yes, no]));
    let defend = node(|s| s[2] < 128, Leaf(parry_low), Leaf(parry_high));
    let attacked = node(|s| s[1] < 128, defend, Leaf(poke));
    let approach = node(|s| s[4] < 128, Leaf(walk), Leaf(dash));
    let foe_airborne = node(|s| s[3] < 128, Leaf(anti_air), approach);
    node(|s| s[0] < 128, attacked, foe_airborne)
}

fn checked() -> DecisionTree<Bytes, u32> {
    tree! { <Bytes, u32>
        node("In reach", |s| if s[0] < 128 { "Attacked" } else { "Foe airborne" }) {
            node("Attacked", |s| if s[1] < 128 { "Defend" } else { "Poke" }) {
                node("Defend", |s| if s[2] < 128 { "Parry low" } else { "Parry high" }) {
                    leaf("Parry low", parry_low),
                    leaf("Parry high", parry_high),
                },
                leaf("Poke", poke),
            },
            node("Foe airborne", |s| if s[3] < 128 { "Anti-air" } else { "Approach" }) {
                leaf("Anti-air", anti_air),
                node("Approach", |s| if s[4] < 128 { "Walk" } else { "Dash" }) {
                    leaf("Walk", walk),
                    leaf("Dash", dash),
                },
            },
        }
    }
}

#[rustfmt::skip]
fn built() -> DecisionTree<Bytes, u32> {
    DecisionTreeBuilder::begin("In reach", |s: &Bytes| if s[0] < 128 { "Attacked" } else { "Foe airborne" })
        .add_node("Attacked", |s| if s[1] < 128 { "Defend" } else { "Poke" })
            .add_node("Defend", |s| if s[2] < 128 { "Parry low" } else { "Parry high" })
                .add_leaf("Parry low", parry_low)
                .add_leaf("Parry high", parry_high)
                .parent()
            .add_leaf("Poke", poke)
            .parent()
        .add_node("Foe airborne", |s| if s[3] < 128 { "Anti-air" } else { "Approach" })
            .add_leaf("Anti-air", anti_air)
            .add_node("Approach", |s| if s[4] < 128 { "Walk" } else { "Dash" })
                .add_leaf("Walk", walk)
                .add_leaf("Dash", dash)
        .build()
        .expect("the tree is well formed")
}
