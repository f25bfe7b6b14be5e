//! What a counter's change of odds is worth in one situation.
//!
//! What follows a situation does not tell: most follows a hit that has landed, whoever the target is.
//! So each row gets a value, by how it did against those that were offered beside it.

use alloc::{vec, vec::Vec};

use super::diary::Pick;
use crate::spar::growth::ln;

/// The square of the standard errors that a gain must have, if it is the only one that is tried.
const SURE: f64 = 7.0;
/// What the first guess at a value, which is 0, counts for beside one pick.
const PRIOR: f64 = 0.1;

/// One pick, as training saw it.
pub struct Sample<'a> {
    pub pick: &'a Pick,
    /// The rows that it was made from, each with its weight.
    pub offers: &'a [(u32, u32)],
    /// What it brought beyond the usual.
    pub surprise: f64,
    /// What it counts for in the result's odds.
    pub kept: f64,
}

#[derive(Clone, Default)]
pub struct Trial {
    pub picks: f64,
    kept: f64,
    rows: Vec<Row>,
}

#[derive(Clone, Default)]
struct Row {
    value: f64,
    /// How much its picks varied, since a row that is always picked, or never, shows nothing.
    evidence: f64,
    /// The same, with each pick's surprise squared.
    luck: f64,
    /// Towards the end: how often it was offered, was due, and would have been due by the pupil's own weights.
    offered: f64,
    played: f64,
    first: f64,
}

impl Trial {
    /// `start` is the line of weights that the pupil came with.
    pub fn note(&mut self, sample: &Sample<'_>, start: &[u32]) {
        if self.rows.is_empty() {
            self.rows = vec![Row::default(); start.len()];
        }
        self.picks += 1.0;
        self.kept += sample.kept;
        let rows = || sample.offers.iter().map(|&(row, _)| row as usize);
        let odds = shares(sample.offers.iter().map(|&(_, weight)| weight));
        let first = shares(rows().map(|row| start[row]));
        let excesses = rows()
            .zip(odds.clone())
            .map(|(row, odds)| (row, f64::from(row == sample.pick.row) - odds));

        // Recursive least squares, less the terms between rows, which would take their number squared.
        let (mut error, mut doubt) = (sample.surprise, 1.0);
        for (row, excess) in excesses.clone() {
            error -= excess * self.rows[row].value;
            doubt += excess * excess / (PRIOR + self.rows[row].evidence);
        }
        for (((row, excess), odds), first) in excesses.zip(odds).zip(first) {
            let row = &mut self.rows[row];
            row.value += error / doubt * excess / (PRIOR + row.evidence);
            row.evidence += excess * excess;
            row.luck += (excess * sample.surprise) * (excess * sample.surprise);
            row.offered += sample.kept;
            row.played += sample.kept * odds;
            row.first += sample.kept * first;
        }
    }

    /// For each row: its share of the picks towards the end, and how often it was offered.
    pub fn shares(&self) -> impl Iterator<Item = (f64, f64)> {
        let rows = self.rows.iter();
        rows.map(|row| (row.played / self.kept, row.offered / self.kept))
    }

    /// How much more a pick brings than by the pupil's own weights, and the row whose fall gave the
    /// most of that. It is `None` if that may be luck, which has had `all_picks` to work on.
    pub fn gain(&self, all_picks: f64) -> Option<(f64, usize)> {
        if self.kept == 0.0 {
            return None;
        }
        let rise = |row: &Row| (row.played - row.first) / self.kept;
        let sum = |part: &dyn Fn(&Row) -> f64| self.rows.iter().map(part).sum::<f64>();
        let gain = sum(&|row| rise(row) * row.value);
        let variance = sum(&|row| {
            let part = rise(row) / (PRIOR + row.evidence);
            part * part * row.luck
        });
        // Each situation may be wrong in proportion to its picks, so more of them make no more false tips.
        let sure = SURE + 2.0 * ln(all_picks / self.picks);
        if gain <= 0.0 || gain * gain <= sure * variance {
            return None;
        }
        let risen = sum(&|row| rise(row).max(0.0) * row.value) / sum(&|row| rise(row).max(0.0));
        let saved = |row: &Row| -rise(row).min(0.0) * (risen - row.value);
        let rows = self.rows.iter().map(saved).enumerate();
        Some((gain, rows.max_by(|a, b| a.1.total_cmp(&b.1))?.0))
    }
}

/// Weights that are all 0 are even.
fn shares(weights: impl Iterator<Item = u32> + Clone) -> impl Iterator<Item = f64> + Clone {
    let total: f64 = weights.clone().map(f64::from).sum();
    let even = 1.0 / weights.clone().count() as f64;
    weights.map(move |weight| match total {
        0.0 => even,
        _ => f64::from(weight) / total,
    })
}
