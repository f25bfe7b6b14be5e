//! A motion as a behaviour.

use super::{Controls, Motion};
use crate::{
    Behavior, Progress, SharedBehavior, Step,
    hooks::{self, Call},
};

/// A behaviour that plays `motion`, one [`Controls`] a frame, with any context. A recording
/// shows it as `perform`.
///
/// ```
/// # #[cfg(feature = "macros")] {
/// use decision_tree::{Controls, Motion, Notation, behavior, perform};
///
/// const FIREBALL: Motion = Notation::new(&[("P", 1)]).motion("236P");
///
/// behavior!(
///     fn throw(faces_left: &bool) -> Yields<Controls> {
///         perform(FIREBALL).map_yield(|now| now.mirrored_if(*faces_left)).await;
///     }
/// );
///
/// let mut agent = throw();
/// let sticks = [false, false, true].map(|faces_left| agent.tick(&faces_left).unwrap().stick());
/// assert_eq!(sticks, [2, 3, 4]);
/// # }
/// ```
pub const fn perform(motion: Motion) -> Perform {
    Perform {
        motion,
        played: Some(0),
    }
}

/// How `perform(..).await` finds its type, as it does for a function in `behavior!`.
#[doc(hidden)]
#[allow(non_camel_case_types)]
pub type perform = Perform;

/// A running [`perform()`]: the motion, and how much of it has been played.
///
/// With the `serde` feature it can be [saved](crate::guide::motions#saves).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "a behaviour does nothing until it is ticked or awaited"]
pub struct Perform {
    motion: Motion,
    /// `None` once it has finished.
    played: Option<u32>,
}

impl Perform {
    fn advance(&mut self) -> Step<Controls> {
        let next = self
            .played
            .and_then(|played| Some((self.motion.at(played)?, played + 1)));
        self.played = next.map(|(_, played)| played);
        next.map_or(Step::Done(()), |(controls, _)| Step::Yield(controls))
    }

    fn is_under_way(&self) -> bool {
        matches!(self.played, Some(1..))
    }

    #[cold]
    fn advance_recorded(&mut self) -> Step<Controls> {
        let call = match self.played {
            None => return Step::Done(()),
            Some(0) => Call::Start,
            Some(_) => Call::Resume,
        };
        let visit = hooks::enter(NAME, file!(), call);
        let step = self.advance();
        match (&step, &self.played) {
            (Step::Yield(controls), Some(played)) => {
                let locals: [(_, &dyn core::fmt::Debug); 2] =
                    [("motion", &self.motion), ("played", played)];
                visit.yielded(line!(), Some(controls), &mut locals.into_iter());
            }
            _ => visit.returned(None),
        }
        step
    }
}

const NAME: &str = "perform";

impl Progress for Perform {
    fn is_done(&self) -> bool {
        self.played.is_none()
    }

    fn __reports_its_cancelling(&self) -> bool {
        self.is_under_way()
    }
}

impl<Cx: ?Sized> Behavior<Cx> for Perform {
    type Yield = Controls;
    type Return = ();

    fn resume(&mut self, cx: &mut Cx) -> Step<Controls> {
        self.resume_shared(cx)
    }

    fn cancel(&mut self, cx: &mut Cx) {
        self.cancel_shared(cx);
    }
}

impl<Cx: ?Sized> SharedBehavior<Cx> for Perform {
    fn resume_shared(&mut self, _: &Cx) -> Step<Controls> {
        if hooks::is_recording() {
            return self.advance_recorded();
        }
        self.advance()
    }

    fn cancel_shared(&mut self, _: &Cx) {
        if hooks::is_recording() && self.is_under_way() {
            hooks::enter(NAME, file!(), Call::Cancel).cancelled();
        }
        self.played = None;
    }
}

#[cfg(feature = "macros")]
impl crate::behavior::support::Finishes for Perform {
    type Return = ();
}
