//! The twin's context.

use std::{
    cell::{Cell, RefCell, RefMut},
    fmt::Debug,
    future::poll_fn,
    task::Poll,
};

use crate::world::World;

/// The way from the whole world to one of its parts.
pub type Path = [u32];

/// A future keeps its arguments, so it shares the world with the test.
pub struct Stage {
    pub world: RefCell<World>,
    pub script: Vec<u32>,
    /// What the twin that is running has yielded.
    pub(super) action: Cell<Option<u32>>,
    /// Where its context is.
    focus: RefCell<Vec<u32>>,
}

impl Stage {
    pub fn new(world: World) -> Self {
        Self {
            script: world.script.clone(),
            world: RefCell::new(world),
            action: Cell::new(None),
            focus: RefCell::default(),
        }
    }

    /// `yield action`.
    pub fn pause(&self, action: u32) -> impl Future<Output = ()> {
        let mut action = Some(action);
        poll_fn(move |_| {
            self.action.set(action);
            action.take().map_or(Poll::Ready(()), |_| Poll::Pending)
        })
    }

    pub(super) fn focus(&self) -> Vec<u32> {
        self.focus.borrow().clone()
    }

    pub(super) fn focused_on<T>(&self, path: &Path, run: impl FnOnce() -> T) -> T {
        let outer = self.focus.replace(path.to_vec());
        let result = run();
        self.focus.replace(outer);
        result
    }

    pub(super) fn part(&self, path: &Path) -> RefMut<'_, World> {
        RefMut::map(self.world.borrow_mut(), |world| {
            path.iter().copied().fold(world, World::part_mut)
        })
    }

    fn context(&self) -> RefMut<'_, World> {
        self.part(&self.focus.borrow())
    }

    pub fn wind(&self) -> u32 {
        self.context().wind
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = u32> + '_ {
        self.script.iter().copied()
    }

    pub fn gusts(&self) -> Vec<u32> {
        self.context().gusts()
    }

    pub fn add_to_total(&self, amount: u32) {
        self.context().total += amount;
    }

    pub fn roll(&self) -> u32 {
        self.context().roll()
    }

    pub fn log(&self, site: u32, value: &dyn Debug) {
        self.context().log(site, value);
    }

    pub fn log_value(&self, site: u32, value: impl Debug) {
        self.log(site, &value);
    }
}
