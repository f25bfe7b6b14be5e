//! How trees, behaviours and motions report to whatever listens on their thread.
//!
//! Ask [`is_recording`] first. It may be another thread that records, so each hook does nothing
//! when nobody listens here. Without the `record` feature nobody ever does.

#![cfg_attr(not(all(feature = "record", feature = "macros")), allow(dead_code))]

use alloc::boxed::Box;
use core::{
    any::Any,
    fmt::{Debug, Display},
};

/// What the hooks call. The recorder has the only one.
pub trait Listener: Any {
    /// Opens a call inside the innermost, or says that there is no room for it.
    fn enter(&mut self, name: &str, file: &str, call: Call<'_>) -> bool;
    fn leave(&mut self, exit: Exit<'_, '_>);
    fn lane(&mut self, index: u32);
    fn stop(&mut self, cause: Option<Stop<'_>>);
    fn limit(&mut self, place: u32, frames: u32);
    fn input(&mut self, input: &dyn Display);
    fn begin_decision(&mut self);
    /// `walk` is a tree's `Walk`, a type that belongs to the floor above.
    fn end_decision(&mut self, walk: &dyn Any);
}

/// Why a behaviour is called.
#[derive(Clone, Copy, Debug)]
pub enum Call<'a> {
    Start,
    Resume,
    /// It has started, and is being cancelled for whatever cause its parent gave to [`stop`].
    Cancel,
    Stop(Stop<'a>),
}

/// Why a behaviour stops a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop<'a> {
    /// The source of the guard's condition.
    Guard(&'a str),
    /// The source of the number of frames, and the place that was given to `limit`.
    Limit(&'a str, u32),
    /// The source of the lane that won the race.
    LostTo(&'a str),
}

/// How a call came out.
pub enum Exit<'a, 'l> {
    Yielded(u32, Option<&'a dyn Debug>, Locals<'a, 'l>),
    Returned(Option<&'a dyn Debug>),
    Cancelled,
    Panicked,
}

pub type Locals<'a, 'l> = &'a mut dyn Iterator<Item = (&'l str, &'l dyn Debug)>;

/// Begins a call of a behaviour. Those of its children nest inside it.
pub fn enter(name: &str, file: &str, call: Call<'_>) -> Visit {
    let is_open = tell(|listener| listener.enter(name, file, call)) == Some(true);
    Visit { is_open }
}

/// A call that has not finished. Dropping it reports a panic.
#[derive(Debug)]
#[must_use]
pub struct Visit {
    is_open: bool,
}

impl Visit {
    /// The behaviour waits at `line`. `locals` are the user's saved variables.
    pub fn yielded<'a>(mut self, line: u32, action: Option<&'a dyn Debug>, locals: Locals<'a, '_>) {
        self.leave(Exit::Yielded(line, action, locals));
    }

    pub fn returned(mut self, value: Option<&dyn Debug>) {
        self.leave(Exit::Returned(value));
    }

    /// The behaviour has cleaned up after a [`Call::Cancel`] or a [`Call::Stop`].
    pub fn cancelled(mut self) {
        self.leave(Exit::Cancelled);
    }

    fn leave(&mut self, exit: Exit<'_, '_>) {
        if self.is_open {
            // A user's `Debug` may panic here, which leaves the call for `drop` to close.
            tell(|listener| listener.leave(exit));
            self.is_open = false;
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.leave(Exit::Panicked);
    }
}

/// Numbers the place in the running behaviour's source from which it calls its next child.
pub fn lane(index: usize) {
    tell(|listener| listener.lane(index as u32));
}

/// Gives the cause of the running behaviour's next cancellations. `None` is a cancel from above.
pub fn stop(cause: Option<Stop<'_>>) {
    tell(|listener| listener.stop(cause));
}

/// The running behaviour has worked out a limit, of which its state will keep only what is left.
/// `place` tells it from that behaviour's other limits.
pub fn limit(place: u32, frames: u32) {
    tell(|listener| listener.limit(place, frames));
}

/// The current agent's input on this frame, as a player would write it.
pub fn input(input: &dyn Display) {
    tell(|listener| listener.input(input));
}

/// Whether any thread has a listener. While none has, this is all that recording costs.
#[inline(always)]
pub fn is_recording() -> bool {
    #[cfg(feature = "record")]
    return thread::LISTENERS.load(core::sync::atomic::Ordering::Relaxed) != 0;
    #[cfg(not(feature = "record"))]
    false
}

/// Whether this thread has one.
#[inline]
pub fn is_listening() -> bool {
    is_recording() && tell(|_| ()).is_some()
}

/// Runs `unseen` with no listener.
#[inline]
pub fn ignore<T>(unseen: impl FnOnce() -> T) -> T {
    let _deaf = is_recording().then(Borrowed::take);
    unseen()
}

/// The listener is out of its slot meanwhile, so whatever a user's `Debug` does goes unheard.
#[cold]
#[inline(never)]
pub fn tell<T>(report: impl FnOnce(&mut dyn Listener) -> T) -> Option<T> {
    Some(report(Borrowed::take().0.as_deref_mut()?))
}

type Slot = Option<Box<dyn Listener>>;

/// This thread's listener, out of its slot until this is dropped, so even after a panic.
struct Borrowed(Slot);

impl Borrowed {
    #[cold]
    fn take() -> Self {
        Self(replace(None))
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        replace(self.0.take());
    }
}

#[cfg(not(feature = "record"))]
use core::convert::identity as replace;

#[cfg(feature = "record")]
pub use thread::Installed;
#[cfg(feature = "record")]
use thread::replace;

#[cfg(feature = "record")]
mod thread {
    use core::{
        cell::Cell,
        sync::atomic::{AtomicUsize, Ordering::Relaxed},
    };

    use super::{Box, Listener, Slot};

    /// On all threads together. A thread sees its own changes, which is all that it needs.
    pub static LISTENERS: AtomicUsize = AtomicUsize::new(0);

    std::thread_local! {
        static LISTENER: Cell<Slot> = const { Cell::new(None) };
    }

    /// A thread that is shutting down may have lost its slot, and then hears nothing.
    pub fn replace(listener: Slot) -> Slot {
        LISTENER.try_with(|slot| slot.replace(listener)).ok()?
    }

    /// The time in which a listener hears this thread. An outer one waits until it is over.
    pub struct Installed {
        outer: Slot,
    }

    impl Installed {
        pub fn new(listener: Box<dyn Listener>) -> Self {
            LISTENERS.fetch_add(1, Relaxed);
            let outer = replace(Some(listener));
            Self { outer }
        }

        /// Gives the listener back. Call this once.
        pub fn end(&mut self) -> Slot {
            LISTENERS.fetch_sub(1, Relaxed);
            replace(self.outer.take())
        }
    }
}
