//! Bodies that once went wrong, each cut down to its cause.

use decision_tree::behavior;

use crate::fixtures::{World, actions, count, play};

#[test]
fn the_branches_of_a_discarded_value_share_its_type() {
    behavior!(
        fn discard(cx: &World) -> Yields<u32> {
            (if cx.alarm {
                None
            } else {
                count(1, 5).limit(2).await
            });
        }
    );
    assert_eq!(actions(discard()), [1, 2]);
}

#[test]
fn a_field_or_label_named_like_a_local_does_not_change_it() {
    behavior!(
        fn add(cx: &World) -> Yields<u32> {
            let mut frame: u32 = 10;
            frame += count(cx.frame, 2).await;
            frame += 'frame: {
                yield 7;
                break 'frame 1;
            };
            yield frame;
        }
    );
    assert_eq!(actions(add()), [0, 1, 7, 13]);
}

#[test]
fn a_condition_may_return_a_value() {
    behavior!(
        fn check(_: &World, step: Option<u32>) -> Yields<u32, Option<u32>> {
            yield 1;
            if step? > 1 {
                yield 2;
            }
            None
        }
    );
    assert_eq!(actions(check(Some(2))), [1, 2]);
    assert_eq!(actions(check(None)), [1]);
}

#[test]
fn a_jump_that_is_never_reached_needs_no_value() {
    behavior!(
        #[allow(clippy::diverging_sub_expression)]
        fn leave(cx: &World) -> Yields<u32, u32> {
            yield 1;
            return if cx.alarm { return 2 } else { return 3 };
        }
    );
    assert_eq!(play(leave(), &mut World::default()), (vec![1], 3));
}

#[test]
fn a_reference_to_a_saved_local_outlasts_a_loop_that_reads_it() {
    behavior!(
        fn hold(cx: &mut World, mut level: u32) -> Yields<u32> {
            level += 1;
            yield 0;
            let held = &level;
            for step in 0..2 {
                defer! { cx.note(level + step); }
            }
            yield *held;
            yield level;
        }
    );
    let mut world = World::default();
    assert_eq!(play(hold(4), &mut world).0, [0, 5, 5]);
    assert_eq!(world.log, ["5", "6"]);
}

#[test]
fn a_local_is_used_before_within_and_after_a_loop() {
    behavior!(
        fn tally(cx: &mut World, mut level: u32) -> Yields<u32> {
            level += 1;
            for step in 0..2 {
                defer! { level += step; }
            }
            cx.note(level);
            yield level;
            yield level;
        }
    );
    assert_eq!(actions(tally(4)), [6, 6]);
}

#[test]
fn a_use_that_no_path_reaches_does_not_keep_a_moved_local() {
    behavior!(
        fn consume(cx: &World, text: String) -> Yields<usize> {
            yield 0;
            yield text.into_bytes().len();
            if cx.alarm {
                panic!("alarm");
                assert!(text.is_empty());
            }
        }
    );
    assert_eq!(actions(consume("ab".to_owned())), [0, 2]);
}

#[test]
fn the_else_of_a_let_knows_what_the_initialiser_assigned() {
    behavior!(
        fn refill(cx: &World, mut text: String) -> Yields<usize> {
            yield text.into_bytes().len();
            let Some(_) = ({
                text = "abc".to_owned();
                cx.log.first()
            }) else {
                yield 0;
                yield text.len();
                return;
            };
        }
    );
    assert_eq!(actions(refill("a".to_owned())), [1, 0, 3]);
}

#[test]
fn a_loop_that_nothing_reaches_needs_no_type() {
    behavior!(
        fn cut_short(cx: &World) -> Yields<u32> {
            yield 1;
            return;
            for n in 0..cx.frame {
                yield n;
            }
        }
    );
    assert_eq!(actions(cut_short()), [1]);
}

#[test]
fn a_child_may_be_in_code_that_nothing_reaches() {
    behavior!(
        #[derive(serde::Serialize, serde::Deserialize)]
        fn run(_: &World) -> Yields<u32> {
            yield 1;
            return;
            join!(crate::fixtures::count(0, 1), crate::fixtures::count(0, 1))
                .map_yield(|_| 0)
                .await;
        }
    );
    assert_eq!(actions(run()), [1]);
}
