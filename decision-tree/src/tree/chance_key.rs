use core::{array, fmt};

use crate::hash;

/// The key of a roll: its hash, and its first words for a person to read.
#[derive(Clone, Copy)]
pub struct ChanceKey {
    pub hash: u64,
    first_words: [u64; 4],
    len: usize,
}

impl ChanceKey {
    #[inline]
    pub fn new(words: &[u64]) -> Self {
        Self {
            hash: hash::of_key(words),
            first_words: array::from_fn(|index| words.get(index).copied().unwrap_or(0)),
            len: words.len(),
        }
    }
}

/// `[7, 12]`. The hash stands in for the words that were not kept.
impl fmt::Debug for ChanceKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        list.entries(self.first_words.iter().take(self.len));
        if self.len > self.first_words.len() {
            list.entry(&format_args!(".. #{:016x}", self.hash));
        }
        list.finish()
    }
}
