//! The tuner: climb from the start until the target is passed, put back the knobs that did not
//! help, bisect the line between the two settings, and draw back any knob that went further than it
//! had to.

mod climb;
mod land;
mod plateau;
mod space;

use alloc::{rc::Rc, vec, vec::Vec};
use core::fmt;

use self::space::{Point, Space};
use super::{
    SparError, Tally,
    ring::{Candidate, Entrant, Record, Ring},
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
        let verb = if self.reached() { "reaches" } else { "misses" };
        let Self {
            knobs,
            tally,
            target,
        } = self;
        write!(
            f,
            "{knobs}\nwins {tally}, which {verb} the target of {:.1}%",
            100.0 * target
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
        space: &space,
        target,
        prepare: &mut prepare,
        movable: (0..space.len()).collect(),
    };
    let setting = tuner.solve();
    let setting = tuner.leave_plateaus(setting);
    Ok(Tuned {
        tally: tuner.ring.judge(&*setting),
        knobs: setting.knobs.clone(),
        target,
    })
}

struct Tuner<'a, P> {
    ring: Ring,
    space: &'a Space,
    target: f64,
    prepare: &'a mut dyn FnMut(Knobs) -> P,
    /// The axes of the space that may still move.
    movable: Vec<usize>,
}

impl<P: Fn(u64) -> i32 + Sync> Tuner<'_, P> {
    fn solve(&mut self) -> Rc<Setting<P>> {
        let start = self.setting(self.space.start());
        let mut start = self.probe(start, 0);
        // Those two ask for the most that can be had, so near is not enough.
        let is_extreme = self.target == 0.0 || self.target == 1.0;
        let slack = if is_extreme { 0.0 } else { GOOD_START };
        self.extend(&mut start, self.ring.left() / 8, slack);
        if self.miss(&start.tally) <= slack {
            return start.setting;
        }

        let mut finalists = Vec::new();
        let mut origins = vec![(start, self.movable.clone())];
        while let Some((origin, movable)) = origins.pop() {
            self.movable = movable;
            self.ring.set_aside(if origins.is_empty() {
                0
            } else {
                self.ring.left() / 2
            });
            let landing = self.approach(origin);
            self.ring.set_aside(0);
            match landing {
                Landing::Hit(setting) => return setting,
                Landing::Miss(setting) => finalists.push(setting),
                // The other knobs climb afresh from each side of the jump, the nearer side first.
                Landing::Jump { axis, mut sides } => {
                    sides.sort_by(|a, b| self.miss(&b.tally).total_cmp(&self.miss(&a.tally)));
                    self.movable.retain(|&other| other != axis);
                    finalists.extend(sides.iter().map(|side| Rc::clone(&side.setting)));
                    if !self.movable.is_empty() {
                        origins.extend(sides.map(|side| (side, self.movable.clone())));
                    }
                }
            }
            if self.ring.left() < self.ring.percent(5) {
                break;
            }
        }
        let (target, matches) = (self.target, self.ring.left());
        self.race(finalists, matches, |record| {
            -(record.tally.rate() - target).abs()
        })
    }

    fn approach(&mut self, origin: Probe<P>) -> Landing<P> {
        let direction = (self.target - origin.tally.rate()).signum();
        let far = self.climb(&origin.setting, direction);
        let far = self.put_back(&origin.setting, far, direction);
        let far = self.measure(far);
        if self.is_past(far.tally.rate(), direction) {
            self.land(origin, far, direction)
        } else if self.miss(&far.tally) <= HIT {
            Landing::Hit(far.setting)
        } else {
            Landing::Miss(far.setting)
        }
    }

    fn race(
        &mut self,
        mut field: Vec<Rc<Setting<P>>>,
        matches: u64,
        merit: impl Fn(&Record) -> f64,
    ) -> Rc<Setting<P>> {
        let entrants = field.iter().map(|setting| Entrant::new(&**setting));
        let winner = self.ring.race(entrants.collect(), matches, merit).candidate;
        let index = field
            .iter()
            .position(|setting| setting.point == winner.point);
        field.swap_remove(index.expect("the winner was in the field"))
    }

    fn setting(&mut self, point: Point) -> Rc<Setting<P>> {
        let knobs = self.space.knobs_at(&point);
        let play = (self.prepare)(knobs.clone());
        Rc::new(Setting { point, knobs, play })
    }

    fn probe(&mut self, setting: Rc<Setting<P>>, most: u64) -> Probe<P> {
        let tally = Tally::default();
        let mut probe = Probe { setting, tally };
        self.extend(&mut probe, most, 0.0);
        probe
    }

    /// A probe that may end the tuning, so one that seems near the target is looked at again.
    fn measure(&mut self, setting: Rc<Setting<P>>) -> Probe<P> {
        let mut probe = self.probe(setting, self.ring.left() / 12);
        if self.miss(&probe.tally) <= 2.0 * HIT {
            self.extend(&mut probe, self.ring.left() / 3, 0.0);
        }
        probe
    }

    /// Plays `most` more matches, or stops once the target is plainly more than `slack` away.
    fn extend(&mut self, probe: &mut Probe<P>, most: u64, slack: f64) {
        let end = self.ring.spent() + most.min(self.ring.left());
        while self.ring.spent() < end {
            // Wider than 95%, since it is looked at many times.
            let (low, high) = probe.tally.interval_at(3.0);
            if !(low - slack..=high + slack).contains(&self.target) {
                break;
            }
            let batch = (probe.tally.matches() / 2 + 32).min(end - self.ring.spent());
            let mut entrant = [Entrant::new(&*probe.setting)];
            self.ring.heat(&mut entrant, batch);
            probe.tally += entrant[0].record.tally;
        }
    }

    fn miss(&self, tally: &Tally) -> f64 {
        (tally.rate() - self.target).abs()
    }

    /// `direction` is 1 if the rate had to rise, and -1 if it had to fall.
    fn is_past(&self, rate: f64, direction: f64) -> bool {
        direction * (rate - self.target) > 0.0
    }
}

/// A setting, and enough results to say how it stands to the target.
struct Probe<P> {
    setting: Rc<Setting<P>>,
    tally: Tally,
}

enum Landing<P> {
    Hit(Rc<Setting<P>>),
    /// Nothing was found on the target. This came nearest.
    Miss(Rc<Setting<P>>),
    /// One step of one knob goes from one side of the target to the other.
    Jump {
        axis: usize,
        sides: [Probe<P>; 2],
    },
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
