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
    /// The most that a rare situation lengthens that to.
    longest_step: f64,
    /// Towards the odds that training began with. It keeps rows alive that are only a little worse,
    /// and with them the answers to those rows. Less of it wins more often, but lets loops win too.
    pub pull: f64,
    /// The least part of that which a long match leaves.
    least_pull: f64,
    /// Towards the recent odds. Without it the sides chase each other in ever wider circles.
    pub damping: f64,
    /// Tempers the advantage of a row that was hardly due, which is mostly luck.
    pub doubt: f64,
    /// The share of picks that is made evenly, so that no row goes untried.
    pub exploring: f64,
    /// The percentage of matches in which one side is in a [rut](super::rut).
    pub ruts: u64,
    /// What the batch's odds count for in the result, which is an average.
    pub kept: f64,
}

/// A situation with fewer picks in a batch than this takes longer steps, up to the longest.
const OFTEN: f64 = 32.0;
/// A pupil with more picks in a match than this is pulled less.
const FEW_PICKS: f64 = 4.0;

impl Pace {
    /// For a pupil who makes this many picks in an average match. What the pull costs adds up over
    /// the picks, while the luck that hides that cost grows only with their square root.
    pub fn at_length(self, picks: f64) -> Self {
        let pull = self.pull * (FEW_PICKS / picks).sqrt().clamp(self.least_pull, 1.0);
        Self { pull, ..self }
    }

    /// For a situation that has this many picks in an average batch. A rare one has few batches to
    /// learn in, and is the likeliest place for a hole.
    pub fn at_rate(self, picks: f64) -> Self {
        let step = (self.step * (OFTEN / picks).sqrt()).clamp(self.step, self.longest_step);
        Self { step, ..self }
    }

    /// For play that is hard to exploit. `progress` is from 0 to 1.
    pub fn towards_equilibrium(progress: f64) -> Self {
        let between = |first: f64, last: f64| first + (last - first) * progress;
        Self {
            step: between(0.25, 0.12),
            longest_step: 0.4,
            pull: between(0.025, 0.02),
            least_pull: 0.25,
            damping: 0.1,
            doubt: 0.3,
            exploring: between(0.06, 0.01),
            ruts: 25,
            kept: (progress - 0.2).max(0.0),
        }
    }

    /// For beating an opponent that does not change, and so cannot punish haste.
    pub fn towards_best_answer(progress: f64) -> Self {
        let between = |first: f64, last: f64| first + (last - first) * progress;
        Self {
            step: between(0.5, 0.3),
            longest_step: 0.5,
            pull: between(0.02, 0.0),
            least_pull: 1.0,
            damping: 0.0,
            doubt: 0.1,
            exploring: between(0.05, 0.01),
            ruts: 0,
            kept: (progress - 0.9).max(0.0),
        }
    }
}
