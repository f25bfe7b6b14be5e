//! What a `for` takes by value, and how it tells a list from a behaviour by type.

use alloc::{
    boxed::Box,
    collections::{VecDeque, vec_deque},
    vec::Vec,
};
use core::{
    ops::{Range, RangeInclusive},
    slice,
};

use super::{
    Behavior, Progress, SharedBehavior, Step,
    iterators::{Cloned, begin_turn, cloned, current_item},
};

/// Gives what `into_iter` would, any number of times.
#[diagnostic::on_unimplemented(
    message = "a `for` that suspends cannot take `{Self}` by value",
    note = "it takes an array, a `Vec`, a `VecDeque`, a boxed slice or a range; loop over `.iter()` or `.chars()` of anything else"
)]
pub trait List {
    type Item;
    type Items<'a>: Iterator<Item = Self::Item>
    where
        Self: 'a;
    type InPlace<'a>: Iterator
    where
        Self: 'a;

    fn items(&self) -> Self::Items<'_>;

    /// The same without cloning.
    fn in_place(&self) -> Self::InPlace<'_>;
}

/// `for x in &list`. It takes `&self`, so lookup goes through smart pointers and never moves a list.
pub trait IterateByReference<'a> {
    type Items;

    fn __items(&'a self) -> Self::Items;
}

impl<'a, T: ?Sized + 'a> IterateByReference<'a> for T
where
    &'a T: IntoIterator,
{
    type Items = <&'a T as IntoIterator>::IntoIter;

    #[inline]
    fn __items(&'a self) -> Self::Items {
        self.into_iter()
    }
}

/// What a `for` over a local keeps.
#[diagnostic::on_unimplemented(
    message = "a `for` that suspends cannot take `{Self}` by value",
    note = "it takes a behaviour, an array, a `Vec`, a `VecDeque`, a boxed slice or a range; loop over `.iter()` or `.chars()` of anything else"
)]
pub trait Looped {
    type State;
    const MAY_RUN_AWAY: bool;

    fn start(self) -> Self::State;

    /// Itself, if it is a behaviour.
    #[inline]
    fn as_child(&mut self) -> Option<&mut Self::State> {
        None
    }
}

#[diagnostic::do_not_recommend]
impl<B: Progress> Looped for B {
    type State = Self;
    const MAY_RUN_AWAY: bool = true;

    #[inline]
    fn start(self) -> Self {
        self
    }

    #[inline]
    fn as_child(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

macro_rules! looped {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Looped for $list {
            type State = ListLoop<Self>;
            const MAY_RUN_AWAY: bool = false;

            #[inline]
            fn start(self) -> ListLoop<Self> {
                ListLoop { list: self, turns: 0 }
            }
        }
    )*};
}

macro_rules! owned_lists {
    ($([$($generics:tt)*] $list:ty => $module:ident;)*) => {$(
        impl<T: Clone, $($generics)*> List for $list {
            type Item = T;
            type Items<'a> = Cloned<$module::Iter<'a, T>, T> where T: 'a;
            type InPlace<'a> = $module::Iter<'a, T> where T: 'a;

            #[inline]
            fn items(&self) -> Self::Items<'_> {
                cloned(self.iter())
            }

            #[inline]
            fn in_place(&self) -> Self::InPlace<'_> {
                self.iter()
            }
        }

        looped!([T, $($generics)*] $list; [T, $($generics)*] &$list;);
    )*};
}

owned_lists! {
    [const N: usize] [T; N] => slice;
    [] Vec<T> => slice;
    [] Box<[T]> => slice;
    [] VecDeque<T> => vec_deque;
}

macro_rules! lists_that_are_cheap_to_clone {
    ($([$($generics:tt)*] $list:ty;)*) => {$(
        impl<$($generics)*> List for $list where Self: Clone + IntoIterator {
            type Item = <Self as IntoIterator>::Item;
            type Items<'a> = <Self as IntoIterator>::IntoIter where Self: 'a;
            type InPlace<'a> = <Self as IntoIterator>::IntoIter where Self: 'a;

            #[inline]
            fn items(&self) -> Self::Items<'_> {
                Clone::clone(self).into_iter()
            }

            #[inline]
            fn in_place(&self) -> Self::InPlace<'_> {
                self.items()
            }
        }
    )*};
}

lists_that_are_cheap_to_clone!([T: ?Sized] &T; [T] Range<T>; [T] RangeInclusive<T>;);
looped!([T] &[T]; [T] Range<T>; [T] RangeInclusive<T>;);

/// A list as a child that yields its items. Its loop drops it, so it need not know when it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ListLoop<L> {
    #[cfg_attr(feature = "serde", serde(rename = "in"))]
    list: L,
    #[cfg_attr(feature = "serde", serde(rename = "for"))]
    turns: u64,
}

impl<L> Progress for ListLoop<L> {
    #[inline]
    fn is_done(&self) -> bool {
        false
    }
}

impl<Cx: ?Sized, L: List> Behavior<Cx> for ListLoop<L> {
    type Yield = L::Item;
    type Return = ();

    #[inline]
    fn resume(&mut self, cx: &mut Cx) -> Step<L::Item> {
        self.resume_shared(cx)
    }

    #[inline]
    fn cancel(&mut self, _: &mut Cx) {}
}

impl<Cx: ?Sized, L: List> SharedBehavior<Cx> for ListLoop<L> {
    #[inline]
    fn resume_shared(&mut self, _: &Cx) -> Step<L::Item> {
        if begin_turn(self.list.in_place(), &mut self.turns) {
            Step::Yield(self.item())
        } else {
            Step::Done(())
        }
    }

    #[inline]
    fn cancel_shared(&mut self, _: &Cx) {}
}

/// Gives a turn's item again, which a list can and a behaviour cannot.
#[diagnostic::on_unimplemented(
    message = "an action of `{Self}` is kept across a suspension, so it becomes a field and needs its type written",
    note = "start the loop's body with `let action: Type = action;`"
)]
pub trait Listed {
    type List: List;

    fn item(&self) -> <Self::List as List>::Item;
    fn item_in_place(&self) -> <<Self::List as List>::InPlace<'_> as Iterator>::Item;
    fn has_items(&self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<L: List> Listed for ListLoop<L> {
    type List = L;

    #[inline]
    fn item(&self) -> L::Item {
        current_item(|| self.list.items(), self.turns)
    }

    #[inline]
    fn item_in_place(&self) -> <L::InPlace<'_> as Iterator>::Item {
        current_item(|| self.list.in_place(), self.turns)
    }

    fn has_items(&self) -> bool {
        self.list.in_place().next().is_some()
    }
}
