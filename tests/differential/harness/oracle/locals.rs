//! Stand-ins for what a body can do with its locals and an `async fn` cannot.

use std::{
    cell::Cell,
    fmt::{self, Debug, Display},
};

/// `defer!`.
pub struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// A `let mut` that can change while a closure borrows it.
pub struct Watched(Cell<u32>);

impl Watched {
    pub fn new(value: u32) -> Self {
        Self(Cell::new(value))
    }

    pub fn get(&self) -> u32 {
        self.0.get()
    }

    pub fn set(&self, value: u32) {
        self.0.set(value);
    }
}

impl Debug for Watched {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Debug::fmt(&self.get(), f)
    }
}

impl Display for Watched {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(&self.get(), f)
    }
}
