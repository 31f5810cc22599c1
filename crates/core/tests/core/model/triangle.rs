//! A triangle's pixels and the values at them, in `f64`, with bounds on what `f32` makes of them.

use std::array;

use super::{Estimate, in_polygon};

/// What a few roundings to `f32` may add up to, as a share of the largest term.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// A vertex before the perspective divide, after which x and y are pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub(crate) position: [f64; 4],
    /// U, v, red, green, blue and alpha.
    pub(crate) values: [f64; 6],
}

/// A function that is linear on screen, at one pixel.
#[derive(Clone, Copy)]
struct Linear {
    here: Estimate,
    slopes: [f64; 2],
}

/// What a triangle has at one pixel.
pub(crate) struct Interpolated {
    pub(crate) depth: Estimate,
    pub(crate) uv: [Estimate; 2],
    /// How u and v change with a step across, and with a step down.
    pub(crate) steps: [[Estimate; 2]; 2],
    pub(crate) color: [Estimate; 4],
}

#[derive(Debug)]
pub(crate) struct Triangle {
    corners: [Corner; 3],
    /// In 256ths of a pixel.
    snapped: [[i64; 2]; 3],
    /// Whether a corner is so nearly between two 256ths that the divide's rounding decides.
    pub(crate) is_doubtful: bool,
}

impl Triangle {
    /// The fan that covers what lies beyond the near plane, where z is 0.
    pub(crate) fn cut(corners: [Corner; 3]) -> Vec<Self> {
        let mut kept = Vec::new();
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
            let [start, end] = [from.position[2], to.position[2]];
            kept.extend((start >= 0.0).then_some(from));
            if (start >= 0.0) != (end >= 0.0) {
                let mix = |from: f64, to: f64| (from * end - to * start) / (end - start);
                kept.push(Corner {
                    position: array::from_fn(|axis| mix(from.position[axis], to.position[axis])),
                    values: array::from_fn(|which| mix(from.values[which], to.values[which])),
                });
            }
        }
        (2..kept.len()).map(|last| Self::new([kept[0], kept[last - 1], kept[last]])).collect()
    }

    fn new(corners: [Corner; 3]) -> Self {
        let places = corners.map(|Corner { position: [x, y, _, w], .. }| [x, y].map(|at| at / w));
        let is_tie = |place: &f64| ((place * 256.0).rem_euclid(1.0) - 0.5).abs() < 1e-6;
        Self {
            corners,
            snapped: places.map(|place| place.map(|at| (at * 256.0).round() as i64)),
            is_doubtful: places.as_flattened().iter().any(is_tie),
        }
    }

    pub(crate) fn is_clockwise(&self) -> bool {
        let [a, b, c] = self.snapped;
        (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])
    }

    /// `None` if it does not cover the pixel.
    pub(crate) fn at(&self, at: [i64; 2]) -> Option<Interpolated> {
        if !in_polygon(&self.snapped, 256, at) {
            return None;
        }
        let over_w = |value: &dyn Fn(&Corner) -> f64| {
            self.linear(self.corners.map(|corner| value(&corner) / corner.position[3]), at)
        };
        let divisor = over_w(&|_| 1.0);
        let divide = |Estimate { value, error }| {
            let value = value / divisor.here.value;
            let least_divisor = divisor.here.ends()[0].max(f64::MIN_POSITIVE);
            let error = (error + value.abs() * divisor.here.error) / least_divisor;
            Estimate { value, error: error + value.abs() * ROUNDING }
        };
        let linears: [_; 6] = array::from_fn(|which| over_w(&|corner| corner.values[which]));
        let values @ [u, v, r, g, b, a] = linears.map(|linear| divide(linear.here));
        // The quotient rule.
        let step = |axis: usize, which: usize| {
            let (first, second) =
                (linears[which].slopes[axis], values[which].times(divisor.slopes[axis]));
            let error = second.error + ROUNDING * (first.abs() + second.value.abs());
            divide(Estimate { value: first - second.value, error })
        };
        Some(Interpolated {
            depth: over_w(&|corner| corner.position[2]).here,
            uv: [u, v],
            steps: [0, 1].map(|axis| [step(axis, 0), step(axis, 1)]),
            color: [r, g, b, a],
        })
    }

    /// Weighs each corner's value by the area between the pixel's centre and the opposite edge.
    fn linear(&self, values: [f64; 3], at: [i64; 2]) -> Linear {
        let places = self
            .snapped
            .map(|corner| [0, 1].map(|axis| corner[axis] as f64 / 256.0 - (at[axis] as f64 + 0.5)));
        let (mut area, mut sum, mut slopes) = (0.0, 0.0, [0.0; 2]);
        for (corner, value) in values.into_iter().enumerate() {
            let ([x0, y0], [x1, y1]) = (places[(corner + 1) % 3], places[(corner + 2) % 3]);
            area += x0 * y1 - x1 * y0;
            sum += value * (x0 * y1 - x1 * y0);
            slopes = [slopes[0] + value * (y0 - y1), slopes[1] + value * (x1 - x0)];
        }
        let slopes = slopes.map(|slope| slope / area);
        // The library may start from anywhere in the triangle's box.
        let largest = |values: [f64; 3]| values.map(f64::abs).into_iter().fold(0.0, f64::max);
        let reach = |axis: usize| slopes[axis].abs() * (largest(places.map(|at| at[axis])) + 1.0);
        let error = ROUNDING * (largest(values) + reach(0) + reach(1));
        Linear { here: Estimate { value: sum / area, error }, slopes }
    }
}
