//! The number of a limit, and behaviours that are written by hand.

use decision_tree::{
    Behavior, Progress, Step, behavior,
    record::{self, Recorder},
};

use crate::{behaviors::without_lines, lines, sides};

behavior!(
    #[derive(Copy)]
    type Each;

    fn hold(_: &u32) -> Yields<u8> {
        loop {
            yield 1;
        }
    }

    fn patient(frames: &u32) -> Yields<u8> {
        loop {
            hold().limit(*frames).await;
        }
    }

    fn nested(frames: &u32) -> Yields<u8> {
        for _ in hold().limit(*frames) {
            hold().limit(*frames).await;
        }
        yield 0;
    }
);

fn latest_stop(recorder: &Recorder, agent: &str, frame: u32) -> String {
    let why = recorder.why(agent, frame);
    let (_, stop) = why.split_once("latest stop, on frame ").expect(&why);
    stop.replace("hold is stopped by the limit ", "")
}

#[test]
fn a_limit_has_the_number_that_it_began_with_and_the_timeline_has_only_its_source() {
    let (mut agents, mut recorder) = ([patient(); 2], Recorder::new());
    for frame in 0..9 {
        recorder.frame(frame, || {
            record::agent("a", || agents[0].tick(&(frame + 2)));
            record::agent("b", || agents[1].tick(&(frame + 3)));
        });
    }
    let stops = [("a", 2), ("a", 8), ("b", 8)].map(|it| latest_stop(&recorder, it.0, it.1));
    assert_eq!(
        stops,
        ["2: *frames = 2", "6: *frames = 4", "3: *frames = 3"]
    );
    assert!(lines(&recorder).contains(&"2 a: hold is stopped by the limit *frames".into()));
}

#[test]
fn limits_with_one_source_are_told_apart() {
    let (mut agent, mut recorder) = (nested(), Recorder::new());
    for (frame, frames) in (0..).zip([2, 9, 3, 9, 9, 9]) {
        recorder.frame(frame, || agent.tick(&frames));
    }
    assert_eq!(latest_stop(&recorder, "", 5), "5: *frames = 2");
}

#[test]
fn a_rollback_takes_back_a_limit_and_one_that_began_unrecorded_has_no_number() {
    let (mut agent, mut recorder) = (patient(), Recorder::new());
    recorder.frame(0, || agent.tick(&2));
    for mut replay in [agent; 2] {
        for frame in 1..4 {
            recorder.frame(frame, || replay.tick(&7));
        }
        assert_eq!(latest_stop(&recorder, "", 3), "2: *frames = 2");
    }

    let mut agent = patient();
    agent.tick(&1);
    recorder.frame(5, || agent.tick(&1));
    assert_eq!(latest_stop(&recorder, "", 5), "5: *frames");
}

/// Asks a tree, and counts down.
#[derive(Clone, Debug)]
struct Countdown {
    left: Option<u32>,
}

impl Progress for Countdown {
    fn is_done(&self) -> bool {
        self.left.is_none()
    }
}

impl Behavior<u32> for Countdown {
    type Yield = u32;
    type Return = &'static str;

    fn resume(&mut self, n: &mut u32) -> Step<u32, &'static str> {
        record::resume("countdown", self.left == Some(2), self, |this| {
            if this.left == Some(2) {
                sides().run(n);
            }
            this.left = this.left.and_then(|left| left.checked_sub(1));
            this.left.map_or(Step::Done("lift-off"), Step::Yield)
        })
    }

    fn cancel(&mut self, _: &mut u32) {
        record::cancel("countdown", self, |this| this.left = None);
    }
}

behavior!(
    fn launch(_cx: &mut u32) -> Yields<u32> {
        let first: Countdown = Countdown { left: Some(2) };
        first.await;
        let second: Countdown = Countdown { left: Some(2) };
        second.limit(1).await;
        let third: Countdown = Countdown { left: Some(2) };
        third.await;
    }
);

#[test]
fn a_behaviour_written_by_hand_reports_as_any_other_and_each_stop_once() {
    let (mut agent, mut recorder) = (launch(), Recorder::new());
    for frame in 0..4 {
        recorder.frame(frame, || agent.tick(&mut 0));
    }
    recorder.frame(4, || {
        agent.cancel(&mut 0);
        Countdown { left: None }.cancel(&mut 0);
    });
    let why = without_lines(&recorder.why("", 3));
    tests::snapshot!("record_by_hand", format!("{recorder}\n\n{why}"));
}
