//! A sword fight in the terminal, with the CPU's mind on show.
//!
//! `cargo run --release --example duel`
//!
//! The rules and the CPU are in `src/duel`. Here are the options, the keys and the drawing.

mod app;
mod headless;
mod keyboard;
mod screen;
mod tactics;
mod terminal;
#[cfg(test)]
mod tests;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{
    CommandFactory, Parser,
    builder::{PossibleValuesParser, TypedValueParser},
    error::ErrorKind::ArgumentConflict,
    value_parser,
};
use examples::duel::{Role, Series};

use crate::{app::App, tactics::TacticsFile};

const MATCHES_WITHOUT_TERMINAL: u32 = 20;

/// A sword fight in the terminal, with the CPU's mind on show.
#[derive(Debug, Parser)]
#[command(name = "duel", allow_negative_numbers = true)]
struct Options {
    /// Who fights on the left [default: human, or normal with --matches]
    #[arg(long, value_name = "PLAYER", value_parser = role_parser(), ignore_case = true)]
    left: Option<Role>,

    /// Who fights on the right [default: normal]
    #[arg(long, value_name = "PLAYER", value_parser = role_parser(), ignore_case = true)]
    right: Option<Role>,

    /// Play N matches with no screen, and print the results. With neither --left nor --right, each
    /// level plays N against those below it, and normal against reaction
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    matches: Option<u32>,

    /// Decides every roll of the CPUs [default: random, or 1 with --matches]
    #[arg(long, value_name = "S", value_parser = value_parser!(u64).range(..))]
    seed: Option<u64>,

    /// A TOML file of numbers, and perhaps a tree, for the CPU on the right (or else the left). It
    /// is loaded again whenever it is saved. Try examples/duel/counter-puncher.toml
    #[arg(long, value_name = "FILE")]
    tactics: Option<PathBuf>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    options.check().unwrap_or_else(|error| error.exit());
    examples::exit_code(run(&options))
}

fn run(options: &Options) -> io::Result<()> {
    if options.matches.is_none() {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            let roles = [
                options.left.unwrap_or(Role::Human),
                options.right.unwrap_or(Role::NORMAL),
            ];
            // Short, so that it can be copied from the screen.
            let seed = options
                .seed
                .unwrap_or_else(|| RandomState::new().hash_one(()) % 10_000);
            let mut app = App::new(roles, seed);
            if let Some(file) = options.open_tactics(roles)? {
                app.play_by(file);
            }
            return terminal::play(app);
        }
        note("There is no terminal to play in, so the CPUs play a few matches by themselves.");
    }
    let matches = options.matches.unwrap_or(MATCHES_WITHOUT_TERMINAL);
    let (pairings, seed) = (options.pairings(), options.seed.unwrap_or(1));
    let report = match options.open_tactics(pairings[0])? {
        Some(file) => headless::play_with(&pairings, matches, seed, Some(&file)),
        None => headless::play(&pairings, matches, seed),
    };
    writeln!(io::stdout(), "{report}")
}

impl Options {
    fn check(&self) -> Result<(), clap::Error> {
        if self.matches.is_some() && [self.left, self.right].contains(&Some(Role::Human)) {
            let message =
                "--matches has no screen for a human; choose reaction, easy, normal or hard";
            return Err(Self::command().error(ArgumentConflict, message));
        }
        Ok(())
    }

    fn open_tactics(&self, roles: [Role; 2]) -> io::Result<Option<TacticsFile>> {
        let Some(path) = &self.tactics else {
            return Ok(None);
        };
        let no_cpu = "--tactics is for a CPU; make a side easy, normal or hard";
        let player = tactics::player(roles).ok_or_else(|| io::Error::other(no_cpu))?;
        let file = TacticsFile::open(path, player);
        file.map(Some)
            .map_err(|error| io::Error::other(format!("{path:?} cannot be used\n\n{error}")))
    }

    /// Who plays when there is no screen.
    fn pairings(&self) -> Vec<[Role; 2]> {
        match [self.left, self.right].map(|role| role.filter(|&role| role != Role::Human)) {
            [None, None] if self.tactics.is_none() => Series::LADDER.to_vec(),
            roles => vec![roles.map(|role| role.unwrap_or(Role::NORMAL))],
        }
    }
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.map(Role::name)).try_map(|name| {
        let mut roles = Role::ALL.into_iter();
        roles
            .find(|role| role.name().eq_ignore_ascii_case(&name))
            .ok_or("no such player")
    })
}

/// Unlike `eprintln!`, this does not panic when nobody is listening.
fn note(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}
