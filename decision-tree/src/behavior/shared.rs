//! Behaviours that only read their context.

use alloc::boxed::Box;

use super::{Behavior, Step};

/// A [`Behavior`] that needs only `&Cx`, and so can run under a parent whose context is `&Cx`.
///
/// `behavior!` implements this where the context is `&T`. By hand, do the work here and let
/// `Behavior` call it:
///
/// ```
/// use decision_tree::{Behavior, Progress, SharedBehavior, Step, behavior};
///
/// /// Yields the gap until it is 0.
/// #[derive(Clone, Debug, Default)]
/// struct Watch { done: bool }
///
/// impl SharedBehavior<u32> for Watch {
///     fn resume_shared(&mut self, gap: &u32) -> Step<u32> {
///         self.done = *gap == 0;
///         if self.done { Step::Done(()) } else { Step::Yield(*gap) }
///     }
///
///     fn cancel_shared(&mut self, _: &u32) { self.done = true; }
/// }
///
/// impl Behavior<u32> for Watch {
///     type Yield = u32;
///     type Return = ();
///
///     fn resume(&mut self, gap: &mut u32) -> Step<u32> { self.resume_shared(gap) }
///     fn cancel(&mut self, gap: &mut u32) { self.cancel_shared(gap) }
/// }
///
/// impl Progress for Watch {
///     fn is_done(&self) -> bool { self.done }
/// }
///
/// behavior!(
///     fn wait(_: &u32) -> Yields<u32> {
///         let watch: Watch = Watch::default();
///         watch.await;
///     }
/// );
///
/// let mut agent = wait();
/// assert_eq!([agent.tick(&3), agent.tick(&0)], [Some(3), None]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot run under a behaviour whose context is `&{Cx}`",
    note = "a child that takes `&mut {Cx}` needs a parent that does too, and one with another context needs `.with(|cx| ..)`",
    note = "a child written by hand implements `SharedBehavior`"
)]
pub trait SharedBehavior<Cx: ?Sized>: Behavior<Cx> {
    /// As [`Behavior::resume`].
    fn resume_shared(&mut self, cx: &Cx) -> Step<Self::Yield, Self::Return>;

    /// As [`Behavior::cancel`].
    fn cancel_shared(&mut self, cx: &Cx);

    /// As [`Behavior::tick`].
    fn tick_shared(&mut self, cx: &Cx) -> Option<Self::Yield> {
        if self.is_done() {
            return None;
        }
        self.resume_shared(cx).into_action()
    }

    /// For a parent that has just seen whether anything is recording, and spares its children the look.
    #[cfg(feature = "record")]
    #[doc(hidden)]
    #[inline]
    fn __child_resume_shared(
        &mut self,
        cx: &Cx,
        _is_recorded: bool,
    ) -> Step<Self::Yield, Self::Return> {
        self.resume_shared(cx)
    }

    #[cfg(feature = "record")]
    #[doc(hidden)]
    #[inline]
    fn __child_tick_shared(&mut self, cx: &Cx, _is_recorded: bool) -> Option<Self::Yield> {
        self.tick_shared(cx)
    }
}

macro_rules! forward_through {
    ($pointer:ty) => {
        impl<Cx: ?Sized, B: SharedBehavior<Cx> + ?Sized> SharedBehavior<Cx> for $pointer {
            fn resume_shared(&mut self, cx: &Cx) -> Step<B::Yield, B::Return> {
                B::resume_shared(self, cx)
            }

            fn cancel_shared(&mut self, cx: &Cx) {
                B::cancel_shared(self, cx);
            }

            fn tick_shared(&mut self, cx: &Cx) -> Option<B::Yield> {
                B::tick_shared(self, cx)
            }
        }
    };
}

forward_through!(Box<B>);
forward_through!(&mut B);
