//! Which trees are versions of one. A root's name stands for a tree, but a reload may change it.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

use super::{
    frame::{Decision, Event, Turn},
    reel::Reel,
};
use crate::tree::skeleton::Skeleton;

/// How many of an agent's latest trees a new one is compared with.
const COMPARED: usize = 16;

/// For each root of a file's tree, the name that the tree first had.
///
/// A new root continues one that the same agent asked earlier, if the two trees have at least half
/// of their leaves' names in common, and are never asked on one frame.
pub fn first_names(reel: &Reel) -> BTreeMap<&str, &str> {
    let turns = || reel.frames().iter().flat_map(|frame| &*frame.turns);
    let together: BTreeSet<_> = turns().flat_map(asked_together).collect();
    let mut first_names = BTreeMap::new();
    // By agent, the latest decision of each root, latest last.
    let mut asked = BTreeMap::<&str, Vec<&Decision>>::new();
    for turn in turns() {
        for decision in of_files(turn) {
            let (root, earlier) = (decision.root(), asked.entry(&turn.agent).or_default());
            if !first_names.contains_key(root) {
                let replaced = earlier.iter().rfind(|old| {
                    !together.contains(&(old.root(), root)) && are_alike(&old.tree, &decision.tree)
                });
                first_names.insert(root, replaced.map_or(root, |old| first_names[old.root()]));
            }
            earlier.retain(|old| old.root() != root);
            earlier.drain(..earlier.len().saturating_sub(COMPARED));
            earlier.push(decision);
        }
    }
    first_names
}

/// Only a file's nodes have rows. A character's are many trees of one file, so they are left out.
fn of_files(turn: &Turn) -> impl Iterator<Item = &Decision> {
    turn.events.iter().filter_map(|event| {
        let Event::Decided { within, decision } = event else {
            return None;
        };
        let has_rows = decision.answers.iter().any(|it| !it.rows.is_empty());
        let is_a_characters = within.is_some_and(|call| turn.call(call).is_a_step());
        (has_rows && !is_a_characters).then_some(decision)
    })
}

fn asked_together(turn: &Turn) -> impl Iterator<Item = (&str, &str)> {
    let roots = || of_files(turn).map(Decision::root).take(COMPARED);
    roots().flat_map(move |one| roots().map(move |other| (one, other)))
}

fn are_alike(one: &Skeleton, other: &Skeleton) -> bool {
    let [one, other] = [one, other].map(|tree| {
        let leaves = (0..tree.len()).filter(|&node| tree.children(node).is_empty());
        leaves.map(|leaf| tree.name(leaf)).collect::<BTreeSet<_>>()
    });
    2 * one.intersection(&other).count() >= one.len().max(other.len())
}
