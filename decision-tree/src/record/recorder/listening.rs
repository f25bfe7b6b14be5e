//! Which capture, if any, hears this thread. Guards undo each change, so scopes survive panics.

use alloc::boxed::Box;
use core::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::capture::Capture;

/// On all threads together. A thread sees its own changes, which is all that it needs.
static OPEN_FRAMES: AtomicUsize = AtomicUsize::new(0);

std::thread_local! {
    static LISTENER: Cell<Option<Box<Capture>>> = const { Cell::new(None) };
}

/// Whether any thread is inside `Recorder::frame`. While none is, this is all that recording costs.
#[inline(always)]
pub fn is_recording() -> bool {
    OPEN_FRAMES.load(Relaxed) != 0
}

/// A thread that is shutting down may have lost its slot, and then hears nothing.
fn replace(listener: Option<Box<Capture>>) -> Option<Box<Capture>> {
    LISTENER.try_with(|slot| slot.replace(listener)).ok()?
}

/// Reports to this thread's capture, if it has one.
///
/// The capture is out of its slot meanwhile, so whatever a user's `Debug` does goes unheard.
#[cold]
#[inline(never)]
pub fn with<T>(report: impl FnOnce(&mut Capture) -> T) -> Option<T> {
    Borrowed::take().0.as_deref_mut().map(report)
}

/// This thread's capture, out of its slot until this is dropped.
pub struct Borrowed(Option<Box<Capture>>);

impl Borrowed {
    #[cold]
    pub fn take() -> Self {
        Self(replace(None))
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        replace(self.0.take());
    }
}

/// A frame being recorded. That of an outer recorder waits until it is closed.
pub struct FrameScope {
    outer: Option<Box<Capture>>,
}

impl FrameScope {
    pub fn open(capture: Capture) -> Self {
        OPEN_FRAMES.fetch_add(1, Relaxed);
        Self {
            outer: replace(Some(Box::new(capture))),
        }
    }

    /// Call this once.
    pub fn close(&mut self) -> Capture {
        OPEN_FRAMES.fetch_sub(1, Relaxed);
        *replace(self.outer.take()).unwrap_or_default()
    }
}

/// The time in which reports belong to one agent.
pub struct AgentScope {
    /// The turn to go back to, if anything is listening.
    outer: Option<Option<usize>>,
}

impl AgentScope {
    #[cold]
    pub fn enter(name: &str) -> Self {
        Self {
            outer: with(|capture| capture.enter_agent(name)),
        }
    }
}

impl Drop for AgentScope {
    fn drop(&mut self) {
        if let Some(outer) = self.outer {
            with(|capture| capture.leave_agent(outer));
        }
    }
}
