//! Where each visible pixel lies in a buffer.

use crate::{Error, PixelFormat, Point, Rect, Size};

/// Checked when made, so that every visible pixel is inside the buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) visible: Rect,
    /// Negative if the bottom row comes first in memory.
    pub(crate) pitch: isize,
    pub(crate) format: PixelFormat,
}

/// A smaller layout, and the byte of the old buffer at which it starts.
pub(crate) type Part = (usize, Layout);

impl Layout {
    /// Gathers address pixels with signed 32-bit offsets.
    pub(super) const MAX_SPAN: u64 = i32::MAX as u64;

    pub(crate) const fn new(
        format: PixelFormat,
        size: Size,
        pitch: usize,
        buffer_len: usize,
    ) -> Result<Self, Error> {
        if size.width > Size::MAX_SIDE || size.height > Size::MAX_SIDE {
            return Err(Error::TooLarge(size));
        }
        let visible = Rect::new(0, 0, size.width, size.height);
        let layout = Self { visible, pitch: pitch as isize, format };
        if pitch < layout.row_len() {
            return Err(Error::PitchTooSmall { pitch, needed: layout.row_len() });
        }
        let last_row = (pitch as u64).saturating_mul(size.height.saturating_sub(1) as u64);
        if pitch as u64 > Self::MAX_SPAN || last_row > Self::MAX_SPAN - layout.row_len() as u64 {
            let is_packed = pitch == layout.row_len();
            return Err(if is_packed {
                Error::TooLarge(size)
            } else {
                Error::PitchTooLarge { pitch }
            });
        }
        if buffer_len < layout.span() {
            return Err(Error::BufferTooSmall { len: buffer_len, needed: layout.span() });
        }
        Ok(layout)
    }

    /// A layout with no bytes between its rows.
    pub(crate) const fn packed(format: PixelFormat, size: Size, len: usize) -> Result<Self, Error> {
        Self::new(format, size, (size.width as usize).saturating_mul(format.bytes()), len)
    }

    #[inline]
    pub(crate) const fn row_len(&self) -> usize {
        self.visible.width() as usize * self.format.bytes()
    }

    /// The bytes from the first pixel to the end of the last.
    #[inline]
    pub(crate) const fn span(&self) -> usize {
        if self.visible.is_empty() {
            return 0;
        }
        (self.visible.height() as usize - 1) * self.pitch.unsigned_abs() + self.row_len()
    }

    /// The byte at which a visible pixel starts.
    #[inline]
    pub(crate) const fn offset(&self, x: i32, y: i32) -> usize {
        let (column, row) = (x - self.visible.left(), y - self.first_row(self.visible));
        (row as isize * self.pitch) as usize + column as usize * self.format.bytes()
    }

    /// The row of a rectangle, which is not empty, that comes first in memory.
    #[inline]
    const fn first_row(&self, rect: Rect) -> i32 {
        if self.pitch < 0 { rect.bottom() - 1 } else { rect.top() }
    }

    /// The same memory, with its rows in the opposite order.
    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        Self { pitch: -self.pitch, ..self }
    }

    #[inline]
    pub(crate) const fn clip(&self, rect: Rect) -> Part {
        let visible = self.visible.intersect(rect);
        let start = match visible.is_empty() {
            true => 0,
            false => self.offset(visible.left(), self.first_row(visible)),
        };
        (start, Self { visible, ..*self })
    }

    #[inline]
    pub(crate) const fn crop(&self, rect: Rect) -> Part {
        let own = self.visible;
        // A cell of a sheet needs no clipping.
        if own.left() <= rect.left()
            && rect.right() <= own.right()
            && own.top() <= rect.top()
            && rect.bottom() <= own.bottom()
            && !rect.is_empty()
        {
            let visible =
                Rect::from_edges(0, 0, rect.right() - rect.left(), rect.bottom() - rect.top());
            return (self.offset(rect.left(), self.first_row(rect)), Self { visible, ..*self });
        }
        self.crop_partly(rect)
    }

    #[cold]
    #[inline(never)]
    const fn crop_partly(self, rect: Rect) -> Part {
        let (start, clipped) = self.clip(rect);
        let (skipped, moved) = clipped.shift(-(rect.left() as i64), -(rect.top() as i64));
        (start + skipped, moved)
    }

    #[inline]
    pub(crate) const fn translate(&self, origin: Point) -> Part {
        self.shift(-(origin.x as i64), -(origin.y as i64))
    }

    /// Adds to every pixel's coordinates. Pixels pushed past the ends of `i32` are lost.
    #[inline]
    pub(crate) const fn shift(&self, dx: i64, dy: i64) -> Part {
        const fn add(edge: i32, amount: i64) -> i32 {
            match edge as i64 + amount {
                sum if sum < i32::MIN as i64 => i32::MIN,
                sum if sum > i32::MAX as i64 => i32::MAX,
                sum => sum as i32,
            }
        }
        let old = self.visible;
        let (left, top) = (add(old.left(), dx), add(old.top(), dy));
        let visible = Rect::from_edges(left, top, add(old.right(), dx), add(old.bottom(), dy));
        let start = match visible.is_empty() {
            true => 0,
            false => {
                self.offset((left as i64 - dx) as i32, (self.first_row(visible) as i64 - dy) as i32)
            }
        };
        (start, Self { visible, ..*self })
    }
}

pub(super) fn color_format(format: PixelFormat) -> Result<PixelFormat, Error> {
    if format == PixelFormat::Indexed8 { Err(Error::NotAColorFormat) } else { Ok(format) }
}
