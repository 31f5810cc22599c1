//! The outlines of polygons, and their mitred insets for borders.

use super::contours::{Contours, Side, cross, sides};
use super::edge_builder::{EdgeBuilder, Real, real, scaled, sum};
use super::figure::RoundedRect;
use crate::few::Few;
use crate::{Transform, Vec2};

/// Whether what lies within `margin` of an extent may overlap a band. A closed outline that does
/// not leaves every winding there as it is.
fn overlaps_band(
    builder: &EdgeBuilder<'_, '_>,
    transform: &Transform,
    margin: f64,
) -> impl Fn([Vec2; 2]) -> bool + use<> {
    let ([first, last], transform) =
        (builder.ends.mapped(|end| [end.x, end.y].mapped(f64::from)), *transform);
    move |extent| {
        let hull = RoundedRect::around(extent).grown([margin; 2]);
        let (center, half_size) = (transform.map(hull.center()), hull.extent(&transform));
        let slack = |axis: usize| 1.0 + half_size[axis] * (1.0 + 1e-9);
        (0..2).all(|axis| {
            center[axis] + slack(axis) > first[axis] && center[axis] - slack(axis) < last[axis]
        })
    }
}

impl Contours<'_> {
    pub(super) fn trace(&self, builder: &mut EdgeBuilder<'_, '_>, transform: &Transform) {
        let [top, bottom] = builder.ends.mapped(|end| f64::from(end.y));
        for (number, corners) in self.among(overlaps_band(builder, transform, 0.0)) {
            let Some(mut from) = corners.last().map(|&last| transform.map(real(last))) else {
                continue;
            };
            builder.is_reversed = self.needs_orienting() && self.inside(number) < 0;
            for to in corners.iter().map(|&to| transform.map(real(to))) {
                if ((from[1] > top) | (to[1] > top)) & ((from[1] < bottom) | (to[1] < bottom)) {
                    builder.line(from, to);
                }
                from = to;
            }
        }
    }

    /// Traces edges that have moved inwards. What they enclose clockwise is the inside; where they
    /// have passed each other they run the other way.
    pub(super) fn trace_inset(
        &self,
        builder: &mut EdgeBuilder<'_, '_>,
        transform: &Transform,
        inset: f64,
    ) {
        let is_mirrored = builder.is_reversed;
        for (number, corners) in self.among(overlaps_band(builder, transform, 2.0 * inset)) {
            let (inside, count) = (f64::from(self.inside(number)), sides(corners).count());
            if inside == 0.0 {
                continue;
            }
            builder.is_reversed = is_mirrored != (inside < 0.0);
            let (mut window, mut ends) = ([Side::default(); 4], None);
            for (seen, side) in sides(corners).cycle().take(count + 3).enumerate() {
                window = [window[1], window[2], window[3], side];
                for to in join(&window, inside, inset).into_iter().flatten().filter(|_| seen >= 3) {
                    let to = transform.map(to);
                    let [first, last] = ends.unwrap_or([to; 2]);
                    builder.line(last, to);
                    ends = Some([first, to]);
                }
            }
            if let Some([first, last]) = ends {
                builder.line(last, first);
            }
        }
    }
}

/// The inset corners that join the middle two of four sides.
fn join(sides: &[Side; 4], inside: f64, inset: f64) -> [Option<Real>; 3] {
    let cosine =
        |a: &Side, b: &Side| a.direction[0] * b.direction[0] + a.direction[1] * b.direction[1];
    // What a mitre takes from the length of both its sides, or adds if it is negative.
    let taken = |at: usize| {
        let [a, b] = [&sides[at], &sides[at + 1]];
        inset * inside * cross(a.direction, b.direction) / (1.0 + cosine(a, b)).max(1e-12)
    };
    let [_, before, after, _] = sides;
    let moved = |side: &Side, along: f64| {
        let [x, y] = side.direction;
        Some(sum(before.end, sum(scaled([-y, x], inside * inset), scaled(side.direction, along))))
    };
    let fits = |side: &Side, other: usize| taken(1) + taken(other).max(0.0) <= side.length;
    match taken(1) {
        ..=0.0 if cosine(before, after) < -0.5 => {
            [moved(before, inset), moved(after, -inset), None]
        }
        taken if taken <= 0.0 || (fits(before, 0) && fits(after, 2)) => {
            [moved(before, -taken), None, None]
        }
        _ => [moved(before, 0.0), Some(before.end), moved(after, 0.0)],
    }
}
