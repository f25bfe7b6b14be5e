//! `--script`, `--find-exploit` and `--tune`, from the command line to what is printed.

use std::fs;

use cabinet::Program;
use clap::Parser;
use decision_tree::file::TreeFile;
use examples::duel::Series;
use ratatui::crossterm::event::KeyCode;

use super::{screen, type_in, wait};
use crate::{Options, app::App, report};

const CLASSIC: &str = include_str!("../classic.toml");
const HIT_AND_RUN: &str = "advance until in reach, cut high for 1, wait until free, retreat for 40";

fn options(words: &[&str]) -> Result<Options, String> {
    let options = Options::try_parse_from([&["duel"], words].concat());
    let checked = options.and_then(|options| options.check().map(|()| options));
    checked.map_err(|error| error.to_string())
}

fn duel(words: &[&str]) -> Result<String, String> {
    report(&options(words)?).map_err(|error| error.to_string())
}

fn with_file(text: &str, test: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, text).unwrap();
    test(path.to_str().unwrap());
}

#[test]
fn a_script_plays_the_same_match_on_the_screen_as_off_it_and_can_be_rewound() {
    let pairing = options(&["--script", HIT_AND_RUN]).unwrap().on_screen();
    let mut app = App::new(pairing.clone(), 3);
    wait(&mut app, 400);
    assert!(screen(&app, 80, 24).contains("script ○○"));
    // The fighters' keys do nothing.
    type_in(&mut app, "bb,w ");
    app.press(KeyCode::Tab.into());
    assert!(screen(&app, 80, 24).contains("│ cut high for 1,"));
    wait(&mut app, 20_000);
    assert_eq!(app.game.bout, pairing.play(3, |_| ()));
}

#[test]
fn a_script_takes_the_side_that_is_not_named() {
    for (named, row) in [
        (["--right", "easy"], "script    easy"),
        (["--left", "easy"], "easy      script"),
    ] {
        let words = [&named[..], &["--script", "wait for 1", "--matches", "2"]].concat();
        let report = duel(&words).unwrap();
        assert!(report.lines().nth(1).unwrap().starts_with(row), "{report}");
    }
}

#[test]
fn the_report_ends_with_the_intervals() {
    let report = duel(&[
        "--left",
        "hard",
        "--script",
        "wait for 1",
        "--matches",
        "20",
    ])
    .unwrap();
    let last = "hard      script    100.0% (83.9% to 100.0%) of 20 matches";
    assert_eq!(report.lines().last(), Some(last));
}

#[test]
fn the_figure_of_an_exploit_is_what_its_script_gets_in_a_series() {
    with_file(CLASSIC, |path| {
        let against = ["--tactics", path, "--right", "easy", "--seed", "4"];
        let found =
            duel(&[&against[..], &["--find-exploit", "--matches", "300"]].concat()).unwrap();
        let script = found.split('"').nth(1).unwrap();
        let tally = found
            .split("It wins ")
            .nth(1)
            .unwrap()
            .split(" that ")
            .next()
            .unwrap();
        let matches = tally.split(' ').nth_back(1).unwrap();
        let series = duel(&[&against[..], &["--script", script, "--matches", matches]].concat());
        assert!(series.unwrap().ends_with(tally), "{found}");
    });
}

#[test]
#[cfg_attr(not(feature = "slow"), ignore = "needs --features slow")]
fn tuning_writes_the_preset_that_the_level_then_plays_by_and_keeps_the_rest() {
    let text = CLASSIC.replace("[presets.easy]", "[presets.Easy] # for guests");
    with_file(&text, |path| {
        let sides = ["--tactics", path, "--left", "normal", "--right", "easy"];
        let said = duel(&[&sides[..], &["--tune", "70%", "--matches", "1000"]].concat()).unwrap();
        let knobs = TreeFile::read(path).unwrap().preset("Easy").unwrap();
        assert!(said.contains(&format!("to\n{knobs}\n")), "{said}");

        let comments = |text: &str| {
            text.lines()
                .filter_map(|line| Some(line.split_once('#')?.1.to_owned()))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            comments(&fs::read_to_string(path).unwrap()),
            comments(&text)
        );

        let options = options(&sides).unwrap();
        let pairing = options.pairings().remove(0);
        let file = options.open_tactics(pairing.roles).unwrap();
        let series = Series::play(&crate::tactics::lend(file.as_ref(), pairing), 60, 9);
        assert!((25..58).contains(&series.wins[1]), "{said}");
    });
}

#[test]
fn a_tuning_that_cannot_be_done_leaves_the_file_alone() {
    let fixed = "knobs = { parry = 50 }";
    let too_wide = CLASSIC.replace("max = 24", "max = 40");
    for (text, more, cause) in [
        (
            CLASSIC,
            &["--tune", "60"][..],
            "such as 0.6 for 60%, so it cannot be 60",
        ),
        (
            CLASSIC,
            &["--tune", "0.6", "--matches", "50"],
            "too small to search with",
        ),
        (fixed, &["--tune", "0.6"], "no knob is free"),
        (
            &too_wide,
            &["--tune", "0.6"],
            "from 0 to 24, so it cannot be 40",
        ),
    ] {
        with_file(text, |path| {
            let error = duel(&[&["--tactics", path], more].concat()).unwrap_err();
            assert!(error.contains(cause), "{error}");
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        });
    }
}

#[test]
fn a_wrong_sparring_option_is_named() {
    for (words, cause) in [
        (
            &["--script", "cut hihg for 1"][..],
            r#"did you mean "cut high"?"#,
        ),
        (
            &[
                "--script",
                "wait for 1",
                "--left",
                "easy",
                "--right",
                "hard",
            ],
            "a script needs a side",
        ),
        (
            &["--find-exploit", "--right", "human"],
            "--find-exploit has no screen for a human",
        ),
        (
            &["--find-exploit", "--matches", "10"],
            "too small to search with",
        ),
        (&["--tune", "0.6"], "--tactics <FILE>"),
        (
            &["--tune", "most"],
            "invalid value 'most' for '--tune <RATE>'",
        ),
    ] {
        let error = duel(words).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
