//! Copying a sprite into a new surface.

use crate::{Blend, Error, KnownFormat, Point, Sprite, Surface};

impl<F: KnownFormat> Surface<F> {
    /// A copy of a sprite's pixels in this format, as [`Blend::Replace`] stores them.
    ///
    /// Transparency, a key's too, survives only in a format with alpha; in any other the sprite
    /// lies over black. To keep a key there, convert the sprite without it and key the copy.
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
        sprite.source.compositing.blend = Blend::Replace;
        let mut surface = Self::new(sprite.size())?;
        surface.blit(sprite, Point::ZERO);
        Ok(surface)
    }
}
