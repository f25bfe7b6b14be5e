//! Released saves of groups, enums and input tables. Never change the files in `tests/golden`.

use decision_tree::behavior;
use serde::{Deserialize, Serialize};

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
);

/// The agent on every frame, from before its first tick until it has finished.
fn agents() -> Vec<Composed> {
    let (mut agents, mut world) = (vec![composed(vec![60], (1, [0]))], World::default());
    while let Some(mut next) = agents.last().filter(|last| !last.is_done()).cloned() {
        next.tick(&mut world);
        world.frame += 1;
        agents.push(next);
    }
    agents
}

#[test]
fn the_golden_saves_load_and_are_what_is_written() {
    let (text, bytes) = (
        include_str!("../golden/composed.jsonl"),
        include_bytes!("../golden/composed.postcard"),
    );
    let loaded: Vec<Composed> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let written: String = agents()
        .iter()
        .map(|it| serde_json::to_string(it).unwrap() + "\n")
        .collect();
    assert_eq!((loaded, &*written), (agents(), text));
    assert_eq!(
        postcard::from_bytes::<Vec<Composed>>(bytes).unwrap(),
        agents()
    );
    assert_eq!(postcard::to_allocvec(&agents()).unwrap(), bytes);
    restore_at_every_frame(agents().remove(0));
}
