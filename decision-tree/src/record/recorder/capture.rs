//! A frame while it is being played.

use alloc::vec::Vec;
use core::{fmt::Debug, mem};
use std::collections::HashMap;

use super::{
    decision::Decision,
    frame::{BY_HAND, Call, Cause, Event, Frame, List, Named, Outcome, Rectangle, Text, Turn},
    texts::Texts,
};

/// For one agent on one frame. A runaway loop then costs a count, not the memory.
pub const MAX_EVENTS: usize = 1000;

/// Collects the reports of one frame. It is kept between frames for its texts.
#[derive(Default)]
pub struct Capture {
    pub texts: Texts,
    turns: Vec<OpenTurn>,
    turn_of_agent: HashMap<Text, usize>,
    /// `None` outside every agent.
    current: Option<usize>,
}

#[derive(Default)]
pub struct OpenTurn {
    agent: Text,
    calls: Vec<Call>,
    events: Vec<Event>,
    values: Vec<Named>,
    rectangles: Vec<Rectangle>,
    /// Kept or not.
    reports: usize,
    /// The calls that have not finished, innermost last.
    stack: Vec<OpenCall>,
}

/// A running call, with what it has said about the children that it calls next.
pub struct OpenCall {
    index: u32,
    pub lane: u32,
    pub cause: Cause,
}

impl Capture {
    /// Makes `name` the current agent, and returns what [`leave_agent`](Self::leave_agent) needs.
    pub fn enter_agent(&mut self, name: &str) -> Option<usize> {
        let turn = self.turn_of(name);
        self.current.replace(turn)
    }

    pub fn leave_agent(&mut self, outer: Option<usize>) {
        self.current = outer;
    }

    fn turn_of(&mut self, name: &str) -> usize {
        let agent = self.texts.share(name);
        *self.turn_of_agent.entry(agent).or_insert_with_key(|agent| {
            self.turns.push(OpenTurn {
                agent: agent.clone(),
                ..OpenTurn::default()
            });
            self.turns.len() - 1
        })
    }

    /// The current agent's turn.
    pub fn turn(&mut self) -> (&mut OpenTurn, &mut Texts) {
        let turn = self.current.unwrap_or_else(|| self.turn_of(""));
        self.current = Some(turn);
        (&mut self.turns[turn], &mut self.texts)
    }

    /// Counts an event, and gives the turn if there is room in it.
    pub fn admit(&mut self) -> Option<(&mut OpenTurn, &mut Texts)> {
        let (turn, texts) = self.turn();
        turn.admit().then_some((turn, texts))
    }

    pub fn value(&mut self, name: &str, value: &dyn Debug) {
        if let Some((turn, texts)) = self.admit() {
            let (name, value) = (texts.share(name), texts.debug(value));
            turn.values.push(Named { name, value });
        }
    }

    pub fn rectangle(&mut self, name: &str, area: [f32; 4]) {
        if let Some((turn, texts)) = self.admit() {
            let name = texts.share(name);
            turn.rectangles.push(Rectangle { name, area });
        }
    }

    /// Hands over the turns, which share what has not changed since `previous`.
    pub fn finish(&mut self, previous: Option<&Frame>) -> List<Turn> {
        self.turn_of_agent.clear();
        self.current = None;
        let mut before = previous.into_iter().flat_map(|frame| &*frame.turns);
        let turns = self.turns.drain(..);
        turns.map(|turn| turn.finish(before.next())).collect()
    }
}

impl OpenTurn {
    fn admit(&mut self) -> bool {
        self.reports = self.reports.saturating_add(1);
        self.reports <= MAX_EVENTS
    }

    pub fn innermost(&mut self) -> Option<&mut OpenCall> {
        self.stack.last_mut()
    }

    pub fn decided(&mut self, decision: Decision) {
        let within = self.innermost().map(|call| call.index);
        self.events.push(Event::Decided { within, decision });
    }

    /// Opens a call inside the innermost, and reports it as `event` if it is news.
    pub fn begin_call(
        &mut self,
        name: Text,
        file: Text,
        outcome: Outcome,
        event: Option<fn(u32) -> Event>,
    ) {
        let index = self.calls.len() as u32;
        let parent = self.stack.last_mut();
        self.calls.push(Call {
            parent: parent.as_ref().map(|parent| parent.index),
            lane: parent.map_or(0, |parent| mem::replace(&mut parent.lane, BY_HAND)),
            name,
            file,
            outcome,
        });
        self.events.extend(event.map(|event| event(index)));
        self.stack.push(OpenCall {
            index,
            lane: BY_HAND,
            cause: Cause::Above,
        });
    }

    /// Closes the innermost call. With no `outcome` it keeps the one that it began with.
    pub fn end_call(&mut self, outcome: Option<Outcome>) {
        let (Some(OpenCall { index, .. }), Some(outcome)) = (self.stack.pop(), outcome) else {
            return;
        };
        if !matches!(outcome, Outcome::Yielded { .. }) && self.admit() {
            self.events.push(Event::Ended(index));
        }
        self.calls[index as usize].outcome = outcome;
    }

    fn finish(self, before: Option<&Turn>) -> Turn {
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

pub fn shared<T: PartialEq>(items: Vec<T>, before: Option<&List<T>>) -> List<T> {
    match before {
        Some(before) if **before == *items => before.clone(),
        // The empty list takes no allocation this way.
        _ if items.is_empty() => List::default(),
        _ => items.into(),
    }
}
