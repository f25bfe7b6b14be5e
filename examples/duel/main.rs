//! A sword fight in the terminal, with the CPU's mind on show.
//!
//! `cargo run --release -p duel`
//!
//! The rules and the CPU are in `src/duel`. Here are the options, the keys and the drawing.

mod app;
mod exploit;
mod headless;
mod keyboard;
mod screen;
mod tactics;
#[cfg(test)]
mod tests;
mod tune;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{
    CommandFactory, Parser,
    builder::{PossibleValuesParser, TypedValueParser},
    error::ErrorKind::ArgumentConflict,
    value_parser,
};
use decision_tree::spar::{Script, Sparring};
use examples::{
    Replay,
    duel::{Fighters, Input, Pairing, REPERTOIRE, Role, Series},
    note,
};

use crate::{app::App, tactics::TacticsFile};

const MATCHES_WITHOUT_TERMINAL: u32 = 20;
const MATCHES_TO_SEARCH_WITH: u32 = 50_000;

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

    /// Let a loop such as "advance until in reach, cut high for 1, retreat for 40" play in the
    /// human's place: on the left, or on the right if --left names another player
    #[arg(long, value_name = "STEPS", value_parser = |text: &str| REPERTOIRE.parse(text))]
    script: Option<Script<Fighters, Input>>,

    /// Search for the script that does best in the human's place, in 50,000 matches or --matches
    #[arg(long, conflicts_with = "script")]
    find_exploit: bool,

    /// Tune the CPU of --tactics until it wins RATE (0.6 or 60%) against the other side, in 50,000
    /// matches or --matches, and write the numbers into that file as the preset of its level
    #[arg(long, value_name = "RATE", value_parser = tune::parse_rate)]
    #[arg(requires = "tactics", conflicts_with = "find_exploit")]
    tune: Option<f64>,

    /// Write the match, rewinds included, as a page to explore in a browser. With no screen, it is
    /// the first of the matches
    #[arg(long, value_name = "FILE", conflicts_with_all = ["find_exploit", "tune"])]
    record: Option<PathBuf>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    options.check().unwrap_or_else(|error| error.exit());
    examples::exit_code(run(&options))
}

fn run(options: &Options) -> io::Result<()> {
    if options.flag_without_screen().is_none() {
        if cabinet::has_terminal() {
            let pairing = options.on_screen();
            let roles = pairing.roles;
            let seed = options.seed.unwrap_or_else(cabinet::short_seed);
            let mut app = App::new(pairing, seed);
            if let Some(file) = options.open_tactics(roles)? {
                app.play_by(file);
            }
            app.replay = options.record.as_deref().map(Replay::new).transpose()?;
            let played = cabinet::play(&mut app);
            return played.and(app.replay.as_ref().map_or(Ok(()), Replay::write));
        }
        note("There is no terminal to play in, so the CPUs play a few matches by themselves.");
    }
    writeln!(io::stdout(), "{}", report(options)?)
}

/// Does whatever needs no screen, and says how it went.
fn report(options: &Options) -> io::Result<String> {
    let (pairings, seed) = (options.pairings(), options.seed.unwrap_or(1));
    let pairing = &pairings[0];
    let file = options.open_tactics(pairing.roles)?;

    let budget = options.matches.unwrap_or(MATCHES_TO_SEARCH_WITH);
    let sparring = Sparring::new(budget.into(), seed);
    if options.find_exploit {
        let pairing = tactics::lend(file.as_ref(), pairing.clone());
        return exploit::find(&sparring, &pairing, options.script_side()).map_err(io::Error::other);
    }
    if let (Some(target), Some(path), Some(cpu)) = (
        options.tune,
        &options.tactics,
        tactics::player(pairing.roles),
    ) {
        return tune::tune(&sparring, target, path, pairing, cpu).map_err(io::Error::other);
    }

    if let Some(path) = &options.record {
        let mut replay = Replay::new(path)?;
        headless::record_first_match(
            &mut replay,
            &tactics::lend(file.as_ref(), pairing.clone()),
            seed,
        );
        replay.write()?;
    }
    let matches = options.matches.unwrap_or(MATCHES_WITHOUT_TERMINAL);
    let report = match file {
        Some(file) => headless::play_with(&pairings, matches, seed, Some(&file)),
        None => headless::play(&pairings, matches, seed),
    };
    Ok(format!("{report}\n\n{}", report.intervals()))
}

impl Options {
    fn check(&self) -> Result<(), clap::Error> {
        let refuse = |message: &str| Err(Self::command().error(ArgumentConflict, message));
        let mut named = [self.left, self.right];
        if self.has_script() && named[self.script_side()].take().is_some_and(is_machine) {
            return refuse("a script needs a side to play; leave out --left or --right");
        }
        match self.flag_without_screen() {
            Some(flag) if named.contains(&Some(Role::Human)) => refuse(&format!(
                "{flag} has no screen for a human; choose reaction, easy, normal or hard"
            )),
            _ => Ok(()),
        }
    }

    fn flag_without_screen(&self) -> Option<&'static str> {
        let flags = [
            ("--find-exploit", self.find_exploit),
            ("--tune", self.tune.is_some()),
            ("--matches", self.matches.is_some()),
        ];
        flags
            .into_iter()
            .find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    fn has_script(&self) -> bool {
        self.script.is_some() || self.find_exploit
    }

    fn script_side(&self) -> usize {
        self.left.is_some_and(is_machine).into()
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

    fn on_screen(&self) -> Pairing {
        let left = self.left.unwrap_or(Role::Human);
        self.pairing([left, self.right.unwrap_or(Role::NORMAL)])
    }

    /// Who plays when there is no screen.
    fn pairings(&self) -> Vec<Pairing> {
        let is_ladder = self.tactics.is_none() && !self.has_script();
        match [self.left, self.right].map(|role| role.filter(|&role| is_machine(role))) {
            [None, None] if is_ladder => Series::LADDER.map(Pairing::from).into(),
            roles => vec![self.pairing(roles.map(|role| role.unwrap_or(Role::NORMAL)))],
        }
    }

    fn pairing(&self, roles: [Role; 2]) -> Pairing {
        let mut pairing = Pairing::from(roles);
        if self.has_script() {
            pairing.roles[self.script_side()] = Role::Human;
            pairing.scripts[self.script_side()] = self.script.clone();
        }
        pairing
    }
}

fn is_machine(role: Role) -> bool {
    role != Role::Human
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.map(Role::name)).try_map(|name| {
        let mut roles = Role::ALL.into_iter();
        roles
            .find(|role| role.name().eq_ignore_ascii_case(&name))
            .ok_or("no such player")
    })
}
