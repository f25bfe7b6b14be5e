//! The commands and flags.

use std::{ffi::OsString, path::PathBuf};

use clap::{
    Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand,
    builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser},
    error::ErrorKind::ArgumentConflict,
    parser::ValueSource::CommandLine,
    value_parser,
};
use examples::fighter::{LEVELS, Who, training::LEAST_TRAINING};

const MOST_ROUNDS: u64 = 10_000_000;

/// A fighting game in the terminal, whose CPUs are files that trained themselves.
#[derive(Debug, Parser)]
#[command(name = "fighter", allow_negative_numbers = true)]
pub struct Options {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub fight: Fight,

    /// The folder of characters [default: examples/fighter/characters]
    #[arg(long, value_name = "DIR", global = true)]
    pub characters: Option<PathBuf>,

    /// Decides every roll of the CPUs [default: random on screen, or else 1]
    #[arg(long, value_name = "S", global = true, value_parser = value_parser!(u64).range(..))]
    pub seed: Option<u64>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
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

#[derive(Debug, Args)]
pub struct Fight {
    #[command(flatten)]
    pub pairing: Pairing,

    /// Let a CPU of this level play your side
    #[arg(long, value_name = "LEVEL", value_parser = level())]
    pub watch: Option<usize>,

    /// Play N rounds with no screen, and print the result. Your side is of the CPU's level, unless
    /// --watch gives another
    #[arg(long, value_name = "N", value_parser = rounds())]
    pub rounds: Option<u64>,

    /// Write the fight, rewinds included, as a page to explore in a browser. With no screen, it is
    /// the round that this seed gives on screen
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Pairing {
    /// Your character
    #[arg(long = "as", value_name = "WHO", default_value = "ember", value_parser = who(), ignore_case = true)]
    pub you: Who,

    /// The CPU's character
    #[arg(long, value_name = "WHO", default_value = "flint", value_parser = who(), ignore_case = true)]
    pub vs: Who,

    /// The CPU's level, from 1 to 8
    #[arg(long, default_value_t = 2, value_parser = level())]
    pub level: usize,

    /// The CPU is the ghost of the rounds that you have played with your character
    #[arg(long, conflicts_with_all = ["vs", "level"])]
    pub ghost: bool,

    /// The CPU is this file, such as examples/fighter/characters/flint-by-hand.toml
    #[arg(long, value_name = "FILE", conflicts_with_all = ["vs", "level", "ghost"])]
    pub file: Option<PathBuf>,
}

impl Options {
    /// Refuses a fight's flag before a command, which would ignore it. Clap's own setting for that
    /// refuses the global flags there too.
    pub fn read(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut parser = Self::command();
        let matches = parser.try_get_matches_from_mut(arguments)?;
        let is_misplaced = |flag: &&Arg| {
            !flag.is_global_set()
                && matches.value_source(flag.get_id().as_str()) == Some(CommandLine)
        };
        let misplaced = parser.get_arguments().find(is_misplaced);
        match (misplaced, matches.subcommand_name()) {
            (Some(flag), Some(command)) => {
                let message = format!("'{flag}' cannot come before '{command}'");
                Err(parser.error(ArgumentConflict, message))
            }
            _ => Self::from_arg_matches(&matches),
        }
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
