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
#[cfg(feature = "slow")]
mod huge;
mod meaning;
mod ownership;
#[cfg(feature = "everything")]
mod recorded;
mod regressions;
mod released;
mod saves;
mod signatures;
mod size;
mod tables;
mod waiting;
