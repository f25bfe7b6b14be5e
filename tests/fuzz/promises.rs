//! What must hold for any text. The fuzzers call these, and so do the tests of what they found.

use decision_tree::file::{TreeFile, Vocabulary};

fn words() -> Vocabulary<i64> {
    let facts = Vocabulary::<i64>::new()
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
    ]
    .into_iter()
    .fold(facts, |words, name| words.action(name, |_| ()))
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

fn loads_or_is_refused(text: &str) {
    let tree = match words().load(text) {
        Ok(tree) => tree,
        Err(error) => {
            assert!(!error.mistakes().is_empty());
            assert!(
                !error
                    .to_string()
                    .contains(|c: char| c.is_control() && c != '\n')
            );
            return;
        }
    };
    for state in [i64::MIN, -1, 0, 3, 100, i64::MAX] {
        let leaf = tree.evaluate(&state);
        assert_eq!(tree.trace(&state).leaf(), Ok(leaf));
        let odds = tree.odds(&state).unwrap();
        assert!(odds.iter().any(|(possible, _)| *possible == leaf));
    }
}
