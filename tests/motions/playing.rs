//! Motions inside behaviours.

use decision_tree::{Behavior, Controls, Motion, Perform, Progress, behavior, perform};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{GAME, HP, LK, LP, frames_of};

#[test]
fn it_plays_each_frame_once_and_stays_finished() {
    let motion = GAME.motion("[4]6P");
    let mut player = perform(motion);
    let played: Vec<_> = std::iter::from_fn(|| player.tick(&mut ())).collect();
    assert_eq!(played, frames_of(motion));
    assert!(player.is_done());

    let mut cancelled = perform(motion);
    cancelled.cancel(&mut ());
    assert_eq!((cancelled.tick(&mut ()), cancelled), (None, player));
}

#[test]
fn controls_mirror_and_combine() {
    let mirrored = (1..=9).map(|stick| Controls::new(stick, HP).mirrored_if(true));
    assert!(mirrored.eq([3, 2, 1, 6, 5, 4, 9, 8, 7].map(|stick| Controls::new(stick, HP))));
    for (one, other, both) in [
        (4, 2, 1),
        (1, 2, 1),
        (4, 6, 5),
        (1, 3, 2),
        (5, 9, 9),
        (7, 3, 5),
    ] {
        let combined = Controls::new(one, LP) | Controls::new(other, LK);
        assert_eq!(combined, Controls::new(both, LP | LK));
    }
}

#[test]
fn reading_and_playing_never_allocate() {
    let allocations = allocation_counter::measure(|| {
        let mut player = perform(GAME.parse("2LK, 2LK xx 236HP").unwrap().mirrored_if(true));
        assert_eq!(std::iter::from_fn(|| player.tick(&mut ())).count(), 6);
    });
    assert_eq!(allocations.count_total, 0);
}

const FIREBALL: Motion = GAME.motion("236HP");
const JAB: Motion = GAME.motion("LP, 5");

behavior!(
    #[derive(Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    type Each;

    fn keeping(faces_left: &bool) -> Yields<Controls> {
        perform(FIREBALL.mirrored_if(*faces_left)).await;
    }

    fn following(faces_left: &bool) -> Yields<Controls> {
        perform(FIREBALL)
            .map_yield(|now| now.mirrored_if(*faces_left))
            .await;
    }

    fn following_in_a_loop(faces_left: &mut bool) -> Yields<Controls> {
        for now in decision_tree::perform(FIREBALL) {
            yield now.mirrored_if(*faces_left);
        }
    }

    fn jabs(_: &bool) -> Yields<Controls> {
        loop {
            perform(JAB).await;
        }
    }

    enum Move {
        Perform,
        Jabs,
    }

    fn composed(faces_left: &mut bool, charge: Motion) -> Yields<Controls> {
        race!(perform(charge), jabs())
            .map_yield(|(stick, jab)| stick | jab)
            .await;
        join!(perform(FIREBALL).with(|_| &()), perform(JAB))
            .map_yield(|(one, other)| one.unwrap_or_default() | other.unwrap_or_default())
            .await;
        let chosen: Move = perform(FIREBALL).into();
        chosen.limit(1).await;
        perform(charge).until(|| *faces_left).await;
    }
);

/// Plays with a side switch on `switch`, from a save on every frame.
fn played<B>(mut agent: B, switch: u32) -> Vec<Controls>
where
    B: Behavior<bool, Yield = Controls> + Serialize + DeserializeOwned,
{
    let frames = (0..).map_while(|frame| {
        agent = postcard::from_bytes(&postcard::to_allocvec(&agent).unwrap()).unwrap();
        agent.tick(&mut (frame >= switch))
    });
    frames.collect()
}

fn frames(text: &str) -> Vec<Controls> {
    frames_of(GAME.motion(text))
}

#[test]
fn a_side_switch_keeps_the_old_facing_or_follows_the_new() {
    assert_eq!(played(keeping(), 0), frames("214HP"));
    assert_eq!(played(keeping(), 2), frames("236HP"));
    assert_eq!(played(following(), 0), frames("214HP"));
    assert_eq!(played(following(), 2), frames("234HP"));
    assert_eq!(played(following_in_a_loop(), 2), frames("234HP"));
}

#[test]
fn a_motion_is_a_lane_a_variant_and_a_guarded_child() {
    assert_eq!(
        played(composed(GAME.motion("[4]")), 10),
        frames("4LP, 4LP, 4{1}, 2LP, 3, 6HP, 2, 4{2}")
    );
}
