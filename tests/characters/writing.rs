//! Weights written into a file's text.

use decision_tree::file::{Ghost, TreeFile};

use crate::fixtures::{
    Cpu, RYU, Sight, beside_ryu, bout, learner, load, make, only_message, percents, read, ryu,
    sights, words_with_foes,
};

/// A ghost of `model` that has seen some rows of `node` in some situations.
pub fn taught(model: &Cpu, node: &str) -> Cpu {
    let mut ghost = Ghost::new(model);
    for sight in sights().take(30) {
        let rows = model.odds(node, &sight).unwrap();
        ghost
            .observe(node, &sight, rows[sight.gap as usize % rows.len()].0)
            .unwrap();
    }
    ghost.character()
}

#[track_caller]
fn assert_alike(one: &Cpu, other: &Cpu, node: &str) {
    assert_eq!(bout(one, 1), bout(other, 1));
    for sight in sights() {
        assert_eq!(one.odds(node, &sight), other.odds(node, &sight));
    }
}

#[test]
fn a_file_of_one_include_and_its_weights_is_exactly_the_character() {
    let saved = taught(&ryu(), "Neutral");
    let mut file = beside_ryu("include = ['ryu.toml']\n");
    file.set_weights(&saved).unwrap();
    assert_alike(&make(&file), &saved, "Neutral");
    assert_alike(&make(&beside_ryu(&file.to_string())), &saved, "Neutral");
    assert_ne!(bout(&saved, 1), bout(&ryu(), 1));
}

#[test]
fn a_character_with_no_weights_adds_nothing_and_hides_those_that_are_there() {
    let mut file = beside_ryu(RYU);
    file.set_weights(&ryu()).unwrap();
    assert_eq!(file.to_string(), RYU);

    let base = learner("[weights.N]\nalways = { Jab = 9 }");
    let mut file = read(&[("a.toml", "include = ['b.toml']"), ("b.toml", &base)]).unwrap();
    file.set_weights(&load(&learner("")).unwrap()).unwrap();
    assert_eq!(percents(&make(&file), Sight::default()), [33, 33, 33]);
}

/// Ways to write weights for `N`, before the rest of the file or after it.
const STYLES: [(&str, &str); 10] = [
    ("", "# one"),
    (
        "",
        "[weights.N] # one\n# two\nhit = { Jab = 1 } # three\ngone = { Jab = 1 } # four\n# five\n[weights.Other] # six\nalways.Jab = 1",
    ),
    (
        "",
        "[weights.N]\n  hit.Jab = 1 # one\n  'not hit'.Jab = 1\n  hit.Kick = 2 # two",
    ),
    (
        "",
        "[weights.N.hit] # one\nJab = 1 # two\n\n# three\n[weights.N.'not hit']\nJab = 1\n",
    ),
    (
        "",
        "[weights.N.hit] # one\nJab = 1\n[weights.N] # two\n'no noise' = false # three\n",
    ),
    (
        "",
        "[weights] # one\nN = { hit = { Jab = 1 } } # two\nOther.always.Jab = 1 # three",
    ),
    (
        "",
        "[weights]\nN.hit.Jab = 1 # one\nOther = {}\nN.hit.Kick = 1",
    ),
    (
        "",
        "[weights.N]\nhit = { # one\n    Jab = 1, # two\n}\ngone = {\n    # three\n}\n",
    ),
    (
        "weights.N.hit = { Jab = 1 } # one\nweights.Other.always.Jab = 1\n",
        "",
    ),
    (
        "weights = { N.hit.Jab = 1, Other = { always = { Jab = 1 } } } # one\n",
        "",
    ),
];

#[test]
fn comments_and_line_endings_are_kept_in_every_style() {
    let saved = taught(&load(&learner("by = ['hit']")).unwrap(), "N");
    let mut shown = String::new();
    for (before, after) in STYLES {
        let text = format!("{before}{}{after}", learner("by = ['hit']"));
        let write = |text: &str| {
            let mut file: TreeFile = text.parse().unwrap();
            file.set_weights(&saved)
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            file.to_string()
        };
        let written = write(&text);
        let loaded = load(&written).unwrap();
        assert_alike(&loaded, &saved, "N");
        assert_eq!(
            loaded.unused_weights().len(),
            text.matches("Other").count(),
            "{written}"
        );
        for comment in text
            .lines()
            .filter_map(|line| Some(&line[line.find('#')?..]))
        {
            assert!(written.contains(comment), "{comment} is not in\n{written}");
        }
        assert_eq!(write(&written), written);
        let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(write(&from_windows(&text)), from_windows(&written));
        shown += &format!(
            "{}\n-----\n",
            written.replace(&learner("by = ['hit']"), "...\n")
        );
    }
    tests::snapshot!("character_weights_written", shown);
}

#[test]
fn any_name_comes_back() {
    let names = [
        "a, b",
        "a; b",
        "a  b",
        "a b",
        "it's \"so\"",
        "間合い",
        "x.y = #",
        " ",
    ];
    let text = r#"
        root = 'N. "n"'
        moves = { 'Low, "kick"' = '2K', '波動拳' = '236P', 'no noise' = '8', root = ['7'] }
        [nodes.'N. "n"']
        by = ['foe', 'min(gap, 9) < 5', 'hit', 'not hit', { fact = '-gap', bands = [-90, -45] }]
        learn = ['Low, "kick"', '波動拳', 'no noise', 'root']
    "#;
    let mut file: TreeFile = text.parse().unwrap();
    let make = |file: &TreeFile| {
        file.character(&words_with_foes(names), &file.knobs())
            .unwrap()
    };
    let saved = taught(&make(&file), "N. \"n\"");
    file.set_weights(&saved).unwrap();
    assert_alike(&make(&file), &saved, "N. \"n\"");
}

#[test]
fn a_failed_write_changes_nothing() {
    let saved = taught(&load(&learner("by = ['hit']")).unwrap(), "N");
    let short = learner("by = ['hit']");
    let full = format!("{short}#{}", "-".repeat((4 << 20) - short.len() - 20));
    for (text, cause) in [
        (full, "the file is larger than 4 MB"),
        (
            short.replace('N', "M"),
            r#"the character has weights for "N", which is no `learn` node of this file"#,
        ),
    ] {
        let mut file: TreeFile = text.parse().unwrap();
        let fingerprint = file.fingerprint(&file.knobs());
        assert_eq!(only_message(&file.set_weights(&saved).unwrap_err()), cause);
        assert!(file.to_string() == text);
        assert_eq!(file.fingerprint(&file.knobs()), fingerprint);
    }
}
