//! Trees and characters from files. The golden recording of version 2 is of [`recorded`].

use decision_tree::{
    Controls, DecisionTree, Notation,
    file::{Playhead, TreeFile, Vocabulary},
    record::{self, Recorder},
};

const CHARACTER: &str = r#"
root = "Fight"

[knobs]
reach = 60
skill = 80

[moves]
Fight = { repeat = "Tactics", until = "stunned" }
Fireball = "236P"
Taunt = "5K"
Guard = { hold = "1", for = "skill / 40" }
Low = ["2K", { do = "Ender", if = "gap < reach" }]

[nodes.Tactics]
first = [{ do = "Guard", if = "foe == 'Attacking' and gap < reach" }, { do = "Neutral", if = "gap < 200" }, { do = "Fireball" }]

[nodes.Neutral]
by = ["foe", { fact = "gap", bands = [45, 90] }]
learn = ["Low", "Guard", { do = "Fireball", if = "gap > reach" }]

[nodes.Ender]
best = [{ do = "Fireball", score = "skill" }, { do = "Taunt", score = "100 - skill" }]
"#;

struct Sight {
    gap: u32,
    attacks: bool,
    stunned: bool,
}

/// Frames 0 to 13, with one of everything that came with version 2.
pub fn recorded() -> Recorder {
    let words = Vocabulary::<Sight, Controls>::new()
        .fact("gap", |s| s.gap)
        .fact("stunned", |s| s.stunned)
        .choice("foe", ["Idle", "Attacking"], |s| s.attacks.into())
        .motions(Notation::new(&[("P", 1), ("K", 2)]), |_, pad| pad);
    let file: TreeFile = CHARACTER.parse().unwrap();
    let ryu = file.character(&words, &file.knobs()).unwrap();

    let (mut playhead, mut recorder) = (Playhead::new(2), Recorder::new());
    for frame in 0..14 {
        let mut sight = Sight {
            gap: 58 - frame,
            attacks: !(2..=10).contains(&frame),
            stunned: frame == 13,
        };
        recorder.frame(frame, || {
            if frame == 13 {
                record::agent("crowd", || (0..1001).for_each(|_| record::value("n", &0)));
            }
            record::agent("ryu", || {
                record::value("gap", &(sight.gap - 3));
                record::rectangle("foe", [sight.gap - 3, 0, 30, 80]);
                record::late(3, || record::rectangle("foe", [sight.gap, 0, 30, 80]));
                record::saw("frame", &frame);
                ryu.tick(&mut playhead, &mut sight)
            })
        });
    }
    recorder
}

#[test]
fn a_character_shows_its_steps_rows_and_inputs() {
    let recorder = recorded();
    let answers = [2, 5, 12].map(|frame| recorder.why("ryu", frame));
    tests::snapshot!(
        "record_character",
        format!("{recorder}\n\n{}", answers.join("\n\n"))
    );
}

#[test]
fn the_manual_quotes_a_real_answer() {
    let manual = include_str!("../../decision-tree/docs/recording.md").replace('\r', "");
    let why = recorded().why("ryu", 2);
    let (decision, _) = why.split_once("\n  saw").unwrap();
    assert!(manual.contains(decision));
}

fn tree(root: &str, [near, far]: [&str; 2]) -> DecisionTree<u32> {
    let actions = ["Cut", "Advance", "Shout", "Whisper"].into_iter();
    let words = Vocabulary::<u32>::new().fact("gap", |gap| *gap);
    let words = actions.fold(words, |words, name| words.action(name, |_| ()));
    let rows = format!("[{{ do = '{near}', if = 'gap < 40' }}, {{ do = '{far}' }}]");
    let text = format!("root = '{root}'\n[nodes.{root}]\nfirst = {rows}");
    words.load(&text).unwrap()
}

/// The roots that `why` gives on each frame, if `trees` are asked on it.
fn in_force(frames: &[&[&DecisionTree<u32>]]) -> Vec<String> {
    let mut recorder = Recorder::new();
    for (frame, trees) in (0..).zip(frames) {
        recorder.frame(frame, || trees.iter().for_each(|tree| tree.run(&mut 0)));
    }
    let roots = |frame| {
        let why = recorder.why("", frame);
        let decided = why
            .lines()
            .filter_map(|line| line.strip_prefix("decided on frame "));
        let roots = decided.map(|line| line.split([' ', '/']).nth(1).unwrap());
        roots.collect::<Vec<_>>().join(" ")
    };
    recorder.frames().unwrap().map(roots).collect()
}

#[test]
fn a_reload_that_renames_the_root_replaces_the_tree_and_no_other() {
    let [old, new] = ["Old", "New"].map(|root| tree(root, ["Cut", "Advance"]));
    let voice = tree("Voice", ["Shout", "Whisper"]);
    assert_eq!(
        in_force(&[&[&old], &[&voice], &[&new], &[], &[&old]]),
        ["Old", "Voice Old", "New Voice", "New Voice", "Old Voice"]
    );
}

#[test]
fn twin_trees_that_are_ever_asked_on_one_frame_are_two() {
    let [left, right] = ["Left", "Right"].map(|root| tree(root, ["Cut", "Advance"]));
    assert_eq!(
        in_force(&[&[&left], &[&right], &[&left, &right], &[&left]]),
        ["Left", "Right Left", "Right Left", "Left Right"]
    );
}
