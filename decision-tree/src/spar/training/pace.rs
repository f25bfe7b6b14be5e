//! How quickly the odds move, from the first match to the last.
//!
//! The method is magnetic mirror descent (Sokota and others, 2023): each row's log odds rise by its
//! advantage, and are pulled back towards where they began. Advantages are in standard deviations of
//! what picks bring, so none of these numbers depends on the scale of a game.

/// How one batch of matches changes the odds.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The change in log odds for an advantage of 1.
    pub step: f64,
    /// Towards the odds that training began with. It keeps rows alive that are only a little worse.
    pub pull: f64,
    /// Towards the recent odds. Without it the sides chase each other in ever wider circles.
    pub damping: f64,
    /// The share of picks that is made evenly, so that no row goes untried.
    pub exploring: f64,
    /// What the batch's odds count for in the result, which is an average.
    pub kept: f64,
}

impl Pace {
    /// For play that is hard to exploit. `progress` is from 0 to 1.
    pub fn towards_equilibrium(progress: f64) -> Self {
        let between = |first: f64, last: f64| first + (last - first) * progress;
        Self {
            step: between(0.1, 0.05),
            pull: between(0.08, 0.01),
            damping: 0.1,
            exploring: between(0.08, 0.005),
            kept: (progress - 0.2).max(0.0),
        }
    }

    /// For beating an opponent that does not change, and so cannot punish haste.
    pub fn towards_best_answer(progress: f64) -> Self {
        let between = |first: f64, last: f64| first + (last - first) * progress;
        Self {
            step: between(0.5, 0.3),
            pull: between(0.02, 0.0),
            damping: 0.0,
            exploring: between(0.05, 0.01),
            kept: (progress - 0.9).max(0.0),
        }
    }
}
