//! Enums of behaviours, and derives written once.

use decision_tree::{SharedBehavior, behavior, tree};
use serde::{Deserialize, Serialize};

use crate::{
    fixtures::{self, Count, Noisy, World, actions, count, noisy, play, restore_at_every_frame},
    groups::Countdown,
};

behavior!(
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    type Each;

    enum Move {
        Count,
        Loud(fixtures::Noisy),
        Hold(Hold<u32>),
    }

    enum Reordered {
        Hold(Hold<u32>),
        Count,
    }

    #[derive(Hash)]
    fn hold<T: Copy>(_: &World, action: T) -> Yields<T, u32> {
        yield action;
        0
    }

    fn choose(cx: &mut World) -> Yields<u32, (u32, u32)> {
        let tactics = tree! { <World, Move>
            node("Alarm?", |s| if s.alarm { "Hold" } else { "Loud" }) {
                leaf("Hold", |_| hold(7).into()),
                leaf("Loud", |_| noisy(1, 2).into()),
            }
        };
        let (chosen, other): (Move, Move) = (tactics.run(cx), count(0, 3).into());
        join!(chosen, other.with(|cx| cx))
            .map_yield(|(a, _)| a.unwrap_or(0))
            .await
    }
);

#[test]
fn a_leaf_hands_back_its_move() {
    assert_eq!(
        play(choose(), &mut World::default()),
        (vec![1, 2, 0], (2, 3))
    );
    let mut alarmed = World {
        alarm: true,
        ..World::default()
    };
    assert_eq!(play(choose(), &mut alarmed).0, [7, 0, 0]);
    restore_at_every_frame(choose());
}

#[test]
fn an_enum_has_the_methods_of_what_it_holds() {
    let (mut agent, mut world) = (Move::from(noisy(1, 5)), World::default());
    assert_eq!(agent.tick(&mut world), Some(1));
    assert_eq!(agent.backtrace().frames()[0].name(), "noisy");
    let Move::Loud(held) = agent else {
        panic!("it holds {agent:?}")
    };
    assert_eq!(format!("{agent:?}"), format!("{held:?}"));
    assert_ne!(agent, Move::from(noisy(1, 5)));

    agent.cancel(&mut world);
    assert!(agent.is_done());
    assert_eq!(world.log, ["start 1", "end 1"]);
}

#[test]
fn saves_name_the_variant_so_reordering_keeps_them() {
    let (saved, expected) = (Move::from(count(4, 2)), Reordered::from(count(4, 2)));
    let text = serde_json::to_string(&saved).unwrap();
    assert_eq!(
        text,
        format!(
            r#"{{"Count":{}}}"#,
            serde_json::to_string(&count(4, 2)).unwrap()
        )
    );
    assert_eq!(serde_json::from_str::<Reordered>(&text).unwrap(), expected);
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(bytes[..7], *b"\x01\x05Count");
    assert_eq!(postcard::from_bytes::<Reordered>(&bytes).unwrap(), expected);
}

#[test]
fn a_save_that_names_no_variant_another_or_two_is_refused() {
    let inner = serde_json::to_string(&count(4, 2)).unwrap();
    for (text, cause) in [
        ("{}".to_owned(), "the save names no behaviour"),
        (
            format!(r#"{{"Loud":{inner}}}"#),
            r#"it has no variant "Loud""#,
        ),
        (
            format!(r#"{{"Count":{inner},"Hold":1}}"#),
            r#"the save names both "Count" and "Hold""#,
        ),
    ] {
        let error = serde_json::from_str::<Reordered>(&text)
            .unwrap_err()
            .to_string();
        let expected =
            format!(r#"cannot load `Reordered`: {cause}; it holds one of ["Hold", "Count"]"#);
        assert!(error.starts_with(&expected), "{error}");
    }
}

#[test]
fn an_enum_of_readers_runs_with_a_shared_context() {
    behavior!(
        enum Calm {
            Rest,
        }

        fn rest(_: &World) -> Yields<u32, u32> {
            let chosen: Reordered = hold(3).into();
            chosen.await
        }
    );
    let world = World::default();
    assert_eq!(Calm::from(rest()).tick(&world), Some(3));
    assert_eq!(Reordered::from(hold(4)).tick_shared(&world), Some(4));
}

#[test]
fn an_enum_may_be_generic_nested_recursive_or_hold_what_is_written_by_hand() {
    behavior!(
        enum Any<T: Copy> {
            Hold(Hold<T>),
        }
        enum Outer {
            Noisy,
            Move,
            Again,
        }
        enum ByHand {
            Down(Countdown),
        }

        fn again(_: &mut World, depth: u32) -> Yields<u32, u32> {
            yield depth;
            let next: Box<Outer> = Box::new(match depth {
                0 => Move::from(hold(9)).into(),
                _ => again(depth - 1).into(),
            });
            next.await
        }
    );
    assert_eq!(actions(Any::from(hold('x'))), ['x']);
    assert_eq!(actions(Outer::from(again(2))), [2, 1, 0, 9]);
    assert_eq!(actions(ByHand::from(Countdown(Some(2)))), [1, 0]);
}
