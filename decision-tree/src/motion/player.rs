//! A motion as a behaviour.

use super::{Controls, Motion};
use crate::{Behavior, Progress, Step};

/// A behaviour that plays `motion`, one [`Controls`] a frame, with any context.
///
/// ```
/// # #[cfg(feature = "macros")] {
/// use decision_tree::{Controls, Motion, Notation, behavior, perform};
///
/// const FIREBALL: Motion = Notation::new(&[("P", 1)]).motion("236P");
///
/// behavior!(
///     fn throw(faces_left: &mut bool) -> Yields<Controls> {
///         perform(FIREBALL.mirrored_if(*faces_left)).await;
///     }
/// );
///
/// let mut agent = throw();
/// let sticks = [(); 3].map(|()| agent.tick(&mut true).unwrap().stick());
/// assert_eq!(sticks, [2, 1, 4]);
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use = "a behaviour does nothing until it is ticked or awaited"]
pub struct Perform {
    motion: Motion,
    /// `None` once it has finished.
    played: Option<u32>,
}

impl Perform {
    fn step(&mut self) -> Step<Controls> {
        let next = self
            .played
            .and_then(|played| Some((self.motion.at(played)?, played + 1)));
        self.played = next.map(|(_, played)| played);
        next.map_or(Step::Done(()), |(controls, _)| Step::Yield(controls))
    }
}

impl Progress for Perform {
    fn is_done(&self) -> bool {
        self.played.is_none()
    }
}

impl<Cx: ?Sized> Behavior<Cx> for Perform {
    type Yield = Controls;
    type Return = ();

    fn resume(&mut self, _: &mut Cx) -> Step<Controls> {
        self.step()
    }

    fn cancel(&mut self, _: &mut Cx) {
        self.played = None;
    }
}
