//! The commands that need no screen: `train`, `ladder` and `beat`.

use std::{error::Error, io::Write};

use decision_tree::{
    Knobs,
    spar::{Sparring, Tally},
};

use super::{Cpu, LEVELS, Roster, Who, dojo};

/// A bad file, a budget that is too small, or a failed write.
pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The fewest rounds that [`train`] takes.
pub const LEAST_TRAINING: u64 = 6_000;
/// The rounds that judge each stage of training.
const JUDGING_ROUNDS: u64 = 1_000;
/// The shares of the budget that are shown on the way, each trained from nothing.
const STAGES: [u64; 3] = [60, 15, 1];
/// The share of the budget that places a character's levels.
const LADDER_SHARE: u64 = 3;

/// Trains both characters together, for `rounds` each, and writes their weights and levels.
pub fn train(roster: &Roster, rounds: u64, seed: u64, out: &mut dyn Write) -> Outcome {
    let dojo = dojo();
    let [ember, flint] = Who::ALL.map(|who| super::load(roster.untrained(who)));
    let untrained = [ember?, flint?];
    let [ember, flint] = Who::ALL.map(|who| super::load(roster.variant(who, "by-hand")));
    let by_hand = [ember?, flint?];
    super::check_writable(&roster.variant(Who::Ember, "trained"))?;

    let mut show = |rounds: u64, cpus: &[Cpu; 2]| {
        let judge = Sparring::new(JUDGING_ROUNDS, seed.wrapping_add(1));
        let [ember, flint] =
            [0, 1].map(|who| 100.0 * tally(&judge, &cpus[who], &by_hand[who]).rate());
        writeln!(
            out,
            "{rounds:>8} rounds: ember beats her hand-weighted twin {ember:3.0}%, flint his {flint:3.0}%"
        )
    };
    let mut trained = untrained.clone();
    show(0, &trained)?;
    for budget in STAGES.map(|share| rounds / share) {
        trained = Sparring::new(2 * budget, seed).try_train(&dojo, untrained.each_ref())?;
        show(budget, &trained)?;
    }

    let sparring = Sparring::new(rounds / LADDER_SHARE, seed);
    for (who, cpu) in Who::ALL.into_iter().zip(&trained) {
        let mut file = roster.blank(who, "Written by `fighter train`.", &[])?;
        file.set_weights(cpu)?;
        let (mut easy, hard) = (file.knobs(), file.knobs());
        easy.set("skill", 0)?;
        super::cpu(&file, &easy)?;
        let ladder = sparring.try_ladder(&easy, &hard, LEVELS, |upper: Knobs, lower: Knobs| {
            let build = |knobs| super::cpu(&file, &knobs).expect("both ends of the line load");
            let ([upper, lower], dojo) = ([upper, lower].map(build), &dojo);
            move |seed| dojo.play(&upper, &lower, seed)
        })?;
        for (level, knobs) in (1..).zip(ladder.levels()) {
            file.set_preset(&super::preset(level), knobs)?;
        }
        let path = roster.variant(who, "trained");
        super::save(&path, &file.to_string())?;
        writeln!(
            out,
            "\n{ladder}\nThe weights and levels of {} are in {path:?}.",
            who.name()
        )?;
    }
    Ok(())
}

/// Plays each level of the trained files against the one below.
pub fn ladder(roster: &Roster, rounds: u64, seed: u64, out: &mut dyn Write) -> Outcome {
    let sparring = Sparring::new(rounds, seed.wrapping_add(1));
    for who in Who::ALL {
        writeln!(out, "{:7} skill  delay  beats the level below", who.name())?;
        let mut below = None;
        for level in 1..=LEVELS {
            let cpu = roster.level(who, level)?;
            let (skill, delay) = (cpu.knobs().try_get("skill")?, cpu.knobs()["delay"]);
            write!(out, "level {level} {skill:5}  {delay:5}")?;
            match below.replace(cpu.clone()) {
                Some(below) => writeln!(out, "  {}", tally(&sparring, &cpu, &below))?,
                None => writeln!(out)?,
            }
        }
    }
    Ok(())
}

/// Trains `you` against the target alone, and gives the advice.
pub fn beat(roster: &Roster, you: Who, target: &Cpu, sparring: &Sparring) -> Outcome<String> {
    let pupil = roster.level(you, LEVELS)?;
    Ok(sparring.try_counter(&dojo(), &pupil, target)?.to_string())
}

/// How often the first beats the second.
pub fn tally(sparring: &Sparring, first: &Cpu, second: &Cpu) -> Tally {
    let dojo = dojo();
    sparring.series(|seed| dojo.play(first, second, seed))
}
