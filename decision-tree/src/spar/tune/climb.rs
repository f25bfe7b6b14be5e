//! Moves the rate one way, until it is past the target or the matches for that run out.
//!
//! SPSA (simultaneous perturbation stochastic approximation) follows the slope. It cannot see across
//! a plateau or a valley, so between its runs, settings from all over the space are raced.

use alloc::{vec, vec::Vec};
use core::ops::ControlFlow::{self, Break, Continue};

use super::{SMALLEST_ROUND, Setting, Tuner, space::Point};
use crate::spar::ring::{Entrant, Record, TIE_BREAK};

const ROUNDS: u64 = 8;
/// As shares of a range. The first is short, so that a target that is near is met near the start.
const FIRST_STRIDE: f64 = 0.1;
const SHORTEST_STRIDE: f64 = 0.04;
const LONGEST_STRIDE: f64 = 0.4;
const SCATTERED: u64 = 64;

/// The point that was reached. `Break` if it is plainly past the target.
type Progress = ControlFlow<Point, Point>;

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    pub(super) fn climb(&mut self, origin: &Point) -> Point {
        let mut stages = || {
            let here = self.follow_slope(origin.clone())?;
            let here = self.scatter(here)?;
            self.follow_slope(here)
        };
        let (Break(far) | Continue(far)) = stages();
        far
    }

    fn follow_slope(&mut self, mut here: Point) -> Progress {
        let matches = self.ring.left() / 3;
        let rounds = (matches / SMALLEST_ROUND).clamp(1, ROUNDS);
        // Not rounded, so that steps too short for a knob's next value add up.
        let share_of = |&axis: &usize| self.space.axes[axis].share_of(here[axis]);
        let mut position: Vec<_> = self.movable.iter().map(share_of).collect();
        let (mut stride, mut last_slope) = (FIRST_STRIDE, vec![0.0; position.len()]);

        for _ in 0..rounds {
            // It looks further than it steps, since a wider difference stands out more from luck.
            let reach = (2.0 * stride).min(0.5);
            let mut slope = self.slope(&here, &position, reach, matches / rounds * 3 / 4);
            // Nothing comes of pushing a knob that is at its end.
            for (slope, &share) in slope.iter_mut().zip(&position) {
                if share == if *slope > 0.0 { 1.0 } else { 0.0 } {
                    *slope = 0.0;
                }
            }
            let turned_back = slope
                .iter()
                .zip(&last_slope)
                .map(|(a, b)| a * b)
                .sum::<f64>()
                < 0.0;
            if turned_back {
                stride = (stride / 2.0).max(SHORTEST_STRIDE);
            }
            // The steepest knob takes the whole stride, so many knobs go as far as one would.
            let steepest = slope.iter().fold(0.0, |most, slope| slope.abs().max(most));
            if steepest > 0.0 {
                for (share, slope) in position.iter_mut().zip(&slope) {
                    *share = (*share + stride * slope / steepest).clamp(0.0, 1.0);
                }
                let setting = self.setting(self.moved(&here, position.iter().copied()));
                here = self.check(setting, matches / rounds / 4)?;
            }
            if !turned_back {
                stride = (stride * 1.3).min(LONGEST_STRIDE);
            }
            last_slope = slope;
        }
        Continue(here)
    }

    /// How fast the score moves in `direction` along each movable axis, times some factor.
    ///
    /// Each pair of settings lies either way from `position`, along all axes at once, and plays the
    /// same seeds. The signs are columns of a Hadamard matrix, so that over all the pairs no knob's
    /// effect is mistaken for another's.
    fn slope(&mut self, base: &Point, position: &[f64], reach: f64, matches: u64) -> Vec<f64> {
        let pairs = (position.len() + 1).next_power_of_two().max(8);
        let mut columns: Vec<_> = (1..pairs).collect();
        let mut perturbation = |&axis: &usize| {
            let column = columns.swap_remove(self.ring.dice.below(columns.len()));
            (
                column,
                reach.max(self.space.axes[axis].unit()) * self.ring.dice.sign(),
            )
        };
        let perturbations: Vec<_> = self.movable.iter().map(&mut perturbation).collect();
        let offsets = |pair: usize| {
            perturbations.iter().map(move |&(column, reach)| {
                match (pair & column).count_ones() % 2 {
                    0 => reach,
                    _ => -reach,
                }
            })
        };

        let (mut slope, seeds) = (vec![0.0; position.len()], matches / 2 / pairs as u64);
        if seeds == 0 {
            // Preparing a candidate may cost more than a match, and none of these would play.
            return slope;
        }
        let mut results = Vec::new();
        for pair in 0..pairs {
            let mut sides = [1.0, -1.0].map(|side| {
                let shares = position.iter().zip(offsets(pair));
                let shares = shares.map(|(share, offset)| share + side * offset);
                Entrant::new(self.setting(self.moved(base, shares)))
            });
            self.ring.heat(&mut sides, seeds);
            results.push(sides.map(|side| side.record));
        }

        // Where hardly a match goes the wanted way, only the size of the leads shows the slope.
        let mut all = Record::default();
        results.iter().flatten().for_each(|&record| all.add(record));
        let is_stuck = self.direction * (0.5 - all.tally.rate()) > 0.45;
        let guidance = if is_stuck { 1.0 } else { 0.0 };

        for (pair, [plus, minus]) in results.iter().enumerate() {
            let gain = self.direction * (plus.score(guidance) - minus.score(guidance));
            for (slope, offset) in slope.iter_mut().zip(offsets(pair)) {
                *slope += gain / offset;
            }
        }
        slope
    }

    /// Races `here` against settings that have one knob, or all of them, drawn at random.
    fn scatter(&mut self, here: Point) -> Progress {
        let matches = self.ring.left() / 5;
        let mut field = vec![here.clone()];
        // A crowd would leave each too few matches to be told apart.
        for rival in 0..SCATTERED.min(matches / 32) as usize {
            let mut point = here.clone();
            let one = rival / 2 % self.movable.len();
            let axes = if rival % 2 == 0 {
                &self.movable[one..=one]
            } else {
                &self.movable
            };
            for &axis in axes {
                point[axis] = self.space.axes[axis].value_at(self.ring.dice.share());
            }
            field.push(point);
        }
        let direction = self.direction;
        let winner = self.race(field, matches, |record| direction * record.score(TIE_BREAK));
        self.check(winner, matches / ROUNDS)
    }

    fn check(&mut self, setting: Setting<P>, most: u64) -> Progress {
        let probe = self.probe(&mut Entrant::new(setting), most, 0.0);
        if probe.is_plain && self.is_past(probe.rate) {
            Break(probe.point)
        } else {
            Continue(probe.point)
        }
    }

    /// `base`, with its movable axes at these shares of their ranges.
    fn moved(&self, base: &Point, shares: impl Iterator<Item = f64>) -> Point {
        let mut point = base.clone();
        for (&axis, share) in self.movable.iter().zip(shares) {
            point[axis] = self.space.axes[axis].value_at(share);
        }
        point
    }
}
