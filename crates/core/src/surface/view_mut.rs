//! Making and narrowing views that draw.

use core::fmt;

use super::layout::{Part, color_format};
use super::{Buffer, BufferMut, ClipMask, Layout, PixelsMut, Raster, ViewMut, sealed};
use crate::{AnyColor, Color, Error, Format, KnownFormat, PixelFormat, Point, Rect, Size};

/// The memory of a [`ViewMut`], and the masks that clip it.
pub struct Borrowed<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) mask: Option<ClipMask<'a>>,
}

impl fmt::Debug for Borrowed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Borrowed").field("is_masked", &self.mask.is_some()).finish_non_exhaustive()
    }
}

impl<'a> From<&'a mut [u8]> for Borrowed<'a> {
    #[inline(always)]
    fn from(bytes: &'a mut [u8]) -> Self {
        Self { bytes, mask: None }
    }
}

impl Buffer for Borrowed<'_> {}
impl sealed::Read for Borrowed<'_> {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self.bytes
    }
}

impl BufferMut for Borrowed<'_> {}
impl sealed::Write for Borrowed<'_> {
    #[inline]
    fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes
    }

    #[inline(always)]
    fn bytes_and_mask(&mut self) -> (&mut [u8], Option<&ClipMask<'_>>) {
        (self.bytes, self.mask.as_ref())
    }

    #[inline(always)]
    fn is_masked(&self) -> bool {
        self.mask.is_some()
    }
}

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
        Ok(Self::from_parts(bytes.into(), layout))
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
        let layout = Layout::new(color_format(format)?, size.into(), pitch, bytes.len());
        Ok(Self::from_parts(bytes.into(), layout?))
    }
}

impl<'a, F: Format<Ink = Color>> ViewMut<'a, F> {
    /// The same view, with its format as a value instead of a type.
    pub fn into_any(self) -> ViewMut<'a, AnyColor> {
        ViewMut::from_parts(self.buffer, self.layout)
    }
}

/// These methods keep the whole borrow, so that a function can return a part of the buffer that it
/// is lent.
///
/// ```
/// # use rasterbob_core::*;
/// fn letterbox(buffer: &mut [u16]) -> Result<ViewMut<'_, Rgb565>, Error> {
///     Ok(ViewMut::from_pixels(buffer, (2, 3), 2)?.into_crop(Rect::new(0, 1, 2, 1)))
/// }
/// let mut buffer = [0; 6];
/// letterbox(&mut buffer)?.set_pixel((1, 0), 7);
/// assert_eq!(buffer, [0, 0, 0, 7, 0, 0]);
/// # Ok::<(), Error>(())
/// ```
impl<F: Format> ViewMut<'_, F> {
    #[inline]
    fn into_part(self, origin: Point, part_of: impl FnOnce(&Layout) -> Part) -> Self {
        let ((start, layout), Borrowed { bytes, mask }) = (part_of(&self.layout), self.buffer);
        let mask = mask.map(|mask| mask.translated(origin));
        Self::from_parts(Borrowed { bytes: &mut bytes[start..], mask }, layout)
    }

    /// The same memory with its rows in the opposite order, as [`View::bottom_up`](super::View::bottom_up) gives.
    #[inline]
    #[must_use]
    pub fn bottom_up(self) -> Self {
        let mask = self.buffer.mask.map(|mask| mask.reversed(&self.layout));
        Self::from_parts(Borrowed { mask, ..self.buffer }, self.layout.reversed())
    }

    /// Like [`clip_mut`](Self::clip_mut), in place of this view.
    #[inline]
    #[must_use]
    pub fn into_clip(self, rect: Rect) -> Self {
        self.into_part(Point::ZERO, |layout| layout.clip(rect))
    }

    /// Like [`crop_mut`](Self::crop_mut), in place of this view.
    #[inline]
    #[must_use]
    pub fn into_crop(self, rect: Rect) -> Self {
        self.into_part(rect.origin(), |layout| layout.crop(rect))
    }

    /// Like [`translate_mut`](Self::translate_mut), in place of this view.
    #[inline]
    #[must_use]
    pub fn into_translate(self, origin: impl Into<Point>) -> Self {
        let origin = origin.into();
        self.into_part(origin, |layout| layout.translate(origin))
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    #[inline(always)]
    pub(crate) fn erase_mut(&mut self) -> (PixelsMut<'_>, Option<&ClipMask<'_>>) {
        let (bytes, mask) = self.buffer.bytes_and_mask();
        (PixelsMut::from_parts(bytes, self.layout), mask)
    }

    /// A part whose origin is at `origin` here.
    #[inline(always)]
    fn part_mut(&mut self, origin: Point, (start, layout): Part) -> ViewMut<'_, F> {
        let (bytes, mask) = self.buffer.bytes_and_mask();
        let mask = mask.map(|mask| mask.translated(origin));
        ViewMut::from_parts(Borrowed { bytes: &mut bytes[start..], mask }, layout)
    }

    /// A view that draws into these pixels.
    #[inline(always)]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn view_mut(&mut self) -> ViewMut<'_, F> {
        self.part_mut(Point::ZERO, (0, self.layout))
    }

    /// A view that draws only inside `rect`, in the same coordinates.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn clip_mut(&mut self, rect: Rect) -> ViewMut<'_, F> {
        self.part_mut(Point::ZERO, self.layout.clip(rect))
    }

    /// A view that draws only inside `rect`, with its top left corner as the origin.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn crop_mut(&mut self, rect: Rect) -> ViewMut<'_, F> {
        self.part_mut(rect.origin(), self.layout.crop(rect))
    }

    /// A view that draws with the origin moved to `origin`. For a camera, pass `-camera`.
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn translate_mut(&mut self, origin: impl Into<Point>) -> ViewMut<'_, F> {
        let origin = origin.into();
        self.part_mut(origin, self.layout.translate(origin))
    }

    /// Whether more than its [`visible`](Self::visible) rectangle clips it. Code that writes its
    /// bytes directly should then draw elsewhere, and [`copy_from`](Self::copy_from) there.
    #[inline(always)]
    pub fn has_clip_mask(&self) -> bool {
        self.buffer.is_masked()
    }
}

impl PixelsMut<'_> {
    /// Only the pixels inside `rect`.
    #[inline(always)]
    pub(crate) fn into_inside(self, rect: Rect) -> Self {
        let (start, layout) = self.layout.clip(rect);
        Self::from_parts(&mut self.buffer[start..], layout)
    }
}
