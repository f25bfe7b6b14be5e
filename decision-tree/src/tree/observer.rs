//! How `trace`, `odds` and the recorder watch the one walk that `evaluate` takes.

use alloc::{string::String, vec::Vec};
use core::{cell::RefCell, fmt};

use super::chance_key::ChanceKey;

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

/// Where an observed condition writes.
pub type Notepad = RefCell<Notes>;

/// What a condition says about its answer.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub candidates: Candidates,
    /// In the condition's own words, such as the test that held and the values that it read.
    pub detail: Option<String>,
}

/// The children that an answer was picked from, by name.
#[derive(Clone, Debug, Default)]
pub enum Candidates {
    /// The condition named one child.
    #[default]
    Unlisted,
    Weights {
        #[cfg_attr(not(feature = "record"), expect(dead_code))]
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
