//! Behaviours: values that play one action a frame.

mod backtrace;
#[cfg(feature = "macros")]
mod macros;
mod shared;
#[cfg(feature = "macros")]
#[doc(hidden)]
pub mod support;

use alloc::boxed::Box;

pub use backtrace::{Backtrace, Frame};
#[cfg(feature = "macros")]
pub use macros::Yields;
pub use shared::SharedBehavior;

/// Something that plays one action a frame, with a context `Cx` lent on every call.
///
/// `behavior!` implements this, and gives its types the same methods without the trait. Use the
/// trait to be generic over behaviours, to keep different ones in a list of boxes, or to write one
/// by hand:
///
/// ```
/// use decision_tree::{Behavior, Progress, Step};
///
/// #[derive(Clone, Debug)]
/// struct Countdown(Option<u32>);
///
/// impl Progress for Countdown {
///     fn is_done(&self) -> bool {
///         self.0.is_none()
///     }
/// }
///
/// impl<Cx: ?Sized> Behavior<Cx> for Countdown {
///     type Yield = u32;
///     type Return = ();
///
///     fn resume(&mut self, _: &mut Cx) -> Step<u32> {
///         self.0 = self.0.expect("resumed after it finished").checked_sub(1);
///         self.0.map_or(Step::Done(()), Step::Yield)
///     }
///
///     fn cancel(&mut self, _: &mut Cx) {
///         self.0 = None;
///     }
/// }
///
/// let mut agent: Box<dyn Behavior<(), Yield = u32, Return = ()>> = Box::new(Countdown(Some(2)));
/// let played: Vec<u32> = std::iter::from_fn(|| agent.tick(&mut ())).collect();
/// assert_eq!(played, [1, 0]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a behaviour with the context `{Cx}`",
    note = "a child takes its parent's context type, or the part of it that `.with(|cx| ..)` gives"
)]
pub trait Behavior<Cx: ?Sized>: Progress {
    /// The action played on each frame.
    type Yield;
    /// What it gives when it runs to its end.
    type Return;

    /// Runs up to the next action, or to the end.
    ///
    /// # Panics
    ///
    /// May panic once the behaviour has finished; one made by `behavior!` does.
    fn resume(&mut self, cx: &mut Cx) -> Step<Self::Yield, Self::Return>;

    /// Stops for good and runs any pending clean-up. Does nothing once finished.
    fn cancel(&mut self, cx: &mut Cx);

    /// Runs up to the next action. Gives `None` once finished, for good.
    fn tick(&mut self, cx: &mut Cx) -> Option<Self::Yield> {
        if self.is_done() {
            return None;
        }
        self.resume(cx).into_action()
    }

    /// For a parent that has just seen whether anything is recording, and spares its children the look.
    #[cfg(feature = "record")]
    #[doc(hidden)]
    #[inline]
    fn __child_resume(
        &mut self,
        cx: &mut Cx,
        _is_recorded: bool,
    ) -> Step<Self::Yield, Self::Return> {
        self.resume(cx)
    }

    #[cfg(feature = "record")]
    #[doc(hidden)]
    #[inline]
    fn __child_tick(&mut self, cx: &mut Cx, _is_recorded: bool) -> Option<Self::Yield> {
        self.tick(cx)
    }
}

/// How far a [`Behavior`] has got: the part of it that needs no context.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a behaviour")]
pub trait Progress {
    /// Whether it has returned or been cancelled.
    fn is_done(&self) -> bool;

    /// Where it stands, with the children it is running. Empty unless overridden.
    fn backtrace(&self) -> Backtrace {
        Backtrace::default()
    }

    /// Whether `resume` is known to panic, which lets a parent refuse a damaged save.
    #[doc(hidden)]
    fn __refuses_to_resume(&self) -> bool {
        false
    }

    /// Whether `cancel` would tell a recorder, so that a parent need not.
    #[doc(hidden)]
    fn __reports_its_cancelling(&self) -> bool {
        false
    }
}

/// What one call of [`Behavior::resume`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step<Y, R = ()> {
    /// The action for this frame.
    Yield(Y),
    /// The behaviour has finished, with this value and no action.
    Done(R),
}

impl<Y, R> Step<Y, R> {
    fn into_action(self) -> Option<Y> {
        match self {
            Self::Yield(action) => Some(action),
            Self::Done(_) => None,
        }
    }
}

macro_rules! forward_through {
    ($pointer:ty) => {
        impl<B: Progress + ?Sized> Progress for $pointer {
            fn is_done(&self) -> bool {
                B::is_done(self)
            }

            fn backtrace(&self) -> Backtrace {
                B::backtrace(self)
            }

            fn __refuses_to_resume(&self) -> bool {
                B::__refuses_to_resume(self)
            }

            fn __reports_its_cancelling(&self) -> bool {
                B::__reports_its_cancelling(self)
            }
        }

        impl<Cx: ?Sized, B: Behavior<Cx> + ?Sized> Behavior<Cx> for $pointer {
            type Yield = B::Yield;
            type Return = B::Return;

            fn resume(&mut self, cx: &mut Cx) -> Step<B::Yield, B::Return> {
                B::resume(self, cx)
            }

            fn cancel(&mut self, cx: &mut Cx) {
                B::cancel(self, cx);
            }

            fn tick(&mut self, cx: &mut Cx) -> Option<B::Yield> {
                B::tick(self, cx)
            }
        }
    };
}

forward_through!(Box<B>);
forward_through!(&mut B);
