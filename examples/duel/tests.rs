//! The game as a user meets it: keys in, screen out.

use cabinet::Program;
use clap::Parser;
use examples::duel::{Action, Role, Series};
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::{KeyCode, KeyEvent, KeyModifiers},
};

use crate::{Options, app::App, headless, screen};

mod replay;
mod sparring;
mod tactics;

fn screen(app: &App, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(frame, app)).unwrap();
    terminal.backend().to_string()
}

fn type_in(app: &mut App, keys: &str) {
    keys.chars()
        .for_each(|key| app.press(KeyCode::Char(key).into()));
}

fn wait(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.tick());
}

/// A round that has just begun.
fn fighting(roles: [Role; 2]) -> App {
    let mut app = App::new(roles, 1);
    app.paused = false;
    wait(&mut app, 80);
    app
}

fn snapshot(name: &str, text: &str) {
    insta::with_settings!(
        { snapshot_path => "../../tests/snapshots", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, text) }
    );
}

#[test]
fn the_screen_shows_a_cut_coming_and_why() {
    let mut app = fighting([Role::Human, Role::NORMAL]);
    while app.game.bout.fighters[1].action != Action::Cut {
        app.tick();
    }
    // The backtrace's line numbers would tie the snapshot to the layout of the CPU's file.
    let mut text = screen(&app, 80, 24);
    for (at, file) in text.clone().match_indices("cpu.rs:") {
        text.replace_range(at + file.len()..at + file.len() + 3, "NNN");
    }
    snapshot("duel_screen", &text);
}

#[test]
fn the_report_is_fixed_by_the_seed() {
    snapshot(
        "duel_report",
        &headless::play(&Series::LADDER, 5, 1).to_string(),
    );
}

#[test]
fn a_whole_match_can_be_drawn_at_any_size() {
    let mut app = fighting([Role::Reaction, Role::HARD]);
    while !app.game.bout.is_over() {
        wait(&mut app, 47);
        app.press(KeyCode::Tab.into());
        assert!(screen(&app, 81, 25).contains("Round"));
    }
    assert!(screen(&app, 80, 24).contains("wins the match"));
    assert!(screen(&app, 79, 24).contains("needs 80x24"));
    assert_eq!(screen(&app, 1, 1), "\"T\"\n");
}

#[test]
fn rewinding_and_stepping_come_back_to_the_same_game() {
    let mut app = fighting([Role::HARD, Role::NORMAL]);
    wait(&mut app, 200);
    let before = app.game.clone();
    type_in(&mut app, "b,");
    wait(&mut app, 5);
    assert_eq!(app.game.bout.frame, before.bout.frame - 61);
    type_in(&mut app, &".".repeat(61));
    assert_eq!(app.game, before);
    type_in(&mut app, "bbbbbbb");
    assert_eq!(app.game.bout.frame, 0);
}

#[test]
fn two_humans_have_their_own_keys_and_a_press_wears_off() {
    let actions = |app: &App| app.game.bout.fighters.map(|fighter| fighter.action);
    let mut app = fighting([Role::Human; 2]);
    type_in(&mut app, "W");
    app.press(KeyCode::Left.into());
    wait(&mut app, 1);
    assert_eq!(actions(&app), [Action::Cut, Action::Advance]);
    wait(&mut app, 60);
    assert_eq!(actions(&app), [Action::Stand; 2]);
}

#[test]
fn q_and_control_c_quit() {
    for key in [
        KeyCode::Char('q').into(),
        KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL),
    ] {
        let mut app = fighting([Role::Human; 2]);
        app.press(key);
        assert!(app.has_quit);
    }
}

#[test]
fn a_wrong_option_is_named() {
    for (line, cause) in [
        ("duel --left hrad", "a similar value exists: 'hard'"),
        ("duel --matches 0", "0 is not in 1..=1000000"),
        ("duel --seed x", "invalid value 'x' for '--seed <S>'"),
        ("duel --matches 1 --left Human", "no screen for a human"),
    ] {
        let error = Options::try_parse_from(line.split(' ')).and_then(|options| options.check());
        let error = error.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
