//! Flattening an elliptical arc into straight edges, by halving and then uniform subdivision.

use super::builder::{EdgeBuilder, Real, scaled, sum};
use crate::few::Few;

/// The most edges that an arc is divided into at once. A longer one is halved first, so that the
/// halves which miss the band cost nothing.
const MAX_EDGES: usize = 8;
const MAX_HALVINGS: usize = 20;

/// How arcs of one angle and size are divided.
#[derive(Clone, Copy)]
pub(super) struct ArcFlattener {
    /// The first few factors that [`middle`](Self::middle) gives.
    middles: [f64; 4],
    angle: f64,
    halvings: usize,
    weights: [f64; MAX_EDGES + 1],
    edges: usize,
    /// Corners lie this much outside the curve, so that the edges enclose the same area.
    pub(super) bulge: f64,
}

/// A Taylor series, for at most an eighth of a turn. It is the same on every CPU, as `libm` is, and
/// takes no call.
#[inline(always)]
fn cosine(angle: f64) -> f64 {
    let square = angle * angle;
    [1.0 / 182.0, 1.0 / 132.0, 1.0 / 90.0, 1.0 / 56.0, 1.0 / 30.0, 1.0 / 12.0, 0.5]
        .iter()
        .fold(1.0, |rest, term| 1.0 - square * term * rest)
}

impl ArcFlattener {
    /// For at most a quarter turn of an ellipse with these two conjugate radii. `tolerance` is the
    /// area by which edges may miss it within a pixel.
    pub(super) fn new(
        angle: f64,
        [[a, b], [c, d]]: [Real; 2],
        tolerance: f64,
        is_aliased: bool,
    ) -> Self {
        // Edges of an angle t stray by up to r t^2 / 12, and cut off pieces of area r^2 t^3 / 62.
        let length = |x: f64, y: f64| libm::sqrt(x * x + y * y);
        let radius = (length(a + d, b - c) + length(a - d, b + c)) / 2.0;
        let by_distance = libm::sqrt(radius * (1.5 / 12.0) / tolerance);
        let by_area = libm::cbrtf(((a * d - b * c).abs() / (62.0 * tolerance)) as f32);
        let density = if is_aliased { by_distance } else { by_distance.min(by_area.into()) };
        let needed = ((angle * density) as usize).clamp(1, (MAX_EDGES << MAX_HALVINGS) - 1);
        let halvings = (needed / MAX_EDGES).checked_ilog2().map_or(0, |log| log as usize + 1);
        let (edges, mut middles) = ((needed >> halvings) + 1, [0.0; _]);
        for (depth, middle) in middles.iter_mut().enumerate().take(halvings + 1) {
            *middle = middle_of(angle, depth);
        }
        // The sines of multiples of an edge's angle, in any unit.
        let step = angle / (edges << halvings) as f64;
        let (twice_cosine, mut weights) = (2.0 * cosine(step), [0.0; _]);
        weights[1] = 1.0;
        for at in 2..=edges {
            weights[at] = twice_cosine * weights[at - 1] - weights[at - 2];
        }
        let (unit, square) = (1.0 / weights[edges], step * step);
        let bulge = 1.0 + square * (1.0 / 12.0 + square * (1.0 / 160.0));
        Self {
            middles,
            angle,
            halvings,
            weights: weights.map(|weight| weight * unit),
            edges,
            bulge,
        }
    }

    /// The arc between two offsets from a centre, which have bulged, after so many halvings.
    pub(super) fn flatten(
        &self,
        builder: &mut EdgeBuilder<'_, '_, '_>,
        center: Real,
        depth: usize,
        [a, b]: [Real; 2],
    ) {
        // The arc lies between its ends and the point where their tangents meet.
        let factor = self.middle(depth);
        let middle = scaled(sum(a, b), factor);
        let hull @ [from, to, _] =
            [a, b, scaled(middle, 2.0 * factor)].mapped(|offset| sum(center, offset));
        if builder.region.misses(&hull) {
            return builder.line(from, to);
        }
        if depth < self.halvings {
            self.flatten(builder, center, depth + 1, [a, middle]);
            return self.flatten(builder, center, depth + 1, [middle, b]);
        }
        let (mut last, weights) = (from, self.weights());
        for (&of_a, &of_b) in weights.iter().rev().zip(weights) {
            let corner = sum(center, sum(scaled(a, of_a), scaled(b, of_b)));
            builder.line(last, corner);
            last = corner;
        }
        builder.line(last, to);
    }

    /// What the sum of an arc's ends is multiplied by to give its middle, after so many halvings.
    #[inline(always)]
    fn middle(&self, depth: usize) -> f64 {
        self.middles.get(depth).copied().unwrap_or_else(|| middle_of(self.angle, depth))
    }

    /// The weight of a leaf arc's end in each inner corner. Reversed, these are the weights of its
    /// start.
    #[inline(always)]
    fn weights(&self) -> &[f64] {
        &self.weights[1..self.edges]
    }
}

#[inline(always)]
fn middle_of(angle: f64, depth: usize) -> f64 {
    0.5 / cosine(angle / f64::from(2 << depth))
}
