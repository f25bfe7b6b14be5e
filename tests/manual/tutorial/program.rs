//! The Rust blocks of the tutorial, one after another, as its reader pastes them.

include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));
