//! Shares the texts and lists that keep coming back, and counts the memory that the rest take.

use alloc::{sync::Arc, vec::Vec};
use core::{
    hash::{BuildHasher, BuildHasherDefault, Hash, Hasher},
    mem,
};

use super::frame::{Bytes, Call, Late, List, Named, Rectangle, Row, Text};
use crate::hash;

const SLOTS: usize = 4096;

/// Caches of a fixed size, in which a newcomer takes the place of whichever had its slot.
#[derive(Default)]
pub struct Store {
    texts: Slots<str>,
    /// By where the text was in memory, which spares the names in a program their hashing.
    shortcuts: Slots<str>,
    calls: Slots<[Call]>,
    late: Slots<[Late]>,
    named: Slots<[Named]>,
    rectangles: Slots<[Rectangle]>,
    rows: Slots<[Row]>,
    /// Since it was last taken.
    pub allocated: Bytes,
    /// The most bytes that the caches can be holding on to.
    held: usize,
}

type Slots<T> = Vec<Option<Arc<T>>>;

/// An item of lists that are worth sharing.
pub trait Item: Hash + PartialEq + Sized {
    fn slots(store: &mut Store) -> &mut Slots<[Self]>;
}

macro_rules! items {
    ($($slots:ident: $item:ty),*) => {$(
        impl Item for $item {
            fn slots(store: &mut Store) -> &mut Slots<[Self]> {
                &mut store.$slots
            }
        }
    )*};
}

items!(calls: Call, late: Late, named: Named, rectangles: Rectangle, rows: Row);

impl Store {
    /// For a text that is likely to come from the same address again.
    pub fn name(&mut self, name: &str) -> Text {
        let address = hash::absorb(hash::EMPTY, name.as_ptr().addr() as u64);
        if let Some(known) = slot(&mut self.shortcuts, address)
            && **known == *name
        {
            return known.clone();
        }
        let name = self.text(name);
        *slot(&mut self.shortcuts, address) = Some(name.clone());
        name
    }

    pub fn text(&mut self, text: &str) -> Text {
        match slot(&mut self.texts, Quick::default().hash_one(text)) {
            Some(known) if **known == *text => known.clone(),
            slot => slot.insert(self.allocated.count(text.into())).clone(),
        }
    }

    /// Empties `items` into a list. `before` is the one that it most likely equals.
    pub fn list<T: Item>(&mut self, items: &mut Vec<T>, before: Option<&List<T>>) -> List<T> {
        let list = match before {
            Some(before) if **before == **items => before.clone(),
            _ if items.is_empty() => List::default(),
            _ => match slot(T::slots(self), Quick::default().hash_one(&*items)) {
                Some(known) if **known == **items => known.clone(),
                slot => {
                    let list = slot.insert(items.drain(..).collect()).clone();
                    self.allocated.count(list)
                }
            },
        };
        items.clear();
        list
    }

    /// The same for a list that is not worth looking for.
    pub fn unshared<T>(&mut self, items: &mut Vec<T>) -> List<T> {
        if items.is_empty() {
            // It takes no allocation this way.
            return List::default();
        }
        self.allocated.count(items.drain(..).collect())
    }

    pub fn take_allocated(&mut self) -> Bytes {
        self.held = self.held.saturating_add(self.allocated.0);
        mem::take(&mut self.allocated)
    }

    /// Lets go of everything if it may hold more than `bytes`, as it outlives the frames.
    pub fn trim(&mut self, bytes: usize) {
        if self.held > bytes {
            *self = Self::default();
        }
    }
}

fn slot<T: ?Sized>(slots: &mut Slots<T>, hash: u64) -> &mut Option<Arc<T>> {
    if slots.is_empty() {
        slots.resize(SLOTS, None);
    }
    &mut slots[hash as usize % SLOTS]
}

/// Several times quicker than the standard hasher on short names.
pub type Quick = BuildHasherDefault<Words>;

#[derive(Default)]
pub struct Words(u64);

impl Hasher for Words {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        self.write_u64(
            rest.iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        );
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        hash::absorb(hash::EMPTY, self.0)
    }
}
