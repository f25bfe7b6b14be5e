//! What traces and recordings show of a file's nodes.

use alloc::{collections::BTreeSet, format, string::String, sync::Arc, vec::Vec};
use core::mem;

use super::{
    expression::Witness,
    fact::{Reading, Type},
    outline::{Kind, Node},
};
use crate::{
    State,
    tree::{best::Number, chance_key::ChanceKey, observer::Candidates, question::Question},
};

/// Is told of each step of a node's decision as it is made, so that no fact is read for the
/// explanation's sake: one behind a false `and` might panic. `()` is the one that costs nothing.
pub trait Scribe<S: State + ?Sized>: Witness<S> {
    fn keyed(&mut self, _word: u64) {}

    /// A row's `if` is over, and the facts seen since the last one were its.
    fn tried(&mut self, _row: usize, _applies: bool) {}

    /// The weight or score of the row that was just tried.
    fn offered(&mut self, _amount: i64) {}
}

impl<S: State + ?Sized> Scribe<S> for () {}

/// One decision of one node.
#[derive(Default)]
pub struct Minutes {
    key: Vec<u64>,
    facts: Vec<Seen>,
    /// The rows that applied, each with the facts of its `if`.
    rows: Vec<(usize, Vec<Seen>)>,
    amounts: Vec<i64>,
}

struct Seen {
    name: Arc<str>,
    kind: Type,
    value: i64,
}

impl<S: State + ?Sized> Witness<S> for Minutes {
    fn saw(&mut self, fact: &Reading<S>, value: i64) {
        self.facts.push(Seen {
            name: Arc::clone(&fact.name),
            kind: fact.kind,
            value,
        });
    }
}

impl<S: State + ?Sized> Scribe<S> for Minutes {
    fn keyed(&mut self, word: u64) {
        self.key.push(word);
    }

    fn tried(&mut self, row: usize, applies: bool) {
        let facts = mem::take(&mut self.facts);
        if applies {
            self.rows.push((row, facts));
        }
    }

    fn offered(&mut self, amount: i64) {
        self.amounts.push(amount);
    }
}

impl Minutes {
    pub fn report(&self, kind: Kind, winner: usize, captions: &Captions, question: Question<'_>) {
        let names = self
            .rows
            .iter()
            .map(|&(row, _)| String::from(&*captions.0[row].name));
        let offers = names.zip(&self.amounts);
        question.note_candidates(|| match kind {
            Kind::First => Candidates::Unlisted,
            Kind::Chance => Candidates::Weights {
                key: ChanceKey::new(&self.key),
                weights: offers
                    .map(|(name, &weight)| (name, weight as u32))
                    .collect(),
            },
            Kind::Best => {
                Candidates::Scores(offers.map(|(name, score)| (name, score.noted())).collect())
            }
        });
        if let Some(guard) = &captions.0[winner].guard
            && let Some((_, facts)) = self.rows.iter().find(|&&(row, _)| row == winner)
        {
            question.note_detail(|| detail(guard, facts));
        }
    }
}

/// `if open and gap < reach: open = true, gap = 40`
fn detail(guard: &str, facts: &[Seen]) -> String {
    let mut named = BTreeSet::new();
    let facts = facts.iter().filter(|fact| named.insert(&fact.name));
    let values: Vec<_> = facts
        .map(|Seen { name, kind, value }| match kind {
            Type::Number => format!("{name} = {value}"),
            Type::Truth => format!("{name} = {}", *value != 0),
        })
        .collect();
    let colon = if values.is_empty() { "" } else { ": " };
    let guard = Vec::from_iter(guard.split_whitespace()).join(" ");
    format!("if {guard}{colon}{}", values.join(", "))
}

/// The words of a node's rows.
pub struct Captions(Vec<Caption>);

struct Caption {
    name: Arc<str>,
    guard: Option<Arc<str>>,
}

impl Captions {
    pub fn of(node: &Node) -> Self {
        let captions = node.rows.iter().map(|row| Caption {
            name: node
                .child(row)
                .map_or_else(|| "".into(), |child| Arc::clone(&child.name)),
            guard: row.guard.as_ref().map(|guard| Arc::clone(&guard.text)),
        });
        Self(captions.collect())
    }
}

/// The node as a recording shows its condition: a heading, and a line for each row.
pub fn source(node: &Node) -> Arc<str> {
    let mut parts = Vec::with_capacity(1 + 2 * node.key.len() + 6 * node.rows.len());
    parts.push(node.kind.key());
    for (index, part) in node.key.iter().enumerate() {
        parts.extend([if index == 0 { ", keyed by " } else { ", " }, &part.text]);
    }
    for row in &node.rows {
        parts.extend(["\n    ", node.child(row).map_or("", |child| &child.name)]);
        parts.extend(row.amount.iter().flat_map(|amount| [": ", &amount.text]));
        parts.extend(row.guard.iter().flat_map(|guard| [" if ", &guard.text]));
    }
    parts.concat().into()
}
