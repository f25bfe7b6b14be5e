//! `behavior!` through the public API. `tests/differential` checks random bodies as well.

mod adapters;
mod composing;
mod corners;
mod enums;
mod faults;
mod fixtures;
mod formats;
mod golden;
mod groups;
mod meaning;
mod ownership;
mod recorded;
mod regressions;
mod released;
mod saves;
mod signatures;
mod size;
mod tables;
mod waiting;
