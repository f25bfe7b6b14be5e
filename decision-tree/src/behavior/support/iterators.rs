//! How a `for` finds its place in an iterator that it has made again.
//!
//! It asks for the `nth` item. The standard `Cloned`, `Map` and `Zip` answer that by walking, which
//! would make a loop quadratic, so they have stand-ins here that jump.

use core::hint::black_box;

/// Starts the next turn, if there is one.
#[inline]
pub fn begin_turn(mut items: impl Iterator, turns_begun: &mut u64) -> bool {
    tally_turn(items.nth(place(*turns_begun)).is_some(), turns_begun)
}

/// Counts a turn, if there `is_one`.
#[inline]
pub(super) fn tally_turn(is_one: bool, turns_begun: &mut u64) -> bool {
    if is_one {
        *turns_begun = turns_begun.saturating_add(1);
    } else {
        // Or the optimiser makes every tick ask whether an outer loop is on its last turn, which
        // is hard to predict.
        black_box(turns_begun);
    }
    is_one
}

/// The item of the turn in progress. A turn past the end of a list that has since been shortened
/// finishes with the last item.
#[inline]
#[track_caller]
pub fn current_item<I: Iterator>(items: impl Fn() -> I, turns_begun: u64) -> I::Item {
    let item = items().nth(place(turns_begun.saturating_sub(1)));
    item.or_else(|| items().last()).expect(
        "a `for` needs its item again, but its list is now empty; keep a copy with `let item: Type = item;`",
    )
}

pub fn has_items<I: Iterator>(items: impl FnOnce() -> Option<I>) -> Option<bool> {
    Some(items()?.next().is_some())
}

#[inline]
pub(super) fn place(turns: u64) -> usize {
    turns.try_into().unwrap_or(usize::MAX)
}

pub type Cloned<I, T> = Mapped<I, fn(&T) -> T>;

#[inline]
pub fn cloned<'a, T: Clone + 'a, I: Iterator<Item = &'a T>>(items: I) -> Cloned<I, T> {
    Mapped(items, T::clone)
}

pub struct Mapped<I, F>(pub(super) I, pub(super) F);

impl<I: Iterator, T, F: Fn(I::Item) -> T> Iterator for Mapped<I, F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next().map(&self.1)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<T> {
        self.0.nth(n).map(&self.1)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: DoubleEndedIterator, T, F: Fn(I::Item) -> T> DoubleEndedIterator for Mapped<I, F> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.nth_back(0)
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<T> {
        self.0.nth_back(n).map(&self.1)
    }
}

impl<I: ExactSizeIterator, T, F: Fn(I::Item) -> T> ExactSizeIterator for Mapped<I, F> {}

pub struct Zipped<A, B>(pub A, pub B);

impl<A: Iterator, B: Iterator> Iterator for Zipped<A, B> {
    type Item = (A::Item, B::Item);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.1.next()?))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        Some((self.0.nth(n)?, self.1.nth(n)?))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (a, b) = (self.0.size_hint(), self.1.size_hint());
        (a.0.min(b.0), a.1.into_iter().chain(b.1).min())
    }
}

impl<A, B> DoubleEndedIterator for Zipped<A, B>
where
    A: DoubleEndedIterator + ExactSizeIterator,
    B: DoubleEndedIterator + ExactSizeIterator,
{
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.nth_back(0)
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        let shared = self.len();
        let (spare_a, spare_b) = (self.0.len() - shared, self.1.len() - shared);
        let a = self.0.nth_back(spare_a.saturating_add(n));
        a.zip(self.1.nth_back(spare_b.saturating_add(n)))
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zipped<A, B> {}
