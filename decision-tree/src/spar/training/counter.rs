//! A character that has learnt to beat one other, and its advice.

use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use core::{fmt, iter};

use super::trial::Trial;
use crate::{
    State,
    file::Character,
    spar::tally::Tally,
    text::{Plain, Quoted},
};

const MOST_TIPS: usize = 5;
/// In one tip.
const MOST_ROWS: usize = 3;

/// By node and situation.
pub type Trials = BTreeMap<(usize, usize), Trial>;

/// What [`Sparring::counter`](crate::spar::Sparring::counter) found.
///
/// Needs the `spar` and `toml` features.
///
/// `Display` gives its rate, and then the few situations in which the target loses most, each with
/// what to do there, and about how much lead that gains over the weights that the pupil came with. They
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
    /// `trials` are those of the `matches` that made `character`.
    pub(super) fn new(
        character: Character<S, R>,
        tally: Tally,
        trials: &Trials,
        matches: u64,
    ) -> Self {
        let all_picks = trials.values().map(|trial| trial.picks).sum();
        let tips = trials.iter().filter_map(|(&(lesson, situation), trial)| {
            let (lesson, (gain, dropped)) = (&character.lessons()[lesson], trial.gain(all_picks)?);
            Some(Tip {
                node: lesson.name.clone(),
                situation: lesson.label(situation),
                advice: advice(&lesson.rows, trial.shares(), dropped),
                times_a_match: trial.picks / matches as f64,
                gain,
            })
        });
        let mut tips = Vec::from_iter(tips);
        tips.sort_by(|a, b| (b.times_a_match * b.gain).total_cmp(&(a.times_a_match * a.gain)));
        tips.truncate(MOST_TIPS);
        Self {
            character,
            tally,
            tips,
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

/// `"Super" whenever it can or "Throw" 45% or "Jab" 25%, and less "Block"`
fn advice(rows: &[String], shares: impl Iterator<Item = (f64, f64)>, dropped: usize) -> String {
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
    format!(
        "{}, and less {}",
        Vec::from_iter(plays).join(" or "),
        Quoted(&rows[dropped])
    )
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
                "\n    it comes up {times_a_match:.2} times a match, and that gains about {gain:.2} each time"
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
