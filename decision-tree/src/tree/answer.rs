use alloc::{borrow::Cow, string::String};

use super::question::{Choice, Question};

/// What a condition returns: a child's name, a [`chance`](crate::chance) or a [`best`](crate::best).
///
/// A name is a `&'static str`, a `String` or a `Cow<'static, str>`; it cannot borrow from the
/// state. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "a condition cannot answer with `{Self}`",
    note = "answer with a child's name (`&'static str` or `String`), `chance(..)` or `best(..)`"
)]
pub trait Answer: Choose {}

/// The sealed half of [`Answer`].
pub trait Choose {
    fn choose(self, question: Question<'_>) -> Choice;
}

macro_rules! impl_answer_for_names {
    ($($name:ty),*) => {$(
        impl Answer for $name {}

        impl Choose for $name {
            #[inline(always)]
            fn choose(self, question: Question<'_>) -> Choice {
                Choice(question.find(&self))
            }
        }
    )*};
}

impl_answer_for_names!(&'static str, String, Cow<'static, str>);
