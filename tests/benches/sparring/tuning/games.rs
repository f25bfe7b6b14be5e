//! Games whose true rate is a formula of the knobs, so that a tuner's miss is known exactly.

use decision_tree::{Knobs, roll};

/// Each knob goes from 0 to its `max`. A rate sees the knobs as shares of their ranges.
pub struct Game {
    pub name: &'static str,
    pub start: Vec<i64>,
    pub max: Vec<i64>,
    /// How many of the knobs, from the first on, do anything.
    pub live: usize,
    /// Whether the idle knobs deal new luck too, under chaos.
    stirs: bool,
    pub target: f64,
    /// The rate nearest to the target that any setting has.
    pub nearest: f64,
    rate: fn(&[f64]) -> f64,
}

pub fn all() -> Vec<Game> {
    let mean: fn(&[f64]) -> f64 = |x| x.iter().sum::<f64>() / x.len() as f64;
    let unlike: fn(&[f64]) -> f64 =
        |x| logistic(2.0 * x[0] - 1.8 * x[1] + 0.8 * x[2] + 1.5 * hump(x[3], 0.7, 0.15) - 1.1);
    let ridge = |x: &[f64]| 0.2 + 0.3 * (x[0] + x[1]) - 0.8 * (x[0] - x[1]).abs();
    let summit = |x: &[f64]| 0.8 - x.iter().map(|x| (x - 0.6).powi(2)).sum::<f64>();
    let both = |x: &[f64]| 0.3 + 3.0 * (x[0].min(x[1]) - 0.7).max(0.0);
    let window = |x: &[f64]| 0.3 + (0.5 - 5.0 * (x[0] - 0.7).abs()).max(0.0);
    vec![
        Game::new("one knob", &[20], 0.6, mean),
        Game::new("one steep knob", &[20], 0.7, |x| {
            logistic(12.0 * (x[0] - 0.6))
        })
        .up_to(0, 1000),
        Game::new("10 knobs", &[30; 10], 0.6, mean),
        Game::new("50 knobs", &[30; 50], 0.6, mean),
        Game::new("100 knobs", &[30; 100], 0.6, mean),
        Game::new("2 knobs, 18 idle", &[30; 2], 0.6, mean).idle(18),
        Game::new("2 knobs, 4 for show", &[30; 2], 0.6, mean).for_show(4),
        Game::new("unlike knobs, up", &[30, 52, 4, 40], 0.9, unlike).idle(1),
        Game::new("unlike knobs, down", &[30, 52, 4, 40], 0.1, unlike).idle(1),
        Game::new("a coarse and a fine", &[0, 50], 0.45, |x| {
            0.75 * x[0] + 0.25 * x[1]
        })
        .up_to(0, 3),
        Game::new("flat at first", &[10], 0.6, |x| {
            0.3 + 2.0 * (x[0] - 0.75).max(0.0)
        })
        .idle(3),
        Game::new("flat at last", &[30], 0.9, |x| x[0].min(0.6))
            .at_best(0.6)
            .idle(1),
        Game::new("flat but for a window", &[10], 0.6, window).idle(3),
        Game::new("flat until two rise", &[20, 20], 0.6, both).idle(2),
        Game::new("a product of three", &[20; 3], 0.6, |x| x.iter().product()),
        Game::new("a ridge", &[10, 20], 0.7, ridge),
        Game::new("target 1", &[30; 5], 1.0, mean),
        Game::new("target 1, 30 knobs", &[30; 30], 1.0, mean),
        Game::new("target 0", &[30, 52, 4, 40], 0.0, unlike)
            .at_best(0.052)
            .idle(1),
        Game::new("a summit out of reach", &[30; 4], 0.95, summit)
            .at_best(0.8)
            .idle(1),
        Game::new("nothing helps", &[], 0.8, |_| 0.5)
            .at_best(0.5)
            .for_show(5),
    ]
}

impl Game {
    fn new(name: &'static str, start: &[i64], target: f64, rate: fn(&[f64]) -> f64) -> Self {
        Self {
            name,
            start: start.into(),
            max: vec![100; start.len()],
            live: start.len(),
            stirs: false,
            target,
            nearest: target,
            rate,
        }
    }

    fn idle(mut self, knobs: usize) -> Self {
        self.start.resize(self.live + knobs, 50);
        self.max.resize(self.live + knobs, 100);
        self
    }

    fn for_show(self, knobs: usize) -> Self {
        Self {
            stirs: true,
            ..self.idle(knobs)
        }
    }

    fn up_to(mut self, knob: usize, max: i64) -> Self {
        self.max[knob] = max;
        self
    }

    fn at_best(self, nearest: f64) -> Self {
        Self { nearest, ..self }
    }

    pub fn knobs(&self) -> Knobs {
        (0..self.start.len()).fold(Knobs::new(), |knobs, at| {
            knobs.with(format!("k{at:03}"), self.start[at], 0..=self.max[at])
        })
    }

    pub fn shares(&self, values: &[i64]) -> Vec<f64> {
        let pairs = values.iter().zip(&self.max);
        pairs
            .map(|(&value, &max)| value as f64 / max as f64)
            .collect()
    }

    pub fn values(&self, shares: &[f64]) -> Vec<i64> {
        let pairs = shares.iter().zip(&self.max);
        pairs
            .map(|(share, &max)| (share.clamp(0.0, 1.0) * max as f64).round() as i64)
            .collect()
    }

    pub fn rate(&self, values: &[i64]) -> f64 {
        (self.rate)(&self.shares(values)[..self.live]).clamp(0.0, 1.0)
    }

    /// With `chaos`, any change to a live knob deals each seed new luck, as in a long fight.
    pub fn play(&self, values: &[i64], chaos: bool) -> impl Fn(u64) -> i32 + Sync + use<> {
        let stir = |table, &value: &i64| roll([table, value as u64], u32::MAX).into();
        let table = if chaos {
            values[..if self.stirs { values.len() } else { self.live }]
                .iter()
                .fold(0, stir)
        } else {
            0
        };
        let rate = self.rate(values);
        move |seed| if luck([seed, table]) < rate { 1 } else { -1 }
    }
}

/// From 0 up to 1.
pub fn luck(key: [u64; 2]) -> f64 {
    f64::from(roll(key, u32::MAX)) / f64::from(u32::MAX)
}

fn logistic(edge: f64) -> f64 {
    1.0 / (1.0 + (-edge).exp())
}

fn hump(x: f64, middle: f64, width: f64) -> f64 {
    (-((x - middle) / width).powi(2)).exp()
}
