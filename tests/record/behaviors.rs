use std::panic::{AssertUnwindSafe, catch_unwind};

use decision_tree::{
    behavior,
    record::{self, Recorder},
};
use tests::snapshot;

use crate::{
    lines,
    skirmish::{self, Game},
};

struct Opaque;

behavior!(
    fn twice(_: &()) -> Yields<Opaque, Opaque> {
        yield Opaque;
        yield Opaque;
        Opaque
    }

    fn instant(_: &()) -> Yields<u8> {}

    fn restless(_: &()) -> Yields<u8> {
        for _ in 0..2000 {
            instant().await;
        }
        yield 1;
    }

    fn crash(_: &()) -> Yields<u8> {
        yield 1;
        panic!("crash");
    }

    fn patient(_: &()) -> Yields<u8> {
        crash().await;
    }
);

/// Takes out the line numbers, which would tie a snapshot to the layout of a file.
pub fn without_lines(why: &str) -> String {
    let mut parts = why.split(".rs:");
    let head = parts.next().into_iter();
    let rests = parts.map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    head.chain(rests).collect::<Vec<_>>().join(".rs")
}

#[test]
fn the_timeline_has_every_start_and_end_with_its_cause() {
    snapshot!("record_timeline", skirmish::recorded().to_string());
}

#[test]
fn why_gives_the_running_lanes_their_locals_and_the_latest_stop() {
    let recorder = skirmish::recorded();
    let answers = [102, 109, 111, 116].map(|frame| recorder.why("cpu", frame));
    snapshot!(
        "record_why_behaviours",
        without_lines(&answers.join("\n\n"))
    );

    let source = include_str!("skirmish.rs").lines();
    let line = 1 + source
        .take_while(|line| !line.contains("yield Pad::Forward"))
        .count();
    assert!(
        answers[0].contains(&format!("skirmish.rs:{line} yields Forward")),
        "{}",
        answers[0]
    );
}

#[test]
fn a_recorded_run_plays_as_an_unrecorded_one() {
    let (mut plain, mut watched, mut recorder) = (Game::new(), Game::new(), Recorder::new());
    for frame in 0..200 {
        let hit = frame / 13 * 13 + 100;
        assert_eq!(
            recorder.frame(frame, || watched.advance(hit)),
            plain.advance(hit)
        );
    }
}

#[test]
fn what_is_not_debug_is_left_out_and_a_finished_behaviour_is_silent() {
    let (mut agent, mut recorder) = (twice(), Recorder::new());
    for frame in 0..5 {
        recorder.frame(frame, || agent.tick(&()));
    }
    recorder.frame(5, || agent.cancel(&()));
    assert_eq!(
        lines(&recorder),
        ["0 twice starts", "0-1 twice yields", "2 twice returns"]
    );
}

#[test]
fn a_cancel_from_the_game_reaches_each_child_and_a_look_ahead_leaves_no_sign() {
    let (mut agent, mut recorder) = (patient(), Recorder::new());
    agent.tick(&());
    recorder.frame(9, || {
        record::ignore(|| patient().tick(&()));
        agent.cancel(&());
    });
    assert_eq!(
        lines(&recorder),
        [
            "9 patient is cancelled from above",
            "9 crash is cancelled from above"
        ]
    );
}

#[test]
fn a_panic_names_the_behaviours_that_it_went_through() {
    let (mut agent, mut recorder) = (patient(), Recorder::new());
    agent.tick(&());
    catch_unwind(AssertUnwindSafe(|| recorder.frame(1, || agent.tick(&())))).unwrap_err();
    assert_eq!(
        lines(&recorder),
        ["1 crash panics", "1 patient panics", "1 the frame panicked"]
    );
}

#[test]
fn a_flood_of_children_is_counted_and_the_action_is_still_there() {
    let mut recorder = Recorder::new();
    recorder.frame(0, || restless().tick(&()));
    let lines = lines(&recorder);
    assert_eq!(lines.len(), 1002);
    assert!(
        lines[1000].contains("more, past the limit"),
        "{}",
        lines[1000]
    );
    assert_eq!(lines[1001], "0 restless yields 1");
}

#[test]
fn a_run_of_actions_does_not_span_frames_that_were_not_recorded() {
    let (mut agent, mut recorder) = (twice(), Recorder::new());
    for frame in [0, u32::MAX] {
        recorder.frame(frame, || agent.tick(&()));
    }
    assert_eq!(
        lines(&recorder)[1..],
        ["0 twice yields", "4294967295 twice yields"]
    );
}
