//! The human's ghost, which is two files: the counts of all its rounds, and the character they make.

use std::{
    fs,
    io::{self, ErrorKind::NotFound},
    path::PathBuf,
};

use decision_tree::{Controls, file::Ghost};
use examples::fighter::{self, Fight, Roster, Sight, Who};

use crate::Outcome;

pub struct GhostFile {
    roster: Roster,
    who: Who,
}

impl GhostFile {
    /// Reads the files now, so that nobody learns only after a round that they are broken.
    pub fn open(roster: &Roster, who: Who) -> Outcome<Self> {
        let file = Self::of(roster, who);
        file.read()?;
        Ok(file)
    }

    fn of(roster: &Roster, who: Who) -> Self {
        let roster = roster.clone();
        Self { roster, who }
    }

    /// Adds the left side's round. The counts go first, since the next round mends a stale character.
    pub fn add(&self, round: &[Fight]) -> Outcome {
        let mut ghost = self.read()?;
        fighter::haunt(&mut ghost, round, 0);
        fighter::save(&self.counts(), &toml::to_string(ghost.counts())?)?;
        self.write_character(&ghost)
    }

    /// Where the character is. If only the counts were saved, it is made from them now.
    pub fn find(roster: &Roster, who: Who) -> Outcome<PathBuf> {
        let path = roster.variant(who, "ghost");
        if !path.exists() {
            let file = Self::of(roster, who);
            let ghost = file.read()?;
            if !file.counts().exists() {
                let who = who.name();
                return Err(format!("you have no ghost yet; finish a round as {who} first").into());
            }
            file.write_character(&ghost)?;
        }
        Ok(path)
    }

    fn write_character(&self, ghost: &Ghost<Sight, Controls>) -> Outcome {
        let path = self.roster.variant(self.who, "ghost");
        let mut file = self.roster.blank_ghost(self.who)?;
        file.set_weights(&ghost.character())?;
        Ok(fighter::save(&path, &file.to_string())?)
    }

    pub fn check_writable(&self) -> io::Result<()> {
        fighter::check_writable(&self.counts())
    }

    fn read(&self) -> Outcome<Ghost<Sight, Controls>> {
        let mut ghost = self.roster.new_ghost(self.who)?;
        let path = self.counts();
        let unusable = |error: &dyn ToString| {
            let error = error.to_string();
            format!(
                "{path:?} cannot be used; mend it, or delete it to start a new ghost\n\n{error}"
            )
        };
        match fs::read_to_string(&path) {
            Ok(text) => ghost.add(&toml::from_str(&text).map_err(|error| unusable(&error))?),
            Err(error) if error.kind() == NotFound => {}
            Err(error) => return Err(unusable(&error).into()),
        }
        Ok(ghost)
    }

    fn counts(&self) -> PathBuf {
        self.roster.variant(self.who, "ghost-counts")
    }
}
