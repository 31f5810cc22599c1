//! The edge builder: clips lines and flattens arcs into the fixed-point edges of one band.

use core::hint::select_unpredictable;

use super::arc::ArcFlattener;
use super::cells::Band;
use super::edges::{Edge, FINE_BITS, Fine};
use crate::few::Few;
use crate::simd::Scratch;
use crate::{Point, Vec2};

/// A position or an offset, in pixels.
pub(super) type Real = [f64; 2];

/// Shapes are clipped this many pixels from the origin.
pub(super) const MAX_COORDINATE: i32 = 1_000_000;

#[inline]
pub(super) fn real(at: impl Into<Vec2>) -> Real {
    let Vec2 { x, y } = at.into();
    [x.into(), y.into()]
}

#[inline(always)]
pub(crate) fn sum(a: Real, b: Real) -> Real {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(crate) fn scaled([x, y]: Real, factor: f64) -> Real {
    [x * factor, y * factor]
}

pub(super) struct EdgeBuilder<'a, 'b> {
    pub(super) band: &'a mut Band<'b>,
    /// Which of the band's outlines is traced.
    pub(super) plane: usize,
    /// The band's corner, and the one opposite.
    pub(super) ends: [Point; 2],
    /// The area by which edges may miss a curve within one pixel.
    pub(super) tolerance: f64,
    /// Whether a pixel is only inside or outside, as its centre is.
    pub(super) is_aliased: bool,
    /// Whether the shape goes past [`MAX_COORDINATE`].
    pub(super) is_cut: bool,
    /// Whether edges are taken backwards.
    pub(super) is_reversed: bool,
    pub(super) memory: &'a mut EdgeBuffers,
}

/// What edge builders keep from band to band.
#[derive(Default)]
pub(super) struct EdgeBuffers {
    edges: Scratch<Edge, 32>,
    /// Each band asks for the same flatteners, in the same order.
    flatteners: Scratch<ArcFlattener, 8>,
    pub(super) flatteners_used: usize,
}

/// One of a builder's flatteners.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    number: usize,
    /// What the offsets of an arc's ends are to be multiplied by.
    pub(super) bulge: f64,
}

impl EdgeBuilder<'_, '_> {
    /// Converts to fixed point. Adding so large a number leaves the nearest integer in the lowest bits.
    #[inline(always)]
    fn snap(&self, [x, y]: Real) -> Fine {
        const LARGE: f64 = (3_u64 << (51 - FINE_BITS)) as f64;
        let fine = |value: f64, corner: i32| {
            ((value + LARGE).to_bits() as i32).wrapping_sub(corner << FINE_BITS)
        };
        [fine(x, self.ends[0].x), fine(y, self.ends[0].y)]
    }

    #[inline(always)]
    pub(super) fn line(&mut self, from: Real, to: Real) {
        match self.is_cut {
            false => self.edge(self.snap(from), self.snap(to)),
            true => self.cut_line(from, to),
        }
    }

    /// An edge that goes up adds a winding on its right.
    #[inline(always)]
    fn edge(&mut self, from: Fine, to: Fine) {
        let is_up = to[1] < from[1];
        let (upper, lower) = select_unpredictable(is_up, (to, from), (from, to));
        if upper[1].max(0) < lower[1].min((self.ends[1].y - self.ends[0].y) << FINE_BITS) {
            self.memory.edges.push(Edge {
                upper,
                lower,
                sign: 2 * i32::from(is_up != self.is_reversed) - 1,
            });
            if self.memory.edges.is_full() {
                self.flush();
            }
        }
    }

    /// Adds the edges that wait.
    #[inline(never)]
    pub(super) fn flush(&mut self) {
        match self.is_aliased {
            true => self.band.add_crossings(self.plane, &self.memory.edges),
            false => self.band.add_areas(self.plane, &self.memory.edges),
        }
        self.memory.edges.clear();
    }

    /// Clips a line: what lies beside the square of [`MAX_COORDINATE`] runs along its side instead.
    #[cold]
    fn cut_line(&mut self, from: Real, to: Real) {
        // The ends are sorted, so that a line is clipped alike in both directions.
        let major = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let (is_swapped, limit) = (to[major] < from[major], f64::from(MAX_COORDINATE));
        let (first, last) = if is_swapped { (to, from) } else { (from, to) };
        let mut corners = [first, last, last, last, last, last];
        for (corner, (axis, side)) in
            corners[1..].iter_mut().zip([(0, -limit), (0, limit), (1, -limit), (1, limit)])
        {
            if (first[axis] < side) != (last[axis] < side) {
                // A share of the length would lose the digits that place the crossing.
                let other = 1 - axis;
                let cross = first[other] * last[axis] - last[other] * first[axis];
                corner[other] =
                    (cross + side * (last[other] - first[other])) / (last[axis] - first[axis]);
                corner[axis] = side;
            }
        }
        corners[1..5].sort_unstable_by(|a, b| a[major].total_cmp(&b[major]));
        let corners = corners.map(|at| self.snap(at.mapped(|value| value.max(-limit).min(limit))));
        for pair in corners.windows(2) {
            self.edge(pair[usize::from(is_swapped)], pair[usize::from(!is_swapped)]);
        }
    }

    /// A flattener for arcs of an angle of at most a quarter turn, on an ellipse with these two
    /// conjugate radii.
    pub(super) fn curve(&mut self, angle: f64, radii: [Real; 2]) -> Curve {
        let EdgeBuffers { flatteners, flatteners_used, .. } = self.memory;
        if *flatteners_used == flatteners.len() {
            flatteners.push(ArcFlattener::new(angle, radii, self.tolerance, self.is_aliased));
        }
        *flatteners_used += 1;
        Curve { number: *flatteners_used - 1, bulge: flatteners[*flatteners_used - 1].bulge }
    }

    /// The arc between two offsets from a centre, which have bulged and are the curve's angle apart.
    pub(super) fn arc(&mut self, curve: Curve, center: Real, offsets: [Real; 2]) {
        let flattener = self.memory.flatteners[curve.number];
        self.arc_part(&flattener, center, 0, offsets);
    }

    fn arc_part(
        &mut self,
        flattener: &ArcFlattener,
        center: Real,
        depth: usize,
        [a, b]: [Real; 2],
    ) {
        // The arc lies between its ends and the point where their tangents meet.
        let factor = flattener.middle(depth);
        let middle = scaled(sum(a, b), factor);
        let corners @ [from, to, _] =
            [a, b, scaled(middle, 2.0 * factor)].mapped(|offset| sum(center, offset));
        let fold = |axis: usize, is_kept: fn(&f64, &f64) -> bool| {
            corners.iter().fold(
                from[axis],
                |best, at| if is_kept(&best, &at[axis]) { best } else { at[axis] },
            )
        };
        let [first, last] = self.ends.mapped(|end| [end.x, end.y].mapped(f64::from));
        if (fold(1, f64::gt) < first[1])
            | (fold(1, f64::lt) > last[1])
            | (fold(0, f64::lt) > last[0])
        {
            return;
        }
        if fold(0, f64::gt) < first[0] {
            return self.line(from, to);
        }
        if depth < flattener.halvings {
            self.arc_part(flattener, center, depth + 1, [a, middle]);
            return self.arc_part(flattener, center, depth + 1, [middle, b]);
        }
        let (mut last, weights) = (from, flattener.weights());
        for (&of_a, &of_b) in weights.iter().rev().zip(weights) {
            let corner = sum(center, sum(scaled(a, of_a), scaled(b, of_b)));
            self.line(last, corner);
            last = corner;
        }
        self.line(last, to);
    }
}
