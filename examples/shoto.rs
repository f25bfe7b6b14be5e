//! The timeline of a CPU that plays motions. The CPU is in `src/shoto.rs`.
//!
//! `cargo run --example shoto`

use std::{
    io::{self, Write},
    process::ExitCode,
};

use decision_tree::record::Recorder;

fn main() -> ExitCode {
    let mut recorder = Recorder::new();
    examples::shoto::exchange(&mut recorder);
    examples::exit_code(write!(io::stdout(), "{recorder}"))
}
