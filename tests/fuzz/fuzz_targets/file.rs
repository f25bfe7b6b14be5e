#![no_main]

#[path = "../promises.rs"]
#[allow(dead_code, reason = "the other targets use the rest")]
mod promises;

libfuzzer_sys::fuzz_target!(|text: &str| promises::file(text));
