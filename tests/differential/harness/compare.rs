//! Plays a behaviour and its twin side by side.

use std::{
    fmt::Debug,
    hash::{BuildHasher, Hash, RandomState},
    thread,
};

use decision_tree::{Behavior, Step};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    oracle::{OnDrop, Stage, Task},
    recording::{Watcher, unrecorded},
    world::World,
};

const WORLDS: u64 = 6;
const MOST_FRAMES: usize = 200;
const SOURCE: &str = concat!(env!("OUT_DIR"), "/bodies.rs");

pub type Twin<R> = for<'a> fn(&'a Stage, u32, String) -> Task<'a, u32, R>;

pub trait PlainData: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + Eq + Hash + Serialize + DeserializeOwned> PlainData for T {}

/// `replay` is the command to print if they differ, or if either panics.
pub fn compare<B, R>(ours: fn(u32, String) -> B, twin: Twin<R>, replay: &str)
where
    B: Behavior<World, Yield = u32, Return = R> + PlainData,
    R: Debug + PartialEq + 'static,
{
    let _advice = OnDrop(|| {
        if thread::panicking() {
            eprintln!("to replay this body alone: {replay}");
        }
    });
    for seed in 0..WORLDS {
        let agent = ours(seed as u32, format!("p{seed}"));
        play(agent, twin, seed);
    }
}

fn play<B, R>(mut agent: B, twin: Twin<R>, seed: u64)
where
    B: Behavior<World, Yield = u32, Return = R> + PlainData,
    R: Debug + PartialEq + 'static,
{
    let (mut world, stage) = (World::new(seed), Stage::new(World::new(seed)));
    let mut task = twin(&stage, seed as u32, format!("p{seed}"));
    let mut watcher = Watcher::default();
    for frame in 0..MOST_FRAMES {
        let place = format!("world {seed}, frame {frame}, of {SOURCE}");
        agent = reloaded(&agent, frame, &place);

        let (mut cancelled, mut aftermath) = (agent.clone(), world.clone());
        let (mut watched, mut watched_world) = (agent.clone(), world.clone());
        unrecorded(&mut || cancelled.cancel(&mut aftermath));
        watcher.frame(frame, &mut || watched.cancel(&mut watched_world));
        assert_eq!(
            aftermath,
            dropped_after(frame, seed, twin),
            "cancelling in {place}"
        );
        assert_eq!(watched_world, aftermath, "recording a cancel in {place}");
        assert_eq!(watched, cancelled, "recording a cancel in {place}");
        assert!(cancelled.is_done(), "cancelling in {place}");
        reloaded(&cancelled, frame, &place);
        if task.is_done() {
            assert_eq!(agent, cancelled, "finished in {place}");
            break;
        }

        world.advance();
        stage.world.borrow_mut().advance();
        let expected = task.step(&[]).map_or_else(Step::Yield, Step::Done);
        let (mut watched, mut watched_world) = (agent.clone(), world.clone());
        let step = unrecorded(&mut || agent.resume(&mut world));
        assert_eq!(
            (&step, &world),
            (&expected, &*stage.world.borrow()),
            "in {place}"
        );
        assert_eq!(agent.is_done(), task.is_done(), "in {place}");

        let watched_step = watcher.frame(frame, &mut || watched.resume(&mut watched_world));
        assert_eq!(
            (&watched_step, &watched_world),
            (&step, &world),
            "recording {place}"
        );
        assert_eq!(watched, agent, "recording {place}");
    }
    #[cfg(feature = "record")]
    watcher.assert_saw("ours", seed);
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
fn reloaded<B: PlainData>(agent: &B, frame: usize, place: &str) -> B {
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
