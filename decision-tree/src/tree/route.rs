//! How a tree gets from its root to a leaf when nobody watches.

use alloc::boxed::Box;

use super::{DecisionTree, Reached, State, observer::Nobody, skeleton::ROOT};

/// A tree keeps its route in a `Box`, which is called in fewer instructions than an `Arc` or an
/// `Option` would be.
pub trait Route<S: State + ?Sized, R>: Send + Sync {
    fn reach(&self, tree: &DecisionTree<S, R>, state: &S::View<'_>) -> Reached;

    /// Reaches a leaf and acts, in one call.
    #[track_caller]
    fn run(&self, tree: &DecisionTree<S, R>, state: &mut S::View<'_>) -> R;

    fn act(&self, tree: &DecisionTree<S, R>, leaf: usize, state: &mut S::View<'_>) -> R;

    fn boxed(&self) -> Box<dyn Route<S, R>>;
}

/// The route of every tree that `tree!` has not fused: one call for each node.
pub struct Walk;

impl<S: State + ?Sized, R> Route<S, R> for Walk {
    #[inline]
    fn reach(&self, tree: &DecisionTree<S, R>, state: &S::View<'_>) -> Reached {
        tree.arena.walk(ROOT, state, &mut Nobody)
    }

    fn run(&self, tree: &DecisionTree<S, R>, state: &mut S::View<'_>) -> R {
        let leaf = tree.leaf_or_panic(tree.decide(self, state));
        tree.arena.act(leaf.index, state)
    }

    fn act(&self, tree: &DecisionTree<S, R>, leaf: usize, state: &mut S::View<'_>) -> R {
        tree.arena.act(leaf, state)
    }

    fn boxed(&self) -> Box<dyn Route<S, R>> {
        Box::new(Self)
    }
}
