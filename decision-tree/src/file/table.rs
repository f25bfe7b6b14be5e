//! The weights of a `learn` node, for every situation. All of it is worked out in integers.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format, vec,
    vec::Vec,
};
use core::iter;

use super::{
    lesson::{Group, Lesson},
    mistakes::Fault,
    outline::Weights,
};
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

    /// Spreads the lines outwards a step at a time. Each new one blends its neighbours that are
    /// one step nearer, so it comes from the nearest lines alone.
    fn borrow(&mut self, lesson: &Lesson) {
        let mut is_filled = self.is_own.clone();
        let mut edge = BTreeSet::from_iter(self.own());
        while !edge.is_empty() {
            let groups =
                BTreeSet::from_iter(edge.iter().flat_map(|&situation| lesson.groups(situation)));
            let near = groups.into_iter().flat_map(Group::members);
            edge = near.filter(|&next| !is_filled[next]).collect();
            let mut blender = Blender::new(lesson, self, |near| is_filled[near]);
            let lines = Vec::from_iter(edge.iter().map(|&situation| blender.around(situation)));
            for (&situation, line) in iter::zip(&edge, lines) {
                self.line_mut(situation).copy_from_slice(&line);
                is_filled[situation] = true;
            }
        }
    }
}

/// Averages the lines round a situation, each taken as shares of one whole.
pub struct Blender<'a, F> {
    lesson: &'a Lesson,
    table: &'a Table,
    /// Whether a situation's line takes part.
    counts: F,
    /// For the long groups, so that each is added up once.
    totals: BTreeMap<Group, Shares>,
}

impl<'a, F: Fn(usize) -> bool> Blender<'a, F> {
    pub fn new(lesson: &'a Lesson, table: &'a Table, counts: F) -> Self {
        Self {
            lesson,
            table,
            counts,
            totals: BTreeMap::new(),
        }
    }

    /// From the situations that are one step away.
    pub fn around(&mut self, situation: usize) -> Vec<u32> {
        const LONG: usize = 8;
        let (table, counts) = (self.table, &self.counts);
        let add_up = |members: &mut dyn Iterator<Item = usize>| {
            let lines = members
                .filter(|&member| counts(member))
                .map(|member| table.line(member));
            lines.fold(Shares::none(table.rows), Shares::with)
        };
        let own = add_up(&mut iter::once(situation));
        let mut around = Shares::none(table.rows);
        for group in self.lesson.groups(situation) {
            let total = || add_up(&mut group.members());
            if group.members().len() < LONG {
                around.add(&total(), &own);
            } else {
                around.add(self.totals.entry(group).or_insert_with(total), &own);
            }
        }
        let average = |sum: &u64| sum.div_ceil(around.lines.max(1)) as u32;
        around.sums.iter().map(average).collect()
    }
}

/// Some lines, added up row by row.
struct Shares {
    sums: Vec<u64>,
    lines: u64,
}

impl Shares {
    fn none(rows: usize) -> Self {
        Self {
            sums: vec![0; rows],
            lines: 0,
        }
    }

    fn with(mut self, line: &[u32]) -> Self {
        let total: u64 = line.iter().copied().map(u64::from).sum();
        for (sum, &weight) in iter::zip(&mut self.sums, line) {
            *sum += match total {
                0 => (WHOLE / line.len() as u64).max(1),
                _ => (u64::from(weight) * WHOLE).div_ceil(total),
            };
        }
        self.lines += 1;
        self
    }

    /// Adds `more`, but for a `part` of it.
    fn add(&mut self, more: &Self, part: &Self) {
        for (sum, (more, part)) in iter::zip(&mut self.sums, iter::zip(&more.sums, &part.sums)) {
            *sum += more - part;
        }
        self.lines += more.lines - part.lines;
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
