//! What the output of `behavior!` calls.

mod blueprint;
mod children;
mod derives;
#[cfg(feature = "serde")]
mod enum_saves;
pub mod item_access;
mod iterators;
mod lanes;
mod lists;
mod number_cell;
mod point;
mod question_mark;
mod ranges;
pub mod receiver;
#[cfg(feature = "record")]
mod recording;
#[cfg(feature = "serde")]
mod saves;

pub use blueprint::{Blueprint, Machine, SavedLocal};
pub use children::*;
pub use decision_tree_macros::behavior as compile;
pub use derives::Derives;
pub use iterators::{Zipped, begin_turn, cloned, current_item, has_items};
pub use lanes::{End, Lane, Maybe, Own, Slot, Unmapped};
pub use lists::{IterateByReference, List, Listed, Looped};
pub use number_cell::{Emptied, NotNumbers, NumberCell, NumberCellOf, Probe};
pub use point::{LargePoint, SmallPoint, is_suspension};
pub use question_mark::{FromResidual, Try};
pub use ranges::{RangeLoop, begin_count, current_count};
#[cfg(feature = "record")]
pub use recording::*;
#[cfg(feature = "serde")]
pub use {
    enum_saves::{LoadEnum, load_enum},
    saves::{Load, Save, load, save},
    serde,
};

pub use self::WriteThisJumpOutsideTheMacro as Outcome;
pub use super::{Backtrace, Behavior, Progress, SharedBehavior, Step};
pub use crate::{
    __decision_tree_items as items, __decision_tree_with_record as with_record,
    __decision_tree_with_serde as with_serde, hooks::Stop,
};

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

/// The type asked of a `todo!` or `panic!`, so that a user's own that returns shows this name.
pub enum RenameThisMacroIfItCanReturn {}

/// Tells the optimiser to favour the other side of the branch that calls this.
#[cold]
#[inline(always)]
pub fn rarely() {}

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

/// Gives the checks that everything a type holds is `Eq` a place to be written.
pub trait EqThroughout {
    fn require_eq(&self);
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

#[cfg(feature = "record")]
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_with_record {
    ($($with:tt)*) => { $($with)* };
}

#[cfg(not(feature = "record"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_with_record {
    ($($with:tt)*) => {};
}

/// Lets one `#[cfg]` cover several items.
#[doc(hidden)]
#[macro_export]
macro_rules! __decision_tree_items {
    ($($items:tt)*) => { $($items)* };
}
