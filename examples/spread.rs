//! Sparring spread over processes or machines by any job runner: a series of the duel in parts, and
//! the fighter's roster trained a character to a job.
//!
//! ```sh
//! parallel spread play {} 8 ::: {1..8} | spread sum
//! parallel 'spread train {} --among ember.toml flint.toml > {.}-1.toml' ::: ember.toml flint.toml
//! ```

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use decision_tree::{
    file::{FileError, TreeFile},
    spar::{Sparring, Tally},
};
use examples::{
    duel::{Pairing, Role, Tactics, cpu::Level},
    fighter,
};

/// Sparring in parts, for a job runner.
#[derive(Parser)]
#[command(name = "spread")]
enum Job {
    /// Play one part of a series of the duel's classic CPU against reaction, and print its tally as JSON
    Play {
        /// Which part, from 1
        part: u64,
        /// How many parts there are
        parts: u64,
        /// How many matches the whole series has
        #[arg(long, default_value_t = 20_000)]
        matches: u64,
    },
    /// Add up the tallies on stdin
    Sum,
    /// Train one character of the fighter, and print its file with the new weights
    Train {
        /// The character's file
        pupil: PathBuf,
        /// The files of the roster, which stay as they are
        #[arg(long, num_args = 1..)]
        among: Vec<PathBuf>,
        /// How many matches it plays
        #[arg(long, default_value_t = 20_000)]
        matches: u64,
        /// Give each round of jobs its own
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

fn main() -> ExitCode {
    examples::exit_code(run(Job::parse()))
}

fn run(job: Job) -> io::Result<()> {
    match job {
        Job::Play { part, parts, .. } if !(1..=parts).contains(&part) => Err(io::Error::other(
            format!("there is no part {part} of {parts}; parts are counted from 1"),
        )),
        Job::Play {
            part,
            parts,
            matches,
        } => {
            let pairing = classic_against_reaction().map_err(io::Error::other)?;
            let tally =
                Sparring::new(matches, 1).series_part(part, parts, |seed| pairing.lead(0, seed));
            writeln!(io::stdout(), "{}", serde_json::to_string(&tally)?)
        }
        Job::Train {
            pupil,
            among,
            matches,
            seed,
        } => {
            let trained = train(Sparring::new(matches, seed), &pupil, &among);
            write!(io::stdout(), "{}", trained.map_err(io::Error::other)?)
        }
        Job::Sum => {
            let tallies =
                serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter::<Tally>();
            writeln!(io::stdout(), "{}", tallies.sum::<Result<Tally, _>>()?)
        }
    }
}

fn classic_against_reaction() -> Result<Pairing, FileError> {
    let file: TreeFile = include_str!("duel/classic.toml").parse()?;
    let tactics = Tactics::of_file(Level::Normal, &file, &Level::Normal.knobs_in(&file))?;
    Ok(Pairing::from([Role::NORMAL, Role::Reaction]).with_tactics(0, tactics))
}

fn train(sparring: Sparring, pupil: &Path, roster: &[PathBuf]) -> Result<TreeFile, FileError> {
    let mut file = TreeFile::read(pupil)?;
    // It plays itself anyway, so every job can be given the same roster.
    let others = roster
        .iter()
        .filter(|other| *other != pupil)
        .map(fighter::load);
    let others: Vec<_> = others.collect::<Result<_, _>>()?;
    let trained = sparring.try_train_among(
        &fighter::dojo(),
        &fighter::cpu(&file, &file.knobs())?,
        &others,
    );
    file.set_weights(&trained.map_err(FileError::other)?)?;
    Ok(file)
}
