//! `--record`: a page of a played or headless match.

use std::{fs, path::Path};

use cabinet::Program;
use clap::Parser;
use examples::duel::{Role, Series};

use super::{type_in, wait};
use crate::{Options, Replay, app::App, report};

fn headless(path: &Path) -> std::io::Result<String> {
    let flags = [
        "duel",
        "--matches",
        "1",
        "--left",
        "hard",
        "--seed",
        "5",
        "--record",
    ];
    report(&Options::parse_from(flags.into_iter().chain(path.to_str())))
}

/// Each surviving frame is three numbers in the page's data, of which the first is its own.
fn frames_on_page(path: &Path) -> Vec<u32> {
    let page = fs::read_to_string(path).unwrap();
    let numbers = page
        .split_once(r#""frames":["#)
        .unwrap()
        .1
        .split_once(']')
        .unwrap()
        .0;
    numbers
        .split(',')
        .step_by(3)
        .map(|number| number.parse().unwrap())
        .collect()
}

#[test]
fn a_headless_run_records_the_first_match_of_its_report() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("match.html");
    headless(&path).unwrap();

    let series = Series::play(&[Role::HARD, Role::NORMAL].into(), 1, 5);
    assert_eq!(frames_on_page(&path).len() as u64, series.frames);
}

#[test]
fn a_file_that_cannot_be_written_is_named_before_any_match() {
    let directory = tempfile::tempdir().unwrap();
    let error = headless(&directory.path().join("missing/match.html"))
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("the recording cannot be written to") && error.contains("match.html"),
        "{error}"
    );
}

#[test]
fn a_rewind_is_a_rollback_and_a_rematch_follows_on() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("match.html");
    let mut app = App::new([Role::Human, Role::HARD], 1);
    app.replay = Some(Replay::new(&path).unwrap());

    type_in(&mut app, " ");
    wait(&mut app, 150);
    type_in(&mut app, "b w");
    while !app.game.bout.is_over() {
        app.tick();
    }
    let length = app.game.bout.frame;
    app.press(ratatui::crossterm::event::KeyCode::Enter.into());
    wait(&mut app, 10);
    app.replay.unwrap().write().unwrap();

    assert!(frames_on_page(&path).into_iter().eq(0..length + 10));
    let page = fs::read_to_string(&path).unwrap();
    assert!(
        page.contains(r#""abandoned":[149,90,90,"#),
        "from frame 149 back to 90"
    );
}
