//! The context, which records what a body does to it.

// A small run may not call every method.
#![allow(dead_code)]

use std::{
    cell::{Cell, RefCell},
    fmt::Debug,
};

use fastrand::Rng;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// Changes between frames.
    pub wind: u32,
    /// Needs `&mut World` to change, as the rest does not.
    pub total: u32,
    log: RefCell<Vec<String>>,
    dice: Cell<u64>,
    /// The same on every frame and in every part.
    pub script: Vec<u32>,
    /// What `with` can give to a child.
    parts: Vec<World>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        let script = (0..seed as u32 % 5).map(|step| 40 + step).collect();
        let part = |number: u64, parts| Self {
            wind: 0,
            total: 0,
            script: Vec::clone(&script),
            parts,
            dice: Cell::new(seed + 1000 * number),
            log: RefCell::default(),
        };
        let limb = part(1, vec![part(2, Vec::new()), part(3, Vec::new())]);
        part(0, vec![limb, part(4, Vec::new())])
    }

    /// One of two parts, or the whole if it has none.
    pub fn part(&self, number: u32) -> &Self {
        self.parts.get(number as usize % 2).unwrap_or(self)
    }

    pub fn part_mut(&mut self, number: u32) -> &mut Self {
        if self.parts.is_empty() {
            self
        } else {
            &mut self.parts[number as usize % 2]
        }
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = u32> + '_ {
        self.script.iter().copied()
    }

    /// A list that changes between frames, in its length too.
    pub fn gusts(&self) -> Vec<u32> {
        (self.wind..).take(self.wind as usize % 5).collect()
    }

    /// Starts a frame, with an empty log.
    pub fn advance(&mut self) {
        self.wind = self.roll();
        self.log.get_mut().clear();
        self.parts.iter_mut().for_each(Self::advance);
    }

    /// One roll too many or too few changes all that follow.
    pub fn roll(&self) -> u32 {
        let mut rng = Rng::with_seed(self.dice.get());
        let roll = rng.u32(..251);
        self.dice.set(rng.get_seed());
        roll
    }

    pub fn log(&self, site: u32, value: &dyn Debug) {
        self.log.borrow_mut().push(format!("{site}: {value:?}"));
    }

    pub fn log_value(&self, site: u32, value: impl Debug) {
        self.log(site, &value);
    }
}
