//! A series of the duel, spread over processes or machines by any job runner.
//!
//! ```sh
//! parallel spread play {} 8 ::: {1..8} | spread sum
//! ```

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::Parser;
use decision_tree::{
    file::{FileError, TreeFile},
    spar::{Sparring, Tally},
};
use examples::duel::{Pairing, Role, Tactics, cpu::Level};

/// The duel's classic CPU against reaction, in parts.
#[derive(Parser)]
#[command(name = "spread")]
enum Job {
    /// Play one part of the series, and print its tally as JSON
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
