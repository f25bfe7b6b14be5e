//! One population. Every brood is raced, so that a hopeless script costs a match or two.

use alloc::vec::Vec;

use super::{Scripted, breed::Breeder};
use crate::spar::{
    ring::{Entrant, Record, Ring, rank},
    script::Step,
};

const FIRST_BROOD: u64 = 81;
const BROOD: u64 = 27;
const ELITE: usize = 8;
/// Each time an island has played this many, its first heat is a match longer: the differences that
/// are left to find get finer.
const MATCHES_PER_LENGTHENING: u64 = 3000;
/// At first few matches decide a script's fate, so the size of their leads counts for much.
const EARLY_GUIDANCE: f64 = 2.0;
const LATE_GUIDANCE: f64 = 0.1;

pub struct Island<C> {
    pub breeder: Breeder,
    /// The best first. Empty only before the first run.
    elite: Vec<Entrant<C>>,
    spent: u64,
    guidance: f64,
}

impl<C: Scripted> Island<C> {
    pub fn new(breeder: Breeder) -> Self {
        Self {
            breeder,
            elite: Vec::new(),
            spent: 0,
            guidance: EARLY_GUIDANCE,
        }
    }

    /// Breeds until the ring has spent `end` matches in all.
    pub fn run_until(&mut self, end: u64, ring: &mut Ring, enter: &impl Fn(&[Step]) -> Entrant<C>) {
        while self.elite.is_empty() || ring.spent() < end {
            let start = ring.spent();
            let brood = self.brood(ring, enter);
            self.select(brood, ring);
            self.spent += ring.spent() - start;
        }
    }

    /// From now on, a script that wins by much gives way to one that wins more often. While hardly
    /// any wins, the leads stay the only guide.
    pub fn favour_wins(&mut self) {
        if self.elite[0].record.tally.rate() > 0.1 {
            self.guidance = LATE_GUIDANCE;
        }
    }

    pub fn best(&self) -> &C {
        &self.elite[0].candidate
    }

    pub fn credit_best(&mut self, record: Record) {
        self.elite[0].record.add(record);
    }

    pub fn into_elite(self) -> Vec<Entrant<C>> {
        self.elite
    }

    fn brood(&self, ring: &mut Ring, enter: &impl Fn(&[Step]) -> Entrant<C>) -> Vec<Entrant<C>> {
        let size = if self.elite.is_empty() {
            FIRST_BROOD
        } else {
            BROOD
        };
        // A brood costs about four matches a head, and a small budget must have some left.
        let size = size.min(ring.left() / 8).max(1);
        let (dice, elite) = (&mut ring.dice, &self.elite);
        let mut brood = Vec::new();
        for _ in 0..size {
            let steps = if elite.is_empty() {
                self.breeder.random(dice)
            } else {
                let parent = dice.below(elite.len()).min(dice.below(elite.len()));
                let [parent, mate] =
                    [parent, dice.below(elite.len())].map(|at| &elite[at].candidate);
                self.breeder.child(parent.steps(), mate.steps(), dice)
            };
            let is_known = |other: &Entrant<C>| other.candidate.steps() == steps;
            if !elite.iter().chain(&brood).any(is_known) {
                brood.push(enter(&steps));
            }
        }
        brood
    }

    fn select(&mut self, mut brood: Vec<Entrant<C>>, ring: &mut Ring) {
        let guidance = self.guidance;
        let mut count = 1 + self.spent / MATCHES_PER_LENGTHENING;
        while brood.len() > 3 {
            ring.heat(&mut brood, count);
            rank(&mut brood, |record| record.score(guidance));
            brood.truncate(brood.len().div_ceil(3));
            count = count * 5 / 2;
        }

        // The survivors meet those of the elite that may be the best, so no lucky start lasts.
        rank(&mut self.elite, |record| {
            record.score(guidance) + record.doubt()
        });
        brood.extend(self.elite.drain(..self.elite.len().min(2)));
        ring.heat(&mut brood, count);

        self.elite.append(&mut brood);
        rank(&mut self.elite, |record| {
            record.score(guidance) - 2.0 * record.doubt()
        });
        self.elite.truncate(ELITE);
    }
}
