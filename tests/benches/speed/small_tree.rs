//! A tree of 11 nodes that do almost nothing, so that what is left is the cost of the calls.

use std::hint::black_box;

use decision_tree::{DecisionTree, DecisionTreeBuilder, roll, tree};

use crate::contest::{Contests, deciding};

/// Too many for the branch predictor to learn.
const STATES: u64 = 30_000;

type Bytes = [u8; 8];

pub fn enter(contests: &mut Contests) {
    let random = |number| std::array::from_fn(|byte| roll([number, byte as u64], 256) as u8);
    let states: Vec<Bytes> = (0..STATES).map(random).collect();
    let [run, evaluated, built] = black_box([checked(), checked(), built()]);
    contests.race(
        "11 nodes, random states",
        vec![
            deciding("hand-written", &states, by_hand),
            deciding("tree!, run", &states, move |s| run.run(s)),
            deciding("tree!, evaluate and action", &states, move |s| {
                evaluated.evaluate(s).action(s)
            }),
            deciding("builder", &states, move |s| built.run(s)),
        ],
    );
}

/// One call for each decision, as for the others.
#[inline(never)]
fn by_hand(s: &mut Bytes) -> u8 {
    if s[0] < 128 {
        if s[1] < 128 {
            if s[2] < 128 { 0 } else { 1 }
        } else {
            2
        }
    } else if s[3] < 128 {
        3
    } else if s[4] < 128 {
        4
    } else {
        5
    }
}

fn checked() -> DecisionTree<Bytes, u8> {
    tree! { <Bytes, u8>
        node("In reach", |s| if s[0] < 128 { "Attacked" } else { "Foe airborne" }) {
            node("Attacked", |s| if s[1] < 128 { "Defend" } else { "Poke" }) {
                node("Defend", |s| if s[2] < 128 { "Parry low" } else { "Parry high" }) {
                    leaf("Parry low", |_| 0),
                    leaf("Parry high", |_| 1),
                },
                leaf("Poke", |_| 2),
            },
            node("Foe airborne", |s| if s[3] < 128 { "Anti-air" } else { "Approach" }) {
                leaf("Anti-air", |_| 3),
                node("Approach", |s| if s[4] < 128 { "Walk" } else { "Dash" }) {
                    leaf("Walk", |_| 4),
                    leaf("Dash", |_| 5),
                },
            },
        }
    }
}

#[rustfmt::skip]
fn built() -> DecisionTree<Bytes, u8> {
    DecisionTreeBuilder::begin("In reach", |s: &Bytes| if s[0] < 128 { "Attacked" } else { "Foe airborne" })
        .add_node("Attacked", |s| if s[1] < 128 { "Defend" } else { "Poke" })
            .add_node("Defend", |s| if s[2] < 128 { "Parry low" } else { "Parry high" })
                .add_leaf("Parry low", |_| 0)
                .add_leaf("Parry high", |_| 1)
                .parent()
            .add_leaf("Poke", |_| 2)
            .parent()
        .add_node("Foe airborne", |s| if s[3] < 128 { "Anti-air" } else { "Approach" })
            .add_leaf("Anti-air", |_| 3)
            .add_node("Approach", |s| if s[4] < 128 { "Walk" } else { "Dash" })
                .add_leaf("Walk", |_| 4)
                .add_leaf("Dash", |_| 5)
        .build()
        .expect("the tree is well formed")
}
