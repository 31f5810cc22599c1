//! The outlines of polygons, and those that lie a border's width inside them.

use super::FillRule;
use super::tracer::{Real, Tracer, scaled, sum};
use crate::{Transform, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Polygon<'a> {
    contours: &'a [&'a [Vec2]],
    rule: FillRule,
    /// A bit for each of the first contours that has the inside on its left.
    backwards: u64,
}

fn real(Vec2 { x, y }: Vec2) -> Real {
    [x.into(), y.into()]
}

/// Each edge's two ends, beginning with the one that closes the contour.
fn edges(corners: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    corners.iter().scan(corners.last(), |last, to| Some([*last.replace(to)?, *to]))
}

fn cross(a: Real, b: Real) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn between(from: Real, to: Real) -> Real {
    sum(to, scaled(from, -1.0))
}

/// An edge that has a length.
#[derive(Clone, Copy, Default)]
struct Side {
    end: Real,
    direction: Real,
    length: f64,
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = Side> + Clone {
    edges(corners).filter(|[from, to]| from != to).map(|[from, to]| {
        let (end, offset @ [x, y]) = (real(to), between(real(from), real(to)));
        let length = libm::sqrt(x * x + y * y);
        Side { end, direction: scaled(offset, 1.0 / length), length }
    })
}

impl<'a> Polygon<'a> {
    #[inline]
    pub(super) fn new(contours: &'a [&'a [Vec2]], rule: FillRule) -> Self {
        let mut polygon = Self { contours, rule, backwards: 0 };
        // Where two contours share a pixel, their areas must have the signs that their nesting gives.
        if rule == FillRule::EvenOdd && (2..=64).contains(&contours.len()) {
            let is_backwards = |number: &usize| polygon.inside(*number) < 0.0;
            polygon.backwards =
                (0..contours.len()).filter(is_backwards).map(|number| 1 << number).sum();
        }
        polygon
    }

    /// The least and the greatest coordinates, unless one is not finite.
    #[inline]
    pub(super) fn extent(contours: &[&[Vec2]]) -> Option<[Real; 2]> {
        let (mut least, mut most, mut all) = ([f32::MAX; 2], [f32::MIN; 2], 0.0);
        for &Vec2 { x, y } in contours.iter().copied().flatten() {
            for (axis, value) in [x, y].into_iter().enumerate() {
                least[axis] = if value < least[axis] { value } else { least[axis] };
                most[axis] = if value > most[axis] { value } else { most[axis] };
            }
            all += x * 0.0 + y * 0.0;
        }
        (all == 0.0 && least[0] <= most[0]).then(|| [least, most].map(|at| at.map(f64::from)))
    }

    pub(super) fn trace(&self, tracer: &mut Tracer<'_, '_>, transform: &Transform) {
        let [top, bottom] = tracer.ends.map(|end| f64::from(end.y));
        for (number, corners) in self.contours.iter().enumerate() {
            let Some(mut from) = corners.last().map(|&last| transform.map(real(last))) else {
                continue;
            };
            tracer.is_reversed = self.backwards.unbounded_shr(number as u32) & 1 == 1;
            for to in corners.iter().map(|&to| transform.map(real(to))) {
                if ((from[1] > top) | (to[1] > top)) & ((from[1] < bottom) | (to[1] < bottom)) {
                    tracer.line(from, to);
                }
                from = to;
            }
        }
    }

    /// 1 if the inside is on a contour's right, -1 if on its left, and 0 if on both sides.
    fn inside(&self, number: usize) -> f64 {
        let corners = self.contours[number];
        let Some(Side { end, direction: along @ [x, y], length }) = sides(corners).next() else {
            return 0.0;
        };
        let area: f64 = edges(corners)
            .map(|edge| edge.map(|at| between(end, real(at))))
            .map(|[a, b]| cross(a, b))
            .sum();
        let own = if area < 0.0 { -1 } else { 1 };
        // Just within it, so that a contour which touches it there does not count.
        let probe = sum(
            end,
            sum(scaled(along, -length / 2.0), scaled([-y, x], f64::from(own) * length * 1e-6)),
        );
        let others = self.contours.iter().enumerate().filter(|&(other, _)| other != number);
        let around: i64 = others
            .flat_map(|(_, corners)| edges(corners))
            .map(|edge| {
                let [a, b] = edge.map(|at| between(probe, real(at)));
                let downwards = i64::from(b[1] > 0.0) - i64::from(a[1] > 0.0);
                if cross(a, b) * downwards as f64 > 0.0 { downwards } else { 0 }
            })
            .sum();
        let is_filled = |winding: i64| {
            if self.rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
        };
        f64::from(
            own * (i32::from(is_filled(around + i64::from(own))) - i32::from(is_filled(around))),
        )
    }

    /// Traces edges that have moved inwards. What they enclose clockwise is the inside; where they
    /// have passed each other they run the other way.
    pub(super) fn trace_inset(
        &self,
        tracer: &mut Tracer<'_, '_>,
        transform: &Transform,
        inset: f64,
    ) {
        let is_mirrored = tracer.is_reversed;
        for (number, corners) in self.contours.iter().enumerate() {
            let (inside, count) = (self.inside(number), sides(corners).count());
            if inside == 0.0 {
                continue;
            }
            tracer.is_reversed = is_mirrored != (inside < 0.0);
            let (mut window, mut ends) = ([Side::default(); 4], None);
            for (seen, side) in sides(corners).cycle().take(count + 3).enumerate() {
                window = [window[1], window[2], window[3], side];
                for to in join(&window, inside, inset).into_iter().flatten().filter(|_| seen >= 3) {
                    let to = transform.map(to);
                    let [first, last] = ends.unwrap_or([to; 2]);
                    tracer.line(last, to);
                    ends = Some([first, to]);
                }
            }
            if let Some([first, last]) = ends {
                tracer.line(last, first);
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
