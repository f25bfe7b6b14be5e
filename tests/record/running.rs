//! What `why` lists as running: the behaviours that still wait when the frame is over.

use decision_tree::{
    behavior,
    record::{self, Recorder},
};

behavior!(
    fn count(_: &(), end: u8) -> Yields<u8> {
        for n in 0..end {
            yield n;
        }
    }

    fn walk(_: &()) -> Yields<u8> {
        count(9).await;
    }

    fn mixed(_: &()) -> Yields<u8> {
        race!(walk(), count(1)).map_yield(|(n, _)| n).await;
        for n in count(5) {
            if n % 2 == 1 {
                yield n;
            }
        }
        for n in walk() {
            if n > 0 {
                yield n;
            }
            break;
        }
        yield 7;
        let mut route: Walk = walk();
        race!(&mut route, count(0)).map_yield(|(n, _)| n).await;
        yield 8;
    }

    fn squad(_: &()) -> Yields<u8> {
        let mut members: [Count; 3] = [count(9), count(9), count(0)];
        loop {
            yield members.iter_mut().filter_map(|it| it.tick(&())).sum();
        }
    }

    fn hoard(_: &()) -> Yields<u8> {
        let swords: String = "剣".repeat(100_000);
        loop {
            yield swords.len() as u8;
        }
    }
);

/// Each running behaviour's name and action, as `why` indents them.
fn running(recorder: &Recorder, frame: u32) -> Vec<String> {
    let short = |line: &str| {
        let (name, rest) = line.strip_prefix("  ")?.split_once(" at ")?;
        Some(format!("{name} {}", rest.split(' ').nth(2)?))
    };
    recorder.why("", frame).lines().filter_map(short).collect()
}

#[test]
fn a_child_that_yields_and_ends_within_a_frame_is_not_running() {
    let (mut agent, mut recorder) = (mixed(), Recorder::new());
    for frame in 0..5 {
        recorder.frame(frame, || agent.tick(&()));
    }
    let on = |frame| running(&recorder, frame);
    assert_eq!(on(0), ["mixed 0", "  walk 0", "    count 0", "  count 0"]);
    assert_eq!(
        on(1),
        ["mixed 1", "  count 1"],
        "a lane lost, and a loop turned twice"
    );
    assert_eq!(on(2), ["mixed 3", "  count 3"]);
    assert_eq!(on(3), ["mixed 7"], "one loop ran out, and one was left");
    assert_eq!(on(4), ["mixed 8"], "a lent lane was paused");
}

#[test]
fn what_is_ticked_by_hand_runs_side_by_side_until_it_is_cancelled() {
    let (mut agents, mut recorder) = ([squad(), squad()], Recorder::new());
    recorder.frame(0, || agents.each_mut().map(|agent| agent.tick(&())));
    recorder.frame(1, || {
        agents[0].tick(&());
        agents[0].cancel(&());
    });
    let one = ["squad 0", "  count 0", "  count 0"];
    assert_eq!(running(&recorder, 0), one.repeat(2));
    assert_eq!(running(&recorder, 1), [""; 0]);
}

#[test]
fn a_frame_without_a_tick_has_what_was_left_running() {
    let (mut agent, mut recorder) = (walk(), Recorder::new());
    recorder.frame(0, || agent.tick(&()));
    recorder.frame(1, || record::value("hitstop", &true));
    recorder.frame(2, || agent.cancel(&()));
    recorder.frame(3, || record::value("hitstop", &true));

    assert!(
        recorder
            .why("", 1)
            .contains("\nrunning when last ticked, on frame 0:\n")
    );
    assert_eq!(running(&recorder, 1), ["walk 0", "  count 0"]);
    assert!(!recorder.why("", 3).contains("running"));
}

#[test]
fn a_long_local_is_cut_and_a_long_value_is_whole() {
    let (mut recorder, value) = (Recorder::new(), "x".repeat(2000));
    recorder.frame(0, || {
        record::value("state", &value);
        hoard().tick(&());
    });
    let why = recorder.why("", 0);
    assert!(why.contains(&value));
    assert!(why.ends_with(&format!("(swords = \"{}…)", "剣".repeat(499))));
}
