//! Shares the texts that keep coming back, in a fixed amount of memory.

use alloc::{string::String, vec::Vec};
use core::fmt::{Debug, Write};

use super::frame::Text;
use crate::hash;

const SLOTS: usize = 4096;

/// In characters. Nobody asks for a local to be recorded, so a large one must not fill the memory.
const LONGEST_LOCAL: usize = 500;

/// A cache in which a new text takes the place of whichever had its slot.
#[derive(Default)]
pub struct Texts {
    slots: Vec<Option<Text>>,
    /// By where the text was in memory, which spares the names in a program their hashing.
    shortcuts: Vec<Option<Text>>,
    buffer: String,
}

impl Texts {
    pub fn share(&mut self, text: &str) -> Text {
        let address = hash::absorb(hash::EMPTY, text.as_ptr().addr() as u64);
        match slot(&mut self.shortcuts, address) {
            Some(known) if **known == *text => known.clone(),
            shortcut => shortcut.insert(share(&mut self.slots, text)).clone(),
        }
    }

    pub fn debug(&mut self, value: &dyn Debug) -> Text {
        self.write(value);
        share(&mut self.slots, &self.buffer)
    }

    /// As [`debug`](Self::debug), but only the start of a long text.
    pub fn local(&mut self, value: &dyn Debug) -> Text {
        self.write(value);
        if let Some((end, _)) = self.buffer.char_indices().nth(LONGEST_LOCAL) {
            self.buffer.replace_range(end.., "…");
        }
        share(&mut self.slots, &self.buffer)
    }

    fn write(&mut self, value: &dyn Debug) {
        self.buffer.clear();
        // What a failing `Debug` wrote is still the best there is, and the game must play on.
        _ = write!(self.buffer, "{value:?}");
    }

    /// Source text on one line, so that indenting the code changes no timeline.
    pub fn source(&mut self, text: &str) -> Text {
        self.share(&text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

fn share(slots: &mut Vec<Option<Text>>, text: &str) -> Text {
    match slot(slots, hash::of_path(hash::EMPTY, text)) {
        Some(known) if **known == *text => known.clone(),
        slot => slot.insert(text.into()).clone(),
    }
}

fn slot(slots: &mut Vec<Option<Text>>, hash: u64) -> &mut Option<Text> {
    if slots.is_empty() {
        slots.resize(SLOTS, None);
    }
    &mut slots[hash as usize % SLOTS]
}
