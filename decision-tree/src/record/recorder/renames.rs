//! Which trees are versions of one. A root's name stands for a tree, but a reload may change it.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

use super::{frame::Decision, reel::Reel};
use crate::tree::skeleton::Skeleton;

/// How many of an agent's latest trees a new one is compared with.
const COMPARED: usize = 16;

/// For each root of a file's tree, the name that the tree first had.
///
/// A new root continues one that the same agent asked on earlier frames but not on this one, if the
/// two trees have at least half of their leaves' names in common.
pub fn first_names(reel: &Reel) -> BTreeMap<&str, &str> {
    let mut first_names = BTreeMap::new();
    // By agent, the latest decision of each root, latest last.
    let mut asked = BTreeMap::<&str, Vec<&Decision>>::new();
    for turn in reel.frames().iter().flat_map(|frame| &*frame.turns) {
        for decision in turn.decisions().filter(|it| it.is_from_a_file()) {
            let (root, earlier) = (decision.root(), asked.entry(&turn.agent).or_default());
            if !first_names.contains_key(root) {
                let replaced = earlier.iter().rfind(|old| {
                    turn.decisions().all(|it| it.root() != old.root())
                        && are_alike(&old.tree, &decision.tree)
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

fn are_alike(one: &Skeleton, other: &Skeleton) -> bool {
    let [one, other] = [one, other].map(|tree| {
        let leaves = (0..tree.len()).filter(|&node| tree.children(node).is_empty());
        leaves.map(|leaf| tree.name(leaf)).collect::<BTreeSet<_>>()
    });
    2 * one.intersection(&other).count() >= one.len().max(other.len())
}
