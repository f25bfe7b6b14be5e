//! `tune` against plain methods, on games of many kinds.

mod games;
mod plain;

use std::ops::Range;

use decision_tree::{Knobs, spar::Sparring};

use self::games::Game;

const BUDGET: u64 = 50_000;

/// Gives the knobs' values for a game, whether it has chaos, and a seed.
type Method = fn(&Game, bool, u64) -> Vec<i64>;

const METHODS: [(&str, Method); 4] = [
    ("tune", tune),
    ("one at a time", plain::one_at_a_time),
    ("cross-entropy", plain::cross_entropy),
    ("SPSA", plain::spsa),
];

pub fn race(seeds: Range<u64>) {
    println!(
        "\nin {BUDGET} matches: the runs within 2 points of the best there is, with shared luck"
    );
    println!("and with chaos; the ranges that the knobs moved; the idle knobs that moved");
    let row = |name: &str, cells: [String; METHODS.len()]| {
        println!(
            "  {name:<22}{}",
            cells.map(|cell| format!("{cell:>24}")).concat()
        );
    };
    row("", METHODS.map(|(name, _)| name.into()));
    let mut all = METHODS.map(|_| Vec::new());
    for game in games::all() {
        let runs = METHODS.map(|(_, method)| {
            let both =
                |seed| [false, true].map(|chaos| Run::of(&game, &method(&game, chaos, seed)));
            Vec::from_iter(seeds.clone().map(both))
        });
        row(game.name, runs.each_ref().map(|runs| summary(runs)));
        all.iter_mut()
            .zip(runs)
            .for_each(|(all, runs)| all.extend(runs));
    }
    row("all", all.map(|runs| summary(&runs)));
}

fn tune(game: &Game, chaos: bool, seed: u64) -> Vec<i64> {
    let values = |knobs: &Knobs| Vec::from_iter(knobs.iter().map(|knob| knob.value()));
    let prepare = |knobs| game.play(&values(&knobs), chaos);
    let sparring = Sparring::new(BUDGET, seed).quiet();
    values(sparring.tune(&game.knobs(), game.target, prepare).knobs())
}

struct Run {
    is_near: bool,
    moves: f64,
    idle_moves: usize,
}

impl Run {
    fn of(game: &Game, values: &[i64]) -> Self {
        let moves = game
            .shares(values)
            .into_iter()
            .zip(game.shares(&game.start));
        let moves = moves.map(|(to, from)| (to - from).abs());
        Self {
            is_near: (game.rate(values) - game.nearest).abs() <= 0.02 + 1e-9,
            moves: moves.clone().sum(),
            idle_moves: moves.skip(game.live).filter(|&by| by > 0.0).count(),
        }
    }
}

fn summary(runs: &[[Run; 2]]) -> String {
    let [shared, chaos] = [0, 1].map(|luck| {
        let near = runs.iter().filter(|both| both[luck].is_near);
        100.0 * near.count() as f64 / runs.len() as f64
    });
    let runs = runs.as_flattened();
    let mean = |of: fn(&Run) -> f64| runs.iter().map(of).sum::<f64>() / runs.len() as f64;
    let (moves, idle) = (mean(|run| run.moves), mean(|run| run.idle_moves as f64));
    format!("{shared:.0}% {chaos:3.0}% {moves:5.2} {idle:5.2}")
}
