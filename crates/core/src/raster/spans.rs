//! Collecting aliased spans, so that a kernel starts once for many.

use core::ops::Range;

use crate::Rect;
use crate::composite::{Blitter, Rows, Span, SpanPainter, Target};
use crate::paint::Brush;
use crate::simd::{CHUNK, Scratch};

/// Clips runs of pixels, and hands them to a painter in order.
pub(crate) struct SpanWriter<'a, 't, P: ?Sized = Blitter<'static>> {
    target: &'a mut Target<'t>,
    painter: &'a mut P,
    spans: &'a mut Scratch<Span, { CHUNK / 2 }>,
    visible: Rect,
}

/// Paints all the spans that `rasterize` writes.
#[inline(always)]
pub(crate) fn write_spans<P: SpanPainter + ?Sized>(
    painter: &mut P,
    target: &mut Target<'_>,
    rasterize: impl FnOnce(&mut SpanWriter<'_, '_, P>),
) {
    let (visible, mut spans) = (target.visible(), Scratch::new());
    let mut writer = SpanWriter { target, painter, spans: &mut spans, visible };
    rasterize(&mut writer);
    writer.flush();
}

/// [`write_spans`] in one colour, unless nothing within `bounds` is visible. `rasterize` is given
/// that part.
#[inline(always)]
pub(super) fn write_solid_spans(
    target: &mut Target<'_>,
    brush: Brush,
    bounds: Rect,
    rasterize: impl FnOnce(&mut SpanWriter<'_, '_>, Rect),
) {
    let area = bounds.intersect(target.visible());
    if !area.is_empty() {
        write_spans(
            &mut Blitter::solid(brush, target.output()),
            target,
            #[inline(always)]
            |spans| rasterize(spans, area),
        );
    }
}

impl<P: SpanPainter + ?Sized> SpanWriter<'_, '_, P> {
    /// Takes what shows of some columns of a visible row. The columns may lie past the ends of `i32`.
    #[inline(always)]
    pub(crate) fn span(&mut self, y: i32, columns: Range<i64>) {
        let (left, right) = (
            columns.start.max(self.visible.left().into()),
            columns.end.min(self.visible.right().into()),
        );
        if left < right {
            self.visible_span(y, left as i32..right as i32);
        }
    }

    /// Takes some columns that are visible and not empty.
    #[inline(always)]
    pub(crate) fn visible_span(&mut self, y: i32, Range { start, end }: Range<i32>) {
        let corner = self.visible.origin();
        self.spans.push(Span {
            x: (start - corner.x) as u16,
            y: (y - corner.y) as u16,
            len: (end - start) as u32,
        });
        if self.spans.is_full() {
            self.flush();
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        if !self.spans.is_empty() {
            self.painter.paint_spans(self.spans, None, self.target);
        }
        self.spans.clear();
    }
}

impl SpanWriter<'_, '_> {
    /// Paints at once, ahead of any spans that wait. With one colour, the order makes no difference.
    pub(super) fn rect(&mut self, rect: Rect) {
        let area = rect.intersect(self.visible);
        if !area.is_empty() {
            self.painter.paint(&mut self.target.job(Rows::NONE, area));
        }
    }
}
