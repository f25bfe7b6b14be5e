//! The numbers of running limits. A behaviour keeps only what is left of one, which is 0 at the stop.

use alloc::collections::VecDeque;
use std::collections::HashMap;

use super::store::Quick;

/// Of one limit. A rollback past more starts than this loses the number.
const MAX_STARTS: usize = 64;

#[derive(Default)]
pub struct Limits {
    /// By the hash of the limit's place: the frames on which it began, each with its number.
    starts: HashMap<u64, VecDeque<(u32, u32)>, Quick>,
    /// The frame that is being played.
    now: u32,
    /// How many limits were left when the old ones were last forgotten.
    kept: usize,
}

impl Limits {
    /// `oldest` is the earliest frame that the recorder still has.
    pub fn begin_frame(&mut self, number: u32, oldest: u32) {
        if number <= self.now {
            for starts in self.starts.values_mut() {
                starts.truncate(starts.partition_point(|&(frame, _)| frame < number));
            }
        } else if number - self.now > 1 {
            // Any of them may have begun again on a frame that was not recorded.
            self.starts.clear();
        }
        if self.starts.len() > 2 * self.kept + 1024 {
            let is_recent = |&(frame, _): &(u32, u32)| frame >= oldest;
            self.starts.retain(|_, it| it.back().is_some_and(is_recent));
            self.kept = self.starts.len();
        }
        self.now = number;
    }

    pub fn set(&mut self, place: u64, frames: u32) {
        let starts = self.starts.entry(place).or_default();
        if starts.len() == MAX_STARTS {
            starts.pop_front();
        }
        starts.push_back((self.now, frames));
    }

    pub fn get(&self, place: u64) -> Option<u32> {
        self.starts.get(&place)?.back().map(|&(_, frames)| frames)
    }
}
