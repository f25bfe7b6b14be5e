//! The tuners that anyone would write first. They spend the whole budget on trials, and none on
//! judging. Settings that are compared play the same seeds.

use super::{
    BUDGET,
    games::{Game, luck},
};

/// Tries each knob a step either way, and halves the step when none helps.
pub fn one_at_a_time(game: &Game, chaos: bool, seed: u64) -> Vec<i64> {
    const SWEEPS: u64 = 12;
    let (mut here, mut step) = (game.shares(&game.start), 0.4);
    let matches = BUDGET / SWEEPS / (2 * here.len() as u64 + 1);
    for sweep in 0..SWEEPS {
        let miss = |shares: &[f64]| miss(game, chaos, shares, seed * SWEEPS + sweep, matches);
        let (mut least, before) = (miss(&here), here.clone());
        for knob in 0..here.len() {
            for side in [step, -step] {
                let mut there = here.clone();
                there[knob] = (before[knob] + side).clamp(0.0, 1.0);
                let miss = miss(&there);
                if miss < least {
                    (here, least) = (there, miss);
                }
            }
        }
        if here == before {
            step /= 2.0;
        }
    }
    game.values(&here)
}

/// The cross-entropy method: draws settings round a centre, and refits to the best quarter.
pub fn cross_entropy(game: &Game, chaos: bool, seed: u64) -> Vec<i64> {
    const GENERATIONS: u64 = 12;
    const DRAWN: usize = 40;
    let mut centre = game.shares(&game.start);
    let (mut spread, mut rolls) = (vec![0.3; centre.len()], 0..);
    let matches = BUDGET / GENERATIONS / DRAWN as u64;
    for generation in 0..GENERATIONS {
        let mut normal = || {
            rolls
                .by_ref()
                .take(12)
                .map(|roll| luck([roll, !seed]))
                .sum::<f64>()
                - 6.0
        };
        let mut drawn = [(); DRAWN].map(|()| {
            let draw =
                |(centre, spread): (&f64, &f64)| (centre + spread * normal()).clamp(0.0, 1.0);
            let shares: Vec<_> = centre.iter().zip(&spread).map(draw).collect();
            (
                miss(
                    game,
                    chaos,
                    &shares,
                    seed * GENERATIONS + generation,
                    matches,
                ),
                shares,
            )
        });
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        let best = &drawn[..DRAWN / 4];
        for knob in 0..centre.len() {
            let shares = best.iter().map(|(_, shares)| shares[knob]);
            let mean = shares.clone().sum::<f64>() / best.len() as f64;
            let squares: f64 = shares.map(|share| (share - centre[knob]).powi(2)).sum();
            (centre[knob], spread[knob]) = (mean, (squares / best.len() as f64).sqrt());
        }
    }
    game.values(&centre)
}

/// SPSA: plays either way along a random diagonal, and steps to the side that is nearer.
pub fn spsa(game: &Game, chaos: bool, seed: u64) -> Vec<i64> {
    const PAIRS: u64 = 250;
    let mut here = game.shares(&game.start);
    for pair in 0..PAIRS {
        let (table, age) = (seed * PAIRS + pair, 1.0 + pair as f64 / 25.0);
        let sign = |knob| (luck([knob, !table]) - 0.5).signum();
        let signs: Vec<_> = (0..here.len() as u64).map(sign).collect();
        let moved = |by: f64| -> Vec<_> {
            let pairs = here.iter().zip(&signs);
            pairs
                .map(|(share, sign)| (share + by * sign).clamp(0.0, 1.0))
                .collect()
        };
        let reach = 0.25 / age.sqrt();
        let [plus, minus] =
            [reach, -reach].map(|by| miss(game, chaos, &moved(by), table, BUDGET / PAIRS / 2));
        here = moved(0.15 / age * (minus - plus) / reach);
    }
    game.values(&here)
}

fn miss(game: &Game, chaos: bool, shares: &[f64], table: u64, matches: u64) -> f64 {
    let play = game.play(&game.values(shares), chaos);
    let won = (0..matches).filter(|number| play(table << 32 | number) > 0);
    (won.count() as f64 / matches as f64 - game.target).abs()
}
