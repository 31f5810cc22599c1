//! A gradient's geometry: each pixel's place along the stops, in `f32`.
//!
//! A pixel is mapped to coordinates in which its gradient is simple. Each is an affine function of
//! the pixel's distance from an anchor near the gradient, which keeps the floats small.

use core::f32::consts::TAU;

use fearless_simd::prelude::*;

use crate::few::Few;
use crate::paint::Geometry;
use crate::simd::Lanes;
use crate::{Address, Gradient, Point, Vec2};

/// A pixel that has no place gets NaN.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) kind: Kind,
    anchor: Point,
    u: Coordinate,
    v: Coordinate,
    w: Coordinate,
    address: Address,
}

/// How a place follows from the coordinates `u`, `v` and `w`.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// It is `u`.
    Linear,
    /// It is `w` plus the length of `u` and `v`. All along a row, `v` is the same.
    Radial,
    /// A radial gradient whose focus is near its circle, or outside it.
    Focal(Cone),
    /// It is the angle of `u` and `v`.
    Conic,
}

#[derive(Clone, Copy)]
struct Coordinate {
    across: f32,
    down: f32,
    at_anchor: f32,
}

/// A two-point conical gradient. The circle of place `t` has its centre at `t * axis`, and the
/// radius `radius + t * growth`.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    axis: [f32; 2],
    radius: f32,
    growth: f32,
    /// The square of the axis less that of the growth: negative if the circles are nested.
    openness: f32,
}

/// The starts of spans: their columns from the anchor, and what their rows add to `u`, `v` and `w`.
pub(in crate::shader) struct Starts<S: Lanes> {
    columns: S::i32s,
    of_rows: [S::f32s; 3],
}

/// The lanes' columns from the anchor, and what each column and their row add to `u`, `v` and `w`.
pub(in crate::shader) struct Row<S: Lanes> {
    columns: S::i32s,
    across: [f32; 3],
    of_row: [f32; 3],
}

/// A field in the gradient's own coordinates.
struct Frame {
    kind: Kind,
    /// Where `u` and `v` are 0.
    origin: [f64; 2],
    /// What `u`, `v` and `w` gain across and down.
    axes: [[f64; 2]; 3],
    w_at_origin: f64,
}

fn wide(Vec2 { x, y }: Vec2) -> [f64; 2] {
    [x.into(), y.into()]
}

impl Frame {
    #[inline(always)]
    fn new(geometry: Geometry) -> Self {
        let between = |from, to| [0, 1].mapped(|axis| wide(to)[axis] - wide(from)[axis]);
        let frame = |kind, origin, u, v| Self {
            kind,
            origin: wide(origin),
            axes: [u, v, [0.0; 2]],
            w_at_origin: 0.0,
        };
        match geometry {
            Geometry::Linear { from, to } => {
                let [x, y] = between(from, to);
                let scale = 1.0 / (x * x + y * y);
                frame(Kind::Linear, from, [x * scale, y * scale], [0.0; 2])
            }
            Geometry::Radial { from, to } => {
                let (axis, radii) =
                    (between(from.center, to.center), [from.radius, to.radius].mapped(f64::from));
                Self::nested(wide(from.center), axis, radii).unwrap_or_else(|| {
                    let scale = 1.0 / radii[0].max(radii[1]);
                    let cone = Cone::new(
                        axis.mapped(|side| side * scale),
                        radii.mapped(|radius| radius * scale),
                    );
                    frame(Kind::Focal(cone), from.center, [scale, 0.0], [0.0, scale])
                })
            }
            Geometry::Conic { center, start } => {
                let (sin, cos) = start.sin_cos();
                frame(Kind::Conic, center, [cos, sin], [-sin, cos])
            }
        }
    }

    /// For a focus well inside its circle. Measured from the apex, where the radius is 0, the circle of
    /// radius `r` has its centre at `r k`. With `e = 1 - k²`, the one through `p` has
    /// `r e = sqrt((p·k)² + e p²) - p·k`, and that root is the length of two linear functions.
    #[inline(always)]
    fn nested(focus: [f64; 2], axis: [f64; 2], [first, last]: [f64; 2]) -> Option<Self> {
        let rate = 1.0 / (last - first);
        let [x, y] = axis.mapped(|side| side * rate);
        let (e, upright) = (1.0 - x * x - y * y, 1.0 - y * y);
        // With less, the difference would cancel too many digits.
        (rate > 0.0 && e > 0.05).then(|| {
            let (scale, slant) = (rate / e, rate / (e * libm::sqrt(upright)));
            Self {
                kind: Kind::Radial,
                origin: [focus[0] - x * first, focus[1] - y * first],
                axes: [
                    [upright * slant, x * y * slant],
                    [0.0, libm::sqrt(e) * slant],
                    [-x * scale, -y * scale],
                ],
                w_at_origin: -first * rate,
            }
        })
    }
}

impl Field {
    /// `None` if the gradient's transform has no inverse.
    #[inline(always)]
    pub(super) fn new(gradient: &Gradient<'_>) -> Option<Self> {
        let Frame { mut kind, mut origin, mut axes, w_at_origin } = Frame::new(gradient.geometry);
        if let Some(transform) = gradient.transform {
            let [across, down, _] = transform.inverse()?.columns;
            origin = transform.map(origin);
            axes = axes.mapped(|[x, y]| [across, down].mapped(|step| x * step[0] + y * step[1]));
            if let (Kind::Radial, [[a, b], [c, d], w]) = (kind, axes) {
                // A rotation keeps lengths, and this one takes the column out of `v`.
                let length = libm::sqrt(a * a + c * c);
                axes = [[length, (a * b + c * d) / length], [0.0, (a * d - b * c) / length], w];
            }
        }
        let anchor = origin.mapped(|at| (at as i32).clamp(-1 << 24, 1 << 24));
        let [x, y] = [0, 1].mapped(|axis| f64::from(anchor[axis]) + 0.5 - origin[axis]);
        let coordinate = |[across, down]: [f64; 2], at_origin: f64| Coordinate {
            across: across as f32,
            down: down as f32,
            at_anchor: (across * x + down * y + at_origin) as f32,
        };
        let (mut u, v, w) =
            (coordinate(axes[0], 0.0), coordinate(axes[1], 0.0), coordinate(axes[2], w_at_origin));
        let mut address = gradient.address;
        // A gradient of no length is all past its end.
        if !(u.across + u.down + v.down).is_finite() {
            (kind, u) = (Kind::Linear, Coordinate { across: 0.0, down: 0.0, at_anchor: 2.0 });
            address = if address == Address::Transparent { address } else { Address::Clamp };
        }
        Some(Self { kind, anchor: Point::new(anchor[0], anchor[1]), u, v, w, address })
    }

    /// Whether some pixels have no place.
    #[inline]
    pub(super) fn has_clear_surround(&self) -> bool {
        self.address == Address::Transparent
            || matches!(self.kind, Kind::Focal(cone) if !cone.is_nested())
    }

    /// Whether all of a column has one place.
    #[inline]
    pub(super) fn is_horizontal(&self) -> bool {
        matches!(self.kind, Kind::Linear) && self.u.down == 0.0
    }

    /// Whether all of a row has one place.
    #[inline]
    pub(super) fn is_vertical(&self) -> bool {
        matches!(self.kind, Kind::Linear) && self.u.across == 0.0
    }

    #[inline(always)]
    pub(super) fn starts<S: Lanes>(&self, [x, y]: [S::i32s; 2]) -> Starts<S> {
        let y: S::f32s = (y - self.anchor.y).to_float();
        let of_rows = [self.u, self.v, self.w].mapped(
            #[inline(always)]
            |own| y * own.down + own.at_anchor,
        );
        Starts { columns: x - self.anchor.x, of_rows }
    }

    #[inline(always)]
    pub(super) fn row<S: Lanes>(&self, simd: S, starts: &Starts<S>, lane: usize) -> Row<S> {
        Row {
            columns: simd.lane_numbers() + starts.columns[lane],
            across: [self.u.across, self.v.across, self.w.across],
            of_row: [0, 1, 2].mapped(
                #[inline(always)]
                |at| starts.of_rows[at][lane],
            ),
        }
    }

    /// The next places of a row. A caller that knows the kind passes it as a constant.
    #[inline(always)]
    pub(super) fn places<S: Lanes>(&self, simd: S, kind: Kind, row: &mut Row<S>) -> S::f32s {
        let x: S::f32s = row.columns.to_float();
        row.columns += S::i32s::LEN as i32;
        let [u, v, w] = [0, 1, 2].mapped(
            #[inline(always)]
            |at| x * row.across[at] + row.of_row[at],
        );
        match kind {
            Kind::Linear => u,
            Kind::Radial => (u * u + row.of_row[1] * row.of_row[1]).sqrt() + w,
            Kind::Focal(cone) => cone.places(simd, u, v),
            Kind::Conic => turns(simd, u, v),
        }
    }

    /// Applies the tile mode. Clamping is left to the ramp.
    #[inline(always)]
    pub(super) fn fold<S: Lanes>(&self, simd: S, places: &mut [S::f32s]) {
        // Floats this large are even, so adding it rounds to the nearest even number.
        const EVEN: f32 = (3 << 23) as f32;
        if self.address == Address::Clamp {
            return;
        }
        for place in places {
            *place = match self.address {
                Address::Wrap => *place - place.floor(),
                Address::Mirror => (*place - (*place + EVEN - EVEN)).abs(),
                _ => (place.simd_ge(0.0) & place.simd_le(1.0))
                    .select(*place, S::f32s::splat(simd, f32::NAN)),
            };
        }
    }
}

impl Cone {
    fn new([x, y]: [f64; 2], [first, last]: [f64; 2]) -> Self {
        let (length, growth) = (x * x + y * y, last - first);
        let openness = length - growth * growth;
        // A focus that is meant to lie on the circle misses it by a rounding, to either side.
        let openness = if openness.abs() < 1e-6 * length { 0.0 } else { openness as f32 };
        Self { axis: [x as f32, y as f32], radius: first as f32, growth: growth as f32, openness }
    }

    fn is_nested(self) -> bool {
        self.openness < 0.0
    }

    /// The greatest place whose circle passes through a point, and has no negative radius.
    #[inline(always)]
    fn places<S: Lanes>(self, simd: S, u: S::f32s, v: S::f32s) -> S::f32s {
        let Self { axis: [x, y], radius, growth, openness: a } = self;
        // The roots of `a t² - 2 b t + c`, in the form that cancels no digits.
        let (b, c) = (u * x + v * y + radius * growth, u * u + v * v - radius * radius);
        let mut discriminant = b * b - c * a;
        if self.is_nested() {
            discriminant = simd.at_least(discriminant, 0.0);
        }
        let sum = b + discriminant.sqrt().copysign(b);
        let (first, second) = (sum / a, c / sum);
        if self.is_nested() {
            // One root always has a radius, which rounding must not take away.
            return if growth > 0.0 {
                first.max_precise(second)
            } else {
                first.min_precise(second)
            };
        }
        let [first, second] = [first, second].mapped(
            #[inline(always)]
            |root| {
                let exists = (root * growth + radius).simd_ge(0.0) & root.abs().simd_le(f32::MAX);
                exists.select(root, S::f32s::splat(simd, f32::NAN))
            },
        );
        first.max_precise(second)
    }
}

/// The angle of a point, from 0 to 1. The arctangent is Hastings' polynomial, within 1e-5 radians.
#[inline(always)]
fn turns<S: Lanes>(simd: S, u: S::f32s, v: S::f32s) -> S::f32s {
    let is_steep = v.abs().simd_gt(u.abs());
    let tangent = simd.at_least((is_steep.select(u, v) / is_steep.select(v, u)).abs(), 0.0);
    let square = tangent * tangent;
    let mut series = S::f32s::splat(simd, 0.020_835_1 / TAU);
    for term in [-0.085_133, 0.180_141, -0.330_299_5, 0.999_866] {
        series = series * square + term / TAU;
    }
    let octant = series * tangent;
    let quadrant = is_steep.select(S::f32s::splat(simd, 0.25) - octant, octant);
    let half = u.simd_lt(0.0).select(S::f32s::splat(simd, 0.5) - quadrant, quadrant);
    v.simd_lt(0.0).select(S::f32s::splat(simd, 1.0) - half, half)
}
