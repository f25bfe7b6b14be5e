//! What an `async fn` needs to stand in for a behaviour. None of it comes from the library, and it
//! follows the documented rules rather than the macro's code.

// A small run may not draw every construct.
#![allow(dead_code, unused_imports)]

mod adapters;
mod groups;
mod locals;
mod stage;
mod task;

pub use self::{
    groups::{Tuple, join, race},
    locals::{OnDrop, Watched},
    stage::Stage,
    task::Task,
};

/// `each!(list())`.
pub fn each<I: IntoIterator>(list: impl Fn() -> I) -> impl Iterator<Item = I::Item> {
    (0..).map_while(move |place| list().into_iter().nth(place))
}
