//! The target as a loop sees it.

use std::ops::Range;

use rasterbob_core::Rect;

/// Packed rows of pixels.
pub(super) struct Canvas<'a, P> {
    pub(super) pixels: &'a mut [P],
    pub(super) width: i32,
    pub(super) height: i32,
}

impl<P> Canvas<'_, P> {
    /// The columns and rows of `area` that are on the canvas, if any are.
    #[inline(always)]
    pub(super) fn clip(&self, area: Rect) -> Option<(Range<i32>, Range<i32>)> {
        let columns = area.left().max(0)..area.right().min(self.width);
        let rows = area.top().max(0)..area.bottom().min(self.height);
        (!columns.is_empty() && !rows.is_empty()).then_some((columns, rows))
    }

    /// Part of a row, which has been clipped.
    #[inline(always)]
    pub(super) fn row(&mut self, y: i32, columns: &Range<i32>) -> &mut [P] {
        let start = y * self.width;
        &mut self.pixels[(start + columns.start) as usize..(start + columns.end) as usize]
    }

    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Canvas<'_, P> {
        Canvas { pixels: self.pixels, ..*self }
    }
}
