use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    thread,
};

use decision_tree::record::{self, Recorder};

use crate::{lines, sides};

#[test]
fn agents_nest_and_the_rest_belongs_to_an_unnamed_one() {
    let (tree, mut recorder) = (sides(), Recorder::new());
    let result = recorder.frame(7, || {
        record::agent("boss", || {
            record::agent("minion", || tree.run(&mut 1));
            tree.run(&mut 2);
        });
        tree.run(&mut 3);
        record::agent("boss", || tree.run(&mut 5));
        "result"
    });

    assert_eq!(result, "result");
    assert_eq!(
        lines(&recorder),
        [
            "7 boss: decides Side/Right",
            "7 boss: decides Side/Left",
            "7 minion: decides Side/Left",
            "7 decides Side/Left"
        ]
    );
}

#[test]
fn nothing_is_heard_outside_a_frame_inside_ignore_or_from_another_thread() {
    struct Nosy;
    impl fmt::Debug for Nosy {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            record::value("inner", &0);
            f.write_str(sides().evaluate(&1).name())
        }
    }

    let (tree, mut recorder) = (sides(), Recorder::new());
    tree.run(&mut 1);
    recorder.frame(0, || {
        record::ignore(|| record::agent("ghost", || record::ignore(|| tree.run(&mut 1))));
        thread::scope(|scope| scope.spawn(|| tree.run(&mut 1)).join()).unwrap();
        record::value("nosy", &Nosy);
        tree.run(&mut 0);
    });
    tree.run(&mut 1);

    assert_eq!(lines(&recorder), ["0 decides Side/Right"]);
    let why = recorder.why("", 0);
    assert!(
        why.contains("nosy = Left") && !why.contains("inner"),
        "{why}"
    );
}

#[test]
fn a_value_is_formatted_only_while_this_thread_records() {
    struct Unprintable;
    impl fmt::Debug for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("formatted")
        }
    }
    let note = || catch_unwind(|| record::value("it", &Unprintable)).is_ok();

    assert!(note());
    assert!(!record::is_listening());
    Recorder::new().frame(0, || {
        assert!(record::is_listening() && !record::ignore(record::is_listening));
        assert!(record::ignore(note));
        assert!(!note());
    });
}

#[test]
fn a_recorder_inside_another_keeps_its_frame_to_itself() {
    let (tree, [mut outer, mut inner]) = (sides(), [(); 2].map(|()| Recorder::new()));
    outer.frame(0, || {
        record::agent("cpu", || {
            inner.frame(5, || tree.run(&mut 1));
            tree.run(&mut 0);
        })
    });
    assert_eq!(lines(&outer), ["0 cpu: decides Side/Right"]);
    assert_eq!(lines(&inner), ["5 decides Side/Left"]);
}

#[test]
fn a_frame_that_panics_is_kept_and_recording_goes_on() {
    let (tree, mut recorder) = (sides(), Recorder::new());
    let crash = || {
        record::agent("cpu", || {
            tree.run(&mut 0);
            record::ignore(|| panic!("crash"))
        })
    };
    catch_unwind(AssertUnwindSafe(|| recorder.frame(0, crash))).unwrap_err();
    tree.run(&mut 0);
    recorder.frame(1, || tree.run(&mut 1));

    assert_eq!(
        lines(&recorder),
        [
            "0 cpu: decides Side/Right",
            "0 the frame panicked",
            "1 decides Side/Left"
        ]
    );
}

#[test]
fn past_a_thousand_events_an_agent_gets_only_a_count() {
    let (tree, mut recorder) = (sides(), Recorder::new());
    recorder.frame(0, || {
        record::agent("busy", || (0..5000).for_each(|mut n| tree.run(&mut n)));
        record::agent("calm", || tree.run(&mut 0));
    });
    assert_eq!(
        lines(&recorder)[999..],
        [
            "0 busy: decides Side/Left",
            "0 busy: and 4000 more, past the limit of 1000 events in a frame",
            "0 calm: decides Side/Right",
        ]
    );
}
