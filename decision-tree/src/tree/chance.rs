use core::marker::PhantomData;

use super::{
    answer::{Answer, Choose},
    chance_key::ChanceKey,
    observer::Candidates,
    question::{Choice, Question},
};
use crate::hash;

/// An [`Answer`] that picks a child by weight.
///
/// The pick is a pure function of `key`, the weights and the node's path, the same on every
/// platform and in every release. Make the key name an *event*, such as a match seed and the number
/// of the opponent's attack: the node then rolls once for that event, however many frames ask.
///
/// `weights` is an array or, in the builder, a `Vec`. A zero weight is never picked, unless all are
/// zero, which picks the first.
///
/// ```
/// use decision_tree::{DecisionTreeBuilder, chance};
///
/// struct Fight { seed: u64, attack_id: u64, greed: u32 }
///
/// let tree = DecisionTreeBuilder::begin("Mix-up", |s: &Fight| {
///     chance([s.seed, s.attack_id], [("Low", 3), ("Throw", s.greed)])
/// })
/// .add_leaf("Low", |_| ())
/// .add_leaf("Throw", |_| ())
/// .build()?;
///
/// let fight = Fight { seed: 7, attack_id: 1, greed: 1 };
/// assert_eq!(tree.evaluate(&fight), tree.evaluate(&fight));
/// let odds: Vec<_> = tree.odds(&fight)?.iter().map(|(leaf, p)| (leaf.name(), *p)).collect();
/// assert_eq!(odds, [("Low", 0.75), ("Throw", 0.25)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn chance<N, L>(key: impl AsRef<[u64]>, weights: L) -> Chance<N, L>
where
    N: AsRef<str>,
    L: AsRef<[(N, u32)]>,
{
    Chance {
        key: ChanceKey::new(key.as_ref()),
        weights,
        name: PhantomData,
    }
}

/// A number in `0..n` that depends on `key` alone, for use outside a tree. It is 0 when `n` is 0.
///
/// Like [`chance`], it is the same on every platform and in every release. Two rolls on one key
/// move together, so add a word to the key for each thing you roll.
///
/// ```
/// # let (seed, attack_id) = (7, 1);
/// let delay = 12 + decision_tree::roll([seed, attack_id], 6);
/// assert!((12..18).contains(&delay));
/// ```
#[inline]
#[must_use]
pub fn roll(key: impl AsRef<[u64]>, n: u32) -> u32 {
    hash::draw(hash::of_key(key.as_ref()), hash::EMPTY, n.into()) as u32
}

/// The answer that [`chance`] gives: a list `L` of names `N` with their weights.
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is picked until a condition returns this"]
pub struct Chance<N, L> {
    key: ChanceKey,
    weights: L,
    name: PhantomData<N>,
}

impl<N: AsRef<str>, L: AsRef<[(N, u32)]>> Chance<N, L> {
    /// The winner's position in the list.
    #[inline(always)]
    pub(super) fn winner(&self, question: Question<'_>) -> usize {
        let list = self.weights.as_ref();
        // A copy, so that an unobserved answer need not put its key in memory.
        let key = self.key;
        question.note_candidates(move || Candidates::Weights {
            key,
            weights: list
                .iter()
                .map(|(name, weight)| (name.as_ref().into(), *weight))
                .collect(),
        });

        let weights = list.iter().map(|&(_, weight)| u64::from(weight));
        let total = weights.clone().sum();
        hash::pick(self.key.hash, question.path_hash(), total, weights).unwrap_or(0)
    }
}

impl<N: AsRef<str>, L: AsRef<[(N, u32)]>> Answer for Chance<N, L> {}

impl<N: AsRef<str>, L: AsRef<[(N, u32)]>> Choose for Chance<N, L> {
    #[inline]
    fn choose(self, question: Question<'_>) -> Choice {
        let winner = self.winner(question);
        Choice(question.find_listed(self.weights.as_ref(), winner))
    }
}
