//! The parts of the examples that the tests and benchmarks run too.

#[cfg(feature = "duel")]
pub mod duel;
mod exit;
#[cfg(feature = "fighter")]
pub mod fighter;
#[cfg(feature = "patrol")]
pub mod patrol;
pub mod reaction;
#[cfg(feature = "record")]
mod replay;
#[cfg(feature = "shoto")]
pub mod shoto;

pub use exit::{exit_code, note};
#[cfg(feature = "record")]
pub use replay::Replay;
