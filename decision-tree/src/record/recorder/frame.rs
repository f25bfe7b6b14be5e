//! What is kept of one frame. Texts and lists are shared, as most repeat from frame to frame.

use alloc::{sync::Arc, vec::Vec};
use core::iter;
use std::collections::HashMap;

use super::decision::Decision;

pub type Text = Arc<str>;
pub type List<T> = Arc<[T]>;

/// The lane of a child that its parent's own code ticks. Any number of children may share it.
pub const BY_HAND: u32 = u32::MAX;

#[derive(Clone, PartialEq)]
pub struct Frame {
    pub number: u32,
    pub panicked: bool,
    /// In the order in which the agents first appeared.
    pub turns: List<Turn>,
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
}

/// One tick or cancellation of a behaviour.
#[derive(Clone, PartialEq)]
pub struct Call {
    /// Among the turn's calls.
    pub parent: Option<u32>,
    /// The place in the parent's source that awaits it or loops over it, or [`BY_HAND`].
    pub lane: u32,
    pub name: Text,
    pub file: Text,
    pub outcome: Outcome,
}

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Yielded {
        line: u32,
        action: Option<Text>,
        locals: List<Named>,
    },
    Returned(Option<Text>),
    Stopped(Cause),
    Panicked,
}

/// What stopped a behaviour, with its source text.
#[derive(Clone, PartialEq)]
pub enum Cause {
    Above,
    Guard(Text),
    Limit(Text),
    LostTo(Text),
}

/// The numbers are places among the turn's calls.
#[derive(Clone, PartialEq)]
pub enum Event {
    Decided {
        within: Option<u32>,
        decision: Decision,
    },
    Started(u32),
    Ended(u32),
}

#[derive(Clone, PartialEq)]
pub struct Named {
    pub name: Text,
    pub value: Text,
}

#[derive(Clone)]
pub struct Rectangle {
    pub name: Text,
    pub area: [f32; 4],
}

/// A NaN equals itself here, or its frame would differ from every replay of it.
impl PartialEq for Rectangle {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.area.map(f32::to_bits) == other.area.map(f32::to_bits)
    }
}

impl Frame {
    pub fn turn(&self, agent: &str) -> Option<&Turn> {
        self.turns.iter().find(|turn| &*turn.agent == agent)
    }
}

impl Call {
    pub fn is_stop(&self) -> bool {
        matches!(self.outcome, Outcome::Stopped(_))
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
