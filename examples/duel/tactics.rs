//! `--tactics`: a file that one CPU plays by, loaded again whenever it is saved.

use std::path::Path;

use decision_tree::file::{FileError, Reloader, TreeFile};
use examples::duel::{Pairing, Role, Tactics, cpu::Level};

/// The side that plays by the file, and its level: the right if it is a CPU, or else the left.
pub fn player(roles: [Role; 2]) -> Option<(usize, Level)> {
    [1, 0].into_iter().find_map(|side| match roles[side] {
        Role::Cpu(level) => Some((side, level)),
        _ => None,
    })
}

/// The tactics of a file, for one side.
pub struct TacticsFile {
    /// The file's name, without its folder.
    pub name: String,
    pub side: usize,
    /// From the latest version that had no mistakes.
    pub in_force: Tactics,
    /// Why the latest version is not in force.
    pub error: Option<FileError>,
    /// How many versions have been in force.
    pub version: u32,
    reloader: Reloader<Tactics>,
}

impl TacticsFile {
    pub fn open(path: &Path, (side, level): (usize, Level)) -> Result<Self, FileError> {
        let load = move |file: &TreeFile| Tactics::of_file(level, file, &level.knobs_in(file));
        let (reloader, in_force) = Reloader::start(path, load)?;
        Ok(Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            side,
            in_force,
            error: None,
            version: 1,
            reloader,
        })
    }

    /// Takes up the latest save, if there is one.
    pub fn poll(&mut self) {
        match self.reloader.poll() {
            Some(Ok(tactics)) => {
                (self.in_force, self.error) = (tactics, None);
                self.version += 1;
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
    }
}

/// What each side plays by.
pub fn by_side(file: Option<&TacticsFile>) -> [Option<&Tactics>; 2] {
    [0, 1].map(|side| {
        file.filter(|file| file.side == side)
            .map(|file| &file.in_force)
    })
}

/// The pairing, with the tactics that are now in force.
pub fn lend(file: Option<&TacticsFile>, pairing: Pairing) -> Pairing {
    match file {
        Some(file) => pairing.with_tactics(file.side, file.in_force.clone()),
        None => pairing,
    }
}
