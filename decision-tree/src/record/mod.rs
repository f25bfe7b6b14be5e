//! Recording what trees and behaviours did on each frame, to answer "why did it do that?".
//! `Recorder` needs the `record` feature.
//!
//! [Wrap each game frame](crate::guide::recording) in `Recorder::frame`. Inside it, on that thread,
//! trees and behaviours report themselves. The functions here add what only the game knows.
//! They exist without the feature too, and then compile to nothing, so they can stay in its code.
//!
//! ```
//! use decision_tree::record;
//!
//! # let (gap, think) = (40, || "cut");
//! let pad = record::agent("left", || {
//!     record::value("gap", &gap);
//!     record::rectangle("hurtbox", [120, 0, 30, 80]);
//!     think()
//! });
//! assert_eq!(pad, "cut");
//! ```

#![cfg_attr(not(feature = "record"), allow(unused_variables))]

#[cfg(feature = "record")]
mod recorder;

use core::fmt::Debug;

#[cfg(feature = "record")]
use self::recorder::capture;
#[cfg(feature = "record")]
pub use self::recorder::{Difference, Recorder};
use crate::{hooks, tree::best::Number};

/// Runs `play`, and files what it reports under the agent `name`.
///
/// Calls may nest, and one name may be used many times in a frame. What happens outside any call
/// belongs to the agent whose name is empty.
#[inline]
pub fn agent<T>(name: &str, play: impl FnOnce() -> T) -> T {
    #[cfg(feature = "record")]
    let _scope = hooks::is_recording().then(|| capture::AgentScope::enter(name));
    play()
}

/// Notes a value for the current agent on this frame. It is formatted only while recording.
///
/// The page plots those that are numbers, and `Recorder::first_difference` compares them all.
#[inline]
pub fn value<T: Debug + ?Sized>(name: &str, value: &T) {
    #[cfg(feature = "record")]
    if hooks::is_recording() {
        capture::with(|capture| capture.value(name, &value));
    }
}

/// Draws `[x, y, width, height]` in the page's picture of this frame, in the current agent's colour.
///
/// The units are the game's own. `y` points up, unless the picture is flipped on the page.
#[inline]
pub fn rectangle<T: Coordinate>(name: &str, area: [T; 4]) {
    #[cfg(feature = "record")]
    if hooks::is_recording() {
        let area = area.map(|number| number.to_f64() as f32);
        capture::with(|capture| capture.rectangle(name, area));
    }
}

/// Runs `unseen` without recording it: for a look-ahead, or a question asked only to draw a panel.
#[inline]
pub fn ignore<T>(unseen: impl FnOnce() -> T) -> T {
    hooks::ignore(unseen)
}

/// Whether a recorder hears this thread now. Ask before working out many values, or a costly one.
///
/// Let nothing else depend on it, or a recorded run will not play as an unrecorded one.
#[inline]
pub fn is_listening() -> bool {
    hooks::is_listening()
}

/// A number in a [`rectangle`]: any primitive integer or float. The trait is sealed.
#[diagnostic::on_unimplemented(message = "a coordinate is an integer or a float, not `{Self}`")]
pub trait Coordinate: Number {}

impl<T: Number> Coordinate for T {}
