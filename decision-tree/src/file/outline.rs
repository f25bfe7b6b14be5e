//! What a file says, whichever way it was written.
//!
//! The outline of a file with mistakes has the parts that could be read, so that later stages can
//! find more.

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};

use super::{expression::Formula, mistakes::Span};
use crate::Knobs;

#[derive(Clone, Default)]
pub struct Outline {
    pub knobs: Knobs,
    /// Where each knob is named.
    pub knob_spans: BTreeMap<String, Span>,
    /// The values that each preset sets, all of which their knobs take.
    pub presets: BTreeMap<String, Vec<(String, i64)>>,
    pub nodes: Vec<Node>,
    pub root: Option<usize>,
    /// Every node, each after all that it leads to.
    pub bottom_up: Vec<usize>,
}

#[derive(Clone)]
pub struct Node {
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    /// Empty unless it is a `chance`.
    pub key: Vec<Formula>,
    pub rows: Vec<Row>,
    /// What the rows name, each once, in the order of first mention.
    pub children: Vec<Child>,
}

impl Node {
    /// What one of its rows names.
    pub fn child(&self, row: &Row) -> Option<&Child> {
        let &(position, _) = row.child.as_ref()?;
        Some(&self.children[position])
    }
}

// Fingerprints hash these numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    First = 0,
    Chance = 1,
    Best = 2,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::First, Self::Chance, Self::Best];

    /// The key that holds the rows.
    pub fn key(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Chance => "chance",
            Self::Best => "best",
        }
    }

    /// The key of each row's number.
    pub fn amount(self) -> Option<&'static str> {
        match self {
            Self::First => None,
            Self::Chance => Some("weight"),
            Self::Best => Some("score"),
        }
    }
}

#[derive(Clone)]
pub struct Row {
    /// The position of its `do` among the node's children, and where that is written.
    pub child: Option<(usize, Span)>,
    pub guard: Option<Formula>,
    /// Its weight or score.
    pub amount: Option<Formula>,
}

#[derive(Clone)]
pub struct Child {
    pub name: Arc<str>,
    pub span: Span,
    /// `None` if it is no node of the file, and so should be a word of the vocabulary.
    pub node: Option<usize>,
}
