//! What an `async fn` needs to stand in for a behaviour. None of it comes from the library.

// A small run may not draw every construct.
#![allow(dead_code)]

use std::{
    cell::{Cell, RefCell},
    fmt::{self, Debug, Display},
    future::poll_fn,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use crate::world::World;

/// The twin's context. A future keeps its arguments, so it shares the world with the test.
pub struct Stage {
    pub world: RefCell<World>,
    action: Cell<Option<u32>>,
}

impl Stage {
    pub fn new(world: World) -> Self {
        Self {
            world: RefCell::new(world),
            action: Cell::new(None),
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

    pub fn spawn<'a, R>(&'a self, future: impl Future<Output = R> + 'a) -> Task<'a, R> {
        Task {
            stage: self,
            future: Some(Box::pin(future)),
            is_owned: true,
        }
    }

    pub fn wind(&self) -> u32 {
        self.world.borrow().wind
    }

    pub fn add_to_total(&self, amount: u32) {
        self.world.borrow_mut().total += amount;
    }

    pub fn roll(&self) -> u32 {
        self.world.borrow().roll()
    }

    pub fn log(&self, site: u32, value: &dyn Debug) {
        self.world.borrow().log(site, value);
    }

    pub fn log_value(&self, site: u32, value: impl Debug) {
        self.log(site, &value);
    }
}

/// A running twin. Dropping it cancels it.
pub struct Task<'a, R> {
    stage: &'a Stage,
    future: Option<Pin<Box<dyn Future<Output = R> + 'a>>>,
    is_owned: bool,
}

impl<'a, R: 'a> Task<'a, R> {
    /// Runs one frame, which ends in the return value or else an action.
    pub fn step(&mut self) -> Result<R, u32> {
        match Pin::new(&mut *self).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => Ok(value),
            Poll::Pending => Err(self.stage.action.take().expect("only `pause` waits")),
        }
    }

    pub fn is_done(&self) -> bool {
        self.future.is_none()
    }

    /// A child in a local that nobody cancels: its guards never run.
    pub fn unowned(mut self) -> Self {
        self.is_owned = false;
        self
    }

    pub fn owned(mut self) -> Self {
        self.is_owned = true;
        self
    }

    pub fn lend(&mut self) -> Task<'_, R> {
        let is_done = self.is_done();
        let mut lent = self.stage.spawn(self);
        lent.future.take_if(|_| is_done);
        lent
    }

    pub fn guarded(mut self) -> Task<'a, Option<R>> {
        self.stage.spawn(poll_fn(move |task| match self.is_done() {
            true => Poll::Ready(None),
            false => Pin::new(&mut self).poll(task).map(Some),
        }))
    }
}

impl<'a, R: 'a> Task<'a, Option<R>> {
    pub fn until(mut self, mut stop: impl FnMut() -> bool + 'a) -> Self {
        self.stage.spawn(poll_fn(move |task| {
            if stop() {
                Poll::Ready(None)
            } else {
                Pin::new(&mut self).poll(task)
            }
        }))
    }

    pub fn limit(self, frames: u32) -> Self {
        let mut steps = 0..frames;
        self.until(move || steps.next().is_none())
    }
}

impl<R> Future for Task<'_, R> {
    type Output = R;

    fn poll(mut self: Pin<&mut Self>, task: &mut Context) -> Poll<R> {
        let poll = self
            .future
            .as_mut()
            .expect("not finished")
            .as_mut()
            .poll(task);
        self.future.take_if(|_| poll.is_ready());
        poll
    }
}

impl<'a, R: 'a> Iterator for Task<'a, R> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        if self.is_done() {
            None
        } else {
            self.step().err()
        }
    }
}

impl<R> Drop for Task<'_, R> {
    fn drop(&mut self) {
        if !self.is_owned {
            std::mem::forget(self.future.take());
        }
    }
}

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
