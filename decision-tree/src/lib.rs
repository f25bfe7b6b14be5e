//! CPU players for fighting games, and other game AI, that survive rollback. All that changes
//! during play is plain data, which you can clone, hash and save on any frame.
//!
//! **Start with [the tutorial](guide::tutorial)**, which goes from your own game to a trained CPU with
//! levels. [Where to start](guide::overview) compares the ways to write one, and the [guide] lists
//! every page.
//!
//! A CPU can be a [text file](guide::characters) that a designer edits and the library
//! [trains](guide::training). Or it can be Rust, in which trees choose and behaviours act:
//!
//! ```
//! # #[cfg(feature = "macros")] {
//! use decision_tree::{DecisionTree, behavior, tree};
//!
//! behavior!(
//!     enum Move { Cut, Advance }
//!
//!     fn cut(_: &u32) -> Yields<&'static str> {
//!         yield "wind up";
//!         yield "strike";
//!     }
//!
//!     fn advance(gap: &u32) -> Yields<&'static str> {
//!         while *gap >= 40 {
//!             yield "forward";
//!         }
//!     }
//! );
//!
//! let tactics: DecisionTree<u32, Move> = tree! { <u32, Move>
//!     node("In reach", |gap| if *gap < 40 { "Cut" } else { "Advance" }) {
//!         leaf("Cut", |_| cut().into()),
//!         leaf("Advance", |_| advance().into()),
//!     }
//! };
//!
//! let mut chosen = tactics.run(&mut 30);
//! assert_eq!(chosen.tick(&30), Some("wind up"));
//! let mut snapshot = chosen.clone(); // all that a rollback needs
//! assert_eq!(snapshot.tick(&30), Some("strike"));
//! # }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Write a whole CPU in a file | a `Character`, from the module [`file`] |
//! | Train it, find its holes, make its levels | a `Dojo` and `Sparring`, from the module [`spar`] |
//! | Choose | a [`DecisionTree`], made by [`tree!`] or a [`DecisionTreeBuilder`] |
//! | Choose by weight or by score | [`chance`], [`best`], [`roll`] |
//! | Act over many frames | [`behavior!`], or [`Behavior`] by hand |
//! | Play `236P` and the like | a [`Motion`], read by a [`Notation`], through [`perform()`] |
//! | See the opponent late | [`History`] |
//! | Learn what the opponent tends to do | [`Habits`] |
//! | Change trees and numbers without compiling | [`Knobs`], and the module [`file`], with the `toml` feature |
//! | See why, frame by frame | the module [`record`], with the `record` feature |
//! | Measure a CPU, tune it to a win rate, find what beats it | the module [`spar`], with the `spar` feature |
//! | Explain, count and draw | [`DecisionTree::trace`], [`Coverage`], [`Diagram`] |
//!
//! | Feature | Gives | Needs |
//! |---|---|---|
//! | `macros`, on by default | [`tree!`] and [`behavior!`] | `alloc`, like the rest of the crate |
//! | `serde` | saves of all that changes | `alloc` |
//! | `record` | [`record::Recorder`] | `std` |
//! | `toml` | the module [`file`] | `std` |
//! | `spar` | the module [`spar`] | `std` |
//!
//! If a feature is off, `cargo doc` leaves its items out, and the links to them open its guide.
//!
#![cfg_attr(not(feature = "macros"), doc = "[`tree!`]: guide::trees")]
#![cfg_attr(not(feature = "macros"), doc = "[`behavior!`]: guide::behaviors")]
#![cfg_attr(
    not(feature = "record"),
    doc = "[`record::Recorder`]: guide::recording"
)]
#![cfg_attr(not(feature = "spar"), doc = "[`spar`]: guide::sparring")]
#![cfg_attr(not(feature = "toml"), doc = "[`file`]: guide::files")]
#![cfg_attr(feature = "toml", doc = "[`file`]: mod@file")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "record", feature = "toml", feature = "spar"))]
extern crate std;

#[doc(hidden)]
pub mod __private;
mod behavior;
mod coverage;
mod diagram;
#[cfg(feature = "toml")]
pub mod file;
mod habits;
mod hash;
mod hint;
mod history;
mod hooks;
mod knobs;
mod motion;
mod names;
pub mod record;
#[cfg(feature = "spar")]
pub mod spar;
mod text;
mod tree;

// Only rustdoc sees it. The pages' code runs as the doctests of `tests/`, which has what it needs.
#[cfg(all(doc, not(doctest)))]
pub mod guide;

#[cfg(feature = "macros")]
pub use behavior::Yields;
pub use behavior::{Backtrace, Behavior, Frame, Progress, SharedBehavior, Step};
pub use coverage::{Coverage, CoverageError};
pub use diagram::Diagram;
pub use habits::Habits;
pub use history::History;
pub use knobs::{Knob, KnobError, Knobs};
#[doc(inline)]
pub use motion::{Controls, Motion, MotionError, Notation, Perform, perform};
pub use tree::{
    Answer, Best, BuildError, Chance, DecisionTree, DecisionTreeBuilder, EvalError, Leaf, Node,
    NodeId, Score, State, Trace, best, chance, roll,
};
