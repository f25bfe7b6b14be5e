//! The reader's place in the text, which knows nothing of the grammar.

use super::{Fault, Mistake, Reader, after, after_spaces};

impl<'a> Reader<'a> {
    pub(super) const fn is_at(&self, sign: &str) -> bool {
        after(sign, self.rest()).is_some()
    }

    pub(super) const fn skip_to(&mut self, rest: &[u8]) {
        self.at = self.text.len() - rest.len();
    }

    pub(super) const fn rest(&self) -> &'a [u8] {
        self.text.split_at(self.at).1
    }

    pub(super) const fn skip_spaces(&mut self) {
        let end = self.text.len() - after_spaces(self.rest()).len();
        if end > self.at {
            (self.at, self.end_of_spaces) = (end, end);
        }
    }

    pub(super) const fn take(&mut self, sign: &str) -> bool {
        let Some(rest) = after(sign, self.rest()) else {
            return false;
        };
        self.skip_to(rest);
        true
    }

    /// Leaves the spaces if `sign` does not follow them, since they part two presses.
    pub(super) const fn take_after_spaces(&mut self, sign: &str) -> bool {
        let is_next = after(sign, after_spaces(self.rest())).is_some();
        if is_next {
            self.skip_spaces();
        }
        is_next && self.take(sign)
    }

    pub(super) const fn mistake(&self, fault: Fault, start: usize) -> Mistake {
        let end = self.at;
        Mistake { fault, start, end }
    }

    pub(super) const fn mistake_in_next_character(&mut self, fault: Fault) -> Mistake {
        let start = self.at;
        self.skip_character();
        self.mistake(fault, start)
    }

    pub(super) const fn skip_character(&mut self) {
        if let [first, ..] = self.rest() {
            self.at += if first.is_ascii() {
                1
            } else {
                first.leading_ones() as usize
            };
        }
    }
}
