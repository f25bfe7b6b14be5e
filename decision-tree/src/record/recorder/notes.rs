//! From what a walk's conditions noted to the decision that is kept.

use alloc::{format, string::ToString, sync::Arc, vec::Vec};
use core::fmt::Display;

use super::{
    frame::{Answer, Decision, Formula, List, Method, Named, Row, Text},
    store::Store,
};
use crate::tree::observer::{Candidates, NotedRow, Notes, Walk, Worked};

/// About what a node of a skeleton takes, with its name and its source.
const NODE_BYTES: usize = 256;

pub fn decision(walk: &Walk, mut seen: Vec<Named>, store: &mut Store) -> Decision {
    // Held by the tree and this walk alone, it is new to the recording, which may outlive it.
    if Arc::strong_count(&walk.tree) <= 2 {
        store.allocated.0 += walk.tree.len() * NODE_BYTES;
    }
    let answers = walk.notes.iter().map(|notes| answer(notes, store));
    let mut answers = answers.collect();
    Decision {
        tree: walk.tree.clone(),
        reached: walk.reached,
        answers: store.unshared(&mut answers),
        seen: store.list(&mut seen, None),
    }
}

/// Source text on one line, so that indenting the code changes no timeline.
pub fn one_line(source: &str, store: &mut Store) -> Text {
    store.text(&source.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn answer(notes: &Notes, store: &mut Store) -> Answer {
    let (method, candidates) = match &notes.candidates {
        Candidates::Unlisted => (Method::Name, List::default()),
        Candidates::Weights { key, weights } => {
            let key = store.text(&format!("{key:?}"));
            (Method::Chance { key }, named(weights, store))
        }
        Candidates::Scores(scores) => (Method::Best, named(scores, store)),
    };
    let mut rows = notes.rows.iter().map(|noted| row(noted, store)).collect();
    Answer {
        method,
        candidates,
        detail: notes.detail.as_deref().map(|text| store.text(text)),
        rows: store.list(&mut rows, None),
        situation: notes.situation.as_deref().map(|text| store.text(text)),
        read: named(&notes.read, store),
    }
}

fn row(noted: &NotedRow, store: &mut Store) -> Row {
    let mut formula = |worked: &Worked| Formula {
        source: one_line(&worked.source, store),
        value: store.text(&worked.value),
        read: named(&worked.read, store),
    };
    Row {
        verdict: noted.verdict,
        guard: noted.guard.as_ref().map(&mut formula),
        amount: noted.amount.as_ref().map(&mut formula),
        name: store.name(&noted.name),
    }
}

fn named(list: &[(impl AsRef<str>, impl Display)], store: &mut Store) -> List<Named> {
    let named = list.iter().map(|(name, value)| Named {
        name: store.text(name.as_ref()),
        value: store.text(&value.to_string()),
    });
    let mut named = named.collect();
    store.list(&mut named, None)
}
