//! How a behaviour that is written by hand reports itself.

use core::{fmt::Debug, panic::Location};

use crate::{
    Progress, Step,
    hooks::{self, Call},
};

/// Runs one step of a hand-written [`Behavior`](crate::Behavior), and records it under `name`, as
/// `behavior!` would: its start, its action or return value, and its `state` afterwards.
///
/// `is_first` says whether this is its first step. Children and decisions within `step` nest
/// inside it. Wrap its clean-up in [`cancel`].
///
/// ```
/// use decision_tree::{Behavior, Progress, Step, record};
///
/// #[derive(Debug)]
/// struct Crouch { played: u32 }
///
/// impl Progress for Crouch {
///     fn is_done(&self) -> bool { self.played > 3 }
/// }
///
/// impl Behavior<()> for Crouch {
///     type Yield = u8;
///     type Return = ();
///
///     fn resume(&mut self, _: &mut ()) -> Step<u8> {
///         record::resume("crouch", self.played == 0, self, |this| {
///             this.played += 1;
///             if this.is_done() { Step::Done(()) } else { Step::Yield(2) }
///         })
///     }
///
///     fn cancel(&mut self, _: &mut ()) {
///         record::cancel("crouch", self, |this| this.played = 4);
///     }
/// }
///
/// assert_eq!(Crouch { played: 0 }.tick(&mut ()), Some(2));
/// ```
#[inline]
#[track_caller]
pub fn resume<B: Debug + ?Sized, Y: Debug, R: Debug>(
    name: &str,
    is_first: bool,
    state: &mut B,
    step: impl FnOnce(&mut B) -> Step<Y, R>,
) -> Step<Y, R> {
    if !hooks::is_recording() {
        return step(state);
    }
    let place = Location::caller();
    let call = if is_first { Call::Start } else { Call::Resume };
    let visit = hooks::enter(name, place.file(), call);
    let step = step(state);
    match &step {
        Step::Yield(action) => {
            let locals: [(_, &dyn Debug); 1] = [("self", &state)];
            visit.yielded(place.line(), Some(action), &mut locals.into_iter());
        }
        Step::Done(value) => visit.returned(Some(value)),
    }
    step
}

/// Runs the `clean_up` of a behaviour that reports itself through [`resume`], and records that it
/// was stopped, with the cause that its parent had. Nothing is recorded if it had finished.
#[inline]
#[track_caller]
pub fn cancel<B: Progress + ?Sized>(name: &str, state: &mut B, clean_up: impl FnOnce(&mut B)) {
    if !hooks::is_recording() || state.is_done() {
        return clean_up(state);
    }
    #[cfg(feature = "record")]
    super::capture::with(|capture| capture.retract_stand_in());
    let visit = hooks::enter(name, Location::caller().file(), Call::Cancel);
    clean_up(state);
    visit.cancelled();
}
