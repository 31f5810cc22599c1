//! The brushes that all the pictures share.

mod color;
mod grid;
pub(crate) mod noise;
pub(crate) mod palette;
pub(crate) mod shape;

pub(crate) use color::{Ink, Rgb, gradient, rgb, to_bytes};
pub(crate) use grid::{Grid, supersample};

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller of the two.
pub(crate) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A bell curve: 1 at distance 0, and about a third at `radius`.
pub(crate) fn bell(distance: f32, radius: f32) -> f32 {
    libm::expf(-distance * distance / (radius * radius))
}

/// The signed distance from `value` to the nearest multiple of `period`.
pub(crate) fn repeat(value: f32, period: f32) -> f32 {
    value - (value / period).round() * period
}
