//! Facts with named values, and `in`.

use decision_tree::file::Vocabulary;

use crate::fixtures::parry_if;

/// The states from 0 to 4, and the largest, for which `condition` holds.
fn truths(condition: &str) -> String {
    let words = Vocabulary::<usize, char>::new()
        .choice("foe", ["Idle", "Attacking", "Down"], |n| *n)
        .choice("me", ["Down", "Attacking", "It's over"], |n| *n)
        .fact("in", |n| *n == 1)
        .fact("gap", |n| *n)
        .action("Parry", |_| 'y')
        .action("Watch", |_| '.');
    let tree = words
        .load(&(parry_if(condition) + "[knobs]\nreach = 2"))
        .unwrap();
    [0, 1, 2, 3, 4, usize::MAX]
        .iter()
        .map(|&state| tree.run(&mut { state }))
        .collect()
}

#[test]
fn a_choice_is_compared_by_name_and_past_its_list_equals_none() {
    for (condition, expected) in [
        ("foe == 'Down'", "..y..."),
        ("'Down' == foe", "..y..."),
        ("foe != 'Idle'", ".yyyyy"),
        ("foe in ['Down', 'Idle',]", "y.y..."),
        ("not foe in ['Idle']", ".yyyyy"),
        ("foe not in ['Idle', 'Down']", ".y.yyy"),
        ("foe in []", "......"),
        ("foe == me", ".y...."),
        ("foe != me", "y.yyyy"),
        (r#"me == \"It's over\""#, "..y..."),
        ("gap + 1 in [reach, 2 * reach]", ".y.y.."),
    ] {
        assert_eq!(truths(condition), expected, "{condition}");
    }
}

#[test]
fn in_is_still_a_name_where_no_operand_comes_before_it() {
    for (condition, expected) in [
        ("in", ".y...."),
        ("not in", "y.yyyy"),
        ("gap > 0 and not in", "..yyy."),
        ("in or foe in ['Down']", ".yy..."),
        ("in in [true]", ".y...."),
    ] {
        assert_eq!(truths(condition), expected, "{condition}");
    }
}
