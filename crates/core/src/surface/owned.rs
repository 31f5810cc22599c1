//! Rasters that own their pixels.

use alloc::vec::Vec;

use super::layout::color_format;
use super::{Buffer, BufferMut, Layout, Raster, sealed};
use crate::simd::CacheLine;
use crate::{AnyColor, Color, Error, Format, KnownFormat, PixelFormat, Point, Size};

/// Owned pixels, with no bytes between the rows: see [`Raster`].
///
/// ```
/// # use rasterbob_core::{Color, PremulRgba8888, Surface};
/// let mut layer = Surface::<PremulRgba8888>::new((64, 64))?;
/// assert_eq!(layer.get((0, 0)), Some(Color::TRANSPARENT));
/// layer.clear(Color::RED);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
pub type Surface<F> = Raster<F, Owned>;

/// The memory of a [`Surface`], aligned for vector instructions.
#[derive(Clone, Debug)]
pub struct Owned(Vec<CacheLine>);

impl Buffer for Owned {}
impl sealed::Read for Owned {
    #[inline]
    fn bytes(&self) -> &[u8] {
        bytemuck::must_cast_slice(&self.0)
    }
}

impl BufferMut for Owned {}
impl sealed::Write for Owned {
    #[inline]
    fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::must_cast_slice_mut(&mut self.0)
    }
}

impl<F: Format> Surface<F> {
    fn allocate(format: PixelFormat, size: Size) -> Result<Self, Error> {
        let layout = Layout::packed(format, size, usize::MAX)?;
        let blank = bytemuck::must_cast([format.padding(); size_of::<CacheLine>() / 4]);
        let (mut lines, count) = (Vec::new(), layout.span().div_ceil(size_of::<CacheLine>()));
        lines.try_reserve_exact(count).or(Err(Error::OutOfMemory(size)))?;
        lines.resize(count, blank);
        Ok(Self::from_parts(Owned(lines), layout))
    }
}

impl<F: KnownFormat> Surface<F> {
    /// A surface of index 0, black or, if the format has alpha, transparent.
    ///
    /// # Errors
    /// If the size is past the limits, or memory runs out.
    pub fn new(size: impl Into<Size>) -> Result<Self, Error> {
        Self::allocate(F::FORMAT, size.into())
    }

    /// A surface whose pixel at each point is what `ink_at` returns for it.
    ///
    /// # Errors
    /// If the size is past the limits, or memory runs out.
    pub fn from_fn(
        size: impl Into<Size>,
        mut ink_at: impl FnMut(Point) -> F::Ink,
    ) -> Result<Self, Error> {
        let mut surface = Self::new(size)?;
        for (y, row) in (0..).zip(surface.rows_mut()) {
            for (x, pixel) in (0..).zip(row.chunks_exact_mut(size_of::<F::Pixel>())) {
                pixel.copy_from_slice(bytemuck::bytes_of(&F::encode(ink_at(Point { x, y }))));
            }
        }
        Ok(surface)
    }
}

impl Surface<AnyColor> {
    /// Like [`new`](Self::new), for a colour format known only at run time.
    ///
    /// # Errors
    /// If the size is past the limits, or the format is indexed.
    pub fn with_format(format: PixelFormat, size: impl Into<Size>) -> Result<Self, Error> {
        Self::allocate(color_format(format)?, size.into())
    }
}

impl<F: Format<Ink = Color>> Surface<F> {
    /// The same surface, with its format as a value instead of a type.
    pub fn into_any(self) -> Surface<AnyColor> {
        Surface::from_parts(self.buffer, self.layout)
    }
}
