//! `--tune`: moves the numbers of a tactics file to a win rate, and writes them back as a preset.

use std::{error::Error, fs, num::ParseFloatError, path::Path};

use decision_tree::{
    Knobs,
    file::{FileError, TreeFile},
    spar::Sparring,
};
use examples::duel::{Pairing, Role, Tactics, cpu::Level};

/// Reads `0.6` or `60%`.
pub fn parse_rate(text: &str) -> Result<f64, ParseFloatError> {
    match text.trim().strip_suffix('%') {
        Some(percent) => Ok(percent.trim().parse::<f64>()? / 100.0),
        None => text.trim().parse(),
    }
}

/// Tunes the CPU on `side` against the other side, starting from the preset of its level.
pub fn tune(
    sparring: &Sparring,
    target: f64,
    path: &Path,
    pairing: &Pairing,
    (side, level): (usize, Level),
) -> Result<String, Box<dyn Error + Send + Sync>> {
    let file = TreeFile::read(path)?;
    let start = level.knobs_in(&file);
    check_ranges(level, &file, &start)?;
    let tuned = sparring.try_tune(&start, target, |knobs| {
        let tactics = Tactics::of_file(level, &file, &knobs).expect("the ranges were checked");
        let pairing = pairing.clone().with_tactics(side, tactics);
        move |seed| pairing.lead(side, seed)
    })?;

    let (name, opponent) = (Role::Cpu(level).name(), pairing.name(1 - side));
    let report = format!("Tuned {name} against {opponent}, from\n{start}\nto\n{tuned}.");
    match save(path, name, tuned.knobs()) {
        Ok(preset) => Ok(format!(
            "{report}\nThese are now the preset {preset:?} in {path:?}."
        )),
        Err(error) => {
            Err(format!("{report}\nThese could not be saved in {path:?}: {error}").into())
        }
    }
}

/// A file may give a knob a wider range than the game takes.
fn check_ranges(level: Level, file: &TreeFile, knobs: &Knobs) -> Result<(), FileError> {
    for knob in knobs.iter() {
        for end in knob
            .range()
            .into_iter()
            .flat_map(|range| [*range.start(), *range.end()])
        {
            let mut knobs = knobs.clone();
            knobs.set(knob.name(), end)?;
            Tactics::of_file(level, file, &knobs)?;
        }
    }
    Ok(())
}

/// Gives the preset's name as the file spells it.
fn save(path: &Path, name: &str, knobs: &Knobs) -> Result<String, Box<dyn Error>> {
    // Read again, to keep whatever was typed into it during the tuning.
    let mut file = TreeFile::read(path)?;
    let preset = file
        .presets()
        .find(|preset| preset.eq_ignore_ascii_case(name));
    let preset = preset.unwrap_or(name).to_owned();
    file.set_preset(&preset, knobs)?;
    fs::write(path, file.to_string())?;
    Ok(preset)
}
