//! A gradient's geometry: each pixel's place along the stops, in `f32`.
//!
//! A pixel is mapped to coordinates in which its gradient is simple. Each is an affine function of
//! the pixel's distance from an anchor near the gradient, which keeps the floats small.

use core::f32::consts::TAU;

use fearless_simd::prelude::*;

use crate::few::Few;
use crate::paint::{Circle, Geometry};
use crate::shader::fetcher::Fetcher;
use crate::simd::Lanes;
use crate::{Address, Gradient, Point, Transform, Vec2};

/// As a fetcher it gives the bits of each place, or of NaN for a pixel that has none.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(super) kind: Kind,
    anchor: Point,
    u: Coordinate,
    v: Coordinate,
    address: Address,
}

/// How a place follows from the coordinates `u` and `v`.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// It is `u`.
    Linear,
    /// It is their length, and `v` is the same all along a row.
    Radial,
    Focal(Cone),
    /// It is their angle.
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

/// The lanes' columns from the anchor, and what their row adds to `u` and `v`.
pub(in crate::shader) struct Row<S: Lanes> {
    columns: S::i32s,
    u: f32,
    v: f32,
}

fn wide(Vec2 { x, y }: Vec2) -> [f64; 2] {
    [x.into(), y.into()]
}

impl Field {
    /// `None` if the gradient's transform has no inverse.
    #[inline(always)]
    pub(crate) fn new(gradient: &Gradient<'_>) -> Option<Self> {
        let (mut origin, mut kind, mut axes) = Self::axes(gradient.geometry);
        if let Some(transform) = gradient.transform {
            let [across, down, _] = Transform::inverse(transform)?.columns;
            origin = transform.map(origin);
            axes = axes.mapped(|[x, y]| [across, down].mapped(|step| x * step[0] + y * step[1]));
        }
        if let (Kind::Radial, [[a, b], [c, d]]) = (kind, axes)
            && c != 0.0
        {
            // A rotation keeps lengths, and this one takes the column out of `v`.
            let length = libm::sqrt(a * a + c * c);
            axes = [[length, (a * b + c * d) / length], [0.0, (a * d - b * c) / length]];
        }
        let anchor = origin.mapped(|at| (at as i32).clamp(-1 << 24, 1 << 24));
        let [x, y] = [0, 1].mapped(|axis| f64::from(anchor[axis]) + 0.5 - origin[axis]);
        let [mut u, v] = axes.mapped(|[across, down]| Coordinate {
            across: across as f32,
            down: down as f32,
            at_anchor: (across * x + down * y) as f32,
        });
        let mut address = gradient.address;
        // A gradient of no length is all past its end.
        if !(u.across + u.down + v.down).is_finite() {
            (kind, u) = (Kind::Linear, Coordinate { across: 0.0, down: 0.0, at_anchor: 2.0 });
            address = if address == Address::Transparent { address } else { Address::Clamp };
        }
        Some(Self { kind, anchor: Point::new(anchor[0], anchor[1]), u, v, address })
    }

    /// Where `u` and `v` are 0, and the gradient of each.
    #[inline(always)]
    fn axes(geometry: Geometry) -> ([f64; 2], Kind, [[f64; 2]; 2]) {
        let between = |from, to| [0, 1].mapped(|axis| wide(to)[axis] - wide(from)[axis]);
        match geometry {
            Geometry::Linear { from, to } => {
                let [x, y] = between(from, to);
                let scale = 1.0 / (x * x + y * y);
                (wide(from), Kind::Linear, [[x * scale, y * scale], [0.0; 2]])
            }
            Geometry::Radial { from: Circle { center, radius }, to } => {
                let scale = 1.0 / f64::from(radius.max(to.radius));
                let kind = match center == to.center && radius == 0.0 {
                    true => Kind::Radial,
                    false => Kind::Focal(Cone::new(
                        between(center, to.center).mapped(|side| side * scale),
                        [radius, to.radius].mapped(|radius| f64::from(radius) * scale),
                    )),
                };
                (wide(center), kind, [[scale, 0.0], [0.0, scale]])
            }
            Geometry::Conic { center, start } => {
                let (sin, cos) = start.sin_cos();
                (wide(center), Kind::Conic, [[cos, sin], [-sin, cos]])
            }
        }
    }

    /// Whether some pixels have no place.
    #[inline]
    pub(super) fn has_clear_surround(&self) -> bool {
        self.address == Address::Transparent
            || matches!(self.kind, Kind::Focal(cone) if !cone.is_nested())
    }

    /// Whether all of a row has one place.
    #[inline]
    pub(super) fn is_vertical(&self) -> bool {
        matches!(self.kind, Kind::Linear) && self.u.across == 0.0
    }

    /// The next places of a row. A caller that knows the kind passes it as a constant.
    #[inline(always)]
    pub(super) fn places<S: Lanes>(&self, simd: S, kind: Kind, row: &mut Row<S>) -> S::f32s {
        let x: S::f32s = row.columns.to_float();
        row.columns += S::i32s::LEN as i32;
        let u = x * self.u.across + row.u;
        let place = match kind {
            Kind::Linear => u,
            Kind::Radial => (u * u + row.v * row.v).sqrt(),
            Kind::Focal(cone) => cone.places(simd, u, x * self.v.across + row.v),
            Kind::Conic => turns(simd, u, x * self.v.across + row.v),
        };
        // Floats this large are even, so adding it rounds to the nearest even number.
        const EVEN: f32 = (3 << 23) as f32;
        match self.address {
            Address::Wrap => place - place.floor(),
            Address::Mirror => (place - (place + EVEN - EVEN)).abs(),
            Address::Clamp | Address::Transparent => place,
        }
    }
}

impl Fetcher for Field {
    type Cursor<S: Lanes> = Row<S>;

    #[inline(always)]
    fn start<S: Lanes>(&self, simd: S, at: Point) -> Row<S> {
        let y = at.y.wrapping_sub(self.anchor.y) as f32;
        Row {
            columns: simd.lane_numbers() + at.x.wrapping_sub(self.anchor.x),
            u: y * self.u.down + self.u.at_anchor,
            v: y * self.v.down + self.v.at_anchor,
        }
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, row: &mut Row<S>) -> S::u8s {
        let mut places = self.places(simd, self.kind, row);
        if self.address == Address::Transparent {
            let is_inside = places.simd_ge(0.0) & places.simd_le(1.0);
            places = is_inside.select(places, S::f32s::splat(simd, f32::NAN));
        }
        places.bitcast()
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
            discriminant = discriminant.max_precise(0.0);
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
    let tangent = (is_steep.select(u, v) / is_steep.select(v, u)).abs().max_precise(0.0);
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
