use alloc::string::String;
use core::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
};

use super::{Code, DecisionTree, NodeId, State};

/// A node of a [`DecisionTree`]: a condition with children, or a leaf.
///
/// Nodes are equal when their [ids](NodeId) are.
///
/// ```
/// # let tree = decision_tree::DecisionTreeBuilder::begin("In reach", |gap: &u32| if *gap < 40 { "Cut" } else { "Advance" })
/// #     .add_leaf("Cut", |_| ()).add_leaf("Advance", |_| ()).build()?;
/// // The outline, with the current path marked.
/// let lit: Vec<_> = tree.evaluate(&25).path().collect();
/// let lines: Vec<_> = tree
///     .nodes()
///     .map(|node| {
///         let mark = if lit.contains(&node) { '*' } else { ' ' };
///         format!("{mark} {}{}", "  ".repeat(node.depth()), node.name())
///     })
///     .collect();
/// assert_eq!(lines, ["* In reach", "*   Cut", "    Advance"]);
/// # Ok::<(), decision_tree::BuildError>(())
/// ```
pub struct Node<'t, S: State + ?Sized, R = ()> {
    tree: &'t DecisionTree<S, R>,
    pub(super) index: usize,
}

impl<'t, S: State + ?Sized, R> Node<'t, S, R> {
    pub(super) fn new(tree: &'t DecisionTree<S, R>, index: usize) -> Self {
        Self { tree, index }
    }

    pub(crate) fn tree(&self) -> &'t DecisionTree<S, R> {
        self.tree
    }

    /// An id that outlives the borrow of the tree.
    pub fn id(&self) -> NodeId {
        self.tree.skeleton().id(self.index)
    }

    /// The node's own name.
    pub fn name(&self) -> &'t str {
        self.tree.skeleton().name(self.index)
    }

    /// The names from the root to here, joined by `/`.
    ///
    /// Names may hold slashes too, so tell nodes apart by [`id`](Self::id) or [`path`](Self::path).
    pub fn full_name(&self) -> String {
        self.tree.skeleton().full_name(self.index)
    }

    /// How many nodes are above this one: 0 for the root.
    pub fn depth(&self) -> usize {
        self.tree.skeleton().depth(self.index)
    }

    /// The node above, or `None` for the root.
    pub fn parent(&self) -> Option<Self> {
        Some(Self::new(
            self.tree,
            self.tree.skeleton().parent(self.index)?,
        ))
    }

    /// The children as they were written; none for a leaf.
    pub fn children(
        &self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + use<'t, S, R> {
        let tree = self.tree;
        tree.skeleton()
            .children(self.index)
            .iter()
            .map(move |edge| Self::new(tree, edge.node))
    }

    /// The child with this name.
    pub fn child(&self, name: &str) -> Option<Self> {
        let skeleton = self.tree.skeleton();
        let children = skeleton.children(self.index);
        let position = skeleton.find_child(self.index, name)?;
        Some(Self::new(self.tree, children[position].node))
    }

    /// The nodes from the root to this one, both included.
    pub fn path(
        &self,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + use<'t, S, R> {
        let tree = self.tree;
        tree.skeleton()
            .path(self.index)
            .into_iter()
            .map(move |index| Self::new(tree, index))
    }

    /// Whether the node has an action rather than children.
    pub fn is_leaf(&self) -> bool {
        self.as_leaf().is_some()
    }

    /// The node as a leaf, whose action can be run.
    pub fn as_leaf(&self) -> Option<Leaf<'t, S, R>> {
        match self.tree.arena.code(self.index) {
            Code::Action(_) => Some(Leaf::new(*self)),
            Code::Condition(_) => None,
        }
    }
}

/// A decision: a [`Node`], whose methods it has, with an action to run.
///
/// It borrows the tree but not the state, which is free to be passed to [`action`](Self::action).
pub struct Leaf<'t, S: State + ?Sized, R = ()> {
    node: Node<'t, S, R>,
}

impl<'t, S: State + ?Sized, R> Leaf<'t, S, R> {
    pub(super) fn new(node: Node<'t, S, R>) -> Self {
        Self { node }
    }

    /// Runs the leaf's action.
    #[inline]
    pub fn action(&self, state: &mut S::View<'_>) -> R {
        self.tree.route.act(self.tree, self.index, state)
    }
}

impl<'t, S: State + ?Sized, R> Deref for Leaf<'t, S, R> {
    type Target = Node<'t, S, R>;

    fn deref(&self) -> &Self::Target {
        &self.node
    }
}

/// Derives would ask the same traits of `S` and `R`.
macro_rules! impl_handle_traits {
    ($($handle:ident)*) => {$(
        impl<S: State + ?Sized, R> Copy for $handle<'_, S, R> {}

        impl<S: State + ?Sized, R> Clone for $handle<'_, S, R> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S: State + ?Sized, R> Eq for $handle<'_, S, R> {}

        impl<S: State + ?Sized, R> PartialEq for $handle<'_, S, R> {
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl<S: State + ?Sized, R> Hash for $handle<'_, S, R> {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.id().hash(hasher);
            }
        }

        impl<S: State + ?Sized, R> fmt::Debug for $handle<'_, S, R> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($handle)).field(&self.full_name()).finish()
            }
        }
    )*};
}

impl_handle_traits!(Node Leaf);
