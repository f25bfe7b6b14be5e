//! What a release saved still opens.

use decision_tree::spar::{ScriptPlace, Tally};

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

#[test]
fn a_released_player_goes_on_and_is_saved_alike() {
    let script = moves().parse("wait for 2, cut low for 300").unwrap();
    let mut player = script.player();
    (0..300).for_each(|_| _ = player.input(&5));

    let json = include_str!("../golden/script_player.json").trim_end();
    let bytes = include_bytes!("../golden/script_player.postcard");
    assert_eq!(serde_json::to_string(&player).unwrap(), json);
    assert_eq!(postcard::to_allocvec(&player).unwrap(), bytes);

    let place: ScriptPlace = serde_json::from_str(json).unwrap();
    assert_eq!(postcard::from_bytes(bytes), Ok(place));
    let mut loaded = script.player_at(place);
    assert_eq!(loaded, player);
    assert_eq!([5; 3].map(|gap| loaded.input(&gap)), ['c', 'c', '.']);

    let shorter = moves().parse("advance for 1").unwrap();
    assert_eq!(shorter.player_at(place), shorter.player());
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
