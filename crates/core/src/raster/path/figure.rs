//! The outlines of rounded rectangles and sectors, and their insets for borders.

use core::f64::consts::{FRAC_PI_2, PI, TAU};

use super::edge_builder::{EdgeBuilder, MAX_COORDINATE, Real, real, scaled, sum};
use crate::few::Few;
use crate::{Transform, Vec2};

/// A rectangle whose corners are quarters of an ellipse: also a circle, a line and a capsule.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundedRect {
    /// The point that the sides are counted from. A centre and a size would lose a near side's
    /// digits to a far one.
    pub(super) origin: Real,
    /// The unit vector along its width.
    pub(super) direction: Real,
    /// Its first and last side along that direction, and across it.
    pub(super) sides: [Real; 2],
    pub(super) radii: Real,
}

/// The part of a ring between two angles, clockwise and in radians.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    pub(super) center: Real,
    /// The inner and the outer radius.
    pub(super) radii: Real,
    pub(super) start: f64,
    pub(super) sweep: f64,
    pub(super) has_round_ends: bool,
}

fn perpendicular([x, y]: Real) -> Real {
    [-y, x]
}

fn unit(angle: f64) -> Real {
    let (sin, cos) = libm::sincos(angle);
    [cos, sin]
}

impl RoundedRect {
    pub(super) fn circle(center: Real, radius: f64) -> Self {
        Self::ellipse(center, [radius; 2])
    }

    pub(super) fn ellipse(origin: Real, radii: Real) -> Self {
        Self {
            origin,
            direction: [1.0, 0.0],
            sides: radii.mapped(|radius| [-radius, radius]),
            radii,
        }
    }

    /// The axis-aligned rectangle with these left and right, and top and bottom sides.
    #[inline]
    pub(super) fn between(sides: [Real; 2]) -> Self {
        Self { sides, ..Self::circle([0.0; 2], 0.0) }
    }

    /// The axis-aligned rectangle between two corners.
    #[inline]
    pub(super) fn around(corners: [Vec2; 2]) -> Self {
        let [min, max] = corners.mapped(real);
        Self::between([0, 1].mapped(|axis| [min[axis], max[axis]]))
    }

    /// With each side moved outwards, along its direction and across it.
    #[inline]
    pub(super) fn grown(self, margins: Real) -> Self {
        let grown = |axis: usize| {
            [self.sides[axis][0] - margins[axis], self.sides[axis][1] + margins[axis]]
        };
        Self { sides: [0, 1].mapped(grown), ..self }
    }

    #[inline]
    pub(super) fn half_size(&self) -> Real {
        self.sides.mapped(|[first, last]| (last - first) / 2.0)
    }

    #[inline]
    pub(super) fn center(&self) -> Real {
        let [along, across] = self.sides.mapped(|[first, last]| (first + last) / 2.0);
        sum(
            self.origin,
            sum(scaled(self.direction, along), scaled(perpendicular(self.direction), across)),
        )
    }

    /// Half the size of its bounds, along each axis of the target.
    pub(super) fn extent(&self, transform: &Transform) -> Real {
        let [across, down] = [self.direction, perpendicular(self.direction)]
            .mapped(|axis| transform.map_vector(axis));
        let half_size = self.half_size();
        [0, 1].mapped(|axis| across[axis].abs() * half_size[0] + down[axis].abs() * half_size[1])
    }

    /// Traces the outline clockwise, `inset` smaller on every side.
    pub(super) fn trace(
        &self,
        builder: &mut EdgeBuilder<'_, '_>,
        transform: &Transform,
        inset: f64,
    ) {
        let radii = self.radii.mapped(|radius| (radius - inset).max(0.0));
        let (origin, axes) = (
            transform.map(self.origin),
            [self.direction, perpendicular(self.direction)]
                .mapped(|axis| transform.map_vector(axis)),
        );
        let mut sides = self.grown([-inset; 2]).sides;
        if builder.is_cut {
            sides = within_range(sides, radii, Transform { columns: [axes[0], axes[1], origin] });
        }
        if !(sides[0][0] < sides[0][1] && sides[1][0] < sides[1][1]) {
            return;
        }
        // Where the corners' centres lie on each axis.
        let [across, down] = [0, 1].mapped(|axis| {
            let [first, last] = sides[axis];
            [first + radii[axis], last - radii[axis]].mapped(|at| scaled(axes[axis], at))
        });
        let [right, below] = [0, 1].mapped(|axis| scaled(axes[axis], radii[axis]));
        let offsets = [right, below, scaled(right, -1.0), scaled(below, -1.0)];
        let centers = [[1, 1], [0, 1], [0, 0], [1, 0]]
            .mapped(|[x, y]: [usize; 2]| sum(origin, sum(across[x], down[y])));
        let curve = (radii != [0.0; 2]).then(|| builder.curve(FRAC_PI_2, [right, below]));
        for corner in 0..4 {
            let next = (corner + 1) % 4;
            let [start, end] =
                [centers[corner], centers[next]].mapped(|center| sum(center, offsets[next]));
            if let Some(curve) = curve {
                let bulged = [corner, next].mapped(|at| scaled(offsets[at], curve.bulge));
                builder.arc(curve, centers[corner], bulged);
                if centers[corner] == centers[next] {
                    continue;
                }
                builder.line(sum(centers[corner], bulged[1]), start);
                builder.line(end, sum(centers[next], bulged[1]));
            }
            builder.line(start, end);
        }
    }
}

/// Brings sides that lie far beyond [`MAX_COORDINATE`] nearer, where adding a width to them still counts.
#[cold]
fn within_range(sides: [Real; 2], radii: Real, placed: Transform) -> [Real; 2] {
    let Some(Transform { columns: [across, down, middle] }) = placed.inverse() else {
        return sides;
    };
    [0, 1].mapped(|axis| {
        let limit = 2.0
            * (f64::from(MAX_COORDINATE) * (across[axis].abs() + down[axis].abs()) + radii[axis]);
        sides[axis].mapped(|side| side.max(middle[axis] - limit).min(middle[axis] + limit))
    })
}

/// Joins lines and circular arcs into one outline.
struct OutlineBuilder<'a, 't, 'b> {
    builder: &'a mut EdgeBuilder<'t, 'b>,
    transform: &'a Transform,
    /// The outline's first point and its latest.
    ends: Option<[Real; 2]>,
}

impl OutlineBuilder<'_, '_, '_> {
    fn line_to(&mut self, to: Real) {
        let [first, last] = self.ends.unwrap_or([to; 2]);
        self.builder.line(last, to);
        self.ends = Some([first, to]);
    }

    fn arc(&mut self, center: Real, radius: f64, start: f64, sweep: f64) {
        let (center, pieces) = (self.transform.map(center), (sweep.abs() / FRAC_PI_2) as u32 + 1);
        let (step, transform) = (sweep / f64::from(pieces), self.transform);
        let offset = |piece: u32| {
            transform.map_vector(scaled(unit(start + step * f64::from(piece)), radius))
        };
        let curve = self.builder.curve(
            step.abs(),
            [[radius, 0.0], [0.0, radius]].mapped(|axis| transform.map_vector(axis)),
        );
        let mut from = offset(0);
        self.line_to(sum(center, from));
        self.line_to(sum(center, scaled(from, curve.bulge)));
        for to in (1..=pieces).map(offset) {
            self.builder.arc(
                curve,
                center,
                [from, to].mapped(|offset| scaled(offset, curve.bulge)),
            );
            from = to;
        }
        self.ends = self.ends.map(|[first, _]| [first, sum(center, scaled(from, curve.bulge))]);
        self.line_to(sum(center, from));
    }
}

impl Sector {
    /// Traces the outline clockwise, `inset` smaller on every side.
    pub(super) fn trace(
        &self,
        builder: &mut EdgeBuilder<'_, '_>,
        transform: &Transform,
        inset: f64,
    ) {
        let Self { center, start, sweep, .. } = *self;
        let (inner, outer) = (self.radii[0] + inset, self.radii[1] - inset);
        if sweep >= TAU {
            let hole = if self.radii[0] > 0.0 { inner } else { 0.0 };
            for radius in [outer, hole].into_iter().filter(|_| hole < outer) {
                RoundedRect::circle(center, radius).trace(builder, transform, 0.0);
                builder.is_reversed ^= true;
            }
            return;
        }
        if inner >= outer {
            return;
        }
        let mut outline = OutlineBuilder { builder, transform, ends: None };
        if self.has_round_ends {
            let cap = |angle: f64| sum(center, scaled(unit(angle), (inner + outer) / 2.0));
            outline.arc(center, outer, start, sweep);
            outline.arc(cap(start + sweep), (outer - inner) / 2.0, start + sweep, PI);
            outline.arc(center, inner, start + sweep, -sweep);
            outline.arc(cap(start), (outer - inner) / 2.0, start + PI, PI);
        } else {
            // The straight sides move inwards, and so cut more off a smaller circle.
            let lost = |radius: f64| if inset > 0.0 { libm::asin(inset / radius) } else { 0.0 };
            if 2.0 * lost(outer) >= sweep {
                return;
            }
            outline.arc(center, outer, start + lost(outer), sweep - 2.0 * lost(outer));
            match sweep - 2.0 * lost(inner) {
                left @ 0.0.. => outline.arc(center, inner, start + sweep - lost(inner), -left),
                _ => {
                    let apex = scaled(unit(start + sweep / 2.0), inset / libm::sin(sweep / 2.0));
                    outline.line_to(transform.map(sum(center, apex)));
                }
            }
        }
        if let Some([first, _]) = outline.ends {
            outline.line_to(first);
        }
    }
}
