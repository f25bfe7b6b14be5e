//! What must hold for any text. The fuzzers call these, and so do the tests of what they found.

use std::iter;

use decision_tree::{
    Controls, Notation,
    file::{Character, FileError, Ghost, Playhead, TreeFile, Vocabulary},
};

/// The line that parts the files of a character, which are `ryu.toml`, `shoto.toml` and `a/b.toml`.
pub const NEXT_FILE: &str = "\n---\n";
const STATES: [i64; 6] = [i64::MIN, -1, 0, 3, 100, i64::MAX];

fn words() -> Vocabulary<i64, Controls> {
    let facts = Vocabulary::<i64, _>::new()
        .motions(Notation::new(&[("P", 1), ("K", 2)]), |_, pad| pad)
        .choice("foe", ["Idle", "Attacking", "Down"], |n| *n as usize % 4)
        .fact("stunned", |n| n % 17 == 1)
        .fact("hit", |n| n % 5 == 0)
        .fact("seed", |n| *n as u64)
        .fact("attack", |n| *n as u8)
        .fact("gap", |n| *n)
        .fact("threatened", |n| n % 2 == 0)
        .fact("cornered", |n| n % 3 == 0)
        .fact("foe.open", |n| *n > 0);
    [
        "Punish",
        "Parry",
        "Step away",
        "Freeze",
        "Close in",
        "Watch",
        "Taunt",
        "Throw",
    ]
    .into_iter()
    .fold(facts, |words, name| {
        words.action(name, |_| Controls::NEUTRAL)
    })
}

/// As a condition and as a score.
pub fn expression(text: &str) {
    for row in ["score = 0, if", "score"] {
        let rows =
            format!("{{ do = 'Parry', {row} = '''{text}''' }}, {{ do = 'Watch', score = 0 }}");
        loads_or_is_refused(&format!("root = 'A'\nnodes.A.best = [{rows}]"));
    }
}

/// As a whole file, into which presets are then written.
pub fn file(text: &str) {
    loads_or_is_refused(text);
    let Ok(mut file) = text.parse::<TreeFile>() else {
        return;
    };
    assert_eq!(file.to_string(), text);
    let defaults = file.knobs();
    let fingerprint = file.fingerprint(&defaults);
    let mut knobs = defaults.clone();
    for knob in defaults.iter() {
        let value = knob.range().map_or(!knob.value(), |range| *range.end());
        knobs.set(knob.name(), value).unwrap();
    }
    for name in ["easy", "a new one"] {
        file.set_preset(name, &knobs).unwrap();
        assert_eq!(file.preset(name).unwrap(), knobs);
        assert_eq!(file.knobs(), defaults);
        assert_eq!(file.fingerprint(&defaults), fingerprint);
    }
}

/// As the files of a character, which is played, imitated, and written back.
pub fn character(text: &str) {
    let read = |outer: Option<&str>| {
        TreeFile::read_with("ryu.toml", |path| {
            let names = ["ryu.toml", "shoto.toml", "a/b.toml"];
            let mut files = iter::zip(names, text.split(NEXT_FILE));
            let (_, written) = files.find(|(name, _)| *name == path)?;
            Some(outer.filter(|_| path == names[0]).unwrap_or(written))
        })
    };
    let make = |file: &TreeFile| file.character(&words(), &file.knobs());
    let (model, mut file) = match read(None).and_then(|file| Ok((make(&file)?, file))) {
        Ok(loaded) => loaded,
        Err(error) => return is_readable(&error),
    };

    let mut ghost = Ghost::new(&model);
    for (turn, state) in STATES.iter().enumerate() {
        if let Some(odds) = model.odds("Neutral", state) {
            assert!((odds.iter().map(|(_, odds)| odds).sum::<f64>() - 1.0).abs() < 1e-9);
            let seen = ghost.observe("Neutral", state, odds[turn % odds.len()].0);
            assert_eq!(seen.is_ok(), model.situation("Neutral", state).is_some());
        }
    }
    for saved in [ghost.character(), model] {
        file.set_weights(&saved).unwrap();
        let after = file.to_string();
        let loaded = make(&read(Some(&after)).unwrap()).unwrap();
        assert_eq!(play(&loaded), play(&saved));
        for state in &STATES {
            assert_eq!(loaded.odds("Neutral", state), saved.odds("Neutral", state));
        }
        file.set_weights(&loaded).unwrap();
        assert_eq!(file.to_string(), after);
    }
}

fn play(character: &Character<i64, Controls>) -> (Vec<Controls>, Playhead) {
    let mut playhead = Playhead::new(1);
    let states = STATES.into_iter().chain((0..40).map(|n| n * 7));
    let inputs = states.map(|mut state| character.tick(&mut playhead, &mut state));
    (inputs.collect(), playhead)
}

fn is_readable(error: &FileError) {
    assert!(!error.mistakes().is_empty());
    let is_hidden = |c: char| c.is_control() && c != '\n';
    assert!(!error.to_string().contains(is_hidden));
}

fn loads_or_is_refused(text: &str) {
    let tree = match words().load(text) {
        Ok(tree) => tree,
        Err(error) => return is_readable(&error),
    };
    for state in STATES {
        let leaf = tree.evaluate(&state);
        assert_eq!(tree.trace(&state).leaf(), Ok(leaf));
        let odds = tree.odds(&state).unwrap();
        assert!(odds.iter().any(|(possible, _)| *possible == leaf));
    }
}
