//! `with` and `map_yield`.

use decision_tree::{Step, behavior};
use serde::Serialize;

use crate::fixtures::{World, count, noisy, play};

#[derive(Default)]
struct Body {
    limbs: [World; 2],
    steps: Vec<u32>,
    stunned: bool,
}

#[test]
fn with_lends_a_part_on_every_step_and_on_cancelling() {
    behavior!(
        fn act(cx: &mut Body, limb: usize) -> Yields<u32> {
            noisy(1, 9)
                .with(|cx| &mut cx.limbs[limb])
                .until(|| cx.stunned)
                .await;
            noisy(5, 9)
                .with(|limbs| &mut limbs[0])
                .with(|cx| &mut cx.limbs)
                .await;
        }
    );
    let (mut agent, mut body) = (act(1), Body::default());
    assert_eq!(agent.tick(&mut body), Some(1));
    body.stunned = true;
    assert_eq!(agent.tick(&mut body), Some(5));
    agent.cancel(&mut body);
    assert_eq!(body.limbs[0].log, ["start 5", "end 5"]);
    assert_eq!(body.limbs[1].log, ["start 1", "end 1"]);
}

#[test]
fn a_part_may_be_shared_empty_or_coerced_and_guards_see_the_whole() {
    behavior!(
        fn first(list: &[u32]) -> Yields<u32> {
            yield list[0];
        }

        fn idle(_: &()) -> Yields<u32> {
            yield 0;
        }

        fn act(cx: &Body) -> Yields<(Option<u32>, Option<u32>), (Option<u32>, u32)> {
            race!(first().with(|cx| &cx.steps), idle().with(|_| &()))
                .map_yield(|(a, b)| (Some(a), Some(b)))
                .await;
            join!(count(1, 9).until(|| cx.stunned), count(7, 1))
                .with(|cx| &cx.limbs[0])
                .await
        }
    );
    let mut body = Body {
        steps: vec![4],
        ..Body::default()
    };
    let mut agent = act();
    assert_eq!(agent.tick(&body), Some((Some(4), Some(0))));
    assert_eq!(agent.tick(&body), Some((Some(1), Some(7))));
    body.stunned = true;
    assert_eq!(agent.resume(&body), Step::Done((None, 1)));
}

#[test]
fn map_yield_sees_the_context_and_locals_and_keeps_the_result() {
    behavior!(
        fn act(cx: &mut World) -> Yields<String, (Option<u32>, u32)> {
            let mut sum: u32 = 0;
            let result = count(1, 3)
                .map_yield(|n| {
                    sum += n;
                    n * 10 + cx.frame
                })
                .limit(5)
                .map_yield(u64::from)
                .map_yield(|n| format!("{n}/{sum}"))
                .await;
            (result, sum)
        }
    );
    let (played, result) = play(act(), &mut World::default());
    assert_eq!(played, ["10/1", "21/3", "32/6"]);
    assert_eq!(result, (Some(3), 6));
}

#[test]
fn lanes_and_a_version_are_in_the_fingerprint_and_these_adapters_are_not() {
    macro_rules! fingerprint {
        ($(#[$attribute:meta])? { $($child:tt)* }) => {{
            behavior!(
                #[derive(Serialize)]
                $(#[$attribute])?
                fn act(_: &World) -> Yields<()> {
                    for _ in $($child)* {
                        yield;
                    }
                }
            );
            serde_json::to_value(act()).unwrap()["fingerprint"].to_string()
        }};
    }
    assert_eq!(
        fingerprint!({ count(0, 1).limit(1) }),
        fingerprint!({ count(0, 1).with(|cx| cx).limit(1).map_yield(|n| n + 1) })
    );
    let all = [
        fingerprint!({ count(0, 1) }),
        fingerprint!(
            #[save_version(1)]
            {
                count(0, 1)
            }
        ),
        fingerprint!(
            #[save_version(2)]
            {
                count(0, 1)
            }
        ),
        fingerprint!({ race!(count(0, 1), count(0, 1)) }),
        fingerprint!({ join!(count(0, 1), count(0, 1)) }),
        fingerprint!({ race!(count(0, 1), count(0, 1), count(0, 1)) }),
        fingerprint!({ race!(race!(count(0, 1), count(0, 1)), count(0, 1)) }),
        fingerprint!({ race!(count(0, 1).until(|| true), count(0, 1)) }),
        fingerprint!({ race!(count(0, 1), count(0, 1).until(|| true)) }),
        fingerprint!({ race!(count(0, 1), count(0, 1)).until(|| true) }),
    ];
    let distinct: std::collections::HashSet<_> = all.iter().collect();
    assert_eq!(distinct.len(), all.len());
}
