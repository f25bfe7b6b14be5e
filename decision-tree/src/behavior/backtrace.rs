//! Where a behaviour and its children stand.

use alloc::{vec, vec::Vec};
use core::{fmt, panic::Location};

/// The running behaviours, outermost first. A finished behaviour has none.
///
/// It displays one a line, as `rush at src/cpu.rs:31`. A hand-written behaviour makes its own:
///
/// ```
/// use decision_tree::Backtrace;
///
/// let child = Backtrace::here("step");
/// let trace = Backtrace::here("walk").then(child);
/// let names: Vec<_> = trace.frames().iter().map(|frame| frame.name()).collect();
/// assert_eq!(names, ["walk", "step"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Backtrace {
    frames: Vec<Frame>,
}

impl Backtrace {
    /// One behaviour called `name`, standing at the caller's file and line.
    #[must_use]
    #[track_caller]
    pub fn here(name: &'static str) -> Self {
        let caller = Location::caller();
        Self::at(name, caller.file(), caller.line())
    }

    pub(super) fn at(name: &'static str, file: &'static str, line: u32) -> Self {
        Self {
            frames: vec![Frame { name, file, line }],
        }
    }

    /// Appends the frames of a running child.
    #[must_use]
    pub fn then(mut self, child: Self) -> Self {
        self.frames.extend(child.frames);
        self
    }

    /// The frames, outermost first.
    #[must_use]
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }
}

impl fmt::Display for Backtrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, frame) in self.frames.iter().enumerate() {
            let separator = if depth == 0 { "" } else { "\n" };
            write!(f, "{separator}{frame}")?;
        }
        Ok(())
    }
}

/// One running behaviour in a [`Backtrace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    name: &'static str,
    file: &'static str,
    line: u32,
}

impl Frame {
    /// The behaviour's name, as its function is written.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its source file.
    #[must_use]
    pub fn file(&self) -> &'static str {
        self.file
    }

    /// The line of the `yield` or `.await` where it waits, or of its name before the first tick.
    #[must_use]
    pub fn line(&self) -> u32 {
        self.line
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}:{}", self.name, self.file, self.line)
    }
}
