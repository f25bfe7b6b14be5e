//! Unusual forms that the first release took. The saves and actions here are what it gave.

use std::{rc::Rc, sync::LazyLock};

use decision_tree::behavior;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::fixtures::{World, actions, count};

type Range = std::ops::Range<u32>;

/// It has no derives, as it is never kept.
struct Unread {
    frame: u32,
}

static TABLE: LazyLock<Vec<u32>> = LazyLock::new(|| vec![1, 2]);

behavior!(
    #[derive(Serialize, Deserialize)]
    type Each;

    fn with_an_unused_part(_: &World, mut list: Vec<(u32, u32)>) -> Yields<u32> {
        list.push((3, 4));
        for &(first, _second) in list.iter() {
            yield first + list.len() as u32;
        }
    }

    fn over_an_alias(_: &World, range: Range) -> Yields<u32> {
        for n in range {
            yield n;
            yield n + 10;
        }
    }

    fn writing_ahead(_: &World, mut list: [u32; 3]) -> Yields<u32> {
        for &n in list.iter() {
            yield n;
            list[2] = 9;
        }
    }
);

fn after_a_tick(mut agent: impl decision_tree::Behavior<World> + Serialize) -> serde_json::Value {
    agent.tick(&mut World::default());
    serde_json::to_value(agent).unwrap()
}

#[test]
fn their_saves_are_as_they_were() {
    let saves = json!([
        after_a_tick(with_an_unused_part(vec![(1, 2)])),
        after_a_tick(over_an_alias(1..3)),
        after_a_tick(writing_ahead([1, 2, 3])),
    ]);
    let released: serde_json::Value =
        serde_json::from_str(include_str!("../golden/unusual_loops.json")).unwrap();
    assert_eq!(saves, released);
}

#[test]
fn a_loop_sees_what_its_body_writes_into_the_list() {
    assert_eq!(actions(writing_ahead([1, 2, 3])), [1, 2, 9]);
}

#[test]
fn a_borrowed_list_may_be_behind_a_pointer() {
    behavior!(
        fn pointed(_: &World, shared: Rc<Vec<u32>>, boxed: Box<[u32; 1]>) -> Yields<u32> {
            for n in &TABLE {
                yield *n;
            }
            for n in &shared {
                yield *n;
            }
            for n in &boxed {
                yield *n;
            }
        }
    );
    assert_eq!(actions(pointed(vec![3].into(), [4].into())), [1, 2, 3, 4]);
}

#[test]
#[allow(unused_variables)]
fn a_parameter_is_not_kept_for_a_namesake_of_its_part() {
    behavior!(
        fn namesakes(cx: &World, Unread { frame }: Unread) -> Yields<u32> {
            yield cx.frame;
            let frame: u32 = 3;
            yield 1;
            yield frame;
        }
    );
    assert_eq!(actions(namesakes(Unread { frame: 7 })), [0, 1, 3]);
}

impl World {
    fn copy(&mut self, frame: u32) {
        self.frame = frame;
    }
}

#[test]
fn a_context_may_have_a_method_named_copy() {
    behavior!(
        fn copying(cx: &mut World) -> Yields<u32> {
            cx.copy(count(5, 1).await);
            yield 1;
        }
    );
    assert_eq!(actions(copying()), [5, 1]);
}

#[test]
#[forbid(arithmetic_overflow, unconditional_panic)]
fn a_plain_range_allows_no_lint_that_may_be_forbidden() {
    behavior!(
        fn twice(_: &World) -> Yields<u32> {
            for n in 0..2 {
                yield n;
            }
        }
    );
    assert_eq!(actions(twice()), [0, 1]);
}
