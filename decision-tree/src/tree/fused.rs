//! The route of a `tree!`, which has all of its conditions in one function.

use alloc::{boxed::Box, sync::Arc};

use super::{DecisionTree, Reached, Route, State, observer::Nobody};
use crate::hooks::is_recording;

pub struct Fused<Reach, Run, Act>(pub Arc<Functions<Reach, Run, Act>>);

/// One for each method of [`Route`].
pub struct Functions<Reach, Run, Act> {
    pub reach: Reach,
    pub run: Run,
    /// One function for all leaves, so that the call is predicted, and actions that differ only in
    /// a constant become a table. `None` for a leaf that it does not know.
    pub act: Act,
}

impl<S: State + ?Sized, R, Reach, Run, Act> Route<S, R> for Fused<Reach, Run, Act>
where
    Reach: Fn(&DecisionTree<S, R>, &S::View<'_>) -> Reached + Send + Sync + 'static,
    Run: Fn(&DecisionTree<S, R>, &mut S::View<'_>) -> R + Send + Sync + 'static,
    Act: Fn(&DecisionTree<S, R>, usize, &mut S::View<'_>) -> Option<R> + Send + Sync + 'static,
{
    fn reach(&self, tree: &DecisionTree<S, R>, state: &S::View<'_>) -> Reached {
        (self.0.reach)(tree, state)
    }

    fn run(&self, tree: &DecisionTree<S, R>, state: &mut S::View<'_>) -> R {
        if is_recording() {
            return tree.run_on_record(state);
        }
        (self.0.run)(tree, state)
    }

    fn act(&self, tree: &DecisionTree<S, R>, leaf: usize, state: &mut S::View<'_>) -> R {
        (self.0.act)(tree, leaf, state).unwrap_or_else(|| tree.arena.act(leaf, state))
    }

    fn boxed(&self) -> Box<dyn Route<S, R>> {
        Box::new(Self(Arc::clone(&self.0)))
    }
}

// These are out of line, so that a fused function needs no frame of its own.
impl<S: State + ?Sized, R> DecisionTree<S, R> {
    #[inline(never)]
    pub(super) fn reach_in_subtree(&self, root: usize, state: &S::View<'_>) -> Reached {
        self.arena.walk(root, state, &mut Nobody)
    }

    #[inline(never)]
    pub(super) fn run_subtree(&self, root: usize, state: &mut S::View<'_>) -> R {
        self.leaf_or_panic(self.reach_in_subtree(root, state))
            .action(state)
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn run_on_record(&self, state: &mut S::View<'_>) -> R {
        self.evaluate(state).action(state)
    }
}
