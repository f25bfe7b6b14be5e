//! A fighting game in the terminal, whose CPUs are files that trained themselves.
//!
//! `cargo run --release -p fighter`
//!
//! The rules are in `src/fighter`, and the CPUs in `characters`. Here are the commands, the keys and
//! the drawing.

mod app;
mod ghost;
mod keyboard;
mod screen;
mod seat;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser},
    value_parser,
};
use decision_tree::spar::{Game, Sparring};
use examples::{
    Replay,
    fighter::{
        LEVELS, Roster, Who,
        training::{self, LEAST_TRAINING, Outcome},
    },
    note,
};

use crate::{app::App, ghost::GhostFile, seat::Seat};

const MOST_ROUNDS: u64 = 10_000_000;
const ROUNDS_WITHOUT_TERMINAL: u64 = 200;

/// A fighting game in the terminal, whose CPUs are files that trained themselves.
#[derive(Debug, Parser)]
#[command(name = "fighter", allow_negative_numbers = true)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    fight: Fight,

    /// The folder of characters [default: examples/fighter/characters]
    #[arg(long, value_name = "DIR", global = true)]
    characters: Option<PathBuf>,

    /// Decides every roll of the CPUs [default: random on screen, or else 1]
    #[arg(long, value_name = "S", global = true, value_parser = value_parser!(u64).range(..))]
    seed: Option<u64>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Train both characters from nothing, place their levels, and write the trained files
    Train {
        /// How many rounds to train for, for each character
        #[arg(long, value_name = "N", default_value_t = 60_000)]
        #[arg(value_parser = value_parser!(u64).range(LEAST_TRAINING..=MOST_ROUNDS))]
        rounds: u64,
    },
    /// Print the levels, and how often each beats the one below
    Ladder {
        /// How many rounds to judge each step by
        #[arg(long, value_name = "N", default_value_t = 2_000, value_parser = rounds())]
        rounds: u64,
    },
    /// Train against one CPU, and print how to beat it
    Beat {
        #[command(flatten)]
        pairing: Pairing,
        /// How many rounds to train for
        #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = rounds())]
        rounds: u64,
    },
}

#[derive(Debug, PartialEq, Args)]
struct Fight {
    #[command(flatten)]
    pairing: Pairing,

    /// Let a CPU of this level play your side
    #[arg(long, value_name = "LEVEL", value_parser = level())]
    watch: Option<usize>,

    /// Play N rounds with no screen, and print the result. Your side is of the CPU's level, unless
    /// --watch gives another
    #[arg(long, value_name = "N", value_parser = rounds())]
    rounds: Option<u64>,

    /// Write the fight, rewinds included, as a page to explore in a browser. With no screen, it is
    /// the round that this seed gives on screen
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Debug, PartialEq, Args)]
struct Pairing {
    /// Your character
    #[arg(long = "as", value_name = "WHO", default_value = "ember", value_parser = who(), ignore_case = true)]
    you: Who,

    /// The CPU's character
    #[arg(long, value_name = "WHO", default_value = "flint", value_parser = who(), ignore_case = true)]
    vs: Who,

    /// The CPU's level, from 1 to 8
    #[arg(long, default_value_t = 2, value_parser = level())]
    level: usize,

    /// The CPU is the ghost of the rounds that you have played with your character
    #[arg(long, conflicts_with_all = ["vs", "level"])]
    ghost: bool,

    /// The CPU is this file, such as examples/fighter/characters/flint-by-hand.toml
    #[arg(long, value_name = "FILE", conflicts_with_all = ["vs", "level", "ghost"])]
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    let result = run(
        &Options::parse(),
        cabinet::has_terminal(),
        &mut io::stdout(),
    );
    examples::exit_code(result.map_err(|error| match error.downcast() {
        Ok(error) => *error,
        // A file's mistakes come with this word, and so does `exit_code`.
        Err(other) => io::Error::other(other.to_string().trim_start_matches("error: ")),
    }))
}

fn run(options: &Options, has_terminal: bool, out: &mut impl Write) -> Outcome {
    let roster = (options.characters.clone()).map_or_else(Roster::default, Roster);
    let seed = options.seed.unwrap_or(1);
    match &options.command {
        Some(_) if options.fight != Options::parse_from(["fighter"]).fight => {
            Err("only --seed and --characters may come before a command's name".into())
        }
        Some(Command::Train { rounds }) => training::train(&roster, *rounds, seed, out),
        Some(Command::Ladder { rounds }) => training::ladder(&roster, *rounds, seed, out),
        Some(Command::Beat { pairing, rounds }) => {
            let (target, sparring) = (pairing.cpu(&roster)?, Sparring::new(*rounds, seed));
            let advice = training::beat(&roster, pairing.you, &target.cpu, &sparring)?;
            Ok(writeln!(
                out,
                "As {} against {}:\n{advice}",
                pairing.you.name(),
                target.name
            )?)
        }
        None if has_terminal && options.fight.rounds.is_none() => {
            let seed = options.seed.unwrap_or_else(cabinet::short_seed);
            let mut app = options.fight.app(&roster, options.fight.watch, seed)?;
            let played = cabinet::play(&mut app);
            Ok(played.and(app.replay.as_ref().map_or(Ok(()), Replay::write))?)
        }
        None => options.fight.headless(&roster, seed, out),
    }
}

impl Fight {
    fn app(&self, roster: &Roster, watch: Option<usize>, seed: u64) -> Outcome<App> {
        let you = self.pairing.you;
        let stand_in = watch.map(|level| Seat::open(&roster.variant(you, "trained"), Some(level)));
        let mut app = App::new(
            you,
            [stand_in.transpose()?, Some(self.pairing.cpu(roster)?)],
            seed,
        );
        if watch.is_none() {
            app.ghost = Some(GhostFile::open(roster, you)?);
        }
        app.replay = self.record.as_deref().map(Replay::new).transpose()?;
        Ok(app)
    }

    fn headless(&self, roster: &Roster, seed: u64, out: &mut impl Write) -> Outcome {
        let mut app = self.app(roster, self.watch.or(Some(self.pairing.level)), seed)?;
        if self.rounds.is_none() {
            note("There is no terminal to play in, so the CPUs play a few rounds by themselves.");
        }
        while app.replay.is_some() && !app.round.fight.is_over() {
            app.step();
        }
        app.replay.as_ref().map_or(Ok(()), Replay::write)?;
        if let [Some(left), Some(right)] = &app.seats {
            let sparring = Sparring::new(self.rounds.unwrap_or(ROUNDS_WITHOUT_TERMINAL), seed);
            let tally = training::tally(&sparring, &left.cpu, &right.cpu);
            writeln!(out, "{} against {}: wins {tally}", left.name, right.name)?;
        }
        Ok(())
    }
}

impl Pairing {
    fn cpu(&self, roster: &Roster) -> Outcome<Seat> {
        let ghost = roster.variant(self.you, "ghost");
        Ok(match &self.file {
            Some(path) => Seat::open(path, None)?,
            None if self.ghost && !ghost.exists() => {
                let who = self.you.name();
                return Err(format!("you have no ghost yet; finish a round as {who} first").into());
            }
            None if self.ghost => Seat::open(&ghost, None)?,
            None => Seat::open(&roster.variant(self.vs, "trained"), Some(self.level))?,
        })
    }
}

fn who() -> impl TypedValueParser<Value = Who> {
    PossibleValuesParser::new(Who::ALL.map(Who::name)).try_map(|name| {
        let named = |who: &Who| who.name().eq_ignore_ascii_case(&name);
        Who::ALL.into_iter().find(named).ok_or("no such character")
    })
}

fn level() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=LEVELS as u64)
}

fn rounds() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=MOST_ROUNDS)
}
