//! One job at two sizes, the second ten times the first.

use std::hint::black_box;

use decision_tree::{Behavior, DecisionTree, DecisionTreeBuilder, behavior, roll};

use crate::{
    contest::{Contestant, Contests, contestant, digest},
    dude,
};

const OPERATIONS: usize = 1000;

pub fn enter(contests: &mut Contests) {
    contests.compare(
        "a tick, by crowd",
        vec![
            dude::ours("10,000 agents", 10_000),
            dude::ours("100,000 agents", 100_000),
        ],
    );
    contests.compare(
        "a decision, by depth",
        vec![deep("10 levels", 10), deep("100 levels", 100)],
    );
    contests.compare(
        "a decision, by width",
        vec![
            wide("10 children", 10),
            wide("100 children", 100),
            wide("1,000 children", 1000),
        ],
    );

    macro_rules! nest {
        ($child:expr;) => { $child };
        ($child:expr; $_:tt $($more:tt)*) => { nest!(guarded($child); $($more)*) };
    }
    let shallow = nest!(counting(); 1 2);
    let nested = nest!(counting(); 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
    contests.race(
        "a tick, by nesting",
        vec![ticking("2 parents", shallow), ticking("20 parents", nested)],
    );
}

behavior!(
    fn counting(_: &bool) -> Yields<u8> {
        loop {
            for n in 0..100 {
                yield n;
            }
        }
    }

    fn guarded<B: Behavior<bool, Yield = u8>>(alarm: &mut bool, child: B) -> Yields<u8> {
        // Each parent asks for itself; the optimiser would merge equal guards.
        child.until(|| *black_box(&*alarm)).await;
    }
);

fn ticking(
    name: &'static str,
    agent: impl Behavior<bool, Yield = u8> + Clone + 'static,
) -> Contestant {
    let mut agents = vec![agent; OPERATIONS];
    contestant(name, OPERATIONS, move || {
        let mut alarm = black_box(false);
        digest(
            agents
                .iter_mut()
                .map(|agent| agent.tick(&mut alarm).expect("it never ends").into()),
        )
    })
}

fn deep(name: &'static str, levels: usize) -> Contestant {
    let go_on = |state: &usize| {
        if *state == usize::MAX {
            "Stop"
        } else {
            "Go on"
        }
    };
    let mut builder = DecisionTreeBuilder::begin("Go on", go_on).add_leaf("Stop", |_| 0);
    for _ in 1..levels {
        builder = builder.add_node("Go on", go_on).add_leaf("Stop", |_| 0);
    }
    deciding(
        name,
        builder
            .add_leaf("Go on", |_| 1)
            .build()
            .expect("it is well formed"),
        1,
    )
}

fn wide(name: &'static str, children: u32) -> Contestant {
    let names: Vec<&'static str> = (0..children)
        .map(|child| &*format!("Move {child}").leak())
        .collect();
    let answers = names.clone();
    let mut builder = DecisionTreeBuilder::begin("Pick", move |state: &usize| answers[*state]);
    for (child, name) in (0..).zip(names) {
        builder = builder.add_leaf(name, move |_| child);
    }
    deciding(name, builder.build().expect("it is well formed"), children)
}

fn deciding(name: &'static str, tree: DecisionTree<usize, u64>, choices: u32) -> Contestant {
    let mut states: Vec<_> = (0..OPERATIONS as u64)
        .map(|n| roll([n], choices) as usize)
        .collect();
    contestant(name, OPERATIONS, move || {
        digest(states.iter_mut().map(|state| tree.run(state)))
    })
}
