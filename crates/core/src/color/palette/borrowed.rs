//! A palette lent to a draw.

use crate::{Color, Index, KnownFormat, Palette, PixelFormat};

/// Borrowed palette entries in any colour format. Entries past the last are opaque black.
///
/// It converts from a [`Palette`], or a slice, array or vector of [`Color`]s.
///
/// ```
/// # use rasterbob_core::{Color, PaletteRef, Rgb565};
/// const CONSOLE: PaletteRef = PaletteRef::from_pixels::<Rgb565>(&[0x0000, 0xf800]);
/// assert_eq!(CONSOLE.get(1), Color::RED);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PaletteRef<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) format: PixelFormat,
}

impl<'a> PaletteRef<'a> {
    /// Entries given as colours.
    #[inline]
    pub const fn new(colors: &'a [Color]) -> Self {
        Self { bytes: bytemuck::must_cast_slice(colors), format: PixelFormat::Rgba8888 }
    }

    /// Entries given as pixels of format `F`, such as an emulated machine's colour memory.
    #[inline]
    pub const fn from_pixels<F: KnownFormat<Ink = Color>>(pixels: &'a [F::Pixel]) -> Self {
        Self { bytes: bytemuck::must_cast_slice(pixels), format: F::FORMAT }
    }

    /// The colour of an entry.
    #[inline]
    pub const fn get(&self, index: Index) -> Color {
        match self.bytes.split_at_checked(index as usize * self.format.bytes()) {
            Some((_, entry @ [_, ..])) => self.format.decode(self.format.read(entry)),
            _ => Color::BLACK,
        }
    }

    /// The number of entries that an index can reach.
    pub(crate) fn len(&self) -> usize {
        (self.bytes.len() / self.format.bytes()).min(256)
    }
}

impl<'a> From<&'a Palette> for PaletteRef<'a> {
    #[inline]
    fn from(palette: &'a Palette) -> Self {
        Self::new(palette.colors())
    }
}

impl<'a> From<&'a [Color]> for PaletteRef<'a> {
    #[inline]
    fn from(colors: &'a [Color]) -> Self {
        Self::new(colors)
    }
}

impl<'a, const N: usize> From<&'a [Color; N]> for PaletteRef<'a> {
    #[inline]
    fn from(colors: &'a [Color; N]) -> Self {
        Self::new(colors)
    }
}

#[cfg(feature = "alloc")]
impl<'a> From<&'a alloc::vec::Vec<Color>> for PaletteRef<'a> {
    #[inline]
    fn from(colors: &'a alloc::vec::Vec<Color>) -> Self {
        Self::new(colors)
    }
}
