//! One agent's part of the frame that is being played.

use alloc::{collections::BTreeMap, vec::Vec};
use core::mem;

use super::{
    draft::Draft,
    frame::{BY_HAND, Call, Cause, Event, Late, MAX_EVENTS, Named, Outcome, Rectangle, Text, Turn},
    store::Store,
};
use crate::hash;

#[derive(Default)]
pub struct OpenTurn {
    pub agent: Text,
    pub events: Vec<Event>,
    pub input: Option<Text>,
    calls: Vec<Call>,
    values: Draft<Named>,
    rectangles: Draft<Rectangle>,
    /// By delay.
    late: BTreeMap<u32, Draft<Rectangle>>,
    /// True and late together.
    drawn: usize,
    /// A buffer.
    views: Vec<Late>,
    /// Events, kept or not.
    reports: usize,
    unshown: u32,
    /// Of the values that are unshown.
    digest: Option<u32>,
    /// The calls that have not finished, innermost last.
    stack: Vec<OpenCall>,
    /// What waits for a decision, and where the part of each that is under way begins.
    seen: Vec<Named>,
    deciding: Vec<usize>,
}

/// A running call, with what it has said about the children that it calls next.
pub struct OpenCall {
    pub index: u32,
    pub lane: u32,
    pub cause: Cause,
}

impl OpenTurn {
    /// Counts an event, and says whether there is room for it.
    pub fn admit(&mut self) -> bool {
        self.reports = self.reports.saturating_add(1);
        self.reports <= MAX_EVENTS
    }

    pub fn value(&mut self, name: &str, text: &str, store: &mut Store) {
        if self.values.len() == MAX_EVENTS {
            self.unshown = self.unshown.saturating_add(1);
            self.digest = Some(digest(self.digest.unwrap_or(0), name, text));
            return;
        }
        self.values.push(
            |it| *it.name == *name && *it.value == *text,
            || Named {
                name: store.name(name),
                value: store.text(text),
            },
        );
    }

    pub fn rectangle(&mut self, name: &str, area: [f32; 4], delay: Option<u32>, store: &mut Store) {
        if self.drawn == MAX_EVENTS {
            self.unshown = self.unshown.saturating_add(1);
            return;
        }
        self.drawn += 1;
        let view = delay.map_or(&mut self.rectangles, |it| self.late.entry(it).or_default());
        view.push(
            |it| it.is(name, area),
            || Rectangle {
                name: store.name(name),
                area,
            },
        );
    }

    pub fn saw(&mut self, value: Named) {
        if self.seen.len() < MAX_EVENTS {
            self.seen.push(value);
        } else {
            self.unshown = self.unshown.saturating_add(1);
        }
    }

    /// A tree that a condition consults leaves what was seen before to the outer decision.
    pub fn begin_decision(&mut self) {
        let is_outermost = self.deciding.is_empty();
        self.deciding
            .push(if is_outermost { 0 } else { self.seen.len() });
    }

    /// Gives what the decision saw.
    pub fn end_decision(&mut self) -> Vec<Named> {
        let start = self.deciding.pop().unwrap_or(0);
        self.seen.drain(start..).collect()
    }

    /// A hash of `place` in the innermost call, which is the same on later frames.
    pub fn locate(&self, place: u32) -> u64 {
        let calls = self.stack.iter().map(|it| &self.calls[it.index as usize]);
        calls.fold(hash::of_path(place.into(), &self.agent), |path, call| {
            hash::of_path(hash::absorb(path, call.lane.into()), &call.name)
        })
    }

    /// Why the innermost call cancels a child now.
    pub fn cause(&self) -> Cause {
        (self.stack.last()).map_or(Cause::Above, |call| call.cause.clone())
    }

    /// Takes back the stop, if any, that the innermost call has just reported for a child. Such a
    /// report names no file.
    pub fn retract_stand_in(&mut self) {
        if let Some(parent) = self.stack.last_mut().filter(|it| it.cause != Cause::Above)
            && matches!(self.events.last(), Some(&Event::Ended { call }) if call as usize + 1 == self.calls.len())
            && self
                .calls
                .pop_if(|it| it.parent == Some(parent.index) && it.file.is_empty())
                .is_some()
        {
            self.events.pop();
            self.reports -= 1;
        }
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

    /// Leaves it empty, with its buffers.
    pub fn finish(&mut self, before: Option<&Turn>, store: &mut Store) -> Turn {
        let unrecorded = mem::take(&mut self.reports).saturating_sub(MAX_EVENTS);
        let values = self.values.finish(store);
        let digest = self.digest.take().map_or(0, |rest| {
            let all = (values.iter()).fold(rest, |sum, it| digest(sum, &it.name, &it.value));
            all.max(1)
        });
        self.late.retain(|_, view| view.len() > 0);
        self.views
            .extend(self.late.iter_mut().map(|(&delay, view)| Late {
                delay,
                rectangles: view.finish(store),
            }));
        self.drawn = 0;
        self.seen.clear();
        Turn {
            agent: mem::take(&mut self.agent),
            calls: store.list(&mut self.calls, before.map(|turn| &turn.calls)),
            // Equal decisions may come from different versions of a tree, so they are not shared.
            events: store.unshared(&mut self.events),
            values,
            rectangles: self.rectangles.finish(store),
            unrecorded: unrecorded.try_into().unwrap_or(u32::MAX),
            input: self.input.take(),
            late: store.list(&mut self.views, before.map(|turn| &turn.late)),
            unshown: mem::take(&mut self.unshown),
            digest,
        }
    }
}

/// A sum, so that the order makes no difference.
fn digest(sum: u32, name: &str, value: &str) -> u32 {
    sum.wrapping_add(hash::of_path(hash::of_path(hash::EMPTY, name), value) as u32)
}
