//! A fighting game in the terminal, whose CPUs are files that trained themselves.
//!
//! `cargo run --release -p fighter`
//!
//! The rules are in `src/fighter`, and the CPUs in `characters`. Here are the commands, the keys and
//! the drawing.

mod app;
mod ghost;
mod keyboard;
mod options;
mod screen;
mod seat;
#[cfg(test)]
mod tests;

use std::{
    env,
    io::{self, Write},
    process::ExitCode,
};

use decision_tree::spar::{Game, Sparring};
use examples::{
    Replay,
    fighter::{
        LEVELS, Roster,
        training::{self, Outcome},
    },
    note,
};

use crate::{
    app::App,
    ghost::GhostFile,
    options::{Command, Fight, Options, Pairing},
    seat::Seat,
};

const ROUNDS_WITHOUT_TERMINAL: u64 = 200;

fn main() -> ExitCode {
    let options = Options::read(env::args_os()).unwrap_or_else(|error| error.exit());
    let result = run(&options, cabinet::has_terminal(), &mut io::stdout());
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
        Some(Command::Train { rounds }) => training::train(&roster, *rounds, seed, out),
        Some(Command::Ladder { rounds }) => training::ladder(&roster, *rounds, seed, out),
        Some(Command::Beat { pairing, rounds }) => {
            let (target, sparring) = (pairing.cpu(&roster)?, Sparring::new(*rounds, seed));
            let advice = training::beat(&roster, pairing.you, &target.cpu, &sparring)?;
            Ok(writeln!(
                out,
                "To beat {}, play as {} does at level {LEVELS}, with these changes.\n{advice}",
                target.name,
                pairing.you.name()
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
            app.keep_ghost(GhostFile::open(roster, you)?);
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
        Ok(match &self.file {
            Some(path) => Seat::open(path, None)?,
            None if self.ghost => Seat::open(&GhostFile::find(roster, self.you)?, None)?,
            None => Seat::open(&roster.variant(self.vs, "trained"), Some(self.level))?,
        })
    }
}
