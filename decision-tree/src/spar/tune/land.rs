//! The way back from where a climb ended, to the target.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    HIT, Probe, Tuner,
    space::{Point, differing},
};
use crate::spar::{Comparison, ring::Entrant};

/// The edge of a plateau is found to within a 64th of the way that the knob came.
const HALVINGS: usize = 6;
/// Fewer matches would say nothing of a knob.
const FEWEST_SEEDS: u64 = 16;
/// Settings that end this many matches alike are within about 0.3 points of each other.
const MOST_SEEDS: u64 = 1000;

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    /// The points that were found nearest to the target on each side of it, the nearer first. If
    /// none is past it, they are the same.
    pub(super) fn land(&mut self, origin: Probe, far: Point) -> [Probe; 2] {
        let near = self.draw_back(&origin.point, far.clone());
        let near = self.measure(near);
        if self.is_past(near.rate) {
            return self.bisect(origin, near);
        }
        // Many knobs that each do little may all have seemed to do nothing.
        if near.point != far && self.miss(near.rate) > HIT {
            let far = self.measure(far);
            if self.is_past(far.rate) {
                return self.bisect(near, far);
            }
        }
        [near.clone(), near]
    }

    /// Returns each knob that did not help to where it was in `origin`. One that went twice as far
    /// as it had to is drawn back as far as no match ends differently.
    fn draw_back(&mut self, origin: &Point, mut far: Point) -> Point {
        let moved = differing(origin, &far);
        let seeds = self.ring.left() / 3 / (2 * moved.len() as u64 + 2);
        if moved.is_empty() || seeds < FEWEST_SEEDS {
            return far;
        }
        let numbers = self.ring.deal(seeds.min(MOST_SEEDS));
        let mut standard = self.leads(&far, &numbers);
        // All that the climb found may be luck.
        let whole = Comparison::of_all(&self.leads(origin, &numbers), &standard);
        if !self.is_clearly_worse(&whole) && !self.is_past(whole.second().rate()) {
            return origin.clone();
        }

        for axis in moved {
            let (mut too_near, mut nearer) = (origin[axis], far.clone());
            nearer[axis] = too_near;
            for halving in 0..=HALVINGS {
                let leads = self.leads(&nearer, &numbers);
                let comparison = Comparison::of_all(&leads, &standard);
                let is_spare = halving == 0
                    && self.is_past(comparison.first().rate())
                    && !self.is_clearly_worse(&comparison);
                if is_spare || comparison.is_alike() {
                    (far, standard) = (nearer.clone(), leads);
                } else if halving == 1 {
                    // A step shorter than half of the way could pass on a gentle slope too.
                    break;
                } else {
                    too_near = nearer[axis];
                }
                nearer[axis] = too_near.midpoint(far[axis]);
                if nearer[axis] == too_near || nearer == far {
                    break;
                }
            }
        }
        far
    }

    fn leads(&mut self, point: &Point, numbers: &Range<u64>) -> Vec<i32> {
        let setting = self.setting(point.clone());
        self.ring.play(&[&setting], numbers.clone()).remove(0)
    }

    fn is_clearly_worse(&self, comparison: &Comparison) -> bool {
        let (low, high) = comparison.interval();
        self.direction * low < 0.0 && self.direction * high < 0.0
    }

    fn bisect(&mut self, short: Probe, past: Probe) -> [Probe; 2] {
        let mut ends = [short, past];
        loop {
            ends.sort_by(|a, b| self.miss(a.rate).total_cmp(&self.miss(b.rate)));
            let middle = midpoint(&ends[0].point, &ends[1].point);
            if self.miss(ends[0].rate) <= HIT
                || ends.iter().any(|end| end.point == middle)
                || self.ring.left() < self.ring.percent(2).max(12)
            {
                return ends;
            }
            let middle = self.measure(middle);
            let side = usize::from(self.is_past(middle.rate) != self.is_past(ends[0].rate));
            ends[side] = middle;
        }
    }

    /// A probe that may end the tuning, so one that seems near the target is looked at again.
    fn measure(&mut self, point: Point) -> Probe {
        let mut entrant = Entrant::new(self.setting(point));
        let probe = self.probe(&mut entrant, self.ring.left() / 8, 0.0);
        if self.miss(probe.rate) > 2.0 * HIT {
            return probe;
        }
        self.probe(&mut entrant, self.ring.left() / 3, 0.0)
    }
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
