//! Collecting spans, so that a kernel starts once for many, and stages run on full vectors.

use core::ops::Range;

use crate::Point;
use crate::composite::{Blitter, Span};
use crate::simd::{CHUNK, Scratch};
use crate::surface::Target;

const CAPACITY: usize = CHUNK / 2;

/// Spans that wait to be painted, in order.
#[derive(Default)]
pub(crate) struct Spans(Scratch<Span, CAPACITY>);

impl Spans {
    /// Takes `len` visible pixels, whose place is counted from the target's first. It must not be full.
    #[inline(always)]
    pub(crate) fn push(&mut self, [x, y]: [i32; 2], len: i32) {
        self.0.push(Span { x: x as u16, y: y as u16, len: len as u32 });
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.0.is_full()
    }

    /// Paints them all, and forgets them.
    #[inline]
    pub(crate) fn flush(
        &mut self,
        blitter: &Blitter<'_>,
        inputs: [&[u8]; 2],
        target: &mut Target<'_>,
    ) {
        if !self.0.is_empty() {
            blitter.paint_spans(&self.0, inputs, target);
        }
        self.0.clear();
    }
}

/// Up to a chunk of pixels in spans, each with a note of type `T` for whoever colours it.
pub(crate) struct SpanQueue<T> {
    spans: Spans,
    notes: Scratch<T, CAPACITY>,
    pixels: usize,
    /// The target's first pixel.
    corner: Point,
}

impl<T: Copy> SpanQueue<T> {
    #[inline(always)]
    pub(crate) fn new(target: &Target<'_>) -> Self {
        Self {
            spans: Spans::default(),
            notes: Scratch::new(),
            pixels: 0,
            corner: target.visible().origin(),
        }
    }

    /// Takes as many as fit of some visible columns of row `y`. It must not be full.
    #[inline(always)]
    pub(crate) fn take(&mut self, y: i32, columns: &mut Range<i32>, note: T) {
        let len = (columns.end - columns.start).min((CHUNK - self.pixels) as i32);
        self.spans.push([columns.start - self.corner.x, y - self.corner.y], len);
        self.notes.push(note);
        self.pixels += len as usize;
        columns.start += len;
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.pixels == CHUNK || self.spans.is_full()
    }

    pub(crate) fn spans(&self) -> &[Span] {
        &self.spans.0
    }

    /// Each span's first pixel, and its place in the chunk.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Point, Range<usize>)> {
        self.spans.0.iter().scan(0, |first, span| {
            let run = *first..*first + span.len as usize;
            *first = run.end;
            Some((span.at(self.corner), run))
        })
    }

    pub(crate) fn notes(&self) -> &[T] {
        &self.notes
    }

    pub(crate) fn pixels(&self) -> usize {
        self.pixels
    }

    /// Starts to fetch the target's pixels so many rows below the spans.
    pub(crate) fn prefetch_below(&self, target: &mut Target<'_>, rows: usize) {
        let size = target.format().bytes();
        let block = target.block_at(self.corner, 0, 0);
        self.spans().iter().for_each(|&span| block.prefetch(span, rows, size));
    }

    /// As [`Spans::flush`].
    #[inline]
    pub(crate) fn flush(
        &mut self,
        blitter: &Blitter<'_>,
        inputs: [&[u8]; 2],
        target: &mut Target<'_>,
    ) {
        self.spans.flush(blitter, inputs, target);
        self.notes.clear();
        self.pixels = 0;
    }
}
