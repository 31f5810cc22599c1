//! A checked layout with no buffer yet.

use super::layout::Layout;
use crate::{AnyColor, Buffer, Error, KnownFormat, PixelFormat, Point, Raster, Rect, Size};

/// Where pixels lie, for the C interface, which must know a span before it can make a slice of it
/// and cannot afford to check twice. It is not for users.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    layout: Layout,
    span: usize,
}

impl Placement {
    /// The pitch is negative if the bottom row comes first in memory.
    ///
    /// # Errors
    /// If the pitch is too small, or else if anything is past the limits.
    #[inline(always)]
    pub fn new(format: PixelFormat, at: Point, size: Size, pitch: isize) -> Result<Self, Error> {
        const { assert!((Size::MAX_SIDE + 1).is_power_of_two()) };
        let (step, Size { width, height }) = (pitch.unsigned_abs(), size);
        if width | height > Size::MAX_SIDE {
            return Err(Error::TooLarge(size));
        }
        let needed = width as usize * format.bytes();
        if step < needed {
            return Err(Error::PitchTooSmall { pitch: step, needed });
        }
        let span = match width == 0 || height == 0 {
            true => 0,
            false => (step as u64).wrapping_mul(u64::from(height - 1)).wrapping_add(needed as u64),
        };
        match (at.x.checked_add(width as i32), at.y.checked_add(height as i32)) {
            (Some(right), Some(bottom)) if step as u64 | span <= Layout::MAX_SPAN => {
                let visible = Rect::from_edges(at.x, at.y, right, bottom);
                Ok(Self { layout: Layout { visible, pitch, format }, span: span as usize })
            }
            _ => Err(Error::TooLarge(size)),
        }
    }

    /// The part inside `rect`, and the byte of this one's span at which its own starts.
    #[inline(always)]
    pub fn clip(self, rect: Rect) -> (usize, Self) {
        let (start, layout) = self.layout.clip(rect);
        (start, Self { layout, span: layout.span() })
    }

    #[inline(always)]
    pub fn format(self) -> PixelFormat {
        self.layout.format
    }

    #[inline(always)]
    pub fn visible(self) -> Rect {
        self.layout.visible
    }

    #[inline(always)]
    pub fn pitch(self) -> isize {
        self.layout.pitch
    }

    /// The bytes from the first pixel in memory to the end of the last.
    #[inline(always)]
    pub fn span(self) -> usize {
        self.span
    }

    /// A view, if the buffer holds the span and the format is not indexed.
    #[inline(always)]
    pub fn colors<B: Buffer>(self, buffer: B) -> Option<Raster<AnyColor, B>> {
        let fits = self.format() != PixelFormat::Indexed8 && buffer.bytes().len() >= self.span;
        fits.then(|| Raster::from_parts(buffer, self.layout))
    }

    /// A view as `F`, if the buffer holds the span and the pixels are of its size.
    #[inline(always)]
    pub fn known<F: KnownFormat, B: Buffer>(self, buffer: B) -> Option<Raster<F, B>> {
        let is_alike = self.format() == F::FORMAT || self.format().bytes() == F::FORMAT.bytes();
        (is_alike && buffer.bytes().len() >= self.span)
            .then(|| Raster::from_parts(buffer, Layout { format: F::FORMAT, ..self.layout }))
    }
}
