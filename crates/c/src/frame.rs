//! Checking what C says of its pixels, and lending them to core.

use core::slice;

use rasterbob_core::{
    AnyColor, Error, KnownFormat, PixelFormat, Placement, Point, Rect, Size, View, ViewMut,
};

use crate::format::format_of;
use crate::region::Region;
use crate::status::{
    Checked, RASTERBOB_BAD_FORMAT, RASTERBOB_BAD_PITCH, RASTERBOB_BAD_SIZE, RASTERBOB_NULL_POINTER,
    require,
};
use crate::view::rasterbob_view;

/// A checked view that is not yet a slice, since its rows may lie between another's.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// Its lowest address.
    start: *mut u8,
    placement: Placement,
}

impl Frame {
    /// # Safety
    /// The view is null or keeps the header's contract for as long as the result is used.
    #[inline(always)]
    pub(crate) unsafe fn new(view: *const rasterbob_view) -> Checked<Self> {
        // SAFETY: the caller's promise.
        let view = unsafe { rasterbob_view::at(view) }?;
        Self::check(view, format_of(view.format)?)
    }

    /// Like [`new`](Self::new), with its top left pixel at the origin.
    #[inline(always)]
    pub(crate) unsafe fn source(view: *const rasterbob_view) -> Checked<Self> {
        // SAFETY: the caller's promise.
        let view = unsafe { rasterbob_view::at(view) }?;
        Self::check(rasterbob_view { x: 0, y: 0, ..view }, format_of(view.format)?)
    }

    /// Like [`new`](Self::new), for coverage.
    #[inline(always)]
    pub(crate) unsafe fn mask(view: *const rasterbob_view) -> Checked<Self> {
        // SAFETY: the caller's promise.
        let view = unsafe { rasterbob_view::at(view) }?;
        require(view.format == crate::RASTERBOB_FORMAT_COVERAGE8, RASTERBOB_BAD_FORMAT)?;
        Self::check(view, PixelFormat::Coverage8)
    }

    #[inline(always)]
    fn check(view: rasterbob_view, format: PixelFormat) -> Checked<Self> {
        require(!view.pixels.is_null(), RASTERBOB_NULL_POINTER)?;
        let size = Size::new(view.width as u32, view.height as u32);
        Self::of_parts(view.pixels.cast(), format, Point::new(view.x, view.y), size, view.pitch)
    }

    #[inline(always)]
    pub(crate) fn of_parts(
        top_left: *mut u8,
        format: PixelFormat,
        at: Point,
        size: Size,
        pitch: isize,
    ) -> Checked<Self> {
        let placement = Placement::new(format, at, size, pitch).map_err(|error| match error {
            Error::PitchTooSmall { .. } => RASTERBOB_BAD_PITCH,
            _ => RASTERBOB_BAD_SIZE,
        })?;
        let frame = Self { start: top_left, placement };
        Ok(Self { start: top_left.wrapping_sub(frame.top_row_offset()), placement })
    }

    #[inline(always)]
    fn top_row_offset(&self) -> usize {
        match self.pitch() < 0 {
            true => self.placement.span().saturating_sub(self.row_len()),
            false => 0,
        }
    }

    #[inline(always)]
    pub(crate) fn clip(self, rect: Rect) -> Self {
        let (offset, placement) = self.placement.clip(rect);
        Self { start: self.start.wrapping_add(offset), placement }
    }

    #[inline(always)]
    pub(crate) fn format(&self) -> PixelFormat {
        self.placement.format()
    }

    #[inline(always)]
    pub(crate) fn area(&self) -> Rect {
        self.placement.visible()
    }

    #[inline(always)]
    pub(crate) fn pitch(&self) -> isize {
        self.placement.pitch()
    }

    /// The bytes in a pixel.
    #[inline(always)]
    pub(crate) fn pixel_len(&self) -> usize {
        self.format().bits_per_pixel() as usize / 8
    }

    #[inline(always)]
    pub(crate) fn row_len(&self) -> usize {
        self.area().width() as usize * self.pixel_len()
    }

    /// The first pixel of a row, counting from the top one.
    #[inline(always)]
    pub(crate) fn row(&self, number: u32) -> *mut u8 {
        self.start
            .wrapping_add(self.top_row_offset())
            .wrapping_offset(number as isize * self.pitch())
    }

    #[inline(always)]
    pub(crate) fn region(&self) -> Region {
        let (start, span) = (self.start.addr(), self.placement.span());
        Region { start, span, row_len: self.row_len(), step: self.pitch().unsigned_abs() }
    }

    /// # Safety
    /// While the view lives, nothing writes to the frame's span or holds any of it as `&mut`.
    #[inline(always)]
    pub(crate) unsafe fn colors<'a>(&self) -> Checked<View<'a, AnyColor>> {
        // SAFETY: the span is in one allocation, and the rest is the caller's promise.
        let bytes = unsafe { slice::from_raw_parts(self.start, self.placement.span()) };
        self.placement.colors(bytes).ok_or(RASTERBOB_BAD_FORMAT)
    }

    /// Its pixels as any format of their size.
    ///
    /// # Safety
    /// As for [`colors`](Self::colors).
    #[inline(always)]
    pub(crate) unsafe fn known<'a, F: KnownFormat>(&self) -> Checked<View<'a, F>> {
        // SAFETY: the span is in one allocation, and the rest is the caller's promise.
        let bytes = unsafe { slice::from_raw_parts(self.start, self.placement.span()) };
        self.placement.known(bytes).ok_or(RASTERBOB_BAD_FORMAT)
    }

    /// # Safety
    /// The frame is a target, and while the view lives no other slice meets its span.
    #[inline(always)]
    pub(crate) unsafe fn colors_mut<'a>(&self) -> Checked<ViewMut<'a, AnyColor>> {
        // SAFETY: the span is in one allocation, and the rest is the caller's promise.
        let bytes = unsafe { slice::from_raw_parts_mut(self.start, self.placement.span()) };
        self.placement.colors(bytes.into()).ok_or(RASTERBOB_BAD_FORMAT)
    }

    /// # Safety
    /// As for [`colors_mut`](Self::colors_mut).
    #[inline(always)]
    pub(crate) unsafe fn known_mut<'a, F: KnownFormat>(&self) -> Checked<ViewMut<'a, F>> {
        // SAFETY: the span is in one allocation, and the rest is the caller's promise.
        let bytes = unsafe { slice::from_raw_parts_mut(self.start, self.placement.span()) };
        self.placement.known(bytes.into()).ok_or(RASTERBOB_BAD_FORMAT)
    }
}
