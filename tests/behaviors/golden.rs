//! Released saves of groups, enums and input tables. Never change the files in `tests/golden`.

use std::fmt::Debug;

use decision_tree::{Behavior, Step, behavior};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::fixtures::{Count, Noisy, World, count, noisy, restore_at_every_frame};

type Path = Vec<u32>;
const STEPS: [u32; 4] = [1, 2, 3, 4];

behavior!(
    #[derive(PartialEq, Serialize, Deserialize)]
    type Each;

    enum Move {
        Count,
        Noisy,
    }

    /// Holds each of the keys that the macro adds. Its shape is frozen.
    #[save_version(3)]
    fn composed(cx: &mut World, path: Path, (n, [row]): (usize, [usize; 1])) -> Yields<u32> {
        let (chosen, row): (Move, usize) = (noisy(10, 1).into(), row);
        join!(chosen, race!(count(20, 2), count(30, 9).limit(5)))
            .map_yield(|_| 0)
            .await;
        for (a, _) in join!(count(40, 2), count(50, 1)) {
            yield a.unwrap_or(0);
        }
        for (a, b) in [STEPS][row][n..=n + 2]
            .iter()
            .skip(n)
            .step_by(n)
            .take(n)
            .zip(cx.frame..)
        {
            yield 0;
            yield a + b;
        }
        for step in path {
            yield 0;
            yield step;
        }
        for line in each!(&cx.log) {
            yield line.len() as u32;
        }
    }

    /// Waits for its last lane with every form of an ended one. Its shape is frozen.
    fn joined(_: &World) -> Yields<u32, Endings> {
        join!(
            count(10, 1).limit(9),
            count(20, 9).limit(1),
            rest().limit(9),
            race!(count(30, 9), count(40, 9).limit(2)),
            count(50, 3)
        )
        .map_yield(|_| 0)
        .await
    }

    fn rest(_: &World) -> Yields<u32> {}
);

type Guarded = Option<u32>;
type Endings = (
    Guarded,
    Guarded,
    Option<()>,
    (Option<u32>, Option<Guarded>),
    u32,
);

/// The agent on every frame, from before its first tick until it has finished.
fn every_frame<B: Behavior<World> + Clone>(agent: B) -> Vec<B> {
    let (mut agents, mut world) = (vec![agent], World::default());
    while let Some(mut next) = agents.last().filter(|last| !last.is_done()).cloned() {
        next.tick(&mut world);
        world.frame += 1;
        agents.push(next);
    }
    agents
}

/// Checks that the saves of `agent` on every frame are `text` and `bytes`, and that those load.
fn assert_pinned<B>(agent: B, text: &str, bytes: &[u8])
where
    B: Behavior<World, Yield: PartialEq + Debug, Return: PartialEq + Debug>,
    B: Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
    let agents = every_frame(agent.clone());
    let loaded: Vec<B> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let written: String = agents
        .iter()
        .map(|it| serde_json::to_string(it).unwrap() + "\n")
        .collect();
    assert_eq!((&loaded, &*written), (&agents, text));
    assert_eq!(postcard::from_bytes::<Vec<B>>(bytes).unwrap(), agents);
    assert_eq!(postcard::to_allocvec(&agents).unwrap(), bytes);
    restore_at_every_frame(agent);
}

#[test]
fn the_golden_saves_load_and_are_what_is_written() {
    assert_pinned(
        composed(vec![60], (1, [0])),
        include_str!("../golden/composed.jsonl"),
        include_bytes!("../golden/composed.postcard"),
    );
}

#[test]
fn a_golden_join_remembers_how_each_lane_ended() {
    let text = include_str!("../golden/joined.jsonl");
    assert_pinned(joined(), text, include_bytes!("../golden/joined.postcard"));

    let last_running = text.lines().nth_back(1).unwrap();
    let mut loaded: Joined = serde_json::from_str(last_running).unwrap();
    assert_eq!(
        loaded.resume(&World::default()),
        Step::Done((Some(1), None, Some(()), (None, Some(None)), 3))
    );
}
