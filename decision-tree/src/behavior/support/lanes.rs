//! What a `join!` remembers of each lane, and the check on what a group yields.

use core::{fmt, mem};

use super::unreachable;
use crate::Step;

/// Under `.await`. An `Option` would not do, as JSON writes `Some(())` and `None` alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Lane<K> {
    #[default]
    Running,
    Returned(K),
}

/// The form in which a lane's result waits for the other lanes: [`Own`], [`Maybe`] or a tuple.
pub trait Kept {
    type Result;

    fn keep(result: Self::Result) -> Self;

    fn into_result(self) -> Self::Result;
}

/// What a behaviour itself returned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(transparent)
)]
pub struct Own<R>(R);

/// The `Option` that a guard or a race puts round a result, which JSON would lose as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Maybe<K> {
    None,
    Some(K),
}

impl<R: fmt::Debug> fmt::Debug for Own<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<R> Kept for Own<R> {
    type Result = R;

    #[inline]
    fn keep(result: R) -> Self {
        Self(result)
    }

    #[inline]
    fn into_result(self) -> R {
        self.0
    }
}

impl<K: Kept> Kept for Maybe<K> {
    type Result = Option<K::Result>;

    #[inline]
    fn keep(result: Self::Result) -> Self {
        result.map_or(Self::None, |result| Self::Some(K::keep(result)))
    }

    #[inline]
    fn into_result(self) -> Self::Result {
        match self {
            Self::None => None,
            Self::Some(kept) => Some(kept.into_result()),
        }
    }
}

macro_rules! keep_tuples {
    ($(($($lane:ident $index:tt),*))*) => {$(
        impl<$($lane: Kept),*> Kept for ($($lane),*) {
            type Result = ($($lane::Result),*);

            #[inline]
            fn keep(result: Self::Result) -> Self {
                ($($lane::keep(result.$index)),*)
            }

            #[inline]
            fn into_result(self) -> Self::Result {
                ($(self.$index.into_result()),*)
            }
        }
    )*};
}

keep_tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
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

impl<K: Kept> Slot for Lane<K> {
    type Result = K::Result;

    #[inline]
    fn has_ended(&self) -> bool {
        matches!(self, Self::Returned(_))
    }

    #[inline]
    fn take(&mut self) -> K::Result {
        match mem::take(self) {
            Self::Returned(kept) => kept.into_result(),
            Self::Running => unreachable(),
        }
    }
}

impl<K: Kept> End<K::Result> for Lane<K> {
    #[inline]
    fn end(&mut self, result: K::Result) {
        *self = Self::Returned(K::keep(result));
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

/// The step of a group that is awaited with no `map_yield`.
pub struct Unmapped<Actions, R>(pub Step<Actions, R>);

impl<Actions, R> Unmapped<Actions, R> {
    /// The same step, but a parent that yields something else is told what to write.
    #[inline]
    pub fn yielded_as<A>(self) -> Step<A, R>
    where
        Actions: YieldedAs<A>,
    {
        Actions::same(self.0)
    }
}

#[diagnostic::on_unimplemented(
    message = "this group yields `{Self}`, but the behaviour yields `{A}`",
    label = "yields an action for each lane",
    note = "make one action of them with `.map_yield(|(a, b)| ..)`, or loop over the group with `for`"
)]
pub trait YieldedAs<A>: Sized {
    fn same<R>(step: Step<Self, R>) -> Step<A, R>;
}

impl<A> YieldedAs<A> for A {
    #[inline]
    fn same<R>(step: Step<A, R>) -> Step<A, R> {
        step
    }
}
