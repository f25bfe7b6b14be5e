//! How a CPU misjudges what it sees.
//!
//! With a perfect eye it would answer the same set-up in the same way, so a foe could lead it to the
//! very pixel and frame at which that answer fails.

use decision_tree::roll;

/// The most that a distance is out by, either way.
pub const GAP_ERROR: i32 = 16;
/// The most that a count of frames is out by, either way.
pub const FRAME_ERROR: i32 = 1;
/// The most frames that a lapse adds to a side's delay.
pub const LONGEST_LAPSE: i32 = 3;
/// The frames for which one misjudgement lasts.
pub(super) const MISJUDGED_FOR: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Misjudgement {
    pub gap: i32,
    pub frames: i32,
    pub lapse: i32,
}

impl Misjudgement {
    pub fn roll(seed: u64, frame: i32, side: u64) -> Self {
        let up_to =
            |most: i32, word| roll([seed, frame as u64, side, word], most as u32 + 1) as i32;
        Self {
            gap: up_to(2 * GAP_ERROR, 0) - GAP_ERROR,
            frames: up_to(2 * FRAME_ERROR, 1) - FRAME_ERROR,
            lapse: up_to(LONGEST_LAPSE, 2),
        }
    }
}
