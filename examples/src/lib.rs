//! The parts of the examples that the tests and benchmarks run too.

pub mod duel;
pub mod patrol;
pub mod reaction;
