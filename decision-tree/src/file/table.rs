//! The weights of a `learn` node, for every situation. All of it is worked out in integers.

use alloc::{collections::BTreeMap, format, vec, vec::Vec};
use core::iter;

use super::{lesson::Lesson, mistakes::Fault, outline::Weights};
use crate::text::Quoted;

/// What the weights of a borrowed line add up to, but for rounding.
const WHOLE: u64 = 1 << 20;
/// A row that a line does not name gets this many times less than the others together.
const NEWCOMER: u64 = 50;

#[derive(Clone, PartialEq)]
pub struct Table {
    rows: usize,
    /// A line for each situation, one after another.
    weights: Vec<u32>,
    /// Whether each line is the situation's own, and not borrowed.
    is_own: Vec<bool>,
    pub is_noiseless: bool,
}

impl Table {
    /// The situations that have none of `lines` borrow, and with no lines at all the rows are even.
    pub fn new(lesson: &Lesson, lines: impl IntoIterator<Item = (usize, Vec<u32>)>) -> Self {
        let (rows, situations) = (lesson.rows.len(), lesson.situations());
        let mut table = Self {
            rows,
            weights: vec![1; rows * situations],
            is_own: vec![false; situations],
            is_noiseless: false,
        };
        for (situation, line) in lines {
            table.line_mut(situation).copy_from_slice(&line);
            table.is_own[situation] = true;
        }
        table.borrow(lesson);
        table
    }

    /// The table that a file gives. What does not fit the node is added to `unused`.
    pub fn written(lesson: &Lesson, written: &Weights, unused: &mut Vec<Fault>) -> Self {
        let node = Quoted(&lesson.name);
        let rows: BTreeMap<_, _> = lesson.rows.iter().zip(0..).collect();
        let mut lines = BTreeMap::new();
        // By label, so that the order of the lines never decides between two spellings of one.
        let mut sorted = Vec::from_iter(&written.lines);
        sorted.sort_by_key(|line| &line.label);
        for line in sorted {
            let situation = lesson.situation(&line.label);
            let Some(situation) = situation.filter(|situation| !lines.contains_key(situation))
            else {
                let cause = if situation.is_some() {
                    "another line for the"
                } else {
                    "no"
                };
                let message = format!(
                    "the node {node} has {cause} situation {}",
                    Quoted(&line.label)
                );
                let help = format!("its labels look like {}", Quoted(&lesson.label(0)));
                unused.push(Fault::at(line.span.clone(), message).help(help));
                continue;
            };
            let mut weights = vec![None; lesson.rows.len()];
            for (name, span, weight) in &line.rows {
                match rows.get(name) {
                    Some(&row) => weights[row] = Some(*weight),
                    None => unused.push(Fault::at(
                        span.clone(),
                        format!("the node {node} has no row named {}", Quoted(name)),
                    )),
                }
            }
            lines.insert(situation, with_newcomers(&weights));
        }
        Self {
            is_noiseless: written.is_noiseless,
            ..Self::new(lesson, lines)
        }
    }

    #[inline]
    pub fn line(&self, situation: usize) -> &[u32] {
        &self.weights[situation * self.rows..][..self.rows]
    }

    pub fn line_mut(&mut self, situation: usize) -> &mut [u32] {
        &mut self.weights[situation * self.rows..][..self.rows]
    }

    /// The situations that have lines of their own, in order.
    pub fn own(&self) -> impl Iterator<Item = usize> {
        (0..self.is_own.len()).filter(|&situation| self.is_own[situation])
    }

    /// The average of some situations' lines, each taken as shares of one whole.
    pub fn blend(&self, situations: impl Iterator<Item = usize>) -> Vec<u32> {
        let (mut sums, mut count) = (vec![0; self.rows], 0);
        for line in situations.map(|situation| self.line(situation)) {
            let total: u64 = line.iter().copied().map(u64::from).sum();
            for (sum, &weight) in iter::zip(&mut sums, line) {
                *sum += match total {
                    0 => WHOLE / self.rows as u64,
                    _ => (u64::from(weight) * WHOLE).div_ceil(total),
                };
            }
            count += 1;
        }
        sums.into_iter()
            .map(|sum| sum.div_ceil(count.max(1)) as u32)
            .collect()
    }

    /// Spreads the lines outwards a step at a time. Each new one blends its neighbours that are
    /// one step nearer, so it comes from the nearest lines alone.
    fn borrow(&mut self, lesson: &Lesson) {
        let mut is_filled = self.is_own.clone();
        let mut is_reached = self.is_own.clone();
        let mut edge = Vec::from_iter(self.own());
        while !edge.is_empty() {
            let near = edge
                .iter()
                .flat_map(|&situation| lesson.neighbours(situation));
            edge = near
                .filter(|&next| !core::mem::replace(&mut is_reached[next], true))
                .collect();
            for &situation in &edge {
                let line = self.blend(lesson.neighbours(situation).filter(|&near| is_filled[near]));
                self.line_mut(situation).copy_from_slice(&line);
            }
            edge.iter()
                .for_each(|&situation| is_filled[situation] = true);
        }
    }
}

/// Gives a small share to each row that has no weight.
fn with_newcomers(weights: &[Option<u32>]) -> Vec<u32> {
    let total: u64 = weights.iter().flatten().copied().map(u64::from).sum();
    // Beside weights such as 3 and 1, even a 1 would not be small.
    let scale = if total < NEWCOMER && weights.contains(&None) {
        NEWCOMER as u32
    } else {
        1
    };
    let small = (total * u64::from(scale) / NEWCOMER).clamp(1, u32::MAX.into()) as u32;
    weights
        .iter()
        .map(|weight| weight.map_or(small, |weight| weight * scale))
        .collect()
}
