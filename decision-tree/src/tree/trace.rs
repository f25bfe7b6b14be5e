use alloc::{string::String, vec::Vec};
use core::fmt::{self, Display};

use super::{
    DecisionTree, EvalError, Leaf, Node, NodeId, State,
    observer::{Candidates, Notes, Observer},
    skeleton::ROOT,
};
use crate::hooks;
use crate::text::Plain;

/// Why a tree decided as it did, from [`DecisionTree::trace`].
///
/// `Display` gives a line for each condition asked, with the weights or scores it chose from:
///
/// ```text
/// In reach -> Mix-up
/// Mix-up -> Low (chance: Low 3, Throw 1)
/// ```
pub struct Trace<'t, S: State + ?Sized, R = ()> {
    tree: &'t DecisionTree<S, R>,
    asked: Asked,
    outcome: Result<Leaf<'t, S, R>, EvalError>,
}

/// The nodes whose conditions a walk asked, from the root down, with their notes.
pub type Asked = Vec<(usize, Notes)>;

impl Observer for Asked {
    fn answered(&mut self, node: usize, _: Option<usize>, notes: Notes) {
        self.push((node, notes));
    }
}

impl<S: State + ?Sized, R> DecisionTree<S, R> {
    /// Walks as [`evaluate`](Self::evaluate) does and records each step. No action runs, and a
    /// wrong answer ends the trace rather than panic.
    #[must_use]
    pub fn trace(&self, state: &S::View<'_>) -> Trace<'_, S, R> {
        let mut asked = Asked::new();
        let outcome = self.leaf(hooks::ignore(|| self.arena.walk(ROOT, state, &mut asked)));
        Trace {
            tree: self,
            asked,
            outcome,
        }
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
            .map(|&(node, _)| Node::new(self.tree, node))
            .chain(self.leaf().ok().map(|leaf| *leaf))
    }

    /// The names and weights that `node` gave to [`chance`](crate::chance), as it listed them.
    /// `None` if it answered in another way, or is not on the path.
    ///
    /// ```
    /// use decision_tree::{DecisionTreeBuilder, chance};
    ///
    /// let tree = DecisionTreeBuilder::begin("Mix-up", |greed: &u32| chance([7], [("Low", 3), ("Throw", *greed)]))
    ///     .add_leaf("Low", |_| ())
    ///     .add_leaf("Throw", |_| ())
    ///     .build()?;
    ///
    /// assert_eq!(tree.trace(&2).weights(tree.root().id()), Some(vec![("Low", 3), ("Throw", 2)]));
    /// # Ok::<(), decision_tree::BuildError>(())
    /// ```
    pub fn weights(&self, node: NodeId) -> Option<Vec<(&str, u32)>> {
        let Candidates::Weights { weights, .. } = self.candidates(node)? else {
            return None;
        };
        Some(
            weights
                .iter()
                .map(|(name, weight)| (&**name, *weight))
                .collect(),
        )
    }

    /// The names and scores that `node` gave to [`best`](crate::best), each as the nearest `f64`.
    /// `None` if it answered in another way, or is not on the path.
    pub fn scores(&self, node: NodeId) -> Option<Vec<(&str, f64)>> {
        let Candidates::Scores(scores) = self.candidates(node)? else {
            return None;
        };
        Some(
            scores
                .iter()
                .map(|(name, score)| (&**name, score.value))
                .collect(),
        )
    }

    fn candidates(&self, node: NodeId) -> Option<&Candidates> {
        let (asked, notes) = self.asked.get(self.tree.node(node)?.depth())?;
        (*asked == node.index()).then_some(&notes.candidates)
    }
}

impl<S: State + ?Sized, R> Clone for Trace<'_, S, R> {
    fn clone(&self) -> Self {
        Self {
            tree: self.tree,
            asked: self.asked.clone(),
            outcome: self.outcome.clone(),
        }
    }
}

impl<S: State + ?Sized, R> Display for Trace<'_, S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chosen = self.path().skip(1).map(|child| child.name());
        for (node, (_, notes)) in self.path().zip(&self.asked) {
            if node.depth() > 0 {
                writeln!(f)?;
            }
            write!(
                f,
                "{} -> {}",
                Plain(node.name()),
                Plain(chosen.next().unwrap_or("?"))
            )?;
            match &notes.candidates {
                Candidates::Unlisted => {}
                Candidates::Weights { weights, .. } => write_list(f, "chance", weights)?,
                Candidates::Scores(scores) => write_list(f, "best", scores)?,
            }
            if let Some(detail) = &notes.detail {
                write!(f, " ({})", Plain(detail))?;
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
