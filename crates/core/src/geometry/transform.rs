//! Angles and affine maps of the plane.

use core::f64::consts::{FRAC_PI_2, TAU};
use core::ops::{Add, Mul, Sub};

use crate::few::Few;
use crate::{Rect, Vec2};

/// An angle. A positive one rotates clockwise on screen. Whole turns count: 360 degrees is not 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle {
    quarter_turns: f64,
}

impl Angle {
    /// No rotation.
    pub const ZERO: Self = Self { quarter_turns: 0.0 };

    /// An angle in degrees. Multiples of 90 are exact.
    pub const fn degrees(degrees: f32) -> Self {
        Self { quarter_turns: degrees as f64 / 90.0 }
    }

    /// An angle in radians. The `f32` nearest a multiple of a quarter turn counts as exactly that.
    pub fn radians(radians: f32) -> Self {
        let quarter_turns = f64::from(radians) / FRAC_PI_2;
        let whole = libm::round(quarter_turns);
        let is_whole = (whole * FRAC_PI_2) as f32 == radians;
        Self { quarter_turns: if is_whole { whole } else { quarter_turns } }
    }

    /// The angle in degrees.
    pub const fn to_degrees(self) -> f32 {
        (self.quarter_turns * 90.0) as f32
    }

    /// The angle in radians.
    pub const fn to_radians(self) -> f32 {
        (self.quarter_turns * FRAC_PI_2) as f32
    }

    /// The unit vector that points this way, `(cos, sin)`: the same on every machine.
    pub fn direction(self) -> Vec2 {
        let (sin, cos) = self.sin_cos();
        Vec2::new(cos as f32, sin as f32)
    }

    #[inline]
    pub(crate) fn turns(self) -> f64 {
        self.quarter_turns / 4.0
    }

    pub(crate) fn sin_cos(self) -> (f64, f64) {
        let turns = self.turns();
        match turns - libm::floor(turns) {
            0.0 => (0.0, 1.0),
            0.25 => (1.0, 0.0),
            0.5 => (0.0, -1.0),
            0.75 => (-1.0, 0.0),
            turns => libm::sincos(turns * TAU),
        }
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { quarter_turns: self.quarter_turns + other.quarter_turns }
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { quarter_turns: self.quarter_turns - other.quarter_turns }
    }
}

impl Mul<f32> for Angle {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self { quarter_turns: self.quarter_turns * f64::from(factor) }
    }
}

/// An affine map from a sprite's pixels to a target's.
///
/// Read a chain from the target inwards: go to a place, rotate and scale there, and say which point
/// of the sprite sits on it.
///
/// ```
/// # use rasterbob_core::{Angle, Transform, Vec2};
/// let spin = Transform::at((100.0, 50.0)).rotate(Angle::degrees(90.0)).pivot((8.0, 8.0));
/// assert_eq!(spin.apply((8.0, 8.0)), Vec2::new(100.0, 50.0));
/// assert_eq!(spin.apply((16.0, 8.0)), Vec2::new(100.0, 58.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transform {
    /// The images of the x axis, the y axis and the origin.
    pub(crate) columns: [[f64; 2]; 3],
}

impl Transform {
    /// Leaves every point where it is.
    pub const IDENTITY: Self = Self { columns: [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]] };

    /// Puts the sprite's origin at `position`.
    #[inline]
    pub fn at(position: impl Into<Vec2>) -> Self {
        let Vec2 { x, y } = position.into();
        Self { columns: [[1.0, 0.0], [0.0, 1.0], [x.into(), y.into()]] }
    }

    /// Shows a world magnified by `zoom`, with its point `corner` at the target's origin.
    ///
    /// Multiply each sprite's place by it. Sprites at whole places that share an edge in the world
    /// then share no pixel and leave no gap, at any zoom and scroll.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, tile) = (Surface::<Rgb565>::new((320, 240))?, Surface::<Rgb565>::new((16, 16))?);
    /// let camera = Transform::camera((0.3, 0.0), 1.3);
    /// for column in 0..40 {
    ///     screen.draw(tile.sprite().opacity(128), camera * Transform::at((16 * column, 0)));
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn camera(corner: impl Into<Vec2>, zoom: f32) -> Self {
        let (Vec2 { x, y }, zoom) = (corner.into(), f64::from(zoom));
        // With so few bits, no sum that places an edge is rounded.
        let origin = [x, y].mapped(|at| libm::round(-f64::from(at) * zoom * 65536.0) / 65536.0);
        Self { columns: [[zoom, 0.0], [0.0, zoom], origin] }
    }

    /// Any affine map, as three columns: the x axis, the y axis and the origin.
    pub fn from_columns(columns: [[f32; 2]; 3]) -> Self {
        Self { columns: columns.mapped(|column| column.mapped(f64::from)) }
    }

    /// The x axis, the y axis and the origin.
    #[inline]
    pub fn to_columns(self) -> [[f32; 2]; 3] {
        self.columns.mapped(|column| column.mapped(|value| value as f32))
    }

    /// Rotates the sprite about the place reached so far.
    pub fn rotate(self, angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        self * Self { columns: [[cos, sin], [-sin, cos], [0.0, 0.0]] }
    }

    /// Scales the sprite about the place reached so far. A negative factor mirrors it.
    pub fn scale(self, factors: impl Into<Vec2>) -> Self {
        let Vec2 { x, y } = factors.into();
        self * Self { columns: [[x.into(), 0.0], [0.0, y.into()], [0.0, 0.0]] }
    }

    /// Puts this point of the sprite, instead of its origin, on the place reached so far. Call it
    /// last: what follows it rotates and scales about the sprite's origin.
    pub fn pivot(self, point: impl Into<Vec2>) -> Self {
        self * Self::at(-point.into())
    }

    /// Where a point of the sprite lands.
    pub fn apply(self, point: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = point.into();
        let [x, y] = self.map([x.into(), y.into()]);
        Vec2::new(x as f32, y as f32)
    }

    /// The smallest rectangle that holds all of `rect` once mapped; empty if the map has a NaN.
    #[inline]
    pub fn bounds(self, rect: Rect) -> Rect {
        let [left, top, right, bottom] =
            [rect.left(), rect.top(), rect.right(), rect.bottom()].mapped(f64::from);
        let corners = [
            self.map([left, top]),
            self.map([right, top]),
            self.map([left, bottom]),
            self.map([right, bottom]),
        ];
        // Like `f64::min` these pass over a NaN, but they take one instruction.
        let lesser = |a: f64, b: f64| if b < a { b } else { a };
        let greater = |a: f64, b: f64| if b > a { b } else { a };
        let min = |axis: usize| corners.iter().fold(f64::INFINITY, |a, c| lesser(a, c[axis]));
        let max = |axis: usize| corners.iter().fold(f64::NEG_INFINITY, |a, c| greater(a, c[axis]));
        Rect::from_edges(floor(min(0)), floor(min(1)), ceil(max(0)), ceil(max(1)))
    }

    /// The map that undoes this one, unless this one flattens the plane or is not finite.
    pub fn inverse(self) -> Option<Self> {
        let [[a, b], [c, d], [x, y]] = self.columns;
        let determinant = self.determinant();
        let [a, b, c, d] = [d, -b, -c, a].mapped(|value| value / determinant);
        let columns = [[a, b], [c, d], [-(a * x + c * y), -(b * x + d * y)]];
        let finite =
            determinant.is_finite() && columns.as_flattened().iter().all(|v| v.is_finite());
        finite.then_some(Self { columns })
    }

    /// Whether the transform maps the sides of a rectangle to rows and columns.
    #[inline]
    pub(crate) fn is_axis_aligned(self) -> bool {
        matches!(self.columns, [[_, 0.0], [0.0, _], _] | [[0.0, _], [_, 0.0], _])
    }

    /// Whether the transform maps each pixel to a whole pixel.
    #[inline]
    pub(crate) fn keeps_grid(self) -> bool {
        let [[a, b], [c, d], origin] = self.columns;
        self.is_axis_aligned()
            && (a + b).abs() == 1.0
            && (c + d).abs() == 1.0
            && origin.iter().all(|&at| at as i64 as f64 == at || at.abs() > 1e18)
    }

    /// The factor on areas; negative if the transform mirrors.
    #[inline]
    pub(crate) fn determinant(self) -> f64 {
        let [[a, b], [c, d], _] = self.columns;
        a * d - b * c
    }

    /// The most by which the transform lengthens any vector.
    #[inline]
    pub(crate) fn max_scale(self) -> f64 {
        let [[a, b], [c, d], _] = self.columns;
        let length = |x: f64, y: f64| libm::sqrt(x * x + y * y);
        (length(a + d, b - c) + length(a - d, b + c)) / 2.0
    }

    /// Maps a vector: the linear part, without the translation.
    #[inline]
    pub(crate) fn map_vector(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [across, down, _] = self.columns;
        [across[0] * x + down[0] * y, across[1] * x + down[1] * y]
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn map(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [across, down, origin] = self.columns;
        [across[0] * x + down[0] * y + origin[0], across[1] * x + down[1] * y + origin[1]]
    }
}

/// Rounds down, and stops at the ends of `i32`. Many CPUs have no instruction for `libm::floor`.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn floor(value: f64) -> i32 {
    (value as i32).saturating_sub((f64::from(value as i32) > value).into())
}

/// Like [`floor`], but up.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn ceil(value: f64) -> i32 {
    (value as i32).saturating_add((f64::from(value as i32) < value).into())
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    /// The map that applies `inner` first, and then this one.
    #[inline]
    fn mul(self, inner: Self) -> Self {
        let [x_axis, y_axis, origin] = inner.columns;
        Self { columns: [self.map_vector(x_axis), self.map_vector(y_axis), self.map(origin)] }
    }
}
