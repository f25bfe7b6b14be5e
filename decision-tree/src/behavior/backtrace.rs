//! Where a behaviour and its children stand.

use alloc::{vec, vec::Vec};
use core::{
    fmt,
    hash::{Hash, Hasher},
    panic::Location,
};

/// The running behaviours: each before its children, and lanes in the order written. A finished
/// behaviour has none.
///
/// It displays one a line, as `rush at src/cpu.rs:31`. A hand-written behaviour makes its own:
///
/// ```
/// use decision_tree::Backtrace;
///
/// let child = Backtrace::here("step");
/// let trace = Backtrace::here("walk").then(child);
/// let names: Vec<_> = trace.frames().iter().map(|frame| (frame.name(), frame.depth())).collect();
/// assert_eq!(names, [("walk", 0), ("step", 1)]);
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
            frames: vec![Frame {
                name,
                file,
                line,
                depth: 0,
            }],
        }
    }

    /// Appends the frames of a running child of the first frame. Each further call adds a sibling.
    #[must_use]
    pub fn then(mut self, child: Self) -> Self {
        let levels = usize::from(!self.frames.is_empty());
        self.frames
            .extend(child.frames.into_iter().map(|frame| Frame {
                depth: frame.depth + levels,
                ..frame
            }));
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
        for (index, frame) in self.frames.iter().enumerate() {
            let separator = if index == 0 { "" } else { "\n" };
            write!(f, "{separator}{frame}")?;
        }
        Ok(())
    }
}

/// One running behaviour in a [`Backtrace`].
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    name: &'static str,
    file: &'static str,
    line: u32,
    depth: usize,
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

    /// How many behaviours are around it, from 0. `==`, `Hash` and `Display` ignore it.
    #[must_use]
    pub fn depth(&self) -> usize {
        self.depth
    }

    fn place(&self) -> (&str, &str, u32) {
        (self.name, self.file, self.line)
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place()
    }
}

impl Eq for Frame {}

impl Hash for Frame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place().hash(hasher);
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}:{}", self.name, self.file, self.line)
    }
}
