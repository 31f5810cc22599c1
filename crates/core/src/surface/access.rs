//! Reading and writing a raster's own pixels, rows and bytes.

use core::ops::Range;

use crate::color::sealed::{Ink, Pixel};
use crate::{Buffer, BufferMut, Format, PixelFormat, Point, Raster, Rect, Size};

impl<F: Format, B: Buffer> Raster<F, B> {
    /// The part of the plane that has pixels.
    #[inline]
    pub const fn visible(&self) -> Rect {
        self.layout.visible
    }

    /// The size of the visible part.
    #[inline]
    pub const fn size(&self) -> Size {
        self.layout.visible.size()
    }

    /// The number of visible columns.
    #[inline]
    pub const fn width(&self) -> u32 {
        self.layout.visible.width()
    }

    /// The number of visible rows.
    #[inline]
    pub const fn height(&self) -> u32 {
        self.layout.visible.height()
    }

    /// The pixel format.
    #[inline]
    pub const fn format(&self) -> PixelFormat {
        if let Some(format) = F::KNOWN { format } else { self.layout.format }
    }

    /// The bytes from one row to the next in memory.
    #[inline]
    pub const fn pitch(&self) -> usize {
        self.layout.pitch.unsigned_abs()
    }

    /// Whether its [bottom row comes first](super::View::bottom_up) in memory.
    #[inline]
    pub const fn is_bottom_up(&self) -> bool {
        self.layout.pitch < 0
    }

    /// The memory that the visible pixels span, as it lies, with whatever is between the rows.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer.bytes()[..self.layout.span()]
    }

    /// The bytes of row `y`'s visible pixels, if it has any.
    #[inline]
    pub fn row(&self, y: i32) -> Option<&[u8]> {
        Some(&self.buffer.bytes()[self.row_range(y)?])
    }

    /// The bytes of each visible row, from the top.
    #[inline]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator {
        let len = self.layout.row_len();
        let rows = self.bytes().chunks(self.pitch().max(1)).map(move |row| &row[..len]);
        FromTop { rows, is_bottom_up: self.is_bottom_up() }
    }

    /// The colour or index at a point, if it is visible.
    #[inline]
    pub fn get(&self, at: impl Into<Point>) -> Option<F::Ink> {
        Some(F::Ink::decode(self.pixel(at)?.to_bits(), self.format()))
    }

    /// The pixel at a point as stored, padding included, if it is visible.
    #[inline]
    pub fn pixel(&self, at: impl Into<Point>) -> Option<F::Pixel> {
        let start = self.pixel_offset(at.into())?;
        Some(F::Pixel::from_bits(self.format().read(&self.buffer.bytes()[start..])))
    }

    #[inline]
    pub(crate) fn pixel_offset(&self, at: Point) -> Option<usize> {
        self.visible().contains(at).then(|| self.layout.offset(at.x, at.y))
    }

    #[inline]
    fn row_range(&self, y: i32) -> Option<Range<usize>> {
        let start = self.pixel_offset(Point::new(self.visible().left(), y))?;
        Some(start..start + self.layout.row_len())
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Like [`bytes`](Self::bytes), to write to. No [mask](Self::clip_to_mask) guards them.
    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.buffer.bytes_mut()[..self.layout.span()]
    }

    /// Like [`row`](Self::row), to write to. No [mask](Self::clip_to_mask) guards it.
    #[inline]
    pub fn row_mut(&mut self, y: i32) -> Option<&mut [u8]> {
        let range = self.row_range(y)?;
        Some(&mut self.buffer.bytes_mut()[range])
    }

    /// Like [`rows`](Self::rows), to write to. No [mask](Self::clip_to_mask) guards them.
    #[inline]
    pub fn rows_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut [u8]> + ExactSizeIterator {
        let (len, pitch) = (self.layout.row_len(), self.pitch().max(1));
        let is_bottom_up = self.is_bottom_up();
        FromTop {
            rows: self.bytes_mut().chunks_mut(pitch).map(move |row| &mut row[..len]),
            is_bottom_up,
        }
    }
}

impl<F: Format, A: Buffer, B: Buffer> PartialEq<Raster<F, B>> for Raster<F, A> {
    /// Whether the format, the visible rectangle and every visible byte are the same.
    fn eq(&self, other: &Raster<F, B>) -> bool {
        (self.format(), self.visible()) == (other.format(), other.visible())
            && self.rows().eq(other.rows())
    }
}

impl<F: Format, B: Buffer> Eq for Raster<F, B> {}

/// Rows that are given in the order of memory.
struct FromTop<I> {
    rows: I,
    is_bottom_up: bool,
}

impl<I: DoubleEndedIterator> Iterator for FromTop<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        if self.is_bottom_up { self.rows.next_back() } else { self.rows.next() }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for FromTop<I> {
    #[inline]
    fn next_back(&mut self) -> Option<I::Item> {
        if self.is_bottom_up { self.rows.next() } else { self.rows.next_back() }
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> ExactSizeIterator for FromTop<I> {}
