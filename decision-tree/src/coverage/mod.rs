//! What a tree does over many decisions, and what it never does.

mod report;

use alloc::{collections::BTreeSet, string::String, vec, vec::Vec};
use core::{fmt, iter};

pub(crate) use self::report::Share;
use crate::{DecisionTree, Leaf, NodeId, State, hash};

/// How often each leaf of a tree was reached.
///
/// It keeps its own handle on the tree, so it has no lifetime and can move between threads.
/// `Display` prints the outline with counts and shares.
///
/// ```
/// use decision_tree::{Coverage, DecisionTreeBuilder};
///
/// let tree = DecisionTreeBuilder::begin("In reach", |gap: &u32| if *gap < 40 { "Cut" } else { "Advance" })
///     .add_leaf("Cut", |_| ())
///     .add_leaf("Advance", |_| ())
///     .build()?;
///
/// let mut coverage = Coverage::new(&tree);
/// for gap in 0..100 {
///     coverage.record(tree.evaluate(&gap).id())?;
/// }
/// assert_eq!(coverage.unreached(), []);
/// assert_eq!(coverage.count(tree.evaluate(&0).id()), Some(40));
/// println!("{coverage}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Coverage<S: State + ?Sized, R = ()> {
    tree: DecisionTree<S, R>,
    /// One for each node. Those of conditions stay zero, so that recording is one addition.
    counts: Vec<u64>,
    /// What `record_once` has counted: a leaf's place, and the hash of a key.
    events: BTreeSet<(usize, u64)>,
}

impl<S: State + ?Sized, R> Coverage<S, R> {
    /// Starts counting the decisions of `tree`, from zero.
    pub fn new(tree: &DecisionTree<S, R>) -> Self {
        Self {
            tree: tree.clone(),
            counts: vec![0; tree.nodes().len()],
            events: BTreeSet::new(),
        }
    }

    /// Counts one decision, in constant time and without allocating.
    ///
    /// # Errors
    ///
    /// If `leaf` is not the id of one of this tree's leaves. Nothing is counted then.
    pub fn record(&mut self, leaf: NodeId) -> Result<(), CoverageError> {
        self.check_leaf(leaf)?;
        add(&mut self.counts[leaf.index()], 1);
        Ok(())
    }

    /// Counts a decision, unless this leaf has been counted with this `key` already.
    ///
    /// A short plan asks the tree again and again while one event lasts, and a long plan asks once,
    /// so [`record`](Self::record) overcounts the short one. Give this the key of the
    /// [`chance`](crate::chance), and the shares can be compared with its weights. It remembers each
    /// event that it counts, in about 30 bytes.
    ///
    /// ```
    /// # let tree = decision_tree::DecisionTreeBuilder::begin("Defend", |_: &()| "Freeze").add_leaf("Freeze", |_| ()).build()?;
    /// let mut coverage = decision_tree::Coverage::new(&tree);
    /// for attack_id in [1, 1, 1, 2] {
    ///     coverage.record_once(tree.evaluate(&()).id(), [attack_id])?;
    /// }
    /// assert_eq!(coverage.total(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`record`](Self::record).
    pub fn record_once(
        &mut self,
        leaf: NodeId,
        key: impl AsRef<[u64]>,
    ) -> Result<(), CoverageError> {
        self.check_leaf(leaf)?;
        let is_new = self
            .events
            .insert((leaf.index(), hash::of_key(key.as_ref())));
        add(&mut self.counts[leaf.index()], is_new.into());
        Ok(())
    }

    fn check_leaf(&self, leaf: NodeId) -> Result<(), CoverageError> {
        match self.tree.node(leaf) {
            Some(node) if node.is_leaf() => Ok(()),
            Some(node) => Err(CoverageError::NotALeaf {
                path: node.full_name(),
            }),
            None => Err(CoverageError::UnknownId {
                root: self.tree.root().full_name(),
                id: leaf,
            }),
        }
    }

    /// Adds the counts of `other`, such as another thread's. The order of merges does not matter.
    /// An event that both have counted with [`record_once`](Self::record_once) stays counted once.
    ///
    /// # Errors
    ///
    /// If the two trees' outlines differ anywhere. Nothing is added then.
    pub fn merge(&mut self, other: &Self) -> Result<(), CoverageError> {
        let (mut ours, mut theirs) = (self.tree.nodes(), other.tree.nodes());
        let difference = loop {
            match (ours.next(), theirs.next()) {
                (Some(our), Some(their)) if our == their => {}
                (our, their) => break our.or(their),
            }
        };
        if let Some(node) = difference {
            return Err(CoverageError::DifferentTrees {
                path: node.full_name(),
            });
        }
        for &event @ (leaf, _) in &other.events {
            self.counts[leaf] -= u64::from(!self.events.insert(event));
        }
        iter::zip(&mut self.counts, &other.counts).for_each(|(count, &more)| add(count, more));
        Ok(())
    }

    /// How many decisions were recorded.
    pub fn total(&self) -> u64 {
        sum(&self.counts)
    }

    /// How many decisions reached a leaf or passed through a condition, whose leaves are added up
    /// on each call. `None` for an id from another tree.
    pub fn count(&self, node: NodeId) -> Option<u64> {
        // In outline order, a subtree runs from its root to its last child's last child.
        let last =
            iter::successors(self.tree.node(node), |node| node.children().next_back()).last()?;
        Some(sum(&self.counts[node.index()..=last.id().index()]))
    }

    /// The leaves that no decision reached, in outline order.
    ///
    /// `assert_eq!(coverage.unreached(), [])` fails with their full names.
    #[must_use]
    pub fn unreached(&self) -> Vec<Leaf<'_, S, R>> {
        let is_unreached = |leaf: &Leaf<'_, S, R>| self.counts[leaf.id().index()] == 0;
        self.tree.leaves().filter(is_unreached).collect()
    }

    pub(crate) fn tree(&self) -> &DecisionTree<S, R> {
        &self.tree
    }

    /// [`count`](Self::count) for every node, in one pass.
    pub(crate) fn counts_by_node(&self) -> Vec<u64> {
        let mut counts = self.counts.clone();
        for node in self.tree.nodes().rev() {
            if let Some(parent) = node.parent() {
                let count = counts[node.id().index()];
                add(&mut counts[parent.id().index()], count);
            }
        }
        counts
    }
}

/// Counts stop at `u64::MAX`, so that a reached leaf never wraps round to unreached.
fn add(count: &mut u64, more: u64) {
    *count = count.saturating_add(more);
}

fn sum(counts: &[u64]) -> u64 {
    counts.iter().copied().fold(0, u64::saturating_add)
}

impl<S: State + ?Sized, R> Clone for Coverage<S, R> {
    fn clone(&self) -> Self {
        Self {
            tree: self.tree.clone(),
            counts: self.counts.clone(),
            events: self.events.clone(),
        }
    }
}

impl<S: State + ?Sized, R> Eq for Coverage<S, R> {}

impl<S: State + ?Sized, R> PartialEq for Coverage<S, R> {
    fn eq(&self, other: &Self) -> bool {
        self.counts == other.counts
            && self.events == other.events
            && self.tree.nodes().eq(other.tree.nodes())
    }
}

impl<S: State + ?Sized, R> fmt::Debug for Coverage<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coverage")
            .field("tree", &self.tree)
            .field("counts", &self.counts_by_node())
            .finish()
    }
}

/// Why a [`Coverage`] refused to count something. Its counts are as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CoverageError {
    /// The id is not one of this tree's.
    #[error(
        "the tree {root:?} has no node with this id; it is from another tree, or another version of this one"
    )]
    #[non_exhaustive]
    UnknownId {
        /// The name of the counted tree's root.
        root: String,
        /// The id that was given.
        id: NodeId,
    },

    /// The id is that of a condition.
    #[error("{path:?} is not a leaf; record the id of the leaf that a decision reached")]
    #[non_exhaustive]
    NotALeaf {
        /// The full name of the condition's node.
        path: String,
    },

    /// The counts to merge are of another tree.
    #[error("cannot merge the counts of different trees; they first differ at {path:?}")]
    #[non_exhaustive]
    DifferentTrees {
        /// The full name of the first node that one tree has and the other lacks in that place.
        path: String,
    },
}
