//! A suspending `for` over a range, whose progress is numbers.

use core::{
    marker::PhantomData,
    ops::{Range, RangeFrom, RangeInclusive},
};

use super::iterators::{Mapped, place, tally_turn};

/// No loop gets this far, and JavaScript's numbers are exact up to here.
const MOST_TURNS: u64 = (1 << 53) - 1;

pub trait Integers {
    type Item;

    fn count(&self) -> u64;

    /// The item `index` places from the front, or from the back if `reversed`.
    fn item(&self, index: u64, reversed: bool) -> Self::Item;
}

/// Starts the next turn, if there is one.
#[inline]
pub fn begin_count(range: &impl Integers, turns_begun: &mut u64) -> bool {
    tally_turn(*turns_begun < range.count(), turns_begun)
}

/// The item of the turn in progress. A turn saved past the end of a range that has since been
/// shortened finishes with the last item.
#[inline]
pub fn current_count<S: Integers>(range: &S, turns_begun: u64, reversed: bool) -> S::Item {
    let last = range.count().saturating_sub(1);
    range.item(turns_begun.wrapping_sub(1).min(last), reversed)
}

#[diagnostic::on_unimplemented(
    message = "a `for` that suspends cannot count in `{Self}`",
    note = "its range is of an integer type of at most 64 bits"
)]
pub trait Integer: Copy {
    fn widen(self) -> i128;
    fn wrap(wide: i128) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }

            #[inline]
            fn wrap(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! ranges {
    ($($range:ident, |$this:ident| $first_and_last:expr;)*) => {$(
        impl<T: Integer> Integers for $range<T> {
            type Item = T;

            #[inline]
            fn count(&self) -> u64 {
                let $this = self;
                let (first, last) = $first_and_last;
                (last - first + 1).clamp(0, MOST_TURNS.into()) as u64
            }

            #[inline]
            fn item(&self, index: u64, reversed: bool) -> T {
                let $this = self;
                let (first, last) = $first_and_last;
                T::wrap(if reversed { last - i128::from(index) } else { first + i128::from(index) })
            }
        }
    )*};
}

ranges! {
    Range, |range| (range.start.widen(), range.end.widen() - 1);
    RangeInclusive, |range| (range.start().widen(), range.end().widen());
    RangeFrom, |range| (range.start.widen(), u64::MAX.widen());
}

/// A loop over a range whose bounds are computed, and so cannot be worked out again.
///
/// The macro cannot name the integer type, so a `PhantomData` carries it to each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RangeLoop {
    value: i64,
    left: u64,
}

impl RangeLoop {
    #[inline]
    pub fn new<T: Integer>(
        range: impl Integers<Item = T>,
        reversed: bool,
        _: PhantomData<T>,
    ) -> Self {
        let first = i64::wrap(range.item(0, reversed).widen());
        Self {
            value: first.wrapping_sub(step(reversed)),
            left: range.count(),
        }
    }

    /// Adapters count in `usize`, so a longer range would give other items on a 32-bit target.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn within_reach(self) -> Self {
        assert!(
            self.left <= u32::MAX.into(),
            "under `rev`, `skip` or `step_by`, the computed range of a `for` that suspends has at most 4,294,967,295 items"
        );
        self
    }

    #[inline]
    pub fn begin_turn(&mut self, reversed: bool) -> bool {
        let Some(left) = self.left.checked_sub(1) else {
            return false;
        };
        *self = Self {
            value: self.value.wrapping_add(step(reversed)),
            left,
        };
        true
    }

    #[inline]
    pub fn current_item<T: Integer>(&self, _: PhantomData<T>) -> T {
        T::wrap(self.value.into())
    }

    /// The whole of a range that is not reversed and has not begun.
    #[inline]
    pub fn all<T: Integer>(
        &self,
        _: PhantomData<T>,
    ) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + use<T> {
        let first = i128::from(self.value) + 1;
        Mapped(self.places(), move |index| T::wrap(first + index as i128))
    }

    #[inline]
    pub fn places(&self) -> Range<usize> {
        0..place(self.left)
    }
}

#[inline]
fn step(reversed: bool) -> i64 {
    if reversed { -1 } else { 1 }
}
