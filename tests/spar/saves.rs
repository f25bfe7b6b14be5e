//! What a release saved still opens.

use decision_tree::spar::Tally;

use crate::{
    games::{seeds_of, sparring},
    scripts::{moves, played},
};

const TALLY: Tally = Tally::new(4405, 12, 5_000_000_000);

#[test]
fn a_released_tally_loads_and_is_saved_alike() {
    let json = include_str!("../golden/tally.json").trim_end();
    assert_eq!(serde_json::from_str::<Tally>(json).unwrap(), TALLY);
    assert_eq!(serde_json::to_string(&TALLY).unwrap(), json);

    let bytes = include_bytes!("../golden/tally.postcard");
    assert_eq!(postcard::from_bytes::<Tally>(bytes).unwrap(), TALLY);
    assert_eq!(postcard::to_allocvec(&TALLY).unwrap(), bytes);
}

/// Each line is a script, the gap on each frame, and the inputs that it played.
#[test]
fn a_released_script_parses_prints_and_plays_alike() {
    for line in include_str!("../golden/scripts.txt").lines() {
        let fields: Vec<_> = line.split(" | ").collect();
        assert_eq!(moves().parse(fields[0]).unwrap().to_string(), fields[0]);
        assert_eq!(played(fields[0], fields[1]), fields[2], "{line}");
    }
}

/// Saved parts of a series add up with new ones only while these stay.
#[test]
fn the_seeds_of_a_series_never_change() {
    assert_eq!(
        seeds_of(sparring(3, 7)),
        [
            11241344834629033336,
            8075172986249684972,
            9351301419765037533
        ]
    );
}
