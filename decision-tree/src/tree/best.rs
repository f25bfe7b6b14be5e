use alloc::string::ToString;
use core::{fmt::Display, marker::PhantomData};

use super::{
    answer::{Answer, Choose},
    observer::{Candidates, NotedScore},
    question::{Choice, Question},
};

/// An [`Answer`] that picks the child with the highest score.
///
/// The first among equals wins, and NaN never beats a number. `scores` is an array or, in the
/// builder, a `Vec`.
///
/// ```
/// use decision_tree::{DecisionTreeBuilder, best};
///
/// let tree = DecisionTreeBuilder::begin("Footsies", |gap: &f32| best([("Poke", 20.0 / gap), ("Back off", 0.4)]))
///     .add_leaf("Poke", |_| ())
///     .add_leaf("Back off", |_| ())
///     .build()?;
///
/// assert_eq!(tree.evaluate(&80.0).name(), "Back off");
/// assert_eq!(tree.trace(&40.0).to_string(), "Footsies -> Poke (best: Poke 0.5, Back off 0.4)");
/// # Ok::<(), decision_tree::BuildError>(())
/// ```
#[inline]
pub fn best<N, V, L>(scores: L) -> Best<N, V, L>
where
    N: AsRef<str>,
    V: Score,
    L: AsRef<[(N, V)]>,
{
    Best {
        scores,
        item: PhantomData,
    }
}

/// The answer that [`best`] gives: a list `L` of names `N` with their scores `V`.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is picked until a condition returns this"]
pub struct Best<N, V, L> {
    scores: L,
    item: PhantomData<(N, V)>,
}

impl<N: AsRef<str>, V: Score, L: AsRef<[(N, V)]>> Best<N, V, L> {
    /// The winner's position in the list.
    #[inline]
    pub(super) fn winner(&self, question: Question<'_>) -> usize {
        let list = self.scores.as_ref();
        question.note_candidates(|| {
            Candidates::Scores(
                list.iter()
                    .map(|(name, score)| (name.as_ref().into(), score.noted()))
                    .collect(),
            )
        });

        let scores = list.iter().map(|(_, score)| score).enumerate();
        let numbers = scores.filter(|(_, score)| score.partial_cmp(score).is_some());
        let winner = numbers.reduce(|leader, next| if next.1 > leader.1 { next } else { leader });
        winner.map_or(0, |(position, _)| position)
    }
}

impl<N: AsRef<str>, V: Score, L: AsRef<[(N, V)]>> Answer for Best<N, V, L> {}

impl<N: AsRef<str>, V: Score, L: AsRef<[(N, V)]>> Choose for Best<N, V, L> {
    #[inline]
    fn choose(self, question: Question<'_>) -> Choice {
        let winner = self.winner(question);
        Choice(question.find_listed(self.scores.as_ref(), winner))
    }
}

/// A number that [`best`] can rank: any primitive integer or float. The trait is sealed.
#[diagnostic::on_unimplemented(message = "a score is an integer or a float, not `{Self}`")]
pub trait Score: Number {}

/// The sealed half of [`Score`].
pub trait Number: PartialOrd + Display {
    fn to_f64(&self) -> f64;

    fn noted(&self) -> NotedScore {
        NotedScore {
            value: self.to_f64(),
            text: self.to_string(),
        }
    }
}

macro_rules! impl_score {
    ($($number:ty)*) => {$(
        impl Score for $number {}
        impl Number for $number {
            fn to_f64(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}

impl_score!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
