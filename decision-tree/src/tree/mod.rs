//! Decision trees: an immutable arena of named nodes, and the walk from its root to a leaf.

mod answer;
pub(crate) mod arena;
#[cfg(feature = "macros")]
pub(crate) mod assembly;
pub(crate) mod best;
mod builder;
pub(crate) mod chance;
pub(crate) mod chance_key;
pub(crate) mod draft;
mod error;
#[cfg(feature = "macros")]
mod fused;
mod id;
mod lists;
#[cfg(feature = "macros")]
mod macros;
mod name;
mod node;
pub(crate) mod observer;
mod odds;
pub(crate) mod question;
mod route;
pub(crate) mod skeleton;
mod state;
mod trace;

use alloc::{boxed::Box, sync::Arc};
use core::fmt;

pub use self::{
    answer::Answer,
    best::{Best, Score, best},
    builder::DecisionTreeBuilder,
    chance::{Chance, chance, roll},
    error::{BuildError, EvalError},
    id::NodeId,
    node::{Leaf, Node},
    state::State,
    trace::Trace,
};
use self::{
    arena::{Arena, Code, Reached},
    route::Route,
    skeleton::{ROOT, Skeleton},
};
use crate::text::{Indent, Plain};

/// A tree of named conditions that reads a state `S` and picks a leaf, whose action gives an `R`.
///
/// Make one with `tree!` or a [`DecisionTreeBuilder`]. It never changes, so one tree serves every
/// agent on every thread, and a clone shares its nodes. `Display` prints it as an outline.
///
/// ```
/// use decision_tree::DecisionTreeBuilder;
///
/// let tree = DecisionTreeBuilder::begin("In reach", |gap: &u32| if *gap < 40 { "Cut" } else { "Advance" })
///     .add_leaf("Cut", |_| "hit")
///     .add_leaf("Advance", |gap| { *gap -= 10; "step" })
///     .build()?;
///
/// let mut gap = 45;
/// assert_eq!(tree.evaluate(&gap).full_name(), "In reach/Advance");
/// assert_eq!(tree.run(&mut gap), "step");
/// assert_eq!(tree.run(&mut gap), "hit");
/// assert_eq!(tree.to_string(), "In reach\n  Cut\n  Advance");
/// # Ok::<(), decision_tree::BuildError>(())
/// ```
pub struct DecisionTree<S: State + ?Sized, R = ()> {
    arena: Arc<Arena<S, R>>,
    route: Box<dyn Route<S, R>>,
}

impl<S: State + ?Sized, R> DecisionTree<S, R> {
    /// Walks to the leaf that `state` leads to, without running its action.
    ///
    /// # Panics
    ///
    /// With the text of the [`EvalError`] that [`try_evaluate`](Self::try_evaluate) would return.
    #[inline]
    #[track_caller]
    pub fn evaluate(&self, state: &S::View<'_>) -> Leaf<'_, S, R> {
        self.leaf_or_panic(self.decide(&*self.route, state))
    }

    /// Like [`evaluate`](Self::evaluate), for trees whose answers the compiler has not checked.
    ///
    /// # Errors
    ///
    /// If a condition on the way gives a name that is not one of its children, or an empty list.
    #[inline]
    pub fn try_evaluate(&self, state: &S::View<'_>) -> Result<Leaf<'_, S, R>, EvalError> {
        self.leaf(self.decide(&*self.route, state))
    }

    /// Walks to a leaf and runs its action.
    ///
    /// # Panics
    ///
    /// With the text of the [`EvalError`] that [`try_run`](Self::try_run) would return.
    #[inline]
    #[track_caller]
    pub fn run(&self, state: &mut S::View<'_>) -> R {
        self.route.run(self, state)
    }

    /// Like [`run`](Self::run), for trees whose answers the compiler has not checked.
    ///
    /// # Errors
    ///
    /// As [`try_evaluate`](Self::try_evaluate). No action has run then.
    #[inline]
    pub fn try_run(&self, state: &mut S::View<'_>) -> Result<R, EvalError> {
        Ok(self.try_evaluate(state)?.action(state))
    }

    /// The node where every walk starts.
    pub fn root(&self) -> Node<'_, S, R> {
        Node::new(self, ROOT)
    }

    /// The node with this id, or `None` if the id comes from a tree that differs there.
    pub fn node(&self, id: NodeId) -> Option<Node<'_, S, R>> {
        let found = id.index() < self.skeleton().len() && self.skeleton().id(id.index()) == id;
        found.then(|| Node::new(self, id.index()))
    }

    /// The node whose [`full_name`](Node::full_name) this is. Unlike an id, a full name still finds
    /// its node after a sibling has been added before it.
    ///
    /// Names may hold slashes, so two nodes can share a full name: this gives the first in outline
    /// order.
    ///
    /// ```
    /// # let tree = decision_tree::DecisionTreeBuilder::begin("In reach", |gap: &u32| if *gap < 40 { "Cut" } else { "Advance" })
    /// #     .add_leaf("Cut", |_| ()).add_leaf("Advance", |_| ()).build()?;
    /// assert_eq!(tree.find("In reach/Cut"), Some(*tree.evaluate(&25)));
    /// assert_eq!(tree.find("Cut"), None);
    /// # Ok::<(), decision_tree::BuildError>(())
    /// ```
    pub fn find(&self, full_name: &str) -> Option<Node<'_, S, R>> {
        Some(Node::new(self, self.skeleton().find(full_name)?))
    }

    /// Every node in outline order: each before its children, siblings as they were written.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_, S, R>> + ExactSizeIterator {
        (0..self.skeleton().len()).map(|index| Node::new(self, index))
    }

    /// Every leaf, in outline order.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = Leaf<'_, S, R>> {
        self.nodes().filter_map(|node| node.as_leaf())
    }

    #[inline]
    pub(crate) fn skeleton(&self) -> &Skeleton {
        &self.arena.skeleton
    }

    /// The leaf that `state` leads to from the node `start`.
    #[cfg(feature = "toml")]
    pub(crate) fn walk_from(
        &self,
        start: usize,
        state: &S::View<'_>,
        observer: &mut impl observer::Observer,
    ) -> usize {
        self.leaf_or_panic(self.arena.walk(start, state, observer))
            .index
    }

    #[cfg(feature = "toml")]
    #[inline]
    pub(crate) fn act_at(&self, leaf: usize, state: &mut S::View<'_>) -> R {
        self.arena.act(leaf, state)
    }

    /// The walk that counts as a decision.
    #[inline]
    fn decide(&self, route: &(impl Route<S, R> + ?Sized), state: &S::View<'_>) -> Reached {
        #[cfg(feature = "record")]
        if crate::hooks::is_recording() {
            return self.decide_on_record(state);
        }
        route.reach(self, state)
    }

    #[cfg(feature = "record")]
    #[cold]
    #[inline(never)]
    fn decide_on_record(&self, state: &S::View<'_>) -> Reached {
        match observer::Recorded::new(&self.arena.skeleton) {
            Some(mut observer) => self.arena.walk(ROOT, state, &mut observer),
            None => self.route.reach(self, state),
        }
    }

    #[inline]
    fn leaf(&self, reached: Reached) -> Result<Leaf<'_, S, R>, EvalError> {
        match reached {
            Ok(node) => Ok(Leaf::new(Node::new(self, node))),
            Err(error) => Err(*error),
        }
    }

    #[inline]
    #[track_caller]
    fn leaf_or_panic(&self, reached: Reached) -> Leaf<'_, S, R> {
        match reached {
            Ok(node) => Leaf::new(Node::new(self, node)),
            Err(error) => panic!("{error}"),
        }
    }
}

impl<S: State + ?Sized, R> Clone for DecisionTree<S, R> {
    fn clone(&self) -> Self {
        Self {
            arena: Arc::clone(&self.arena),
            route: self.route.boxed(),
        }
    }
}

impl<S: State + ?Sized, R> fmt::Display for DecisionTree<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Plain(self.root().name()))?;
        self.nodes()
            .skip(1)
            .try_for_each(|node| write!(f, "\n{}{}", Indent(node.depth()), Plain(node.name())))
    }
}

impl<S: State + ?Sized, R> fmt::Debug for DecisionTree<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DecisionTree")
            .field("root", &self.root().name())
            .field("nodes", &self.nodes().len())
            .finish_non_exhaustive()
    }
}
