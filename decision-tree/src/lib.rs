//! Game AI that survives rollback: trees choose, behaviours act, and everything that changes is
//! plain data.

#![no_std]

extern crate alloc;

#[doc(hidden)]
pub mod __private;
mod behavior;
mod coverage;
mod diagram;
mod history;
mod tree;

#[cfg(feature = "macros")]
pub use behavior::Yields;
pub use behavior::{Backtrace, Behavior, Frame, Progress, Step};
pub use coverage::{Coverage, CoverageError};
pub use diagram::Diagram;
pub use history::History;
pub use tree::{
    Answer, Best, BuildError, Chance, DecisionTree, DecisionTreeBuilder, EvalError, Leaf, Node,
    NodeId, Score, State, Trace, best, chance, roll,
};
