//! What the code of a behaviour tells the recorder, once [`is_recording`] has said yes.
//!
//! That may be another thread's recording, so each hook does nothing when nobody listens here.

use core::fmt::Debug;

pub use super::listening::is_recording;
use super::{
    capture::shared,
    frame::{Cause, Event, Named, Outcome},
    listening,
    texts::Texts,
};
use crate::behavior::Stop;

/// Why a behaviour is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// Its first tick.
    Start,
    /// A later tick.
    Resume,
    /// It has started, and is being cancelled.
    Cancel,
}

impl Stop {
    fn cause(self, texts: &mut Texts) -> Cause {
        match self {
            Self::Guard(source) => Cause::Guard(texts.source(source)),
            Self::Limit(source) => Cause::Limit(texts.source(source)),
            Self::LostTo(source) => Cause::LostTo(texts.source(source)),
        }
    }
}

/// A call of a behaviour that has not finished. Dropping it reports a panic.
#[derive(Debug)]
#[must_use]
pub struct Visit {
    is_open: bool,
}

/// Begins a call. Those of its children nest inside it.
pub fn enter(name: &'static str, file: &'static str, call: Call) -> Visit {
    let opened = listening::with(|capture| {
        let (turn, texts) = capture.admit()?;
        let (name, file) = (texts.share(name), texts.share(file));
        match call {
            Call::Start => turn.begin_call(name, file, Outcome::Panicked, Some(Event::Started)),
            Call::Resume => turn.begin_call(name, file, Outcome::Panicked, None),
            // Reported now, so that a stop is listed before those that it leads to.
            Call::Cancel => {
                let parent = turn.innermost();
                let cause = parent.map_or(Cause::Above, |parent| parent.cause.clone());
                turn.begin_call(name, file, Outcome::Stopped(cause), Some(Event::Ended));
            }
        }
        Some(())
    });
    Visit {
        is_open: opened.flatten().is_some(),
    }
}

impl Visit {
    /// The behaviour waits at `line`. `locals` are the user's saved variables.
    pub fn yielded(
        mut self,
        line: u32,
        action: Option<&dyn Debug>,
        locals: &mut dyn Iterator<Item = (&'static str, &dyn Debug)>,
    ) {
        self.end(|texts| {
            let locals = locals.map(|(name, value)| Named {
                name: texts.share(name),
                value: texts.local(value),
            });
            Some(Outcome::Yielded {
                line,
                locals: shared(locals.collect(), None),
                action: action.map(|action| texts.debug(action)),
            })
        });
    }

    /// The behaviour has ended by itself.
    pub fn returned(mut self, value: Option<&dyn Debug>) {
        self.end(|texts| {
            let value = value.map(|value| texts.debug(value));
            Some(Outcome::Returned(value.filter(|value| &**value != "()")))
        });
    }

    /// The behaviour has cleaned up after a [`Call::Cancel`].
    pub fn cancelled(mut self) {
        self.end(|_| None);
    }

    fn end(&mut self, outcome: impl FnOnce(&mut Texts) -> Option<Outcome>) {
        if self.is_open {
            listening::with(|capture| {
                let (turn, texts) = capture.turn();
                // A user's `Debug` may panic here, which leaves the call for `drop` to close.
                let outcome = outcome(texts);
                self.is_open = false;
                turn.end_call(outcome);
            });
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.end(|_| Some(Outcome::Panicked));
    }
}

/// Numbers the place in the running behaviour's source from which it calls its next child.
pub fn lane(index: usize) {
    listening::with(|capture| {
        if let Some(running) = capture.turn().0.innermost() {
            running.lane = index as u32;
        }
    });
}

/// Gives the cause of the cancellations that the running behaviour makes until [`stop_ends`].
pub fn stop(cause: Stop) {
    set_cause(|texts| cause.cause(texts));
}

/// From now on the running behaviour's cancellations come from above.
pub fn stop_ends() {
    set_cause(|_| Cause::Above);
}

fn set_cause(cause: impl FnOnce(&mut Texts) -> Cause) {
    listening::with(|capture| {
        let (turn, texts) = capture.turn();
        if let Some(running) = turn.innermost() {
            running.cause = cause(texts);
        }
    });
}

/// Reports the stop of a child that will not report it: one that has not started, is only paused,
/// or is written by hand.
pub fn stop_unseen(child: &'static str, cause: Stop) {
    listening::with(|capture| {
        if let Some((turn, texts)) = capture.admit() {
            let outcome = Outcome::Stopped(cause.cause(texts));
            turn.begin_call(
                texts.share(child),
                texts.share(""),
                outcome,
                Some(Event::Ended),
            );
            turn.end_call(None);
        }
    });
}
