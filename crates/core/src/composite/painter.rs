//! The interface between rasterizers and the later stages.

use super::blitter::Blitter;
use super::rows::{Rows, Span};
use super::solid_spans::paint_solid_spans;
use super::target::Target;
use crate::Rect;
use crate::paint::Brush;
use crate::simd::{CHUNK, Scratch};

/// Takes a rasterizer's spans, which are visible and counted from the target's first pixel.
pub(crate) trait SpanPainter {
    /// `coverage` has two bytes for each pixel, span after span: that of the whole shape and, if
    /// the painter has a border, that of the part inside it. Without any, both are full.
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    );

    /// Paints a rectangle that is visible, not empty, and wholly covered.
    fn paint_rect(&mut self, rect: Rect, target: &mut Target<'_>) {
        let (corner, mut spans) =
            (rect.origin() - target.visible().origin(), Scratch::<_, { CHUNK / 4 }>::new());
        for y in corner.y..corner.y + rect.height() as i32 {
            if spans.is_full() {
                self.paint_spans(&spans, None, target);
                spans.clear();
            }
            spans.push(Span { x: corner.x as u16, y: y as u16, len: rect.width() });
        }
        self.paint_spans(&spans, None, target);
    }
}

/// A blitter of a solid colour paints spans by itself, if it was prepared for their coverage.
impl SpanPainter for Blitter<'_> {
    #[inline]
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        target.paint_spans(self, spans, &[], coverage.map_or(&[], |[whole, _]| whole));
    }
}

/// A brush prepares a blitter for whichever spans come.
impl SpanPainter for Brush {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        if coverage.is_some_and(|[whole, _]| paint_solid_spans(*self, spans, whole, target)) {
            return;
        }
        let mut blitter = Blitter::solid(*self, target.output().covered_if(coverage.is_some()));
        blitter.paint_spans(spans, coverage, target);
    }

    fn paint_rect(&mut self, rect: Rect, target: &mut Target<'_>) {
        Blitter::solid(*self, target.output()).paint(&mut target.job(Rows::NONE, rect));
    }
}
