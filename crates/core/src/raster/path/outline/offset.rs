//! The stroker's second half: offsetting a polyline to both sides, a vector of vertices at a time.
//!
//! The outline runs forwards on the left and backwards on the right. On the inside of a turn, the two
//! offset lines are cut where they cross. If either is too short for that, the outline goes by way of
//! the vertex instead. It then folds over itself, and the stroker says how much.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::builder::{Page, Region, real};
use super::filler::{Filler, load_points};
use super::orientation::Side;
use super::walk::{PolylineSink, Vertex};
use crate::few::Few;
use crate::raster::path::edges::LANES;
use crate::raster::path::stroke::MAX_MITRE;
use crate::simd::{Clamp, Lanes};
use crate::{Cap, Join, Stroke, Vec2};

/// How far a join or a cap may stray, in pixels.
const TOLERANCE: f32 = 0.06;
const MAX_HALVINGS: u32 = 8;

/// What a point is to the stroke, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Role(pub(super) i32);

impl Role {
    /// It only gives the next point, or the one before, a direction.
    pub(super) const NEIGHBOR: Self = Self(0);
    /// A line leaves it.
    pub(super) const START: Self = Self(1);
    /// A line comes to it.
    pub(super) const END: Self = Self(2);
    const SMOOTH: Self = Self(4);
    /// Its join may cut only half of that line. The two joins of a contour's first line then stay
    /// apart; if all the joins of a closed one overlapped, they would cut a hole.
    pub(super) const SHORT_BEFORE: Self = Self(8);
    pub(super) const SHORT_AFTER: Self = Self(16);

    #[inline(always)]
    pub(super) fn of(vertex: Vertex) -> Self {
        Self(
            Self::START.0 | Self::END.0 | if vertex == Vertex::Smooth { Self::SMOOTH.0 } else { 0 },
        )
    }
}

/// What tells whether a stroke's signed areas are good enough.
#[derive(Clone, Copy, Default)]
pub(super) struct Folds {
    /// Its length, and how much of that folds over, in sixteenths of a pixel.
    length: u64,
    folded: u64,
    lines: u64,
    caps: u64,
}

impl Folds {
    /// For a stroke that is so many pixels wide.
    pub(super) fn matter(&self, width: f64, cap: Cap) -> bool {
        // A cap often lies on another line, as in an icon, and then its outline counts as folded.
        let caps = if cap == Cap::Butt || self.lines < 2 {
            0.0
        } else {
            self.caps as f64 * 24.0 * width.min(3.0)
        };
        // A fold adds less than half a pixel of ink along its length, so this allows about 1%. Beside
        // a wide stroke it would still show as a hard edge.
        self.folded as f64 + caps > self.length as f64 * 0.03 * width.min(3.0)
    }
}

/// A stroke's settings, in the shape's own units.
pub(super) struct Offsets {
    pub(super) radius: f32,
    /// The pixels that a unit may become.
    scale: f32,
    /// Lines no longer than this are left out.
    pub(super) shortest: f32,
    /// The least square of the sum of two directions at which a corner is mitred, and a smooth vertex.
    mitred: [f32; 2],
    /// Whether the other corners are round, rather than bevelled.
    has_round_joins: bool,
    pub(super) cap: Cap,
    /// How far the sides go on past an end.
    overhang: f32,
    /// A join that cuts more from its lines counts as a fold.
    longest_cut: f32,
}

/// A vector of points or directions.
#[derive(Clone, Copy)]
struct Points<S: Lanes>(f32x8<S>, f32x8<S>);

impl<S: Lanes> Points<S> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn plus(self, other: Self, factor: f32x8<S>) -> Self {
        Self(self.0 + other.0 * factor, self.1 + other.1 * factor)
    }

    #[inline(always)]
    fn left(self) -> Self {
        Self(self.1, -self.0)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn or_if(self, mask: mask32x8<S>, other: Self) -> Self {
        Self(mask.select(other.0, self.0), mask.select(other.1, self.1))
    }

    /// Each lane's predecessor, where these come before `next`.
    #[inline(always)]
    fn before(self, next: Self) -> Self {
        Self(self.0.slide::<7>(next.0), self.1.slide::<7>(next.1))
    }

    #[inline(always)]
    fn get(self, lane: usize) -> Vec2 {
        Vec2::new(self.0[lane], self.1[lane])
    }
}

impl Offsets {
    /// For what lies `inset` within a stroke.
    #[inline]
    pub(super) fn of_stroke(stroke: &Stroke<'_>, inset: f32, scale: f32) -> Self {
        let radius = stroke.width / 2.0 - inset;
        let limit = if stroke.join == Join::Miter { stroke.miter_limit } else { 1.0 };
        let overhang = match stroke.cap {
            Cap::Butt => -inset,
            Cap::Round => 0.0,
            Cap::Square => radius,
        };
        Self {
            has_round_joins: stroke.join == Join::Round,
            cap: stroke.cap,
            overhang,
            longest_cut: if stroke.dashes.is_empty() { f32::MAX } else { stroke.width },
            ..Self::new(radius, limit, scale)
        }
    }

    /// With mitres up to a limit, and round joins beyond it.
    #[inline]
    pub(super) fn new(radius: f32, limit: f32, scale: f32) -> Self {
        // A mitre that is as good as round is the cheapest join.
        let flat = (1.0 + TOLERANCE / (radius * scale)).min(1.25);
        let mitred = [limit.min(MAX_MITRE).max(flat), flat].map(|limit| 4.0 / (limit * limit));
        Self {
            radius,
            scale,
            shortest: 1.0 / 128.0 / scale,
            mitred,
            has_round_joins: true,
            cap: Cap::Butt,
            overhang: 0.0,
            longest_cut: f32::MAX,
        }
    }

    /// Makes the sides that lead to each point from the third to `count`, and its join or cap. The
    /// slices go on for a vector more.
    #[inline(always)]
    pub(super) fn make_edges<S: Lanes>(
        &self,
        simd: S,
        (points, roles, count): (&[[f32; 2]], &[i32], usize),
        side: Option<Side>,
        lines: &mut Filler<'_, '_, '_, '_>,
        folds: &mut Folds,
    ) {
        let splat = |value: f32| f32x8::splat(simd, value);
        let [has_left, has_right] =
            [Side::Left, Side::Right].map(|own| side.is_none_or(|side| side == own));
        let (has_left, has_right) =
            (mask32x8::splat(simd, has_left), mask32x8::splat(simd, has_right));
        let (zero, radius, none) =
            (Points(splat(0.0), splat(0.0)), splat(self.radius), i32x8::splat(simd, 0));
        // Those of the vector before.
        let (mut directions, mut lengths, mut exits, mut old_roles) =
            (zero, zero.0, [zero; 2], none);
        let (mut total, mut folded) = (none, none);
        for first in (0..count).step_by(LANES) {
            let (at, next) =
                (load_points(simd, &points[first..]), load_points(simd, &points[first + 1..]));
            let (at, step) = (Points(at.0, at.1), Points(next.0 - at.0, next.1 - at.1));
            // Scaled first, so that no square overflows.
            let size = step.0.abs().greater(step.1.abs()).greater(1e-30);
            let step = Points(step.0 * (splat(1.0) / size), step.1 * (splat(1.0) / size));
            let norm = (step.0 * step.0 + step.1 * step.1).sqrt().greater(0.5);
            let (after, length_after) =
                (Points(step.0 * (splat(1.0) / norm), step.1 * (splat(1.0) / norm)), size * norm);
            let (before, length_before) =
                (directions.before(after), lengths.slide::<7>(length_after));
            (directions, lengths) = (after, length_after);

            let role = i32x8::from_slice(simd, &roles[first..][..LANES]);
            macro_rules! has {
                ($roles:expr, $role:ident) => {
                    ($roles & Role::$role.0).simd_eq(Role::$role.0)
                };
            }
            let number = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + first as i32;
            let is_due = number.simd_gt(1) & number.simd_lt(count as i32);
            let (is_start, is_end) =
                (has!(role, START) & !has!(role, END), has!(role, END) & !has!(role, START));
            let is_reached = is_due & has!(role, END) & has!(old_roles.slide::<7>(role), START);
            let is_join = is_reached & !is_end;
            old_roles = role;
            let (before, after) = (before.or_if(is_start, after), after.or_if(is_end, before));
            let overhang = is_start
                .select(splat(-self.overhang), is_end.select(splat(self.overhang), splat(0.0)));
            let center = at.plus(after, overhang);

            let both = Points(before.0 + after.0, before.1 + after.1);
            let (square, cross) =
                (both.0 * both.0 + both.1 * both.1, before.0 * after.1 - before.1 * after.0);
            let (stretch, turns_right) = (splat(2.0) / square.greater(1e-9), cross.simd_ge(0.0));
            let is_mitred = square
                .simd_ge(has!(role, SMOOTH).select(splat(self.mitred[1]), splat(self.mitred[0])));
            let shorter = (length_before * has!(role, SHORT_BEFORE).select(splat(0.5), splat(1.0)))
                .lesser(length_after * has!(role, SHORT_AFTER).select(splat(0.5), splat(1.0)));
            let cut = cross.abs() * radius * stretch.greater(1.0);
            let is_straight = is_start | is_end;
            let crosses = is_straight
                | (cut.simd_le(shorter.greater(TOLERANCE / self.scale))
                    & square.simd_gt(4.0 / (MAX_MITRE * MAX_MITRE)));
            let is_mitred = is_mitred | is_straight;

            // Where each side comes to the vertex, and where it leaves.
            let mut ends = [[zero; 2]; 2];
            for (ends, (offset, is_outer)) in
                ends.iter_mut().zip([(radius, turns_right), (-radius, !turns_right)])
            {
                let (meet, meeting) = (
                    (is_outer & is_mitred) | (!is_outer & crosses),
                    center.plus(both.left(), offset * stretch),
                );
                *ends = [
                    center.plus(before.left(), offset).or_if(meet, meeting),
                    center.plus(after.left(), offset).or_if(meet, meeting),
                ];
            }
            let [left, right] = ends;
            let starts = [exits[0].before(left[1]), exits[1].before(right[1])];
            exits = [left[1], right[1]];

            let outer =
                [right[1].or_if(turns_right, left[0]), right[0].or_if(turns_right, left[1])];
            let outer = [
                outer[0].or_if(is_start, right[1]).or_if(is_end, left[0]),
                outer[1].or_if(is_start, left[1]).or_if(is_end, right[0]),
            ];
            let inner =
                [left[0].or_if(turns_right, right[1]), left[1].or_if(turns_right, right[0])];
            let is_cap = is_due & is_start | is_reached & is_end;
            let is_open =
                is_join & !is_mitred & (turns_right & has_left | !turns_right & has_right);
            let is_folded =
                is_join & !crosses & (turns_right & has_right | !turns_right & has_left);
            let is_round = is_cap & mask32x8::splat(simd, self.cap == Cap::Round)
                | is_open & (has!(role, SMOOTH) | mask32x8::splat(simd, self.has_round_joins));
            let edges = [
                (starts[0], left[0], is_reached & has_left),
                (right[0], starts[1], is_reached & has_right),
                (outer[0], outer[1], (is_cap | is_open) & !is_round),
                (inner[0], at, is_folded),
                (at, inner[1], is_folded),
            ];
            for (from, to, live) in &edges {
                if live.to_bitmask() != 0 {
                    lines.builder.lines([from.0, from.1, to.0, to.1], *live);
                }
            }
            let mut round = is_round.to_bitmask();
            while round != 0 {
                let lane = round.trailing_zeros() as usize % LANES;
                lines.move_to(outer[0].get(lane));
                self.arc(lines, at.get(lane), [outer[0].get(lane), outer[1].get(lane)], 0);
                round &= round - 1;
            }
            let sixteenths =
                |length: f32x8<S>| (length * (16.0 * self.scale)).lesser(1e6).to_int::<i32x8<S>>();
            total += is_reached.select(sixteenths(length_before), none);
            folds.lines += u64::from(is_reached.to_bitmask().count_ones());
            folds.caps += u64::from(is_cap.to_bitmask().count_ones());
            // A long cut spares a solid stroke an overlap, but separate dashes there still have it.
            let overlaps = is_folded | is_join & cut.simd_gt(self.longest_cut);
            if overlaps.to_bitmask() != 0 {
                // Its two sides add ink while they are within a pixel of each other.
                let near = splat(0.35 / self.scale) / cross.abs().greater(1e-9);
                folded += overlaps
                    .select(sixteenths(length_before.lesser(length_after).lesser(near)), none);
            }
        }
        folds.length += total.reduce_sum() as u64;
        folds.folded += folded.reduce_sum() as u64;
    }

    /// Goes clockwise round a centre, by halving an arc of at most half a turn.
    fn arc(
        &self,
        lines: &mut Filler<'_, '_, '_, '_>,
        center: Vec2,
        [from, to]: [Vec2; 2],
        depth: u32,
    ) {
        let chord = (to - from) / self.radius;
        let square = chord.dot(chord);
        if square > 1e-12 && square < 1e6 {
            let outwards = chord.left() * (self.radius / libm::sqrtf(square));
            // Most of a vast arc lies off the page. It stays within its ends and where their tangents meet.
            if let page @ Page { is_cut: true, .. } = lines.builder.page
                && square < 0.2
            {
                let hull = [from, to, center + outwards * (1.0 + square / 7.0)];
                if Region::PAGE.misses(&hull.mapped(|at| page.transform.map(real(at)))) {
                    return lines.line_to(to, Vertex::Smooth);
                }
            }
            if depth < MAX_HALVINGS
                && (square > 2.1 || square * self.radius * self.scale > 24.0 * TOLERANCE)
            {
                self.arc(lines, center, [from, center + outwards], depth + 1);
                return self.arc(lines, center, [center + outwards, to], depth + 1);
            }
            // So far out, the two lines enclose the arc's area.
            lines.line_to(
                center + outwards * (1.0 + square.min(2.1) * (1.0 / 19.0)),
                Vertex::Smooth,
            );
        }
        lines.line_to(to, Vertex::Smooth);
    }

    /// A straight dash with both its caps, or a dot.
    pub(super) fn bar(
        &self,
        lines: &mut Filler<'_, '_, '_, '_>,
        [from, to]: [Vec2; 2],
        direction: Vec2,
    ) {
        if self.cap == Cap::Butt && (to - from).dot(direction) <= -2.0 * self.overhang {
            return;
        }
        let (overhang, left) = (direction * self.overhang, direction.left() * self.radius);
        let (from, to) = (from - overhang, to + overhang);
        lines.move_to(from + left);
        for (center, ends) in [(to, [to + left, to - left]), (from, [from - left, from + left])] {
            lines.line_to(ends[0], Vertex::Corner);
            match self.cap {
                Cap::Round => self.arc(lines, center, ends, 0),
                Cap::Butt | Cap::Square => lines.line_to(ends[1], Vertex::Corner),
            }
        }
    }
}
