//! From lines and arcs at any place to the edges that a band of cells takes.

use super::cells::{Cells, FINE_BITS, Fine};
use crate::Point;

/// A place or an offset, in pixels.
pub(super) type Real = [f64; 2];

/// Shapes are cut this many pixels from the origin.
pub(super) const REACH: i32 = 1 << 21;

/// How far a curve may stray from the edges that stand for it, in pixels, to either side.
const TOLERANCE: f64 = 1.0 / 384.0;

/// The most edges that an arc is divided into at once. A longer one is halved first, so that the
/// halves which miss the band cost nothing.
const MOST_EDGES: usize = 8;
const MOST_HALVINGS: usize = 20;

#[inline(always)]
pub(super) fn sum(a: Real, b: Real) -> Real {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(super) fn scaled([x, y]: Real, factor: f64) -> Real {
    [x * factor, y * factor]
}

pub(super) struct Tracer<'a> {
    pub(super) cells: Cells<'a>,
    /// The band's corner, and the one opposite.
    pub(super) ends: [Point; 2],
    /// Whether the shape goes past [`REACH`].
    pub(super) is_cut: bool,
    /// Whether edges are taken backwards.
    pub(super) is_reversed: bool,
}

/// How arcs of one angle and size are divided.
pub(super) struct Bend {
    /// For each halving, what the sum of an arc's ends is multiplied by to give its middle.
    middles: [f64; MOST_HALVINGS + 1],
    halvings: usize,
    /// What each corner of the last arcs takes of their end.
    weights: [f64; MOST_EDGES + 1],
    edges: usize,
    /// Corners lie this much outside the curve, so that edges stray as far to either side.
    bulge: f64,
}

/// For at most an eighth of a turn. It is the same on every CPU, as `libm` is, and takes no call.
#[inline(always)]
fn cosine(angle: f64) -> f64 {
    let square = angle * angle;
    [1.0 / 182.0, 1.0 / 132.0, 1.0 / 90.0, 1.0 / 56.0, 1.0 / 30.0, 1.0 / 12.0, 0.5]
        .iter()
        .fold(1.0, |rest, term| 1.0 - square * term * rest)
}

impl Bend {
    /// For an angle of at most a quarter turn, on an ellipse with these two conjugate radii.
    pub(super) fn new(mut angle: f64, [[a, b], [c, d]]: [Real; 2]) -> Self {
        let length = |x: f64, y: f64| libm::sqrt(x * x + y * y);
        let radius = (length(a + d, b - c) + length(a - d, b + c)) / 2.0;
        let needed = (angle * libm::sqrt(radius / (16.0 * TOLERANCE))) as usize;
        let needed = needed.min((MOST_EDGES << MOST_HALVINGS) - 1);
        let halvings = (needed / MOST_EDGES).checked_ilog2().map_or(0, |log| log as usize + 1);
        let (edges, mut middles) = ((needed >> halvings) + 1, [0.0; _]);
        for middle in &mut middles[..=halvings] {
            angle /= 2.0;
            *middle = 0.5 / cosine(angle);
        }
        // The sines of multiples of an edge's angle, in any unit.
        let half_step = cosine(angle / edges as f64);
        let (twice_cosine, mut weights) = (4.0 * half_step * half_step - 2.0, [0.0; _]);
        weights[1] = 1.0;
        for at in 2..=edges {
            weights[at] = twice_cosine * weights[at - 1] - weights[at - 2];
        }
        let bulge = 2.0 / (1.0 + half_step);
        let unit = bulge / weights[edges];
        Self { middles, halvings, weights: weights.map(|weight| weight * unit), edges, bulge }
    }
}

impl Tracer<'_> {
    /// Adding so large a number leaves the nearest whole one in the lowest bits.
    #[inline(always)]
    fn snap(&self, [x, y]: Real) -> Fine {
        const LARGE: f64 = (3_u64 << (51 - FINE_BITS)) as f64;
        let fine = |value: f64, corner: i32| {
            (value + LARGE).to_bits().wrapping_sub(LARGE.to_bits()) as i64
                - (i64::from(corner) << FINE_BITS)
        };
        [fine(x, self.ends[0].x), fine(y, self.ends[0].y)]
    }

    #[inline]
    pub(super) fn line(&mut self, from: Real, to: Real) {
        let (from, to) = if self.is_reversed { (to, from) } else { (from, to) };
        match self.is_cut {
            false => self.cells.edge(self.snap(from), self.snap(to)),
            true => self.cut_line(from, to),
        }
    }

    /// What lies beside the square of [`REACH`] runs along its side instead.
    #[cold]
    fn cut_line(&mut self, from: Real, to: Real) {
        // From the end nearer the origin, so that it is exact there and the same in both directions.
        let key = |[x, y]: Real| (x.abs() + y.abs(), x, y);
        let (is_turned, reach) = (key(to) < key(from), f64::from(REACH));
        let (near, far) = if is_turned { (to, from) } else { (from, to) };
        let mut corners = [(0.0, near), (1.0, far), (1.0, far), (1.0, far), (1.0, far), (1.0, far)];
        for (corner, (axis, side)) in
            corners[2..].iter_mut().zip([(0, -reach), (0, reach), (1, -reach), (1, reach)])
        {
            let share = (side - near[axis]) / (far[axis] - near[axis]);
            if 0.0 < share && share < 1.0 {
                *corner = (share, sum(near, scaled(sum(far, scaled(near, -1.0)), share)));
                corner.1[axis] = side;
            }
        }
        corners.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let corners =
            corners.map(|(_, at)| self.snap(at.map(|value| value.max(-reach).min(reach))));
        for pair in corners.windows(2) {
            self.cells.edge(pair[usize::from(is_turned)], pair[usize::from(!is_turned)]);
        }
    }

    /// The arc between two offsets from a centre, which are the bend's angle apart.
    pub(super) fn arc(&mut self, bend: &Bend, center: Real, offsets: [Real; 2]) {
        self.arc_part(bend, center, 0, offsets, offsets.map(|offset| sum(center, offset)));
    }

    fn arc_part(
        &mut self,
        bend: &Bend,
        center: Real,
        depth: usize,
        [a, b]: [Real; 2],
        [from, to]: [Real; 2],
    ) {
        // It lies between its ends and the point where their tangents meet.
        let middle = scaled(sum(a, b), bend.middles[depth]);
        let apex = sum(center, scaled(middle, 2.0 * bend.middles[depth]));
        let is_beyond = |axis: usize, limit: i32, sign: f64| {
            let limit = f64::from(limit) * sign + 1.0 / 64.0;
            (from[axis] * sign > limit) & (to[axis] * sign > limit) & (apex[axis] * sign > limit)
        };
        let [first, last] = self.ends;
        if is_beyond(1, first.y, -1.0) | is_beyond(1, last.y, 1.0) | is_beyond(0, last.x, 1.0) {
            return;
        }
        if is_beyond(0, first.x, -1.0) {
            return self.line(from, to);
        }
        if depth < bend.halvings {
            let corner = sum(center, scaled(middle, bend.bulge));
            self.arc_part(bend, center, depth + 1, [a, middle], [from, corner]);
            return self.arc_part(bend, center, depth + 1, [middle, b], [corner, to]);
        }
        let (mut last, weights) = (from, &bend.weights[1..bend.edges]);
        for (&of_a, &of_b) in weights.iter().rev().zip(weights) {
            let corner = sum(center, sum(scaled(a, of_a), scaled(b, of_b)));
            self.line(last, corner);
            last = corner;
        }
        self.line(last, to);
    }
}
