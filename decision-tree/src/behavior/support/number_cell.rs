//! A field that only ever holds numbers, and so can be zero when empty, with no tag to test.
//!
//! The macro knows a number only by its spelling, and users may give `u8` or `f32` another meaning.
//! So the compiler has the last word, through [`Probe`].

use core::{convert::Infallible, marker::PhantomData};

#[derive(Clone, Copy)]
pub enum NumberCell<T, Vacancy> {
    Empty(Vacancy),
    T0(T),
}

pub type NumberCellOf<T, const IS_NUMBERS: bool> =
    NumberCell<T, <Verdict<IS_NUMBERS> as HasVacancy>::Vacancy>;

pub struct Verdict<const IS_NUMBERS: bool>;

pub trait HasVacancy {
    type Vacancy;
}

impl HasVacancy for Verdict<true> {
    type Vacancy = Infallible;
}

impl HasVacancy for Verdict<false> {
    type Vacancy = ();
}

/// Its own `IS_NUMBERS` is preferred to that of [`NotNumbers`], where it has one.
pub struct Probe<T>(PhantomData<T>);

impl<T: Numbers> Probe<T> {
    pub const IS_NUMBERS: bool = true;
}

pub trait NotNumbers {
    const IS_NUMBERS: bool = false;
}

impl<T> NotNumbers for Probe<T> {}

pub trait Emptied {
    const EMPTY: Self;
}

impl<T: Numbers> Emptied for NumberCell<T, Infallible> {
    const EMPTY: Self = Self::T0(T::ZERO);
}

impl<T> Emptied for NumberCell<T, ()> {
    const EMPTY: Self = Self::Empty(());
}

pub trait Numbers: Copy {
    const ZERO: Self;
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}

macro_rules! numbers {
    ($($zero:literal: $($number:ty)*;)*) => {$($(
        impl Numbers for $number {
            const ZERO: Self = $zero;
        }
    )*)*};
}

numbers! {
    0: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize;
    0.0: f32 f64;
    false: bool;
    '\0': char;
}
