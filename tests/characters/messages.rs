//! Every message about moves, includes, choices, derived knobs and weights, as a snapshot.

use decision_tree::{
    Controls,
    file::{FileError, TreeFile, Vocabulary},
};
use tests::snapshot;

use crate::fixtures::{Sight, learner, load, moves, read, words, words_with_foes};

/// Each has one mistake, which must cost one message.
fn reports(errors: impl IntoIterator<Item = FileError>) -> String {
    let reports = errors.into_iter().map(|error| {
        assert_eq!(error.mistakes().len(), 1, "{error}");
        error.to_string()
    });
    Vec::from_iter(reports).join("\n\n")
}

fn refusal(text: String) -> FileError {
    load(&text).expect_err(&text)
}

#[test]
fn steps() {
    let steps = [
        "236",
        "{ hold = 4, for = 9 }",
        "{ hold = '4' }",
        "{ repeat = 'Taunt' }",
        "{ hold = '236', for = 9 }",
        "{ hold = '4{9}', for = 9 }",
        "{ press = '2K', hold = '2', for = 9 }",
        "{ for = 9 }",
        "{ hodl = '4', for = 9 }",
        "{ hold = '4', while = 'hit' }",
        "{ steps = '2K' }",
        "{ do = ['Taunt'] }",
        "{ do = 'Tuant' }",
        "{ do = '236P' }",
        "['2K', 'Fireball']\nFireball = '236P'",
        "['2K', 'Taunt']",
        "['2K', '236X', '8']",
        "['2K', \"2\\u00336X\"]",
        "''",
        "{ hold = '4', for = 65536 }",
        "{ hold = '4', for = { from = 1, to = 65536 } }",
        "{ hold = '4', for = { from = 9, to = 3 } }",
        "{ hold = '4', for = { from = 9, to = 'gpa' } }",
        "{ hold = '4', for = { from = 9 } }",
        "{ hold = '4', for = { from = 3, max = 9 } }",
        "{ hold = '4', for = [3, 9] }",
        "{ hold = '4', for = 1.5 }",
        "{ hold = '4', for = 'hit' }",
        "{ hold = '4', until = 20 }",
        "{ hold = '4', until = 'hit > 0' }",
        "['2K', { do = 'A' }]",
        "{ do = 'N' }\n[nodes]\nN.first = [{ do = 'A' }]",
        "'2K'\n[nodes]\nA.first = [{ do = 'Taunt' }]",
        "'2K'\nTaunt = '8'",
        "'2K'\ncr.MK = '2K'",
        "'2K'\nUnused = '2X'",
    ];
    let whole = [
        "moves.A = '2K'",
        "root = 'B'\nmoves.A = '2K'",
        "moves = ['2K']",
    ];
    let texts = steps.map(moves).into_iter().chain(whole.map(String::from));
    snapshot!("character_step_errors", reports(texts.map(refusal)));
}

#[test]
fn choices_and_derived_knobs() {
    let conditions = [
        "foe == 'Attaking'",
        "foe == Down",
        "foe == 2",
        "foe",
        "foe < 'Down' or hit",
        "foe + 1 > 0",
        "gap == 'Down'",
        "foe in ['Idle', 'down']",
        "foe in 'Idle'",
        "foe in ['Idle'",
        "gap in [1, gap]",
        "foe == 'Down",
    ];
    let conditions = conditions.map(|text| moves(&format!("{{ press = '2K', if = \"{text}\" }}")));
    let knobs = [
        "delay = '30 - skil'",
        "delay = 'gap / 2'",
        "delay = 'skill > 5'",
        "delay = 'skill +'",
        "delay = 'delay + 1'",
        "a = 'b + 1'\nb = 'a - skill'",
        "delay = { value = 'skill', min = 0, max = 9 }",
        "delay = 'skill / 5'\n[presets.easy]\ndelay = 3",
    ];
    let knobs = knobs.map(|text| moves(&format!("'2K'\n[knobs]\nskill = 50\n{text}")));
    snapshot!(
        "character_expression_errors",
        reports(conditions.into_iter().chain(knobs).map(refusal))
    );
}

#[test]
fn learning() {
    let settings = [
        "key = ['gap']",
        "by = ['gap']",
        "by = ['corner']",
        "by = [{ fact = 'gap' }]",
        "by = [{ fact = 'gap', bands = [90, 45] }]",
        "by = [{ fact = 'gap', bands = [] }]",
        "by = [{ fact = 'hit', bands = [1] }]",
        "by = [{ fact = 'foe', bands = [1] }]",
        "by = ['foe', 'foe', 'foe', 'foe', 'foe', 'foe', 'foe']",
        "noise = 'hit'",
        "[weights.N]\nJab = 3",
        "[weights.N]\nalways = { Jab = -1 }",
        "[weights.N]\nalways = { Jab = 0.5 }",
        "[weights.N]\n'no noise' = 1",
        "[weights]\nN = 3",
    ];
    let nodes = [
        "learn = ['Taunt', { do = 'Taunt', if = 'hit' }]",
        "learn = [{ do = 'Taunt', if = 'hit' }]",
        "learn = [{ do = 'Taunt', weight = 3 }]",
        "learn = []",
        "learn = [3]",
        "by = ['hit']\nchance = [{ do = 'Taunt', weight = 3 }]",
    ];
    let nodes = nodes.map(|text| format!("root = 'N'\n[nodes.N]\n{text}"));
    snapshot!(
        "character_learning_errors",
        reports(settings.map(learner).into_iter().chain(nodes).map(refusal))
    );
}

#[test]
fn includes() {
    let with = |outer, inner| {
        read(&[
            ("cast/a.toml", outer),
            ("cast/b.toml", inner),
            ("c.toml", "knobs.x = 1"),
        ])
        .unwrap_err()
    };
    let errors = [
        "include = ['b.toml']".parse::<TreeFile>().unwrap_err(),
        with("include = ['c.toml']", ""),
        with("include = ['/c.toml']", ""),
        with("include = ['b']", ""),
        with("include = [3]", ""),
        with("includes = ['b.toml']", ""),
        with("[knobs]\ninclude = ['b.toml']", ""),
        with("include = ['a.toml']", ""),
        with("include = ['b.toml']", "include = ['../cast/a.toml']"),
        with("include = ['b.toml']", "\n[knobs\n"),
        with("include = ['b.toml', '../c.toml']", "knobs.x = 2"),
        read(&[
            ("a.toml", "include = ['b.toml']"),
            ("b.toml", &" ".repeat(5 << 20)),
        ])
        .unwrap_err(),
    ];
    snapshot!("character_include_errors", reports(errors));
}

#[test]
fn the_wrong_call_or_vocabulary() {
    let keyless = "root = 'N'\nnodes.N.chance = [{ do = 'Taunt', weight = 1 }]";
    let trees = [
        &moves("'2K'"),
        "root = 'N'\nnodes.N.learn = ['Taunt']",
        keyless,
    ]
    .map(|text| {
        let file: TreeFile = text.parse().unwrap();
        let error = file.build(&words(), &file.knobs()).unwrap_err();
        assert_eq!(words().load(text).unwrap_err().mistakes(), error.mistakes());
        error
    });
    let file: TreeFile = moves("['2K', '2K']").parse().unwrap();
    let vocabularies = [
        Vocabulary::<Sight, Controls>::new(),
        words_with_foes(["Idle", "Idle"]),
    ];
    let characters = vocabularies.map(|words| file.character(&words, &file.knobs()).unwrap_err());
    snapshot!(
        "character_call_errors",
        reports(trees.into_iter().chain(characters))
    );
}

#[test]
fn all_the_mistakes_come_at_once() {
    let error = refusal(moves(
        "['2X', { do = 'Nope' }, { hold = '1', until = 'hti', for = 'gpa' }]\n[knobs]\na = 'b'",
    ));
    assert_eq!(error.mistakes().len(), 5, "{error}");
}

#[test]
fn a_move_may_be_called_root() {
    let text = moves("{ do = 'Root' }") + "Root = '5P'";
    assert!(load(&text).is_ok());
    let stray = refusal(moves("'5P'") + "Root = 'A'").to_string();
    assert!(
        stray.contains("`root` is below a table's heading"),
        "{stray}"
    );
}
