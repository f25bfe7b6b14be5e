use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::{
    DecisionTree, EvalError, Leaf, State,
    observer::{Candidates, Notes, Observer},
    skeleton::{ROOT, Skeleton},
};
use crate::hooks;

impl<S: State + ?Sized, R> DecisionTree<S, R> {
    /// The leaves that `state` can lead to, in outline order, each with its probability over all
    /// [`chance`](crate::chance) keys.
    ///
    /// They are computed from the weights, not sampled, and sum to 1 up to rounding. Leaves that
    /// cannot be reached are left out. No action runs.
    ///
    /// # Errors
    ///
    /// As [`try_evaluate`](Self::try_evaluate), for any condition that some roll would reach.
    #[expect(
        clippy::type_complexity,
        reason = "an alias would hide what the caller gets"
    )]
    pub fn odds(&self, state: &S::View<'_>) -> Result<Vec<(Leaf<'_, S, R>, f64)>, EvalError> {
        let mut rolls = OtherRolls {
            skeleton: self.skeleton(),
            probability: 1.0,
            pending: vec![(ROOT, 1.0)],
        };
        let mut odds = Vec::new();
        while let Some((start, probability)) = rolls.pending.pop() {
            rolls.probability = probability;
            let leaf = self.leaf(hooks::ignore(|| self.arena.walk(start, state, &mut rolls)))?;
            odds.push((leaf, rolls.probability));
        }
        odds.sort_by_key(|(leaf, _)| leaf.id());
        Ok(odds)
    }
}

/// Follows a walk, and keeps the children that other keys would have picked for later walks.
struct OtherRolls<'a> {
    skeleton: &'a Skeleton,
    /// Of the path that the current walk has taken so far.
    probability: f64,
    pending: Vec<(usize, f64)>,
}

impl Observer for OtherRolls<'_> {
    fn answered(&mut self, node: usize, child: Option<usize>, notes: Notes) {
        let (Some(chosen), Candidates::Weights { weights, .. }) = (child, notes.candidates) else {
            return;
        };
        // A child may be listed twice.
        let mut by_position = BTreeMap::<usize, u64>::new();
        for (name, weight) in weights.iter().filter(|&&(_, weight)| weight > 0) {
            let position = self.skeleton.find_child(node, name);
            let position = position.expect("an answer that lists a stranger picks no child");
            *by_position.entry(position).or_default() += u64::from(*weight);
        }

        let (above, total) = (self.probability, by_position.values().sum::<u64>() as f64);
        for (position, weight) in by_position {
            let child = self.skeleton.children(node)[position].node;
            let probability = above * weight as f64 / total;
            if child == chosen {
                self.probability = probability;
            } else {
                self.pending.push((child, probability));
            }
        }
    }
}
