//! Whether a loop variable that is worked out again is a clone of its item or a reference to it.
//!
//! A clone is right unless the value owns a `Cell`, whose changes it would lose. Such a type is
//! `Send` and not `Sync`. Method lookup on `&&&&Kind<T>` tries the traits below in order.

use core::marker::PhantomData;

pub struct Kind<T>(PhantomData<T>);

#[inline]
pub fn kind_of<T>(_clone: &impl FnOnce() -> T) -> Kind<T> {
    Kind(PhantomData)
}

macro_rules! rule {
    ($name:ident, $kind:ty, [$($bound:tt)*] => $result:ident, $chosen:tt) => {
        pub trait $name {
            #[inline]
            fn choose<C, P>(&self, ways: (impl FnOnce() -> C, impl FnOnce() -> P)) -> $result {
                (ways.$chosen)()
            }
        }

        impl<T: $($bound)*> $name for $kind {}
    };
}

rule!(IsCopy, &&&Kind<T>, [Copy] => C, 0);
rule!(IsSync, &&Kind<T>, [Sync] => C, 0);
rule!(OwnsACell, &Kind<T>, [Send] => P, 1);
rule!(SharesACell, Kind<T>, [Sized] => C, 0);
