//! Sprites: pixels, and the settings with which they are drawn.

use core::marker::PhantomData;

use super::source::Source;
use crate::color::sealed::Ink as _;
use crate::{
    Blend, Buffer, BufferMut, Color, Flip, Format, Index, Indexed8, Ink, PaletteRef, PixelFormat,
    Raster, Rect, Remap, Size, Translucency, View,
};

/// How a sprite is read between its pixels, when it is scaled or rotated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The pixel that the position falls in: sharp.
    #[default]
    Nearest,
    /// The four nearest pixels, weighed by distance: smooth. Transparent ones lend no colour.
    Bilinear,
    /// Sharp pixels whose seams are smoothed over one pixel of the target: for pixel art at a
    /// fractional zoom. Where it shrinks it is bilinear.
    SharpBilinear,
    /// The mean of all that a pixel covers, so that shrinking loses no thin line. Where it only
    /// enlarges it is sharp bilinear.
    Area,
}

impl Filter {
    /// Whether the filter needs to know how large a pixel is in the texture.
    #[inline]
    pub(crate) fn needs_footprints(self) -> bool {
        matches!(self, Self::SharpBilinear | Self::Area)
    }
}

/// Borrowed pixels and how they are painted: key, palette, flip, tint, blend, filter and mask.
///
/// It is a `Copy` value that costs nothing to make, so make one in the call. Any view or
/// surface is a sprite as it stands.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// # let (hero, night) = (Surface::<Indexed8>::new((16, 16))?, Palette::default());
/// screen.blit(hero.keyed(0).with_palette(&night).flip(Flip::Horizontal).opacity(200), (10, 20));
/// # Ok::<(), Error>(())
/// ```
///
/// `I` is what it draws with. Indices go on an indexed target, and colours on any other; indices
/// without a palette on a colour target do not compile:
///
/// ```compile_fail
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Rgb565>::new((320, 240)).unwrap();
/// # let hero = Surface::<Indexed8>::new((16, 16)).unwrap();
/// screen.blit(&hero, (10, 20));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sprite<'a, I = Color> {
    pub(crate) source: Source<'a>,
    ink: PhantomData<I>,
}

impl<'a, I: Ink> Sprite<'a, I> {
    #[inline(always)]
    pub(crate) const fn from_source(source: Source<'a>) -> Self {
        Self { source, ink: PhantomData }
    }

    /// Where its pixels lie: the visible part of the view that it was made from, and any outline.
    #[inline(always)]
    pub const fn bounds(&self) -> Rect {
        self.source.bounds()
    }

    /// Its [`bounds`](Self::bounds) without any outline: what cells are cut from.
    #[inline(always)]
    pub const fn stored_bounds(&self) -> Rect {
        self.source.pixels.visible()
    }

    /// The width and height.
    #[inline(always)]
    pub const fn size(&self) -> Size {
        self.bounds().size()
    }

    /// The format of its pixels.
    #[inline(always)]
    pub const fn format(&self) -> PixelFormat {
        self.source.pixels.format()
    }

    /// Only the pixels inside `rect`, with its top left corner as the origin: a cell of a sheet.
    /// The rectangle is in the picture as stored, whatever the flip.
    #[inline(always)]
    pub const fn crop(mut self, rect: Rect) -> Self {
        self.source.crop(rect);
        self
    }

    /// The same sprite, with its top left pixel at the origin.
    pub(crate) const fn part_at_origin(self) -> Self {
        self.crop(self.bounds())
    }

    /// Whether its opaque pixels hide what they cover, and its transparent ones leave it. That is
    /// so unless it has another [`Blend`] than source-over, a translucency table or a mask.
    #[inline(always)]
    pub const fn is_source_over(&self) -> bool {
        matches!(self.source.compositing.blend, Blend::Over)
            && (self.source.compositing.translucency.is_none() || self.source.palette.is_some())
            && self.source.mask.is_none()
    }

    /// Whether it has a [`Filter`] other than the nearest.
    #[inline(always)]
    pub const fn is_filtered(&self) -> bool {
        !matches!(self.source.filter, Filter::Nearest)
    }

    /// On a 16-bit target, dithers even the pixels that are only stored, instead of truncating them.
    /// Those that are blended or filtered always are.
    #[inline(always)]
    pub const fn dithered(mut self) -> Self {
        self.source.compositing.dithered = true;
        self
    }

    /// Mirrors it within its bounds, on top of any earlier flip.
    #[inline(always)]
    pub const fn flip(mut self, flip: Flip) -> Self {
        self.source.flip = self.source.flip.then(flip);
        self
    }
}

impl<'a> Sprite<'a, Index> {
    /// Makes pixels of this index transparent.
    #[inline(always)]
    pub const fn keyed(mut self, key: Index) -> Self {
        self.source.key = Some(key as u32);
        self
    }

    /// Draws each index as its entry in a table. The key is compared first.
    #[inline(always)]
    pub const fn remap(mut self, table: &'a Remap) -> Self {
        self.source.remap = Some(table);
        self
    }

    /// Blends each index with the target's through a table, instead of replacing it.
    #[inline(always)]
    pub const fn translucent(mut self, table: &'a Translucency) -> Self {
        self.source.compositing.translucency = Some(table);
        self
    }

    /// The colours that its indices pick from a palette. The key and any remap still hold.
    #[inline(always)]
    pub fn with_palette(self, palette: impl Into<PaletteRef<'a>>) -> Sprite<'a, Color> {
        self.with_palette_ref(palette.into())
    }

    /// Like [`with_palette`](Self::with_palette), for a `const` or a `static`.
    #[inline(always)]
    pub const fn with_palette_ref(self, palette: PaletteRef<'a>) -> Sprite<'a, Color> {
        Sprite::from_source(Source { palette: Some(palette), ..self.source })
    }
}

impl Sprite<'_, Color> {
    /// Makes pixels of this colour transparent.
    ///
    /// The key is converted to the pixels' own format and compared there. With a palette, it
    /// stands for every index that shows exactly that colour; if none does, nothing changes.
    #[inline(always)]
    pub const fn keyed(mut self, key: Color) -> Self {
        let Some(palette) = self.source.palette else {
            self.source.key = Some(self.format().encode_key(key));
            return self;
        };
        let (rgba, mut index, mut is_first) = (PixelFormat::Rgba8888, 0, true);
        let remap = if let Some(remap) = self.source.remap { remap } else { &Remap::IDENTITY };
        while index < 256 {
            if rgba.encode(palette.get(remap.get(index as Index))) == rgba.encode(key) {
                if !is_first {
                    self.source.key_color = Some(key);
                    break;
                }
                (self.source.key, self.source.key_color, is_first) = (Some(index), None, false);
            }
            index += 1;
        }
        self
    }

    /// Multiplies every pixel by a colour, alpha included, on top of any earlier tint or opacity.
    #[inline(always)]
    pub const fn tint(mut self, tint: Color) -> Self {
        self.source.compositing.tint = self.source.compositing.tint.multiply(tint);
        self
    }

    /// Multiplies every pixel's alpha by `opacity` 255ths.
    #[inline(always)]
    pub const fn opacity(self, opacity: u8) -> Self {
        self.tint(Color::WHITE.with_alpha(opacity))
    }

    /// Sets the blend mode. The default is [`Blend::Over`].
    #[inline(always)]
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.source.compositing.blend = blend;
        self
    }
}

impl<'a, F: Format> View<'a, F> {
    /// These pixels as a sprite.
    #[inline(always)]
    pub const fn sprite(self) -> Sprite<'a, F::Ink> {
        Sprite::from_source(Source::new(self.erase()))
    }

    /// These pixels as a sprite in which one index or colour is transparent.
    #[inline(always)]
    pub fn keyed(self, key: F::Ink) -> Sprite<'a, F::Ink> {
        let mut sprite = self.sprite();
        let format = self.format();
        sprite.source.key =
            Some(key.color().map_or(key.encode(format), |key| format.encode_key(key)));
        sprite
    }
}

impl<'a> View<'a, Indexed8> {
    /// These indices as a sprite of the colours that they pick from a palette.
    #[inline(always)]
    pub fn with_palette(self, palette: impl Into<PaletteRef<'a>>) -> Sprite<'a, Color> {
        self.sprite().with_palette(palette)
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// These pixels as a sprite.
    #[inline(always)]
    pub fn sprite(&self) -> Sprite<'_, F::Ink> {
        self.view().sprite()
    }

    /// These pixels as a sprite in which one index or colour is transparent.
    #[inline(always)]
    pub fn keyed(&self, key: F::Ink) -> Sprite<'_, F::Ink> {
        self.view().keyed(key)
    }
}

impl<B: BufferMut> Raster<Indexed8, B> {
    /// These indices as a sprite of the colours that they pick from a palette.
    #[inline(always)]
    pub fn with_palette<'a>(&'a self, palette: impl Into<PaletteRef<'a>>) -> Sprite<'a, Color> {
        self.view().with_palette(palette)
    }
}

impl<'a, F: Format> From<View<'a, F>> for Sprite<'a, F::Ink> {
    #[inline(always)]
    fn from(view: View<'a, F>) -> Self {
        view.sprite()
    }
}

impl<'a, F: Format, B: Buffer> From<&'a Raster<F, B>> for Sprite<'a, F::Ink> {
    #[inline(always)]
    fn from(raster: &'a Raster<F, B>) -> Self {
        raster.view().sprite()
    }
}
