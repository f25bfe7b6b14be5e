//! Every message, as a snapshot.

use std::fs;

use decision_tree::{
    Knobs,
    file::{FileError, TreeFile},
};
use tests::snapshot;

use crate::fixtures::{TACTICS, node, parry_if, words};

fn refusal(text: &str) -> FileError {
    match words().load(text) {
        Ok(_) => panic!("this loads:\n{text}"),
        Err(error) => error,
    }
}

/// Each text has one mistake, which must cost one message.
fn reports(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let reports = texts.into_iter().map(|text| {
        let error = refusal(text.as_ref());
        assert_eq!(error.mistakes().len(), 1, "{error}");
        error.to_string()
    });
    Vec::from_iter(reports).join("\n\n")
}

#[test]
fn expressions() {
    let deep = format!("{}cornered", "!".repeat(65));
    let conditions = [
        "gap = 90",
        "gap =< 90",
        "gap ≥ 90",
        "cornered & threatened",
        "gap < 2.5",
        "gap < .5",
        "gap < 2,5",
        "gap < 30%",
        "gap < 100% - attack",
        "gap < 30px",
        "gap < 9223372036854775808",
        "“cornered”",
        "gap < $reach",
        "10 < gap < 90",
        "foe open",
        "(gap < 90",
        "gap < 90)",
        "gap <",
        "and cornered",
        "",
        "mni(gap, 1) > 0",
        "sqrt(gap) > 0",
        "min(gap) > 0",
        "abs(gap, 1) > 0",
        &deep,
        "Gap < 90",
        "threatend",
        "distance < 90",
        "gap",
        "gap + 1 and cornered",
        "cornered + 1 > 0",
        "cornered == 1",
        r"gap\t< raech",
        "gap < 100%-attack",
        "gap < attack% - 3",
        "gap < 30 % + 5",
        "gap !== 90",
        "cornered, threatened",
    ];
    snapshot!("file_expression_errors", reports(conditions.map(parry_if)));
}

#[test]
fn nodes() {
    let long = format!("first = [{{ do = '{}' }}]", "x".repeat(257));
    let bodies = [
        "first = [{ do = 'Pary' }]",
        "first = [{ do = 'parry' }]",
        "first = [{ do = 'Uppercut' }]",
        "first = [{ do = '' }]",
        &long,
        "first = [{ do = '''Step\naway''' }]",
        "first = [{ do = 3 }]",
        "frist = [{ do = 'Parry' }]",
        "first = [{ Do = 'Parry' }]",
        "first = [{ do = 'Parry', weight = 3 }]",
        "first = [{}]",
        "",
        "first = []",
        "first = ['Parry']",
        "[nodes.Root.first]\ndo = 'Parry'",
        "first = [{ do = 'Parry' }]\nbest = [{ do = 'Parry', score = 1 }]",
        "first = [{ do = 'Parry', if = 'cornered' }]",
        "first = [{ do = 'Parry' }, { do = 'Watch' }]",
        "first = [{ do = 'Parry', if = ['cornered'] }, { do = 'Watch' }]",
        "key = 'seed'\nfirst = [{ do = 'Parry' }]",
        "chance = [{ do = 'Parry', weight = 1 }]",
        "key = []\nchance = [{ do = 'Parry', weight = 1 }]",
        "key = ['cornered']\nchance = [{ do = 'Parry', weight = 1 }]",
        "key = 'seed'\nchance = [{ do = 'Parry' }]",
        "key = 'seed'\nchance = [{ do = 'Parry', weight = 2.5 }]",
        "best = [{ do = 'Parry', score = 1, if = 'cornered' }]",
        "first = [{ do = 'Root' }]",
        "first = [{ do = 'Parry', when = 'cornered' }, { do = 'Watch' }]",
        "first = [{ do = 'Parry', if = 'cornered' }, 'Watch']",
        "first = [{ action = 'Parry' }]",
        "best = [{ do = 'Parry', weight = 1 }]",
        "best = [{ do = 'Parry', score = 9223372036854775808 }]",
        "random = [{ do = 'Parry', weight = 1 }]",
        "seed = 'seed'\nchance = [{ do = 'Parry', weight = 1 }]",
        "first = [{ do = 'A' }]\n[nodes.A]\nfirst = [{ do = 'B' }]\n[nodes.B]\nfirst = [{ do = 'A' }]",
        "first = [{ do = 'Parry' }]\n[nodes.Parry]\nfirst = [{ do = 'Watch' }]",
    ];
    snapshot!("file_node_errors", reports(bodies.map(node)));
}

#[test]
fn knobs_and_presets() {
    let tables = [
        "[knobs]\nnear = 2.5",
        "[knobs]\nnear = '2,5'",
        "[knobs]\nnear = '30%'",
        "[knobs]\nnear = true",
        "[knobs]\nnear = { value = 95, min = 0, max = 90 }",
        "[knobs]\nnear = { value = 5, min = 9, max = 0 }",
        "[knobs]\nnear = { value = 5, min = 0 }",
        "[knobs]\nnear = { vaule = 5 }",
        "[knobs]\nnear = 1\nfoe.reach = 2",
        "[knobs]\nnear = 1\ngap = 2",
        "[knob]\nnear = 1",
        "[knobs]\nnear = { default = 5, min = 0, max = 9 }",
        "[knobs]\nnear = 9223372036854775808",
        "[knobs]\nnear = 1\n[presets.easy]\nnaer = 2",
        "[knobs]\nnear = 1\n[presets]\nnear = 2",
        "[knobs]\nnear = { value = 5, min = 0, max = 9 }\n[presets.easy]\nnear = 10",
    ];
    let texts = tables.map(|table| parry_if("gap < near") + table);
    snapshot!("file_knob_errors", reports(texts));
}

#[test]
fn roots() {
    let tree = "[nodes.Root]\nfirst = [{ do = 'Parry' }]\n";
    let texts = [
        String::new(),
        tree.into(),
        format!("root = 'Rot'\n{tree}"),
        format!("Root = 'Root'\n{tree}"),
        format!("{tree}root = 'Root'"),
        format!("{tree}Root = 'Root'"),
        format!("[knobs]\nreach = 1\nroot = 'Root'\n{tree}"),
        format!("[presets.easy]\nroot = 'Root'\n{tree}"),
        "[[nodes.Root.first]]\ndo = 'Parry'\nroot = 'Root'".into(),
    ];
    snapshot!("file_root_errors", reports(texts));
}

#[test]
fn toml() {
    let texts = [
        "root = “Root”",
        "root = \"Root”",
        "[knobs]\nparry = 30%",
        "[knobs]\nparry = −3",
        "[knobs]\nparry =\u{a0}3",
        "[knobs]\nparry ＝ 3",
        "[nodes.Défense]",
        "root = Root # “the top”",
        "[knobs]\nparry = 1\nparry = 2",
        "[nodes.Root]\nfirst = [\n    { do = 'Parry' }\n    { do = 'Watch' },\n]",
        "[nodes.Root]\nfirst = [\n    { do = 'Parry' },\n",
        "r\0o\0o\0t\0",
        "root = Tactics",
        "best = [{ do = 'Parry', score = max(gap, 1) - 2 }]",
        "first = [{ if = gap <= 90, do = 'Parry' }]",
        "key = [frame, seed]",
        "best = [{ do = \"Parry, score = \"gap\" }]",
        "best = [{ do = 'Parry', score = 2,5 }]",
        "parry = .5",
        "parry = 050",
        "parry: 50",
        "parry = 50 // in %",
        "follow up = 50",
        "[nodes.Too close]",
    ];
    snapshot!("file_toml_errors", reports(texts));
}

#[test]
fn the_games_side() {
    let file: TreeFile = TACTICS.parse().unwrap();
    let build = |knobs| file.build(&words(), &knobs).unwrap_err();
    let hyphenated = parry_if("gap < follow-up") + "[knobs]\nfollow-up = 1\nup = 1";
    let errors = [
        file.preset("Easy").unwrap_err(),
        file.preset("nightmare").unwrap_err(),
        build(Knobs::new().with_fixed("parry", 91)),
        words().fact("gap", |_| 1).load(TACTICS).unwrap_err(),
        words()
            .fact("foe open", |_| true)
            .load(TACTICS)
            .unwrap_err(),
        refusal(&hyphenated),
        refusal(&(parry_if("gap < parry-gap") + "[knobs]\nparry = 1\nparry-gap = 1")),
    ];
    snapshot!(
        "file_game_errors",
        errors.map(|error| error.to_string()).join("\n\n")
    );
}

#[test]
fn one_call_reports_every_mistake_in_the_order_of_lines() {
    let text = TACTICS
        .replace("parry = 25", "parry = 250")
        .replace("\"threatened", "\"threatened = true")
        .replace("foe.open and gap", "foe.opne and gpa")
        .replace("\"Freeze\", weight", "\"Froze\", wieght")
        .replace("\n", "\r\n");
    let error = refusal(&format!("\u{feff}{text}"));
    let places = error
        .mistakes()
        .iter()
        .map(|m| (m.line().unwrap(), m.column().unwrap()));
    assert_eq!(
        Vec::from_iter(places),
        [(9, 9), (13, 39), (14, 28), (14, 41), (23, 12), (23, 21)]
    );
    assert_eq!(
        error.mistakes()[4].to_string(),
        r#"line 23: there is no action or node named "Froze"; did you mean "Freeze"?"#
    );
}

#[test]
fn a_file_on_disk_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tactics.toml");
    let missing = TreeFile::read(&path).unwrap_err();
    let cause = std::error::Error::source(&missing).unwrap().to_string();
    assert_eq!(
        missing.mistakes()[0].message(),
        format!("the file cannot be read: {cause}")
    );

    let utf16: Vec<_> = "\u{feff}a = 1"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let huge = vec![b'\n'; (4 << 20) + 1];
    let contents: [&[u8]; 4] = [b"[knobs]\n# d\xe9fense\n", &utf16, &huge, b"knobs.a = 0.5"];
    let reports = contents.map(|bytes| {
        fs::write(&path, bytes).unwrap();
        let report = TreeFile::read(&path).unwrap_err().to_string();
        report.replace(path.to_str().unwrap(), "tactics.toml")
    });
    snapshot!("file_disk_errors", reports.join("\n\n"));
}

#[test]
fn a_files_text_cannot_steer_a_terminal() {
    for text in [
        node(r#"first = [{ do = "\u001b[2J\u009b\u202e" }]"#),
        node("first = [{ do = '\u{9b}2J\u{202e}' }]"),
        node("\u{1b}[2J"),
        node(r#""\u001b[2J" = 1"#),
    ] {
        let report = refusal(&text).to_string();
        assert!(
            !report.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{report:?}"
        );
    }
}

#[test]
fn a_true_or_false_in_a_weight_and_a_markdown_fence() {
    let texts = [
        node("key = ['seed']\nchance = [{ do = 'Parry', weight = '10 + 50 * foe.open' }]"),
        format!("```toml\n{TACTICS}```\n"),
        format!("{TACTICS}```\n"),
    ];
    snapshot!("file_pasted_errors", reports(texts));
}
