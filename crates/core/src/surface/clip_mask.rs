//! The masks that clip a view: a linked list, in which each borrows the one that it lies within.

use core::iter;

use super::{Layout, Pixels};
use crate::{Point, Rect};

/// Coverage for every visible pixel of a view. Addresses and coordinates wrap, and come out right
/// for those pixels.
#[derive(Clone, Copy)]
#[allow(missing_debug_implementations, reason = "only a sealed trait names it")]
pub struct ClipMask<'a> {
    /// From the origin of the coordinates that the mask was set in. The outer mask takes those too.
    rows: MaskRows<'a>,
    outer: Option<&'a Self>,
    /// Pixels, in those coordinates, that this mask and all outer ones are known to cover wholly.
    interior: Rect,
    /// Where the view's origin now lies in those coordinates.
    origin: Point,
    /// 1, or -1 if the view's rows have been reversed since.
    down: i32,
    /// The compositor's code for masks, whose type this layer cannot name.
    #[cfg(target_os = "none")]
    painter: &'static (dyn core::any::Any + Sync),
}

/// One mask's bytes, from some pixel on.
#[derive(Clone, Copy)]
pub(crate) struct MaskRows<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) first: u32,
    pub(crate) pitch: i32,
}

impl MaskRows<'_> {
    #[inline(always)]
    fn moved(self, Point { x, y }: Point) -> Self {
        let first = self.first.wrapping_add_signed(y.wrapping_mul(self.pitch).wrapping_add(x));
        Self { first, ..self }
    }
}

impl<'a> ClipMask<'a> {
    /// The view must be narrowed to the coverage's visible pixels.
    #[inline(always)]
    pub(crate) fn new(coverage: Pixels<'a>, outer: Option<&'a Self>) -> Self {
        let Layout { visible, pitch, .. } = coverage.layout;
        let first_row = if pitch < 0 { visible.bottom().wrapping_sub(1) } else { visible.top() };
        let rows = MaskRows { bytes: coverage.buffer, first: 0, pitch: pitch as i32 }
            .moved(Point::new(visible.left().wrapping_neg(), first_row.wrapping_neg()));
        Self {
            rows,
            outer,
            interior: Rect::default(),
            origin: Point::ZERO,
            down: 1,
            #[cfg(target_os = "none")]
            painter: &(),
        }
    }

    #[cfg(target_os = "none")]
    #[inline(always)]
    pub(crate) fn with_painter(self, painter: &'static (dyn core::any::Any + Sync)) -> Self {
        Self { painter, ..self }
    }

    #[cfg(target_os = "none")]
    #[inline(always)]
    pub(crate) fn painter(&self) -> &dyn core::any::Any {
        self.painter
    }

    /// A new mask, of which some visible pixels are known to be wholly covered.
    #[cfg(feature = "alloc")]
    pub(crate) fn with_interior(self, rect: Rect) -> Self {
        let within = |outer: &Self| outer.interior_of(rect).translate(rect.origin());
        Self { interior: self.outer.map_or(rect, within), ..self }
    }

    /// The part of a visible rectangle that is known to be wholly covered, counted from its corner.
    #[inline]
    pub(crate) fn interior_of(&self, rect: Rect) -> Rect {
        let (Point { x, y }, known) = (self.map(rect.origin()), self.interior);
        let top = match self.down {
            1 => known.top().wrapping_sub(y),
            _ => y.wrapping_sub(known.bottom()).wrapping_add(1),
        };
        Rect::new(known.left().wrapping_sub(x), top, known.width(), known.height())
            .intersect(rect.size().into())
    }

    /// Whether a visible rectangle is known to be wholly covered.
    #[inline]
    pub(crate) fn is_interior(&self, rect: Rect) -> bool {
        self.interior_of(rect).size() == rect.size()
    }

    #[inline(always)]
    fn map(&self, Point { x, y }: Point) -> Point {
        let y = y.wrapping_mul(self.down);
        Point::new(self.origin.x.wrapping_add(x), self.origin.y.wrapping_add(y))
    }

    /// For a view whose origin has moved to `origin`.
    #[inline(always)]
    pub(super) fn translated(self, origin: Point) -> Self {
        Self { origin: self.map(origin), ..self }
    }

    /// For a view whose top and bottom rows have changed places.
    #[inline]
    pub(super) fn reversed(self, Layout { visible, .. }: &Layout) -> Self {
        let mirror = visible.top().wrapping_add(visible.bottom()).wrapping_sub(1);
        Self { down: -self.down, ..self.translated(Point::new(0, mirror)) }
    }

    #[inline(always)]
    pub(crate) fn is_nested(&self) -> bool {
        self.outer.is_some()
    }

    /// Each mask's rows from a visible pixel on, the innermost first.
    #[inline(always)]
    pub(crate) fn layers(&self, mut at: Point) -> impl Iterator<Item = MaskRows<'_>> {
        let (mut next, mut down) = (Some(self), 1);
        iter::from_fn(move || {
            let mask = next?;
            (next, at, down) = (mask.outer, mask.map(at), down * mask.down);
            Some(MaskRows { pitch: mask.rows.pitch * down, ..mask.rows.moved(at) })
        })
    }
}
