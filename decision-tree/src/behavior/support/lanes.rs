//! What a `join!` remembers of each lane.

use core::mem;

use super::unreachable;

/// Under `.await`. An `Option` would not do, as JSON writes `Some(())` and `None` alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Lane<R> {
    #[default]
    Running,
    Returned(R),
}

/// A [`Lane`], or the `bool` that is enough under a `for`.
pub trait Slot {
    type Result;

    fn has_ended(&self) -> bool;

    /// Takes the result of a lane that has ended.
    fn take(&mut self) -> Self::Result;
}

pub trait End<R> {
    fn end(&mut self, result: R);
}

impl<R> Slot for Lane<R> {
    type Result = R;

    #[inline]
    fn has_ended(&self) -> bool {
        matches!(self, Self::Returned(_))
    }

    #[inline]
    fn take(&mut self) -> R {
        match mem::take(self) {
            Self::Returned(result) => result,
            Self::Running => unreachable(),
        }
    }
}

impl<R> End<R> for Lane<R> {
    #[inline]
    fn end(&mut self, result: R) {
        *self = Self::Returned(result);
    }
}

impl Slot for bool {
    type Result = ();

    #[inline]
    fn has_ended(&self) -> bool {
        *self
    }

    #[inline]
    fn take(&mut self) {}
}

impl<R> End<R> for bool {
    #[inline]
    fn end(&mut self, _: R) {
        *self = true;
    }
}
