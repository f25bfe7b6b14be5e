//! Knobs that are worked out from others, and knobs that the game gives.

use decision_tree::{Knobs, file::TreeFile};

use crate::fixtures::{Sight, parry_if, words};

const KNOBS: &str = "[knobs]
reach = 'delay * 2'
delay = '30 - skill / 5'
skill = { value = 50, min = 0, max = 100 }
quoted = '-7'
[presets.hard]
skill = 100
";

fn file() -> TreeFile {
    (parry_if("gap == reach") + KNOBS).parse().unwrap()
}

/// The gap at which the tree parries.
fn reach(file: &TreeFile, knobs: &Knobs) -> i16 {
    let tree = file.build(&words(), knobs).unwrap();
    (0..)
        .find(|&gap| {
            tree.run(&mut Sight {
                gap,
                ..Sight::default()
            }) == "Parry"
        })
        .unwrap()
}

#[test]
fn a_derived_knob_is_left_out_and_so_cannot_go_stale() {
    let file = file();
    assert_eq!(file.knobs().to_string(), "quoted = -7, skill = 50");
    assert_eq!(
        file.preset("hard").unwrap().to_string(),
        "quoted = -7, skill = 100"
    );
    assert_eq!(reach(&file, &file.knobs()), 40);
    assert_eq!(reach(&file, &file.preset("hard").unwrap()), 20);

    let mut all = file
        .character(&words(), &file.knobs())
        .unwrap()
        .knobs()
        .clone();
    assert_eq!(
        all.to_string(),
        "delay = 20, quoted = -7, reach = 40, skill = 50"
    );
    all.set("skill", 0).unwrap();
    assert_eq!(reach(&file, &all), 60);
}

#[test]
fn a_characters_knobs_can_be_a_preset_unless_a_derived_one_was_changed() {
    let mut file = file();
    let hard = file.preset("hard").unwrap();
    let mut all = file.character(&words(), &hard).unwrap().knobs().clone();
    file.set_preset("again", &all).unwrap();
    assert!(file.to_string().ends_with("[presets.again]\nskill = 100\n"));
    all.set("delay", 1).unwrap();
    let error = file.set_preset("again", &all).unwrap_err().to_string();
    assert!(error.contains("is worked out from others"), "{error}");
}

#[test]
fn it_may_be_derived_from_a_knob_that_the_game_gives() {
    let file: TreeFile = (parry_if("gap == reach") + "[knobs]\nreach = 'arm + 1'")
        .parse()
        .unwrap();
    assert_eq!(reach(&file, &Knobs::new().with_fixed("arm", 8)), 9);
}

#[test]
fn whether_a_file_loads_does_not_depend_on_how_alike_two_names_are() {
    let file: TreeFile = (parry_if("gap == max_gap") + "[knobs]\nmin_gap = 1\nhp_rate = 2")
        .parse()
        .unwrap();
    assert_eq!(
        reach(
            &file,
            &Knobs::new()
                .with_fixed("max_gap", 9)
                .with_fixed("lp_rate", 3)
        ),
        9
    );
}
