//! The way back from where a climb ended, to the target.

use alloc::{rc::Rc, vec::Vec};
use core::cmp::min_by;

use super::{HIT, Landing, Probe, Setting, Tuner, space::Point};
use crate::spar::Comparison;

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    /// Returns each knob that did not help to where it was in `origin`.
    pub(super) fn put_back(
        &mut self,
        origin: &Rc<Setting<P>>,
        mut far: Rc<Setting<P>>,
        direction: f64,
    ) -> Rc<Setting<P>> {
        let moved = differing(&origin.point, &far.point);
        let seeds = self.ring.left() / 5 / (moved.len() as u64 + 2);
        let numbers = self.ring.deal(seeds);
        let mut leads = self.ring.play(&[&*far, &**origin], numbers.clone());
        let (origin_leads, mut far_leads) = (leads.remove(1), leads.remove(0));
        let is_clearly_worse = |comparison: &Comparison, z| {
            let (low, high) = comparison.interval_at(z);
            direction * low < 0.0 && direction * high < 0.0
        };

        // All that the climb found may be luck.
        let whole = Comparison::of_all(&origin_leads, &far_leads);
        if !is_clearly_worse(&whole, 1.5) && !self.is_past(whole.second().rate(), direction) {
            return Rc::clone(origin);
        }

        for axis in moved {
            let mut point = far.point.clone();
            point[axis] = origin.point[axis];
            if point == origin.point {
                break;
            }
            let nearer = self.setting(point);
            let leads = self.ring.play(&[&*nearer], numbers.clone()).remove(0);
            let comparison = Comparison::of_all(&leads, &far_leads);
            let loses_nothing = direction * comparison.difference() >= 0.0;
            let is_still_past = self.is_past(comparison.first().rate(), direction);
            if loses_nothing || (is_still_past && !is_clearly_worse(&comparison, 2.0)) {
                (far, far_leads) = (nearer, leads);
            }
        }
        far
    }

    /// Looks for the target between a setting that is short of it and one that is past it.
    ///
    /// Where one step of a coarse knob jumps over it, that knob stays on one side of the jump, and the
    /// others are drawn back or pushed on.
    pub(super) fn land(
        &mut self,
        mut short: Probe<P>,
        mut past: Probe<P>,
        direction: f64,
    ) -> Landing<P> {
        loop {
            let (mut drawn_back, mut pushed_on) =
                (short.setting.point.clone(), past.setting.point.clone());
            let landing = self.bisect(short, past, direction);
            let Landing::Jump {
                axis,
                sides: [before, after],
            } = landing
            else {
                return landing;
            };

            drawn_back[axis] = after.setting.point[axis];
            pushed_on[axis] = before.setting.point[axis];
            let mut end_that_is = |is_past: bool, point: Point| {
                let end = self.setting(point);
                let end = self.measure(end);
                (self.is_past(end.tally.rate(), direction) == is_past).then_some(end)
            };
            (short, past) = if let Some(end) = end_that_is(false, drawn_back) {
                (end, after)
            } else if let Some(end) = end_that_is(true, pushed_on) {
                (before, end)
            } else {
                return Landing::Jump {
                    axis,
                    sides: [before, after],
                };
            };
        }
    }

    fn bisect(&mut self, mut short: Probe<P>, mut past: Probe<P>, direction: f64) -> Landing<P> {
        loop {
            let (from, to) = (&short.setting.point, &past.setting.point);
            let (axes, middle) = (differing(from, to), midpoint(from, to));
            let are_neighbours = middle == *from || middle == *to;
            let nearer = min_by(&short, &past, |a, b| {
                self.miss(&a.tally).total_cmp(&self.miss(&b.tally))
            });

            // Other knobs might close a small gap, but would have to leave their start.
            if self.miss(&nearer.tally) <= if are_neighbours { 2.0 * HIT } else { HIT } {
                return Landing::Hit(Rc::clone(&nearer.setting));
            }
            if axes.is_empty() || self.ring.left() < self.ring.percent(2).max(12) {
                return Landing::Miss(Rc::clone(&nearer.setting));
            }
            if are_neighbours {
                return Landing::Jump {
                    axis: axes[0],
                    sides: [short, past],
                };
            }

            let middle = self.setting(middle);
            let middle = self.measure(middle);
            if self.is_past(middle.tally.rate(), direction) {
                past = middle;
            } else {
                short = middle;
            }
        }
    }
}

pub fn differing(a: &Point, b: &Point) -> Vec<usize> {
    (0..a.len()).filter(|&axis| a[axis] != b[axis]).collect()
}

/// Odd gaps are rounded towards each end in turn, so it is an end only if the ends are one step of
/// one knob apart.
fn midpoint(a: &Point, b: &Point) -> Point {
    let mut towards_b = true;
    let halve = |(&a, &b): (&i64, &i64)| {
        let gap = i128::from(b) - i128::from(a);
        towards_b ^= gap % 2 != 0;
        (i128::from(a) + gap / 2 + if towards_b { gap % 2 } else { 0 }) as i64
    };
    a.iter().zip(b).map(halve).collect()
}
