//! A character that has learnt to beat one other, and its advice.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, iter};

use super::study::Study;
use crate::{
    State,
    file::Character,
    spar::tally::Tally,
    text::{Plain, Quoted},
};

const MOST_TIPS: usize = 5;
/// In one tip.
const MOST_ROWS: usize = 3;

/// What [`Sparring::counter`](crate::spar::Sparring::counter) found.
///
/// Needs the `spar` and `toml` features.
///
/// `Display` gives its rate, and then the few situations in which the target loses most, each with
/// what to do there, and about how much lead that gains over the odds that the pupil came with. They
/// are situations as the counter sees them, so its `foe` is the target.
pub struct Counter<S: State + ?Sized, R = ()> {
    character: Character<S, R>,
    tally: Tally,
    tips: Vec<Tip>,
}

#[derive(Clone, Debug)]
struct Tip {
    node: String,
    situation: String,
    /// What to play.
    advice: String,
    times_a_match: f64,
    gain: f64,
}

impl<S: State + ?Sized, R> Counter<S, R> {
    /// `studies` are those that made `character` of `pupil`, in so many `matches`.
    pub(super) fn new(
        pupil: &Character<S, R>,
        character: Character<S, R>,
        tally: Tally,
        studies: &[Study],
        matches: u64,
    ) -> Self {
        let nodes = iter::zip(character.lessons(), character.tables()).zip(studies);
        let mut met = Vec::new();
        for (((lesson, table), study), start) in nodes.zip(pupil.tables()) {
            for situation in table.own() {
                let times = study.situations[situation].visits / matches as f64;
                let gain = study.improvement(situation, start);
                met.push((times, gain, lesson, study, situation));
            }
        }
        met.retain(|&(times, gain, ..)| times * gain > 0.0);
        met.sort_by(|a, b| (b.0 * b.1).total_cmp(&(a.0 * a.1)));
        met.truncate(MOST_TIPS);

        let tips = met
            .into_iter()
            .map(|(times_a_match, gain, lesson, study, situation)| Tip {
                node: lesson.name.clone(),
                situation: lesson.label(situation),
                advice: advice(&lesson.rows, study.shares_played(situation)),
                times_a_match,
                gain,
            });
        Self {
            tips: tips.collect(),
            character,
            tally,
        }
    }

    /// The character, with the weights that beat the target, and no noise.
    #[must_use]
    pub fn character(&self) -> &Character<S, R> {
        &self.character
    }

    /// How it did against the target, on seeds that it had not trained on.
    #[must_use]
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

/// `"Super" whenever it can or "Throw" 45% or "Jab" 25%`
fn advice(rows: &[String], shares: impl Iterator<Item = (f64, f64)>) -> String {
    let mut plays = Vec::from_iter(iter::zip(rows, shares).map(|(row, (played, offered))| {
        let is_seized = offered > 0.0 && offered < 0.9 && played > 0.8 * offered;
        (is_seized, played, Quoted(row))
    }));
    let most = plays
        .iter()
        .map(|&(_, played, _)| played)
        .fold(0.0, f64::max);
    plays.retain(|&(is_seized, played, _)| is_seized || 3.0 * played >= most);
    plays.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    let plays = plays
        .iter()
        .take(MOST_ROWS)
        .map(|(is_seized, played, row)| match is_seized {
            true => format!("{row} whenever it can"),
            false => format!("{row} {:.0}%", played * 100.0),
        });
    Vec::from_iter(plays).join(" or ")
}

impl<S: State + ?Sized, R> fmt::Display for Counter<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the counter wins {}", self.tally)?;
        f.write_str(match self.tips.is_empty() {
            true => "\nin no one situation did it find a surely better way to play",
            false => "\nwhere the target loses most:",
        })?;
        for Tip {
            node,
            situation,
            advice,
            times_a_match,
            gain,
        } in &self.tips
        {
            write!(
                f,
                "\n  {} ({}):\n    play {advice}",
                Plain(node),
                Plain(situation)
            )?;
            write!(
                f,
                "; it comes up {times_a_match:.2} times a match, and the change gains {gain:.2} each time"
            )?;
        }
        Ok(())
    }
}

impl<S: State + ?Sized, R> Clone for Counter<S, R> {
    fn clone(&self) -> Self {
        Self {
            character: self.character.clone(),
            tally: self.tally,
            tips: self.tips.clone(),
        }
    }
}

impl<S: State + ?Sized, R> fmt::Debug for Counter<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("tally", &self.tally)
            .field("tips", &self.tips)
            .finish_non_exhaustive()
    }
}
