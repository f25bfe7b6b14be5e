//! What a parent calls to step a child through its adapters.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::{Behavior, SharedBehavior, Step};

/// Leads from a marker to a state type, for the alias that is named like the function.
pub trait Named {
    type State;
}

/// Names what a behaviour returns without naming its context.
#[diagnostic::on_unimplemented(
    message = "an awaited `join!` saves what `{Self}` returns, but cannot name that type",
    note = "under `.with`, such a lane is a child from `behavior!`; wrap this one in one, or loop over the `join!` with `for`"
)]
pub trait Finishes {
    type Return;
}

impl<B: Finishes> Finishes for Box<B> {
    type Return = B::Return;
}

/// A `tick` as a step.
#[inline]
pub fn ticked<Y>(action: Option<Y>) -> Step<Y> {
    action.map_or(Step::Done(()), Step::Yield)
}

/// The step of a child that its guards let go on.
#[inline]
pub fn unstopped<Y, R>(step: Step<Y, R>) -> Step<Y, Option<R>> {
    match step {
        Step::Yield(action) => Step::Yield(action),
        Step::Done(value) => Step::Done(Some(value)),
    }
}

#[inline]
pub fn map_action<A, B, R>(step: Step<A, R>, change: impl FnOnce(A) -> B) -> Step<B, R> {
    match step {
        Step::Yield(action) => Step::Yield(change(action)),
        Step::Done(value) => Step::Done(value),
    }
}

/// Asks the closure of an `until`.
#[inline]
pub fn holds(condition: impl FnOnce() -> bool) -> bool {
    condition()
}

/// Spends one frame of a `limit`, or says that none is left.
#[inline]
pub fn is_spent(frames_left: &mut u32) -> bool {
    let spent = *frames_left == 0;
    *frames_left = frames_left.saturating_sub(1);
    spent
}

/// Calls a closure, telling it the type of its parameter.
#[inline]
pub fn apply<A, B>(value: A, function: impl FnOnce(A) -> B) -> B {
    function(value)
}

/// What the closure of a `with` gives.
#[diagnostic::on_unimplemented(
    message = "`with` gives the child a reference, not `{Self}`",
    note = "write `|cx| &mut cx.part` or `|cx| &cx.part`, or `|_| &()` for a child that needs no context"
)]
pub trait Part {
    type Caller: Default;
}

/// The calls that suit `part`. Being methods of a concrete type, they let it coerce.
#[inline]
pub fn caller_for<P: Part>(_part: &P) -> P::Caller {
    P::Caller::default()
}

macro_rules! caller {
    ($caller:ident: $of:ident, $context:ty, $cancel:ident, $($name:ident -> $output:ty: $method:ident, $told:ident;)*) => {
        #[derive(Default)]
        pub struct $caller;

        impl<Cx: ?Sized> Part for $context {
            type Caller = $caller;
        }

        /// `RECORD` is whether the parent is being recorded.
        impl $caller {
            $(
                #[inline(always)]
                pub fn $name<const RECORD: bool, Cx: ?Sized, B: $of<Cx>>(self, child: &mut B, cx: $context) -> $output {
                    #[cfg(feature = "record")]
                    return child.$told(cx, RECORD);
                    #[cfg(not(feature = "record"))]
                    child.$method(cx)
                }
            )*

            #[inline(always)]
            pub fn cancel<const RECORD: bool, Cx: ?Sized, B: $of<Cx>>(self, child: &mut B, cx: $context) {
                child.$cancel(cx);
            }
        }
    };
}

caller! {
    Exclusive: Behavior, &mut Cx, cancel,
    resume -> Step<B::Yield, B::Return>: resume, __child_resume;
    tick -> Option<B::Yield>: tick, __child_tick;
}

caller! {
    Shared: SharedBehavior, &Cx, cancel_shared,
    resume -> Step<B::Yield, B::Return>: resume_shared, __child_resume_shared;
    tick -> Option<B::Yield>: tick_shared, __child_tick_shared;
}

/// The context, action and return type that the behaviours of an enum share.
pub struct Signature<Cx: ?Sized, Y, R>(PhantomData<(Y, R, Cx)>);

impl<Cx: ?Sized, Y, R> Signature<Cx, Y, R> {
    #[must_use]
    pub fn unknown() -> Self {
        Self(PhantomData)
    }

    pub fn is_that_of<B: Behavior<Cx, Yield = Y, Return = R>>(&self) {}
}
