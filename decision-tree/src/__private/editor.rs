//! What the macros' output calls in rust-analyzer, which is given the user's code as written.
//!
//! These items give the macros' own syntax its types, and its text on hover. Only a test gives the
//! compiler a call of them, and none runs.

use core::marker::PhantomData;

pub use crate::{
    __decision_tree_editor_with as adapter_with, behavior::support::unreachable as never_run,
};
use crate::{DecisionTree, Progress, State};

/// In scope in a body of `behavior!`.
pub mod body {
    use super::{Adapted, never_run};
    use crate::Behavior;
    pub use crate::{
        __decision_tree_editor_defer as defer, __decision_tree_editor_each as each,
        __decision_tree_editor_join as join, __decision_tree_editor_race as race,
    };

    /// What can be awaited.
    pub trait __Child<Cx: ?Sized> {
        type Yield;
        type Return;
        /// What it returns under a guard. Any number of them give one `Option`.
        type Guarded;

        /// Stops the child once the condition holds, which is asked before each step.
        fn until(
            &self,
            _condition: impl FnMut() -> bool,
        ) -> Adapted<Self::Yield, Self::Guarded, Self::Guarded> {
            never_run()
        }

        /// Stops the child on the call after that many yields.
        fn limit(&self, _frames: u32) -> Adapted<Self::Yield, Self::Guarded, Self::Guarded> {
            never_run()
        }

        /// Changes each of the child's actions.
        fn map_yield<A>(
            &self,
            _change: impl FnMut(Self::Yield) -> A,
        ) -> Adapted<A, Self::Return, Self::Guarded> {
            never_run()
        }

        #[doc(hidden)]
        fn __yielded(&self) -> Self::Yield {
            never_run()
        }

        #[doc(hidden)]
        fn __awaited(&self) -> Self::Return {
            never_run()
        }

        #[doc(hidden)]
        fn __items(&self) -> [Self::Yield; 1] {
            never_run()
        }
    }

    impl<Cx: ?Sized, B: Behavior<Cx>> __Child<Cx> for B {
        type Yield = B::Yield;
        type Return = B::Return;
        type Guarded = Option<B::Return>;
    }

    impl<Y, R, G> __Child<()> for Adapted<Y, R, G> {
        type Yield = Y;
        type Return = R;
        type Guarded = G;
    }

    /// The source of any other `for`.
    pub trait __Sequence: Sized {
        #[doc(hidden)]
        fn __items(self) -> Self {
            self
        }
    }

    impl<I: IntoIterator> __Sequence for I {}
}

/// A child with an adapter, or a group.
pub struct Adapted<Yield, Return, Guarded>(PhantomData<(Yield, Return, Guarded)>);

impl<Y, R, G> Progress for Adapted<Y, R, G> {
    fn is_done(&self) -> bool {
        never_run()
    }
}

pub fn group<Y, R>(_actions: Y, _results: R) -> Adapted<Y, R, Option<R>> {
    never_run()
}

/// Declared in each body, as the closure takes that body's context.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_editor_with {
    ($context:ty) => {
        trait __With {
            /// Gives the child a part of the context.
            fn with<'a, P>(&self, _part: impl FnMut(&'a mut $context) -> P) -> &Self {
                self
            }
        }
        impl<B: $crate::Progress> __With for B {}
    };
}

/// Runs its lanes side by side until one ends, and cancels the others.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_editor_race {
    ($($lanes:tt)*) => {
        $crate::__decision_tree_editor_group!(::core::convert::identity, Some; $($lanes)*)
    };
}

/// Runs its lanes side by side until all have ended.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_editor_join {
    ($($lanes:tt)*) => {
        $crate::__decision_tree_editor_group!(Some, ::core::convert::identity; $($lanes)*)
    };
}

/// Takes what wraps each lane's action, what wraps its result, and the lanes.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_editor_group {
    (@ $action:path, $result:path; $($lane:expr),* $(,)?) => {
        $crate::__private::editor::group(
            ($($action($lane.__yielded())),*),
            ($($result($lane.__awaited())),*),
        )
    };
    ($action:path, $result:path; $($lanes:tt)*) => {{
        // Once as tokens, since a half-typed lane is no `expr`.
        _ = ($($lanes)*);
        $crate::__decision_tree_editor_group!(@ $action, $result; $($lanes)*)
    }};
}

/// Reads the source of a `for` afresh on every turn.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_editor_each {
    ($source:expr $(,)?) => {
        ::core::iter::IntoIterator::into_iter($source)
    };
}

/// Runs a block once when its scope is left, however that happens.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_editor_defer {
    ($($statements:tt)*) => {{ { $($statements)* }; }};
}

/// The entries of a `tree!`.
pub struct Entries<S: ?Sized, R>(PhantomData<(R, S)>);

impl<S: State + ?Sized, R> Entries<S, R> {
    pub const NEW: Self = Self(PhantomData);

    /// A question, whose answer names one of the entries in the braces that follow.
    pub fn node<A>(&self, _name: &str, _condition: impl Fn(&S::View<'_>) -> A) {}

    /// An action.
    pub fn leaf(&self, _name: &str, _action: impl Fn(&mut S::View<'_>) -> R) {}

    /// Another tree, with a new name for its root.
    pub fn subtree(&self, _name: &str, _tree: DecisionTree<S, R>) {}

    #[doc(hidden)]
    pub fn __finish(self) -> DecisionTree<S, R> {
        never_run()
    }
}

/// In scope in a `tree!`, where `.__answer()` follows each call of a `chance` or a `best`.
pub mod answers {
    use super::never_run;
    use crate::{Best, Chance};

    pub trait __Pick: Sized {
        #[doc(hidden)]
        fn __answer(self) -> &'static str {
            never_run()
        }
    }

    impl<N, L> __Pick for Chance<N, L> {}
    impl<N, V, L> __Pick for Best<N, V, L> {}

    /// For the user's own function of that name. A method by reference is tried second.
    pub trait __Namesake: Sized {
        #[doc(hidden)]
        fn __answer(&mut self) -> Self {
            never_run()
        }
    }

    impl<T> __Namesake for T {}
}
