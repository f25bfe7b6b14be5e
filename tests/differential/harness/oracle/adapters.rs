//! `until`, `limit`, `with` and `map_yield`.
//!
//! Only a body moves the stage's focus, so the closures here see the context of the parent.

use super::{
    stage::Path,
    task::{Child, Task},
};
use crate::world::World;

type Stepper<'a, T, Y, R> = Box<dyn FnMut(&mut T, &Path) -> Result<R, Y> + 'a>;

/// A child with another way of taking a step.
struct Stepped<'a, T, Y, R>(T, Stepper<'a, T, Y, R>);

impl<'a, A, B, Y, R> Child<Y, R> for Stepped<'a, Task<'a, A, B>, Y, R> {
    fn step(&mut self, path: &Path) -> Result<R, Y> {
        self.1(&mut self.0, path)
    }

    fn cancel(&mut self, path: &Path) {
        self.0.cancel(path);
    }
}

/// A child in the part of its context that the closure numbers.
struct With<'a, Y, R>(Task<'a, Y, R>, Box<dyn Fn(&World) -> u32 + 'a>);

impl<Y, R> With<'_, Y, R> {
    fn narrow(&self, path: &Path) -> Vec<u32> {
        [path, &[self.1(&self.0.stage.part(path))]].concat()
    }
}

impl<Y, R> Child<Y, R> for With<'_, Y, R> {
    fn step(&mut self, path: &Path) -> Result<R, Y> {
        self.0.step(&self.narrow(path))
    }

    fn cancel(&mut self, path: &Path) {
        self.0.cancel(&self.narrow(path));
    }
}

impl<'a, Y: 'a, R: 'a> Task<'a, Y, R> {
    pub(super) fn stepped<A: 'a, B: 'a>(self, step: Stepper<'a, Self, A, B>) -> Task<'a, A, B> {
        let (stage, is_running) = (self.stage, !self.is_done());
        let child: Box<dyn Child<A, B>> = Box::new(Stepped(self, step));
        Task::new(stage, is_running.then_some(child))
    }

    pub fn with(self, part: impl Fn(&World) -> u32 + 'a) -> Self {
        let (stage, is_running) = (self.stage, !self.is_done());
        let child: Box<dyn Child<Y, R>> = Box::new(With(self, Box::new(part)));
        Task::new(stage, is_running.then_some(child))
    }

    pub fn map_yield<A: 'a>(self, mut change: impl FnMut(Y) -> A + 'a) -> Task<'a, A, R> {
        self.stepped(Box::new(move |child, path| {
            child
                .step(path)
                .map_err(&mut change as &mut dyn FnMut(Y) -> A)
        }))
    }

    /// Stands before the first guard, since any number of them give one `Option`.
    pub fn guarded(self) -> Task<'a, Y, Option<R>> {
        // A `for` asks its guards even if the child had finished before the loop.
        let step: Stepper<Self, _, _> = Box::new(|child, path| match child.is_done() {
            true => Ok(None),
            false => child.step(path).map(Some),
        });
        Task::new(self.stage, Some(Box::new(Stepped(self, step))))
    }
}

impl<'a, Y: 'a, R: 'a> Task<'a, Y, Option<R>> {
    pub fn until(self, mut stop: impl FnMut() -> bool + 'a) -> Self {
        self.stepped(Box::new(move |child, path| {
            if stop() {
                child.cancel(path);
                Ok(None)
            } else {
                child.step(path)
            }
        }))
    }

    pub fn limit(self, frames: u32) -> Self {
        let mut steps = 0..frames;
        self.until(move || steps.next().is_none())
    }
}
