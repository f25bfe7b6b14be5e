//! The evolutionary search that anyone would write first. Every script plays the same number of
//! matches, the fifth with the best mean lead stay, and their mutants replace the rest.

use std::cmp::Reverse;

use decision_tree::roll;
use examples::duel::REPERTOIRE;
use rayon::prelude::*;

use crate::Script;

const INPUTS: [&str; 7] = [
    "wait",
    "advance",
    "retreat",
    "cut high",
    "cut low",
    "parry high",
    "parry low",
];
const CUES: [&str; 3] = ["in reach", "free", "swing over"];
const MOST_STEPS: usize = 5;

#[derive(Clone, Copy)]
struct Step {
    input: &'static str,
    /// The step is held for `frames` if it has no cue.
    cue: Option<&'static str>,
    frames: usize,
}

pub struct PlainEvolution {
    /// After a generation, the best comes first.
    population: Vec<Vec<Step>>,
    matches_each: u64,
    spent: u64,
    seed: u64,
    rolls: u64,
}

impl PlainEvolution {
    pub fn new(size: usize, matches_each: u64, seed: u64) -> Self {
        let mut new = Self {
            population: Vec::new(),
            matches_each,
            spent: 0,
            seed,
            rolls: 0,
        };
        for _ in 0..size {
            let steps = (0..2 + new.below(3)).map(|_| new.step()).collect();
            new.population.push(steps);
        }
        new
    }

    /// Goes on for as many generations as fit in `budget` matches in all, and gives the best script.
    pub fn run_to(&mut self, budget: u64, lead: impl Fn(&Script, u64) -> i32 + Sync) -> Script {
        let size = self.population.len();
        while self.spent + size as u64 * self.matches_each <= budget {
            let first = self.seed << 32 | self.spent;
            let seeds: Vec<_> = (0..self.matches_each)
                .map(|at| spread(first + at))
                .collect();
            let scored = self.population.par_iter().map(|steps| {
                let script = script_of(steps);
                let total: i32 = seeds.iter().map(|&seed| lead(&script, seed)).sum();
                (total, steps.clone())
            });
            let mut scored: Vec<_> = scored.collect();
            scored.sort_by_key(|&(total, _)| Reverse(total));
            self.spent += size as u64 * self.matches_each;

            self.population = scored
                .into_iter()
                .take(size / 5)
                .map(|(_, steps)| steps)
                .collect();
            while self.population.len() < size {
                let parent = self.below(size / 5);
                let child = self.mutant(self.population[parent].clone());
                self.population.push(child);
            }
        }
        script_of(&self.population[0])
    }

    fn mutant(&mut self, mut steps: Vec<Step>) -> Vec<Step> {
        let (at, new) = (self.below(steps.len()), self.step());
        match self.below(5) {
            0 if steps.len() < MOST_STEPS => steps.insert(at, new),
            1 if steps.len() > 1 => _ = steps.remove(at),
            2 => steps[at].input = new.input,
            3 => {
                steps[at].frames = (steps[at].frames + self.below(21))
                    .saturating_sub(10)
                    .max(1)
            }
            _ => {
                steps[at] = Step {
                    input: steps[at].input,
                    ..new
                }
            }
        }
        steps
    }

    fn step(&mut self) -> Step {
        Step {
            input: INPUTS[self.below(INPUTS.len())],
            cue: CUES.get(self.below(2 * CUES.len())).copied(),
            frames: 1 + self.below(60),
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.rolls += 1;
        roll([self.seed, self.rolls], count as u32) as usize
    }
}

/// The duel uses the high half of a seed.
fn spread(number: u64) -> u64 {
    u64::from(roll([number], u32::MAX)) << 32
}

fn script_of(steps: &[Step]) -> Script {
    let texts = steps.iter().map(|step| match step.cue {
        Some(cue) => format!("{} until {cue}", step.input),
        None => format!("{} for {}", step.input, step.frames),
    });
    REPERTOIRE
        .parse(&texts.collect::<Vec<_>>().join(", "))
        .unwrap()
}
