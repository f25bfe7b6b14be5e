//! `race!` and `join!`.
//!
//! Bodies only print or digest what a group gives, so here a lane's values are their `Debug` text,
//! and one piece of code serves lanes of every type.

use std::{
    array,
    fmt::{self, Debug},
};

use super::{
    stage::Path,
    task::{Child, Task},
};

pub type Lane<'a> = Task<'a, Shown, Shown>;
type Group<'a, const N: usize> = Task<'a, Tuple<N>, Tuple<N>>;

pub fn race<const N: usize>(lanes: [Lane<'_>; N]) -> Group<'_, N> {
    Task::new(lanes[0].stage, Some(Box::new(Race(lanes))))
}

pub fn join<const N: usize>(lanes: [Lane<'_>; N]) -> Group<'_, N> {
    let results = [const { None }; N];
    Task::new(lanes[0].stage, Some(Box::new(Join { lanes, results })))
}

struct Race<'a, const N: usize>([Lane<'a>; N]);

impl<const N: usize> Child<Tuple<N>, Tuple<N>> for Race<'_, N> {
    fn step(&mut self, path: &Path) -> Result<Tuple<N>, Tuple<N>> {
        let mut actions = Vec::new();
        for index in 0..N {
            match self.0[index].step(path) {
                Err(action) => actions.push(action),
                Ok(result) => {
                    self.cancel(path);
                    return Ok(Tuple::of(|lane| (lane == index).then_some(&result)));
                }
            }
        }
        Err(Tuple::of(|lane| &actions[lane]))
    }

    fn cancel(&mut self, path: &Path) {
        cancel_last_to_first(&mut self.0, path);
    }
}

struct Join<'a, const N: usize> {
    lanes: [Lane<'a>; N],
    results: [Option<Shown>; N],
}

impl<const N: usize> Child<Tuple<N>, Tuple<N>> for Join<'_, N> {
    fn step(&mut self, path: &Path) -> Result<Tuple<N>, Tuple<N>> {
        let mut actions = [const { None }; N];
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            if !lane.is_done() {
                match lane.step(path) {
                    Err(action) => actions[index] = Some(action),
                    Ok(result) => self.results[index] = Some(result),
                }
            }
        }
        if self.lanes.iter().all(Task::is_done) {
            Ok(Tuple::of(|lane| self.results[lane].take().expect("ended")))
        } else {
            Err(Tuple::of(|lane| &actions[lane]))
        }
    }

    fn cancel(&mut self, path: &Path) {
        cancel_last_to_first(&mut self.lanes, path);
    }
}

fn cancel_last_to_first(lanes: &mut [Lane], path: &Path) {
    for lane in lanes.iter_mut().rev() {
        lane.cancel(path);
    }
}

impl<'a, Y: Debug + 'a, R: Debug + 'a> Task<'a, Y, R> {
    pub fn lane(self) -> Lane<'a> {
        self.stepped(Box::new(|child, path| {
            child.step(path).map(Shown::new).map_err(Shown::new)
        }))
    }
}

/// Prints as the value that it was made from.
pub struct Shown(String);

impl Shown {
    fn new(value: impl Debug) -> Self {
        Self(format!("{value:?}"))
    }
}

impl Debug for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Prints as a tuple, with a value for each lane.
pub struct Tuple<const N: usize>(pub [Shown; N]);

impl<const N: usize> Tuple<N> {
    fn of<T: Debug>(mut value: impl FnMut(usize) -> T) -> Self {
        Self(array::from_fn(|lane| Shown::new(value(lane))))
    }
}

impl<const N: usize> Debug for Tuple<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut tuple = f.debug_tuple("");
        for value in &self.0 {
            tuple.field(value);
        }
        tuple.finish()
    }
}
