//! Makes a script simpler for as long as it does as well.

use alloc::vec::Vec;

use super::{Scripted, breed::tidied};
use crate::spar::{
    Comparison,
    ring::{Entrant, Ring},
    script::{End, Step},
};

/// The budget is enough for about this many scripts to play every seed.
const FULL_TRIALS: u64 = 8;
/// A script with fewer steps may seem to win this much less, if luck could explain that.
const PRICE_OF_A_STEP: f64 = 0.015;

/// Every simpler script is held to the results of the original, so small losses cannot add up.
pub fn shrink<C: Scripted>(
    ring: &mut Ring,
    original: C,
    enter: &impl Fn(&[Step]) -> Entrant<C>,
) -> C {
    let numbers = ring.deal(ring.left() / FULL_TRIALS);
    let standard = Standard {
        leads: ring.play(&[&original], numbers.clone()).remove(0),
        first_number: numbers.start,
    };
    let (mut simplest, mut refused) = (original, Vec::new());
    'simpler: loop {
        for steps in simplifications(simplest.steps()) {
            if refused.contains(&steps) {
                continue;
            }
            let is_shorter = steps.len() < simplest.steps().len();
            let rival = enter(&steps).candidate;
            if standard.is_met(ring, &rival, is_shorter) {
                simplest = rival;
                continue 'simpler;
            }
            refused.push(steps);
        }
        return simplest;
    }
}

/// The original's leads, on a run of matches.
struct Standard {
    leads: Vec<i32>,
    first_number: u64,
}

impl Standard {
    /// Plays the same matches in growing batches, and gives up once the rival is clearly worse.
    fn is_met(&self, ring: &mut Ring, rival: &impl Scripted, is_shorter: bool) -> bool {
        let mut leads = Vec::new();
        while leads.len() < self.leads.len() {
            let end = (2 * leads.len() + 12).min(self.leads.len());
            let [start, end] = [leads.len(), end].map(|count| self.first_number + count as u64);
            let batch = ring.play(&[rival], start..end).remove(0);
            leads.extend(&batch);
            if batch.is_empty() || Comparison::of_all(&leads, &self.leads).interval().1 < 0.0 {
                return false;
            }
        }

        let [rival, original] = [&leads, &self.leads].map(|leads| ring.record_of(leads));
        if original.tally.rate() == 0.0 {
            // Any script wins as often. The one that comes closest is still worth seeing.
            return rival.score(1.0) >= original.score(1.0);
        }
        let comparison = Comparison::of_all(&leads, &self.leads);
        let allowance = if is_shorter { PRICE_OF_A_STEP } else { 0.0 };
        !leads.is_empty() && comparison.difference() >= -allowance
    }
}

/// The scripts that are one change simpler, those with fewest steps first.
fn simplifications(steps: &[Step]) -> Vec<Vec<Step>> {
    let mut simpler = Vec::new();
    for count in (1..steps.len().min(4)).rev() {
        for at in 0..=steps.len() - count {
            simpler.push([&steps[..at], &steps[at + count..]].concat());
        }
    }
    simpler.extend((0..steps.len()).flat_map(|at| absorbed(steps, at)));
    for (at, &step) in steps.iter().enumerate() {
        simpler.extend(plainer(step).map(|plain| {
            let mut steps = steps.to_vec();
            steps[at] = plain;
            steps
        }));
    }
    simpler.into_iter().map(tidied).collect()
}

/// The loop without one hold, whose frames go to the step before it or after it.
fn absorbed(steps: &[Step], at: usize) -> impl Iterator<Item = Vec<Step>> {
    let neighbours = [at + steps.len() - 1, at + 1].map(|index| index % steps.len());
    neighbours
        .into_iter()
        .filter(move |&heir| heir != at)
        .filter_map(move |heir| {
            let (End::Frames(own), End::Frames(more)) = (steps[heir].end, steps[at].end) else {
                return None;
            };
            let mut steps = steps.to_vec();
            steps[heir].end = End::Frames(own.saturating_add(more));
            steps.remove(at);
            Some(steps)
        })
}

/// The step with the first input, or as a tap, or with a round number of frames.
fn plainer(step: Step) -> impl Iterator<Item = Step> {
    let frames = match step.end {
        End::Frames(frames) => Some([1, (frames.saturating_add(2) / 5 * 5).max(1)]),
        End::Cue(_) => None,
    };
    let ends = frames.into_iter().flatten().map(End::Frames);
    let retimed = ends.map(move |end| Step { end, ..step });
    let idle = Step { input: 0, ..step };
    retimed.chain([idle]).filter(move |&plain| plain != step)
}
