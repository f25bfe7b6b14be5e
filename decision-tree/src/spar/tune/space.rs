//! The free knobs as axes. Distances are shares of each range, so unlike ranges count alike.

use alloc::{string::String, vec::Vec};

use crate::{Knobs, spar::SparError};

/// A value for each axis.
pub type Point = Vec<i64>;

pub fn differing(a: &Point, b: &Point) -> Vec<usize> {
    (0..a.len()).filter(|&axis| a[axis] != b[axis]).collect()
}

pub struct Space {
    knobs: Knobs,
    pub axes: Vec<Axis>,
}

pub struct Axis {
    name: String,
    min: i64,
    /// Above `min`.
    max: i64,
}

impl Space {
    pub fn new(knobs: &Knobs) -> Result<Self, SparError> {
        let axes = knobs.iter().filter_map(|knob| {
            let (name, (min, max)) = (knob.name().into(), knob.range()?.into_inner());
            (min < max).then_some(Axis { name, min, max })
        });
        let (axes, knobs): (Vec<_>, _) = (axes.collect(), knobs.clone());
        if axes.is_empty() {
            return Err(SparError::NoFreeKnob);
        }
        Ok(Self { knobs, axes })
    }

    pub fn start(&self) -> Point {
        self.axes
            .iter()
            .map(|axis| self.knobs[&axis.name])
            .collect()
    }

    pub fn knobs_at(&self, point: &Point) -> Knobs {
        let mut knobs = self.knobs.clone();
        for (axis, &value) in self.axes.iter().zip(point) {
            knobs.set(&axis.name, value).expect("points stay in range");
        }
        knobs
    }
}

impl Axis {
    /// How far along the range a value is, from 0 to 1.
    pub fn share_of(&self, value: i64) -> f64 {
        value.abs_diff(self.min) as f64 * self.unit()
    }

    /// The nearest value that is in range.
    pub fn value_at(&self, share: f64) -> i64 {
        let offset = (share / self.unit()).round() as u64;
        self.min.saturating_add_unsigned(offset).min(self.max)
    }

    /// The share of the range between neighbouring values.
    pub fn unit(&self) -> f64 {
        1.0 / self.max.abs_diff(self.min) as f64
    }
}
