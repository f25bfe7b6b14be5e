//! How `trace`, `odds` and the recorder watch the one walk that `evaluate` takes.

#![cfg_attr(not(all(feature = "record", feature = "toml")), allow(dead_code))]

use alloc::{string::String, sync::Arc, vec::Vec};
use core::{cell::RefCell, fmt};

use super::{
    chance_key::ChanceKey,
    skeleton::{ROOT, Skeleton},
};
use crate::hooks;

/// Hears of each condition that a walk asks.
pub trait Observer {
    /// Whether conditions write [`Notes`]. Without them the walk has no code for an observer.
    const LISTENS: bool = true;

    /// The condition of `node` chose the node `child`, or failed.
    fn answered(&mut self, node: usize, child: Option<usize>, notes: Notes);
}

/// The observer of an ordinary decision.
pub struct Nobody;

impl Observer for Nobody {
    const LISTENS: bool = false;

    #[inline]
    fn answered(&mut self, _: usize, _: Option<usize>, _: Notes) {}
}

/// Watches a walk from the root, and reports it when dropped, so even if a condition panics.
pub struct Recorded(Walk);

/// A decision, as the hooks pass it on.
pub struct Walk {
    pub tree: Arc<Skeleton>,
    pub reached: usize,
    /// One for each condition that answered, from the root down.
    pub notes: Vec<Notes>,
}

impl Recorded {
    /// `None` if nothing on this thread is recording.
    pub fn new(tree: &Arc<Skeleton>) -> Option<Self> {
        hooks::tell(|listener| listener.begin_decision())?;
        Some(Self(Walk {
            tree: Arc::clone(tree),
            reached: ROOT,
            notes: Vec::new(),
        }))
    }
}

impl Observer for Recorded {
    fn answered(&mut self, node: usize, child: Option<usize>, notes: Notes) {
        self.0.reached = child.unwrap_or(node);
        self.0.notes.push(notes);
    }
}

impl Drop for Recorded {
    fn drop(&mut self) {
        hooks::tell(|listener| listener.end_decision(&self.0));
    }
}

/// Where an observed condition writes.
pub type Notepad = RefCell<Notes>;

/// What a condition says about its answer.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub candidates: Candidates,
    /// In the condition's own words, such as the test that held and the values that it read.
    pub detail: Option<String>,
    /// Only a recording shows these last three, so fill them only if [`hooks::is_listening`].
    pub rows: Vec<NotedRow>,
    /// The label of the situation whose weights the candidates are.
    pub situation: Option<String>,
    /// What it read outside its rows, such as for a key.
    pub read: Values,
}

/// Facts and knobs by name, each once, with their values as text.
pub type Values = Vec<(Arc<str>, String)>;

/// A row of a file's node.
#[derive(Clone, Debug)]
pub struct NotedRow {
    /// Of the child that it leads to.
    pub name: Arc<str>,
    pub verdict: Verdict,
    /// Its `if`.
    pub guard: Option<Worked>,
    /// Its weight or score.
    pub amount: Option<Worked>,
}

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Taken,
    /// It applied, and another was picked.
    Passed,
    /// Its `if` was false.
    Failed,
    /// An earlier row was taken first.
    Unasked,
}

/// An expression, with what it came to.
#[derive(Clone, Debug)]
pub struct Worked {
    pub source: Arc<str>,
    /// Empty if it was not worked out.
    pub value: String,
    pub read: Values,
}

/// The children that an answer was picked from, by name.
#[derive(Clone, Debug, Default)]
pub enum Candidates {
    /// The condition named one child.
    #[default]
    Unlisted,
    Weights {
        key: ChanceKey,
        weights: Vec<(String, u32)>,
    },
    Scores(Vec<(String, NotedScore)>),
}

/// A score of any number type.
#[derive(Clone, Debug)]
pub struct NotedScore {
    pub value: f64,
    /// As its own type prints it, which an `f64` would not for `0.1_f32` or a large integer.
    pub text: String,
}

impl fmt::Display for NotedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
