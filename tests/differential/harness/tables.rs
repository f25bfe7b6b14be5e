//! The lists that both kinds of body loop over.

// A small run may not draw every list.
#![allow(dead_code)]

use std::{
    collections::VecDeque,
    ops::{Deref, Range},
};

use serde::{Deserialize, Serialize};

pub type Route = Vec<u32>;
pub type Script = &'static [u32];

pub const SCRIPT: Script = &[61, 62, 63, 64, 65];
pub const ROWS: [[u32; 2]; 3] = [[1, 2], [3, 4], [5, 6]];
/// Its letters are one to four bytes long.
pub const MOTION: &str = "2é→👊";
pub const SPECIAL: Special = Special {
    name: "↓p",
    steps: [71, 72, 73, 74],
};

pub struct Special {
    pub name: &'static str,
    pub steps: [u32; 4],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Combo {
    pub steps: Vec<u32>,
}

/// Its own `iter` starts at the second element, unlike that of the slice that it derefs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ring(pub Vec<u32>);

impl Ring {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &u32> {
        self.0.iter().skip(1).chain(self.0.first())
    }
}

impl Deref for Ring {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0
    }
}

/// Up to five numbers.
pub fn span(number: u32) -> Range<u32> {
    number..number + number % 6
}

pub fn numbers(number: u32) -> Vec<u32> {
    span(number).collect()
}

/// A deque that lies in two pieces until it is copied.
pub fn wrapped(number: u32) -> VecDeque<u32> {
    let mut deque = VecDeque::from(numbers(number));
    deque.push_front(9);
    deque
}

pub fn combo(number: u32) -> Combo {
    Combo {
        steps: numbers(number),
    }
}

pub fn grid(number: u32) -> Vec<Vec<u32>> {
    span(number).take(3).map(numbers).collect()
}
