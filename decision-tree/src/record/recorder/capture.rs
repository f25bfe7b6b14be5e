//! A frame while it is being played: the listener that the hooks report to.

use alloc::vec::Vec;
use core::{
    any::Any,
    fmt::{Debug, Display},
    mem,
};
use std::collections::HashMap;

use super::{
    frame::{Bytes, Cause, Event, Frame, List, Named, Outcome, Text, Turn},
    limits::Limits,
    notes,
    open_turn::OpenTurn,
    printer::{LOCAL, Printer, WHOLE},
    store::{Quick, Store},
};
use crate::hooks::{self, Call, Exit, Listener, Stop};

/// Collects the reports of one frame. It is kept between frames, for its caches and its buffers.
#[derive(Default)]
pub struct Capture {
    pub limits: Limits,
    pub printer: Printer,
    pub store: Store,
    /// Those past the number of agents so far are empty, and left from earlier frames.
    turns: Vec<OpenTurn>,
    turn_of_agent: HashMap<Text, usize, Quick>,
    setting: Setting,
    locals: Vec<Named>,
}

/// What a [`Scope`] changes.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// `None` outside every agent.
    turn: Option<usize>,
    /// Of the view that is being drawn, or `None` for the true one.
    delay: Option<u32>,
}

/// Reports to this thread's capture, if it has one.
pub fn with<T>(report: impl FnOnce(&mut Capture) -> T) -> Option<T> {
    hooks::tell(|listener| (listener as &mut dyn Any).downcast_mut().map(report))?
}

/// The time in which reports belong to one agent, or rectangles to a late view.
pub struct Scope {
    /// What to go back to, if anything is listening.
    outer: Option<Setting>,
}

impl Scope {
    #[cold]
    pub fn agent(name: &str) -> Self {
        Self::enter(|capture| capture.setting.turn = Some(capture.turn_of(name)))
    }

    #[cold]
    pub fn late(delay: u32) -> Self {
        Self::enter(|capture| capture.setting.delay = Some(delay))
    }

    fn enter(change: impl FnOnce(&mut Capture)) -> Self {
        let outer = with(|capture| {
            let outer = capture.setting;
            change(capture);
            outer
        });
        Self { outer }
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        if let Some(outer) = self.outer {
            with(|capture| capture.setting = outer);
        }
    }
}

impl Capture {
    pub fn value(&mut self, name: &str, value: &dyn Debug) {
        let turn = self.current();
        let text = self.printer.print(format_args!("{value:?}"), WHOLE);
        self.turns[turn].value(name, text, &mut self.store);
    }

    pub fn saw(&mut self, name: &str, value: &dyn Debug) {
        let value = self.named(name, value, WHOLE);
        self.turn().0.saw(value);
    }

    pub fn rectangle(&mut self, name: &str, area: [f32; 4]) {
        let turn = self.current();
        self.turns[turn].rectangle(name, area, self.setting.delay, &mut self.store);
    }

    /// A parent reports the stop of a hand-written child. This one is about to report it itself.
    pub fn retract_stand_in(&mut self) {
        self.turn().0.retract_stand_in();
    }

    /// Hands over the turns, which share what has not changed since `previous`, and their memory.
    pub fn finish(&mut self, previous: Option<&Frame>) -> (List<Turn>, Bytes) {
        self.turns.truncate(self.turn_of_agent.len());
        self.turn_of_agent.clear();
        self.setting = Setting::default();
        let mut before = previous.into_iter().flat_map(|frame| &*frame.turns);
        let turns = self.turns.iter_mut();
        let turns = turns.map(|turn| turn.finish(before.next(), &mut self.store));
        let turns = turns.collect();
        (
            self.store.allocated.count(turns),
            self.store.take_allocated(),
        )
    }

    fn turn_of(&mut self, name: &str) -> usize {
        let (agent, next) = (self.store.name(name), self.turn_of_agent.len());
        *self.turn_of_agent.entry(agent).or_insert_with_key(|agent| {
            if next == self.turns.len() {
                self.turns.push(OpenTurn::default());
            }
            self.turns[next].agent = agent.clone();
            next
        })
    }

    /// The place of the current agent's turn.
    fn current(&mut self) -> usize {
        let turn = self.setting.turn.unwrap_or_else(|| self.turn_of(""));
        *self.setting.turn.insert(turn)
    }

    fn turn(&mut self) -> (&mut OpenTurn, &mut Store) {
        let turn = self.current();
        (&mut self.turns[turn], &mut self.store)
    }

    fn debug(&mut self, value: &dyn Debug, longest: usize) -> Text {
        let text = self.printer.print(format_args!("{value:?}"), longest);
        self.store.text(text)
    }

    fn named(&mut self, name: &str, value: &dyn Debug, longest: usize) -> Named {
        Named {
            name: self.store.name(name),
            value: self.debug(value, longest),
        }
    }

    fn cause(&mut self, stop: Stop<'_>) -> Cause {
        let (Stop::Guard(source) | Stop::Limit(source, _) | Stop::LostTo(source)) = stop;
        let source = notes::one_line(source, &mut self.store);
        match stop {
            Stop::Guard(_) => Cause::Guard { source },
            Stop::LostTo(_) => Cause::LostTo { source },
            Stop::Limit(_, place) => {
                let place = self.turn().0.locate(place);
                let frames = self.limits.get(place);
                Cause::Limit { source, frames }
            }
        }
    }
}

impl Listener for Capture {
    fn enter(&mut self, name: &str, file: &str, call: Call<'_>) -> bool {
        if !self.turn().0.admit() {
            return false;
        }
        let cause = match call {
            Call::Start | Call::Resume => None,
            Call::Cancel => Some(self.turn().0.cause()),
            Call::Stop(stop) => Some(self.cause(stop)),
        };
        let outcome = cause.map_or(Outcome::Panicked, |cause| Outcome::Stopped { cause });
        let (turn, store) = self.turn();
        let index = turn.begin_call(store.name(name), store.name(file), outcome);
        match call {
            Call::Start => turn.events.push(Event::Started { call: index }),
            Call::Resume => {}
            // Reported now, so that a stop is listed before those that it leads to.
            Call::Cancel | Call::Stop(_) => turn.events.push(Event::Ended { call: index }),
        }
        true
    }

    fn leave(&mut self, exit: Exit<'_, '_>) {
        let outcome = match exit {
            Exit::Yielded(line, action, locals) => {
                let mut named = mem::take(&mut self.locals);
                named.extend(locals.map(|(name, value)| self.named(name, value, LOCAL)));
                let locals = self.store.list(&mut named, None);
                self.locals = named;
                let action = action.map(|action| self.debug(action, WHOLE));
                Some(Outcome::Yielded {
                    line,
                    action,
                    locals,
                })
            }
            Exit::Returned(value) => {
                let value = value.map(|value| self.debug(value, WHOLE));
                let value = value.filter(|value| &**value != "()");
                Some(Outcome::Returned { value })
            }
            Exit::Cancelled => None,
            Exit::Panicked => Some(Outcome::Panicked),
        };
        self.turn().0.end_call(outcome);
    }

    fn lane(&mut self, index: u32) {
        if let Some(running) = self.turn().0.innermost() {
            running.lane = index;
        }
    }

    fn stop(&mut self, stop: Option<Stop<'_>>) {
        let cause = stop.map_or(Cause::Above, |stop| self.cause(stop));
        if let Some(running) = self.turn().0.innermost() {
            running.cause = cause;
        }
    }

    fn limit(&mut self, place: u32, frames: u32) {
        let place = self.turn().0.locate(place);
        self.limits.set(place, frames);
    }

    fn input(&mut self, input: &dyn Display) {
        let input = self.printer.print(format_args!("{input}"), WHOLE);
        let input = self.store.text(input);
        self.turn().0.input = Some(input);
    }

    fn begin_decision(&mut self) {
        self.turn().0.begin_decision();
    }

    fn end_decision(&mut self, walk: &dyn Any) {
        let (turn, store) = self.turn();
        let seen = turn.end_decision();
        if let Some(walk) = walk.downcast_ref()
            && turn.admit()
        {
            let within = turn.innermost().map(|call| call.index);
            let decision = notes::decision(walk, seen, store);
            turn.events.push(Event::Decided { within, decision });
        }
    }
}
