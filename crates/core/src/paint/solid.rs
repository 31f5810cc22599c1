//! One colour or index, and its blend mode.

use super::source::{Compositing, Source};
use crate::{Blend, Color, Indexed8, Ink, PixelFormat, Rect, Remap, Sprite, View, Xrgb8888};

/// A [`Paint`] without its ink type. An index is the alpha of a colour that replaces.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Brush {
    pub(crate) color: Color,
    pub(crate) blend: Blend,
}

/// A colour or index to fill with, and its blend mode.
///
/// Functions that take a paint also take a plain colour, which blends source-over, or an index.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Xrgb8888>::new((8, 8))?;
/// screen.fill(screen.visible(), Color::RED);
/// screen.fill(screen.visible(), Paint::new(Color::BLUE, Blend::Add));
/// assert_eq!(screen.get((0, 0)), Some(Color::MAGENTA));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint<I = Color> {
    pub(crate) ink: I,
    pub(crate) blend: Blend,
}

impl Paint<Color> {
    /// A colour and how it blends.
    pub const fn new(color: Color, blend: Blend) -> Self {
        Self { ink: color, blend }
    }
}

impl<I: Ink> From<I> for Paint<I> {
    #[inline]
    fn from(ink: I) -> Self {
        Self { ink, blend: Blend::Over }
    }
}

impl<I: Ink> From<Paint<I>> for Sprite<'_, I> {
    /// One pixel of the paint: the texture of a mesh that is the same all over.
    fn from(paint: Paint<I>) -> Self {
        const WHITE: View<'_, Xrgb8888> = View::constant(&[0x00ff_ffff], 1);
        const INDICES: View<'_, Indexed8> = View::constant(&Remap::IDENTITY.0, 256);
        let Brush { color, blend } = paint.brush();
        Self::from_source(match paint.ink.color() {
            Some(_) => Source {
                is_solid: true,
                compositing: Compositing { tint: color, ..Compositing::of(blend) },
                ..WHITE.sprite().source
            },
            None => INDICES.crop(Rect::new(color.a.into(), 0, 1, 1)).sprite().source,
        })
    }
}

#[cfg(feature = "alloc")]
impl Brush {
    /// A paint that has this brush, for a target of either ink whose type is erased.
    #[inline(always)]
    pub(crate) fn paint(self) -> Paint {
        Paint::new(self.color, self.blend)
    }
}

impl<I: Ink> Paint<I> {
    #[inline]
    pub(crate) fn brush(self) -> Brush {
        match self.ink.color() {
            Some(color) => Brush { color, blend: self.blend },
            None => {
                let index = self.ink.encode(PixelFormat::Indexed8) as u8;
                Brush { color: Color::BLACK.with_alpha(index), blend: Blend::Replace }
            }
        }
    }
}
