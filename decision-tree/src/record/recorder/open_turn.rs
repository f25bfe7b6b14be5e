//! One agent's part of the frame that is being played.

use alloc::vec::Vec;
use core::mem;

use super::frame::{
    BY_HAND, Call, Cause, Event, MAX_EVENTS, Named, Outcome, Rectangle, Text, Turn, shared,
};

#[derive(Default)]
pub struct OpenTurn {
    agent: Text,
    calls: Vec<Call>,
    pub events: Vec<Event>,
    pub values: Vec<Named>,
    pub rectangles: Vec<Rectangle>,
    /// Kept or not.
    reports: usize,
    /// The calls that have not finished, innermost last.
    stack: Vec<OpenCall>,
}

/// A running call, with what it has said about the children that it calls next.
pub struct OpenCall {
    pub index: u32,
    pub lane: u32,
    pub cause: Cause,
}

impl OpenTurn {
    pub fn new(agent: Text) -> Self {
        Self {
            agent,
            ..Self::default()
        }
    }

    pub fn admit(&mut self) -> bool {
        self.reports = self.reports.saturating_add(1);
        self.reports <= MAX_EVENTS
    }

    pub fn innermost(&mut self) -> Option<&mut OpenCall> {
        self.stack.last_mut()
    }

    /// Opens a call inside the innermost, and gives its place.
    pub fn begin_call(&mut self, name: Text, file: Text, outcome: Outcome) -> u32 {
        let index = self.calls.len() as u32;
        let parent = self.stack.last_mut();
        self.calls.push(Call {
            parent: parent.as_ref().map(|parent| parent.index),
            lane: parent.map_or(0, |parent| mem::replace(&mut parent.lane, BY_HAND)),
            name,
            file,
            outcome,
        });
        self.stack.push(OpenCall {
            index,
            lane: BY_HAND,
            cause: Cause::Above,
        });
        index
    }

    /// Closes the innermost call. With no `outcome` it keeps the one that it began with.
    pub fn end_call(&mut self, outcome: Option<Outcome>) {
        let (Some(OpenCall { index, .. }), Some(outcome)) = (self.stack.pop(), outcome) else {
            return;
        };
        if !matches!(outcome, Outcome::Yielded { .. }) && self.admit() {
            self.events.push(Event::Ended { call: index });
        }
        self.calls[index as usize].outcome = outcome;
    }

    pub fn finish(self, before: Option<&Turn>) -> Turn {
        let unrecorded = self.reports.saturating_sub(MAX_EVENTS);
        Turn {
            agent: self.agent,
            calls: shared(self.calls, before.map(|turn| &turn.calls)),
            // Equal decisions may come from different versions of a tree, so they are not shared.
            events: shared(self.events, None),
            values: shared(self.values, before.map(|turn| &turn.values)),
            rectangles: shared(self.rectangles, before.map(|turn| &turn.rectangles)),
            unrecorded: unrecorded.try_into().unwrap_or(u32::MAX),
        }
    }
}
