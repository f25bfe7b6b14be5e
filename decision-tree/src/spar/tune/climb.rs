//! Moves the rate one way, until it is past the target or the matches for that run out.
//!
//! SPSA (simultaneous perturbation stochastic approximation) follows the slope. It cannot see across
//! a plateau or a valley, so between its runs, settings from all over the space are raced.

use alloc::{rc::Rc, vec, vec::Vec};
use core::ops::ControlFlow::{self, Break, Continue};

use super::{Setting, Tuner, space::Point};
use crate::spar::ring::{Entrant, Record, TIE_BREAK};

const ROUNDS: u64 = 8;
/// In matches. A small budget has fewer rounds, and not emptier ones.
const SMALLEST_ROUND: u64 = 48;
/// As shares of a range. The first is short, so that a target that is near is met near the start.
const FIRST_STRIDE: f64 = 0.1;
const SHORTEST_STRIDE: f64 = 0.04;
const LONGEST_STRIDE: f64 = 0.4;
/// A scan tries each knob at both ends, and at the marks that cut its range into this many parts.
const SCAN_PARTS: u32 = 8;
const RANDOM_SETTINGS: usize = 24;

/// The setting that was reached. `Break` if it is plainly past the target.
type Progress<P> = ControlFlow<Rc<Setting<P>>, Rc<Setting<P>>>;

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    pub(super) fn climb(&mut self, origin: &Rc<Setting<P>>, direction: f64) -> Rc<Setting<P>> {
        let mut stages = || {
            let mut reached = self.follow_slope(Rc::clone(origin), direction)?;
            for _ in 0..2 {
                reached = self.scan(reached, direction)?;
                reached = self.follow_slope(reached, direction)?;
            }
            Continue(reached)
        };
        let (Break(far) | Continue(far)) = stages();
        far
    }

    fn follow_slope(&mut self, mut here: Rc<Setting<P>>, direction: f64) -> Progress<P> {
        let (space, axes) = (self.space, self.movable.clone());
        let rounds = (self.ring.left() / 5 / SMALLEST_ROUND).clamp(1, ROUNDS);
        let per_round = self.ring.left() / 5 / rounds;
        // Not rounded, so that steps too short for a knob's next value add up.
        let share_of = |&axis: &usize| space.axis(axis).share_of(here.point[axis]);
        let mut position: Vec<_> = axes.iter().map(share_of).collect();
        let (mut stride, mut last_heading) = (FIRST_STRIDE, vec![0.0; axes.len()]);

        for _ in 0..rounds {
            let matches = per_round * 3 / 4;
            let slope = self.slope(&here.point, &position, stride, direction, matches);
            // Nothing comes of pushing a knob that is at its end.
            let can_move = |(&slope, &share): (&f64, &f64)| match slope > 0.0 {
                true if share < 1.0 => slope,
                false if share > 0.0 => slope,
                _ => 0.0,
            };
            let heading: Vec<_> = slope.iter().zip(&position).map(can_move).collect();
            let turned_back = dot(&heading, &last_heading) < 0.0;
            let steepness = dot(&heading, &heading).sqrt();
            if turned_back {
                stride = (stride / 2.0).max(SHORTEST_STRIDE);
            }
            if steepness > 0.0 {
                for (share, slope) in position.iter_mut().zip(&heading) {
                    *share = (*share + stride * slope / steepness).clamp(0.0, 1.0);
                }
                here = self.setting(self.moved(&here.point, position.iter().copied()));
                here = self.check(here, direction, per_round / 4)?;
            }
            if !turned_back {
                stride = (stride * 1.3).min(LONGEST_STRIDE);
            }
            last_heading = heading;
        }
        Continue(here)
    }

    /// How fast the score moves in `direction` along each movable axis, times some factor.
    ///
    /// Each pair of settings lies either way from `position`, along all axes at once, and plays the
    /// same seeds. The signs are columns of a Hadamard matrix, so that over all the pairs no knob's
    /// effect is mistaken for another's.
    fn slope(
        &mut self,
        base: &Point,
        position: &[f64],
        stride: f64,
        direction: f64,
        matches: u64,
    ) -> Vec<f64> {
        let pairs = (position.len() + 1).next_power_of_two().max(8);
        let mut columns: Vec<_> = (1..pairs).collect();
        let mut perturbation = |&axis: &usize| {
            let column = columns.swap_remove(self.ring.dice.below(columns.len()));
            (
                column,
                stride.max(self.space.axis(axis).unit()) * self.ring.dice.sign(),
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
            let sides = [1.0, -1.0].map(|side| {
                let shares = position.iter().zip(offsets(pair));
                self.setting(self.moved(base, shares.map(|(share, offset)| share + side * offset)))
            });
            let mut sides = sides.each_ref().map(|setting| Entrant::new(&**setting));
            self.ring.heat(&mut sides, seeds);
            results.push(sides.map(|side| side.record));
        }

        // Where hardly a match goes the wanted way, only the size of the leads shows the slope.
        let mut all = Record::default();
        results.iter().flatten().for_each(|&record| all.add(record));
        let is_stuck = direction * (0.5 - all.tally.rate()) > 0.45;
        let guidance = if is_stuck { 1.0 } else { 0.0 };

        for (pair, [plus, minus]) in results.iter().enumerate() {
            let gain = direction * (plus.score(guidance) - minus.score(guidance));
            for (slope, offset) in slope.iter_mut().zip(offsets(pair)) {
                *slope += gain / offset;
            }
        }
        slope
    }

    /// Races `here` against each knob moved alone, and against random settings.
    fn scan(&mut self, here: Rc<Setting<P>>, direction: f64) -> Progress<P> {
        let mut points = Vec::new();
        for &axis in &self.movable {
            points.extend((0..=SCAN_PARTS).map(|mark| {
                let mut point = here.point.clone();
                point[axis] = self
                    .space
                    .axis(axis)
                    .value_at(f64::from(mark) / f64::from(SCAN_PARTS));
                point
            }));
        }
        for _ in 0..RANDOM_SETTINGS {
            let shares: Vec<_> = self
                .movable
                .iter()
                .map(|_| self.ring.dice.share())
                .collect();
            points.push(self.moved(&here.point, shares.into_iter()));
        }
        points.sort();
        points.dedup();
        points.retain(|point| *point != here.point);

        // A crowd would leave each too few matches to be told apart.
        let matches = self.ring.left() / 5;
        while points.len() as u64 > matches / 32 {
            points.swap_remove(self.ring.dice.below(points.len()));
        }
        let mut field = vec![here];
        field.extend(points.into_iter().map(|point| self.setting(point)));
        let winner = self.race(field, matches, |record| direction * record.score(TIE_BREAK));
        self.check(winner, direction, matches / ROUNDS)
    }

    fn check(&mut self, setting: Rc<Setting<P>>, direction: f64, most: u64) -> Progress<P> {
        let probe = self.probe(setting, most);
        let (low, high) = probe.tally.interval();
        if self.is_past(low, direction) && self.is_past(high, direction) {
            Break(probe.setting)
        } else {
            Continue(probe.setting)
        }
    }

    /// `base`, with its movable axes at these shares of their ranges.
    fn moved(&self, base: &Point, shares: impl Iterator<Item = f64>) -> Point {
        let mut point = base.clone();
        for (&axis, share) in self.movable.iter().zip(shares) {
            point[axis] = self.space.axis(axis).value_at(share);
        }
        point
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
