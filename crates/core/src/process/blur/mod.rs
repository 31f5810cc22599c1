//! A separable triple box blur, which approximates a Gaussian.

mod boxes;
mod strips;

use self::boxes::Boxes;
use self::strips::blur_by_strips;
use crate::composite::Target;
#[cfg(feature = "alloc")]
use crate::{AnyColor, Blend, Error, KnownFormat, PixelFormat, Size, Sprite, Surface};
use crate::{BufferMut, Color, Format, Raster};

impl<F: Format<Ink = Color>, B: BufferMut> Raster<F, B> {
    /// Blurs the visible pixels, each with those up to `radius` away. The edges repeat.
    ///
    /// It is close to a Gaussian blur with a deviation of `radius / 3 + 0.5`. A pixel takes the
    /// same time at any radius, but each row and column counts as `radius` pixels longer. A radius
    /// above 255 is taken as 255: for more, blur a small copy and stretch that.
    ///
    /// It works in premultiplied bytes, and a format of 16 bits is dithered.
    ///
    /// It blurs the rows and then the columns in place, and each pass is written through the view's
    /// [masks](Self::clip_to_mask). So within `radius` of a mask's edge it is less even than a blurred
    /// copy that is drawn through that mask.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut row = [0, 0, 0, 240, 0, 0, 0];
    /// ViewMut::<Coverage8>::from_bytes(&mut row, (7, 1), 7)?.blur(2);
    /// assert_eq!(row, [0, 20, 60, 80, 60, 20, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn blur(&mut self, radius: u32) {
        blur(self.target(), radius);
    }
}

#[cfg(feature = "alloc")]
impl<F: KnownFormat<Ink = Color>> Surface<F> {
    /// A copy of a sprite with a margin of `radius` on every side, [blurred](Self::blur).
    ///
    /// The margin is transparent or, in a format without alpha, black. It lies outside the sprite's
    /// [`bounds`](Sprite::bounds), so the copy is drawn at the same place as the sprite. A radius
    /// above 255 is taken as 255.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
    /// # let hero = Surface::<Rgba8888>::new((16, 16))?;
    /// let shadow = Surface::<Coverage8>::blurred(&hero, 6)?;
    /// assert_eq!(shadow.visible(), Rect::new(-6, -6, 28, 28));
    /// screen.blit(shadow.sprite().tint(Color::BLACK), (102, 53));
    /// screen.blit(&hero, (100, 50));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the size with the margin is past the limits, or the margin passes the ends of `i32`.
    pub fn blurred<'a>(sprite: impl Into<Sprite<'a>>, radius: u32) -> Result<Self, Error> {
        let copy = blurred(sprite.into(), F::FORMAT, radius)?;
        Ok(Self::from_parts(copy.buffer, copy.layout))
    }
}

fn blur(mut target: Target<'_>, radius: u32) {
    if radius > 0 && !target.visible().is_empty() {
        blur_by_strips(&mut target, radius.min(Boxes::MAX_RADIUS));
    }
}

#[cfg(feature = "alloc")]
fn blurred(sprite: Sprite<'_>, to: PixelFormat, radius: u32) -> Result<Surface<AnyColor>, Error> {
    let radius = radius.min(Boxes::MAX_RADIUS);
    let size = Size::new(sprite.size().width + 2 * radius, sprite.size().height + 2 * radius);
    let bounds = sprite.bounds().inset(-(radius as i32));
    if bounds.size() != size {
        return Err(Error::TooLarge(size));
    }
    let mut copy = Surface::with_format(to, size)?;
    copy.layout.visible = bounds;
    copy.blit(sprite.blend(Blend::Replace), (0, 0));
    copy.blur(radius);
    Ok(copy)
}
