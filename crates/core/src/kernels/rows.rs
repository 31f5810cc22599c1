//! The shapes of memory that kernels read and write.

use core::slice;

use crate::Point;

/// Rows to read. They are as many and as long as those of the [`Block`] that they go to.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) bytes: &'a [u8],
    /// The byte at which the first row starts.
    pub(crate) first: usize,
    /// Negative to read upwards. Unused for spans, whose rows follow each other directly.
    pub(crate) pitch: isize,
}

impl<'a> Rows<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8], pitch: usize) -> Self {
        Self { bytes, first: 0, pitch: pitch as isize }
    }

    /// What is left after skipping some rows, and some bytes of each row.
    #[inline]
    pub(crate) fn skip(self, rows: usize, bytes: usize) -> Self {
        Self { first: self.first.wrapping_add_signed(rows as isize * self.pitch) + bytes, ..self }
    }
}

/// A run of pixels in one row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    /// The byte at which it starts.
    pub(crate) start: u32,
    pub(crate) len: u32,
    /// Its place in the frame, for patterns that are fixed to the frame.
    pub(crate) at: Point,
}

/// Pixels to write: a rectangle or, for the kernels that take them, ragged spans.
///
/// Kernels borrow it and never move it. A move copies it in wide pieces, and loading those just
/// after its fields were stored stalls for as long as a small sprite takes to draw.
pub(crate) struct Block<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pitch: usize,
    /// As for [`Span::at`].
    pub(crate) at: Point,
    /// If there are any, they stand in for the rectangle.
    pub(crate) spans: &'a [Span],
}

impl<'a> Block<'a> {
    /// The ragged rows of turned sprites and triangles.
    #[inline]
    pub(crate) fn ragged(bytes: &'a mut [u8], spans: &'a [Span]) -> Self {
        Self { bytes, width: 0, height: 0, pitch: 0, at: Point::ZERO, spans }
    }

    /// Rows that follow each other directly.
    #[inline]
    pub(crate) fn packed(bytes: &'a mut [u8], width: usize, height: usize, size: usize) -> Self {
        Self { bytes, width, height, pitch: width * size, at: Point::ZERO, spans: &[] }
    }

    /// Up to `count` columns from `first` on, for pixels of `size` bytes.
    #[inline]
    pub(crate) fn columns(&mut self, first: usize, count: usize, size: usize) -> Block<'_> {
        let (width, at) = (count.min(self.width - first), self.at + Point::new(first as i32, 0));
        Block { bytes: &mut self.bytes[first * size..], width, at, ..*self }
    }

    /// Calls `each` with the column, row and pixels of tiles that hold at most `capacity` pixels.
    #[inline]
    pub(crate) fn for_each_tile(
        &mut self,
        size: usize,
        capacity: usize,
        mut each: impl FnMut(usize, usize, &mut Block<'_>),
    ) {
        let tile_width = self.width.clamp(1, capacity);
        let fits = self.width * self.height <= capacity;
        let tile_height = if fits { self.height.max(1) } else { capacity / tile_width };
        let mut row = 0;
        while row < self.height {
            let mut column = 0;
            while column < self.width {
                let tile = &mut Block {
                    bytes: &mut self.bytes[row * self.pitch + column * size..],
                    width: tile_width.min(self.width - column),
                    height: tile_height.min(self.height - row),
                    pitch: self.pitch,
                    at: self.at + Point::new(column as i32, row as i32),
                    spans: &[],
                };
                each(column, row, tile);
                column += tile_width;
            }
            row += tile_height;
        }
    }

    /// The width and height, with rows that have nothing between them here, nor in the source, as one.
    #[inline(always)]
    pub(super) fn joined(
        &self,
        size: usize,
        source_size: usize,
        source_pitch: isize,
    ) -> (usize, usize) {
        match self.pitch == self.width * size && source_pitch == (self.width * source_size) as isize
        {
            true => (self.width * self.height, self.height.min(1)),
            false => (self.width, self.height),
        }
    }

    /// Panics unless every row of the rectangle, and as many of the source, is inside its slice.
    #[inline(always)]
    pub(super) fn check(&self, source: &Rows<'_>, size: usize) {
        // Below 2^31, no product or sum of these overflows 64 bits.
        let measures = self.width | self.height | self.pitch | source.first | size;
        let (last_row, len) =
            ((self.height as u64).wrapping_sub(1), (self.width as u64).wrapping_mul(size as u64));
        let first = source.first as u64;
        let last = first.wrapping_add(last_row.wrapping_mul(source.pitch as u64));
        let source_fits = first.max(last) <= (source.bytes.len() as u64).wrapping_sub(len);
        let target_fits =
            last_row.wrapping_mul(self.pitch as u64).wrapping_add(len) <= self.bytes.len() as u64;
        let is_small =
            (measures | source.pitch.unsigned_abs()) >> 31 == 0 && len <= source.bytes.len() as u64;
        assert!(self.height == 0 || is_small & source_fits & target_fits);
    }

    /// Calls `each` with every row of the source and of the rectangle, whose pixels take `size`
    /// bytes. The bounds are checked once, since a sprite's row may take a single cycle.
    #[inline(always)]
    pub(super) fn zip_rectangle(
        &mut self,
        source: &Rows<'_>,
        size: usize,
        mut each: impl FnMut(&[u8], &mut [u8]),
    ) {
        self.check(source, size);
        let (len, pitches) = (self.width * size, (source.pitch, self.pitch));
        let mut from = source.bytes.as_ptr().wrapping_add(source.first);
        let mut to = self.bytes.as_mut_ptr();
        for _ in 0..self.height {
            // SAFETY: every row is inside its slice, and each target row is lent for one call only.
            let rows =
                unsafe { (slice::from_raw_parts(from, len), slice::from_raw_parts_mut(to, len)) };
            each(rows.0, rows.1);
            (from, to) = (from.wrapping_offset(pitches.0), to.wrapping_add(pitches.1));
        }
    }

    /// The rows, in order.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Span> {
        let row = |row: usize| Span {
            start: (row * self.pitch) as u32,
            len: self.width as u32,
            at: self.at + Point::new(0, row as i32),
        };
        (0..self.height).map(row).chain(self.spans.iter().copied())
    }

    /// Calls `each` with every row of the source and of the rectangle or spans. It inlines `each` once.
    #[inline(always)]
    pub(super) fn zip(
        &mut self,
        source: &Rows<'_>,
        [from_size, to_size]: [usize; 2],
        mut each: impl FnMut(&[u8], &mut [u8]),
    ) {
        let (width, height) = self.joined(to_size, from_size, source.pitch);
        let (bytes, spans, pitch) = (&mut *self.bytes, self.spans, self.pitch);
        let Rows { bytes: source, first: mut from, pitch: source_pitch } = *source;
        for row in 0..if spans.is_empty() { height } else { spans.len() } {
            let (to, len, step) = match spans.get(row) {
                Some(span) => {
                    let len = span.len as usize;
                    (span.start as usize, len, (len * from_size) as isize)
                }
                None => (row * pitch, width, source_pitch),
            };
            each(&source[from..][..len * from_size], &mut bytes[to..][..len * to_size]);
            from = from.wrapping_add_signed(step);
        }
    }

    /// Like [`zip`](Self::zip), `lanes` pixels at a time and then what is left of the row.
    #[inline(always)]
    pub(super) fn zip_vectors(
        &mut self,
        source: &Rows<'_>,
        [from_size, to_size]: [usize; 2],
        lanes: usize,
        each: impl Fn(&[u8], &mut [u8]),
    ) {
        self.zip(
            source,
            [from_size, to_size],
            #[inline(always)]
            |from, to| {
                let (mut from, mut to) =
                    (from.chunks_exact(lanes * from_size), to.chunks_exact_mut(lanes * to_size));
                for (from, to) in (&mut from).zip(&mut to) {
                    each(from, to);
                }
                if !from.remainder().is_empty() {
                    each(from.remainder(), to.into_remainder());
                }
            },
        );
    }
}
