use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};

use super::{
    Code, DecisionTree, EvalError, Leaf, Node, State,
    question::{Candidates, Question},
    shape::ROOT,
};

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
        let shape = self.shape();
        let mut odds = Vec::new();
        let mut pending = vec![(ROOT, 1.0)];
        while let Some((node, probability)) = pending.pop() {
            match self.arena.code(node) {
                Code::Action(action) => {
                    odds.push((Leaf::new(Node::new(self, node), action), probability))
                }
                Code::Condition(condition) => {
                    let (chosen, candidates) =
                        Question::explained(shape, node, |question| condition(state, question));
                    let mut weights = BTreeMap::from([(chosen?, 1)]);
                    if let Candidates::Weights(list) = candidates
                        && list.iter().any(|&(_, weight)| weight > 0)
                    {
                        weights = Question::about(shape, node, None, |question| {
                            by_child(question, &list)
                        })?;
                    }
                    let total = weights.values().sum::<u64>() as f64;
                    pending.extend(weights.into_iter().rev().map(|(position, weight)| {
                        (
                            shape.children(node)[position].node,
                            probability * weight as f64 / total,
                        )
                    }));
                }
            }
        }
        Ok(odds)
    }
}

/// The weights above zero by the child's position, added up for a child that is listed twice.
fn by_child(
    question: Question<'_>,
    list: &[(String, u32)],
) -> Result<BTreeMap<usize, u64>, EvalError> {
    let mut weights = BTreeMap::new();
    for (name, weight) in list.iter().filter(|&&(_, weight)| weight > 0) {
        let position = question.find(name).map_err(|error| *error)?;
        *weights.entry(position).or_default() += u64::from(*weight);
    }
    Ok(weights)
}
