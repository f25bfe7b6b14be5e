//! `behavior!` against rustc: each random body is also compiled as an `async fn`, and the two must
//! agree on every action, side effect, return value and clean-up.
//!
//! `DIFFERENTIAL_SEED=7 DIFFERENTIAL_COUNT=500 cargo test -p differential` tries other bodies. A
//! failure names its module in the generated `bodies.rs`, and gives that file's path.

mod compare;
mod oracle;
mod vocabulary;
mod world;

#[allow(warnings, clippy::all)]
mod bodies {
    use decision_tree::behavior;
    use serde::{Deserialize, Serialize};

    use crate::{compare::compare, oracle::*, vocabulary::*, world::World};

    include!(concat!(env!("OUT_DIR"), "/bodies.rs"));
}
