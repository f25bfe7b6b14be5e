use alloc::{borrow::Cow, string::String, sync::Arc};
use core::fmt;

use super::{
    Answer, BuildError, Code, DecisionTree, State,
    draft::Draft,
    question::{Choice, Question},
};

/// Builds a [`DecisionTree`] at run time, for example from data.
///
/// It keeps a current node, at first the root, to which children are appended. A name is a
/// `&str` or a `String`. Mistakes are kept for [`build`](Self::build) to report.
///
/// ```
/// use decision_tree::DecisionTreeBuilder;
///
/// struct Fight { gap: u32, attacked: bool }
///
/// let tree = DecisionTreeBuilder::begin("In reach", |s: &Fight| if s.gap < 40 { "Attacked" } else { "Advance" })
///     .add_node("Attacked", |s| if s.attacked { "Defend" } else { "Attack" })
///     .add_leaf("Defend", |s| s.attacked = false)
///     .add_leaf("Attack", |s| s.gap += 20)
///     .parent()
///     .add_leaf("Advance", |s| s.gap -= 2)
///     .build()?;
///
/// let leaf = tree.try_evaluate(&Fight { gap: 30, attacked: true })?;
/// assert_eq!(leaf.full_name(), "In reach/Attacked/Defend");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a builder does nothing until `build` is called"]
pub struct DecisionTreeBuilder<S: State + ?Sized, R = ()> {
    draft: Draft<S, R>,
}

impl<S, R> DecisionTreeBuilder<S, R> {
    /// Starts a tree at its root, whose condition names one of the children to come.
    pub fn begin<A: Answer>(
        name: impl Into<String>,
        condition: impl Fn(&S) -> A + Send + Sync + 'static,
    ) -> Self {
        Self::begin_borrowing(name, condition)
    }
}

impl<S: State + ?Sized, R> DecisionTreeBuilder<S, R> {
    /// Like [`begin`](Self::begin), for a state that borrows. [`State`] has an example.
    pub fn begin_borrowing<A: Answer>(
        name: impl Into<String>,
        condition: impl Fn(&S::View<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        Self::rootless().add_node(name, condition)
    }

    pub(super) fn rootless() -> Self {
        Self {
            draft: Draft::new(),
        }
    }

    /// Appends a node and steps into it. For an answer that borrows its list from the state, see
    /// [`add_chance`](Self::add_chance).
    pub fn add_node<A: Answer>(
        self,
        name: impl Into<String>,
        condition: impl Fn(&S::View<'_>) -> A + Send + Sync + 'static,
    ) -> Self {
        self.add_condition(name, move |state, question| {
            condition(state).choose(question)
        })
    }

    pub(super) fn add_condition(
        mut self,
        name: impl Into<String>,
        condition: impl Fn(&S::View<'_>, Question<'_>) -> Choice + Send + Sync + 'static,
    ) -> Self {
        let code = Code::Condition(Arc::new(condition));
        self.draft.push(Cow::Owned(name.into()), code);
        self
    }

    /// Appends a leaf, and stays at the current node.
    pub fn add_leaf(
        mut self,
        name: impl Into<String>,
        action: impl Fn(&mut S::View<'_>) -> R + Send + Sync + 'static,
    ) -> Self {
        self.draft
            .push(Cow::Owned(name.into()), Code::Action(Arc::new(action)));
        self
    }

    /// Appends all of `tree`, with `name` for its root, and stays at the current node.
    ///
    /// Its nodes get new paths, and so new ids and their own [`chance`](crate::chance) rolls. They
    /// are copied, so each graft takes time in proportion to `tree`.
    pub fn add_subtree(mut self, name: impl Into<String>, tree: DecisionTree<S, R>) -> Self {
        self.draft.graft(Cow::Owned(name.into()), &tree);
        self
    }

    /// Steps out to the parent of the current node.
    pub fn parent(mut self) -> Self {
        self.draft.step_out();
        self
    }

    /// Finishes the tree, from any depth.
    ///
    /// # Errors
    ///
    /// For siblings of one name, a node without children, an empty name, or
    /// [`parent`](Self::parent) at the root.
    pub fn build(self) -> Result<DecisionTree<S, R>, BuildError> {
        self.draft.finish()
    }
}

impl<S: State + ?Sized, R> fmt::Debug for DecisionTreeBuilder<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DecisionTreeBuilder")
            .field("nodes", &self.draft.len())
            .finish_non_exhaustive()
    }
}
