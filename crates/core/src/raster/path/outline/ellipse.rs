//! An ellipse, and the parallel curve that is the inner side of its border.

use super::builder::{EdgeBuilder, Real, between, cross, length, scaled, sum};
use crate::Transform;
use crate::few::Few;

const MAX_HALVINGS: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ellipse {
    pub(crate) center: Real,
    pub(crate) radii: Real,
}

/// The points that lie `inset` within an ellipse, in one quadrant.
struct Parallel {
    /// The major radius, and the minor one.
    radii: Real,
    inset: f64,
    /// From the ellipse's axes to the page.
    transform: Transform,
    tolerance: f64,
}

impl Ellipse {
    /// What maps the unit circle to it.
    pub(super) fn placement(&self) -> Transform {
        Transform { columns: [[self.radii[0], 0.0], [0.0, self.radii[1]], self.center] }
    }

    pub(super) fn trace_inset(
        &self,
        builder: &mut EdgeBuilder<'_, '_, '_>,
        inset: f64,
        tolerance: f64,
    ) {
        let major = usize::from(self.radii[1] > self.radii[0]);
        let radii @ [a, b] = [self.radii[major], self.radii[1 - major]];
        if inset >= b {
            return;
        }
        // Where the ends are tighter than the inset, the two sides meet before them, in a point.
        let sine_squared = ((inset * a / b * (inset * a / b) - b * b) / (a * a - b * b)).max(0.0);
        let start = [1.0 - sine_squared, sine_squared].mapped(libm::sqrt);
        for signs @ [x, y] in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]] {
            let mut columns = [[0.0; 2], [0.0; 2], self.center];
            (columns[0][major], columns[1][1 - major]) = signs.into();
            let transform = *builder.page.transform * Transform { columns };
            let curve = Parallel { radii, inset, transform, tolerance };
            let ends =
                [(start, transform.map([curve.point(start)[0], 0.0])), curve.corner([0.0, 1.0])];
            builder.is_reversed = x != y;
            curve.flatten(builder, ends, 0);
        }
    }
}

impl Parallel {
    /// The point for the cosine and sine of an eccentric angle.
    fn point(&self, [cos, sin]: Real) -> Real {
        let [a, b] = self.radii;
        let share = self.inset / length([b * cos, a * sin]);
        [cos * (a - b * share), sin * (b - a * share)]
    }

    fn corner(&self, direction: Real) -> (Real, Real) {
        (direction, self.transform.map(self.point(direction)))
    }

    /// Halves the curve between two corners until it is flat.
    fn flatten(
        &self,
        builder: &mut EdgeBuilder<'_, '_, '_>,
        [first @ (a, from), last @ (b, to)]: [(Real, Real); 2],
        depth: u32,
    ) {
        let half @ (_, middle) = self.corner(scaled(sum(a, b), 1.0 / length(sum(a, b))));
        let (chord, out) = (between(from, to), between(scaled(sum(from, to), 0.5), middle));
        let (area, span) = (cross(chord, out).abs(), length(chord));
        if depth >= 2 && builder.region.grown(span).misses(&[from, to]) {
            builder.line(from, to);
        } else if depth < 2 || (depth < MAX_HALVINGS && area > 3.0 * self.tolerance * span.max(1.0))
        {
            self.flatten(builder, [first, half], depth + 1);
            self.flatten(builder, [half, last], depth + 1);
        } else {
            // A parabola encloses a third more than the triangle within it.
            let bulged = sum(middle, scaled(out, 1.0 / 3.0));
            builder.line(from, bulged);
            builder.line(bulged, to);
        }
    }
}
