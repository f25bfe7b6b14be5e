//! An exponential and its inverse that are the same on every platform, as `f64::exp` need not be.
//! They are within 1% of the true ones from -4 to 4, and need not be nearer.

const HALVINGS: u32 = 10;
const STEPS: f64 = (1 << HALVINGS) as f64;

/// Compound interest, in 1,024 steps.
#[cfg(feature = "toml")]
pub fn exp(power: f64) -> f64 {
    (0..HALVINGS).fold((1.0 + power / STEPS).max(0.0), |value, _| value * value)
}

pub fn ln(value: f64) -> f64 {
    ((0..HALVINGS).fold(value, |value, _| value.sqrt()) - 1.0) * STEPS
}
