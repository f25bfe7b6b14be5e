//! Shares the texts that keep coming back, in a fixed amount of memory.

use alloc::{string::String, vec::Vec};
use core::fmt::{Debug, Write};

use super::frame::Text;
use crate::tree::hash;

const SLOTS: usize = 4096;

/// A cache in which a new text takes the place of whichever had its slot.
#[derive(Default)]
pub struct Texts {
    slots: Vec<Option<Text>>,
    buffer: String,
}

impl Texts {
    pub fn share(&mut self, text: &str) -> Text {
        share(&mut self.slots, text)
    }

    pub fn debug(&mut self, value: &dyn Debug) -> Text {
        self.buffer.clear();
        // What a failing `Debug` wrote is still the best there is, and the game must play on.
        _ = write!(self.buffer, "{value:?}");
        share(&mut self.slots, &self.buffer)
    }

    /// Source text on one line, so that indenting the code changes no timeline.
    pub fn source(&mut self, text: &str) -> Text {
        self.share(&text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

fn share(slots: &mut Vec<Option<Text>>, text: &str) -> Text {
    slots.resize(SLOTS, None);
    match &mut slots[hash::of_path(hash::EMPTY, text) as usize % SLOTS] {
        Some(known) if **known == *text => known.clone(),
        slot => slot.insert(text.into()).clone(),
    }
}
