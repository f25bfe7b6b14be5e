//! Motions inside behaviours.

use decision_tree::{Behavior, Controls, Progress, perform};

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
