//! The fuzzer's checks, on what it found and on ways to cut the files short.

#[path = "../fuzz/promises.rs"]
#[allow(dead_code, reason = "the suite for files uses the rest")]
mod promises;

use self::promises::NEXT_FILE;
use crate::fixtures::{RYU, SHOTO};

#[test]
fn files_cut_off_anywhere_load_or_are_refused() {
    let weights = "[weights.Neutral]\n'foe is Idle, cornered, gap below 45' = { Walk = 3, Kicks = 1 } # why\n";
    let text = format!("{RYU}{weights}");
    for end in (0..=text.len()).step_by(if cfg!(feature = "slow") { 1 } else { 7 }) {
        promises::character(&[&text[..end], SHOTO].join(NEXT_FILE));
        promises::character(&[&text, &SHOTO[..end.min(SHOTO.len())]].join(NEXT_FILE));
    }
}
