//! Writes the random bodies that `harness/main.rs` includes.

mod generator;

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if setting("DIFFERENTIAL_EDITOR", 0) != 0 {
        println!("cargo::rustc-env=DECISION_TREE_AS_FOR_EDITOR=1");
    }
    let (seed, first, count) = (
        setting("DIFFERENTIAL_SEED", 0),
        setting("DIFFERENTIAL_FIRST", 0),
        setting("DIFFERENTIAL_COUNT", 200),
    );
    let directory = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(
        Path::new(&directory).join("bodies.rs"),
        generator::bodies(seed, first..first + count),
    )
    .expect("OUT_DIR is writable");
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        text.parse()
            .unwrap_or_else(|_| panic!("{name} must be a whole number, not {text:?}"))
    })
}
