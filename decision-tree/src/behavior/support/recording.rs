//! How generated code reports to the recorder.

use core::fmt::Debug;

use super::{Machine, Progress, Stop};
use crate::hooks::{self, Call, Visit};
pub use crate::hooks::{is_recording, lane, limit, stop};

/// Gives a value as `Debug` if it is. Otherwise method lookup goes on to [`NotDebug`].
pub struct Shown<'a, T>(pub &'a T);

impl<'a, T: Debug> Shown<'a, T> {
    pub fn debug(self) -> Option<&'a dyn Debug> {
        Some(self.0)
    }
}

pub trait NotDebug<'a>: Sized {
    fn debug(self) -> Option<&'a dyn Debug> {
        None
    }
}

impl<'a, T> NotDebug<'a> for Shown<'a, T> {}

/// `None` for a call that runs none of the behaviour's code.
pub fn begin_visit<B: Machine>(state: &B, cancels: bool) -> Option<Visit> {
    let call = match (state.point(), cancels) {
        (0, false) => Call::Start,
        _ if !state.is_under_way() => return None,
        (_, false) => Call::Resume,
        (_, true) => Call::Cancel,
    };
    Some(hooks::enter(B::BLUEPRINT.name, B::BLUEPRINT.file, call))
}

/// `value` is the action or the return value, and `local` gives a saved local that is shown.
pub fn end_visit<'a, B: Machine>(
    visit: Option<Visit>,
    state: &B,
    cancels: bool,
    value: Option<&dyn Debug>,
    local: &dyn Fn(usize) -> Option<&'a dyn Debug>,
) {
    let (blueprint, point) = (B::BLUEPRINT, state.point());
    match (visit, blueprint.lines.get(point)) {
        (None, _) => {}
        (Some(visit), Some(&line)) => {
            let shown = |index: usize| Some((blueprint.locals[index].name(), local(index)?));
            visit.yielded(line, value, &mut blueprint.held_at(point).filter_map(shown));
        }
        (Some(visit), None) if cancels => visit.cancelled(),
        (Some(visit), None) => visit.returned(value),
    }
}

/// Comes before `child` is cancelled or, if it `is_lent`, paused. `written` is how the source names it.
pub fn stopping(child: &impl Progress, written: &'static str, is_lent: bool, cause: Stop<'_>) {
    hooks::stop(Some(cause));
    // It will not report this itself if it has not started, is only paused, or is written by hand.
    if !child.is_done() && (is_lent || !child.__reports_its_cancelling()) {
        let trace = child.backtrace();
        let name = trace.frames().first().map_or(written, |frame| frame.name());
        hooks::enter(name, "", Call::Stop(cause)).cancelled();
    }
}
