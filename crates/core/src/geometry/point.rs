//! Whole and fractional positions, and sizes.

use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::Angle;

/// A pixel's position, or an offset in whole pixels. Its arithmetic saturates.
///
/// Functions that take a point also take a pair, `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point `x` to the right and `y` down.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

/// A fractional position or velocity, in pixels.
///
/// Functions that take one also take a pair, `(x, y)`, or a [`Point`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// Pixels to the right.
    pub x: f32,
    /// Pixels down.
    pub y: f32,
}

impl Vec2 {
    /// The origin, or no movement.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector `x` to the right and `y` down.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        libm::hypotf(self.x, self.y)
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// A quarter turn anticlockwise: the left hand of one who goes this way.
    #[inline(always)]
    pub(crate) fn left(self) -> Self {
        Self::new(self.y, -self.x)
    }

    /// The nearest pixel position, halves going left and up.
    ///
    /// That is where [`draw`](crate::Raster::draw) shows an unrotated sprite at this position, so
    /// use it for bobs, masks and cameras alike. NaN gives 0, and huge values saturate.
    ///
    /// ```
    /// # use rasterbob_core::{Point, Vec2};
    /// assert_eq!(Vec2::new(2.5, -0.6).snap(), Point::new(2, -1));
    /// ```
    #[inline]
    pub fn snap(self) -> Point {
        let snap = |value: f32| {
            let shifted = f64::from(value) - 0.5;
            let whole = shifted as i32;
            whole.saturating_add(i32::from(f64::from(whole) < shifted))
        };
        Point::new(snap(self.x), snap(self.y))
    }
}

impl From<f32> for Vec2 {
    /// The same on both axes, as in `scale(2.0)`.
    #[inline]
    fn from(both: f32) -> Self {
        Self::new(both, both)
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Vec2 {
    #[inline]
    fn from(point: (i32, i32)) -> Self {
        Point::from(point).into()
    }
}

impl From<Point> for Vec2 {
    #[inline]
    fn from(point: Point) -> Self {
        Self::new(point.x as f32, point.y as f32)
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

macro_rules! derived_operators {
    ($($vector:ty),*) => {$(
        impl Neg for $vector {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl AddAssign for $vector {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $vector {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    )*};
}
derived_operators!(Point, Vec2, Angle);

/// A width and a height in pixels. It prints as `320x200`.
///
/// Functions that take a size also take a pair, `(width, height)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// The longest side that a view or surface may have.
    // Texel positions are 16.16 fixed point in a signed lane.
    pub const MAX_SIDE: u32 = 32_767;

    /// `width` columns by `height` rows.
    #[inline]
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    #[inline]
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

impl From<(u32, u32)> for Size {
    #[inline]
    fn from((width, height): (u32, u32)) -> Self {
        Self { width, height }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The two ends of each edge of a polygon, beginning with the one that closes it.
#[inline]
pub(crate) fn edges<P: Copy>(corners: &[P]) -> impl Iterator<Item = (P, P)> + Clone {
    corners.iter().scan(corners.last(), |last, to| Some((*last.replace(to)?, *to)))
}
