//! Plays a behaviour and its twin side by side.

use std::{
    fmt::Debug,
    hash::{BuildHasher, Hash, RandomState},
};

use decision_tree::{Behavior, Step};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    oracle::{Stage, Task},
    world::World,
};

const WORLDS: u64 = 6;
const MOST_FRAMES: usize = 200;
const SOURCE: &str = concat!(env!("OUT_DIR"), "/bodies.rs");

type Twin<R> = for<'a> fn(&'a Stage, u32, String) -> Task<'a, R>;

pub fn compare<B, R>(ours: fn(u32, String) -> B, twin: Twin<R>)
where
    B: Behavior<World, Yield = u32, Return = R>
        + Clone
        + Debug
        + Eq
        + Hash
        + Serialize
        + DeserializeOwned,
    R: Debug + PartialEq + 'static,
{
    for seed in 0..WORLDS {
        let (number, text) = (seed as u32, format!("p{seed}"));
        let (mut world, stage) = (World::new(seed), Stage::new(World::new(seed)));
        let (mut agent, mut task) = (
            ours(number, text.clone()),
            twin(&stage, number, text.clone()),
        );
        for frame in 0..MOST_FRAMES {
            let place = format!("world {seed}, frame {frame}, of {SOURCE}");
            agent = reloaded(&agent, frame, &place);

            let (mut cancelled, mut aftermath) = (agent.clone(), world.clone());
            cancelled.cancel(&mut aftermath);
            assert_eq!(
                aftermath,
                dropped_after(frame, seed, twin),
                "cancelling in {place}"
            );
            assert!(cancelled.is_done(), "cancelling in {place}");
            reloaded(&cancelled, frame, &place);
            if task.is_done() {
                assert_eq!(agent, cancelled, "finished in {place}");
                break;
            }

            world.advance();
            stage.world.borrow_mut().advance();
            let expected = task.step().map_or_else(Step::Yield, Step::Done);
            assert_eq!(
                (agent.resume(&mut world), &world),
                (expected, &*stage.world.borrow()),
                "in {place}"
            );
            assert_eq!(agent.is_done(), task.is_done(), "in {place}");
        }
    }
}

/// The world once the twin has run for `frames` and been dropped. A future cannot be cloned, so it
/// runs from the start.
fn dropped_after<R: 'static>(frames: usize, seed: u64, twin: Twin<R>) -> World {
    let stage = Stage::new(World::new(seed));
    let mut task = twin(&stage, seed as u32, format!("p{seed}"));
    for _ in 0..frames {
        stage.world.borrow_mut().advance();
        task.next();
    }
    drop(task);
    stage.world.into_inner()
}

/// Copies `agent` in each way, and returns the copies in turn to play on with.
fn reloaded<B: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned>(
    agent: &B,
    frame: usize,
    place: &str,
) -> B {
    let json = serde_json::to_string(agent).expect(place);
    let bytes = postcard::to_allocvec(agent).expect(place);
    let copies: [B; 3] = [
        agent.clone(),
        serde_json::from_str(&json).expect(place),
        postcard::from_bytes(&bytes).expect(place),
    ];
    let hasher = RandomState::new();
    for copy in &copies {
        assert_eq!(copy, agent, "reloading {json} in {place}");
        assert_eq!(
            hasher.hash_one(copy),
            hasher.hash_one(agent),
            "hashing {json} in {place}"
        );
    }
    copies[frame % copies.len()].clone()
}
