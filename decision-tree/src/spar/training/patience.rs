//! How long after a pick the match still tells of it.
//!
//! A pick is worth all that the lead does until the match ends, but most of that is luck. So what
//! follows is cut into spans, and a span counts only as far as the rows are seen to differ in it by
//! more than luck explains. That is James and Stein's shrinkage, and it takes the place of a discount
//! that a user would set.

use alloc::{vec, vec::Vec};
use core::iter;

use super::diary::{BySpan, SPANS};

/// What is left of the evidence after a review.
const KEPT: f64 = 0.9;
/// How many times what luck explains the rows must differ by.
const MARGIN: f64 = 1.5;
/// What a span counts for with no evidence, so that a game that scores only there is still learnt.
const LEAST: f64 = 0.02;

pub struct Patience {
    /// What each span counts for, from 1 down.
    weights: BySpan,
    /// For each row in each situation, its gains added up. Luck cancels out here, and skill does not.
    sums: Vec<BySpan>,
    /// What the squares of those sums would add up to by luck alone.
    luck: BySpan,
}

impl Patience {
    pub fn new(cells: usize) -> Self {
        let mut patience = Self {
            weights: [0.0; SPANS],
            sums: vec![[0.0; SPANS]; cells],
            luck: [0.0; SPANS],
        };
        patience.review();
        patience
    }

    #[inline]
    pub fn note(&mut self, cell: usize, gain: &BySpan) {
        for ((sum, luck), gain) in iter::zip(&mut self.sums[cell], &mut self.luck).zip(gain) {
            *sum += gain;
            *luck += gain * gain;
        }
    }

    #[inline]
    pub fn weigh(&self, spans: &BySpan) -> f64 {
        iter::zip(&self.weights, spans)
            .map(|(weight, span)| weight * span)
            .sum()
    }

    /// Sets the weights from the evidence, and lets that fade a little.
    pub fn review(&mut self) {
        let mut found = [0.0; SPANS];
        for sums in &mut self.sums {
            for span in 0..SPANS {
                found[span] += sums[span] * sums[span];
                sums[span] *= KEPT;
            }
        }
        let mut later = LEAST;
        for span in (0..SPANS).rev() {
            // No span counts for less than a later one, and a span in which nothing happens has no say.
            if found[span] > 0.0 {
                later = later.max(1.0 - MARGIN * self.luck[span] / found[span]);
            }
            self.weights[span] = later;
            self.luck[span] *= KEPT * KEPT;
        }
        self.weights[0] = 1.0;
    }
}
