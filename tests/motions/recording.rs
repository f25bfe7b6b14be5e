//! What a motion tells the recorder.

use decision_tree::{Behavior, Controls, behavior, perform, record::Recorder};

use crate::GAME;

behavior!(
    fn cut_short(frame: &u32) -> Yields<Controls> {
        perform(GAME.motion("2")).await;
        perform(GAME.motion("[4]")).until(|| *frame == 3).await;
    }
);

fn events(recorder: &Recorder) -> Vec<String> {
    let timeline = recorder.to_string();
    let lines = timeline.lines().filter(|line| line.contains("perform"));
    lines
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn it_starts_returns_and_is_stopped_once() {
    let (mut recorder, mut cpu) = (Recorder::new(), cut_short());
    for frame in 0..5 {
        recorder.frame(frame, || cpu.tick(&frame));
    }
    assert_eq!(
        events(&recorder),
        [
            "0 perform starts",
            "1 perform returns",
            "1 perform starts",
            "3 perform is stopped by the guard *frame == 3"
        ]
    );
}

#[test]
fn it_is_silent_once_it_has_finished() {
    let (mut recorder, mut player) = (Recorder::new(), perform(GAME.motion("2")));
    for frame in 0..4 {
        recorder.frame(frame, || player.tick(&mut ()));
    }
    recorder.frame(4, || player.cancel(&mut ()));
    assert_eq!(
        events(&recorder),
        [
            "0 perform starts",
            "0 perform yields 2",
            "1 perform returns"
        ]
    );
}
