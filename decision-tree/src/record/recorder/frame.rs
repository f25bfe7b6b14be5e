//! What is kept of one frame. Texts and lists are shared, as most repeat from frame to frame.

use alloc::{sync::Arc, vec::Vec};
use core::{
    hash::{Hash, Hasher},
    iter,
};
use std::collections::HashMap;

use crate::tree::{
    observer::Verdict,
    skeleton::{ROOT, Skeleton},
};

pub type Text = Arc<str>;
pub type List<T> = Arc<[T]>;

/// For one agent on one frame, and as many values and as many rectangles again. A runaway
/// loop then costs a count, not the memory.
pub const MAX_EVENTS: usize = 1000;

/// The lane of a child that its parent's own code ticks. Any number of children may share it.
pub const BY_HAND: u32 = u32::MAX;

#[derive(Clone, PartialEq)]
pub struct Frame {
    pub number: u32,
    pub panicked: bool,
    /// In the order in which the agents first appeared.
    pub turns: List<Turn>,
    /// What was allocated for it, and not shared with an earlier frame.
    pub bytes: Bytes,
}

/// An estimate of memory. It is no part of what was recorded: it is not saved, and all are equal.
#[derive(Clone, Copy, Default)]
pub struct Bytes(pub usize);

impl Bytes {
    pub fn count<T: ?Sized>(&mut self, new: Arc<T>) -> Arc<T> {
        /// The two counts of an `Arc`, and the allocator's own.
        const OVERHEAD: usize = 32;
        self.0 += size_of_val(&*new) + OVERHEAD;
        new
    }
}

impl PartialEq for Bytes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A frame that a rollback took back.
#[derive(Clone)]
pub struct Abandoned {
    /// The latest frame at the time.
    pub rolled_back_from: u32,
    /// The frame that was recorded again.
    pub rolled_back_to: u32,
    pub frame: Frame,
}

/// All that one agent did on one frame.
#[derive(Clone, PartialEq)]
pub struct Turn {
    pub agent: Text,
    /// In the order in which they began, so each comes after its parent.
    pub calls: List<Call>,
    pub events: List<Event>,
    pub values: List<Named>,
    pub rectangles: List<Rectangle>,
    /// How many events came past the limit.
    pub unrecorded: u32,
    pub input: Option<Text>,
    pub late: List<Late>,
    /// How many values and rectangles came past theirs.
    pub unshown: u32,
    /// A hash of all the values, in any order, if some are unshown. Otherwise 0.
    pub digest: u32,
}

/// The game as an agent sees it.
#[derive(Clone, PartialEq, Hash)]
pub struct Late {
    /// In frames.
    pub delay: u32,
    pub rectangles: List<Rectangle>,
}

/// One tick or cancellation of a behaviour.
#[derive(Clone, PartialEq, Hash)]
pub struct Call {
    /// Among the turn's calls.
    pub parent: Option<u32>,
    /// The place in the parent's source that awaits it or loops over it, or [`BY_HAND`].
    pub lane: u32,
    pub name: Text,
    pub file: Text,
    pub outcome: Outcome,
}

#[derive(Clone, PartialEq, Hash)]
pub enum Outcome {
    Yielded {
        line: u32,
        action: Option<Text>,
        locals: List<Named>,
    },
    Returned {
        value: Option<Text>,
    },
    Stopped {
        cause: Cause,
    },
    Panicked,
}

/// What stopped a behaviour, with its source text.
#[derive(Clone, PartialEq, Hash)]
pub enum Cause {
    Above,
    Guard {
        source: Text,
    },
    /// `frames` is what the source came to, unless that is a literal or was not seen.
    Limit {
        source: Text,
        frames: Option<u32>,
    },
    LostTo {
        source: Text,
    },
}

/// The numbers are places among the turn's calls.
#[derive(Clone, PartialEq)]
pub enum Event {
    Decided {
        within: Option<u32>,
        decision: Decision,
    },
    Started {
        call: u32,
    },
    Ended {
        call: u32,
    },
}

#[derive(Clone)]
pub struct Decision {
    pub tree: Arc<Skeleton>,
    /// A leaf, or the condition that failed or panicked.
    pub reached: usize,
    /// One for each condition that answered, from the root down.
    pub answers: List<Answer>,
    /// What the game says that it saw.
    pub seen: List<Named>,
}

#[derive(Clone, PartialEq)]
pub struct Answer {
    pub method: Method,
    /// The names that were listed, with their weights or scores.
    pub candidates: List<Named>,
    pub detail: Option<Text>,
    /// These last three are a file's.
    pub rows: List<Row>,
    pub situation: Option<Text>,
    /// The facts and knobs that were read outside the rows.
    pub read: List<Named>,
}

#[derive(Clone, PartialEq, Hash)]
pub struct Row {
    pub name: Text,
    pub verdict: Verdict,
    pub guard: Option<Formula>,
    /// The weight or score.
    pub amount: Option<Formula>,
}

#[derive(Clone, PartialEq, Hash)]
pub struct Formula {
    pub source: Text,
    /// Empty if it was not worked out.
    pub value: Text,
    pub read: List<Named>,
}

#[derive(Clone, PartialEq)]
pub enum Method {
    Name,
    Chance { key: Text },
    Best,
}

impl Decision {
    pub fn root(&self) -> &str {
        self.tree.name(ROOT)
    }

    pub fn has_failed(&self) -> bool {
        !self.tree.children(self.reached).is_empty()
    }
}

/// An id stands for the whole path, and the rest of the tree had no part in the decision.
impl PartialEq for Decision {
    fn eq(&self, other: &Self) -> bool {
        self.tree.id(self.reached) == other.tree.id(other.reached)
            && self.answers == other.answers
            && self.seen == other.seen
    }
}

#[derive(Clone, PartialEq, Hash)]
pub struct Named {
    pub name: Text,
    pub value: Text,
}

#[derive(Clone)]
pub struct Rectangle {
    pub name: Text,
    pub area: [f32; 4],
}

impl Rectangle {
    /// A NaN equals itself here, or its frame would differ from every replay of it.
    pub fn is(&self, name: &str, area: [f32; 4]) -> bool {
        self.area.map(f32::to_bits) == area.map(f32::to_bits) && *self.name == *name
    }
}

impl PartialEq for Rectangle {
    fn eq(&self, other: &Self) -> bool {
        self.is(&other.name, other.area)
    }
}

impl Hash for Rectangle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.area.map(f32::to_bits)).hash(state);
    }
}

impl Frame {
    pub fn turn(&self, agent: &str) -> Option<&Turn> {
        self.turns.iter().find(|turn| &*turn.agent == agent)
    }
}

impl Call {
    /// Whether it is a step of a character, and so written in a file of the game's and not in Rust.
    pub fn is_a_step(&self) -> bool {
        !self.file.ends_with(".rs")
    }

    pub fn is_stop(&self) -> bool {
        matches!(self.outcome, Outcome::Stopped { .. })
    }

    /// Whether an earlier call of this name, parent and lane was of the same behaviour. Two ticks
    /// by hand are taken for two of a crowd.
    fn may_repeat(&self) -> bool {
        self.is_stop() || (self.parent.is_some() && self.lane != BY_HAND)
    }
}

impl Turn {
    /// The last call of each behaviour that still waits when the turn is over. One that yielded may
    /// have been stepped again since, or stopped.
    pub fn running(&self) -> impl Iterator<Item = &Call> {
        let (mut waits, mut latest) = (Vec::new(), HashMap::new());
        for (index, call) in self.calls.iter().enumerate() {
            waits.push(matches!(call.outcome, Outcome::Yielded { .. }));
            let earlier = latest.insert((call.parent, call.lane, &call.name), index);
            if let Some(earlier) = earlier.filter(|_| call.may_repeat()) {
                waits[earlier] = false;
            }
        }
        let calls = self.calls.iter().enumerate();
        calls.filter_map(move |(index, call)| {
            waits[index] &= call.parent.is_none_or(|parent| waits[parent as usize]);
            waits[index].then_some(call)
        })
    }

    pub fn call(&self, index: u32) -> &Call {
        &self.calls[index as usize]
    }

    /// How many behaviours enclose what happens directly inside the call `within`.
    pub fn depth(&self, within: Option<u32>) -> usize {
        iter::successors(within, |&call| self.call(call).parent).count()
    }
}
