//! What a change of odds is worth, by how each row did against those beside it.
//!
//! What follows a situation does not tell: most follows a hit that has landed, whoever the target is.

/// How many standard errors an improvement must have. There are hundreds of situations for luck to work on.
const SURE: f64 = 3.0;

/// The evidence on one row in one situation.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    gain: f64,
    /// How much its picks varied. A row that is always picked, or never, shows nothing.
    size: f64,
}

impl Trial {
    /// `excess` is 1 if it was picked and 0 if not, less its odds. `surprise` is what the pick brought beyond the usual.
    #[inline]
    pub fn note(&mut self, excess: f64, surprise: f64) {
        self.gain += excess * surprise;
        self.size += excess * excess;
    }
}

pub struct Row {
    pub trial: Trial,
    /// The share of the picks for which its `if` was true.
    pub offered: f64,
    /// Before and after.
    pub weights: [f64; 2],
}

/// What the rows that rose bring beyond those that they replace, or 0 if that may be luck. `variance` is that of what one pick brings.
pub fn improvement(rows: &[Row], variance: f64) -> f64 {
    let totals = [0, 1].map(|when| {
        let weights = rows.iter().map(|row| row.offered * row.weights[when]);
        weights.sum::<f64>()
    });
    let (mut gained, mut luck) = (0.0, 0.0);
    for row in rows {
        let [before, after] = [0, 1].map(|when| {
            let weight = row.weights[when];
            row.offered * weight / (totals[when] + (1.0 - row.offered) * weight)
        });
        if after > before && row.trial.size > 0.0 {
            let part = (after - before) / row.trial.size;
            gained += part * row.trial.gain;
            luck += part * part * row.trial.size * variance;
        }
    }
    if gained > SURE * luck.sqrt() {
        gained
    } else {
        0.0
    }
}
