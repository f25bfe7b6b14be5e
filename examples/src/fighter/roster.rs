//! The folder of characters.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    process,
};

use decision_tree::{
    Controls, Knobs,
    file::{Character, FileError, Ghost, TreeFile},
};

use super::{LEAST_DELAY, MOST_DELAY, Sight, Who, words};

/// A CPU of this game.
pub type Cpu = Character<Sight, Controls>;

/// They count from 1, and are the presets of a trained file.
pub const LEVELS: usize = 8;

/// A folder with the files of `examples/fighter/characters`, which is the default.
#[derive(Clone, Debug)]
pub struct Roster(pub PathBuf);

impl Default for Roster {
    fn default() -> Self {
        Self(Path::new(env!("CARGO_MANIFEST_DIR")).join("fighter/characters"))
    }
}

impl Roster {
    /// The character's moves, with no weights.
    pub fn untrained(&self, who: Who) -> PathBuf {
        self.0.join(format!("{}.toml", who.name()))
    }

    /// A file such as `ember-trained.toml`, `ember-by-hand.toml` or `ember-ghost.toml`.
    pub fn variant(&self, who: Who, variant: &str) -> PathBuf {
        self.0.join(format!("{}-{variant}.toml", who.name()))
    }

    /// A new file that only includes the character and `more`, ready for weights.
    pub fn blank(&self, who: Who, heading: &str, more: &[&str]) -> Result<TreeFile, FileError> {
        let own = format!("{}.toml", who.name());
        let text = format!("# {heading}\ninclude = {:?}\n", [&[&*own], more].concat());
        TreeFile::read_with("blank.toml", |name| match name {
            "blank.toml" => Some(text.clone()),
            _ => fs::read_to_string(self.0.join(name)).ok(),
        })
    }

    /// That of a ghost, which has one more node.
    pub fn blank_ghost(&self, who: Who) -> Result<TreeFile, FileError> {
        let heading = "The ghost of your rounds. To start again, delete it and its counts.";
        self.blank(who, heading, &["mimic.toml"])
    }

    /// A ghost that has seen nothing.
    pub fn new_ghost(&self, who: Who) -> Result<Ghost<Sight, Controls>, FileError> {
        let file = self.blank_ghost(who)?;
        Ok(Ghost::new(&cpu(&file, &file.knobs())?))
    }

    /// The trained character at a level.
    pub fn level(&self, who: Who, level: usize) -> Result<Cpu, FileError> {
        let file = TreeFile::read(self.variant(who, "trained"))?;
        cpu(&file, &file.preset(&preset(level))?)
    }
}

/// The name of a level's preset.
pub fn preset(level: usize) -> String {
    format!("level{level}")
}

/// Reads a character, with the knobs that its file gives.
pub fn load(path: impl AsRef<Path>) -> Result<Cpu, FileError> {
    let file = TreeFile::read(path)?;
    cpu(&file, &file.knobs())
}

/// Builds a character, and checks the two knobs that the game reads.
pub fn cpu(file: &TreeFile, knobs: &Knobs) -> Result<Cpu, FileError> {
    let cpu = file.character(&words(), knobs)?;
    for (name, least, most) in [("fighter", 0, 1), ("delay", LEAST_DELAY, MOST_DELAY)] {
        let value = cpu.knobs().try_get(name)?;
        if !(least.into()..=most.into()).contains(&value) {
            return Err(FileError::other(format!(
                "the knob \"{name}\" is {value}, and must be from {least} to {most}"
            )));
        }
    }
    Ok(cpu)
}

/// Replaces a file in one step, so that a crash leaves the old text or the new.
pub fn save(path: &Path, text: &str) -> io::Result<()> {
    with_draft(path, |mut file, draft| {
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(draft, path)
    })
}

/// Fails as [`save`] would for want of leave to write, before there is any work to lose.
pub fn check_writable(path: &Path) -> io::Result<()> {
    with_draft(path, |_, draft| fs::remove_file(draft))
}

fn with_draft(path: &Path, finish: impl FnOnce(File, &Path) -> io::Result<()>) -> io::Result<()> {
    let draft = path.with_extension(format!("{}.draft", process::id()));
    let written = File::create(&draft).and_then(|file| finish(file, &draft));
    written.map_err(|error| {
        _ = fs::remove_file(&draft);
        io::Error::other(format!("{path:?} cannot be written: {error}"))
    })
}
