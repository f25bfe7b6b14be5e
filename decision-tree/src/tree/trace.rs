use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display};

use super::{
    Code, DecisionTree, EvalError, Leaf, Node, State,
    question::{Candidates, Question},
    shape::ROOT,
    text::Plain,
};

/// Why a tree decided as it did, from [`DecisionTree::trace`].
///
/// `Display` gives a line for each condition asked, with the weights or scores it chose from:
///
/// ```text
/// In reach -> Mix-up
/// Mix-up -> Low (chance: Low 3, Throw 1)
/// ```
pub struct Trace<'t, S: State + ?Sized, R = ()> {
    asked: Vec<(Node<'t, S, R>, Candidates)>,
    outcome: Result<Leaf<'t, S, R>, EvalError>,
}

impl<S: State + ?Sized, R> DecisionTree<S, R> {
    /// Walks as [`evaluate`](Self::evaluate) does and records each step. No action runs, and a
    /// wrong answer ends the trace rather than panic.
    #[must_use]
    pub fn trace(&self, state: &S::View<'_>) -> Trace<'_, S, R> {
        let shape = self.shape();
        let mut asked = Vec::new();
        let mut index = ROOT;
        let outcome = loop {
            let node = Node::new(self, index);
            let condition = match self.arena.code(index) {
                Code::Action(action) => break Ok(Leaf::new(node, action)),
                Code::Condition(condition) => condition,
            };
            let (chosen, candidates) =
                Question::explained(shape, index, |question| condition(state, question));
            asked.push((node, candidates));
            match chosen {
                Ok(position) => index = shape.children(index)[position].node,
                Err(error) => break Err(error),
            }
        };
        Trace { asked, outcome }
    }
}

impl<'t, S: State + ?Sized, R> Trace<'t, S, R> {
    /// The leaf that the walk reached.
    ///
    /// # Errors
    ///
    /// With what stopped the walk, if it reached none.
    pub fn leaf(&self) -> Result<Leaf<'t, S, R>, &EvalError> {
        self.outcome.as_ref().copied()
    }

    /// The nodes visited, from the root to the leaf or to the condition that failed.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = Node<'t, S, R>> {
        self.asked
            .iter()
            .map(|&(node, _)| node)
            .chain(self.leaf().ok().map(|leaf| *leaf))
    }
}

impl<S: State + ?Sized, R> Display for Trace<'_, S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chosen = self.path().skip(1).map(|child| child.name());
        for (node, candidates) in &self.asked {
            if node.depth() > 0 {
                writeln!(f)?;
            }
            write!(
                f,
                "{} -> {}",
                Plain(node.name()),
                Plain(chosen.next().unwrap_or("?"))
            )?;
            match candidates {
                Candidates::Unlisted => {}
                Candidates::Weights(weights) => write_list(f, "chance", weights)?,
                Candidates::Scores(scores) => write_list(f, "best", scores)?,
            }
        }
        match &self.outcome {
            Ok(_) => Ok(()),
            Err(error) => write!(f, "\nerror: {error}"),
        }
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    kind: &str,
    list: &[(String, impl Display)],
) -> fmt::Result {
    write!(f, " ({kind}")?;
    for (index, (name, value)) in list.iter().enumerate() {
        let separator = if index == 0 { ':' } else { ',' };
        write!(f, "{separator} {} {value}", Plain(name))?;
    }
    write!(f, ")")
}

impl<S: State + ?Sized, R> fmt::Debug for Trace<'_, S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Trace")
            .field(&format_args!("{self}"))
            .finish()
    }
}
