//! Writing a preset into a file.

use decision_tree::{Knobs, file::TreeFile};

use crate::fixtures::TACTICS;

fn with_preset(text: &str, name: &str, values: &[(&str, i64)]) -> String {
    let mut file: TreeFile = text.parse().unwrap();
    let mut knobs = file.knobs();
    for &(knob, value) in values {
        knobs.set(knob, value).unwrap();
    }
    file.set_preset(name, &knobs).unwrap();
    assert_eq!(file.preset(name).unwrap(), knobs);
    file.to_string()
}

#[test]
fn only_the_presets_lines_change_however_the_file_was_saved() {
    let commented = TACTICS.replace("parry = 25", "parry   =  25   # a pushover");
    let saves: [fn(&str) -> String; 2] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
    ];
    for saved in saves {
        let text = saved(&commented);
        assert_eq!(with_preset(&text, "easy", &[("parry", 25)]), text);
        assert_eq!(
            with_preset(&text, "easy", &[("parry", 50), ("reach", -1)]),
            saved(&commented.replace("25   # a pushover", "50   # a pushover\nreach = -1"))
        );
        assert_eq!(
            with_preset(&text, "très dur", &[("parry", 90)]),
            saved(&commented.replace("pushover", "pushover\n\n[presets.\"très dur\"]\nparry = 90"))
        );
    }
}

#[test]
fn a_preset_is_written_in_the_style_of_its_file() {
    let knobs = "knobs = { a = 1, b = 2 }\n";
    for (before, after) in [
        ("", "\n[presets.p]\nb = 3\n"),
        ("# The end.", "# The end.\n\n[presets.p]\nb = 3\n"),
        (
            "[presets]\np = { a = 1 } # why\n",
            "[presets]\np = { a = 1, b = 3 } # why\n",
        ),
        (
            "presets.p.a = '1'\n",
            "presets.p.a = '1'\npresets.p.b = 3\n",
        ),
        (
            "[presets.p]\n  a = 5 # why",
            "[presets.p]\n  a = 1 # why\n  b = 3",
        ),
        ("[presets.p] # why\n", "[presets.p] # why\nb = 3\n"),
        ("presets.p = {}", "presets.p = { b = 3 }"),
        ("presets = { p.a = 1 }", "presets = { p.a = 1, p.b = 3 }"),
        (
            "presets.p = {\n  a = 1 # why\n}",
            "presets.p = {\n  a = 1, b = 3 # why\n}",
        ),
        (
            "[presets.q]\na = 2\n# a = 3\n",
            "[presets.q]\na = 2\n# a = 3\n\n[presets.p]\nb = 3\n",
        ),
        (
            "presets.q.a = 1\n",
            "presets.q.a = 1\n\n[presets.p]\nb = 3\n",
        ),
        (
            "presets = { q = {} }\n",
            "presets = { q = {}, p = { b = 3 } }\n",
        ),
        ("[presets.p]\nb = 0x3\n", "[presets.p]\nb = 0x3\n"),
    ] {
        let text = with_preset(&[knobs, before].concat(), "p", &[("b", 3)]);
        assert_eq!(text, [knobs, after].concat());
    }
}

#[test]
fn nothing_else_is_moved_or_spelt_anew() {
    let text = "knobs.a = 1\r\n# The top.\nroot = 'A'\nknobs.b = 2\n[ nodes . A ]\nfirst = [{ do = 'B' }]\n\
        [presets.p]\na = 777\n# Last.\n['nodes'.B]\nfirst = [{ do = 'C' }]";
    assert_eq!(
        with_preset(text, "p", &[("a", 5)]),
        text.replace("777", "5")
    );
    assert_eq!(
        with_preset(text, "q", &[("a", 5)]),
        text.replace("777", "777\r\n\r\n[presets.q]\r\na = 5")
    );
}

#[test]
fn the_first_preset_goes_at_the_end() {
    let text = "root = 'A'\n[knobs]\na = 1\n\n# Why.\n[nodes.A]\nfirst = [{ do = 'B' }]\n";
    assert_eq!(
        with_preset(text, "p", &[]),
        format!("{text}\n[presets.p]\n")
    );
}

#[test]
fn a_refused_preset_changes_nothing() {
    let mut file: TreeFile = TACTICS.parse().unwrap();
    let knobs = Knobs::new().with_fixed("parry", 91).with_fixed("raech", 1);
    let error = file.set_preset("easy", &knobs).unwrap_err();
    assert_eq!(
        Vec::from_iter(error.mistakes().iter().map(ToString::to_string)),
        [
            r#"there is no knob named "raech"; did you mean "reach"?"#,
            r#"line 6: the knob "parry" goes from 0 to 90, so it cannot be 91"#,
        ]
    );
    assert_eq!(file.to_string(), TACTICS);
}
