//! A character laid out for play: every node and step copied into its place.

use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use core::ops::Range;
use std::sync::OnceLock;

use crate::{
    Controls, DecisionTree, Knobs, Motion, State,
    file::{
        decide::Decider, error::Mistake, expression::Term, lesson::Lesson, vocabulary::Motions,
    },
    tree::skeleton::Skeleton,
};

/// All of a character but its weights, so that training and ghosts share it.
pub struct Stage<S: State + ?Sized, R> {
    /// The names of the places, the game's actions and its subtrees. Nothing walks it from the
    /// root, since steps take time.
    pub tree: DecisionTree<S, R>,
    /// One for each node of the tree, so a first child comes right after its parent.
    pub places: Vec<Place<S>>,
    /// For each place, the steps round it that have an `until` or a `for`.
    pub watched: Vec<u32>,
    pub motions: Option<Motions<S, R>>,
    /// Those that nothing names too.
    pub nodes: BTreeMap<String, Arc<Node<S>>>,
    /// Of the `learn` nodes, in the order of their names.
    pub lessons: Vec<Arc<Lesson>>,
    pub knobs: Knobs,
    /// What a playhead must have been playing for its place to mean anything here.
    pub shape: u32,
    pub unused_weights: Vec<Mistake>,
}

pub struct Place<S: State + ?Sized> {
    pub role: Role<S>,
    pub parent: Option<u32>,
    pub next_sibling: Option<u32>,
    /// Its stretch of [`Stage::watched`]: outermost first, and itself too.
    pub watched: Range<u32>,
    /// How many of those have a `for`.
    pub timers: u8,
}

pub enum Role<S: State + ?Sized> {
    Node(Arc<Node<S>>),
    Step(Arc<Step<S>>),
    /// A condition of one of the game's subtrees.
    Subtree,
    Action,
}

pub struct Node<S: State + ?Sized> {
    pub decider: Decider<S>,
    /// Its position in [`Stage::lessons`].
    pub lesson: Option<usize>,
    pub rolls_afresh: bool,
    /// The tree that a recording shows for its decisions, which ends at the moves.
    pub recorded_as: OnceLock<Arc<Skeleton>>,
}

pub struct Step<S: State + ?Sized> {
    pub play: Play,
    pub guard: Option<Term<S>>,
    pub until: Option<Term<S>>,
    pub limit: Option<Term<S>>,
    /// With this, the limit is rolled, and is at most this.
    pub longest: Option<Term<S>>,
    pub file: Arc<str>,
    pub line: u32,
}

#[derive(Clone, Copy)]
pub enum Play {
    Press(Motion),
    Hold(Controls),
    /// Its children in turn: the steps of a list, or the one thing that a `do` names.
    Through,
    Repeat,
    /// An empty list.
    Nothing,
}

impl<S: State + ?Sized> Place<S> {
    #[inline]
    pub fn step(&self) -> Option<&Step<S>> {
        match &self.role {
            Role::Step(step) => Some(step),
            _ => None,
        }
    }
}

impl<S: State + ?Sized> Role<S> {
    /// Derives would ask the same of `S`.
    pub fn share(&self) -> Self {
        match self {
            Self::Node(node) => Self::Node(Arc::clone(node)),
            Self::Step(step) => Self::Step(Arc::clone(step)),
            Self::Subtree => Self::Subtree,
            Self::Action => Self::Action,
        }
    }
}
