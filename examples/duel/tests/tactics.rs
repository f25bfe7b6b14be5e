//! `--tactics`: a file edited in the middle of a fight.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use cabinet::Program;
use clap::Parser;
use examples::duel::Role;

use super::{fighting, screen, snapshot, wait};
use crate::{Options, app::App, headless, tactics::TacticsFile};

const COUNTER_PUNCHER: &str = include_str!("../counter-puncher.toml");

fn open(path: &Path, roles: [Role; 2]) -> std::io::Result<Option<TacticsFile>> {
    let options = Options::parse_from(["duel".as_ref(), "--tactics".as_ref(), path.as_os_str()]);
    options.open_tactics(roles)
}

fn fighting_by(path: &Path) -> App {
    let roles = [Role::Human, Role::NORMAL];
    let mut app = fighting(roles);
    app.play_by(open(path, roles).unwrap().unwrap());
    app
}

/// Saves the file, and lets the paused game run until its screen shows `expected`.
fn save(app: &mut App, path: &Path, text: &str, expected: &str) -> String {
    fs::write(path, text).unwrap();
    app.paused = true;
    let start = Instant::now();
    loop {
        app.tick();
        let screen = screen(app, 80, 24);
        if screen.contains(expected) {
            app.paused = false;
            return screen;
        }
        assert!(start.elapsed() < Duration::from_secs(20), "{screen}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_mistake_shows_in_the_panel_until_it_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, COUNTER_PUNCHER).unwrap();
    let (mut app, mut undisturbed) = (fighting_by(&path), fighting_by(&path));
    wait(&mut undisturbed, 100);

    let misspelt = "root = 'Rush'\n[nodes.Rush]\nfirst = [{ do = 'Low cat' }]";
    let knobs = "\n[knobs]\ndelay = 9\nfollow_up = 0";
    let shown = save(&mut app, &path, &[misspelt, knobs].concat(), "Not loaded");
    snapshot("duel_tactics_error", &shown);
    wait(&mut app, 100);
    assert_eq!(app.game, undisturbed.game);

    let mended = misspelt.replace("cat", "cut") + knobs;
    save(&mut app, &path, &mended, "mine.toml v2");
    wait(&mut app, 100);
    assert!(screen(&app, 80, 24).contains("▸   Low cut              100%"));
}

#[test]
fn a_tree_too_large_for_the_panel_shows_its_lit_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deep.toml");
    let name = |depth| format!("第{depth}の選択、とても長い名前");
    let mut text = format!(
        "root = '{}'\nknobs = {{ delay = 9, follow_up = 0 }}\n",
        name(0)
    );
    for depth in 0..30 {
        let next = if depth < 29 {
            name(depth + 1)
        } else {
            "Watch".into()
        };
        let rows = format!("{{ do = 'Bait', if = 'false' }}, {{ do = '{next}' }}");
        text += &format!("nodes.'{}'.first = [{rows}]\n", name(depth));
    }
    fs::write(&path, text).unwrap();
    let mut app = fighting_by(&path);
    wait(&mut app, 100);
    let shown = screen(&app, 80, 24);
    assert!(shown.contains("▸             Watch      100%"), "{shown}");
    assert!(shown.contains("Playing fight"), "{shown}");
}

#[test]
fn the_report_counts_the_files_tree() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .find(|folder| folder.ends_with("examples"))
        .unwrap()
        .join("duel/counter-puncher.toml");
    let roles = [Role::NORMAL; 2];
    let file = open(&path, roles).unwrap();
    let report = headless::play_with(&[roles], 5, 1, file.as_ref());
    snapshot("duel_tactics_report", &report.to_string());

    let no_cpu = open(&path, [Role::Human, Role::Reaction]).err().unwrap();
    assert!(no_cpu.to_string().contains("is for a CPU"));
}
