use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use decision_tree::{
    DecisionTree, DecisionTreeBuilder, best, chance,
    record::{self, Recorder},
    tree,
};

use crate::{lines, played, sides};

#[test]
fn why_gives_the_decision_as_it_was_made_and_not_what_the_tree_says_now() {
    struct Shoto {
        gap: u32,
        cooldown: u32,
    }
    #[rustfmt::skip]
    let tree = tree! { <Shoto>
        node("Ready", |s| if s.cooldown == 0 { "Range" } else { "Wait" }) {
            node("Range", |s| best([("Zone", s.gap as f32 / 100.0), ("Poke", 0.1)])) {
                node("Zone", |s| chance([7, s.gap.into()], [
                    ("Fireball", 3),
                    ("Feint", 0),
                ])) {
                    leaf("Fireball", |s| s.cooldown = 40),
                    leaf("Feint", |_| ()),
                },
                leaf("Poke", |_| ()),
            },
            leaf("Wait", |_| ()),
        }
    };
    let (mut recorder, mut shoto) = (
        Recorder::new(),
        Shoto {
            gap: 90,
            cooldown: 0,
        },
    );
    for frame in 310..315 {
        recorder.frame(frame, || {
            record::value("round", &1);
            record::agent("left", || {
                record::value("gap", &shoto.gap);
                if frame == 311 {
                    tree.run(&mut shoto);
                }
            });
            shoto.gap -= 1;
        });
    }

    assert_eq!(tree.evaluate(&shoto).name(), "Wait");
    tests::snapshot!("record_why_a_decision", recorder.why("left", 314));
    assert!(
        recorder
            .why("left", 310)
            .contains("no decision since frame 310")
    );
}

#[test]
fn every_way_to_decide_is_recorded_and_asks_each_condition_once() {
    let asked = Arc::new(AtomicU32::new(0));
    let count = asked.clone();
    let tree = tree! { <u32>
        node("Root", move |_| { count.fetch_add(1, Relaxed); "Inner" }) {
            subtree("Inner", sides()),
        }
    };
    let mut recorder = Recorder::new();
    recorder.frame(0, || {
        tree.run(&mut 0);
        tree.evaluate(&1);
        tree.try_run(&mut 2).unwrap();
        tree.try_evaluate(&3).unwrap();
    });

    assert_eq!(asked.load(Relaxed), 4);
    let sides = ["Right", "Left", "Right", "Left"];
    assert_eq!(
        lines(&recorder),
        sides.map(|side| format!("0 decides Root/Inner/{side}"))
    );
    assert!(
        recorder.why("", 0).contains("|n| if n % 2 == 0"),
        "a graft keeps its source"
    );
}

#[test]
fn trace_and_odds_are_no_decisions_and_nor_are_the_trees_that_they_consult() {
    let adviser = sides();
    let tree =
        DecisionTreeBuilder::begin("Root", move |n: &u32| adviser.evaluate(n).name().to_owned())
            .add_leaf("Right", |_| ())
            .build()
            .unwrap();
    let mut recorder = Recorder::new();
    recorder
        .frame(0, || (tree.trace(&0), tree.odds(&0)))
        .1
        .unwrap();
    recorder.frame(1, || tree.run(&mut 0));

    assert_eq!(
        lines(&recorder),
        ["1 decides Side/Right", "1 decides Root/Right"]
    );
    let why = recorder.why("", 1);
    assert!(
        why.find("Root/Right").unwrap() < why.find("Side/Right").unwrap(),
        "{why}"
    );
}

#[test]
fn a_walk_that_fails_or_panics_is_kept_as_far_as_it_got() {
    let tree = DecisionTreeBuilder::begin("Root", |_: &u32| "Inner")
        .add_node("Inner", |n| ["Misspelt"][*n as usize])
        .add_leaf("Leaf", |_| ())
        .build()
        .unwrap();
    let mut recorder = Recorder::new();
    recorder.frame(0, || tree.try_evaluate(&0)).unwrap_err();
    catch_unwind(AssertUnwindSafe(|| recorder.frame(1, || tree.run(&mut 1)))).unwrap_err();

    assert_eq!(
        lines(&recorder),
        [
            "0 fails to decide at Root/Inner",
            "1 fails to decide at Root/Inner",
            "1 the frame panicked"
        ]
    );
}

#[test]
fn a_condition_from_another_macro_has_its_source_too() {
    macro_rules! asking {
        ($condition:expr) => {
            tree! { <u32> node("Root", $condition) { leaf("Only", |_| ()) } }
        };
    }
    macro_rules! reaching {
        ($reach:expr) => {
            asking!(move |&gap| match gap > 2 * $reach {
                true | false => "Only",
            })
        };
    }
    let source = |tree: DecisionTree<u32>| {
        let mut recorder = Recorder::new();
        recorder.frame(0, || tree.run(&mut 0));
        recorder
            .why("", 0)
            .lines()
            .last()
            .unwrap()
            .trim()
            .to_owned()
    };
    assert_eq!(source(asking!(|_gap| "Only")), r#"|_gap| "Only""#);
    assert_eq!(
        source(reaching!(30 + 5)),
        r#"move |&gap| match gap > 2 * (30 + 5) { true | false => "Only" }"#
    );
}

#[test]
fn why_gives_a_frames_values_once_and_gives_them_without_a_decision_too() {
    let other = tree! { <u32> node("Other", |_| "Only") { leaf("Only", |_| ()) } };
    let mut recorder = Recorder::new();
    recorder.frame(0, || record::value("gap", &50));
    recorder.frame(1, || {
        record::value("gap", &45);
        sides().run(&mut 0);
        other.run(&mut 0);
    });
    let [before, after] = [0, 1].map(|frame| recorder.why("", frame));
    assert!(
        before.ends_with("\nvalues on this frame:\n  gap = 50"),
        "{before}"
    );
    assert_eq!(after.matches("decided on frame 1").count(), 2);
    assert_eq!(after.matches("gap = 45").count(), 1);
}

#[test]
fn why_says_what_is_there_in_place_of_what_is_not() {
    let mut recorder = played([(10, 0), (11, 0), (20, 0)]);
    recorder.frame(21, || ());
    let asked = [("cpu", 9), ("cpu", 15), ("left", 10), ("cpu", 21)];
    let mut answers = asked
        .map(|(agent, frame)| recorder.why(agent, frame))
        .to_vec();
    answers.push(Recorder::new().why("cpu", 0));
    tests::snapshot!("record_why_not_there", answers.join("\n\n"));
}

#[test]
fn names_and_values_cannot_steer_a_terminal_or_forge_a_line() {
    let name = "a\n5 \u{1b}[2J";
    let tree = DecisionTreeBuilder::begin(name, move |_: &()| name)
        .add_leaf(name, |_| ())
        .build()
        .unwrap();
    let mut recorder = Recorder::new();
    recorder.frame(0, || {
        record::agent(name, || {
            record::value(name, &format_args!("{name}"));
            tree.run(&mut ());
        })
    });
    assert_eq!(recorder.to_string().lines().count(), 1);
    let difference = recorder.first_difference(&played([(0, 0)])).unwrap();
    for text in [
        recorder.to_string(),
        recorder.why(name, 0),
        difference.to_string(),
    ] {
        assert!(!text.contains('\u{1b}') && !text.contains("\n5"), "{text}");
    }
}
