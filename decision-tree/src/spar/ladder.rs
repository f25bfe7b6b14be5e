//! Levels of difficulty, evenly spaced in strength along a line of knobs.

use alloc::{collections::BTreeMap, format, vec::Vec};
use core::{fmt, iter};

use super::{
    Sparring,
    error::{MOST_LEVELS, SMALLEST_BUDGET, SparError},
    growth::ln,
    referee::{FIRST_TRIAL, Referee},
    tally::Tally,
};
use crate::Knobs;

/// The shares of the budget for each round of measuring and moving the levels, and then for judging.
const ROUNDS: [u64; 12] = [1, 1, 1, 1, 1, 2, 2, 3, 4, 6, 8, 10];
const JUDGING: u64 = 15;
/// The line is cut into at most this many parts, which an `f64` counts exactly.
const FINEST: u64 = 1 << 40;

/// Levels from [`Sparring::ladder`]. `Display` gives each with its rate against the one below, and
/// says so if they are not [sound](Self::is_sound).
///
/// Needs the `spar` feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    levels: Vec<Knobs>,
    steps: Vec<Tally>,
}

impl Ladder {
    /// The knobs of each level, from easy to hard.
    #[must_use]
    pub fn levels(&self) -> &[Knobs] {
        &self.levels
    }

    /// How each level but the first did against the one below, on seeds that had no part in placing them.
    #[must_use]
    pub fn steps(&self) -> &[Tally] {
        &self.steps
    }

    /// Whether every level differs from the one below, and was shown to beat it.
    #[must_use]
    pub fn is_sound(&self) -> bool {
        self.distinct() == self.levels.len() && self.weak_steps().next().is_none()
    }

    fn distinct(&self) -> usize {
        1 + self
            .levels
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count()
    }

    /// The levels, from 1, that differ from the one below but may be no stronger.
    fn weak_steps(&self) -> impl Iterator<Item = usize> {
        let steps = iter::zip(self.levels.windows(2), &self.steps).zip(2..);
        steps.filter_map(|((pair, step), level)| {
            (pair[0] != pair[1] && step.interval().0 <= 0.5).then_some(level)
        })
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level 1: {}", self.levels[0])?;
        for ((knobs, step), below) in iter::zip(&self.levels[1..], &self.steps).zip(1..) {
            write!(
                f,
                "\nlevel {}: {knobs}; beats level {below} in {step}",
                below + 1
            )?;
        }
        let (distinct, count) = (self.distinct(), self.levels.len());
        if distinct < count {
            write!(
                f,
                "\nthe line has too few distinct settings for {count} levels: it has {distinct}, so some repeat"
            )?;
        }
        let weak = Vec::from_iter(self.weak_steps().map(|level| format!("{level}")));
        if !weak.is_empty() {
            let plural = if weak.len() > 1 { "s" } else { "" };
            write!(
                f,
                "\nthe line does not get stronger at level{plural} {}, as far as these matches show; move its ends apart, or ask for fewer levels or more matches",
                weak.join(", ")
            )?;
        }
        Ok(())
    }
}

pub fn ladder<P: Fn(u64) -> i32 + Sync>(
    sparring: &Sparring,
    line: &Line<'_>,
    count: usize,
    mut prepare: impl FnMut(Knobs, Knobs) -> P,
) -> Result<Ladder, SparError> {
    if !(2..=MOST_LEVELS).contains(&count) {
        return Err(SparError::BadLevels { levels: count });
    }
    let (matches, steps) = (sparring.matches, count as u64 - 1);
    let shares = ROUNDS.iter().sum::<u64>() + JUDGING;
    if matches < SMALLEST_BUDGET.max(shares * steps) {
        return Err(SparError::SmallBudgetForLevels {
            matches,
            levels: count,
            least: SMALLEST_BUDGET.max(shares * steps),
        });
    }
    let referee = Referee::new(sparring, "placing levels", matches);
    let mut play = |pair: &[u64], numbers| {
        let (lower, upper) = (line.at(pair[0]), line.at(pair[1]));
        let whose = format!(" of {upper} against {lower}");
        referee.tally(numbers, &whose, prepare(upper, lower))
    };

    let mut places =
        Vec::from_iter((0..count).map(|level| line.length as f64 * level as f64 / steps as f64));
    let mut results = BTreeMap::<[u64; 2], Tally>::new();
    let (mut tried, mut spent) = (Vec::new(), 0);
    for share in ROUNDS {
        let (rungs, each) = (line.rungs(&places), matches / shares / steps * share);
        for pair in rungs.windows(2) {
            let first = FIRST_TRIAL + spent;
            *results.entry([pair[0], pair[1]]).or_default() += play(pair, first..first + each);
            spent += each;
        }
        let evened = evened(&rungs, rungs.windows(2).map(|pair| results[pair]));
        // Once they are about right, half a move averages out the luck of a round.
        let trust = if share == 1 { 1.0 } else { 0.5 };
        iter::zip(&mut places, evened).for_each(|(place, even)| *place += trust * (even - *place));
        tried.push(rungs);
    }

    let unevenness = |rungs: &Vec<u64>| unevenness(rungs.windows(2).map(|pair| results[pair]));
    let best = tried
        .iter()
        .min_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
    let rungs = best.expect("there were rounds");
    let each = (matches - spent) / steps;
    Ok(Ladder {
        levels: rungs.iter().map(|&place| line.at(place)).collect(),
        steps: rungs
            .windows(2)
            .zip(0..)
            .map(|(pair, step)| play(pair, step * each..(step + 1) * each))
            .collect(),
    })
}

/// Where the levels would be evenly spaced in strength, if that grew steadily within each step.
fn evened(rungs: &[u64], steps: impl Iterator<Item = Tally>) -> Vec<f64> {
    // Log odds add up from step to step, as ratings do. A step that loses counts as nearly flat.
    let rises = steps.map(|step| {
        let (matches, points) = (step.matches() as f64, step.rate() * step.matches() as f64);
        ln((points + 1.0) / (matches - points + 1.0)).max(0.01)
    });
    let rises = Vec::from_iter(rises);
    let even = rises.iter().sum::<f64>() / rises.len() as f64;
    let (mut step, mut below) = (0, 0.0);
    let places = (0..rungs.len()).map(|level| {
        let wanted = even * level as f64;
        while step + 1 < rises.len() && below + rises[step] < wanted {
            below += rises[step];
            step += 1;
        }
        rungs[step] as f64 + (rungs[step + 1] - rungs[step]) as f64 * (wanted - below) / rises[step]
    });
    places.collect()
}

/// How far apart the steps' rates may be. Few matches leave more doubt.
fn unevenness(steps: impl Iterator<Item = Tally>) -> f64 {
    let bounds = steps.map(|step| step.interval_at(1.0));
    let (least, most) = bounds.fold((1.0_f64, 0.0_f64), |(least, most), (low, high)| {
        (least.min(low), most.max(high))
    });
    most - least
}

/// The settings from `easy` to `hard`, numbered from 0 to `length`. Each differs from the last.
pub struct Line<'a> {
    easy: &'a Knobs,
    hard: &'a Knobs,
    length: u64,
}

impl<'a> Line<'a> {
    pub fn new(easy: &'a Knobs, hard: &'a Knobs) -> Result<Self, SparError> {
        let mut knobs = easy.iter().chain(hard.iter());
        if let Some(knob) =
            knobs.find(|knob| easy.get(knob.name()).and(hard.get(knob.name())).is_none())
        {
            return Err(SparError::LoneKnob {
                name: knob.name().into(),
            });
        }
        let distances = easy
            .iter()
            .map(|knob| knob.value().abs_diff(hard[knob.name()]));
        let length = distances.max().unwrap_or(0).min(FINEST);
        Ok(Self { easy, hard, length })
    }

    fn at(&self, place: u64) -> Knobs {
        match place {
            0 => return self.easy.clone(),
            _ if place == self.length => return self.hard.clone(),
            _ => {}
        }
        self.easy.iter().fold(Knobs::new(), |knobs, knob| {
            let (from, to) = (i128::from(knob.value()), i128::from(self.hard[knob.name()]));
            let (place, length) = (i128::from(place), i128::from(self.length));
            let value = (from + (2 * (to - from) * place + length).div_euclid(2 * length)) as i64;
            match knob.range().filter(|range| range.contains(&value)) {
                Some(range) => knobs.with(knob.name(), value, range),
                None => knobs.with_fixed(knob.name(), value),
            }
        })
    }

    /// The nearest whole places, from end to end. They all differ, if the line is long enough.
    fn rungs(&self, places: &[f64]) -> Vec<u64> {
        let last = places.len() as u64 - 1;
        if self.length <= last {
            return (0..=last)
                .map(|level| (2 * level * self.length + last) / (2 * last))
                .collect();
        }
        let mut lowest = 0;
        let rungs = places.iter().zip(0..).map(|(place, level)| {
            let rung = match level {
                0 => 0,
                _ if level == last => self.length,
                _ => (place.round() as u64).clamp(lowest, self.length - (last - level)),
            };
            lowest = rung + 1;
            rung
        });
        rungs.collect()
    }
}
