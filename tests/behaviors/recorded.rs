//! What the code that `behavior!` writes tells a recorder.

use decision_tree::{behavior, record::Recorder};

use crate::{
    fixtures::{Count, Noisy, World, count, noisy},
    groups::Countdown,
};

behavior!(
    enum Move {
        Noisy,
    }

    fn all_sorts(cx: &mut World) -> Yields<u32> {
        count(0, 0).await;
        noisy(10, 9).limit(2 - 1).until(|| cx.alarm).await;
        count(0, 9).until(|| !cx.alarm).await;
        let chosen: Move = noisy(20, 9).into();
        let by_hand: Countdown = Countdown(Some(9));
        race!(chosen, by_hand, count(30, 1))
            .map_yield(|(a, ..)| a)
            .await;
        let mut route: Count = count(40, 2);
        (&mut route).limit(1).await;
        for n in noisy(50, 9) {
            yield n;
            break;
        }
    }
);

#[test]
fn every_start_end_and_stop_is_in_the_timeline_and_play_is_unchanged() {
    let (mut recorder, mut agents) = (Recorder::new(), [all_sorts(), all_sorts()]);
    let mut worlds = [World::default(), World::default()];
    for frame in 0..6 {
        let recorded = recorder.frame(frame, || agents[0].tick(&mut worlds[0]));
        assert_eq!(recorded, agents[1].tick(&mut worlds[1]));
        assert_eq!(worlds[0], worlds[1]);
    }
    tests::snapshot!("behavior_timeline", recorder);
}

#[test]
fn what_is_not_debug_is_left_out() {
    struct Opaque;
    behavior!(
        fn mute<T: Copy>(_: &World, hidden: T, shown: u8) -> Yields<Opaque, (T, u8)> {
            yield Opaque;
            (hidden, shown)
        }
    );
    let (mut recorder, mut agent) = (Recorder::new(), mute('h', 7));
    recorder.frame(0, || agent.tick(&World::default()));
    let why = recorder.why("", 0).to_string();
    assert!(why.contains("shown") && !why.contains("hidden"), "{why}");
}
