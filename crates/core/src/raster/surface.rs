//! Rasters that own their pixels.

use alloc::vec;
use alloc::vec::Vec;

use super::{Buffer, BufferMut, Layout, Raster, sealed};
use crate::kernels::CacheLine;
use crate::{AnyColor, Blend, Color, Error, Format, KnownFormat, PixelFormat, Point, Size, Sprite};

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
        let lines = vec![CacheLine::ZERO; layout.span().div_ceil(size_of::<CacheLine>())];
        let mut surface = Self::from_parts(Owned(lines), layout);
        if format.padding() != 0 {
            surface.clear(F::Ink::default());
        }
        Ok(surface)
    }
}

impl<F: KnownFormat> Surface<F> {
    /// A surface of index 0, black or, if the format has alpha, transparent.
    ///
    /// # Errors
    /// If the size is past the limits.
    pub fn new(size: impl Into<Size>) -> Result<Self, Error> {
        Self::allocate(F::FORMAT, size.into())
    }

    /// A surface whose pixel at each point is what `ink_at` returns for it.
    ///
    /// # Errors
    /// If the size is past the limits.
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

    /// A copy of a sprite's pixels in this format, as [`Blend::Replace`] stores them.
    ///
    /// ```
    /// # use rasterbob_core::{Color, Indexed8, Rgb565, Surface, View};
    /// let art = View::<Indexed8>::constant(&[0, 1], 2);
    /// let converted = Surface::<Rgb565>::from_sprite(art.with_palette(&[Color::RED, Color::BLUE]))?;
    /// assert_eq!(converted.pixel((1, 0)), Some(0x001f));
    /// # Ok::<(), rasterbob_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the copy would take 2 GiB or more.
    pub fn from_sprite<'a>(sprite: impl Into<Sprite<'a, F::Ink>>) -> Result<Self, Error> {
        let mut sprite = sprite.into().part_at_origin();
        sprite.source.blend = Blend::Replace;
        let mut surface = Self::new(sprite.size())?;
        surface.blit(sprite, Point::ZERO);
        Ok(surface)
    }
}

impl Surface<AnyColor> {
    /// Like [`new`](Self::new), for a colour format known only at run time.
    ///
    /// # Errors
    /// If the size is past the limits, or the format is indexed.
    pub fn with_format(format: PixelFormat, size: impl Into<Size>) -> Result<Self, Error> {
        Self::allocate(super::any::color_format(format)?, size.into())
    }
}

impl<F: Format<Ink = Color>> Surface<F> {
    /// The same surface, with its format as a value instead of a type.
    pub fn into_any(self) -> Surface<AnyColor> {
        Surface::from_parts(self.buffer, self.layout)
    }
}
