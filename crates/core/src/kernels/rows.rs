//! The shapes of memory that kernels read and write.

use crate::Point;

/// Rows to read. They are as many and as long as those of the [`Destination`] that they go to.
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

/// A rectangle of pixels to write.
pub(crate) struct Block<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pitch: usize,
    /// As for [`Span::at`].
    pub(crate) at: Point,
}

impl<'a> Block<'a> {
    /// Rows that follow each other directly.
    #[inline]
    pub(crate) fn packed(bytes: &'a mut [u8], width: usize, height: usize, size: usize) -> Self {
        Self { bytes, width, height, pitch: width * size, at: Point::ZERO }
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
        self,
        size: usize,
        capacity: usize,
        mut each: impl FnMut(usize, usize, Block<'_>),
    ) {
        let tile_width = self.width.clamp(1, capacity);
        let fits = self.width * self.height <= capacity;
        let tile_height = if fits { self.height.max(1) } else { capacity / tile_width };
        let mut row = 0;
        while row < self.height {
            let mut column = 0;
            while column < self.width {
                let tile = Block {
                    bytes: &mut self.bytes[row * self.pitch + column * size..],
                    width: tile_width.min(self.width - column),
                    height: tile_height.min(self.height - row),
                    pitch: self.pitch,
                    at: self.at + Point::new(column as i32, row as i32),
                };
                each(column, row, tile);
                column += tile_width;
            }
            row += tile_height;
        }
    }

    /// Makes one long row of rows that have nothing between them here, nor in the source.
    #[inline(always)]
    pub(super) fn join_rows(mut self, size: usize, source_size: usize, source: isize) -> Self {
        if self.pitch == self.width * size && source == (self.width * source_size) as isize {
            (self.width, self.height) = (self.width * self.height, 1);
        }
        self
    }

    /// Calls `each` with every row of the source, `FROM` bytes a pixel, and of this block.
    /// The bounds are checked once, since a sprite's row may take a single cycle.
    #[inline(always)]
    pub(super) fn zip<const FROM: usize, const TO: usize>(
        self,
        source: Rows<'_>,
        mut each: impl FnMut(&[u8], &mut [u8]),
    ) {
        let Some(last_row) = self.height.checked_sub(1) else { return };
        // Below 2^31, no product or sum of these overflows 64 bits.
        let measures = self.width | self.height | self.pitch | source.first;
        assert!((measures | source.pitch.unsigned_abs()) >> 31 == 0);
        let (first, width) = (source.first as i64, self.width as u64);
        let last = first + last_row as i64 * source.pitch as i64;
        assert!(
            last >= 0 && first.max(last) as u64 + width * FROM as u64 <= source.bytes.len() as u64
        );
        assert!(last_row as u64 * self.pitch as u64 + width * TO as u64 <= self.bytes.len() as u64);

        let mut from = source.bytes.as_ptr().wrapping_add(source.first);
        let mut to = self.bytes.as_mut_ptr();
        for _ in 0..self.height {
            // SAFETY: the first and last rows are inside their slices, so those between are too,
            // and each target row is lent for one call only.
            let (from_row, to_row) = unsafe {
                (
                    core::slice::from_raw_parts(from, self.width * FROM),
                    core::slice::from_raw_parts_mut(to, self.width * TO),
                )
            };
            each(from_row, to_row);
            (from, to) = (from.wrapping_offset(source.pitch), to.wrapping_add(self.pitch));
        }
    }
}

/// Where a kernel writes: a rectangle, or the ragged rows of turned sprites and triangles.
pub(crate) enum Destination<'a> {
    Block(Block<'a>),
    Spans(&'a mut [u8], &'a [Span]),
}

impl<'a> From<Block<'a>> for Destination<'a> {
    #[inline]
    fn from(block: Block<'a>) -> Self {
        Self::Block(block)
    }
}

impl Destination<'_> {
    /// The rows, in order.
    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        let (block, list) = match self {
            Self::Block(block) => (Some(block), &[][..]),
            Self::Spans(_, spans) => (None, *spans),
        };
        let rows = block.into_iter().flat_map(|block| {
            (0..block.height).map(|row| Span {
                start: (row * block.pitch) as u32,
                len: block.width as u32,
                at: block.at + Point::new(0, row as i32),
            })
        });
        rows.chain(list.iter().copied())
    }

    /// Like [`Block::zip`], for either shape. It inlines `each` once.
    #[inline(always)]
    pub(super) fn zip(
        self,
        source: Rows<'_>,
        [from_size, to_size]: [usize; 2],
        mut each: impl FnMut(&[u8], &mut [u8]),
    ) {
        let (bytes, list, count, width, pitch) = match self {
            Self::Spans(bytes, spans) => (bytes, spans, spans.len(), 0, 0),
            Self::Block(block) => {
                let block = block.join_rows(to_size, from_size, source.pitch);
                (block.bytes, &[][..], block.height, block.width, block.pitch)
            }
        };
        let mut from = source.first;
        for row in 0..count {
            let (to, len, step) = match list.get(row) {
                Some(span) => {
                    let len = span.len as usize;
                    (span.start as usize, len, (len * from_size) as isize)
                }
                None => (row * pitch, width, source.pitch),
            };
            each(&source.bytes[from..][..len * from_size], &mut bytes[to..][..len * to_size]);
            from = from.wrapping_add_signed(step);
        }
    }
}
