//! Rasterizers: from geometry to spans and their coverage.

mod ellipse;
mod line;
mod monotone;
mod parallelogram;
mod path;
mod polygon;
mod spans;

pub(crate) use ellipse::Ellipse;
pub(crate) use line::{draw_line, outline_rect};
pub(crate) use monotone::Monotone;
pub(crate) use parallelogram::Parallelogram;
#[cfg(feature = "alloc")]
pub(crate) use path::Outlines;
pub(crate) use path::PlacedShape;
pub use path::{Cap, FillRule, Join, Radii, Shape, Stroke};
pub(crate) use polygon::draw_polygon;
pub(crate) use spans::write_spans;

use crate::Rect;
use crate::composite::{SpanPainter, Target};

#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Style {
    Filled,
    /// The outline: only the pixels that have a neighbour outside, above, below or to a side.
    Outlined,
}

/// Geometry that is placed on a target, and that any shader can fill.
pub(crate) trait Rasterizer {
    /// The visible rectangle that holds all its spans.
    fn area(&self) -> Rect;

    /// Whether any spans come with coverage.
    fn is_anti_aliased(&self) -> bool {
        false
    }

    fn rasterize(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>);
}

/// The rectangle must be visible and not empty.
impl Rasterizer for Rect {
    fn area(&self) -> Rect {
        *self
    }

    fn rasterize(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        painter.paint_rect(*self, target);
    }
}
