//! The constants and functions that both kinds of body use.

// A small run may not draw every word.
#![allow(dead_code, unused_imports, unused_macros)]

use std::fmt::Debug;

pub const TWO: u32 = 2;
pub const STEPS: [u32; 3] = [11, 22, 33];
pub const SLICE: &[u32] = &[5, 6];
pub const PAIRS: [(u32, i8); 2] = [(1, -1), (2, -2)];

pub struct Point {
    pub x: u32,
    pub y: u32,
}

/// A macro that `behavior!` knows nothing about.
macro_rules! twice {
    ($number:expr) => {
        mix($number, $number)
    };
}
pub(crate) use twice;

pub fn mix(first: u32, second: u32) -> u32 {
    (first * 31 + second) % 251
}

pub fn odd(number: u32) -> Option<u32> {
    (number % 2 == 1).then_some(number / 2)
}

pub fn digest(value: &dyn Debug) -> u32 {
    format!("{value:?}").bytes().map(u32::from).fold(0, mix)
}

pub fn append(text: String, number: u32) -> String {
    text + &number.to_string()
}

/// Changes a value through a reference.
pub trait Change {
    fn change(&mut self);
}

impl Change for u32 {
    fn change(&mut self) {
        *self += 1;
    }
}

impl Change for String {
    fn change(&mut self) {
        self.push('!');
    }
}

impl Change for Vec<u32> {
    fn change(&mut self) {
        self.reverse();
    }
}
