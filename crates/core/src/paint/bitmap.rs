//! Pictures of one, two or four bits a pixel, as sprites.

use super::source::{Packed, Source};
use crate::surface::{Layout, Pixels};
use crate::{Color, Error, Index, Ink, Packing, PixelFormat, Rect, Size, Sprite};

/// Borrowed pixels of less than a byte, as fonts and icons are often stored. It is drawn as it
/// lies, by every operation that takes a sprite.
///
/// ```
/// # use rasterbob_core::*;
/// let arrow = Bitmap::new(Packing::ONE_BIT, &[0b0100_0000, 0b1110_0000], Size::new(3, 2), 1)?;
/// let mut screen = Surface::<Rgb565>::new((3, 2))?;
/// screen.blit(arrow.coverage().tint(Color::RED), (0, 0));
/// assert_eq!([0, 1].map(|x| screen.get((x, 0))), [Some(Color::BLACK), Some(Color::RED)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bitmap<'a> {
    /// The layout has the true size and pitch, but claims a byte for each pixel.
    pub(crate) pixels: Pixels<'a>,
    pub(crate) packing: Packing,
}

impl<'a> Bitmap<'a> {
    /// A picture with `pitch` bytes from one row to the next.
    ///
    /// # Errors
    /// If the size is past the limits, rows would overlap, or the buffer is too short.
    pub const fn new(
        packing: Packing,
        bytes: &'a [u8],
        size: Size,
        pitch: usize,
    ) -> Result<Self, Error> {
        if size.width > Size::MAX_SIDE || size.height > Size::MAX_SIDE {
            return Err(Error::TooLarge(size));
        }
        let in_bytes = Size::new(packing.row_len(size.width) as u32, size.height);
        match Layout::new(PixelFormat::Indexed8, in_bytes, pitch, bytes.len()) {
            Ok(layout) => {
                let layout = Layout { visible: Rect::new(0, 0, size.width, size.height), ..layout };
                Ok(Self { pixels: Pixels::from_parts(bytes, layout), packing })
            }
            Err(error) => Err(error),
        }
    }

    /// The same memory with its rows in the opposite order.
    #[must_use]
    pub const fn bottom_up(self) -> Self {
        Self { pixels: self.pixels.bottom_up(), ..self }
    }

    /// White, from transparent at 0 to opaque at the greatest value. Tint it.
    pub const fn coverage(self) -> Sprite<'a, Color> {
        self.sprite(PixelFormat::Coverage8)
    }

    /// Its values as indices.
    pub const fn indices(self) -> Sprite<'a, Index> {
        self.sprite(PixelFormat::Indexed8)
    }

    const fn sprite<I: Ink>(self, format: PixelFormat) -> Sprite<'a, I> {
        let mut source = Source::new(self.pixels);
        source.pixels.layout.format = format;
        source.packed = Some(Packed { packing: self.packing, skipped: 0 });
        Sprite::from_source(source)
    }
}
