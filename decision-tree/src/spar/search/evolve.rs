//! Evolution in which every brood is raced, so that a hopeless script costs a match or two.
//!
//! Several islands evolve apart, since one population soon fills with the kin of its first good
//! script. The stages have equal budgets, and after each the worse half of the islands is dropped.

use alloc::vec::Vec;

use super::{Scripted, breed::Breeder};
use crate::spar::{
    ring::{Entrant, Record, Ring, rank},
    script::Step,
};

const MATCHES_PER_ISLAND: u64 = 4000;
const MOST_ISLANDS: u64 = 64;
const FIRST_BROOD: u64 = 81;
const BROOD: u64 = 27;
const ELITE: usize = 8;
/// Each time an island has played this many, its first heat is a match longer: the differences that
/// are left to find get finer.
const MATCHES_PER_LENGTHENING: u64 = 3000;
/// At first few matches decide a script's fate, so the size of their leads counts for much.
const EARLY_GUIDANCE: f64 = 2.0;
/// Later, a script that wins by much must give way to one that wins more often.
const LATE_GUIDANCE: f64 = 0.1;

/// Spends about `matches`, and gives the scripts that deserve a closer look.
pub fn evolve<C: Scripted>(
    ring: &mut Ring,
    breeder: &Breeder,
    enter: &impl Fn(&[Step]) -> Entrant<C>,
    matches: u64,
) -> Vec<Entrant<C>> {
    let halvings = (matches / MATCHES_PER_ISLAND)
        .clamp(1, MOST_ISLANDS)
        .ilog2();
    let mut islands: Vec<_> = (0..1 << halvings).map(|_| Island::new()).collect();
    let per_stage = matches / u64::from(halvings + 1);
    for stage in 0..=u64::from(halvings) {
        let per_island = per_stage / islands.len() as u64;
        for (turn, island) in (1..).zip(&mut islands) {
            let end = stage * per_stage + turn * per_island;
            while island.elite.is_empty() || ring.spent() < end {
                if ring.spent() > matches / 3 * 2 && island.wins_at_times() {
                    island.guidance = LATE_GUIDANCE;
                }
                island.generation(ring, breeder, enter);
            }
        }
        islands.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        islands.truncate(islands.len().div_ceil(2));
    }
    islands.swap_remove(0).elite
}

struct Island<C> {
    /// The best first.
    elite: Vec<Entrant<C>>,
    spent: u64,
    guidance: f64,
}

impl<C: Scripted> Island<C> {
    fn new() -> Self {
        Self {
            elite: Vec::new(),
            spent: 0,
            guidance: EARLY_GUIDANCE,
        }
    }

    fn generation(
        &mut self,
        ring: &mut Ring,
        breeder: &Breeder,
        enter: &impl Fn(&[Step]) -> Entrant<C>,
    ) {
        let (start, guidance) = (ring.spent(), self.guidance);
        let mut brood = self.brood(ring, breeder, enter);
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
        rank(&mut self.elite, |record| proven(record, guidance));
        self.elite.truncate(ELITE);
        self.spent += ring.spent() - start;
    }

    fn brood(
        &self,
        ring: &mut Ring,
        breeder: &Breeder,
        enter: &impl Fn(&[Step]) -> Entrant<C>,
    ) -> Vec<Entrant<C>> {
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
                breeder.random(dice)
            } else {
                let parent = dice.below(elite.len()).min(dice.below(elite.len()));
                let [parent, mate] =
                    [parent, dice.below(elite.len())].map(|at| &elite[at].candidate);
                breeder.child(parent.steps(), mate.steps(), dice)
            };
            let is_known = |other: &Entrant<C>| other.candidate.steps() == steps;
            if !elite.iter().chain(&brood).any(is_known) {
                brood.push(enter(&steps));
            }
        }
        brood
    }

    fn merit(&self) -> f64 {
        proven(&self.elite[0].record, EARLY_GUIDANCE)
    }

    fn wins_at_times(&self) -> bool {
        self.elite
            .first()
            .is_some_and(|best| best.record.tally.rate() > 0.1)
    }
}

/// The score, less what luck may have added to it.
fn proven(record: &Record, guidance: f64) -> f64 {
    record.score(guidance) - 2.0 * record.doubt()
}
