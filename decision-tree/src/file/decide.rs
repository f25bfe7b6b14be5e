//! A node of a file as a condition of the tree.

use alloc::{sync::Arc, vec::Vec};

use super::{
    explain::{Captions, Minutes, Scribe},
    expression::{Expr, Formula, Scope},
    fact::Type,
    mistakes::Mistakes,
    outline::{Kind, Node},
};
use crate::{
    State, hash,
    tree::{
        arena::Condition,
        question::{Choice, Question},
    },
};

/// A `chance` needs its weights twice, and keeps this many on the stack. Later ones are worked out
/// again, which spares a decision the heap.
const KEPT_WEIGHTS: usize = 32;

pub struct Decider<S: State + ?Sized> {
    kind: Kind,
    key: Vec<Expr<S>>,
    rows: Vec<Row<S>>,
    captions: Captions,
}

struct Row<S: State + ?Sized> {
    guard: Option<Expr<S>>,
    amount: Expr<S>,
    child: usize,
}

impl<S: State + ?Sized + 'static> Decider<S> {
    /// It must not run if any mistake has been found.
    pub fn compile(node: &Node, scope: &Scope<'_, S>, mistakes: &mut Mistakes) -> Self {
        let mut compile = |formula: &Formula, kind| scope.compile(formula, kind, mistakes);
        let key = node.key.iter().map(|part| compile(part, Type::Number));
        let key = key.collect();
        let rows = node.rows.iter().map(|row| Row {
            guard: row.guard.as_ref().map(|guard| compile(guard, Type::Truth)),
            amount: match &row.amount {
                Some(amount) => compile(amount, Type::Number),
                None => Expr::Constant(0),
            },
            child: row.child.as_ref().map_or(0, |&(position, _)| position),
        });
        Self {
            kind: node.kind,
            key,
            rows: rows.collect(),
            captions: Captions::of(node),
        }
    }

    /// Each kind gets a function of its own, so that the walk does not ask which it is.
    pub fn into_condition(self) -> Arc<Condition<S>> {
        let fork = match (self.kind, &self.rows[..]) {
            (
                Kind::First,
                [
                    Row {
                        guard: Some(Expr::Test(fact, band)),
                        ..
                    },
                    Row { child: 1, .. },
                ],
            ) => Some((Arc::clone(&fact.read), *band)),
            _ => None,
        };
        let condition = match self.kind {
            Kind::First => self.condition(|node, state, _| node.first(state, &mut ())),
            Kind::Best => self.condition(|node, state, _| node.best(state, &mut ())),
            Kind::Chance => {
                self.condition(|node, state, question| node.chance(state, question, &mut ()))
            }
        };
        match fork {
            Some((read, band)) => read.fork(band, condition),
            None => condition,
        }
    }

    /// `pick` gives the row when nobody is watching.
    fn condition(
        self,
        pick: impl Fn(&Self, &S::View<'_>, Question<'_>) -> usize + Send + Sync + 'static,
    ) -> Arc<Condition<S>> {
        Arc::new(move |state, question| {
            Choice(Ok(if question.is_observed() {
                self.pick_and_explain(state, question)
            } else {
                self.rows[pick(&self, state, question)].child
            }))
        })
    }

    #[cold]
    #[inline(never)]
    fn pick_and_explain(&self, state: &S::View<'_>, question: Question<'_>) -> usize {
        let mut minutes = Minutes::default();
        let row = match self.kind {
            Kind::First => self.first(state, &mut minutes),
            Kind::Chance => self.chance(state, question, &mut minutes),
            Kind::Best => self.best(state, &mut minutes),
        };
        minutes.report(self.kind, row, &self.captions, question);
        self.rows[row].child
    }

    #[inline]
    fn first(&self, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> usize {
        let mut rows = self.rows.iter().enumerate();
        let found = rows.position(|(index, row)| row.applies(index, state, scribe));
        found.unwrap_or(0)
    }

    fn best(&self, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> usize {
        let scores = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let applies = row.applies(index, state, scribe);
            let score = applies.then(|| row.amount.value(state, &mut ()))?;
            scribe.offered(score);
            Some((index, score))
        });
        let winner = scores.reduce(|leader, next| if next.1 > leader.1 { next } else { leader });
        winner.map_or(0, |(index, _)| index)
    }

    /// Picks what [`chance`](crate::chance) picks from a list of the rows that apply.
    fn chance(
        &self,
        state: &S::View<'_>,
        question: Question<'_>,
        scribe: &mut impl Scribe<S>,
    ) -> usize {
        let key = self.key.iter().fold(hash::EMPTY, |key, part| {
            let word = part.value(state, &mut ()).cast_unsigned();
            scribe.keyed(word);
            hash::absorb(key, word)
        });

        let mut kept = [0; KEPT_WEIGHTS];
        let (mut total, mut first) = (0, None);
        for (index, row) in self.rows.iter().enumerate() {
            if let Some(weight) = row.weight(index, state, scribe) {
                first.get_or_insert(index);
                total += u64::from(weight);
                if let Some(kept) = kept.get_mut(index) {
                    *kept = weight;
                }
            }
        }

        let weights = self.rows.iter().enumerate().map(|(index, row)| {
            let again = || row.weight(index, state, &mut ());
            u64::from(kept.get(index).copied().or_else(again).unwrap_or(0))
        });
        let winner = hash::pick(key, question.path_hash(), total, weights);
        winner.or(first).unwrap_or(0)
    }
}

impl<S: State + ?Sized> Row<S> {
    #[inline]
    fn applies(&self, index: usize, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> bool {
        let guard = self.guard.as_ref();
        let applies = guard.is_none_or(|guard| guard.holds(state, scribe));
        scribe.tried(index, applies);
        applies
    }

    /// `None` if the row is skipped.
    #[inline]
    fn weight(
        &self,
        index: usize,
        state: &S::View<'_>,
        scribe: &mut impl Scribe<S>,
    ) -> Option<u32> {
        self.applies(index, state, scribe).then(|| {
            let weight = self.amount.value(state, &mut ()).clamp(0, u32::MAX.into());
            scribe.offered(weight);
            weight as u32
        })
    }
}
