//! How a node of a file picks a row, in a tree or in a character.

use alloc::{format, sync::Arc, vec::Vec};

use super::{
    expression::{Purpose, Scope, Term, Witness},
    fact::Type,
    lesson::{Axis, Lesson, MOST_SITUATIONS},
    mistakes::{Fault, Mistakes},
    outline::{Aspect, Kind, Menu, Node},
    table::Table,
};
use crate::{State, hash};

/// A `chance` needs its weights twice, and keeps this many on the stack. Later ones are worked out
/// again, which spares a decision the heap.
const KEPT_WEIGHTS: usize = 32;

pub struct Decider<S: State + ?Sized> {
    pub kind: Kind,
    pub rows: Vec<Row<S>>,
    pub key: Vec<Term<S>>,
    /// Each with its bands and its number of values.
    by: Vec<(Term<S>, Vec<i64>, usize)>,
    noise: Option<Term<S>>,
    /// Only a `learn` has one.
    pub lesson: Option<Arc<Lesson>>,
}

pub struct Row<S: State + ?Sized> {
    pub guard: Option<Term<S>>,
    pub amount: Option<Term<S>>,
    /// Its position among the node's children.
    pub child: usize,
    pub name: Arc<str>,
}

/// What a pick by weight depends on, beside the state.
#[derive(Clone, Copy, Default)]
pub struct Roll<'a> {
    /// The hash that the node's `key` goes on from. A node with no key needs a fresh one.
    pub seed: u64,
    pub path: u64,
    /// A `learn` needs one.
    pub table: Option<&'a Table>,
}

/// Is told of each step of a node's decision as it is made, so that no fact is read for the
/// explanation's sake: one behind a false `and` might panic. `()` is the one that costs nothing.
pub trait Scribe<S: State + ?Sized>: Witness<S> {
    /// A part of the key has been worked out.
    fn keyed(&mut self, _word: u64) {}

    /// A `learn` has found its situation, and the percentage of picks to make evenly.
    fn situated(&mut self, _situation: usize, _noise: u64) {}

    /// A row's `if`, should it have one, is over.
    fn tried(&mut self, _row: usize, _applies: bool) {}

    /// The weight or score of the row that was just tried.
    fn offered(&mut self, _amount: i64) {}
}

impl<S: State + ?Sized> Scribe<S> for () {}

impl<S: State + ?Sized> Decider<S> {
    /// It must not run if any mistake has been found.
    pub fn compile(
        node: &Node,
        menu: &Menu,
        scope: &Scope<'_, S>,
        mistakes: &mut Mistakes,
    ) -> Self {
        let mut compile = |formula, purpose| scope.compile(formula, purpose, mistakes);
        let key = menu
            .key
            .iter()
            .map(|part| compile(part, Purpose::Key))
            .collect();
        let noise = menu
            .noise
            .as_ref()
            .map(|noise| compile(noise, Purpose::Noise));
        let rows = menu.rows.iter().map(|row| Row {
            guard: row
                .guard
                .as_ref()
                .map(|guard| compile(guard, Purpose::Condition)),
            amount: row
                .amount
                .as_ref()
                .map(|amount| compile(amount, Purpose::Amount)),
            child: row.child.as_ref().map_or(0, |&(position, _)| position),
            name: node
                .child(row)
                .map(|child| Arc::clone(&child.name))
                .unwrap_or_default(),
        });
        let rows = Vec::from_iter(rows);

        let (by, axes) = menu
            .by
            .iter()
            .map(|aspect| axis(aspect, scope, mistakes))
            .unzip();
        let lesson = node.learns().then(|| Lesson {
            name: node.name.clone(),
            rows: rows.iter().map(|row| (*row.name).into()).collect(),
            axes,
        });
        if lesson
            .as_ref()
            .is_some_and(|lesson| lesson.situations() > MOST_SITUATIONS)
        {
            let message = format!("this node tells more than {MOST_SITUATIONS} situations apart");
            let help = "the entries of `by` multiply, and a choice counts one more than its values; use fewer, or fewer bands";
            mistakes.add(Fault::at(node.span.clone(), message).help(help));
        }
        Self {
            kind: menu.kind,
            rows,
            key,
            by,
            noise,
            lesson: lesson.map(Arc::new),
        }
    }

    /// The row that `state` leads to.
    #[inline]
    pub fn pick(&self, state: &S::View<'_>, roll: Roll<'_>, scribe: &mut impl Scribe<S>) -> usize {
        match self.kind {
            Kind::First => self.first(state, scribe),
            Kind::Best => self.best(state, scribe),
            Kind::Chance | Kind::Learn => self.chance(state, roll, scribe),
        }
    }

    #[inline]
    pub fn first(&self, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> usize {
        let mut rows = self.rows.iter().enumerate();
        let found = rows.position(|(index, row)| row.applies(index, state, scribe));
        found.unwrap_or(0)
    }

    fn best(&self, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> usize {
        let scores = self.rows.iter().enumerate().filter_map(|(index, row)| {
            let applies = row.applies(index, state, scribe);
            let score = applies.then(|| row.amount(state, scribe))?;
            scribe.offered(score);
            Some((index, score))
        });
        let winner = scores.reduce(|leader, next| if next.1 > leader.1 { next } else { leader });
        winner.map_or(0, |(index, _)| index)
    }

    /// Picks what [`chance`](crate::chance) picks from a list of the rows that apply.
    fn chance(&self, state: &S::View<'_>, roll: Roll<'_>, scribe: &mut impl Scribe<S>) -> usize {
        let key = self.key.iter().fold(roll.seed, |key, part| {
            let word = part.value(state, scribe).cast_unsigned();
            scribe.keyed(word);
            hash::absorb(key, word)
        });
        let (line, noise) = roll
            .table
            .map(|table| self.look_up(table, state, scribe))
            .unzip();

        let mut kept = [None; KEPT_WEIGHTS];
        let (mut total, mut offered) = (0, 0);
        for (index, row) in self.rows.iter().enumerate() {
            let weight = row.weight(index, line, state, scribe);
            total += u64::from(weight.unwrap_or(0));
            offered += u64::from(weight.is_some());
            if let Some(kept) = kept.get_mut(index) {
                *kept = weight;
            }
        }
        let mut weights = self
            .rows
            .iter()
            .enumerate()
            .map(|(index, row)| match kept.get(index) {
                Some(&weight) => weight,
                None => row.weight(index, line, state, &mut ()),
            });

        let is_even =
            noise.is_some_and(|noise| total == 0 || hash::draw(key, !roll.path, 100) < noise);
        let winner = if is_even {
            hash::pick(
                key,
                roll.path,
                offered,
                weights.map(|weight| weight.is_some().into()),
            )
        } else if total == 0 {
            weights.position(|weight| weight.is_some())
        } else {
            hash::pick(
                key,
                roll.path,
                total,
                weights.map(|weight| weight.unwrap_or(0).into()),
            )
        };
        winner.unwrap_or(0)
    }

    /// A `learn`'s weights for this state, and its noise.
    fn look_up<'t>(
        &self,
        table: &'t Table,
        state: &S::View<'_>,
        scribe: &mut impl Scribe<S>,
    ) -> (&'t [u32], u64) {
        let situation = self.situation(state, scribe);
        let noise = self.noise.as_ref().filter(|_| !table.is_noiseless);
        let noise = noise.map_or(0, |noise| {
            noise.value(state, scribe).clamp(0, 100).cast_unsigned()
        });
        scribe.situated(situation, noise);
        (table.line(situation), noise)
    }

    pub fn situation(&self, state: &S::View<'_>, witness: &mut impl Witness<S>) -> usize {
        self.by.iter().fold(0, |situation, (term, bands, count)| {
            let value = term.value(state, witness);
            let position = if bands.is_empty() {
                value.cast_unsigned().min(*count as u64 - 1) as usize
            } else {
                bands.partition_point(|&start| start <= value)
            };
            situation * count + position
        })
    }
}

fn axis<S: State + ?Sized>(
    Aspect { formula, bands }: &Aspect,
    scope: &Scope<'_, S>,
    mistakes: &mut Mistakes,
) -> ((Term<S>, Vec<i64>, usize), Axis) {
    let purpose = if bands.is_empty() {
        Purpose::Aspect
    } else {
        Purpose::Banded
    };
    let term = scope.compile(formula, purpose, mistakes);
    if term.kind == Type::Number && bands.is_empty() {
        let help = format!(
            r#"write it as in `{{ fact = "{}", bands = [45, 90] }}`"#,
            formula.text
        );
        mistakes
            .add(Fault::at(formula.span(), "a number in `by` must be cut into bands").help(help));
    }
    let axis = Axis::new(&formula.text, &term.kind, bands);
    ((term, bands.clone(), axis.len()), axis)
}

impl<S: State + ?Sized> Row<S> {
    #[inline]
    pub fn applies(&self, index: usize, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> bool {
        let guard = self.guard.as_ref();
        let applies = guard.is_none_or(|guard| guard.holds(state, scribe));
        scribe.tried(index, applies);
        applies
    }

    #[inline]
    fn amount(&self, state: &S::View<'_>, scribe: &mut impl Scribe<S>) -> i64 {
        self.amount
            .as_ref()
            .map_or(0, |amount| amount.value(state, scribe))
    }

    /// From the learnt `line`, if there is one. `None` if the row is skipped.
    #[inline]
    fn weight(
        &self,
        index: usize,
        line: Option<&[u32]>,
        state: &S::View<'_>,
        scribe: &mut impl Scribe<S>,
    ) -> Option<u32> {
        self.applies(index, state, scribe).then(|| {
            let weight = match line {
                Some(line) => line[index],
                None => self.amount(state, scribe).clamp(0, u32::MAX.into()) as u32,
            };
            scribe.offered(weight.into());
            weight
        })
    }
}
