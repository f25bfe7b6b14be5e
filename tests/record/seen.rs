//! What a game adds so that a recording shows what its CPU saw, and what it pressed.

use decision_tree::{
    Controls, DecisionTreeBuilder, Notation, behavior, perform,
    record::{self, Recorder},
};

use crate::{lines, sides};

const GAME: Notation = Notation::new(&[("P", 0b001), ("K", 0b010), ("Throw", 0b011)]);

behavior!(
    fn fireball(_: &()) -> Yields<(Controls, Controls)> {
        race!(perform(GAME.motion("236P")), perform(GAME.motion("[4]"))).await;
    }
);

fn seen(why: &str) -> Vec<&str> {
    let wanted = |line: &&str| line.starts_with("decided") || line.starts_with("  saw");
    why.lines().filter(wanted).collect()
}

#[test]
fn what_was_seen_belongs_to_the_agents_next_decision_on_that_frame() {
    let (tree, mut recorder) = (sides(), Recorder::new());
    recorder.frame(0, || record::saw("stale", &0));
    recorder.frame(1, || {
        record::saw("n", &2);
        record::agent("other", || tree.run(&mut 1));
        tree.trace(&1).leaf().unwrap();
        tree.run(&mut 2);
        record::saw("too late", &0);
    });
    recorder.frame(2, || tree.run(&mut 3));

    let [first, other, second] =
        [("", 1), ("other", 1), ("", 2)].map(|it| recorder.why(it.0, it.1));
    assert_eq!(
        seen(&first),
        ["decided on frame 1: Side/Right", "  saw n = 2"]
    );
    assert_eq!(seen(&other), ["decided on frame 1: Side/Left"]);
    assert_eq!(seen(&second), ["decided on frame 2: Side/Left"]);
}

#[test]
fn a_condition_may_say_what_it_saw_and_a_tree_that_it_consults_keeps_its_own() {
    let inner = DecisionTreeBuilder::begin("Inner", |_: &()| {
        record::saw("inner", &3);
        "Only"
    });
    let inner = inner.add_leaf("Only", |_| ()).build().unwrap();
    let outer = DecisionTreeBuilder::begin("Outer", move |_: &()| {
        record::saw("within", &2);
        inner.evaluate(&()).name().to_owned()
    });
    let outer = outer.add_leaf("Only", |_| ()).build().unwrap();

    let mut recorder = Recorder::new();
    recorder.frame(0, || {
        record::saw("before", &1);
        outer.run(&mut ());
    });
    assert_eq!(
        seen(&recorder.why("", 0)),
        [
            "decided on frame 0: Outer/Only",
            "  saw before = 1",
            "  saw within = 2",
            "decided on frame 0: Inner/Only",
            "  saw inner = 3"
        ]
    );
}

#[test]
fn why_gives_the_delay_of_each_late_view_and_neither_is_a_difference() {
    let [late, prompt] = [12, 1].map(|delay| {
        let mut recorder = Recorder::new();
        recorder.frame(0, || {
            record::late(delay, || {
                (0..2).for_each(|x| record::rectangle("foe", [x; 4]))
            });
            record::rectangle("me", [0; 4]);
            record::saw("delay", &delay);
            sides().run(&mut 0);
        });
        recorder
    });
    assert!(
        late.why("", 0)
            .ends_with("delay = 12\n  its view was 12 frames late")
    );
    assert!(prompt.why("", 0).ends_with("\n  its view was 1 frame late"));
    assert_eq!(late.first_difference(&prompt), None);
}

#[test]
fn an_input_is_shown_and_compared() {
    let [ours, theirs] = [0b001, 0b010].map(|buttons| {
        let mut recorder = Recorder::new();
        recorder.frame(0, || {
            record::input("replaced");
            record::input(GAME.spell(Controls::new(6, buttons)));
        });
        recorder
    });
    assert!(ours.why("", 0).ends_with("\ninput: 6P"));
    let found = ours.first_difference(&theirs).unwrap();
    assert_eq!((found.ours(), found.theirs()), ("input: 6P", "input: 6K"));
}

#[test]
fn what_is_spelt_reads_back_as_the_same_controls() {
    for (stick, buttons) in (1..=9).flat_map(|stick| (0..4).map(move |it| (stick, it))) {
        let controls = Controls::new(stick, buttons);
        let motion = GAME.parse(&GAME.spell(controls).to_string()).unwrap();
        assert_eq!((motion.frames(), motion.at(0)), (1, Some(controls)));
    }
    let spelt = [0b011, 0b101, 0b100].map(|it| GAME.spell(Controls::new(5, it)).to_string());
    assert_eq!(spelt, ["5Throw", "5P+0b100", "5+0b100"]);
}

#[test]
fn with_a_notation_controls_are_spelt_wherever_they_stand() {
    let (mut recorder, mut agent) = (Recorder::new().with_notation(GAME).clone(), fireball());
    let others = "16+0b1 x6+0b1 0+0b1 6+0b 6+0b11111111111111111";
    for frame in 0..3 {
        recorder.frame(frame, || {
            record::value("others", others);
            agent.tick(&())
        });
    }
    let actions = lines(&recorder).split_off(3);
    assert_eq!(
        actions,
        [
            "0 fireball yields (2, 4)",
            "1 fireball yields (3, 4)",
            "2 fireball yields (6P, 4)"
        ]
    );
    let why = recorder.why("", 2);
    assert!(
        why.contains("yields 6P (motion = Motion [2{1}, 3{1}, 6P{1}]"),
        "{why}"
    );
    assert!(why.contains(others), "{why}");
}
