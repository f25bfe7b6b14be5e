//! The generated type: its names, generics, derives and reports.

use std::{collections::HashSet, fmt::Debug};

use decision_tree::{Behavior, Progress, Step, behavior};

use crate::fixtures::{Count, World, actions, count, noisy, panic_message, play};

#[test]
fn the_constructor_runs_nothing() {
    let mut world = World::default();
    let mut agent = noisy(1, 1);
    assert!(!agent.is_done());
    assert_eq!(agent.resume(&mut world), Step::Yield(1));
    assert_eq!(world.log, ["start 1"]);
    assert_eq!(agent.resume(&mut world), Step::Done(1));
    assert!(agent.is_done());
}

#[test]
fn resuming_a_finished_behaviour_panics_with_its_name() {
    let mut agent: Count = count(0, 0);
    assert_eq!(agent.tick(&World::default()), None);
    assert!(
        panic_message(|| agent.resume(&World::default())).contains("`count` was resumed after")
    );
}

struct View<'a> {
    health: &'a mut u32,
    damage: &'a u32,
}

behavior!(
    fn bleed(cx: &mut View<'_>) -> Yields<u32> {
        while *cx.health > 0 {
            *cx.health -= cx.damage;
            yield *cx.health;
        }
    }

    fn bleed_twice<'a>(cx: &mut View<'a>) -> Yields<u32> {
        bleed().limit(2).await;
    }
);

#[test]
fn a_context_may_borrow_something_else_on_each_call() {
    let mut agent: BleedTwice = bleed_twice();
    let (mut health, mut seen) = (10, Vec::new());
    for damage in 1..=3 {
        seen.push(agent.tick(&mut View {
            health: &mut health,
            damage: &damage,
        }));
    }
    assert_eq!(seen, [Some(9), Some(7), None]);
}

trait Clock {
    fn now(&self) -> u32;
}

struct NotClone(u32);

impl Clock for NotClone {
    fn now(&self) -> u32 {
        self.0
    }
}

behavior!(
    #[derive(PartialEq)]
    fn repeat<T: Clone, const N: usize>(_: &World, item: T) -> Yields<T> {
        for _ in 0..N {
            yield item.clone();
        }
    }

    fn twice<B>(cx: &mut World, first: B) -> Yields<B::Yield>
    where
        B: Behavior<World> + Clone,
        B::Yield: Clone + Default,
    {
        let second: B = first.clone();
        first.await;
        repeat::<B::Yield, 1>(Default::default()).await;
        second.await;
    }

    #[derive(Copy, PartialEq)]
    fn read<C: Clock + ?Sized>(cx: &C) -> Yields<u32> {
        yield cx.now();
    }

    fn read_any(cx: &dyn Clock) -> Yields<u32> {
        yield cx.now();
    }

    fn spell<'a>(_: &World, word: &'a [char], (from, to): (usize, usize)) -> Yields<char> {
        let part: &'a [char] = &word[from..to];
        for &letter in part {
            yield letter;
        }
    }
);

#[test]
fn generics_work() {
    assert_eq!(actions(repeat::<_, 2>("a".to_owned())), ["a", "a"]);
    assert_eq!(repeat::<u8, 2>(1), repeat(1).clone());
    assert_eq!(actions(twice(count(5, 2))), [5, 6, 0, 5, 6]);
    let word = vec!['p', 'a', 'r', 'r', 'y'];
    assert_eq!(actions(spell(&word, (1, 3))), ['a', 'r']);
}

#[test]
fn a_context_need_not_be_clone_debug_or_sized() {
    fn is_plain_data(_: impl Copy + Debug + PartialEq) {}
    let mut agent = read::<NotClone>();
    is_plain_data(agent);
    assert_eq!(agent.tick(&NotClone(7)), Some(7));
    assert_eq!(read_any().tick(&NotClone(8)), Some(8));
}

mod moves {
    use crate::fixtures::World;

    decision_tree::behavior!(
        pub(super) fn jab(_: &World) -> Yields<u32> {
            yield 1;
        }

        pub(in crate::signatures) fn r#move(_: &World) -> Yields<u32> {
            yield 2;
        }
    );
}

mod guard {
    pub const FRAMES: u32 = 2;
}

behavior!(
    fn guard(_: &World) -> Yields<u32> {
        count(7, guard::FRAMES).await;
    }
);

#[test]
fn children_are_found_by_path_import_or_typed_local() {
    use moves::jab as punch;
    behavior!(
        fn all(_: &World) -> Yields<u32> {
            punch().await;
            moves::r#move().await;
            let beside_a_module: Guard = guard();
            beside_a_module.await;
            inner().await;
        }

        fn inner(_: &World) -> Yields<u32> {
            yield 9;
        }
    );
    assert_eq!(actions(all()), [1, 2, 7, 8, 9]);
}

#[test]
fn a_type_that_the_function_uses_keeps_its_name() {
    #[derive(Debug, PartialEq)]
    enum Plan {
        Rush,
    }
    #[derive(Debug, PartialEq)]
    struct Action;
    struct Stunned;
    behavior!(
        fn plan(_: &World) -> Yields<bool> {
            yield Some(Plan::Rush).is_some();
        }

        fn action(_: &World) -> Yields<Action> {
            yield Action;
        }

        fn stunned(_: &World) -> Yields<usize> {
            yield size_of::<Stunned>();
        }
    );
    assert_eq!(actions::<StunnedBehavior>(stunned()), [0]);
    let agents: (PlanBehavior, ActionBehavior) = (plan(), action());
    assert_eq!(
        (actions(agents.0), actions(agents.1)),
        (vec![true], vec![Action])
    );
}

#[test]
fn derives_follow_cfg_attr() {
    behavior!(
        #[cfg_attr(
            test,
            cfg_attr(all(), derive(PartialEq, Eq, Hash)),
            derive(Clone, Debug)
        )]
        #[cfg_attr(not(test), derive(Copy, NoSuchDerive))]
        fn holds(_: &World, text: String) -> Yields<usize> {
            yield text.len();
        }

        #[cfg(not(test))]
        fn holds(_: &NoSuchType) -> Yields<u8> {}
    );
    let distinct: HashSet<_> = ["a", "b", "a"].map(|text| holds(text.to_owned())).into();
    assert_eq!(distinct.len(), 2);
}

#[test]
fn agents_in_one_position_are_equal_whatever_they_held_before() {
    behavior!(
        #[derive(PartialEq)]
        fn forget(cx: &World, a: u8, b: u8, c: u8, d: u8, e: u8, turns: u32) -> Yields<u8> {
            for _ in 0..9 {
                if cx.frame == turns {
                    break;
                }
                yield 0;
            }
            if cx.alarm {
                yield a + b + c + d + e;
            }
            yield 1;
        }
    );
    let at_the_last_yield = |mut agent: Forget| {
        let mut world = World::default();
        while agent.tick(&world) != Some(1) {
            world.frame += 1;
        }
        agent
    };
    assert_eq!(
        at_the_last_yield(forget(1, 2, 3, 4, 5, 0)),
        at_the_last_yield(forget(6, 7, 8, 9, 0, 3))
    );
    assert_ne!(forget(1, 2, 3, 4, 5, 0), forget(1, 2, 3, 4, 6, 0));
}

#[test]
fn different_behaviours_share_a_list_of_boxes() {
    let mut agents: Vec<Box<dyn Behavior<World, Yield = u32, Return = u32>>> =
        vec![Box::new(count(1, 1)), Box::new(noisy(5, 2))];
    let mut world = World::default();
    let mut frame = || {
        agents
            .iter_mut()
            .map(|agent| agent.tick(&mut world))
            .collect::<Vec<_>>()
    };
    assert_eq!([frame(), frame()], [[Some(1), Some(5)], [None, Some(6)]]);
    assert_eq!(
        agents.iter().map(Progress::is_done).collect::<Vec<_>>(),
        [true, false]
    );
    assert_eq!(play(agents.remove(1), &mut world), (vec![], 2));
}

const NAME_LINE: u32 = line!() + 2;
behavior!(
    fn report(cx: &mut World, patience: u8) -> Yields<u32> {
        let word: &'static str = "hi";
        for _ in count(0, 1) {
            noisy(3, 2).await;
        }
        cx.note(format_args!("{patience} {word}"));
    }
);

#[test]
fn the_backtrace_lists_running_behaviours_outermost_first() {
    let (mut agent, mut world) = (report(4), World::default());
    assert_eq!(
        agent.backtrace().to_string(),
        format!("report at {}:{NAME_LINE}", file!())
    );

    agent.tick(&mut world);
    let trace = agent.backtrace();
    let names: Vec<_> = trace.frames().iter().map(|frame| frame.name()).collect();
    assert_eq!(names, ["report", "count", "noisy", "count"]);
    assert_eq!(trace.frames()[0].line(), NAME_LINE + 3);
    let innermost = trace.frames()[3];
    assert!(innermost.file().ends_with("fixtures.rs"));
    let source = include_str!("fixtures.rs")
        .lines()
        .nth(innermost.line() as usize - 1);
    assert_eq!(source.map(str::trim), Some("yield n;"));

    agent.cancel(&mut world);
    assert_eq!(agent.backtrace().frames(), []);
}

#[test]
fn debug_shows_locals_under_their_names() {
    let (mut agent, mut world) = (report(4), World::default());
    assert_eq!(format!("{agent:?}"), "Report (not started) { patience: 4 }");
    agent.tick(&mut world);
    let expected = format!(
        "Report (line {}) {{ patience: 4, word: \"hi\", child: Count (line",
        NAME_LINE + 3
    );
    assert!(format!("{agent:?}").starts_with(&expected), "{agent:?}");
    agent.cancel(&mut world);
    assert_eq!(format!("{agent:?}"), "Report (done)");
}
