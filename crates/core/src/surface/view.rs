//! Making and narrowing views that read.

use super::layout::{Part, color_format};
use super::{Buffer, BufferMut, Layout, Pixels, Raster, View, sealed};
use crate::{AnyColor, Color, Error, Format, KnownFormat, PixelFormat, Point, Rect, Size};

impl Buffer for &[u8] {}
impl sealed::Read for &[u8] {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self
    }
}

impl<'a, F: KnownFormat> View<'a, F> {
    /// A view of bytes at any alignment, with `pitch` bytes from one row to the next.
    ///
    /// # Errors
    /// If the size is past the limits, rows would overlap, or the buffer is too short. The last
    /// row needs no padding.
    pub fn from_bytes(bytes: &'a [u8], size: impl Into<Size>, pitch: usize) -> Result<Self, Error> {
        Ok(Self::from_parts(bytes, Layout::new(F::FORMAT, size.into(), pitch, bytes.len())?))
    }

    /// A view of whole pixels, with `stride` pixels from one row to the next.
    ///
    /// # Errors
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_pixels(
        pixels: &'a [F::Pixel],
        size: impl Into<Size>,
        stride: usize,
    ) -> Result<Self, Error> {
        let pitch = stride.saturating_mul(size_of::<F::Pixel>());
        Self::from_bytes(bytemuck::cast_slice(pixels), size, pitch)
    }

    /// A view of rows of `width` pixels each, for a `const` or a `static`.
    ///
    /// ```
    /// # use rasterbob_core::{Indexed8, View};
    /// const ARROW: View<Indexed8> = View::constant(&[0, 1, 0, 1, 1, 1], 3);
    /// assert_eq!(ARROW.height(), 2);
    /// ```
    ///
    /// # Panics
    /// If the pixels are not a whole number of rows, or are past the limits. In a constant, that
    /// stops the compiler.
    pub const fn constant(pixels: &'a [F::Pixel], width: u32) -> Self {
        assert!(width > 0 && pixels.len() % width as usize == 0, "not a whole number of rows");
        let bytes: &[u8] = bytemuck::must_cast_slice(pixels);
        let size = Size::new(width, (pixels.len() / width as usize) as u32);
        match Layout::packed(F::FORMAT, size, bytes.len()) {
            Ok(layout) => Self::from_parts(bytes, layout),
            Err(_) => panic!("the picture is too large"),
        }
    }
}

impl<'a> View<'a, AnyColor> {
    /// Like [`from_bytes`](Self::from_bytes), for a colour format known only at run time.
    ///
    /// # Errors
    /// As for `from_bytes`, or if the format is indexed.
    pub fn with_format(
        format: PixelFormat,
        bytes: &'a [u8],
        size: impl Into<Size>,
        pitch: usize,
    ) -> Result<Self, Error> {
        let layout = Layout::new(color_format(format)?, size.into(), pitch, bytes.len());
        Ok(Self::from_parts(bytes, layout?))
    }

    /// The same view with its format as a type, if that format is `F`.
    pub fn downcast<F: KnownFormat>(self) -> Option<View<'a, F>> {
        (self.layout.format == F::FORMAT).then_some(View::from_parts(self.buffer, self.layout))
    }
}

impl<'a, F: Format<Ink = Color>> View<'a, F> {
    /// The same view, with its format as a value instead of a type.
    pub const fn into_any(self) -> View<'a, AnyColor> {
        self.erase()
    }
}

impl<'a, F: Format> View<'a, F> {
    #[inline]
    pub(crate) const fn erase(self) -> Pixels<'a> {
        Pixels::from_parts(self.buffer, self.layout)
    }

    #[inline]
    const fn part(self, (start, layout): Part) -> Self {
        Self::from_parts(self.buffer.split_at(start).1, layout)
    }

    /// The same pixels, with `at` added to their coordinates.
    #[inline(always)]
    pub(crate) fn placed(self, at: Point) -> Self {
        self.part(self.layout.shift(at.x.into(), at.y.into()))
    }

    /// The same memory with its rows in the opposite order: a buffer with a negative pitch, such as
    /// a Windows bitmap or what OpenGL reads back. Make the view from its lowest address first.
    ///
    /// ```
    /// # use rasterbob_core::{Indexed8, View};
    /// let picture = View::<Indexed8>::constant(&[1, 2, 3], 1).bottom_up();
    /// assert_eq!(picture.get((0, 0)), Some(3));
    /// ```
    #[inline]
    #[must_use]
    pub const fn bottom_up(self) -> Self {
        Self::from_parts(self.buffer, self.layout.reversed())
    }

    /// Only the pixels inside `rect`, at the coordinates that they had.
    #[inline]
    #[must_use]
    pub const fn clip(self, rect: Rect) -> Self {
        self.part(self.layout.clip(rect))
    }

    /// Only the pixels inside `rect`, with its top left corner as the origin.
    #[inline]
    #[must_use]
    pub const fn crop(self, rect: Rect) -> Self {
        self.part(self.layout.crop(rect))
    }

    /// The same pixels, with the origin moved to `origin`.
    #[inline]
    #[must_use]
    pub fn translate(self, origin: impl Into<Point>) -> Self {
        self.part(self.layout.translate(origin.into()))
    }
}

impl<F: Format, B: Buffer> Raster<F, B> {
    /// A view that reads these pixels.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn view(&self) -> View<'_, F> {
        View::from_parts(self.buffer.bytes(), self.layout)
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// A view of the pixels inside `rect`, at the coordinates that they have here.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn clip(&self, rect: Rect) -> View<'_, F> {
        self.view().clip(rect)
    }

    /// A view of the pixels inside `rect`, with its top left corner as the origin.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn crop(&self, rect: Rect) -> View<'_, F> {
        self.view().crop(rect)
    }

    /// A view of these pixels, with the origin moved to `origin`.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn translate(&self, origin: impl Into<Point>) -> View<'_, F> {
        self.view().translate(origin)
    }
}

impl<'a, F: Format, B: Buffer> From<&'a Raster<F, B>> for View<'a, F> {
    #[inline]
    fn from(raster: &'a Raster<F, B>) -> Self {
        raster.view()
    }
}
