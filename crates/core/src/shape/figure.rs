//! The outlines of figures that have a formula, and those that lie a border's width inside them.

use core::f64::consts::{FRAC_PI_2, PI, TAU};

use super::tracer::{Real, Tracer, real, scaled, sum};
use crate::few::Few;
use crate::{Transform, Vec2};

/// A rectangle whose corners are quarters of an ellipse: also a circle, a line and a capsule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slab {
    pub(super) center: Real,
    /// The unit vector along its width.
    pub(super) direction: Real,
    pub(super) half_size: Real,
    pub(super) radii: Real,
}

/// The part of a ring between two angles, clockwise and in radians.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    pub(super) center: Real,
    /// The inner and the outer.
    pub(super) radii: Real,
    pub(super) start: f64,
    pub(super) sweep: f64,
    pub(super) has_round_ends: bool,
}

fn turned([x, y]: Real) -> Real {
    [-y, x]
}

fn unit(angle: f64) -> Real {
    let (sin, cos) = libm::sincos(angle);
    [cos, sin]
}

impl Slab {
    pub(super) fn circle(center: Real, radius: f64) -> Self {
        Self { center, direction: [1.0, 0.0], half_size: [radius; 2], radii: [radius; 2] }
    }

    /// The upright rectangle between two corners.
    #[inline]
    pub(super) fn around(corners: [Vec2; 2]) -> Self {
        let [least, most] = corners.mapped(real);
        Self {
            half_size: scaled(sum(most, scaled(least, -1.0)), 0.5),
            ..Self::circle(scaled(sum(least, most), 0.5), 0.0)
        }
    }

    /// How far it reaches from its centre along each axis of the target.
    pub(super) fn extent(&self, transform: &Transform) -> Real {
        let [across, down] =
            [self.direction, turned(self.direction)].mapped(|axis| transform.turn(axis));
        [0, 1].mapped(|axis| {
            across[axis].abs() * self.half_size[0] + down[axis].abs() * self.half_size[1]
        })
    }

    /// Traces it clockwise, `inset` smaller on every side.
    pub(super) fn trace(&self, tracer: &mut Tracer<'_, '_>, transform: &Transform, inset: f64) {
        let half_size = self.half_size.mapped(|half| half - inset);
        if !(half_size[0] > 0.0 && half_size[1] > 0.0) {
            return;
        }
        let radii = self.radii.mapped(|radius| (radius - inset).max(0.0));
        let (center, axes) = (
            transform.map(self.center),
            [self.direction, turned(self.direction)].mapped(|axis| transform.turn(axis)),
        );
        let [across, down] =
            [0, 1].mapped(|axis| scaled(axes[axis], half_size[axis] - radii[axis]));
        let [right, below] = [0, 1].mapped(|axis| scaled(axes[axis], radii[axis]));
        let offsets = [right, below, scaled(right, -1.0), scaled(below, -1.0)];
        let centers = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
            .mapped(|[x, y]| sum(center, sum(scaled(across, x), scaled(down, y))));
        let curve = (radii != [0.0; 2]).then(|| tracer.curve(FRAC_PI_2, [right, below]));
        for corner in 0..4 {
            let next = (corner + 1) % 4;
            let [start, end] =
                [centers[corner], centers[next]].mapped(|center| sum(center, offsets[next]));
            if let Some(curve) = curve {
                let bulged = [corner, next].mapped(|at| scaled(offsets[at], curve.bulge));
                tracer.arc(curve, centers[corner], bulged);
                if centers[corner] == centers[next] {
                    continue;
                }
                tracer.line(sum(centers[corner], bulged[1]), start);
                tracer.line(end, sum(centers[next], bulged[1]));
            }
            tracer.line(start, end);
        }
    }
}

/// Joins lines and circular arcs into one outline.
struct Pen<'a, 't, 'b> {
    tracer: &'a mut Tracer<'t, 'b>,
    transform: &'a Transform,
    /// Its first point and its latest.
    ends: Option<[Real; 2]>,
}

impl Pen<'_, '_, '_> {
    fn line_to(&mut self, to: Real) {
        let [first, last] = self.ends.unwrap_or([to; 2]);
        self.tracer.line(last, to);
        self.ends = Some([first, to]);
    }

    fn arc(&mut self, center: Real, radius: f64, start: f64, sweep: f64) {
        let (center, pieces) = (self.transform.map(center), (sweep.abs() / FRAC_PI_2) as u32 + 1);
        let (step, transform) = (sweep / f64::from(pieces), self.transform);
        let offset =
            |piece: u32| transform.turn(scaled(unit(start + step * f64::from(piece)), radius));
        let curve = self
            .tracer
            .curve(step.abs(), [[radius, 0.0], [0.0, radius]].mapped(|axis| transform.turn(axis)));
        let mut from = offset(0);
        self.line_to(sum(center, from));
        self.line_to(sum(center, scaled(from, curve.bulge)));
        for to in (1..=pieces).map(offset) {
            self.tracer.arc(curve, center, [from, to].mapped(|offset| scaled(offset, curve.bulge)));
            from = to;
        }
        self.ends = self.ends.map(|[first, _]| [first, sum(center, scaled(from, curve.bulge))]);
        self.line_to(sum(center, from));
    }
}

impl Sector {
    /// Traces it clockwise, `inset` smaller on every side.
    pub(super) fn trace(&self, tracer: &mut Tracer<'_, '_>, transform: &Transform, inset: f64) {
        let Self { center, start, sweep, .. } = *self;
        let (inner, outer) = (self.radii[0] + inset, self.radii[1] - inset);
        if sweep >= TAU {
            let hole = if self.radii[0] > 0.0 { inner } else { 0.0 };
            for radius in [outer, hole].into_iter().filter(|_| hole < outer) {
                Slab::circle(center, radius).trace(tracer, transform, 0.0);
                tracer.is_reversed ^= true;
            }
            return;
        }
        if inner >= outer {
            return;
        }
        let mut pen = Pen { tracer, transform, ends: None };
        if self.has_round_ends {
            let cap = |angle: f64| sum(center, scaled(unit(angle), (inner + outer) / 2.0));
            pen.arc(center, outer, start, sweep);
            pen.arc(cap(start + sweep), (outer - inner) / 2.0, start + sweep, PI);
            pen.arc(center, inner, start + sweep, -sweep);
            pen.arc(cap(start), (outer - inner) / 2.0, start + PI, PI);
        } else {
            // The straight sides move inwards, and so cut more off a smaller circle.
            let lost = |radius: f64| if inset > 0.0 { libm::asin(inset / radius) } else { 0.0 };
            if 2.0 * lost(outer) >= sweep {
                return;
            }
            pen.arc(center, outer, start + lost(outer), sweep - 2.0 * lost(outer));
            match sweep - 2.0 * lost(inner) {
                left @ 0.0.. => pen.arc(center, inner, start + sweep - lost(inner), -left),
                _ => {
                    let apex = scaled(unit(start + sweep / 2.0), inset / libm::sin(sweep / 2.0));
                    pen.line_to(transform.map(sum(center, apex)));
                }
            }
        }
        if let Some([first, _]) = pen.ends {
            pen.line_to(first);
        }
    }
}
