//! What every shape is drawn with.

use core::ops::Range;

use crate::Rect;
use crate::composite::{Blitter, Brush, Job, Rows};
use crate::shader::Spans;
use crate::surface::Target;

/// Clips runs of pixels, and paints them. Coordinates may lie past the ends of `i32`.
pub(super) struct SpanWriter<'a, 't> {
    target: &'a mut Target<'t>,
    blitter: &'a Blitter<'static>,
    spans: &'a mut Spans,
    visible: Rect,
}

/// Lends `draw` a spans, unless nothing within `bounds` is visible.
#[inline(always)]
pub(super) fn with_spans(
    target: &mut Target<'_>,
    brush: Brush,
    bounds: Rect,
    draw: impl FnOnce(&mut SpanWriter<'_, '_>, Rect),
) {
    let visible = target.visible();
    let area = bounds.intersect(visible);
    if !area.is_empty() {
        let (blitter, mut spans) = (Blitter::solid(brush, target.format()), Spans::default());
        draw(&mut SpanWriter { target, blitter: &blitter, spans: &mut spans, visible }, area);
        spans.flush(&blitter, [&[]; 2], target);
    }
}

impl SpanWriter<'_, '_> {
    /// Paints what shows of some columns of a visible row, now or later.
    #[inline(always)]
    pub(super) fn span(&mut self, y: i32, columns: Range<i64>) {
        let visible = self.visible;
        let (left, right) =
            (columns.start.max(visible.left().into()), columns.end.min(visible.right().into()));
        if left < right {
            self.spans
                .push([left as i32 - visible.left(), y - visible.top()], (right - left) as i32);
            if self.spans.is_full() {
                self.spans.flush(self.blitter, [&[]; 2], self.target);
            }
        }
    }

    /// Paints at once, ahead of any spans that wait. With one paint, the order makes no difference.
    pub(super) fn rect(&mut self, rect: Rect) {
        let area = rect.intersect(self.visible);
        if !area.is_empty() {
            self.blitter.paint(&mut Job::new(Rows::NONE, self.target.block(area)));
        }
    }
}
