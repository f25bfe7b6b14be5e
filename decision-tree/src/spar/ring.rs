//! What the search and the tuner share: a budget, seeds to try candidates on, and races.

use alloc::vec::Vec;
use core::{fmt::Display, ops::Range};

use super::{
    SparError, Sparring, Tally,
    dice::Dice,
    error::SMALLEST_BUDGET,
    referee::{self, FIRST_TRIAL, Referee},
};

/// So little guidance that the size of the leads only parts candidates that win about as often.
pub const TIE_BREAK: f64 = 0.05;

/// The most seeds that are dealt at once, which bounds memory whatever the budget.
const MOST_SEEDS: u64 = 1 << 18;

/// A script or a setting of the knobs. It displays as the end of "a match...".
pub trait Candidate: Display + Sync {
    fn play(&self, seed: u64) -> i32;
}

impl<C: Candidate> Candidate for &C {
    fn play(&self, seed: u64) -> i32 {
        C::play(self, seed)
    }
}

pub struct Ring {
    pub dice: Dice,
    referee: Referee,
    budget: u64,
    spent: u64,
    /// The part of the budget that trials must leave for the judging.
    reserve: u64,
    next_trial: u64,
    /// The mean size of the first leads that were not all draws.
    usual_lead: Option<f64>,
}

impl Ring {
    pub fn new(sparring: &Sparring, job: &'static str) -> Result<Self, SparError> {
        let matches = sparring.matches;
        if matches < SMALLEST_BUDGET {
            return Err(SparError::SmallBudget { matches });
        }
        Ok(Self {
            dice: Dice::new(sparring.seed),
            referee: Referee::new(sparring, job, matches),
            budget: matches,
            spent: 0,
            reserve: 0,
            next_trial: FIRST_TRIAL,
            usual_lead: None,
        })
    }

    pub fn reserve_for_judging(&mut self, percent: u64) {
        self.reserve = self.percent(percent);
    }

    /// That much of the whole budget.
    pub fn percent(&self, percent: u64) -> u64 {
        (u128::from(self.budget) * u128::from(percent) / 100) as u64
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// How many matches are left for trials.
    pub fn left(&self) -> u64 {
        self.budget - self.reserve - self.spent
    }

    /// The numbers of up to `count` matches that nobody has played.
    pub fn deal(&mut self, count: u64) -> Range<u64> {
        let start = self.next_trial;
        self.next_trial += count.min(MOST_SEEDS);
        start..self.next_trial
    }

    /// Each candidate's leads on the same matches: all of them, or as many as the budget allows.
    pub fn play<C: Candidate>(&mut self, candidates: &[&C], numbers: Range<u64>) -> Vec<Vec<i32>> {
        let affordable = self.left().checked_div(candidates.len() as u64);
        let each = (numbers.end - numbers.start).min(affordable.unwrap_or(0)) as usize;
        let leads = self.referee.results(candidates.len() * each, |index| {
            let candidate = candidates[index / each];
            let seed = self.referee.seed_of(numbers.start + (index % each) as u64);
            referee::watch(seed, candidate, |seed| candidate.play(seed))
        });
        self.spent += leads.len() as u64;

        if self.usual_lead.is_none() && leads.iter().any(|&lead| lead != 0) {
            let sizes = leads.iter().map(|&lead| f64::from(lead).abs());
            self.usual_lead = Some(sizes.sum::<f64>() / leads.len() as f64);
        }
        let own = |index: usize| leads[index * each..][..each].to_vec();
        (0..candidates.len()).map(own).collect()
    }

    /// Plays the entrants on the same `count` fresh seeds, and adds to their records.
    pub fn heat<C: Candidate>(&mut self, entrants: &mut [Entrant<C>], count: u64) {
        let numbers = self.deal(count);
        let candidates: Vec<_> = entrants.iter().map(|entrant| &entrant.candidate).collect();
        let leads = self.play(&candidates, numbers);
        for (entrant, leads) in entrants.iter_mut().zip(leads) {
            entrant.record.add(self.record_of(&leads));
        }
    }

    /// Successive halving: each heat has an equal share of `matches`, and the worse half of the
    /// field then leaves. Of equals, the earlier stays.
    pub fn race<C: Candidate>(
        &mut self,
        mut field: Vec<Entrant<C>>,
        matches: u64,
        merit: impl Fn(&Record) -> f64,
    ) -> Entrant<C> {
        let heats = u64::from(field.len().next_power_of_two().ilog2());
        while field.len() > 1 {
            let count = matches / heats / field.len() as u64;
            self.heat(&mut field, count.max(1));
            rank(&mut field, &merit);
            field.truncate(field.len().div_ceil(2));
        }
        field.pop().expect("a race has an entrant")
    }

    pub fn record_of(&self, leads: &[i32]) -> Record {
        let usual = self.usual_lead.unwrap_or(1.0);
        // Squashed, so that the game's units do not matter and no rout outweighs a win.
        let margin = |&lead: &i32| f64::from(lead) / (f64::from(lead).abs() + usual);
        Record {
            tally: leads.iter().copied().map(Tally::of).sum(),
            margins: leads.iter().map(margin).sum(),
        }
    }

    /// Spends the rest of the budget on the first matches of a series.
    pub fn judge(self, candidate: &impl Candidate) -> Tally {
        let numbers = 0..self.budget - self.spent;
        self.referee
            .tally(numbers, candidate, |seed| candidate.play(seed))
    }
}

/// A candidate with its results so far.
pub struct Entrant<C> {
    pub candidate: C,
    pub record: Record,
}

impl<C> Entrant<C> {
    pub fn new(candidate: C) -> Self {
        let record = Record::default();
        Self { candidate, record }
    }
}

/// Puts the best first, and keeps the order of equals.
pub fn rank<C>(entrants: &mut [Entrant<C>], merit: impl Fn(&Record) -> f64) {
    entrants.sort_by(|a, b| merit(&b.record).total_cmp(&merit(&a.record)));
}

#[derive(Clone, Copy, Default)]
pub struct Record {
    pub tally: Tally,
    margins: f64,
}

impl Record {
    pub fn add(&mut self, other: Self) {
        self.tally += other.tally;
        self.margins += other.margins;
    }

    /// The rate, plus `guidance` times the mean margin, which is from -1 to 1. The margin tells
    /// apart candidates that never win, and those that have played only a few matches.
    pub fn score(&self, guidance: f64) -> f64 {
        self.tally.rate() + guidance * self.margins / self.matches()
    }

    /// About the most that the standard error of the score can be.
    pub fn doubt(&self) -> f64 {
        0.5 / self.matches().sqrt()
    }

    fn matches(&self) -> f64 {
        self.tally.matches().max(1) as f64
    }
}
