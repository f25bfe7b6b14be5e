//! A fact of the game, as expressions read it.

use alloc::{
    format,
    string::{String, ToString},
    sync::Arc,
};
use core::hint;

use crate::{
    State,
    tree::{arena::Condition, question::Choice},
};

/// A fact.
pub struct Reading<S: State + ?Sized> {
    pub read: Arc<dyn Read<S>>,
    pub name: Arc<str>,
    pub kind: Type,
}

impl<S: State + ?Sized> Reading<S> {
    /// The name of a choice's value, unless it is past the list.
    pub fn name_of(&self, value: i64) -> Option<&str> {
        let Type::Choice(names) = &self.kind else {
            return None;
        };
        names.get(usize::try_from(value).ok()?).map(String::as_str)
    }
}

impl<S: State + ?Sized> Clone for Reading<S> {
    fn clone(&self) -> Self {
        Self {
            read: Arc::clone(&self.read),
            name: Arc::clone(&self.name),
            kind: self.kind.clone(),
        }
    }
}

/// Each is an `i64` when a tree runs, with 1 for true and 0 for false.
#[derive(Clone, PartialEq)]
pub enum Type {
    Number,
    Truth,
    /// A position in this list of names.
    Choice(Arc<[String]>),
}

impl Type {
    /// A value as an expression would write it.
    pub fn show(&self, value: i64) -> String {
        match self {
            Self::Number => value.to_string(),
            Self::Truth => (value != 0).to_string(),
            Self::Choice(names) => match usize::try_from(value)
                .ok()
                .and_then(|index| names.get(index))
            {
                Some(name) => format!("'{name}'"),
                None => format!("unlisted ({})", value.cast_unsigned()),
            },
        }
    }
}

/// The closure of a fact.
pub trait Read<S: State + ?Sized>: Send + Sync {
    fn value(&self, state: &S::View<'_>) -> i64;

    /// A quicker form of the commonest `condition`: one test of this fact, with two ways out. It is
    /// made here, where the closure's type is known, so it takes one indirect call as the builder's do.
    fn fork(self: Arc<Self>, band: Band, condition: Arc<Condition<S>>) -> Arc<Condition<S>>
    where
        S: 'static;
}

impl<S: State + ?Sized, F: Fn(&S::View<'_>) -> i64 + Send + Sync + 'static> Read<S> for F {
    fn value(&self, state: &S::View<'_>) -> i64 {
        self(state)
    }

    fn fork(self: Arc<Self>, band: Band, condition: Arc<Condition<S>>) -> Arc<Condition<S>>
    where
        S: 'static,
    {
        Arc::new(move |state, question| {
            if question.is_observed() {
                return condition(state, question);
            }
            if band.admits(self(state)) {
                return Choice(Ok(0));
            }
            // Keeps this a branch, which the processor guesses and runs past. As arithmetic, each
            // level of the walk would wait for the one above.
            hint::black_box(());
            Choice(Ok(1))
        })
    }
}

/// What a test asks of its fact: to be in a range, or out of it.
#[derive(Clone, Copy)]
pub struct Band {
    pub least: i64,
    /// How far the range goes on from `least`.
    pub width: u64,
    /// The answer for a value in the range.
    pub inside: bool,
}

impl Band {
    #[inline]
    pub fn admits(self, value: i64) -> bool {
        // A value below the range wraps round to above it.
        let offset = value.wrapping_sub(self.least).cast_unsigned();
        (offset <= self.width) == self.inside
    }
}

/// What a [fact](super::Vocabulary::fact) may be: a `bool`, or an integer of up to 64 bits. The trait is
/// sealed.
///
/// Needs the `toml` feature.
///
/// Expressions count in `i64`. A `u64` keeps its bits, so that as a key it picks as it does in
/// Rust; from 2⁶³ up, it compares as a negative number.
#[diagnostic::on_unimplemented(
    message = "a fact is a `bool` or an integer of up to 64 bits, not `{Self}`",
    note = "scale a float to whole units, and make an enum a `choice`"
)]
pub trait Fact: Bits {}

/// The sealed half of [`Fact`].
pub trait Bits {
    const IS_BOOL: bool;

    fn bits(self) -> i64;
}

macro_rules! impl_fact {
    ($is_bool:literal: $($fact:ty)*) => {$(
        impl Fact for $fact {}

        impl Bits for $fact {
            const IS_BOOL: bool = $is_bool;

            #[inline]
            fn bits(self) -> i64 {
                self as i64
            }
        }
    )*};
}

impl_fact!(true: bool);
impl_fact!(false: i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
