#![no_main]

#[path = "../promises.rs"]
#[allow(dead_code, reason = "the other target uses the rest")]
mod promises;

libfuzzer_sys::fuzz_target!(|text: &str| promises::expression(text));
