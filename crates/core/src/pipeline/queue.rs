//! Collecting short spans until they fill a chunk, so that each stage runs on full vectors.

use core::ops::Range;

use crate::Point;
use crate::kernels::{Block, CHUNK, Span};
use crate::raster::Target;

const CAPACITY: usize = CHUNK / 2;

/// Spans that wait to be drawn, in order, each with a note of type `T` for whoever draws it.
pub(crate) struct SpanQueue<T> {
    spans: [Span; CAPACITY],
    notes: [T; CAPACITY],
    len: usize,
    pixels: usize,
}

impl<T: Copy + Default> SpanQueue<T> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { spans: [Span::default(); _], notes: [T::default(); _], len: 0, pixels: 0 }
    }

    /// Takes as many as fit of some visible columns of row `y`. It must not be full.
    #[inline(always)]
    pub(crate) fn take(&mut self, target: &Target<'_>, y: i32, columns: &mut Range<i32>, note: T) {
        let len = (columns.end - columns.start).min((CHUNK - self.pixels) as i32);
        let start = target.layout.offset(columns.start, y) as u32;
        self.spans[self.len] = Span { start, len: len as u32, at: Point::new(columns.start, y) };
        self.notes[self.len] = note;
        self.len += 1;
        self.pixels += len as usize;
        columns.start += len;
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.pixels == CHUNK || self.len == CAPACITY
    }

    pub(crate) fn spans(&self) -> &[Span] {
        &self.spans[..self.len]
    }

    pub(crate) fn notes(&self) -> &[T] {
        &self.notes[..self.len]
    }

    pub(crate) fn pixels(&self) -> usize {
        self.pixels
    }

    /// Empties the queue, and gives the pixels that it held to be painted.
    pub(crate) fn drain<'a>(&'a mut self, target: &'a mut Target<'_>) -> Block<'a> {
        self.pixels = 0;
        Block::ragged(target.buffer, &self.spans[..core::mem::take(&mut self.len)])
    }
}
