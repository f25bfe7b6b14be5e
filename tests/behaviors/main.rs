//! `behavior!` through the public API. `tests/differential` checks random bodies as well.

mod composing;
mod faults;
mod fixtures;
mod formats;
mod meaning;
mod ownership;
mod regressions;
mod saves;
mod signatures;
mod size;
