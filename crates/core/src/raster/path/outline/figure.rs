//! The outlines of rounded rectangles and sectors, as lines and circular arcs, and their offsets.

use core::f64::consts::{FRAC_PI_2, PI, TAU};

use super::builder::{Real, real, scaled, sum};
use crate::few::Few;
use crate::{Transform, Vec2};

/// Takes the closed contours of a figure.
pub(super) trait FigureSink {
    /// Begins a contour, if none is open.
    fn line_to(&mut self, to: Real);

    /// Goes by a line to an arc of at most a quarter turn, and along it. Its ends are unit vectors.
    fn arc(&mut self, center: Real, radius: f64, ends: [Real; 2], angle: f64);

    fn close(&mut self);

    /// Makes the contours from here on wind the other way.
    fn reverse(&mut self) {}

    /// An arc of any length, clockwise from an angle.
    fn sweep(&mut self, center: Real, radius: f64, start: f64, sweep: f64) {
        let pieces = (sweep.abs() / FRAC_PI_2) as u32 + 1;
        let (step, mut from) = (sweep / f64::from(pieces), unit(start));
        for to in (1..=pieces).map(|piece| unit(start + step * f64::from(piece))) {
            self.arc(center, radius, [from, to], step.abs());
            from = to;
        }
    }
}

/// A rectangle whose corners are quarters of circles: also a circle, a line and a capsule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundedRect {
    /// The point that the sides are counted from. A centre and a size would lose a near side's
    /// digits to a far one.
    pub(crate) origin: Real,
    /// The unit vector along its width.
    pub(crate) direction: Real,
    /// Its first and last side along that direction, and across it.
    pub(crate) sides: [Real; 2],
    /// Clockwise from the top left.
    pub(crate) radii: [f64; 4],
}

/// The part of a ring between two angles, clockwise and in radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    pub(crate) center: Real,
    /// The inner and the outer radius.
    pub(crate) radii: Real,
    pub(crate) start: f64,
    pub(crate) sweep: f64,
    pub(crate) has_round_ends: bool,
}

#[inline(always)]
fn perpendicular([x, y]: Real) -> Real {
    [-y, x]
}

fn unit(angle: f64) -> Real {
    let (sin, cos) = libm::sincos(angle);
    [cos, sin]
}

impl RoundedRect {
    #[inline]
    pub(crate) fn circle(origin: Real, radius: f64) -> Self {
        Self { origin, direction: [1.0, 0.0], sides: [[-radius, radius]; 2], radii: [radius; 4] }
    }

    /// The axis-aligned rectangle with this top left corner.
    #[inline]
    pub(crate) fn at([left, top]: Real, [width, height]: Real) -> Self {
        Self { sides: [[left, left + width], [top, top + height]], ..Self::circle([0.0; 2], 0.0) }
    }

    /// The axis-aligned rectangle between two corners.
    #[inline]
    pub(crate) fn around(corners: [Vec2; 2]) -> Self {
        let [min, max] = corners.mapped(real);
        Self { sides: [0, 1].mapped(|axis| [min[axis], max[axis]]), ..Self::circle([0.0; 2], 0.0) }
    }

    /// With these corners, or smaller ones if they do not fit.
    #[inline]
    pub(crate) fn rounded(self, radii @ [a, b, c, d]: [f64; 4]) -> Self {
        let [width, height] = scaled(self.half_size(), 2.0);
        let greater = |a: f64, b: f64| if a < b { b } else { a };
        let (across, down) = (greater(a + b, c + d), greater(a + d, b + c));
        // Dividing first gives exactly half a side, if the radii are all alike.
        let (side, needed) =
            if width * down < height * across { (width, across) } else { (height, down) };
        Self {
            radii: if needed > side {
                radii.mapped(|radius| radius / needed * side)
            } else {
                radii
            },
            ..self
        }
    }

    /// With each side moved outwards, along its direction and across it.
    #[inline]
    pub(crate) fn grown(self, margins: Real) -> Self {
        let grown = |axis: usize| {
            [self.sides[axis][0] - margins[axis], self.sides[axis][1] + margins[axis]]
        };
        Self { sides: [0, 1].mapped(grown), ..self }
    }

    /// With its outline moved outwards. Sharp corners get the radius `sharp`.
    #[inline]
    pub(crate) fn offset(self, distance: f64, sharp: f64) -> Self {
        let radii = self
            .radii
            .mapped(|radius| if radius > 0.0 { (radius + distance).max(0.0) } else { sharp });
        self.grown([distance; 2]).rounded(radii)
    }

    #[inline]
    pub(crate) fn half_size(&self) -> Real {
        self.sides.mapped(|[first, last]| (last - first) / 2.0)
    }

    #[inline]
    pub(crate) fn has_area(&self) -> bool {
        (self.sides[0][0] < self.sides[0][1]) & (self.sides[1][0] < self.sides[1][1])
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn point(&self, [along, across]: Real) -> Real {
        sum(
            self.origin,
            sum(scaled(self.direction, along), scaled(perpendicular(self.direction), across)),
        )
    }

    #[inline]
    pub(crate) fn center(&self) -> Real {
        self.point(self.sides.mapped(|[first, last]| (first + last) / 2.0))
    }

    /// Half the size of its bounds, along each axis of the target.
    #[inline]
    pub(crate) fn extent(&self, transform: &Transform) -> Real {
        let [across, down] = [self.direction, perpendicular(self.direction)]
            .mapped(|axis| transform.map_vector(axis));
        let half_size = self.half_size();
        [0, 1].mapped(|axis| across[axis].abs() * half_size[0] + down[axis].abs() * half_size[1])
    }

    /// Brings sides that lie very far from a page nearer, where adding a width to them still counts.
    #[cold]
    pub(super) fn within_range(self, transform: &Transform) -> Self {
        let placed =
            Transform { columns: [self.direction, perpendicular(self.direction), self.origin] };
        let Some(Transform { columns: [across, down, middle] }) = (*transform * placed).inverse()
        else {
            return self;
        };
        let radius = self.radii.iter().fold(0.0, |a, &b| b.max(a));
        let sides = [0, 1].mapped(|axis| {
            let limit = 2.0 * (1e6 * (across[axis].abs() + down[axis].abs()) + radius);
            self.sides[axis].mapped(|side| side.max(middle[axis] - limit).min(middle[axis] + limit))
        });
        Self { sides, ..self }
    }

    /// Traces it clockwise, from where SVG begins: a rectangle's top, or a circle's right.
    #[inline(always)]
    pub(super) fn trace(&self, sink: &mut impl FigureSink) {
        let [[left, right], [top, bottom]] = self.sides;
        if !self.has_area() {
            return;
        }
        if self.radii == [0.0; 4] {
            for corner in [[left, top], [right, top], [right, bottom], [left, bottom]] {
                sink.line_to(self.point(corner));
            }
            return sink.close();
        }
        let [a, b, c, d] = self.radii;
        let centers = [
            [left + a, top + a],
            [right - b, top + b],
            [right - c, bottom - c],
            [left + d, bottom - d],
        ];
        let (along, across) = (self.direction, perpendicular(self.direction));
        let axes = [scaled(along, -1.0), scaled(across, -1.0), along, across];
        let first = if centers[0] == centers[2] && centers[1] == centers[3] {
            2
        } else {
            sink.line_to(sum(self.point(centers[0]), scaled(axes[1], a)));
            1
        };
        for corner in (first..first + 4).map(|corner| corner % 4) {
            sink.arc(
                self.point(centers[corner]),
                self.radii[corner],
                [axes[corner], axes[(corner + 1) % 4]],
                FRAC_PI_2,
            );
        }
        sink.close();
    }
}

impl Sector {
    /// Traces the outline clockwise, `inset` smaller on every side.
    pub(super) fn trace(&self, sink: &mut impl FigureSink, inset: f64) {
        let Self { center, start, sweep, .. } = *self;
        let (inner, outer) = (self.radii[0] + inset, self.radii[1] - inset);
        if sweep >= TAU {
            let hole = if self.radii[0] > 0.0 { inner } else { 0.0 };
            for radius in [outer, hole].into_iter().filter(|_| hole < outer) {
                RoundedRect::circle(center, radius).trace(sink);
                sink.reverse();
            }
            return;
        }
        if inner >= outer {
            return;
        }
        if self.has_round_ends {
            let cap = |angle: f64| sum(center, scaled(unit(angle), (inner + outer) / 2.0));
            sink.sweep(center, outer, start, sweep);
            sink.sweep(cap(start + sweep), (outer - inner) / 2.0, start + sweep, PI);
            sink.sweep(center, inner, start + sweep, -sweep);
            sink.sweep(cap(start), (outer - inner) / 2.0, start + PI, PI);
        } else {
            // The straight sides move inwards, and so cut more off a smaller circle.
            let lost = |radius: f64| if inset > 0.0 { libm::asin(inset / radius) } else { 0.0 };
            if 2.0 * lost(outer) >= sweep {
                return;
            }
            sink.sweep(center, outer, start + lost(outer), sweep - 2.0 * lost(outer));
            match sweep - 2.0 * lost(inner) {
                left @ 0.0.. => sink.sweep(center, inner, start + sweep - lost(inner), -left),
                _ => sink.line_to(sum(
                    center,
                    scaled(unit(start + sweep / 2.0), inset / libm::sin(sweep / 2.0)),
                )),
            }
        }
        sink.close();
    }
}
