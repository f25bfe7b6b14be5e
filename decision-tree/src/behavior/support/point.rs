//! Where a behaviour stands.
//!
//! It is kept as one more than its number. The zero that this spares marks an empty field in a
//! parent, which then needs no tag beside its child.

use core::num::NonZero;

macro_rules! points {
    ($($point:ident($integer:ty))*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $point(NonZero<$integer>);

        impl $point {
            #[inline(always)]
            #[must_use]
            pub const fn at(number: usize) -> Self {
                Self(NonZero::<$integer>::MIN.saturating_add(number as $integer))
            }

            #[inline(always)]
            #[must_use]
            pub const fn number(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

points!(SmallPoint(u8) LargePoint(u16));

/// Whether `number` is after the start and before `done`. This is one comparison, since the optimiser
/// merges two and then forgets which way is [rare](super::rarely).
#[inline(always)]
#[must_use]
pub const fn is_suspension(number: usize, done: usize) -> bool {
    number.wrapping_sub(1) < done - 1
}
