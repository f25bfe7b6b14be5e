//! What peers compare before they play.

use std::collections::HashSet;

use decision_tree::{Knobs, file::TreeFile};

use crate::fixtures::TACTICS;

const RELEASED: u64 = 9_730_378_581_821_053_024;

fn edited(old: &str, new: &str) -> u64 {
    assert!(TACTICS.contains(old), "{old}");
    let file: TreeFile = TACTICS.replace(old, new).parse().unwrap();
    file.fingerprint(&file.knobs())
}

#[test]
fn what_cannot_change_a_match_keeps_the_fingerprint() {
    for (old, new) in [
        ("# fixed", "# in pixels"),
        ("\n", "\r\n"),
        ("and gap <= reach + 20", "&& (gap<=(reach + 2_0))"),
        ("weight = 10", "weight = '10'"),
        ("max = 90", "max = 99"),
        ("parry = 25", "parry = 26"),
        (
            "[knobs]",
            "[nodes.Unused]\nfirst = [{ do = 'Watch' }]\n[knobs]",
        ),
    ] {
        assert_eq!(edited(old, new), RELEASED, "{new}");
    }
}

#[test]
fn each_change_to_the_rules_gives_another() {
    let mut seen = HashSet::from([RELEASED]);
    for (old, new) in [
        ("reach = 90", "reach = 91"),
        ("gap <= reach", "gap < reach"),
        ("90 - parry", "parry - 90"),
        ("not cornered", "cornered"),
        ("\"seed\", \"attack\"", "\"attack\", \"seed\""),
        ("Defend", "Guard"),
        ("Freeze", "Watch"),
        ("root = \"Tactics\"", "root = \"Defend\""),
        (", if = \"not cornered\"", ""),
    ] {
        assert!(seen.insert(edited(old, new)), "{new}");
    }
}

#[test]
fn the_knobs_count_as_they_would_be_built_in() {
    let file: TreeFile = TACTICS.parse().unwrap();
    assert_eq!(file.fingerprint(&Knobs::new()), RELEASED);
    let easy = file.fingerprint(&file.preset("easy").unwrap());
    assert_eq!(easy, edited("value = 50", "value = 25"));
}
