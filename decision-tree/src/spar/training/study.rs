//! The learning of one node's weights.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::{array, iter, mem, ops::Range};

use super::{
    diary::{BySpan, Pick, SPANS},
    pace::Pace,
    patience::Patience,
};
use crate::{
    file::{lesson::Lesson, table::Table},
    spar::growth::{exp, ln},
};

/// What the weights of a line add up to in training. In its result they add up to a power of ten
/// from the second, which gives the staple rows at least the third.
const PLAYED_WHOLE: f64 = 1e8;
const SAVED_WHOLE: f64 = 1e3;
const SAVED_STAPLES: f64 = 100.0;
/// The share that is spread evenly at the start, so that a row with no weight can earn some.
const SECOND_CHANCE: f64 = 0.02;
/// How many of a situation's latest picks say what one usually brings.
const USUAL_OF: f64 = 500.0;
/// The part of what follows a situation that counts in its worth. With all of it, a side that is losing
/// has a low worth everywhere, and so seems to gain by whatever ends the match.
const FORESIGHT: f64 = 0.8;
/// What is left, after a batch, of the evidence for how widely picks vary.
const SPREAD_KEPT: f64 = 0.98;
/// How far the recent odds follow the odds, for a step of 1.
const FOLLOWING: f64 = 0.05;
/// In log odds: the most that one lucky batch can move a row, and the most that a row can trail by.
const LONGEST_MOVE: f64 = 1.0;
const DEEPEST: f64 = 12.0;
/// The most that a row which is only sometimes offered can lead all the staple rows by. Further, and
/// the odds among those, which count when it is not offered, would be lost.
const FURTHEST_AHEAD: f64 = 6.0;
/// A situation needs this many picks for each row to get a line of its own.
const PICKS_TO_TRUST: f64 = 5.0;

pub struct Study {
    rows: usize,
    cells: Vec<Cell>,
    pub situations: Vec<Situation>,
    /// The situations of the batch.
    met: Vec<usize>,
    pub patience: Patience,
    /// The squares of what recent picks brought beyond the usual, and how many those picks are.
    squares: f64,
    picks: f64,
    batches: f64,
}

/// A row in a situation.
#[derive(Clone, Default)]
struct Cell {
    odds: f64,
    /// Its log odds: now, of late, and at the start.
    logit: f64,
    recent: f64,
    first: f64,
    /// The sum of its odds, for the result.
    kept: f64,
    /// How often its `if` was true.
    offered: f64,
    /// In the batch: what picking it brought, and how often it was due to be picked.
    gain: BySpan,
    due: f64,
}

impl Cell {
    /// Whether it was offered on all the visits to its situation, as at least one row is.
    fn is_staple(&self, visits: f64) -> bool {
        self.offered == visits
    }
}

#[derive(Clone, Default)]
pub struct Situation {
    pub visits: f64,
    /// What a pick here usually brings.
    usual: BySpan,
    /// What the lead usually gains from here on, with less for what comes later.
    pub worth: f64,
    in_batch: f64,
}

impl Study {
    pub fn new(lesson: &Lesson, start: &Table) -> Self {
        let (rows, count) = (lesson.rows.len(), lesson.situations());
        let cells = (0..count).flat_map(|situation| {
            let line = start.line(situation);
            let total: f64 = line.iter().copied().map(f64::from).sum();
            line.iter().map(move |&weight| {
                let odds = f64::from(weight) / total.max(1.0) + SECOND_CHANCE / rows as f64;
                let logit = ln(odds);
                Cell {
                    odds,
                    logit,
                    recent: logit,
                    first: logit,
                    ..Cell::default()
                }
            })
        });
        Self {
            rows,
            cells: cells.collect(),
            situations: vec![Situation::default(); count],
            met: Vec::new(),
            patience: Patience::new(rows * count),
            squares: 0.0,
            picks: 0.0,
            batches: 0.0,
        }
    }

    fn cells_of(&self, situation: usize) -> Range<usize> {
        situation * self.rows..(situation + 1) * self.rows
    }

    /// Every pick of a batch is met before any is credited, so that even the first has a usual.
    pub fn meet(&mut self, pick: &Pick, credit: &BySpan) {
        let situation = &mut self.situations[pick.situation];
        if situation.in_batch == 0.0 {
            self.met.push(pick.situation);
        }
        situation.in_batch += 1.0;
        situation.visits += 1.0;
        let share = 1.0 / situation.visits.min(USUAL_OF);
        for (usual, credit) in iter::zip(&mut situation.usual, credit) {
            *usual += share * (credit - *usual);
        }
        situation.worth = FORESIGHT * self.patience.weigh(&situation.usual);
    }

    /// Gives what the pick brought beyond the usual.
    pub fn credit(&mut self, pick: &Pick, credit: &BySpan, offers: &[(u32, u32)]) -> f64 {
        let usual = &self.situations[pick.situation].usual;
        let surprise: BySpan = array::from_fn(|span| credit[span] - usual[span]);
        let weighed = self.patience.weigh(&surprise);
        self.squares += weighed * weighed;
        self.picks += 1.0;

        // A row is compared only with those beside it, or it would be credited with what makes its `if` true.
        let range = self.cells_of(pick.situation);
        let cells = &mut self.cells[range];
        let unit = 1.0
            / offers
                .iter()
                .map(|&(_, weight)| u64::from(weight))
                .sum::<u64>() as f64;
        for &(row, weight) in offers {
            let (cell, odds) = (&mut cells[row as usize], f64::from(weight) * unit);
            let excess = f64::from(row as usize == pick.row) - odds;
            iter::zip(&mut cell.gain, surprise)
                .for_each(|(gain, surprise)| *gain += excess * surprise);
            cell.due += odds;
            cell.offered += 1.0;
        }
        weighed
    }

    /// Ends a batch, and gives the situations whose odds have changed.
    pub fn learn(&mut self, pace: Pace) -> Vec<usize> {
        let per_spread = if self.squares > 0.0 {
            (self.picks / self.squares).sqrt()
        } else {
            0.0
        };
        (self.squares, self.picks) = (self.squares * SPREAD_KEPT, self.picks * SPREAD_KEPT);
        self.batches += 1.0;
        let met = mem::take(&mut self.met);
        met.iter()
            .for_each(|&situation| self.learn_at(situation, pace, per_spread));
        met
    }

    fn learn_at(&mut self, situation: usize, pace: Pace, per_spread: f64) {
        let picks = mem::take(&mut self.situations[situation].in_batch);
        let visits = self.situations[situation].visits;
        let pace = pace.at_rate(visits / self.batches);
        let doubt = pace.doubt * (1.0 + picks / self.rows as f64);
        let range = self.cells_of(situation);
        let cells = &mut self.cells[range.clone()];
        let tug = |cell: &Cell| {
            pace.pull * (cell.logit - cell.first) + pace.damping * (cell.logit - cell.recent)
        };
        let usual_tug = cells.iter().map(|cell| cell.due * tug(cell)).sum::<f64>() / picks;

        for (cell, index) in cells.iter_mut().zip(range) {
            // Not by the picks, or the odds that kept a side here longest would count for most.
            cell.kept += pace.kept * cell.odds;
            if cell.due > 0.0 {
                self.patience.note(index, &cell.gain);
                let advantage = self.patience.weigh(&cell.gain) * per_spread / (cell.due + doubt);
                let change = pace.step * (advantage + usual_tug - tug(cell));
                cell.logit += change.clamp(-LONGEST_MOVE, LONGEST_MOVE);
                (cell.gain, cell.due) = ([0.0; SPANS], 0.0);
            }
            cell.recent += FOLLOWING * pace.step * (cell.logit - cell.recent);
        }

        let staples = cells.iter().filter(|cell| cell.is_staple(visits));
        let ceiling = staples.map(|cell| cell.logit).fold(f64::MIN, f64::max) + FURTHEST_AHEAD;
        let top = cells
            .iter()
            .map(|cell| cell.logit)
            .fold(f64::MIN, f64::max)
            .min(ceiling);
        for cell in cells.iter_mut() {
            (cell.logit, cell.recent) =
                ((cell.logit - top).clamp(-DEEPEST, 0.0), cell.recent - top);
            cell.odds = exp(cell.logit);
        }
        let unit = 1.0 / cells.iter().map(|cell| cell.odds).sum::<f64>();
        cells.iter_mut().for_each(|cell| cell.odds *= unit);
    }

    /// Writes the weights to play by in a situation.
    pub fn write(&self, situation: usize, exploring: f64, table: &mut Table) {
        // Where the staple rows have little weight, the usual exploring would drown their odds.
        let staples = self.of_staples(
            situation,
            self.cells[self.cells_of(situation)]
                .iter()
                .map(|cell| cell.odds),
        );
        let even = exploring * (5.0 * staples).min(1.0) / self.rows as f64;
        for (weight, cell) in iter::zip(
            table.line_mut(situation),
            &self.cells[self.cells_of(situation)],
        ) {
            *weight = 1 + (PLAYED_WHOLE * (cell.odds + even)) as u32;
        }
    }

    /// The part of `odds` that the situation's staple rows have.
    fn of_staples(&self, situation: usize, odds: impl Iterator<Item = f64>) -> f64 {
        let visits = self.situations[situation].visits;
        let rows = iter::zip(&self.cells[self.cells_of(situation)], odds);
        rows.filter(|(cell, _)| cell.is_staple(visits))
            .map(|(_, odds)| odds)
            .sum()
    }

    /// A line of the result, from each cell's `sum`. A situation that was met only early on has its last odds.
    fn shares(&self, situation: usize, sum: fn(&Cell) -> f64) -> impl Iterator<Item = f64> {
        let cells = &self.cells[self.cells_of(situation)];
        let total: f64 = cells.iter().map(sum).sum();
        cells.iter().map(move |cell| {
            if total > 0.0 {
                sum(cell) / total
            } else {
                cell.odds
            }
        })
    }

    /// The result. A situation that was seldom met keeps its line in `start`, or else borrows.
    pub fn table(&self, lesson: &Lesson, start: &Table) -> Table {
        let visits = self.situations.iter().map(|situation| situation.visits);
        let enough = (PICKS_TO_TRUST * self.rows as f64).min(visits.clone().fold(1.0, f64::max));
        let mut lines = BTreeMap::from_iter(
            start
                .own()
                .map(|situation| (situation, start.line(situation).to_vec())),
        );
        for (situation, _) in visits.enumerate().filter(|&(_, visits)| visits >= enough) {
            // A row whose `if` was never true here would show a weight that nothing had tested.
            let sum: fn(&Cell) -> f64 = if lines.contains_key(&situation) {
                |cell| cell.kept
            } else {
                |cell| cell.kept * f64::from(cell.offered > 0.0)
            };
            let staples = self.of_staples(situation, self.shares(situation, sum));
            let mut wholes =
                iter::successors(Some(SAVED_WHOLE), |whole| Some(whole * 10.0)).take(4);
            let whole = wholes
                .find(|whole| staples * whole >= SAVED_STAPLES)
                .unwrap_or(SAVED_WHOLE * 1e3);
            let odds = self.shares(situation, sum);
            lines.insert(
                situation,
                odds.map(|odds| (odds * whole).round() as u32).collect(),
            );
        }
        Table::new(lesson, lines)
    }
}
