//! A frame while it is being played: the listener that the hooks report to.

use alloc::vec::Vec;
use core::{
    any::Any,
    fmt::{Debug, Display},
};
use std::collections::HashMap;

use super::{
    frame::{Cause, Event, Frame, List, Named, Outcome, Rectangle, Text, Turn, shared},
    notes,
    open_turn::OpenTurn,
    texts::Texts,
};
use crate::hooks::{self, Call, Exit, Listener, Stop};

/// Collects the reports of one frame. It is kept between frames for its texts.
#[derive(Default)]
pub struct Capture {
    texts: Texts,
    turns: Vec<OpenTurn>,
    turn_of_agent: HashMap<Text, usize>,
    /// `None` outside every agent.
    current: Option<usize>,
}

/// Reports to this thread's capture, if it has one.
pub fn with<T>(report: impl FnOnce(&mut Capture) -> T) -> Option<T> {
    hooks::tell(|listener| (listener as &mut dyn Any).downcast_mut().map(report))?
}

/// The time in which reports belong to one agent.
pub struct AgentScope {
    /// The turn to go back to, if anything is listening.
    outer: Option<Option<usize>>,
}

impl AgentScope {
    #[cold]
    pub fn enter(name: &str) -> Self {
        let outer = with(|capture| {
            let turn = capture.turn_of(name);
            capture.current.replace(turn)
        });
        Self { outer }
    }
}

impl Drop for AgentScope {
    fn drop(&mut self) {
        if let Some(outer) = self.outer {
            with(|capture| capture.current = outer);
        }
    }
}

impl Capture {
    fn turn_of(&mut self, name: &str) -> usize {
        let agent = self.texts.share(name);
        *self.turn_of_agent.entry(agent).or_insert_with_key(|agent| {
            self.turns.push(OpenTurn::new(agent.clone()));
            self.turns.len() - 1
        })
    }

    /// The current agent's turn.
    fn turn(&mut self) -> (&mut OpenTurn, &mut Texts) {
        let turn = self.current.unwrap_or_else(|| self.turn_of(""));
        self.current = Some(turn);
        (&mut self.turns[turn], &mut self.texts)
    }

    /// Counts an event, and gives the turn if there is room in it.
    fn admit(&mut self) -> Option<(&mut OpenTurn, &mut Texts)> {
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

impl Listener for Capture {
    fn enter(&mut self, name: &str, file: &str, call: Call<'_>) -> bool {
        let Some((turn, texts)) = self.admit() else {
            return false;
        };
        let cause = match call {
            Call::Start | Call::Resume => None,
            Call::Cancel => Some(turn.innermost().map_or(Cause::Above, |it| it.cause.clone())),
            Call::Stop(stop) => Some(cause(stop, texts)),
        };
        let outcome = cause.map_or(Outcome::Panicked, |cause| Outcome::Stopped { cause });
        let index = turn.begin_call(texts.share(name), texts.share(file), outcome);
        turn.events.extend(match call {
            Call::Start => Some(Event::Started { call: index }),
            Call::Resume => None,
            // Reported now, so that a stop is listed before those that it leads to.
            Call::Cancel | Call::Stop(_) => Some(Event::Ended { call: index }),
        });
        true
    }

    fn leave(&mut self, exit: Exit<'_, '_>) {
        let (turn, texts) = self.turn();
        turn.end_call(match exit {
            Exit::Yielded(line, action, locals) => {
                let locals = locals.map(|(name, value)| Named {
                    name: texts.share(name),
                    value: texts.local(value),
                });
                Some(Outcome::Yielded {
                    line,
                    locals: shared(locals.collect(), None),
                    action: action.map(|action| texts.debug(action)),
                })
            }
            Exit::Returned(value) => {
                let value = value.map(|value| texts.debug(value));
                let value = value.filter(|value| &**value != "()");
                Some(Outcome::Returned { value })
            }
            Exit::Cancelled => None,
            Exit::Panicked => Some(Outcome::Panicked),
        });
    }

    fn lane(&mut self, index: u32) {
        if let Some(running) = self.turn().0.innermost() {
            running.lane = index;
        }
    }

    fn stop(&mut self, stop: Option<Stop<'_>>) {
        let (turn, texts) = self.turn();
        if let Some(running) = turn.innermost() {
            running.cause = stop.map_or(Cause::Above, |stop| cause(stop, texts));
        }
    }

    fn limit(&mut self, _: u32, _: u32) {}

    fn input(&mut self, _: &dyn Display) {}

    fn begin_decision(&mut self) {}

    fn end_decision(&mut self, walk: &dyn Any) {
        if let Some((walk, (turn, texts))) = walk.downcast_ref().zip(self.admit()) {
            let within = turn.innermost().map(|call| call.index);
            let decision = notes::decision(walk, texts);
            turn.events.push(Event::Decided { within, decision });
        }
    }
}

fn cause(stop: Stop<'_>, texts: &mut Texts) -> Cause {
    let (Stop::Guard(source) | Stop::Limit(source, _) | Stop::LostTo(source)) = stop;
    let source = texts.source(source);
    match stop {
        Stop::Guard(_) => Cause::Guard { source },
        Stop::Limit(..) => Cause::Limit { source },
        Stop::LostTo(_) => Cause::LostTo { source },
    }
}
