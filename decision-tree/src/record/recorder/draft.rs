//! A list that is written anew on each frame, and mostly comes out as before.

use alloc::vec::Vec;

use super::{
    frame::List,
    store::{Item, Store},
};

/// While it agrees with the last list that it made, it only counts, and makes no items.
pub struct Draft<T> {
    last: List<T>,
    len: usize,
    /// Empty while it agrees.
    items: Vec<T>,
}

impl<T: Item + Clone> Draft<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends the item that was here last time if it `is_right`, or else what `make` gives.
    pub fn push(&mut self, is_right: impl FnOnce(&T) -> bool, make: impl FnOnce() -> T) {
        if !self.items.is_empty() || !self.last.get(self.len).is_some_and(is_right) {
            self.copy_what_agreed();
            self.items.push(make());
        }
        self.len += 1;
    }

    /// Gives the list, and starts the next.
    pub fn finish(&mut self, store: &mut Store) -> List<T> {
        if !self.items.is_empty() || self.len != self.last.len() {
            self.copy_what_agreed();
            self.last = store.list(&mut self.items, None);
        }
        self.len = 0;
        self.last.clone()
    }

    fn copy_what_agreed(&mut self) {
        if self.items.is_empty() {
            self.items.extend_from_slice(&self.last[..self.len]);
        }
    }
}

impl<T> Default for Draft<T> {
    fn default() -> Self {
        Self {
            last: List::default(),
            len: 0,
            items: Vec::new(),
        }
    }
}
