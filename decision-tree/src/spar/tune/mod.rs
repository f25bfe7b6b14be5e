//! The tuner: climb until the target is passed, draw back the knobs that did not help, and bisect
//! the line from the start. The sparring benchmark races it against plainer methods.

mod climb;
mod land;
mod space;

use alloc::{vec, vec::Vec};
use core::{fmt, slice};

use self::space::{Point, Space, differing};
use super::{
    SparError, Tally,
    ring::{Candidate, Entrant, Record, Ring},
    tally::places,
};
use crate::Knobs;

/// The least percentage of the budget that judges the result.
const JUDGING: u64 = 15;
/// A result this near the target has reached it.
const REACHED: f64 = 0.02;
/// A start that seems this near is left alone.
const GOOD_START: f64 = 0.012;
/// A trial that seems this near ends the tuning. The rest of [`REACHED`] is room for luck.
const HIT: f64 = 0.005;
/// In matches. A small budget has fewer rounds of climbing, and not emptier ones.
const SMALLEST_ROUND: u64 = 48;

/// What [`Sparring::tune`](super::Sparring::tune) arrived at.
///
/// Needs the `spar` feature.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuned {
    knobs: Knobs,
    tally: Tally,
    target: f64,
}

impl Tuned {
    /// All the knobs, with their new values.
    #[must_use]
    pub fn knobs(&self) -> &Knobs {
        &self.knobs
    }

    /// Their results on seeds that the tuner never saw: those that begin a series with the same seed.
    #[must_use]
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Whether the tally's rate is within 0.02 of the target.
    #[must_use]
    pub fn reached(&self) -> bool {
        // Without the slack, 0.62 would be too far from 0.6.
        (self.tally.rate() - self.target).abs() <= REACHED + f64::EPSILON
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.tally.interval();
        let verb = match self.reached() {
            true if (low..=high).contains(&self.target) => "reaches",
            true => "is within 2 points of",
            false => "misses",
        };
        let Self {
            knobs,
            tally,
            target,
        } = self;
        let (places, target) = (places([*target; 3]), 100.0 * target);
        write!(
            f,
            "{knobs}\nwins {tally}, which {verb} the target of {target:.places$}%"
        )
    }
}

pub(super) fn tune<P: Fn(u64) -> i32 + Sync>(
    mut ring: Ring,
    knobs: &Knobs,
    target: f64,
    mut prepare: impl FnMut(Knobs) -> P,
) -> Result<Tuned, SparError> {
    if !(0.0..=1.0).contains(&target) {
        return Err(SparError::BadTarget { target });
    }
    let space = Space::new(knobs)?;
    ring.reserve_for_judging(JUDGING);
    let mut tuner = Tuner {
        ring,
        movable: (0..space.axes.len()).collect(),
        space,
        target,
        direction: 1.0,
        prepare: &mut prepare,
    };
    let setting = tuner.solve();
    Ok(Tuned {
        tally: tuner.ring.judge(&setting),
        knobs: setting.knobs,
        target,
    })
}

struct Tuner<'a, P> {
    ring: Ring,
    space: Space,
    target: f64,
    /// 1 while the rate has to rise, and -1 while it has to fall.
    direction: f64,
    /// The axes of the space that may still move.
    movable: Vec<usize>,
    prepare: &'a mut dyn FnMut(Knobs) -> P,
}

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    fn solve(&mut self) -> Setting<P> {
        let mut start = Entrant::new(self.setting(self.space.start()));
        // Those two ask for the most that can be had, so near is not enough.
        let is_extreme = self.target == 0.0 || self.target == 1.0;
        let slack = if is_extreme { 0.0 } else { GOOD_START };
        let probe = self.probe(&mut start, self.ring.left() / 8, slack);
        if self.miss(probe.rate) <= slack {
            return start.candidate;
        }

        let (mut origins, mut finalists) = (vec![(probe, self.movable.clone())], Vec::new());
        while let Some((origin, movable)) = origins.pop() {
            self.movable = movable;
            self.direction = (self.target - origin.rate).signum();
            let far = self.climb(&origin.point);
            let [nearer, other] = self.land(origin, far);
            // Other knobs might close a small gap between neighbours, but would leave their start.
            let gap = differing(&nearer.point, &other.point);
            if self.miss(nearer.rate) <= if gap.is_empty() { HIT } else { 2.0 * HIT } {
                return self.setting(nearer.point);
            }
            finalists.push(nearer.point.clone());
            // If one step of a coarse knob jumps over the target, the others go on from each side.
            if let [coarse] = gap[..] {
                self.movable.retain(|&axis| axis != coarse);
                origins.extend([other, nearer].map(|side| (side, self.movable.clone())));
            } else if origins.is_empty() {
                // What is left of the budget is better spent on going on than on judging a miss.
                origins.push((nearer, self.movable.clone()));
            }
            if self.movable.is_empty()
                || self.ring.left() < self.ring.percent(10).max(4 * SMALLEST_ROUND)
            {
                break;
            }
        }
        let target = self.target;
        self.race(finalists, self.ring.left(), |record| {
            -(record.tally.rate() - target).abs()
        })
    }

    fn race(
        &mut self,
        field: Vec<Point>,
        matches: u64,
        merit: impl Fn(&Record) -> f64,
    ) -> Setting<P> {
        let enter = |point| Entrant::new(self.setting(point));
        let field = field.into_iter().map(enter).collect();
        self.ring.race(field, matches, merit).candidate
    }

    fn setting(&mut self, point: Point) -> Setting<P> {
        let knobs = self.space.knobs_at(&point);
        let play = (self.prepare)(knobs.clone());
        Setting { point, knobs, play }
    }

    /// Plays `most` more matches, or stops once the target is plainly more than `slack` away.
    fn probe(&mut self, entrant: &mut Entrant<Setting<P>>, most: u64, slack: f64) -> Probe {
        let end = self.ring.spent() + most;
        loop {
            let (tally, left) = (entrant.record.tally, end - self.ring.spent());
            // Wider than 95%, since it is looked at many times.
            let (low, high) = tally.interval_at(3.0);
            let is_plain = !(low - slack..=high + slack).contains(&self.target);
            if is_plain || left == 0 {
                let (point, rate) = (entrant.candidate.point.clone(), tally.rate());
                return Probe {
                    point,
                    rate,
                    is_plain,
                };
            }
            let batch = (tally.matches() / 2 + 32).min(left);
            self.ring.heat(slice::from_mut(entrant), batch);
        }
    }

    fn miss(&self, rate: f64) -> f64 {
        (rate - self.target).abs()
    }

    fn is_past(&self, rate: f64) -> bool {
        self.direction * (rate - self.target) > 0.0
    }
}

/// A point, and enough results to say how it stands to the target.
#[derive(Clone)]
struct Probe {
    point: Point,
    rate: f64,
    /// Whether luck is ruled out as the reason that the rate is off the target.
    is_plain: bool,
}

/// A point in the space, ready to play.
struct Setting<P> {
    point: Point,
    knobs: Knobs,
    play: P,
}

impl<P: Fn(u64) -> i32 + Sync> Candidate for Setting<P> {
    fn play(&self, seed: u64) -> i32 {
        (self.play)(seed)
    }
}

impl<P> fmt::Display for Setting<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, " of the knobs {}", self.knobs)
    }
}
