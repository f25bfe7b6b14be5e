//! The trees that are counted and drawn.

use decision_tree::{Coverage, DecisionTree, DecisionTreeBuilder, chance};

#[derive(Clone, Copy)]
pub struct Fight {
    pub frame: u64,
    pub gap: u64,
    pub attacked: bool,
    pub high: bool,
}

impl Fight {
    /// The foe never cuts low, so "Parry low" is dead.
    pub fn on(frame: u64) -> Self {
        Self {
            frame,
            gap: frame % 100,
            attacked: frame.is_multiple_of(4),
            high: true,
        }
    }
}

#[rustfmt::skip]
pub fn fighter() -> DecisionTree<Fight> {
    DecisionTreeBuilder::begin("In reach", |s: &Fight| if s.gap < 60 { "Attacked" } else { "Advance" })
        .add_node("Attacked", |s| if s.attacked { "Defend" } else { "Mix-up" })
            .add_node("Defend", |s| if s.high { "Parry high" } else { "Parry low" })
                .add_leaf("Parry high", |_| ())
                .add_leaf("Parry low", |_| ())
                .parent()
            .add_node("Mix-up", |s| chance([s.frame], [("High cut", 3), ("Low cut", 1)]))
                .add_leaf("High cut", |_| ())
                .add_leaf("Low cut", |_| ())
                .parent()
            .parent()
        .add_leaf("Advance", |_| ())
        .build()
        .unwrap()
}

pub fn played(frames: impl IntoIterator<Item = u64>) -> Coverage<Fight> {
    let tree = fighter();
    let mut coverage = Coverage::new(&tree);
    for frame in frames {
        coverage
            .record(tree.evaluate(&Fight::on(frame)).id())
            .unwrap();
    }
    coverage
}

/// A root whose state is the position of the leaf to pick.
pub fn flat(root: &str, leaves: impl IntoIterator<Item: ToString>) -> DecisionTree<usize> {
    let names: Vec<_> = leaves.into_iter().map(|name| name.to_string()).collect();
    let answers = names.clone();
    let root = DecisionTreeBuilder::begin(root.to_owned(), move |&at: &usize| answers[at].clone());
    let tree = names
        .into_iter()
        .fold(root, |tree, name| tree.add_leaf(name, |_| ()));
    tree.build().unwrap()
}

/// A chain of `levels` conditions, each with a leaf beside the next, and a last leaf at the bottom.
pub fn comb(levels: usize) -> DecisionTree<usize> {
    let mut tree = DecisionTreeBuilder::begin("on", |_: &usize| "on");
    for _ in 1..levels {
        tree = tree.add_leaf("off", |_| ()).add_node("on", |_| "on");
    }
    tree.add_leaf("on", |_| ()).build().unwrap()
}

/// Every leaf of `tree`, reached once.
pub fn each_leaf_once(tree: &DecisionTree<usize>) -> Coverage<usize> {
    let mut coverage = Coverage::new(tree);
    tree.leaves()
        .for_each(|leaf| coverage.record(leaf.id()).unwrap());
    coverage
}
