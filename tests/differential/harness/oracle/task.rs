//! A running twin, alone or under adapters.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
};

use super::stage::{Path, Stage};

/// Something that can be a child. `path` leads to the context that it is given.
pub(super) trait Child<Y, R> {
    /// Runs one frame, which ends in the return value or else an action.
    fn step(&mut self, path: &Path) -> Result<R, Y>;
    fn cancel(&mut self, path: &Path);
}

/// A child, until it ends. Dropping it cancels it.
pub struct Task<'a, Y, R> {
    pub(super) stage: &'a Stage,
    child: Option<Box<dyn Child<Y, R> + 'a>>,
    is_owned: bool,
}

impl<'a, Y, R> Task<'a, Y, R> {
    pub(super) fn new(stage: &'a Stage, child: Option<Box<dyn Child<Y, R> + 'a>>) -> Self {
        Self {
            stage,
            child,
            is_owned: true,
        }
    }

    pub fn step(&mut self, path: &Path) -> Result<R, Y> {
        let step = self.child.as_mut().expect("not finished").step(path);
        self.child.take_if(|_| step.is_ok());
        step
    }

    pub(super) fn cancel(&mut self, path: &Path) {
        if let Some(mut child) = self.child.take() {
            child.cancel(path);
        }
    }

    pub fn is_done(&self) -> bool {
        self.child.is_none()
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

    /// `&mut child`.
    pub fn lend(&mut self) -> Task<'_, Y, R> {
        let (stage, is_running) = (self.stage, !self.is_done());
        Task::new(stage, is_running.then(|| Box::new(Lent(self)) as _))
    }
}

impl<R> Future for Task<'_, u32, R> {
    type Output = R;

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<R> {
        let stage = self.stage;
        let step = self.step(&stage.focus());
        stage.action.set(step.as_ref().err().copied());
        step.map_or(Poll::Pending, Poll::Ready)
    }
}

impl<Y, R> Iterator for Task<'_, Y, R> {
    type Item = Y;

    fn next(&mut self) -> Option<Y> {
        if self.is_done() {
            None
        } else {
            self.step(&self.stage.focus()).err()
        }
    }
}

impl<Y, R> Drop for Task<'_, Y, R> {
    fn drop(&mut self) {
        if self.is_owned {
            self.cancel(&self.stage.focus());
        } else {
            std::mem::forget(self.child.take());
        }
    }
}

impl Stage {
    pub fn spawn<'a, R: 'a>(&'a self, future: impl Future<Output = R> + 'a) -> Task<'a, u32, R> {
        let body = Body {
            stage: self,
            future: Some(Box::pin(future)),
        };
        Task::new(self, Some(Box::new(body)))
    }
}

struct Body<'a, R> {
    stage: &'a Stage,
    future: Option<Pin<Box<dyn Future<Output = R> + 'a>>>,
}

impl<R> Child<u32, R> for Body<'_, R> {
    fn step(&mut self, path: &Path) -> Result<R, u32> {
        let future = self.future.as_mut().expect("not cancelled").as_mut();
        let poll = || future.poll(&mut Context::from_waker(Waker::noop()));
        match self.stage.focused_on(path, poll) {
            Poll::Ready(value) => Ok(value),
            Poll::Pending => Err(self.stage.action.take().expect("only an action waits")),
        }
    }

    fn cancel(&mut self, path: &Path) {
        self.stage.focused_on(path, || self.future = None);
    }
}

struct Lent<'l, 'a, Y, R>(&'l mut Task<'a, Y, R>);

impl<Y, R> Child<Y, R> for Lent<'_, '_, Y, R> {
    fn step(&mut self, path: &Path) -> Result<R, Y> {
        self.0.step(path)
    }

    /// It is only paused.
    fn cancel(&mut self, _: &Path) {}
}
