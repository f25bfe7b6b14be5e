//! A decision, written down while the tree makes it.

use alloc::{
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::fmt::Display;

use super::{
    capture::shared,
    frame::{List, Named, Text},
    listening,
    texts::Texts,
};
use crate::tree::{
    observer::{Candidates, Notes, Observer},
    skeleton::{ROOT, Skeleton},
};

#[derive(Clone)]
pub struct Decision {
    pub tree: Arc<Skeleton>,
    /// A leaf, or the condition that failed or panicked.
    pub reached: usize,
    /// One for each condition that answered, from the root down.
    pub answers: List<Answer>,
}

#[derive(Clone, PartialEq)]
pub struct Answer {
    pub method: Method,
    /// The names that were listed, with their weights or scores.
    pub candidates: List<Named>,
    pub detail: Option<Text>,
}

#[derive(Clone, PartialEq)]
pub enum Method {
    Name,
    Chance { key: Text },
    Best,
}

impl Decision {
    pub fn has_failed(&self) -> bool {
        !self.tree.children(self.reached).is_empty()
    }
}

/// An id stands for the whole path, and the rest of the tree had no part in the decision.
impl PartialEq for Decision {
    fn eq(&self, other: &Self) -> bool {
        self.tree.id(self.reached) == other.tree.id(other.reached) && self.answers == other.answers
    }
}

/// Watches a walk from the root, and reports it when dropped, so even if a condition panics.
pub struct DecisionObserver<'a> {
    tree: &'a Arc<Skeleton>,
    reached: usize,
    notes: Vec<Notes>,
}

impl<'a> DecisionObserver<'a> {
    /// `None` if nothing on this thread is recording.
    pub fn new(tree: &'a Arc<Skeleton>) -> Option<Self> {
        listening::with(|_| Self {
            tree,
            reached: ROOT,
            notes: Vec::new(),
        })
    }
}

impl Observer for DecisionObserver<'_> {
    fn answered(&mut self, node: usize, child: Option<usize>, notes: Notes) {
        self.reached = child.unwrap_or(node);
        self.notes.push(notes);
    }
}

impl Drop for DecisionObserver<'_> {
    fn drop(&mut self) {
        listening::with(|capture| {
            if let Some((turn, texts)) = capture.admit() {
                turn.decided(Decision {
                    tree: self.tree.clone(),
                    reached: self.reached,
                    answers: self
                        .notes
                        .iter()
                        .map(|notes| answer(notes, texts))
                        .collect(),
                });
            }
        });
    }
}

fn answer(notes: &Notes, texts: &mut Texts) -> Answer {
    let (method, candidates) = match &notes.candidates {
        Candidates::Unlisted => (Method::Name, List::default()),
        Candidates::Weights { key, weights } => {
            let key = texts.debug(key);
            (Method::Chance { key }, named(weights, texts))
        }
        Candidates::Scores(scores) => (Method::Best, named(scores, texts)),
    };
    Answer {
        method,
        candidates,
        detail: notes.detail.as_deref().map(|detail| texts.share(detail)),
    }
}

fn named(list: &[(String, impl Display)], texts: &mut Texts) -> List<Named> {
    let named = list.iter().map(|(name, number)| Named {
        name: texts.share(name),
        value: texts.share(&number.to_string()),
    });
    shared(named.collect(), None)
}
