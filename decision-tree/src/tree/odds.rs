use alloc::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
    vec,
    vec::Vec,
};

use super::{
    DecisionTree, EvalError, Leaf, Node, State,
    arena::Code,
    observer::{Candidates, Notepad},
    question::{Choice, Question},
    skeleton::ROOT,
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
        // The copies of a node share its condition, which is asked once for them all.
        let mut asked = BTreeMap::new();
        let (mut odds, mut pending) = (Vec::new(), vec![(ROOT, 1.0)]);
        while let Some((node, above)) = pending.pop() {
            let Code::Condition(condition) = self.arena.code(node) else {
                odds.push((Leaf::new(Node::new(self, node)), above));
                continue;
            };
            let shares = match asked.entry(Arc::as_ptr(condition).cast::<()>()) {
                Entry::Occupied(shares) => shares.into_mut(),
                Entry::Vacant(room) => {
                    room.insert(self.shares(node, &|question| condition(state, question))?)
                }
            };
            let (children, total) = (
                self.skeleton().children(node),
                shares.values().sum::<u64>() as f64,
            );
            let shares = shares.iter().rev();
            pending.extend(shares.map(|(&position, &share)| {
                (children[position].node, above * share as f64 / total)
            }));
        }
        Ok(odds)
    }

    /// The weight of each child of `node` that some key would pick, by its position.
    fn shares(
        &self,
        node: usize,
        condition: &dyn Fn(Question<'_>) -> Choice,
    ) -> Result<BTreeMap<usize, u64>, EvalError> {
        let (skeleton, notepad) = (self.skeleton(), Notepad::default());
        let ask = || Question::about(skeleton, node, Some(&notepad), condition);
        let chosen = hooks::ignore(ask).0.map_err(|error| *error)?;
        let mut shares = BTreeMap::new();
        if let Candidates::Weights { weights, .. } = notepad.take().candidates {
            for (name, weight) in weights.iter().filter(|&&(_, weight)| weight > 0) {
                let position = skeleton.find_child(node, name);
                let position = position.expect("an answer that lists a stranger picks no child");
                // A child may be listed twice.
                *shares.entry(position).or_default() += u64::from(*weight);
            }
        }
        shares.entry(chosen).or_insert(1);
        Ok(shares)
    }
}
