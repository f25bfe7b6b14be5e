//! A character that has learnt to beat one other, and its advice.

use alloc::{string::String, vec::Vec};
use core::{cmp::Reverse, fmt, iter};

use super::study::Study;
use crate::{
    State,
    file::Character,
    spar::tally::Tally,
    text::{Plain, Quoted},
};

const MOST_TIPS: usize = 5;

/// What [`Sparring::counter`](crate::spar::Sparring::counter) found.
///
/// Needs the `spar` and `toml` features.
///
/// `Display` gives its rate, and then the few situations in which the target loses most, each with
/// what to do there. They are situations as the counter sees them, so its `foe` is the target.
pub struct Counter<S: State + ?Sized, R = ()> {
    character: Character<S, R>,
    tally: Tally,
    tips: Vec<Tip>,
}

#[derive(Clone, Debug)]
struct Tip {
    node: String,
    situation: String,
    /// The commonest rows, with their percentages.
    rows: Vec<(String, u64)>,
    times_a_match: f64,
    gain: f64,
}

impl<S: State + ?Sized, R> Counter<S, R> {
    /// `studies` are those that made `character`, in so many `matches`.
    pub(super) fn new(
        character: Character<S, R>,
        tally: Tally,
        studies: &[Study],
        matches: u64,
    ) -> Self {
        let nodes = iter::zip(character.lessons(), character.tables()).zip(studies);
        let mut met = Vec::new();
        for ((lesson, table), study) in nodes {
            for situation in table.own() {
                let record = &study.situations[situation];
                let (times, gain) = (
                    record.visits / matches as f64,
                    study.patience.weigh(&record.usual),
                );
                met.push((times, gain, lesson, table, study, situation));
            }
        }
        // A counter that wins is ahead after any pick, so a hole is where it gains more than it usually does.
        let times: f64 = met.iter().map(|&(times, ..)| times).sum();
        let usual = met
            .iter()
            .map(|&(times, gain, ..)| times * gain)
            .sum::<f64>()
            / times;
        met.retain(|&(times, gain, ..)| times > 0.0 && gain > 0.0);
        met.sort_by(|a, b| (b.0 * (b.1 - usual)).total_cmp(&(a.0 * (a.1 - usual))));
        let holes = met.iter().filter(|&&(_, gain, ..)| gain > usual).count();
        met.truncate(holes.clamp(1, MOST_TIPS));

        let tips = met
            .into_iter()
            .map(|(times_a_match, gain, lesson, _, study, situation)| {
                let shares = study
                    .shares_played(situation)
                    .map(|share| (share * 100.0).round() as u64);
                let mut rows = Vec::from_iter(iter::zip(lesson.rows.iter().cloned(), shares));
                rows.sort_by_key(|&(_, percent)| Reverse(percent));
                let most = rows[0].1;
                rows.retain(|&(_, percent)| 3 * percent >= most);
                rows.truncate(3);
                Tip {
                    node: lesson.name.clone(),
                    situation: lesson.label(situation),
                    rows,
                    times_a_match,
                    gain,
                }
            });
        Self {
            tips: tips.collect(),
            character,
            tally,
        }
    }

    /// The character, with the weights that beat the target.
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

impl<S: State + ?Sized, R> fmt::Display for Counter<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the counter wins {}", self.tally)?;
        if !self.tips.is_empty() {
            f.write_str("\nwhere the target loses most:")?;
        }
        for Tip {
            node,
            situation,
            rows,
            times_a_match,
            gain,
        } in &self.tips
        {
            write!(f, "\n  {} ({}):\n    play", Plain(node), Plain(situation))?;
            for (index, (row, percent)) in rows.iter().enumerate() {
                write!(
                    f,
                    "{} {} {percent}%",
                    if index == 0 { "" } else { " or" },
                    Quoted(row)
                )?;
            }
            write!(
                f,
                "; it comes up {times_a_match:.2} times a match, and the lead then gains {gain:.2}"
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
