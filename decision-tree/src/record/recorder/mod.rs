//! The hooks report to a `capture`. A finished `frame` goes on the `reel`, which all else reads.

pub(super) mod capture;
mod difference;
mod draft;
mod explain;
mod frame;
mod in_force;
mod layout;
mod limits;
mod notes;
mod open_turn;
mod pack;
mod page;
mod printer;
mod reel;
mod renames;
#[cfg(feature = "serde")]
mod save;
mod store;
mod timeline;
mod why;

use alloc::{
    boxed::Box,
    string::{String, ToString},
};
use core::{
    any::Any,
    fmt,
    ops::{RangeBounds, RangeInclusive},
};

pub use self::difference::Difference;
use self::{capture::Capture, frame::Frame, reel::Reel, timeline::Timeline, why::Why};
use crate::{Notation, hooks::Installed};

/// Ten minutes at 60 frames a second.
const DEFAULT_WINDOW: u32 = 36_000;

/// Keeps what trees and behaviours did on each frame. It lives outside the game state.
///
/// Needs the `record` feature.
///
/// `Display` gives the [timeline](Self::timeline). With the `serde` feature a recorder can be
/// saved, and a loaded one can go on recording.
///
/// ```
/// use decision_tree::{DecisionTreeBuilder, record::{self, Recorder}};
///
/// let tree = DecisionTreeBuilder::begin("In reach", |gap: &u32| if *gap < 40 { "Cut" } else { "Advance" })
///     .add_leaf("Cut", |_| ())
///     .add_leaf("Advance", |gap| *gap -= 10)
///     .build()?;
///
/// let (mut recorder, mut gap) = (Recorder::new(), 45);
/// for frame in 0..2 {
///     recorder.frame(frame, || record::agent("left", || {
///         record::value("gap", &gap);
///         tree.run(&mut gap);
///     }));
/// }
///
/// assert_eq!(recorder.to_string(), "\
/// 0         left:  decides In reach/Advance
/// 1         left:  decides In reach/Cut");
/// assert!(recorder.why("left", 1).contains("gap = 35"));
/// # Ok::<(), decision_tree::BuildError>(())
/// ```
pub struct Recorder {
    reel: Reel,
    notation: Option<Notation<'static>>,
    /// `None` before the first frame, and while it is listening.
    capture: Option<Box<Capture>>,
}

impl Recorder {
    /// An empty recorder that keeps the last 36,000 frames: ten minutes at 60 a second.
    #[must_use]
    pub fn new() -> Self {
        Self::with_window(DEFAULT_WINDOW)
    }

    /// An empty recorder that keeps the last `frames` frames, and at least one.
    #[must_use]
    pub fn with_window(frames: u32) -> Self {
        Self::holding(Reel::new(frames))
    }

    /// Sets about how much memory the frames may take, in place of 1 GiB. Past it the oldest go,
    /// even from within the window. It is not saved.
    #[must_use]
    pub fn with_budget(mut self, bytes: usize) -> Self {
        self.reel.budget = bytes;
        self
    }

    /// Has every [`Controls`](crate::Controls) that it records from now on written as a player
    /// would, so `6P` and not `6+0b1`: in actions, locals and values alike. It is not saved.
    #[must_use]
    pub fn with_notation(mut self, notation: Notation<'static>) -> Self {
        self.notation = Some(notation);
        self
    }

    fn holding(reel: Reel) -> Self {
        Self {
            reel,
            notation: None,
            capture: None,
        }
    }

    /// Runs `play`, and records what happens in it on this thread as frame `number`.
    ///
    /// Call it once for each game frame, round all the agents. Recording a frame again is a
    /// rollback: it abandons that frame and those after it. If `play` panics, the frame is kept as
    /// far as it got, and the panic goes on.
    pub fn frame<T>(&mut self, number: u32, play: impl FnOnce() -> T) -> T {
        self.reel.roll_back_to(number);
        let mut capture = self.capture.take().unwrap_or_default();
        let oldest = self.reel.frames().front().map_or(0, |frame| frame.number);
        capture.limits.begin_frame(number, oldest);
        capture.store.trim(self.reel.budget / 8);
        capture.printer.notation = self.notation;
        let mut open = OpenFrame {
            listening: Installed::new(capture),
            recorder: self,
            number,
            panicked: true,
        };
        let result = play();
        open.panicked = false;
        result
    }

    /// From the first frame that is kept to the last, or `None` before there is one.
    pub fn frames(&self) -> Option<RangeInclusive<u32>> {
        let frames = self.reel.frames();
        Some(frames.front()?.number..=frames.back()?.number)
    }

    /// A line for each decision, start, end and run of equal actions on these frames.
    ///
    /// It has no file names, line numbers or times, so it suits snapshot tests.
    #[must_use]
    pub fn timeline(&self, frames: impl RangeBounds<u32>) -> String {
        let all = self.reel.frames().iter();
        Timeline::new(all.filter(|frame| frames.contains(&frame.number))).to_string()
    }

    /// Explains an agent's frame: the decision in force, with the frame on which it was made, what
    /// it saw and the values recorded then, the running behaviours, the input, and the latest stop.
    ///
    /// An agent that uses several trees has a decision in force for each, latest first. For a frame
    /// or an agent that is not there, the text says what is.
    #[must_use]
    pub fn why(&self, agent: &str, frame: u32) -> String {
        let reel = &self.reel;
        Why {
            reel,
            agent,
            number: frame,
        }
        .to_string()
    }

    /// The first frame, of those that both hold, on which some agent differs in what the timeline
    /// shows, in its [`input`](super::input) or in a [`value`](super::value).
    /// This is how a desync is found.
    #[must_use]
    pub fn first_difference(&self, other: &Self) -> Option<Difference> {
        difference::first(&self.reel, &other.reel)
    }

    /// The recording as a page to explore in a browser: one file, which works offline.
    #[must_use]
    pub fn to_html(&self) -> String {
        page::html(&[&self.reel], None)
    }

    /// A page with this recording and `other` side by side, which opens at their
    /// [first difference](Self::first_difference).
    #[must_use]
    pub fn to_html_beside(&self, other: &Self) -> String {
        page::html(&[&self.reel, &other.reel], self.first_difference(other))
    }
}

/// Puts the frame on the reel when dropped, so after a panic too.
struct OpenFrame<'a> {
    recorder: &'a mut Recorder,
    listening: Installed,
    number: u32,
    panicked: bool,
}

impl Drop for OpenFrame<'_> {
    fn drop(&mut self) {
        let Recorder { reel, capture, .. } = self.recorder;
        let listener = self.listening.end().map(|it| it as Box<dyn Any>);
        let listener = listener.and_then(|it| it.downcast().ok());
        let capture = capture.insert(listener.unwrap_or_default());
        let (turns, bytes) = capture.finish(reel.frames().back());
        reel.push(Frame {
            number: self.number,
            panicked: self.panicked,
            turns,
            bytes,
        });
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Recorder {
    fn clone(&self) -> Self {
        Self {
            notation: self.notation,
            ..Self::holding(self.reel.clone())
        }
    }
}

impl fmt::Display for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Timeline::new(self.reel.frames().iter()).fmt(f)
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("frames", &self.frames())
            .field("window", &self.reel.window())
            .finish_non_exhaustive()
    }
}
