//! What a file says, with all that it includes, whichever way it was written.
//!
//! The outline of a file with mistakes has the parts that could be read, so that later stages can
//! find more.

use alloc::{boxed::Box, collections::BTreeMap, string::String, sync::Arc, vec::Vec};

use super::{
    expression::{Formula, Place},
    mistakes::Span,
};
use crate::Knobs;

#[derive(Clone, Default)]
pub struct Outline {
    /// Those that are not derived.
    pub knobs: Knobs,
    /// Where each knob is named, the derived ones too.
    pub knob_spans: BTreeMap<String, Span>,
    /// Each after those that it is derived from.
    pub derived: Vec<(String, Formula)>,
    /// The values that each preset sets, all of which their knobs take.
    pub presets: BTreeMap<String, Vec<(String, i64)>>,
    /// The nodes, the moves, and the steps within moves.
    pub nodes: Vec<Node>,
    pub root: Option<usize>,
    /// Every node, each after all that it leads to.
    pub bottom_up: Vec<usize>,
    /// By the name of their node.
    pub weights: BTreeMap<String, Weights>,
}

impl Outline {
    pub fn is_derived(&self, knob: &str) -> bool {
        self.knob_spans.contains_key(knob) && self.knobs.get(knob).is_none()
    }

    /// The nodes that a `do` can name.
    pub fn named(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_named)
    }

    pub fn has_moves(&self) -> bool {
        self.nodes.iter().any(Node::is_step)
    }
}

#[derive(Clone)]
pub struct Node {
    pub name: String,
    /// False for a step within a list, whose name is only a caption, such as `2. hold 1`.
    pub is_named: bool,
    pub span: Span,
    pub body: Body,
    /// What its rows or its `do` name, each once, in the order of first mention. Or its steps.
    pub children: Vec<Child>,
}

impl Node {
    /// What one of its rows names.
    pub fn child(&self, row: &Row) -> Option<&Child> {
        let &(position, _) = row.child.as_ref()?;
        Some(&self.children[position])
    }

    /// Each place where it names a child.
    pub fn mentions(&self) -> impl Iterator<Item = (&Child, &Span)> {
        let rows = self.menu().into_iter().flat_map(|menu| &menu.rows);
        let rows = rows.filter_map(|row| Some((self.child(row)?, &row.child.as_ref()?.1)));
        let steps = self.children.iter().filter(|_| self.is_step());
        rows.chain(steps.map(|child| (child, &child.span)))
    }

    pub fn menu(&self) -> Option<&Menu> {
        match &self.body {
            Body::Menu(menu) => Some(menu),
            Body::Step(_) => None,
        }
    }

    pub fn is_step(&self) -> bool {
        self.menu().is_none()
    }

    pub fn learns(&self) -> bool {
        self.menu().is_some_and(|menu| menu.kind == Kind::Learn)
    }
}

#[derive(Clone)]
pub struct Child {
    pub name: Arc<str>,
    pub span: Span,
    /// `None` if it is no node of the file, and so should be a word of the vocabulary.
    pub node: Option<usize>,
}

#[derive(Clone)]
pub enum Body {
    Menu(Menu),
    Step(Box<Step>),
}

/// The rows that a node chooses from, and how.
#[derive(Clone, Default)]
pub struct Menu {
    pub kind: Kind,
    pub rows: Vec<Row>,
    /// Empty unless it is a `chance`.
    pub key: Vec<Formula>,
    /// Where a `chance` with no `key` is written. Only a character can roll one.
    pub keyless: Option<Span>,
    /// Empty unless it is a `learn`, which alone has `noise`.
    pub by: Vec<Aspect>,
    pub noise: Option<Formula>,
}

// Fingerprints hash these numbers.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    First = 0,
    Chance = 1,
    Best = 2,
    Learn = 3,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::First, Self::Chance, Self::Best, Self::Learn];

    /// The key that holds the rows.
    pub fn key(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Chance => "chance",
            Self::Best => "best",
            Self::Learn => "learn",
        }
    }

    /// The key of each row's number.
    pub fn amount(self) -> Option<&'static str> {
        match self {
            Self::First | Self::Learn => None,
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

/// One of the things that tell a `learn` node's situations apart.
#[derive(Clone)]
pub struct Aspect {
    pub formula: Formula,
    /// Where each band of a number starts, but the first, rising. Empty if it is no number.
    pub bands: Vec<i64>,
}

#[derive(Clone, Default)]
pub struct Step {
    pub verb: Verb,
    /// That of a `press` or a `hold`. Only a vocabulary can read it.
    pub motion: Option<(Arc<str>, Place)>,
    pub guard: Option<Formula>,
    pub until: Option<Formula>,
    /// Its `for`, or the `from` of that.
    pub limit: Option<Formula>,
    /// The `to` of its `for`.
    pub longest: Option<Formula>,
}

// Fingerprints hash these numbers, which go on from those of `Kind`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Verb {
    Press = 4,
    Hold = 5,
    Do = 6,
    Repeat = 7,
    #[default]
    Steps = 8,
}

impl Verb {
    pub const ALL: [Self; 5] = [Self::Press, Self::Hold, Self::Do, Self::Repeat, Self::Steps];

    pub fn key(self) -> &'static str {
        match self {
            Self::Press => "press",
            Self::Hold => "hold",
            Self::Do => "do",
            Self::Repeat => "repeat",
            Self::Steps => "steps",
        }
    }
}

/// A table under `weights`. Whether it fits its node shows only with a vocabulary.
#[derive(Clone)]
pub struct Weights {
    pub span: Span,
    /// Whether the node's `noise` is turned off, as a ghost's is.
    pub is_noiseless: bool,
    pub lines: Vec<Line>,
}

/// The key of [`Weights::is_noiseless`]. No situation has this label, since it is no expression.
pub const NO_NOISE: &str = "no noise";

#[derive(Clone)]
pub struct Line {
    pub label: String,
    pub span: Span,
    /// The name of a row, where that is written, and its weight.
    pub rows: Vec<(String, Span, u32)>,
}
