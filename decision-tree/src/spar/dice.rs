//! The random choices of a search. They come from the crate's own hash, which never changes, so no
//! update of a dependency can change what a seed finds.

use crate::hash;

pub struct Dice {
    key: u64,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        // A key of one word, where those of the matches have two.
        let key = hash::of_key(&[!seed]);
        Self { key, rolls: 0 }
    }

    /// A number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.rolls += 1;
        hash::draw(self.key, self.rolls, count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// A number from 0 up to 1.
    pub fn share(&mut self) -> f64 {
        const STEPS: usize = 1 << 30;
        self.below(STEPS) as f64 / STEPS as f64
    }

    /// -1 or 1.
    pub fn sign(&mut self) -> f64 {
        if self.one_in(2) { -1.0 } else { 1.0 }
    }
}
