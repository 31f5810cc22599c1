//! The shapes of memory that kernels read and write.

#![allow(unsafe_code, reason = "`Span` is `Pod`")]

use crate::few::Few;
use crate::simd::{IS_SMALL, prefetch, prefetch_middle};
use crate::surface::{ClipMask, Pixels, PixelsMut};
use crate::{Point, Rect};

/// Source rows, as many and as long as those of the [`Block`] that they go to.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) bytes: &'a [u8],
    /// The byte at which the first row starts.
    pub(crate) first: u32,
    /// Negative to read upwards. Unused for spans, whose rows follow each other directly.
    pub(crate) pitch: i32,
}

impl<'a> Rows<'a> {
    /// The source of a solid colour.
    pub(crate) const NONE: Self = Self::new(&[], 0);

    #[inline]
    pub(crate) const fn new(bytes: &'a [u8], pitch: usize) -> Self {
        Self { bytes, first: 0, pitch: pitch as i32 }
    }

    #[inline(always)]
    pub(crate) fn is_none(self) -> bool {
        self.bytes.is_empty()
    }

    /// What is left after skipping some rows, and some bytes of each row.
    #[inline]
    pub(crate) fn skip(self, rows: usize, bytes: usize) -> Self {
        let skipped = self.pitch.wrapping_mul(rows as i32).wrapping_add(bytes as i32);
        Self { first: self.first.wrapping_add_signed(skipped), ..self }
    }

    /// The first `height` rows, from the last.
    #[inline]
    pub(crate) fn upwards(self, height: usize) -> Self {
        Self { pitch: -self.pitch, ..self.skip(height - 1, 0) }
    }

    /// The first bytes of the first row.
    #[inline]
    pub(crate) fn take(self, len: usize) -> &'a [u8] {
        &self.bytes[self.first as usize..][..len]
    }

    /// All from the first row on, or nothing if a pixel's `size` is 0.
    #[inline]
    pub(super) fn rest(self, size: usize) -> &'a [u8] {
        if size == 0 { &[] } else { &self.bytes[self.first as usize..] }
    }

    /// Whether there are `height` rows, at least one, of `width` pixels of `size` bytes.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn holds(self, width: usize, height: u16, size: usize) -> bool {
        let last = (self.first as u64)
            .wrapping_add_signed(i64::from(self.pitch) * (i64::from(height) - 1));
        let spare = width.checked_mul(size).and_then(|len| self.bytes.len().checked_sub(len));
        size == 0 || spare.is_some_and(|spare| self.first as usize <= spare && last <= spare as u64)
    }
}

/// A run of pixels in one row, counted from its block's corner.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(crate) struct Span {
    pub(crate) x: u16,
    pub(crate) y: u16,
    pub(crate) len: u32,
}

// SAFETY: it is three integers with no padding.
unsafe impl bytemuck::Zeroable for Span {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Span {}

impl Span {
    /// The position of its first pixel, in a block whose corner is at `corner`.
    #[inline(always)]
    pub(crate) fn at(self, corner: Point) -> Point {
        Point::new(corner.x.wrapping_add(self.x.into()), corner.y.wrapping_add(self.y.into()))
    }
}

/// Pixels to write: a rectangle, or ragged spans.
pub(crate) struct Block<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The byte at which the top row starts.
    pub(crate) first: u32,
    /// Negative if that row comes last in memory.
    pub(crate) pitch: i32,
    /// The top left pixel's position in the frame, which fixes the dither pattern.
    pub(crate) at: Point,
    /// Any spans replace the rectangle, which is then empty.
    pub(crate) spans: &'a [Span],
}

impl<'a> Block<'a> {
    /// Rows that follow each other directly.
    #[inline]
    pub(crate) fn packed(bytes: &'a mut [u8], width: usize, height: usize, size: usize) -> Self {
        let pitch = (width * size) as i32;
        Self { bytes, width, height, first: 0, pitch, at: Point::ZERO, spans: &[] }
    }

    /// The pixels in the rectangle.
    #[inline(always)]
    pub(crate) fn area(&self) -> u64 {
        (self.width * self.height) as u64
    }

    /// The same pixels, to read.
    #[inline(always)]
    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows { bytes: self.bytes, first: self.first, pitch: self.pitch }
    }

    /// The byte at which a row starts.
    #[inline(always)]
    pub(crate) fn start(&self, row: usize) -> usize {
        (self.first as usize).wrapping_add_signed(row as isize * self.pitch as isize)
    }

    /// Prefetches the pixels so many rows below a span, whether or not they are in the block.
    #[inline]
    pub(crate) fn prefetch(&self, span: Span, rows: usize, size: usize) {
        let start = self.start(usize::from(span.y) + rows).wrapping_add(usize::from(span.x) * size);
        let start = self.bytes.as_ptr().wrapping_add(start);
        prefetch(start);
        prefetch_middle(start, span.len as usize * size);
    }

    /// One row, for pixels of `size` bytes.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn row(&mut self, row: usize, size: usize) -> &mut [u8] {
        let start = self.start(row);
        &mut self.bytes[start..][..self.width * size]
    }

    /// Starts to fetch the first rows, so that they come while a kernel is chosen.
    #[inline(always)]
    pub(crate) fn prefetch_top(&self) {
        let top = self.bytes.as_ptr().wrapping_add(self.first as usize);
        let rows = |rows: core::ops::Range<isize>| {
            rows.for_each(|row| prefetch(top.wrapping_offset(row * self.pitch as isize)))
        };
        rows(0..1);
        if self.height >= 8 {
            rows(1..8);
        }
    }

    /// Copies a row, of `len` bytes, to the one below.
    #[inline]
    pub(crate) fn repeat_row(&mut self, row: usize, len: usize) {
        let [from, to] = [row, row + 1].mapped(|row| self.start(row)..self.start(row) + len);
        let Ok([from, to]) = self.bytes.get_disjoint_mut([from, to]) else {
            unreachable!("rows do not overlap")
        };
        to.copy_from_slice(from);
    }

    /// The same pixels, lent for a while.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Block<'_> {
        Block { bytes: self.bytes, ..*self }
    }

    /// The same pixels with the last row first, for a kernel that does not ask where they lie.
    #[inline(always)]
    pub(crate) fn upside_down(self) -> Self {
        Self { first: self.start(self.height.saturating_sub(1)) as u32, pitch: -self.pitch, ..self }
    }

    /// A sub-rectangle, for pixels of `size` bytes.
    #[inline(always)]
    pub(crate) fn part(
        &mut self,
        [column, row]: [usize; 2],
        [width, height]: [usize; 2],
        size: usize,
    ) -> Block<'_> {
        Block {
            first: (self.start(row) + column * size) as u32,
            bytes: self.bytes,
            width,
            height,
            pitch: self.pitch,
            at: Span { x: column as u16, y: row as u16, len: 0 }.at(self.at),
            spans: &[],
        }
    }
}

/// Divides a rectangle into tiles of at most `capacity` pixels and `widest` columns, and gives the
/// first column and row of each, and its size. It goes down each strip in turn.
#[inline(always)]
pub(crate) fn tiles(
    [width, height]: [usize; 2],
    capacity: usize,
    widest: usize,
) -> impl Iterator<Item = [[usize; 2]; 2]> {
    let columns = width.min(widest).min(capacity);
    let rows = if columns * height <= capacity { height } else { capacity / columns };
    let mut next = [0, 0];
    core::iter::from_fn(move || {
        let corner @ [column, row] = next;
        next = if row + rows < height { [column, row + rows] } else { [column + columns, 0] };
        (column < width).then(|| [corner, [columns.min(width - column), rows.min(height - row)]])
    })
}

/// What one call of a kernel works on.
///
/// Kernels borrow it and never move it. A move copies it in wide pieces, and loading those just
/// after its fields were stored stalls for as long as a small sprite takes to draw.
pub(crate) struct Job<'a> {
    pub(crate) source: Rows<'a>,
    /// A byte for each pixel, if the blitter was prepared for coverage. With a mask, there may be none.
    pub(crate) coverage: Rows<'a>,
    /// A [`Blitter`](super::Blitter) turns this into coverage. Kernels ignore it.
    pub(crate) mask: Option<&'a ClipMask<'a>>,
    pub(crate) target: Block<'a>,
}

impl<'a> Job<'a> {
    #[inline(always)]
    pub(crate) fn new(source: Rows<'a>, target: Block<'a>) -> Self {
        Self { source, coverage: Rows::NONE, mask: None, target }
    }

    /// A sub-rectangle with another source. The target's pixels have `size` bytes.
    #[inline(always)]
    pub(crate) fn part<'p>(
        &'p mut self,
        source: Rows<'p>,
        corner @ [column, row]: [usize; 2],
        sides: [usize; 2],
        size: usize,
    ) -> Job<'p> {
        Job {
            source,
            coverage: self.coverage.skip(row, column),
            mask: self.mask,
            target: self.target.part(corner, sides, size),
        }
    }

    /// One row of `count` pixels.
    #[inline(always)]
    pub(crate) fn row(source: &'a [u8], target: &'a mut [u8], count: usize) -> Self {
        Self::new(Rows::new(source, 0), Block::packed(target, count, 1, 0))
    }
}

impl PixelsMut<'_> {
    /// The pixels of a rectangle that is visible and not empty.
    #[inline(always)]
    pub(crate) fn block(&mut self, area: Rect) -> Block<'_> {
        self.block_at(area.origin(), area.width() as usize, area.height() as usize)
    }

    #[inline(always)]
    pub(crate) fn block_at(&mut self, at: Point, width: usize, height: usize) -> Block<'_> {
        let (first, pitch) = (self.layout.offset(at.x, at.y) as u32, self.layout.pitch as i32);
        // No view spans more. Left as it is, the slice would be copied by one wide load, which must
        // wait for the two stores that made it, and so for the last draw's pixels.
        let len =
            if IS_SMALL { self.buffer.len() } else { self.buffer.len().min(i32::MAX as usize) };
        Block { bytes: &mut self.buffer[..len], width, height, first, pitch, at, spans: &[] }
    }
}

impl<'a> Pixels<'a> {
    /// The rows from a pixel on, which is counted from the top left one.
    #[inline(always)]
    pub(crate) fn rows_from(&self, [column, row]: [usize; 2]) -> Rows<'a> {
        let corner = self.visible().origin();
        self.rows_at(Point::new(corner.x + column as i32, corner.y + row as i32))
    }

    /// The rows from a visible pixel on.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn rows_at(&self, at: Point) -> Rows<'a> {
        Rows {
            bytes: self.buffer,
            first: self.layout.offset(at.x, at.y) as u32,
            pitch: self.layout.pitch as i32,
        }
    }
}
