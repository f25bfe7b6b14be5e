/// Eight bytes that find a node again with [`DecisionTree::node`](crate::DecisionTree::node).
///
/// A leaf fixes its whole path, so a leaf's id records a decision. An id is the node's place in
/// the outline and a 32-bit hash of its path: the same in every run, on every platform, and from
/// the builder and `tree!` alike. A tree with another path in that place rejects it. Ids sort in
/// outline order, and can be saved with the `serde` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeId {
    index: u32,
    check: u32,
}

impl NodeId {
    pub(super) fn new(index: usize, path_hash: u64) -> Self {
        Self {
            index: u32::try_from(index).expect("a tree has fewer than 2^32 nodes"),
            check: (path_hash >> 32) as u32,
        }
    }

    /// The node's position in [`DecisionTree::nodes`](crate::DecisionTree::nodes), for keeping
    /// data about each node in a `Vec`.
    pub fn index(self) -> usize {
        self.index as usize
    }
}
