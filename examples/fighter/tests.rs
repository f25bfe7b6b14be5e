//! The game as a user meets it: keys and flags in, screen and files out.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use cabinet::Program;
use decision_tree::spar::Game;
use examples::fighter::{Action, Attack, Fighter, Roster, Who};
use ratatui::{Terminal, backend::TestBackend, crossterm::event::KeyCode};
use tempfile::TempDir;

use crate::{Options, app::App, run};

/// A copy of the shipped characters, without anyone's ghost.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for entry in fs::read_dir(Roster::default().0)
            .unwrap()
            .map(Result::unwrap)
        {
            if !entry.file_name().to_string_lossy().contains("ghost") {
                fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
            }
        }
        Self(folder)
    }

    fn options(&self, flags: &str) -> Result<Options, clap::Error> {
        let folder = self.0.path().to_str().unwrap();
        let flags = flags
            .split_whitespace()
            .map(|flag| flag.replace("DIR", folder));
        let last = ["--characters".into(), folder.into()];
        let arguments = ["fighter".to_owned()].into_iter().chain(flags).chain(last);
        Options::read(arguments.map(Into::into))
    }

    fn app(&self, flags: &str) -> App {
        let fight = self.options(flags).unwrap().fight;
        let mut app = fight
            .app(&Roster(self.0.path().into()), fight.watch, 1)
            .unwrap();
        app.paused = false;
        app
    }

    fn run(&self, flags: &str) -> Result<String, String> {
        let (options, mut out) = (
            self.options(flags).map_err(|error| error.to_string())?,
            Vec::new(),
        );
        run(&options, false, &mut out).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(out).unwrap())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

fn screen(app: &App) -> String {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| app.draw(frame)).unwrap();
    terminal.backend().to_string()
}

/// Four frames pass after each key, and `_` is no key.
fn type_in(app: &mut App, keys: &str) {
    for key in keys.chars() {
        app.press(KeyCode::Char(key).into());
        (0..4).for_each(|_| app.tick());
    }
}

fn finish_round(app: &mut App, keys: &str) {
    while !app.round.fight.is_over() {
        type_in(app, keys);
    }
}

const DUMMY: &str = "root = 'Stand'\nmoves.Stand = '5'\nknobs = { fighter = 0, delay = 12 }";

#[test]
fn a_special_comes_from_its_key_or_from_its_motion() {
    let folder = Folder::new();
    folder.write("dummy.toml", DUMMY);
    for (who, keys, attack) in [
        ("ember", "u", Attack::Fireball),
        ("ember", "i", Attack::Uppercut),
        ("ember", "o", Attack::Spin),
        ("ember", "scdj", Attack::Fireball),
        ("ember", "623J", Attack::Uppercut),
        ("ember", "s_____k", Attack::Low),
        ("ember", "l", Attack::Throw),
        ("flint", "u_______", Attack::Boom),
        ("flint", "z_______i", Attack::Somersault),
        ("flint", "scdk", Attack::Tackle),
    ] {
        let mut app = folder.app(&format!("--as {who} --file DIR/dummy.toml"));
        type_in(&mut app, keys);
        let came_out = app.round.fight.fighters[0]
            .attack()
            .map(|(attack, _)| attack);
        assert_eq!(came_out, Some(attack), "{keys}");
    }
}

#[test]
fn a_motion_whose_keys_arrive_together_is_not_lost() {
    let folder = Folder::new();
    folder.write("dummy.toml", DUMMY);
    for (keys, attack) in [
        ("236j", Attack::Fireball),
        ("dscj", Attack::Uppercut),
        ("236jjjjjjjj", Attack::Fireball),
        ("aaaaaaaaaj", Attack::Jab),
    ] {
        let mut app = folder.app("--file DIR/dummy.toml");
        (keys.chars()).for_each(|key| app.press(KeyCode::Char(key).into()));
        type_in(&mut app, "_");
        let action = app.round.fight.fighters[0].action;
        assert_eq!(action, Action::Attack(attack), "{keys}");
    }
}

#[test]
fn the_screen_says_when_a_hit_is_stale() {
    let folder = Folder::new();
    folder.write("dummy.toml", DUMMY);
    let mut app = folder.app("--file DIR/dummy.toml");
    let mut fireball = || {
        type_in(&mut app, "u");
        let screens = (0..30).map(|_| {
            type_in(&mut app, "_");
            screen(&app)
        });
        screens.collect::<String>()
    };
    assert!(!fireball().contains("stale"));
    assert!(fireball().contains("│ stale 1/2"));
}

#[test]
fn the_screen_shows_the_fight_and_the_pick() {
    let folder = Folder::new();
    let picky =
        "include = ['flint.toml']\nnodes.Read = { by = ['foe'], learn = ['Walk in', 'Block low'] }";
    folder.write("picky.toml", picky);
    let mut app = folder.app("--file DIR/picky.toml");
    type_in(&mut app, "u____");
    insta::with_settings!(
        { snapshot_path => "../../tests/snapshots", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!("fighter_screen", screen(&app)) }
    );
}

#[test]
fn every_frame_of_a_round_draws_and_a_rewound_one_plays_the_same() {
    let folder = Folder::new();
    let mut app = folder.app("--watch 8 --level 8");
    while !app.round.fight.is_over() {
        type_in(&mut app, "___");
        assert!(screen(&app).contains("frames late"));
    }
    assert!(screen(&app).contains("Press Enter"));
    let end = app.round;
    type_in(&mut app, "bb,");
    assert_eq!(app.round.fight.frame, end.fight.frame - 121);
    type_in(&mut app, " ");
    finish_round(&mut app, "_");
    assert_eq!(app.round, end);
}

#[test]
fn an_edit_to_an_included_file_is_taken_up_and_a_mistake_is_shown() {
    let folder = Folder::new();
    let mut app = folder.app("--level 8");
    app.paused = true;
    let mut save_and_see = |text: &str, wanted: &str| {
        folder.write("common.toml", text);
        let start = Instant::now();
        while !screen(&app).contains(wanted) {
            assert!(start.elapsed().as_secs() < 60, "{}", screen(&app));
            thread::sleep(Duration::from_millis(20));
            app.tick();
        }
    };
    let common = folder.read("common.toml");
    save_and_see(
        &common.replace("\"stunned\"", "\"stuned\""),
        "did you mean \"stunned\"",
    );
    // This word of the help lies past the screen's edge, unless the line wraps.
    save_and_see(
        &common.replace("\"stunned\"", "\"zzzzzz\""),
        "\"can.overhead\"",
    );
    save_and_see(&common.replace("early = 3", "early = 2"), "version 2");
    save_and_see(&common.replace("\"foe.name\", ", ""), "lost weights");
}

#[test]
fn a_ghost_does_what_its_player_did_and_adds_up_over_sittings() {
    let folder = Folder::new();
    assert!(folder.run("--ghost").unwrap_err().contains("no ghost yet"));
    let ghost_attacks = || {
        let mut app = folder.app("--ghost --watch 1");
        finish_round(&mut app, "_");
        let attacks = app
            .past
            .iter()
            .filter_map(|round| round.fight.fighters[1].attack());
        attacks
            .filter(|&(_, age)| age == 0)
            .map(|(attack, _)| attack)
            .collect::<Vec<_>>()
    };
    finish_round(&mut folder.app(""), "u");
    let attacks = ghost_attacks();
    let fireballs = attacks.iter().filter(|&&attack| attack == Attack::Fireball);
    assert!(2 * fireballs.count() > attacks.len(), "{attacks:?}");

    finish_round(&mut folder.app("--ghost"), "dddk");
    let counts = folder.read("ember-ghost-counts.toml");
    assert!(counts.contains("\"Fireball\"") && counts.contains("\"Walk in\""));

    // As after a crash between the two saves of a first round.
    let character = folder.read("ember-ghost.toml");
    fs::remove_file(folder.0.path().join("ember-ghost.toml")).unwrap();
    folder.app("--ghost");
    assert_eq!(folder.read("ember-ghost.toml"), character);

    folder.write("ember-ghost-counts.toml", "seen = 3");
    let roster = Roster(folder.0.path().into());
    let error = crate::GhostFile::open(&roster, Who::Ember).err().unwrap();
    assert!(error.to_string().contains("ember-ghost-counts.toml"));
    assert_eq!(folder.read("ember-ghost-counts.toml"), "seen = 3");
}

#[test]
fn the_ghost_of_a_player_who_stands_still_stands_still() {
    let folder = Folder::new();
    finish_round(&mut folder.app(""), "_");
    let mut app = folder.app("--ghost");
    let start = app.round.fight.fighters[1].x;
    type_in(&mut app, &"_".repeat(50));
    let is_idle = |ghost: Fighter| ghost.x == start && ghost.action == Action::Free;
    assert!(
        app.past
            .iter()
            .all(|round| is_idle(round.fight.fighters[1]))
    );
}

#[test]
fn a_save_that_fails_leaves_the_old_ghost() {
    let folder = Folder::new();
    let mut app = folder.app("");
    finish_round(&mut app, "u");
    let before = folder.read("ember-ghost-counts.toml");
    let draft = format!("ember-ghost-counts.{}.draft", std::process::id());
    fs::create_dir(folder.0.path().join(draft)).unwrap();
    app.press(KeyCode::Enter.into());
    finish_round(&mut app, "k_");
    assert!(screen(&app).contains("Your ghost cannot be saved"));
    assert_eq!(folder.read("ember-ghost-counts.toml"), before);
    assert!(screen(&folder.app("")).contains("Your ghost cannot be saved"));
}

#[test]
fn training_does_not_begin_if_it_cannot_be_saved() {
    let folder = Folder::new();
    let draft = format!("ember-trained.{}.draft", std::process::id());
    fs::create_dir(folder.0.path().join(draft)).unwrap();
    let mut out = Vec::new();
    let options = folder.options("train --rounds 6000").unwrap();
    let error = run(&options, false, &mut out).unwrap_err();
    assert!(error.to_string().contains("cannot be written"));
    assert_eq!(out, b"");
}

#[test]
fn with_no_screen_it_plays_records_and_advises() {
    let folder = Folder::new();
    let report = folder
        .run("--watch 8 --level 1 --rounds 10 --record DIR/round.html")
        .unwrap();
    assert!(
        report.starts_with("ember, level 8 against flint, level 1: wins 90.0%"),
        "{report}"
    );
    assert!(folder.read("round.html").contains("<script"));
    assert_eq!(
        folder
            .run("--seed 2 ladder --rounds 1")
            .unwrap()
            .lines()
            .count(),
        18
    );
}

#[test]
fn a_bad_flag_or_file_is_named() {
    let folder = Folder::new();
    folder.write("quick.toml", &DUMMY.replace("12", "3"));
    folder.write("nobody.toml", &DUMMY.replace("fighter = 0,", ""));
    for (flags, words) in [
        ("--level 9", "1..=8"),
        ("--vs ryu", "ember, flint"),
        ("--ghost --level 3", "cannot be used with"),
        ("--file DIR/missing.toml", "missing.toml"),
        (
            "--file DIR/quick.toml",
            "\"delay\" is 3, and must be from 12 to 40",
        ),
        ("--file DIR/nobody.toml", "\"fighter\""),
        ("--record DIR/no/such.html", "cannot be written"),
        ("train --rounds 5", "--rounds"),
        (
            "--level 5 beat",
            "'--level <LEVEL>' cannot come before 'beat'",
        ),
        ("--level 2 beat", "cannot come before"),
    ] {
        let error = folder.run(flags).unwrap_err();
        assert!(error.contains(words), "{flags}: {error}");
    }
}
