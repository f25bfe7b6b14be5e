//! Recording must not slow down, abort or mislead a game that has more of something than most.

use std::{
    cell::{Cell, RefCell},
    fmt,
    rc::Rc,
    sync::Arc,
};

use decision_tree::{
    DecisionTreeBuilder, behavior,
    record::{self, Recorder},
};

thread_local!(static FORMATTED: Cell<usize> = const { Cell::new(0) });

struct Counted;

impl fmt::Debug for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FORMATTED.set(FORMATTED.get() + 1);
        f.write_str("item")
    }
}

/// Long, and unable to take an error from the formatter.
#[derive(Clone)]
struct Careless;

impl fmt::Debug for Careless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..3000).for_each(|_| f.write_str("é").unwrap());
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
struct Link(Rc<RefCell<Option<Link>>>);

behavior!(
    fn carry(_: &(), load: Arc<Vec<Counted>>) -> Yields<usize> {
        loop {
            yield load.len();
        }
    }

    fn follow(_: &(), link: Link) -> Yields<Link, Link> {
        yield link.clone();
        link
    }

    fn keep(_: &(), kept: Careless) -> Yields<(), Careless> {
        yield;
        yield;
        kept
    }

    fn say(_: &(), text: String) -> Yields<String> {
        yield text;
    }
);

#[test]
fn a_local_is_formatted_only_as_far_as_it_is_kept() {
    let mut agent = carry(Arc::new((0..262_144).map(|_| Counted).collect()));
    Recorder::new().frame(0, || agent.tick(&()));
    // Each takes six of the 500 characters.
    assert_eq!(FORMATTED.get(), 84);
}

#[test]
fn a_debug_that_unwraps_does_not_stop_the_game() {
    let (mut agent, mut recorder) = (keep(Careless), Recorder::new());
    let yielded = [0, 1, 2].map(|frame| recorder.frame(frame, || agent.tick(&()).is_some()));
    assert_eq!(yielded, [true, true, false]);
    let cut = format!("(kept = {}…)", "é".repeat(500));
    assert!((0..2).all(|frame| recorder.why("", frame).contains(&cut)));
    assert!(recorder.timeline(2..).ends_with(&"é".repeat(3000)));
}

#[test]
fn long_actions_that_differ_only_at_their_end_are_a_difference() {
    let [ours, theirs] = ['a', 'b'].map(|last| {
        let mut recorder = Recorder::new();
        recorder.frame(0, || {
            say(format!("{}{last}", "-".repeat(100_000))).tick(&())
        });
        recorder
    });
    assert!(ours.to_string().ends_with("-a\""));
    assert!(ours.first_difference(&theirs).is_some());
}

#[test]
fn what_holds_itself_may_be_a_local_an_action_or_a_result() {
    let [one, other] = [(); 2].map(|()| Link::default());
    one.0.replace(Some(other.clone()));
    other.0.replace(Some(one.clone()));

    let (mut agent, mut recorder) = (follow(one), Recorder::new());
    let yielded = [0, 1].map(|frame| recorder.frame(frame, || agent.tick(&()).is_some()));
    assert_eq!(yielded, [true, false]);
    assert_eq!(recorder.why("", 0).matches('…').count(), 2);
    let timeline = recorder.timeline(1..);
    let (_, returned) = timeline.split_once("returns ").unwrap();
    assert!(returned.ends_with('…') && returned.chars().count() == 501);
}

/// Plays 300 frames in 2 MiB, and checks what the recorder then holds against that.
fn assert_keeps_to_its_budget(mut play: impl FnMut(&mut Recorder, u32)) {
    const BUDGET: i64 = 2 << 20;
    let mut recorder = Recorder::new().with_budget(BUDGET as usize);
    // The caches' tables are no part of the budget.
    play(&mut recorder, 0);
    let held = allocation_counter::measure(|| (1..300).for_each(|it| play(&mut recorder, it)));
    let bytes = held.bytes_current;
    assert!((BUDGET / 4..BUDGET * 3 / 2).contains(&bytes), "{bytes}");
    let frames = recorder.frames().unwrap();
    assert!(*frames.start() > 0 && *frames.end() == 299, "{frames:?}");
}

#[test]
fn past_its_budget_a_recorder_forgets_the_oldest_frames() {
    let names: Vec<_> = (0..100).map(|n| format!("agent {n}")).collect();
    assert_keeps_to_its_budget(|recorder, frame| {
        recorder.frame(frame, || {
            for name in &names {
                record::agent(name, || record::value("frame", &frame));
            }
        });
    });
}

#[test]
fn the_budget_counts_texts_through_rollbacks_and_trees_that_only_it_holds() {
    for changes in [0, 1] {
        assert_keeps_to_its_budget(|recorder, frame| {
            for replay in 0..3 {
                let text = format!("{frame} {}", replay * changes).repeat(4000);
                recorder.frame(frame, || record::value("state", &format_args!("{text}")));
            }
        });
    }
    assert_keeps_to_its_budget(|recorder, frame| {
        let root = DecisionTreeBuilder::begin("Root", |_: &()| "0");
        let tree = (0..100).fold(root, |tree, n| tree.add_leaf(n.to_string(), |_| ()));
        recorder.frame(frame, || tree.build().unwrap().run(&mut ()));
    });
}

#[test]
fn a_frame_that_is_over_the_budget_by_itself_is_kept() {
    let mut recorder = Recorder::new().with_budget(0);
    (0..3).for_each(|frame| recorder.frame(frame, || record::value("frame", &frame)));
    assert_eq!(recorder.frames(), Some(2..=2));
}

fn peer(rectangles: u32, values: impl IntoIterator<Item = u32>) -> Recorder {
    let mut recorder = Recorder::new();
    recorder.frame(0, || {
        (0..rectangles).for_each(|x| record::rectangle("box", [x; 4]));
        (values.into_iter()).for_each(|health| record::value("health", &health));
    });
    recorder
}

#[test]
fn rectangles_neither_hide_a_difference_nor_make_one() {
    let found = peer(1000, [100]).first_difference(&peer(1000, [90]));
    assert_eq!(found.unwrap().theirs(), "health = 90");
    assert_eq!(peer(1001, []).first_difference(&peer(1002, [])), None);
    let why = peer(1002, []).why("", 0);
    assert!(why.contains("and 2 more values or rectangles"), "{why}");
}

#[test]
fn the_order_of_values_is_no_difference_and_any_one_of_them_is() {
    for count in [2, 1000, 1001, 3000] {
        let ours = peer(0, 0..count);
        assert_eq!(ours.first_difference(&peer(0, (0..count).rev())), None);
        let changed = peer(0, (0..count - 1).chain([count]));
        assert!(ours.first_difference(&changed).is_some(), "{count}");
        assert!(ours.first_difference(&peer(0, 0..=count)).is_some());
    }
}
