//! Making and narrowing views that draw.

use super::layout::Part;
use super::{Buffer, BufferMut, Layout, Raster, Target, ViewMut, sealed};
use crate::{AnyColor, Color, Error, Format, KnownFormat, PixelFormat, Point, Rect, Size};

impl Buffer for &mut [u8] {}
impl sealed::Read for &mut [u8] {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self
    }
}

impl BufferMut for &mut [u8] {}
impl sealed::Write for &mut [u8] {
    #[inline]
    fn bytes_mut(&mut self) -> &mut [u8] {
        self
    }
}

impl<'a, F: KnownFormat> ViewMut<'a, F> {
    /// A view that draws into bytes at any alignment, with `pitch` bytes from one row to the next.
    ///
    /// # Errors
    /// If the size is past the limits, rows would overlap, or the buffer is too short. The last
    /// row needs no padding.
    pub fn from_bytes(
        bytes: &'a mut [u8],
        size: impl Into<Size>,
        pitch: usize,
    ) -> Result<Self, Error> {
        let layout = Layout::new(F::FORMAT, size.into(), pitch, bytes.len())?;
        Ok(Self::from_parts(bytes, layout))
    }

    /// A view that draws into whole pixels, with `stride` pixels from one row to the next.
    ///
    /// # Errors
    /// As for [`from_bytes`](Self::from_bytes).
    pub fn from_pixels(
        pixels: &'a mut [F::Pixel],
        size: impl Into<Size>,
        stride: usize,
    ) -> Result<Self, Error> {
        let pitch = stride.saturating_mul(size_of::<F::Pixel>());
        Self::from_bytes(bytemuck::cast_slice_mut(pixels), size, pitch)
    }
}

impl<'a> ViewMut<'a, AnyColor> {
    /// Like [`from_bytes`](Self::from_bytes), for a colour format known only at run time.
    ///
    /// # Errors
    /// As for `from_bytes`, or if the format is indexed.
    pub fn with_format(
        format: PixelFormat,
        bytes: &'a mut [u8],
        size: impl Into<Size>,
        pitch: usize,
    ) -> Result<Self, Error> {
        let layout =
            Layout::new(super::any::color_format(format)?, size.into(), pitch, bytes.len());
        Ok(Self::from_parts(bytes, layout?))
    }
}

impl<'a, F: Format<Ink = Color>> ViewMut<'a, F> {
    /// The same view, with its format as a value instead of a type.
    pub fn into_any(self) -> ViewMut<'a, AnyColor> {
        ViewMut::from_parts(self.buffer, self.layout)
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    #[inline]
    pub(crate) fn target(&mut self) -> Target<'_> {
        Target::from_parts(self.buffer.bytes_mut(), self.layout)
    }

    #[inline]
    pub(super) fn part_mut(&mut self, (start, layout): Part) -> ViewMut<'_, F> {
        ViewMut::from_parts(&mut self.buffer.bytes_mut()[start..], layout)
    }

    /// A view that draws into these pixels.
    #[inline]
    pub fn view_mut(&mut self) -> ViewMut<'_, F> {
        self.part_mut((0, self.layout))
    }

    /// A view that draws only inside `rect`, in the same coordinates.
    #[inline]
    pub fn clip_mut(&mut self, rect: Rect) -> ViewMut<'_, F> {
        self.part_mut(self.layout.clip(rect))
    }

    /// A view that draws only inside `rect`, with its top left corner as the origin.
    #[inline]
    pub fn crop_mut(&mut self, rect: Rect) -> ViewMut<'_, F> {
        self.part_mut(self.layout.crop(rect))
    }

    /// A view that draws with the origin moved to `origin`. For a camera, pass `-camera`.
    #[inline]
    pub fn translate_mut(&mut self, origin: impl Into<Point>) -> ViewMut<'_, F> {
        self.part_mut(self.layout.translate(origin.into()))
    }
}
