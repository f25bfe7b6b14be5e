//! The lists of characters that can be trained.

use alloc::vec::Vec;
use core::{borrow::Borrow, slice};

use crate::{State, file::Character};

/// Characters to [`train`](crate::spar::Sparring::train), or references to them. An array gives an
/// array back, and a `Vec`, a slice or its iterator gives a `Vec`. The trait is sealed.
///
/// Needs the `spar` and `toml` features.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a roster of characters for this game",
    note = "give an array such as `[&ember, &flint]`, a slice or a `Vec`"
)]
pub trait Roster<S: State + ?Sized, R>: Listed<S, R> {
    /// The trained characters, in the same order.
    type Trained;

    #[doc(hidden)]
    fn collect(trained: Vec<Character<S, R>>) -> Self::Trained;
}

/// The sealed half of [`Roster`].
pub trait Listed<S: State + ?Sized, R> {
    fn list(&self) -> Vec<&Character<S, R>>;
}

impl<S: State + ?Sized, R, C: Borrow<Character<S, R>>, const N: usize> Listed<S, R> for [C; N] {
    fn list(&self) -> Vec<&Character<S, R>> {
        self.iter().map(C::borrow).collect()
    }
}

impl<S: State + ?Sized, R, C: Borrow<Character<S, R>>, const N: usize> Roster<S, R> for [C; N] {
    type Trained = [Character<S, R>; N];

    fn collect(trained: Vec<Character<S, R>>) -> Self::Trained {
        trained.try_into().expect("each was trained")
    }
}

macro_rules! impl_roster {
    ($($list:ty $(, $length:ident)?;)*) => {$(
        impl<S: State + ?Sized, R, C: Borrow<Character<S, R>> $(, const $length: usize)?> Listed<S, R> for $list {
            fn list(&self) -> Vec<&Character<S, R>> {
                AsRef::<[C]>::as_ref(self).iter().map(C::borrow).collect()
            }
        }

        impl<S: State + ?Sized, R, C: Borrow<Character<S, R>> $(, const $length: usize)?> Roster<S, R> for $list {
            type Trained = Vec<Character<S, R>>;

            fn collect(trained: Vec<Character<S, R>>) -> Self::Trained {
                trained
            }
        }
    )*};
}

impl_roster! {
    Vec<C>;
    &Vec<C>;
    &[C];
    &[C; N], N;
    slice::Iter<'_, C>;
}
