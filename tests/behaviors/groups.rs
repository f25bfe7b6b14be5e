//! `race!` and `join!`.

use decision_tree::{Behavior, Progress, SharedBehavior, Step, behavior};
use serde::{Deserialize, Serialize};

use crate::fixtures::{Count, Noisy, World, actions, count, noisy, play, restore_at_every_frame};

type Two = (u32, u32);
type Some2 = (Option<u32>, Option<u32>);
type Inner = (Some2, Option<u32>);

behavior!(
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    type Each;

    fn racing(cx: &mut World, frames: [u32; 3]) -> Yields<(u32, u32, u32), [Option<u32>; 3]> {
        let (a, b, c) = race!(
            noisy(10, frames[0]),
            noisy(20, frames[1]),
            noisy(30, frames[2])
        )
        .await;
        cx.note("after");
        [a, b, c]
    }

    fn joining(cx: &mut World, frames: Two) -> Yields<Some2, Two> {
        let results = join!(noisy(10, frames.0), noisy(20, frames.1)).await;
        cx.note("after");
        results
    }

    fn nesting(cx: &mut World) -> Yields<u32, Option<(Inner, Option<u32>)>> {
        join!(
            join!(race!(noisy(10, 2), noisy(20, 9)), noisy(30, 9).limit(1))
                .map_yield(|(race, _)| race.map_or(0, |(a, b)| a + b)),
            noisy(40, 9).until(|| cx.frame == 4),
        )
        .map_yield(|(inner, last)| inner.unwrap_or(0) * 100 + last.unwrap_or(0))
        .until(|| cx.alarm)
        .await
    }
);

fn log_of<B: Behavior<World>>(agent: B) -> String {
    let mut world = World::default();
    play(agent, &mut world);
    world.log.join(", ")
}

#[test]
fn a_race_ends_with_its_first_lane_and_takes_no_extra_frame() {
    let (played, results) = play(racing([5, 2, 5]), &mut World::default());
    assert_eq!(played, [(10, 20, 30), (11, 21, 31)]);
    assert_eq!(results, [None, Some(2), None]);
}

#[test]
fn a_tie_goes_to_the_lane_written_first() {
    assert_eq!(
        play(racing([3, 2, 2]), &mut World::default()).1,
        [None, Some(2), None]
    );
}

#[test]
fn losers_are_cancelled_last_to_first_before_the_code_that_follows() {
    assert_eq!(
        log_of(racing([5, 2, 5])),
        "start 10, start 20, start 30, end 20, end 30, end 10, after"
    );
}

#[test]
fn lanes_after_the_winner_are_not_stepped() {
    assert_eq!(
        log_of(racing([5, 0, 5])),
        "start 10, start 20, end 20, end 10, after"
    );
}

#[test]
fn a_join_ends_with_its_last_lane() {
    let (played, results) = play(joining((1, 3)), &mut World::default());
    assert_eq!(
        played,
        [(Some(10), Some(20)), (None, Some(21)), (None, Some(22))]
    );
    assert_eq!(results, (1, 3));
    assert_eq!(
        log_of(joining((0, 0))),
        "start 10, end 10, start 20, end 20, after"
    );
}

#[test]
fn groups_nest_and_take_adapters() {
    let (played, results) = play(nesting(), &mut World::default());
    assert_eq!(played, [3040, 3241, 42, 43]);
    assert_eq!(results, Some((((Some(2), None), None), None)));
}

#[test]
fn stopping_a_group_cancels_its_running_lanes_last_to_first() {
    let ended = [
        "end 40, end 30, end 20, end 10",
        "end 40, end 20, end 10",
        "end 40",
        "end 40",
    ];
    for (frames, ended) in (1..).zip(ended) {
        for by_guard in [false, true] {
            let (mut agent, mut world) = (nesting(), World::default());
            (0..frames).for_each(|_| _ = agent.tick(&mut world));
            world.log.clear();
            if by_guard {
                world.alarm = true;
                assert_eq!(agent.resume(&mut world), Step::Done(None));
            } else {
                agent.cancel(&mut world);
            }
            assert_eq!(world.log.join(", "), ended, "after {frames}");
        }
    }
}

#[test]
fn groups_are_restored_at_every_frame() {
    restore_at_every_frame(racing([5, 2, 5]));
    restore_at_every_frame(joining((1, 3)));
    restore_at_every_frame(nesting());
    restore_at_every_frame(looping());
}

#[test]
fn json_keeps_whether_a_lane_that_returns_nothing_finished_or_won() {
    type Ended = Option<()>;
    behavior!(
        #[derive(PartialEq, Serialize, Deserialize)]
        type Each;

        fn wait(_: &World, frames: u32) -> Yields<()> {
            for _ in 0..frames {
                yield;
            }
        }

        fn all(_: &World) -> Yields<(), (Ended, Ended, (Ended, Option<Ended>), ())> {
            join!(
                wait(0).limit(9),
                wait(9).limit(0),
                race!(wait(9), wait(9).limit(0)),
                wait(1)
            )
            .map_yield(drop)
            .await
        }
    );
    let (mut agent, world) = (all(), World::default());
    agent.tick(&world);
    let save = serde_json::to_value(&agent).unwrap();
    assert_eq!(
        ["result", "result#2", "result#3"].map(|key| save["locals"][key].to_string()),
        [
            r#"{"returned":{"some":null}}"#,
            r#"{"returned":"none"}"#,
            r#"{"returned":["none",{"some":"none"}]}"#
        ]
    );
    assert_eq!(
        serde_json::from_value::<All>(save).unwrap().resume(&world),
        Step::Done((Some(()), None, (None, Some(None)), ()))
    );
}

#[test]
fn a_group_does_not_allocate() {
    behavior!(
        fn quiet(_: &World) -> Yields<u32> {
            join!(race!(count(0, 3), count(0, 9)), count(0, 5))
                .map_yield(|_| 0)
                .await;
        }
    );
    let world = World::default();
    let used = allocation_counter::measure(|| {
        let mut agent = quiet();
        while agent.clone().tick(&world).and(agent.tick(&world)).is_some() {}
    });
    assert_eq!(used.count_total, 0);
}

behavior!(
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    fn looping(cx: &mut World) -> Yields<u32> {
        for (a, b) in join!(noisy(10, 1), noisy(20, 9)) {
            if b == Some(22) {
                break;
            }
            count(a.unwrap_or(0) + b.unwrap_or(0), 1).await;
        }
        cx.note("after");
    }
);

#[test]
fn a_for_hands_over_a_groups_actions_and_leaving_it_cancels_the_lanes() {
    assert_eq!(actions(looping()), [30, 21]);
    assert_eq!(
        log_of(looping()),
        "start 10, start 20, end 10, end 20, after"
    );
}

#[test]
fn children_and_lanes_that_nothing_reaches_are_left_out() {
    behavior!(
        #[derive(PartialEq, Serialize, Deserialize)]
        #[allow(unreachable_code)]
        fn early(cx: &mut World) -> Yields<u32> {
            let mut kept: Count = count(1, 1);
            (&mut kept).await;
            return;
            count(2, 1).limit(cx.frame).await;
            for (a, _) in race!(&mut kept, noisy(3, 1)) {
                join!(count(a, 1), count(4, 1)).map_yield(|_| 0).await;
            }
            kept.await;
        }
    );
    assert_eq!(actions(early()), [1]);
    restore_at_every_frame(early());
}

fn outline(agent: &impl Progress) -> String {
    let trace = agent.backtrace();
    let frames = trace.frames().iter();
    let lines: Vec<_> = frames
        .map(|it| format!("{}{}", it.depth(), it.name()))
        .collect();
    lines.join(" ")
}

#[test]
fn the_backtrace_lists_running_lanes_with_their_depth() {
    let (mut agent, mut world) = (joining((1, 3)), World::default());
    agent.tick(&mut world);
    assert_eq!(outline(&agent), "0joining 1noisy 2count 1noisy 2count");
    agent.tick(&mut world);
    assert_eq!(outline(&agent), "0joining 1noisy 2count");

    let mut agent = looping();
    agent.tick(&mut world);
    assert_eq!(
        outline(&agent),
        "0looping 1noisy 2count 1noisy 2count 1count"
    );
    let trace = agent.backtrace();
    let (deep, shallow) = (trace.frames()[4], trace.frames()[5]);
    assert_eq!((deep, deep.to_string()), (shallow, shallow.to_string()));
}

#[test]
fn a_lent_lane_is_paused_and_loses_an_action_that_is_dropped() {
    behavior!(
        fn lending(_: &mut World) -> Yields<u32> {
            let mut route: Noisy = noisy(10, 6);
            race!(&mut route, count(0, 1)).map_yield(|(a, _)| a).await;
            race!(count(0, 1), &mut route).map_yield(|(_, b)| b).await;
            join!((&mut route).limit(1), count(0, 2))
                .map_yield(|(a, _)| a.unwrap_or(0))
                .await;
            route.await;
        }
    );
    assert_eq!(actions(lending()), [10, 12, 13, 0, 14, 15]);
    assert_eq!(log_of(lending()), "start 10, end 10");

    let (mut agent, mut world) = (lending(), World::default());
    (0..4).for_each(|_| _ = agent.tick(&mut world));
    assert_eq!(outline(&agent), "0lending 1count");
}

#[test]
fn states_do_not_differ_by_when_a_lane_ended() {
    behavior!(
        #[derive(PartialEq)]
        fn timed(cx: &World) -> Yields<Some2> {
            join!(count(0, 9).limit(7).until(|| cx.alarm), count(0, 9)).await;
        }
    );
    let [early, late] = [1, 2].map(|alarm_from| {
        let mut agent = timed();
        for frame in 0..3 {
            agent.tick(&World {
                alarm: frame >= alarm_from,
                ..World::default()
            });
        }
        agent
    });
    assert_eq!(early, late);
}

#[test]
fn a_save_whose_running_lane_has_finished_is_refused() {
    let (mut agent, mut world) = (joining((1, 3)), World::default());
    (0..2).for_each(|_| _ = agent.tick(&mut world));
    let text = serde_json::to_string(&agent).unwrap();
    let damaged = text.replace(r#"{"returned":1}"#, r#""running""#);
    let error = serde_json::from_str::<Joining>(&damaged).unwrap_err();
    assert!(error.to_string().contains("cannot go on"), "{error}");
}

/// Written by hand, for any context.
#[derive(Clone, Debug)]
pub struct Countdown(pub Option<u32>);

impl Progress for Countdown {
    fn is_done(&self) -> bool {
        self.0.is_none()
    }
}

impl<Cx: ?Sized> SharedBehavior<Cx> for Countdown {
    fn resume_shared(&mut self, _: &Cx) -> Step<u32, char> {
        self.0 = self.0.unwrap().checked_sub(1);
        self.0.map_or(Step::Done('!'), Step::Yield)
    }

    fn cancel_shared(&mut self, _: &Cx) {
        self.0 = None;
    }
}

impl<Cx: ?Sized> Behavior<Cx> for Countdown {
    type Yield = u32;
    type Return = char;

    fn resume(&mut self, cx: &mut Cx) -> Step<u32, char> {
        self.resume_shared(cx)
    }

    fn cancel(&mut self, cx: &mut Cx) {
        self.cancel_shared(cx);
    }
}

#[test]
fn lanes_may_be_written_by_hand_or_generic_under_a_context_that_borrows() {
    struct View<'a>(&'a World);
    behavior!(
        fn mixed<'v, B: SharedBehavior<World, Yield = u32>>(
            _: &View<'v>,
            any: B,
        ) -> Yields<u32, (char, u32)> {
            let (hand, made): (Countdown, Count) = (Countdown(Some(1)), count(5, 2));
            let results: (char, u32) = join!(hand, made.with(|view| view.0))
                .map_yield(|(_, b)| b.unwrap())
                .await;
            any.with(|view| view.0).await;
            results
        }

        fn both<A: Behavior<World>, B: Behavior<World>>(
            _: &mut World,
            a: A,
            b: B,
        ) -> Yields<(), (A::Return, B::Return)> {
            join!(a, b).map_yield(drop).await
        }
    );
    let (mut agent, world) = (mixed(Countdown(Some(1))), World::default());
    let steps = [(); 4].map(|()| agent.resume(&View(&world)));
    assert_eq!(
        steps,
        [
            Step::Yield(5),
            Step::Yield(6),
            Step::Yield(0),
            Step::Done(('!', 2))
        ]
    );
    assert_eq!(
        play(both(Countdown(Some(1)), count(0, 2)), &mut World::default()),
        (vec![(); 2], ('!', 2))
    );
}

#[test]
fn a_users_macros_of_these_names_keep_working() {
    macro_rules! race { ($($n:expr),*) => { [$($n),*] }; }
    macro_rules! join {
        ($a:expr, $b:expr) => {
            $a + $b
        };
    }
    behavior!(
        fn own(_: &World) -> Yields<u32> {
            let mut sum = 0;
            for n in race!(1, 2) {
                sum += n;
            }
            yield join!(sum, 10);
        }
    );
    assert_eq!(actions(own()), [13]);
}

#[test]
fn a_closures_parameter_in_a_lane_is_not_the_local_of_that_name() {
    behavior!(
        fn run(_: &World) -> Yields<u32, u32> {
            let mut n: u32 = 5;
            n += join!(count(0, 1).map_yield(|n| n + 1), count(0, 2))
                .map_yield(|_| 0)
                .await
                .1;
            n
        }
    );
    assert_eq!(play(run(), &mut World::default()).1, 7);
}
