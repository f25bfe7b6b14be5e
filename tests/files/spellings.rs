//! Files as people save and type them.

use decision_tree::file::{TreeFile, Vocabulary};

use crate::fixtures::{Sight, TACTICS, parry_if, sights, words};

#[test]
fn other_spellings_load_alike() {
    let picks = |text: &str| {
        let tree = words().load(text).unwrap();
        Vec::from_iter(sights().map(|sight| tree.evaluate(&sight).id()))
    };
    let with = |old: &str, new: &str| {
        assert!(TACTICS.contains(old), "{old}");
        TACTICS.replace(old, new)
    };
    let (tables, inline) = TACTICS.split_once("[[nodes.Footwork.best]]").unwrap();
    for text in [
        format!("\u{feff}{TACTICS}"),
        with("\n", "\r\n"),
        with("\n", " \t\n\t"),
        with(" = ", "\t=\t"),
        with(" and ", "\tAND\u{a0}"),
        with("not ", "Not "),
        with("true", "TRUE"),
        with("max(", "Max ("),
        with("\"", "'"),
        with("= 10", "= \" 10 \""),
        with("= 10", "= '+10'"),
        with("= 10", "= 0xA"),
        with("reach = 90", "reach = \"90\""),
        with("value = 50", "value = '+5_0'"),
        with("reach = 90", "reach = { value = 90 }"),
        with("\"90 - parry\"", "\"\"\"\n    90\n    - parry\"\"\""),
        with(
            "first = [\n    { do = \"Defend\", if = \"threatened\" },\n    { do = \"Punish\", if = \"foe.open and gap <= reach + 20\" },\n    { do = \"Footwork\" },\n]",
            "[[nodes.Tactics.first]]\nif = 'threatened'\ndo = 'Defend'\n[[nodes.Tactics.first]]\ndo = 'Punish'\nif = 'foe.open&&gap<=reach+20'\n[[nodes.Tactics.first]]\ndo = 'Footwork'",
        ),
        tables.replace(
            "[knobs]",
            &format!("[[nodes.Footwork.best]]{inline}[knobs]"),
        ),
    ] {
        assert_eq!(picks(&text), picks(TACTICS), "{text}");
        let file: TreeFile = text.parse().unwrap();
        assert_eq!(file.to_string(), text);
    }
}

#[test]
fn names_may_be_in_any_script() {
    // Hindi and Thai need marks that are not letters.
    for name in [
        "間合い",
        "дистанция",
        "क्षेत्र",
        "ระยะห่าง",
        "مسافة",
        "écart_2.x",
    ] {
        let words = Vocabulary::<Sight, bool>::new()
            .fact(name, |s| s.gap)
            .action(name, |_| true)
            .action("Watch", |_| false);
        let text = parry_if(&format!("{name}<{name}_max")).replace("Parry", name);
        let tree = words
            .load(&format!("{text}[knobs]\n'{name}_max' = 1"))
            .unwrap();
        assert!(tree.run(&mut Sight::default()), "{name}");

        let error = words.load(&text).unwrap_err();
        let message = format!("there is no fact or knob named \"{name}_max\"");
        assert_eq!(error.mistakes()[0].message(), message);
    }
}
