//! The context, which records what a body does to it.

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
    dice: Cell<u64>,
    log: RefCell<Vec<String>>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            wind: 0,
            total: 0,
            dice: Cell::new(seed),
            log: RefCell::default(),
        }
    }

    /// Starts a frame, with an empty log.
    pub fn advance(&mut self) {
        self.wind = self.roll();
        self.log.get_mut().clear();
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
