use decision_tree::record::{self, Recorder};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{lines, play, played};

#[test]
fn recording_a_frame_again_abandons_it_and_those_after_it() {
    let recorder = played([(0, 0), (1, 0), (2, 0), (3, 0), (1, 1)]);
    assert_eq!(
        lines(&recorder),
        ["0 cpu: decides Side/Right", "1 cpu: decides Side/Left"]
    );
    assert_eq!(recorder.frames(), Some(0..=1));
    assert_eq!(recorder.timeline(1..), played([(1, 1)]).to_string());
}

#[test]
fn a_replay_that_changes_nothing_leaves_nothing_behind() {
    let plain = played((0..5).map(|frame| (frame, frame)));
    let replayed = played([0, 1, 2, 1, 2, 3, 2, 3, 4].map(|frame| (frame, frame)));
    assert!(replayed.to_html() == plain.to_html());

    let mispredicted = played([(0, 0), (1, 777_777), (1, 1), (2, 2), (3, 3), (4, 4)]);
    assert_eq!(mispredicted.to_string(), plain.to_string());
    assert_eq!(mispredicted.first_difference(&plain), None);
    assert!(mispredicted.to_html().contains("777777"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_survives_is_what_a_plain_list_would_keep(
        frames in prop::collection::vec((0..30_u32, 0..4_u32), 1..80),
        window in 1..20_u32,
    ) {
        let mut recorder = Recorder::with_window(window);
        play(&mut recorder, frames.clone());

        let mut kept = Vec::new();
        for frame in frames {
            kept.retain(|&(number, _)| number < frame.0);
            kept.push(frame);
            kept.drain(..kept.len().saturating_sub(window as usize));
        }
        let expected = played(kept);
        prop_assert_eq!(recorder.to_string(), expected.to_string());
        prop_assert_eq!(recorder.first_difference(&expected), None);
    }
}

#[test]
fn the_window_is_ten_minutes_unless_told_otherwise() {
    let mut recorder = Recorder::new();
    (0..36_010).for_each(|frame| recorder.frame(frame, || ()));
    assert_eq!(recorder.frames(), Some(10..=36_009));
}

#[test]
fn memory_is_flat_once_the_window_is_full() {
    let held_after = |frames: u32| {
        let mut recorder = Recorder::with_window(100);
        // No value ever comes back, and every frame is played twice, differently.
        let twice = (0..2 * frames).map(|n| (n / 2, 1_000_000 + n));
        allocation_counter::measure(|| play(&mut recorder, twice)).bytes_current
    };
    let (short, long) = (held_after(10_000), held_after(30_000));
    assert!(long < short + short / 50, "{short} bytes, then {long}");
}

#[test]
fn the_first_difference_is_among_the_frames_that_both_hold() {
    let ours = played([(0, 9), (1, 1), (2, 2), (3, 3), (4, 4)]);
    let by_value = played([(1, 1), (2, 2), (3, 5), (4, 5), (5, 5)]);

    let found = ours.first_difference(&by_value).unwrap();
    assert_eq!((found.frame(), found.agent()), (3, "cpu"));
    assert_eq!((found.ours(), found.theirs()), ("n = 3", "n = 5"));
    assert_eq!(ours.first_difference(&played([(7, 0)])), None);
    tests::snapshot!(
        "record_difference",
        ours.first_difference(&played([(2, 3)]))
            .unwrap()
            .to_string()
    );
}

#[test]
fn an_agent_that_one_side_lacks_is_a_difference_and_a_rectangle_is_none() {
    let (mut drawn, plain) = (Recorder::new(), played([(0, 0)]));
    drawn.frame(0, || record::rectangle("box", [0, 0, 1, 1]));
    let found = drawn.first_difference(&plain).unwrap();
    assert_eq!((found.agent(), found.ours()), ("cpu", ""));

    let mut empty = Recorder::new();
    empty.frame(0, || ());
    assert_eq!(drawn.first_difference(&empty), None);
}
