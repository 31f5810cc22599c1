//! Rectangles that cannot overflow.

use core::ops::Range;

use crate::{Point, Size};

/// A rectangle of pixels. Its left and top edges belong to it; its right and bottom ones do not.
///
/// Edges stop at the ends of `i32`, and right and bottom are never less than left and top.
///
/// ```
/// # use rasterbob_core::Rect;
/// let overlap = Rect::new(0, 0, 10, 10).intersect(Rect::new(6, 8, 10, 10));
/// assert_eq!(overlap, Rect::new(6, 8, 4, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

#[inline]
const fn min(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

#[inline]
const fn max(a: i32, b: i32) -> i32 {
    if a > b { a } else { b }
}

impl Rect {
    /// The rectangle of a size whose top left pixel is `(x, y)`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        let (right, bottom) = (x.saturating_add_unsigned(width), y.saturating_add_unsigned(height));
        Self { left: x, top: y, right, bottom }
    }

    /// The rectangle between four edges; empty if they cross.
    #[inline]
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right: max(left, right), bottom: max(top, bottom) }
    }

    /// The first column.
    #[inline]
    pub const fn left(self) -> i32 {
        self.left
    }

    /// The first row.
    #[inline]
    pub const fn top(self) -> i32 {
        self.top
    }

    /// The column after the last.
    #[inline]
    pub const fn right(self) -> i32 {
        self.right
    }

    /// The row after the last.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.bottom
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        self.right.wrapping_sub(self.left) as u32
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        self.bottom.wrapping_sub(self.top) as u32
    }

    /// The top left pixel.
    #[inline]
    pub const fn origin(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    /// The middle pixel. Where the middle falls between two, it is the right or lower one.
    ///
    /// ```
    /// # use rasterbob_core::{Point, Rect};
    /// assert_eq!(Rect::new(10, -4, 320, 3).center(), Point::new(170, -3));
    /// ```
    #[inline]
    pub const fn center(self) -> Point {
        Point::new(self.left + (self.width() / 2) as i32, self.top + (self.height() / 2) as i32)
    }

    /// Every `x` inside.
    #[inline]
    pub const fn columns(self) -> Range<i32> {
        self.left..self.right
    }

    /// Every `y` inside.
    #[inline]
    pub const fn rows(self) -> Range<i32> {
        self.top..self.bottom
    }

    /// Whether it holds no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.left == self.right || self.top == self.bottom
    }

    /// Whether a pixel is inside.
    #[inline]
    pub fn contains(self, point: impl Into<Point>) -> bool {
        let point = point.into();
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    /// The pixels in both rectangles.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    #[must_use]
    pub const fn intersect(self, other: Self) -> Self {
        Self::from_edges(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )
    }

    /// The smallest rectangle that holds the pixels of both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, _) => other,
            _ => Self::from_edges(
                self.left().min(other.left()),
                self.top().min(other.top()),
                self.right().max(other.right()),
                self.bottom().max(other.bottom()),
            ),
        }
    }

    /// Whether the rectangles share a pixel.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// The same rectangle, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: impl Into<Point>) -> Self {
        let Point { x, y } = offset.into();
        Self {
            left: self.left.saturating_add(x),
            top: self.top.saturating_add(y),
            right: self.right.saturating_add(x),
            bottom: self.bottom.saturating_add(y),
        }
    }

    /// The rectangle with every edge moved `amount` inwards, or outwards if that is negative.
    #[must_use]
    pub const fn inset(self, amount: i32) -> Self {
        Self::from_edges(
            self.left.saturating_add(amount),
            self.top.saturating_add(amount),
            self.right.saturating_sub(amount),
            self.bottom.saturating_sub(amount),
        )
    }
}

impl Rect {
    /// In coordinates whose origin is at this point.
    #[inline]
    pub(crate) fn seen_from(self, Point { x, y }: Point) -> Self {
        Self {
            left: self.left.saturating_sub(x),
            top: self.top.saturating_sub(y),
            right: self.right.saturating_sub(x),
            bottom: self.bottom.saturating_sub(y),
        }
    }
}

impl From<Size> for Rect {
    /// The rectangle of that size at the origin.
    #[inline]
    fn from(size: Size) -> Self {
        Self::new(0, 0, size.width, size.height)
    }
}
