//! A recording as tables in which nothing repeats: what is saved, and what the page reads.
//!
//! Users keep these, so a version never changes. Everything is written as numbers:
//!
//! | What | Numbers |
//! |---|---|
//! | a text | its place in `texts` |
//! | a list | its place in `lists`, where its items' numbers stand end to end |
//! | an option | 0, or 1 and the value |
//! | an enum | the number of its variant, then the fields |
//! | a struct | its fields, in the order that `layout.rs` gives |
//!
//! `save/unpack.rs` reads them back, and so does the page's `unpack.js`.

use alloc::{
    string::{String, ToString},
    sync::Arc,
    vec::Vec,
};
use core::{borrow::Borrow, hash::Hash};
use std::collections::HashMap;

use super::{
    frame::{
        Abandoned, Answer, Bytes, Call, Cause, Decision, Event, Formula, Frame, Late, List, Method,
        Named, Outcome, Rectangle, Row, Turn,
    },
    layout::with_layout,
    reel::Reel,
};
use crate::tree::{observer::Verdict, skeleton::Skeleton};

pub struct Packed {
    pub texts: Vec<String>,
    pub lists: Vec<Vec<u32>>,
    /// The surviving frames, end to end.
    pub frames: Vec<u32>,
    pub abandoned: Vec<u32>,
}

pub fn pack(reel: &Reel) -> Packed {
    let mut packer = Packer::default();
    let frames = packer.numbers(reel.frames());
    let abandoned = packer.numbers(reel.abandoned());
    Packed {
        texts: in_order(packer.texts),
        lists: in_order(packer.lists),
        frames,
        abandoned,
    }
}

#[derive(Default)]
struct Packer {
    texts: HashMap<String, u32>,
    lists: HashMap<Vec<u32>, u32>,
    /// The trees that are in `lists` already, by address.
    trees: HashMap<*const Skeleton, u32>,
    /// The lists that are being written, innermost last and end to end.
    open: Vec<u32>,
}

impl Packer {
    fn numbers<T: Pack>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<u32> {
        let start = self.open.len();
        items.into_iter().for_each(|item| item.pack(self));
        self.open.split_off(start)
    }

    fn list<T: Pack>(&mut self, items: impl IntoIterator<Item = T>) -> u32 {
        let numbers = self.numbers(items);
        place(&mut self.lists, &numbers[..])
    }
}

fn place<K, Q>(table: &mut HashMap<K, u32>, key: &Q) -> u32
where
    K: Borrow<Q> + Hash + Eq + for<'a> From<&'a Q>,
    Q: Hash + Eq + ?Sized,
{
    table.get(key).copied().unwrap_or_else(|| {
        let next = u32::try_from(table.len()).expect("a recording has fewer than 2^32 parts");
        table.insert(key.into(), next);
        next
    })
}

fn in_order<K>(table: HashMap<K, u32>) -> Vec<K> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_unstable_by_key(|&(_, place)| place);
    entries.into_iter().map(|(key, _)| key).collect()
}

trait Pack {
    fn pack(&self, packer: &mut Packer);
}

/// Writes each of the values in turn.
macro_rules! put {
    ($packer:ident: $($value:expr),*) => {{ $($value.pack($packer);)* }};
}

macro_rules! pack_layout {
    (
        structs: $($struct:ident { $($field:ident $(@ $since:literal)?),* })*;
        enums: $($enum:ident { $($number:literal $variant:ident { $($part:ident $(@ $part_since:literal)?),* })* })*
    ) => {
        $(impl Pack for $struct {
            fn pack(&self, packer: &mut Packer) {
                put!(packer: $(self.$field),*);
            }
        })*

        $(impl Pack for $enum {
            fn pack(&self, packer: &mut Packer) {
                match self {
                    $(Self::$variant { $($part),* } => put!(packer: $number $(, $part)*),)*
                }
            }
        })*

        /// The names of each enum's variants, by number.
        pub const VARIANTS: &[(&str, &[&str])] = &[$((stringify!($enum), &[$(stringify!($variant)),*])),*];
    };
}

with_layout!(pack_layout);

impl Pack for u32 {
    fn pack(&self, packer: &mut Packer) {
        packer.open.push(*self);
    }
}

impl Pack for Bytes {
    fn pack(&self, _: &mut Packer) {}
}

impl Pack for bool {
    fn pack(&self, packer: &mut Packer) {
        put!(packer: u32::from(*self));
    }
}

impl Pack for str {
    fn pack(&self, packer: &mut Packer) {
        put!(packer: place(&mut packer.texts, self));
    }
}

impl Pack for Arc<str> {
    fn pack(&self, packer: &mut Packer) {
        put!(packer: (**self));
    }
}

impl<T: Pack + ?Sized> Pack for &T {
    fn pack(&self, packer: &mut Packer) {
        put!(packer: (**self));
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, packer: &mut Packer) {
        match self {
            None => put!(packer: 0),
            Some(value) => put!(packer: 1, value),
        }
    }
}

impl<T: Pack> Pack for List<T> {
    fn pack(&self, packer: &mut Packer) {
        put!(packer: packer.list(&**self));
    }
}

/// The numbers are texts, which holds any float exactly in any format.
impl Pack for Rectangle {
    fn pack(&self, packer: &mut Packer) {
        let [x, y, width, height] = self.area.map(|number| number.to_string());
        put!(packer: self.name, x, y, width, height);
    }
}

/// The tree is a list of its nodes.
impl Pack for Decision {
    fn pack(&self, packer: &mut Packer) {
        let address = Arc::as_ptr(&self.tree);
        let tree = packer.trees.get(&address).copied().unwrap_or_else(|| {
            let list = packer.list((0..self.tree.len()).map(|index| Node(&self.tree, index)));
            packer.trees.insert(address, list);
            list
        });
        put!(packer: tree, (self.reached as u32), self.answers, self.seen);
    }
}

struct Node<'a>(&'a Skeleton, usize);

impl Pack for Node<'_> {
    fn pack(&self, packer: &mut Packer) {
        let Self(tree, node) = *self;
        let parent = tree.parent(node).map(|parent| parent as u32);
        put!(packer: tree.name(node), parent, tree.source(node));
    }
}
