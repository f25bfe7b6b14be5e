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

mod by_hand;
#[cfg(feature = "record")]
mod recorder;

use core::fmt::{Debug, Display};

pub use self::by_hand::{cancel, resume};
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
    let _scope = hooks::is_recording().then(|| capture::Scope::agent(name));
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

/// Notes something that the current agent's next decision on this frame goes by.
///
/// Call it just before the tree is asked, or from a condition. Where a CPU sees late, this is what
/// explains a choice that the true [`value`]s contradict. A file's tree notes its facts by itself.
///
/// ```
/// # use decision_tree::{DecisionTreeBuilder, History, record};
/// # let tree = DecisionTreeBuilder::begin("Root", |_: &u32| "Cut").add_leaf("Cut", |_| ()).build().unwrap();
/// # let gaps = History::<u32, 16>::new(40);
/// let mut gap = *gaps.ago(12);
/// record::saw("gap", &gap);
/// tree.run(&mut gap);
/// ```
#[inline]
pub fn saw<T: Debug + ?Sized>(name: &str, value: &T) {
    #[cfg(feature = "record")]
    if hooks::is_recording() {
        capture::with(|capture| capture.saw(name, &value));
    }
}

/// Gives the current agent's input on this frame, as a player would write it, such as `6P`.
///
/// The page's timeline gets a row of them. A character reports its own. Of two calls on one frame,
/// the later counts.
#[inline]
pub fn input(written: impl Display) {
    if hooks::is_recording() {
        hooks::input(&written);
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

/// Runs `draw`, whose [`rectangle`]s are what the current agent sees, `delay` frames late.
///
/// The picture shows them as a ghost outline beside the true ones.
///
/// ```
/// # use decision_tree::{History, record};
/// # let foe_x = History::<i32, 16>::new(120);
/// record::late(12, || record::rectangle("foe", [*foe_x.ago(12), 0, 30, 80]));
/// ```
#[inline]
pub fn late<T>(delay: u32, draw: impl FnOnce() -> T) -> T {
    #[cfg(feature = "record")]
    let _scope = hooks::is_recording().then(|| capture::Scope::late(delay));
    draw()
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
