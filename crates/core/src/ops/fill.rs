//! Filling with one colour or index.

use crate::kernels::{self, BLOCK, Block, Recipe, Rows, Scratch};
use crate::pixel::sealed::Ink as _;
use crate::raster::Target;
use crate::{
    Blend, BufferMut, Color, Coverage8, Format, Indexed8, Ink, PixelFormat, Point, Raster, Rect,
    Remap, Sprite, View, Xrgb8888,
};

/// A colour or index to fill with, and how it meets the target.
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
    ink: I,
    blend: Blend,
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
    fn from(Paint { ink, blend }: Paint<I>) -> Self {
        const WHITE: View<'_, Xrgb8888> = View::constant(&[0x00ff_ffff], 1);
        const INDICES: View<'_, Indexed8> = View::constant(&Remap::IDENTITY.0, 256);
        Self::from_source(match ink.color() {
            Some(color) => WHITE.sprite().tint(color).blend(blend).source,
            None => {
                INDICES
                    .crop(Rect::new(ink.encode(PixelFormat::Indexed8) as i32, 0, 1, 1))
                    .sprite()
                    .source
            }
        })
    }
}

/// A paint made ready for one format.
#[derive(Clone, Copy)]
pub(super) enum Brush {
    Store(u32),
    Blend(Color, Blend),
}

impl Brush {
    #[inline]
    pub(super) fn new<I: Ink>(Paint { ink, blend }: Paint<I>, format: PixelFormat) -> Self {
        match (ink.color(), blend) {
            (Some(color @ Color { a: ..=254, .. }), Blend::Over) | (Some(color), Blend::Add) => {
                Self::Blend(color, blend)
            }
            _ => Self::Store(ink.encode(format)),
        }
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Replaces every visible pixel, alpha included.
    #[inline]
    pub fn clear(&mut self, ink: F::Ink) {
        self.fill(self.visible(), Paint { ink, blend: Blend::Replace });
    }

    /// Fills a rectangle. A translucent colour is blended.
    #[inline]
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        let brush = Brush::new(paint.into(), self.format());
        fill(&mut self.target(), rect, brush);
    }

    /// Fills through a mask of coverage, such as a glyph, with the mask's origin at `at`.
    ///
    /// Coverage weighs a colour's alpha. An index is stored where coverage is 128 or more.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let mut screen = Surface::<Xrgb8888>::new((3, 1))?;
    /// screen.fill_mask(View::constant(&[0, 51, 255], 3), (0, 0), Color::RED);
    /// assert_eq!(screen.get((1, 0)), Some(Color::rgb(51, 0, 0)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn fill_mask<'a>(
        &mut self,
        mask: impl Into<View<'a, Coverage8>>,
        at: impl Into<Point>,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        let (mask, Paint { ink, blend }) = (mask.into(), paint.into());
        match ink.color() {
            Some(color) => {
                let tinted = mask.sprite().tint(color).blend(blend);
                super::blit::blit(&mut self.target(), &tinted.source, at.into());
            }
            None => {
                let index = ink.encode(self.format()) as u8;
                stencil(self.target().translate_mut(at), mask, index);
            }
        }
    }
}

pub(super) fn fill(target: &mut Target<'_>, rect: Rect, brush: Brush) {
    let (area, format) = (rect.intersect(target.visible()), target.format());
    if area.is_empty() {
        return;
    }
    match brush {
        Brush::Store(pixel) => kernels::fill(pixel, format.bytes(), &mut target.block(area)),
        Brush::Blend(color, blend) => blend_block(color, blend, format, &mut target.block(area)),
    }
}

#[inline(never)]
fn blend_block(color: Color, blend: Blend, to: PixelFormat, block: &mut Block<'_>) {
    let recipe = Recipe { from: to.working(), to, key: None, tint: None, blend };
    let (mut scratch, width) = (Scratch::<BLOCK>::new(), block.width.min(BLOCK));
    let row = scratch.bytes(width * 4);
    kernels::fill(recipe.from.encode(color), 4, &mut Block::packed(row, width, 1, 4));
    for column in (0..block.width).step_by(BLOCK) {
        kernels::mix(&recipe, &Rows::new(row, 0), &mut block.columns(column, BLOCK, to.bytes()));
    }
}

fn stencil(mut target: Target<'_>, mask: View<'_, Coverage8>, index: u8) {
    let area = mask.visible().intersect(target.visible());
    for (coverage, row) in mask.clip(area).rows().zip(target.clip_mut(area).rows_mut()) {
        for (&coverage, pixel) in coverage.iter().zip(row) {
            *pixel = if coverage >= 128 { index } else { *pixel };
        }
    }
}
