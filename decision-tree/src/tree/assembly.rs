//! What `tree!` expands to.
//!
//! Each closure goes into the arena behind an `Arc`, and comes back as two handles on the same `Arc`
//! that still know its type. From those the macro writes the fused functions, so the optimiser sees
//! through every call, while whatever a closure captured exists only once.

use alloc::{boxed::Box, sync::Arc};
use core::convert::Infallible;

use super::{
    Best, Chance, Code, DecisionTree, Reached, Score, State,
    arena::{Action, Condition},
    draft::Draft,
    fused::{Functions, Fused},
    question::{Choice, Question},
};

/// A builder for trees that the macro has checked.
pub struct Assembly<S: State + ?Sized, R>(Draft<S, R>);

impl<S: State + ?Sized, R> Assembly<S, R> {
    /// An assembly with no root yet.
    pub fn begin() -> Self {
        Self(Draft::new())
    }

    /// Appends a node and steps into it. Each handle gives the position of the chosen child.
    pub fn node<F>(
        &mut self,
        name: &'static str,
        condition: F,
    ) -> [impl Fn(&DecisionTree<S, R>, &S::View<'_>) -> usize + Send + Sync + 'static + use<S, R, F>;
        2]
    where
        F: Fn(&S::View<'_>, Question<'_>) -> Choice + Send + Sync + 'static,
    {
        let condition = Arc::new(condition);
        let node = self.0.push(name.into(), Code::Condition(condition.clone()));
        // A checked answer looks up no name, so it needs no children.
        let handle = move |tree: &DecisionTree<S, R>, state: &S::View<'_>| match Question::about(
            tree.skeleton(),
            node,
            None,
            |question| condition(state, question),
        )
        .0
        {
            Ok(position) => position,
            Err(_) => unreachable!("`tree!` checked every answer"),
        };
        [handle.clone(), handle]
    }

    /// Appends a leaf. Gives its node, and handles that run its action.
    #[expect(
        clippy::type_complexity,
        reason = "a closure's type cannot have an alias"
    )]
    pub fn leaf<F>(
        &mut self,
        name: &'static str,
        action: F,
    ) -> (
        usize,
        [impl Fn(&DecisionTree<S, R>, &mut S::View<'_>) -> R + Send + Sync + 'static + use<S, R, F>;
            2],
    )
    where
        F: Fn(&mut S::View<'_>) -> R + Send + Sync + 'static,
    {
        let action = Arc::new(action);
        let node = self.0.push(name.into(), Code::Action(action.clone()));
        let handle = move |_: &DecisionTree<S, R>, state: &mut S::View<'_>| action(state);
        (node, [handle.clone(), handle])
    }

    /// Like `node`, with no handle. Going through a `Box` spares the compiler an `Arc` type for
    /// each closure, which is most of the code in a large tree.
    pub fn unfused_node<F>(&mut self, name: &'static str, condition: F)
    where
        F: Fn(&S::View<'_>, Question<'_>) -> Choice + Send + Sync + 'static,
    {
        let condition: Box<Condition<S>> = Box::new(condition);
        self.0.push(name.into(), Code::Condition(condition.into()));
    }

    /// Like `leaf`, with no handle.
    pub fn unfused_leaf<F>(&mut self, name: &'static str, action: F)
    where
        F: Fn(&mut S::View<'_>) -> R + Send + Sync + 'static,
    {
        let action: Box<Action<S, R>> = Box::new(action);
        self.0.push(name.into(), Code::Action(action.into()));
    }

    /// Appends another tree. The handles walk the copy, since `chance` depends on the new paths.
    #[expect(
        clippy::type_complexity,
        reason = "a closure's type cannot have an alias"
    )]
    pub fn subtree(
        &mut self,
        name: &'static str,
        tree: DecisionTree<S, R>,
    ) -> (
        impl Fn(&DecisionTree<S, R>, &S::View<'_>) -> Reached + Send + Sync + 'static + use<S, R>,
        impl Fn(&DecisionTree<S, R>, &mut S::View<'_>) -> R + Send + Sync + 'static + use<S, R>,
    ) {
        let root = self.0.graft(name.into(), &tree);
        (
            move |tree, state| tree.reach_in_subtree(root, state),
            move |tree, state| tree.run_subtree(root, state),
        )
    }

    /// Gives the node that was just appended its source. Only recordings show it, so without them
    /// the text is left out of the program.
    #[inline(always)]
    pub fn source(&mut self, source: &'static str) {
        if cfg!(feature = "record") {
            self.0.set_source(source.into());
        }
    }

    /// Steps out of a node other than the root.
    pub fn parent(&mut self) {
        self.0.step_out();
    }

    /// The tree, without a fused walk.
    pub fn finish(self) -> DecisionTree<S, R> {
        self.0.finish().expect("`tree!` checked the structure")
    }

    /// The tree, with the [`Functions`] in place of the arena's walk.
    pub fn fuse(
        self,
        reach: impl Fn(&DecisionTree<S, R>, &S::View<'_>) -> Reached + Send + Sync + 'static,
        run: impl Fn(&DecisionTree<S, R>, &mut S::View<'_>) -> R + Send + Sync + 'static,
        act: impl Fn(&DecisionTree<S, R>, usize, &mut S::View<'_>) -> Option<R> + Send + Sync + 'static,
    ) -> DecisionTree<S, R> {
        DecisionTree {
            route: Box::new(Fused(Arc::new(Functions { reach, run, act }))),
            ..self.finish()
        }
    }
}

/// The macro wraps each answer in one of these, with the children's positions looked up already.
/// A condition must return a `Choice`, so an answer that the macro did not see cannot compile.
impl Choice {
    /// In place of a name.
    #[inline]
    pub fn child(position: usize) -> Self {
        Self(Ok(position))
    }

    /// Around a call of `chance`.
    #[inline]
    pub fn chance<const N: usize>(
        answer: Chance<&'static str, [(&'static str, u32); N]>,
        positions: [usize; N],
        question: Question<'_>,
    ) -> Self {
        Self::child(positions[answer.winner(question)])
    }

    /// Around a call of `best`.
    #[inline]
    pub fn best<V: Score, const N: usize>(
        answer: Best<&'static str, V, [(&'static str, V); N]>,
        positions: [usize; N],
        question: Question<'_>,
    ) -> Self {
        Self::child(positions[answer.winner(question)])
    }

    /// Around a call that is no answer, which only compiles if the call never returns.
    ///
    /// ```compile_fail,E0277
    /// decision_tree::tree! { <String>
    ///     node("Root", |s| if s.is_empty() { "A" } else { s.to_uppercase() }) { leaf("A", |_| ()) }
    /// };
    /// ```
    pub fn diverging<T>(_call: &T) -> Self
    where
        fn() -> T: Diverges,
    {
        unreachable!("there is no value of this type")
    }

    /// Around an answer with an error, so that it causes no other and the editor still sees it.
    pub fn rejected<T>(_answer: T) -> Self {
        unreachable!("this is only emitted beside a compile error")
    }
}

/// For function pointers, the one place where stable Rust can name `!`.
#[diagnostic::on_unimplemented(
    message = "`tree!` cannot check this answer",
    label = "give a child's name as a string literal, `chance(..)` or `best(..)`",
    note = "use `DecisionTreeBuilder` for names made at run time",
    note = "make a macro that never returns a statement: `{{ give_up!(); }}`"
)]
pub trait Diverges {}

#[diagnostic::do_not_recommend]
impl Diverges for fn() -> ! {}

// With one implementation the compiler would infer `!`, and report a mismatch in its own words.
#[diagnostic::do_not_recommend]
impl Diverges for fn() -> Infallible {}
