//! The builder's nodes whose `chance` or `best` borrows its list from the state.
//!
//! `add_node` cannot take them: its answer is one type, and a borrow is a new type on each call.

use alloc::string::String;

use super::{Best, Chance, DecisionTreeBuilder, Score, State, answer::Choose};

impl<S: State + ?Sized, R> DecisionTreeBuilder<S, R> {
    /// Like [`add_node`](Self::add_node), for a [`chance`](crate::chance) whose list is borrowed
    /// from the state, so that a decision copies nothing.
    ///
    /// ```
    /// use decision_tree::{DecisionTreeBuilder, chance};
    ///
    /// struct Fight { seed: u64, weights: Vec<(String, u32)> }
    ///
    /// let tree = DecisionTreeBuilder::begin("Root", |_: &Fight| "Mix-up")
    ///     .add_chance("Mix-up", |s| chance([s.seed], &s.weights))
    ///     .add_leaf("Low", |_| ())
    ///     .add_leaf("Throw", |_| ())
    ///     .build()?;
    ///
    /// let fight = Fight { seed: 7, weights: vec![("Low".into(), 0), ("Throw".into(), 1)] };
    /// assert_eq!(tree.evaluate(&fight).name(), "Throw");
    /// # Ok::<(), decision_tree::BuildError>(())
    /// ```
    pub fn add_chance<N: AsRef<str>, L: AsRef<[(N, u32)]> + ?Sized>(
        self,
        name: impl Into<String>,
        condition: impl for<'a> Fn(&'a S::View<'_>) -> Chance<N, &'a L> + Send + Sync + 'static,
    ) -> Self {
        self.add_condition(name, move |state, question| {
            condition(state).choose(question)
        })
    }

    /// Like [`add_chance`](Self::add_chance), for [`best`](crate::best).
    pub fn add_best<N: AsRef<str>, V: Score, L: AsRef<[(N, V)]> + ?Sized>(
        self,
        name: impl Into<String>,
        condition: impl for<'a> Fn(&'a S::View<'_>) -> Best<N, V, &'a L> + Send + Sync + 'static,
    ) -> Self {
        self.add_condition(name, move |state, question| {
            condition(state).choose(question)
        })
    }

    /// Starts a tree whose root is as for [`add_chance`](Self::add_chance). Name the state, as in
    /// `DecisionTreeBuilder::<Fight, _>::begin_chance`.
    pub fn begin_chance<N: AsRef<str>, L: AsRef<[(N, u32)]> + ?Sized>(
        name: impl Into<String>,
        condition: impl for<'a> Fn(&'a S::View<'_>) -> Chance<N, &'a L> + Send + Sync + 'static,
    ) -> Self {
        Self::rootless().add_chance(name, condition)
    }

    /// Like [`begin_chance`](Self::begin_chance), for [`best`](crate::best).
    pub fn begin_best<N: AsRef<str>, V: Score, L: AsRef<[(N, V)]> + ?Sized>(
        name: impl Into<String>,
        condition: impl for<'a> Fn(&'a S::View<'_>) -> Best<N, V, &'a L> + Send + Sync + 'static,
    ) -> Self {
        Self::rootless().add_best(name, condition)
    }
}
