//! A started child that waits in a variable for its turn is cancelled with its parent.

use decision_tree::{Behavior, behavior};

use crate::fixtures::{Noisy, World, count, noisy, restore_at_every_frame};

behavior!(
    #[derive(PartialEq, serde::Serialize, serde::Deserialize)]
    fn later(_: &mut World, child: Noisy) -> Yields<u32> {
        yield 5;
        child.await;
    }
);

fn started(first: u32) -> Noisy {
    let mut child = noisy(first, 3);
    child.tick(&mut World::default());
    child
}

/// The log after `agent` is cancelled on each frame before its end, the one before its start too.
fn logs<B: Behavior<World> + Clone>(mut agent: B) -> Vec<String> {
    let (mut world, mut logs) = (World::default(), Vec::new());
    while !agent.is_done() {
        let (mut cancelled, mut after) = (agent.clone(), world.clone());
        cancelled.cancel(&mut after);
        cancelled.cancel(&mut after);
        assert!(cancelled.is_done());
        logs.push(after.log.join(", "));
        agent.tick(&mut world);
    }
    logs
}

#[test]
fn in_whatever_form_it_would_have_run() {
    behavior!(
        fn looped(_: &mut World, child: Noisy) -> Yields<u32> {
            yield 5;
            for n in child {
                yield n;
            }
        }

        fn renamed(_: &mut World, child: Box<Noisy>) -> Yields<u32> {
            yield 5;
            let other: Box<Noisy> = child;
            yield 6;
            other.limit(1).await;
        }

        fn generic<B: Behavior<World, Yield = u32>>(_: &mut World, mut child: B) -> Yields<u32> {
            (&mut child).limit(1).await;
            yield 5;
            child.limit(1).await;
        }

        fn lane(_: &mut World, child: Noisy) -> Yields<u32> {
            yield 5;
            race!(count(0, 2), child).map_yield(|(n, _)| n).await;
        }
    );
    assert_eq!(logs(later(started(1))), ["end 1"; 4]);
    assert_eq!(logs(looped(started(1))), ["end 1"; 4]);
    assert_eq!(logs(renamed(started(1).into())), ["end 1"; 4]);
    assert_eq!(logs(generic(started(1))), ["end 1"; 4]);
    assert_eq!(logs(lane(started(1))), ["end 1"; 4]);
    restore_at_every_frame(later(started(1)));
}

#[test]
fn however_its_parent_is_stopped() {
    behavior!(
        enum Move {
            Later,
        }

        fn stops(cx: &mut World) -> Yields<u32> {
            later(started(1)).limit(0).await;
            later(started(2)).limit(1).await;
            later(started(3)).until(|| cx.frame > 1).await;
            let chosen: Move = later(started(4)).into();
            race!(count(0, 0), chosen).map_yield(|(n, _)| n).await;
            for n in later(started(5)) {
                yield n;
                break;
            }
        }
    );
    let mut world = World::default();
    crate::fixtures::play(stops(), &mut world);
    assert_eq!(world.log, ["end 1", "end 2", "end 3", "end 4", "end 5"]);
}

#[test]
fn those_that_wait_go_first_and_the_last_declared_first() {
    behavior!(
        fn three(cx: &mut World, a: Noisy, b: Noisy) -> Yields<u32> {
            defer! { cx.note("parent"); }
            let mut c: Noisy = noisy(3, 3);
            c.tick(&mut World::default());
            a.await;
            b.await;
            c.await;
        }
    );
    let logs = logs(three(started(1), started(2)));
    assert_eq!(logs[0], "end 2, end 1");
    assert_eq!(logs[1], "end 3, end 2, end 1, parent");
    assert_eq!(logs[3], "end 1, end 3, end 2, parent");
}

#[test]
fn it_gets_the_context_that_with_would_give_it() {
    behavior!(
        fn side(_: &mut [World; 2], child: Noisy, side: usize) -> Yields<u32> {
            yield 5;
            child.with(|worlds| &mut worlds[side]).await;
        }

        fn undecided(_: &mut [World; 2], child: Noisy) -> Yields<u32> {
            let mut side: usize = 9;
            yield 5;
            side -= 8;
            child.with(|worlds| &mut worlds[side]).await;
        }
    );
    fn notes(mut agent: impl Behavior<[World; 2]>) -> [usize; 2] {
        let mut worlds = Default::default();
        agent.tick(&mut worlds);
        agent.cancel(&mut worlds);
        worlds.map(|world: World| world.log.len())
    }
    assert_eq!(notes(side(started(1), 1)), [0, 1]);
    assert_eq!(notes(undecided(started(1))), [0, 0]);
}

#[test]
fn one_that_would_not_be_moved_in_is_left_alone() {
    type Route = Vec<u32>;
    behavior!(
        fn lends(_: &mut World, mut child: Noisy) -> Yields<u32> {
            yield 5;
            (&mut child).limit(1).await;
        }

        fn gives_back(cx: &mut World, child: Noisy) -> Yields<u32, Option<Noisy>> {
            if !cx.alarm {
                yield 5;
                return Some(child);
            }
            child.await;
            None
        }

        fn list(_: &mut World, route: Route) -> Yields<u32> {
            yield 5;
            for n in route {
                yield n;
            }
        }
    );
    assert_eq!(logs(lends(started(1))), [""; 3]);
    assert_eq!(logs(gives_back(started(1))), ["end 1", ""]);
    assert_eq!(logs(list(vec![1])), [""; 3]);
}

#[cfg(feature = "everything")]
#[test]
fn a_recorder_sees_it_cancelled() {
    use decision_tree::record::Recorder;

    for ticks in [0, 1] {
        let (mut recorder, mut world) = (Recorder::new(), World::default());
        let mut agent = later(started(1));
        (0..ticks).for_each(|frame| _ = recorder.frame(frame, || agent.tick(&mut world)));
        recorder.frame(1, || agent.cancel(&mut world));
        assert_eq!(world.log, ["end 1"]);
        let timeline = recorder.to_string();
        let tells = |line: &str| line.contains("noisy") && line.contains("cancelled");
        assert!(timeline.lines().any(tells), "{timeline}");
    }
}
