//! A context that keeps a log, and a few behaviours that write to it.

use std::{
    fmt::Debug,
    panic::{AssertUnwindSafe, catch_unwind},
};

use decision_tree::{Behavior, Step, behavior};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub frame: u32,
    pub alarm: bool,
    pub log: Vec<String>,
}

impl World {
    pub fn note(&mut self, event: impl ToString) {
        self.log.push(event.to_string());
    }
}

behavior!(
    /// Yields `first`, `first + 1` and so on, `frames` times, and returns `frames`.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub fn count(_: &World, first: u32, frames: u32) -> Yields<u32, u32> {
        for n in first..first + frames {
            yield n;
        }
        frames
    }

    /// The same, with its start and its clean-up in the log.
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub fn noisy(cx: &mut World, first: u32, frames: u32) -> Yields<u32, u32> {
        cx.note(format_args!("start {first}"));
        defer! { cx.note(format_args!("end {first}")); }
        count(first, frames).await
    }
);

/// Plays to the end, advancing `frame` after each action.
pub fn play<B: Behavior<World>>(mut agent: B, world: &mut World) -> (Vec<B::Yield>, B::Return) {
    let mut actions = Vec::new();
    loop {
        match agent.resume(world) {
            Step::Yield(action) => actions.push(action),
            Step::Done(value) => return (actions, value),
        }
        world.frame += 1;
        assert!(actions.len() < 10_000, "it never ends");
    }
}

pub fn actions<B: Behavior<World>>(agent: B) -> Vec<B::Yield> {
    play(agent, &mut World::default()).0
}

pub fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action))
        .err()
        .expect("it should panic");
    let text = payload.downcast_ref::<&str>().map(ToString::to_string);
    text.or_else(|| payload.downcast_ref().cloned())
        .expect("a panic with a message")
}

/// Checks that a save in each format, made on any frame, equals the state and plays on alike.
pub fn restore_at_every_frame<B>(mut agent: B)
where
    B: Behavior<World, Yield: PartialEq + Debug, Return: PartialEq + Debug>,
    B: Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
    let mut world = World::default();
    let rest = |agent: B, mut world: World| (play(agent, &mut world), world);
    while !agent.is_done() {
        let (text, bytes) = (
            serde_json::to_string(&agent).unwrap(),
            postcard::to_allocvec(&agent).unwrap(),
        );
        for loaded in [
            serde_json::from_str::<B>(&text).unwrap(),
            postcard::from_bytes(&bytes).unwrap(),
        ] {
            assert_eq!(loaded, agent);
            assert_eq!(
                rest(loaded, world.clone()),
                rest(agent.clone(), world.clone())
            );
        }
        agent.tick(&mut world);
        world.frame += 1;
    }
}
