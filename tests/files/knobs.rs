//! `Knobs` without a file.

use decision_tree::Knobs;

fn knobs() -> Knobs {
    Knobs::new()
        .with_fixed("reach", 90)
        .with("parry", 50, 0..=90)
}

#[test]
fn knobs_are_listed_by_name_whatever_their_order() {
    let knobs = knobs();
    let listed: Vec<_> = knobs
        .iter()
        .map(|knob| (knob.name(), knob.value(), knob.range()))
        .collect();
    assert_eq!(listed, [("parry", 50, Some(0..=90)), ("reach", 90, None)]);
    assert_eq!(
        knobs,
        Knobs::new()
            .with("parry", 50, 0..=90)
            .with_fixed("reach", 90)
    );
}

#[test]
fn a_refused_value_changes_nothing() {
    let mut changed = knobs();
    let mut refusal = |name, value| changed.set(name, value).unwrap_err().to_string();
    assert_eq!(
        refusal("parry", -1),
        r#"the knob "parry" goes from 0 to 90, so it cannot be -1"#
    );
    assert_eq!(changed, knobs());
    changed.set("parry", 90).unwrap();
    changed.set("reach", i64::MIN).unwrap();
    assert_eq!(
        (changed["parry"], changed.get("reach")),
        (90, Some(i64::MIN))
    );
}

#[test]
fn a_name_is_offered_only_when_it_is_near() {
    let help = |name| {
        let message = knobs().try_get(name).unwrap_err().to_string();
        message.split_once("; ").unwrap().1.to_owned()
    };
    for typed in ["pary", "prary", "parry ", "parrys"] {
        assert_eq!(help(typed), r#"did you mean "parry"?"#);
    }
    assert_eq!(
        help("PARRY"),
        r#"letter case matters: did you mean "parry"?"#
    );
    for typed in ["", "p", "delay", "parry_chance_when_low"] {
        assert_eq!(help(typed), r#"the knobs are "parry", "reach""#);
    }
}

#[test]
fn a_short_name_that_is_not_near_does_not_hide_one_that_is() {
    let knobs = Knobs::new().with_fixed("de", 1).with_fixed("delays", 1);
    let message = knobs.try_get("dela").unwrap_err().to_string();
    assert!(message.ends_with(r#"did you mean "delays"?"#), "{message}");
}

#[test]
#[should_panic = r#"the knob "parry" has an empty range: its min, 90, is above its max, 0"#]
#[expect(clippy::reversed_empty_ranges)]
fn an_empty_range_is_refused() {
    _ = Knobs::new().with("parry", 50, 90..=0);
}

#[test]
#[should_panic = r#"there is no knob named "pary"; did you mean "parry"?"#]
fn indexing_by_a_wrong_name_says_which() {
    _ = knobs()["pary"];
}
