//! What traces, recordings and odds show of a node's decision.

use alloc::{collections::BTreeSet, format, string::String, sync::Arc, vec, vec::Vec};
use core::mem;

use super::{
    decide::{Decider, Scribe},
    expression::{Term, Witness},
    fact::Reading,
    lesson::tidy,
    outline::{Kind, Menu, Node},
};
use crate::{
    State,
    tree::{
        best::Number,
        chance_key::ChanceKey,
        observer::{Candidates, NotedRow, Notes, Values, Verdict, Worked},
    },
};

/// A `learn` gives its odds as weights that add up to this.
const LEARNT_TOTAL: f64 = 10_000.0;

/// One decision of one node.
#[derive(Default)]
pub struct Minutes {
    key: Vec<u64>,
    /// With the noise.
    situation: Option<(usize, u64)>,
    /// What was read outside the rows.
    read: Values,
    /// The rows that were tried, which are the first ones.
    rows: Vec<Tried>,
    /// The facts of the term that is being worked out.
    facts: Values,
    /// The terms that have been worked out, and not yet given their place.
    terms: Vec<Working>,
}

struct Tried {
    applies: bool,
    guard: Option<Working>,
    working: Option<Working>,
    amount: i64,
}

struct Working {
    worked: Worked,
    /// How many of the values that it read are facts. The rest are knobs.
    facts: usize,
}

impl<S: State + ?Sized> Witness<S> for Minutes {
    fn saw(&mut self, fact: &Reading<S>, value: i64) {
        self.facts
            .push((Arc::clone(&fact.name), fact.kind.show(value)));
    }

    fn worked_out(&mut self, term: &Term<S>, value: i64) {
        let mut read = distinct(mem::take(&mut self.facts));
        let facts = read.len();
        let knobs = term
            .knobs
            .iter()
            .map(|(name, value)| (Arc::clone(name), format!("{value}")));
        read.extend(distinct(knobs.collect()));
        let (source, value) = (Arc::clone(&term.text), term.kind.show(value));
        self.terms.push(Working {
            worked: Worked {
                source,
                value,
                read,
            },
            facts,
        });
    }
}

impl<S: State + ?Sized> Scribe<S> for Minutes {
    fn keyed(&mut self, word: u64) {
        self.key.push(word);
        self.file_terms();
    }

    fn situated(&mut self, situation: usize, noise: u64) {
        self.situation = Some((situation, noise));
        self.file_terms();
    }

    fn tried(&mut self, _: usize, applies: bool) {
        let guard = self.terms.pop();
        self.rows.push(Tried {
            applies,
            guard,
            working: None,
            amount: 0,
        });
    }

    fn offered(&mut self, amount: i64) {
        if let Some(row) = self.rows.last_mut() {
            (row.working, row.amount) = (self.terms.pop(), amount);
        }
    }
}

impl Minutes {
    fn file_terms(&mut self) {
        self.read
            .extend(self.terms.drain(..).flat_map(|term| term.worked.read));
    }

    /// The probability of each of the node's rows, over all rolls. This roll gave `winner`.
    pub fn odds<S: State + ?Sized>(&self, node: &Decider<S>, winner: usize) -> Vec<f64> {
        let mut odds = vec![0.0; node.rows.len()];
        let offers = self.rows.iter().enumerate().filter(|(_, row)| row.applies);
        let total: f64 = offers.clone().map(|(_, row)| row.amount as f64).sum();
        let even = match (node.kind, self.situation) {
            (Kind::Chance, _) if total > 0.0 => 0.0,
            (_, Some((_, noise))) if total > 0.0 => noise as f64 / 100.0,
            (_, Some(_)) => 1.0,
            (_, None) => {
                odds[winner] = 1.0;
                return odds;
            }
        };
        let count = offers.clone().count() as f64;
        for (index, row) in offers {
            odds[index] = (1.0 - even) * row.amount as f64 / total.max(1.0) + even / count;
        }
        odds
    }

    pub fn notes<S: State + ?Sized>(self, node: &Decider<S>, winner: usize) -> Notes {
        let guard = self.rows[winner].guard.as_ref();
        let lesson = node.lesson.as_ref().zip(self.situation);
        Notes {
            candidates: self.candidates(node, winner),
            detail: guard.map(Working::detail),
            situation: lesson.map(|(lesson, (situation, _))| lesson.label(situation)),
            rows: noted_rows(self.rows, node, winner),
            read: distinct(self.read),
        }
    }

    fn candidates<S: State + ?Sized>(&self, node: &Decider<S>, winner: usize) -> Candidates {
        let offers = self.rows.iter().enumerate().filter(|(_, row)| row.applies);
        let offers =
            offers.map(|(index, row)| (String::from(&*node.rows[index].name), index, row.amount));
        let key = ChanceKey::new(&self.key);
        match node.kind {
            Kind::First => Candidates::Unlisted,
            Kind::Best => Candidates::Scores(
                offers
                    .map(|(name, _, score)| (name, score.noted()))
                    .collect(),
            ),
            Kind::Chance => {
                let weights = offers
                    .map(|(name, _, weight)| (name, weight as u32))
                    .collect();
                Candidates::Weights { key, weights }
            }
            Kind::Learn => {
                let odds = self.odds(node, winner);
                let weights = offers
                    .map(|(name, index, _)| (name, (odds[index] * LEARNT_TOTAL).round() as u32));
                Candidates::Weights {
                    key,
                    weights: weights.collect(),
                }
            }
        }
    }
}

fn noted_rows<S: State + ?Sized>(
    tried: Vec<Tried>,
    node: &Decider<S>,
    winner: usize,
) -> Vec<NotedRow> {
    let mut tried = tried.into_iter();
    let rows = node.rows.iter().enumerate().map(|(index, row)| {
        let (verdict, guard, amount) = match tried.next() {
            None => (Verdict::Unasked, None, None),
            Some(row) if index == winner => (Verdict::Taken, row.guard, row.working),
            Some(row) if row.applies => (Verdict::Passed, row.guard, row.working),
            Some(row) => (Verdict::Failed, row.guard, None),
        };
        let shown = |term: &Term<S>, working: Option<Working>| match working {
            Some(working) => working.worked,
            None => Worked {
                source: Arc::clone(&term.text),
                value: String::new(),
                read: Vec::new(),
            },
        };
        NotedRow {
            name: Arc::clone(&row.name),
            verdict,
            guard: row.guard.as_ref().map(|term| shown(term, guard)),
            amount: row.amount.as_ref().map(|term| shown(term, amount)),
        }
    });
    rows.collect()
}

impl Working {
    /// `if open and gap < reach: open = true, gap = 40`
    fn detail(&self) -> String {
        let facts = self.worked.read[..self.facts].iter();
        let values = Vec::from_iter(facts.map(|(name, value)| format!("{name} = {value}")));
        let colon = if values.is_empty() { "" } else { ": " };
        format!(
            "if {}{colon}{}",
            tidy(&self.worked.source),
            values.join(", ")
        )
    }
}

fn distinct(mut values: Values) -> Values {
    if values.len() > 1 {
        let mut named = BTreeSet::new();
        values.retain(|(name, _)| named.insert(Arc::clone(name)));
    }
    values
}

/// The node as a recording shows its condition: a heading, and a line for each row.
pub fn source(node: &Node, menu: &Menu) -> Arc<str> {
    let mut parts = Vec::with_capacity(1 + 2 * menu.key.len() + 6 * menu.rows.len());
    parts.push(menu.kind.key());
    for (index, part) in menu.key.iter().enumerate() {
        parts.extend([if index == 0 { ", keyed by " } else { ", " }, &part.text]);
    }
    for (index, aspect) in menu.by.iter().enumerate() {
        parts.extend([
            if index == 0 { ", by " } else { ", " },
            &aspect.formula.text,
        ]);
    }
    for row in &menu.rows {
        parts.extend(["\n    ", node.child(row).map_or("", |child| &child.name)]);
        parts.extend(row.amount.iter().flat_map(|amount| [": ", &amount.text]));
        parts.extend(row.guard.iter().flat_map(|guard| [" if ", &guard.text]));
    }
    parts.concat().into()
}
