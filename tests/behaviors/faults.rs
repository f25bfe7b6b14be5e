//! Faults known from other game-AI libraries, one test each.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use decision_tree::behavior;
use serde::{Deserialize, Serialize};

use crate::fixtures::{World, actions, count, noisy, panic_message, play};

behavior!(
    fn nested(cx: &mut World) -> Yields<u32> {
        defer! { cx.note("end nested"); }
        noisy(1, 3).await;
    }

    fn replace_on_alarm(cx: &mut World) -> Yields<u32> {
        nested().until(|| cx.alarm).await;
        noisy(10, 1).await;
    }
);

#[test]
fn clean_up_runs_once_on_whichever_frame_it_is_cancelled() {
    for frames in 1..=5 {
        let (mut agent, mut world) = (nested(), World::default());
        for _ in 0..frames {
            agent.tick(&mut world);
        }
        agent.cancel(&mut world);
        agent.cancel(&mut world);
        assert_eq!(
            world.log,
            ["start 1", "end 1", "end nested"],
            "after {frames} frames"
        );
    }
}

#[test]
fn clean_up_runs_before_the_replacement_starts_on_the_same_frame() {
    let (mut agent, mut world) = (replace_on_alarm(), World::default());
    assert_eq!(agent.tick(&mut world), Some(1));
    world.alarm = true;
    assert_eq!(agent.tick(&mut world), Some(10));
    assert_eq!(world.log, ["start 1", "end 1", "end nested", "start 10"]);
}

#[test]
fn cancelling_before_the_first_tick_finishes_it_and_runs_nothing() {
    let (mut agent, mut world) = (nested(), World::default());
    agent.cancel(&mut world);
    assert!(agent.is_done());
    assert_eq!((agent.tick(&mut world), world), (None, World::default()));
}

#[test]
fn a_finished_behaviour_never_runs_again() {
    let (mut agent, mut world) = (noisy(1, 1), World::default());
    let ticks: Vec<_> = (0..4).map(|_| agent.tick(&mut world)).collect();
    assert_eq!(ticks, [Some(1), None, None, None]);
    assert_eq!(world.log, ["start 1", "end 1"]);
}

#[test]
fn a_repeated_child_starts_afresh() {
    behavior!(
        fn again(_: &World) -> Yields<u32> {
            for _ in 0..2 {
                count(1, 9).limit(2).await;
            }
        }
    );
    assert_eq!(actions(again()), [1, 2, 1, 2]);
}

#[test]
fn checking_a_guard_does_not_restart_the_child() {
    let mut world = World::default();
    assert_eq!(play(replace_on_alarm(), &mut world).0, [1, 2, 3, 10]);
    assert_eq!(
        world.log.iter().filter(|event| *event == "start 1").count(),
        1
    );
}

#[test]
fn no_frame_is_lost_between_moves() {
    behavior!(
        fn chain(cx: &World) -> Yields<u32> {
            count(0, 1).await;
            count(99, 0).await;
            count(1, 9).limit(1).await;
            count(2, 9).until(|| cx.frame == 3).await;
            yield cx.frame;
        }
    );
    assert_eq!(actions(chain()), [0, 1, 2, 3]);
}

#[test]
fn loading_cloning_and_dropping_have_no_side_effects() {
    // Not in the context, which none of the three could reach anyway.
    static STARTS: AtomicU32 = AtomicU32::new(0);
    static ENDS: AtomicU32 = AtomicU32::new(0);
    behavior!(
        #[derive(Serialize, Deserialize)]
        fn counted(_: &World) -> Yields<u32> {
            STARTS.fetch_add(1, Relaxed);
            defer! { ENDS.fetch_add(1, Relaxed); }
            count(1, 3).await;
        }
    );
    let effects = || (STARTS.load(Relaxed), ENDS.load(Relaxed));

    let mut agent = counted();
    agent.tick(&World::default());
    let copy = agent.clone();
    let loaded: Counted = serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
    {
        let _dropped = (agent, copy);
    }
    assert_eq!(effects(), (1, 0));
    assert_eq!(actions(loaded), [2, 3]);
    assert_eq!(effects(), (1, 1));
}

const RETRY_LINE: u32 = line!() + 3;
behavior!(
    fn retry(cx: &mut World) -> Yields<u32> {
        loop {
            while cx.frame == 0 {
                yield 0;
            }
            count(1, 9).until(|| cx.alarm).await;
        }
    }
);

#[test]
fn a_retry_loop_panics_rather_than_freeze() {
    let (mut agent, mut world) = (
        retry(),
        World {
            alarm: true,
            ..World::default()
        },
    );
    agent.tick(&mut world);
    world.frame = 1;
    let message = panic_message(|| agent.tick(&mut world));
    for part in [
        "`retry`",
        &format!("faults.rs:{RETRY_LINE} "),
        "a guard that stays true",
    ] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn a_loop_over_an_empty_list_is_told_so() {
    behavior!(
        fn patrol(route: &[u32]) -> Yields<u32> {
            loop {
                for &post in each!(route) {
                    yield post;
                }
            }
        }
    );
    let message = panic_message(|| patrol().tick(&[]));
    assert!(message.contains("an empty list"), "{message}");
    assert!(
        !message.contains("child") && !message.contains("guard"),
        "{message}"
    );
}

#[test]
fn a_cfg_within_a_cfg_attr_leaves_code_out() {
    behavior!(
        fn choosy(_: &mut World) -> Yields<u32> {
            let n: u32 = 1;
            #[cfg_attr(all(), cfg(any()))]
            let n = 2;
            #[cfg_attr(all(), allow(unused), cfg_attr(all(), cfg(any())))]
            return;
            #[cfg_attr(any(), allow(unused))]
            yield n;
            #[cfg_attr(any(), cfg(any()))]
            let n = n + 6;
            yield n;
        }
    );
    assert_eq!(actions(choosy()), [1, 7]);
}

#[test]
fn a_long_search_within_one_frame_is_not_a_runaway() {
    behavior!(
        fn search(cx: &mut World) -> Yields<u32> {
            while cx.frame < 1_999_998 {
                cx.frame += 1;
                if cx.frame == 999_999 {
                    yield cx.frame;
                }
            }
        }
    );
    assert_eq!(actions(search()), [999_999]);
}

#[test]
fn after_a_panic_it_is_finished_and_safe_to_use() {
    behavior!(
        fn fragile(cx: &mut World, text: String) -> Yields<usize> {
            defer! { cx.note(&text); }
            yield 0;
            assert!(cx.alarm, "broken {text}");
            yield text.len();
        }
    );
    let (mut agent, mut world) = (fragile("a".to_owned()), World::default());
    agent.tick(&mut world);
    assert_eq!(panic_message(|| agent.tick(&mut world)), "broken a");
    assert_eq!(format!("{:?}", agent.clone()), "Fragile (done)");
    agent.cancel(&mut world);
    assert_eq!((agent.tick(&mut world), world), (None, World::default()));
}

#[test]
#[should_panic = "has at most 4,294,967,295 items"]
fn a_range_too_long_for_its_adapters_is_refused() {
    behavior!(
        fn last_two(_: &(), end: u64) -> Yields<u64> {
            for n in (0..=end).rev().take(2) {
                yield n;
            }
        }
    );
    let longest = u64::from(u32::MAX) - 1;
    assert_eq!(last_two(longest).tick(&()), Some(longest));
    last_two(u64::MAX).tick(&());
}
