//! What the output of `behavior!` calls.

mod blueprint;
mod loops;
mod question_mark;
#[cfg(feature = "serde")]
mod saves;

use alloc::boxed::Box;

pub use blueprint::{Blueprint, Machine, SavedLocal};
pub use decision_tree_macros::behavior as compile;
pub use loops::{RangeLoop, Sequence, begin_turn, current_item};
pub use question_mark::{FromResidual, Try};
#[cfg(feature = "serde")]
pub use {
    saves::{Load, Save, load, save, save_local},
    serde,
};

pub use self::WriteThisJumpOutsideTheMacro as Outcome;
pub use super::{Backtrace, Behavior, Progress, Step};
pub use crate::__decision_tree_with_serde as with_serde;

/// How one call of a state machine ended.
///
/// A `return` or `break` hidden in a macro is a type error that shows this name, hence the advice.
pub enum WriteThisJumpOutsideTheMacro<Y, R> {
    Yielded(Y),
    Returned(R),
    /// It was cancelled, or had finished before.
    Stopped,
}

impl<Y, R> Outcome<Y, R> {
    #[inline]
    pub fn into_action(self) -> Option<Y> {
        match self {
            Self::Yielded(action) => Some(action),
            Self::Returned(_) | Self::Stopped => None,
        }
    }

    #[inline]
    #[track_caller]
    pub fn into_step(self, blueprint: &Blueprint) -> Step<Y, R> {
        match self {
            Self::Yielded(action) => Step::Yield(action),
            Self::Returned(value) => Step::Done(value),
            Self::Stopped => blueprint.resumed_when_done(),
        }
    }
}

/// [`Behavior`] for a parent that has only `&Cx` to lend.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run under a behaviour whose context is `&{Cx}`",
    note = "only a `behavior!` that also takes `&{Cx}` can; take `&mut {Cx}` in the parent to run any other"
)]
pub trait Observer<Cx: ?Sized> {
    type Yield;
    type Return;

    fn resume(&mut self, cx: &Cx) -> Step<Self::Yield, Self::Return>;
    fn tick(&mut self, cx: &Cx) -> Option<Self::Yield>;
    fn cancel(&mut self, cx: &Cx);
}

impl<Cx: ?Sized, B: Observer<Cx>> Observer<Cx> for Box<B> {
    type Yield = B::Yield;
    type Return = B::Return;

    fn resume(&mut self, cx: &Cx) -> Step<B::Yield, B::Return> {
        B::resume(self, cx)
    }

    fn tick(&mut self, cx: &Cx) -> Option<B::Yield> {
        B::tick(self, cx)
    }

    fn cancel(&mut self, cx: &Cx) {
        B::cancel(self, cx);
    }
}

/// Leads from a marker to a state type, for the alias that is named like the function.
pub trait Named {
    type State;
}

/// Asks the closure of an `until`.
#[inline]
pub fn holds(condition: impl FnOnce() -> bool) -> bool {
    condition()
}

/// A `tick` as a step.
#[inline]
pub fn ticked<Y>(action: Option<Y>) -> Step<Y> {
    action.map_or(Step::Done(()), Step::Yield)
}

/// The step of a child that its guards let go on.
#[inline]
pub fn unstopped<Y, R>(step: Step<Y, R>) -> Step<Y, Option<R>> {
    match step {
        Step::Yield(action) => Step::Yield(action),
        Step::Done(value) => Step::Done(Some(value)),
    }
}

/// Spends one frame of a `limit`, or says that none is left.
#[inline]
pub fn is_spent(frames_left: &mut u32) -> bool {
    let spent = *frames_left == 0;
    *frames_left = frames_left.saturating_sub(1);
    spent
}

/// Takes a value that was carried through the dispatcher.
#[inline]
pub fn unload<T>(carrier: &mut Option<T>) -> T {
    carrier.take().unwrap_or_else(|| unreachable())
}

/// Checks that a saved local's name still means that local after a user's macro. Where it does,
/// the optimiser removes this.
#[inline]
#[track_caller]
pub fn refuse_rebinding<T>(saved: &T, named: &T, name: &str) {
    assert!(
        core::ptr::eq(saved, named) || size_of::<T>() == 0,
        "a macro declared a new `{name}`, which `behavior!` cannot see; write that `let` in the body"
    );
}

pub fn require_eq<T: Eq>(_: &T) {}

#[cold]
#[track_caller]
pub fn unreachable() -> ! {
    unreachable!("a behaviour is in a state that its code cannot reach")
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_with_serde {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($with)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_with_serde {
    ({ $($with:tt)* } else { $($without:tt)* }) => { $($without)* };
}
