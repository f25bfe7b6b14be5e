//! Children, guards and `defer!`.

use decision_tree::{Backtrace, Behavior, Progress, Step, behavior};

use crate::fixtures::{Count, Noisy, World, actions, count, noisy, play};

#[test]
fn await_stands_wherever_it_reads_naturally() {
    behavior!(
        fn everywhere(cx: &mut World) -> Yields<u32, u32> {
            let mut total: u32 = count(1, 1).await;
            if count(2, 1).await == 1 && count(3, 1).await == 0 || count(4, 1).await == 1 {
                total += count(5, 2).await;
            }
            match count(7, 1).await {
                0 => return 0,
                n => cx.note(n),
            }
            cx.frame += count(8, 1).await.pow(2);
            cx.note(count(9, 1).await);
            total + count(10, 1).await
        }
    );
    let mut world = World::default();
    assert_eq!(play(everywhere(), &mut world), ((1..=10).collect(), 4));
    assert_eq!((world.frame, world.log.len()), (11, 2));
}

#[test]
fn guards_give_one_option_and_the_outermost_is_checked_first() {
    behavior!(
        fn guarded(cx: &mut World, frames: u32, limit: u32) -> Yields<u32, Option<u32>> {
            noisy(0, frames)
                .until(|| {
                    cx.note("checked");
                    cx.frame == 3
                })
                .limit(limit)
                .await
        }
    );
    let run = |frames, limit| {
        let mut world = World::default();
        let (actions, value) = play(guarded(frames, limit), &mut world);
        (actions.len(), value, world.log.join(", "))
    };
    assert_eq!(
        run(1, 9),
        (1, Some(1), "checked, start 0, checked, end 0".to_owned())
    );
    assert_eq!(
        run(9, 9),
        (
            3,
            None,
            "checked, start 0, checked, checked, checked, end 0".to_owned()
        )
    );
    // The limit stops it without asking `until`, and without stepping it to find that it is done.
    assert_eq!(run(1, 1), (1, None, "checked, start 0, end 0".to_owned()));
    assert_eq!(run(9, 0), (0, None, String::new()));
}

#[test]
fn a_for_hands_over_each_action_and_cancels_a_child_it_leaves() {
    behavior!(
        fn double(cx: &mut World) -> Yields<u32> {
            for n in noisy(1, 9) {
                if n == 3 {
                    break;
                }
                yield n * 2;
            }
            cx.note("after");
            for n in noisy(10, 9).limit(1) {
                yield n;
            }
        }
    );
    let mut world = World::default();
    assert_eq!(play(double(), &mut world).0, [2, 4, 10]);
    assert_eq!(
        world.log,
        ["start 1", "end 1", "after", "start 10", "end 10"]
    );
}

#[test]
fn a_lent_child_is_only_paused() {
    behavior!(
        fn pause(cx: &mut World) -> Yields<u32> {
            let mut plan: Noisy = noisy(1, 3);
            (&mut plan).limit(2).await;
            cx.note("paused");
            yield 0;
            (&mut plan).await;
        }
    );
    let mut world = World::default();
    assert_eq!(play(pause(), &mut world).0, [1, 2, 0, 3]);
    assert_eq!(world.log, ["start 1", "paused", "end 1"]);
}

#[test]
fn lanes_run_in_parallel_and_their_owner_cancels_them() {
    behavior!(
        fn lanes(cx: &mut World) -> Yields<(u32, u32)> {
            let (mut legs, mut arms): (Count, Noisy) = (count(1, 2), noisy(10, 9));
            defer! { arms.cancel(cx); }
            while let (Some(step), Some(swing)) = (legs.tick(cx), arms.tick(cx)) {
                yield (step, swing);
            }
        }
    );
    let mut world = World::default();
    assert_eq!(play(lanes(), &mut world).0, [(1, 10), (2, 11)]);
    assert_eq!(world.log, ["start 10", "end 10"]);
}

#[derive(Clone, Debug)]
struct Wait(u32);

impl Progress for Wait {
    fn is_done(&self) -> bool {
        self.0 == 0
    }

    fn backtrace(&self) -> Backtrace {
        Backtrace::here("wait")
    }
}

impl Behavior<World> for Wait {
    type Yield = u32;
    type Return = ();

    fn resume(&mut self, _: &mut World) -> Step<u32> {
        let Some(left) = self.0.checked_sub(1) else {
            return Step::Done(());
        };
        self.0 = left;
        Step::Yield(left)
    }

    fn cancel(&mut self, cx: &mut World) {
        cx.note(format_args!("cancelled at {}", std::mem::take(&mut self.0)));
    }
}

#[test]
fn a_hand_written_child_is_treated_alike() {
    behavior!(
        fn waits(_: &mut World) -> Yields<u32> {
            let whole: Wait = Wait(2);
            whole.await;
            let cut_short: Wait = Wait(9);
            cut_short.limit(1).await;
        }
    );
    let (mut agent, mut world) = (waits(), World::default());
    agent.tick(&mut world);
    assert_eq!(agent.backtrace().frames()[1].name(), "wait");
    assert_eq!(play(agent, &mut world).0, [0, 8]);
    assert_eq!(world.log, ["cancelled at 8"]);
}

#[test]
fn a_behaviour_can_call_itself_through_a_box() {
    behavior!(
        fn descend(_: &World, depth: u32) -> Yields<u32> {
            yield depth;
            if depth > 0 {
                let rest: Box<Descend> = Box::new(descend(depth - 1));
                rest.await;
            }
        }
    );
    assert_eq!(actions(descend(2)), [2, 1, 0]);
}

#[test]
fn defer_sees_its_own_scope_and_runs_after_the_return_value() {
    behavior!(
        fn order(cx: &mut World) -> Yields<u32, u32> {
            let mut n: u32 = 1;
            defer! { cx.note(n); }
            defer! { n *= 10; }
            yield n;
            n += 1;
            let n: u32 = n + 100;
            yield n;
            n + cx.log.len() as u32
        }
    );
    let mut world = World::default();
    assert_eq!(play(order(), &mut world), (vec![1, 102], 102));
    assert_eq!(world.log, ["20"]);
}
