//! `behavior!` against rustc: each random body is also compiled as an `async fn`, and the two must
//! agree on every action, side effect, return value and clean-up.
//!
//! `DIFFERENTIAL_SEED=7 DIFFERENTIAL_COUNT=500 cargo test -p differential` tries other bodies, and
//! `DIFFERENTIAL_FIRST` skips some. A failure names its module in the generated `bodies.rs`, and
//! gives that file's path and the command that builds and runs that body alone.
//!
//! `DIFFERENTIAL_EDITOR=1 cargo check -p differential --tests` has rustc check the bodies as
//! rust-analyzer is given them. That code is not meant to run.

mod compare;
mod oracle;
mod recital;
mod recording;
mod tables;
mod vocabulary;
mod world;

#[allow(warnings, clippy::all)]
mod bodies {
    use std::{collections::VecDeque, ops::Range};

    use decision_tree::{SharedBehavior, behavior};
    use serde::{Deserialize, Serialize};

    use crate::{compare::*, oracle::*, recital::*, tables::*, vocabulary::*, world::World};

    include!(concat!(env!("OUT_DIR"), "/bodies.rs"));
}
