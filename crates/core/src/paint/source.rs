//! A sprite without its ink type: an image for the shader, and settings for the compositor.

use crate::few::Few;
use crate::surface::Pixels;
use crate::{
    Address, Blend, Color, Filter, Flip, Index, Packing, PaletteRef, PixelFormat, Rect, Remap,
    Size, Translucency,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    /// For packed pixels, only the rows are where this view says.
    pub(crate) pixels: Pixels<'a>,
    pub(crate) packed: Option<Packed>,
    /// In the pixels' own format, without padding.
    pub(crate) key: Option<u32>,
    /// A colour that more entries of the palette show than the key's. All are transparent.
    pub(crate) key_color: Option<Color>,
    pub(crate) palette: Option<PaletteRef<'a>>,
    pub(crate) remap: Option<&'a Remap>,
    pub(crate) outline: Option<OutlinePaint>,
    pub(crate) filter: Filter,
    /// What lies past the bounds, if the sprite is extended.
    pub(crate) tile_mode: Option<Address>,
    pub(crate) flip: Flip,
    pub(crate) edges: Edges,
    /// Whether the source was made from a solid colour, as one white pixel and a tint.
    pub(crate) is_solid: bool,
    pub(crate) compositing: Compositing<'a>,
    /// Coverage in the target's coordinates, which each operation hands to its target.
    pub(crate) mask: Option<Pixels<'a>>,
}

/// What the compositor does with a shader's pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compositing<'a> {
    /// The flash colour's alpha is the amount.
    pub(crate) flash: Color,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    /// Whether pixels that are only stored are dithered too.
    pub(crate) dithered: bool,
    /// The blend mode of indices.
    pub(crate) translucency: Option<&'a Translucency>,
}

impl Compositing<'_> {
    /// A blend mode, and no other stage.
    #[inline(always)]
    pub(crate) const fn of(blend: Blend) -> Self {
        Self {
            flash: Color::TRANSPARENT,
            tint: Color::WHITE,
            blend,
            dithered: false,
            translucency: None,
        }
    }
}

/// Whether `draw` anti-aliases the sides of a sprite's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Edges {
    /// Anti-aliased if the sprite is filtered, and not axis-aligned.
    AsFiltered,
    AntiAliased,
    Aliased,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct OutlinePaint {
    /// An index is drawn as one of the sprite's own. Without one, `color` lies behind the sprite.
    pub(crate) index: Option<Index>,
    pub(crate) color: Color,
    /// How far the sprite's bounds lie beyond its pixels' left, top, right and bottom: 1, or less
    /// for a slice.
    pub(crate) margins: [i16; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Packed {
    pub(crate) packing: Packing,
    /// The columns before the first visible one.
    pub(crate) skipped: u16,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(crate) const fn new(pixels: Pixels<'a>) -> Self {
        Self {
            pixels,
            packed: None,
            key: None,
            key_color: None,
            palette: None,
            remap: None,
            outline: None,
            filter: Filter::Nearest,
            tile_mode: None,
            flip: Flip::None,
            edges: Edges::AsFiltered,
            is_solid: false,
            compositing: Compositing::of(Blend::Over),
            mask: None,
        }
    }

    #[inline(always)]
    pub(crate) fn is_indexed(&self) -> bool {
        self.pixels.format() == PixelFormat::Indexed8
    }

    /// Whether its texels can be read where they lie, with no unpacking or outlining.
    #[inline(always)]
    pub(crate) fn is_stored(&self) -> bool {
        self.packed.is_none() && self.outline.is_none()
    }

    /// Whether the source needs only nearest samples of stored texels, within aliased sides.
    /// Operations ask this inline, so a program whose sprites are all plain links no other shader.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.is_stored()
            && self.filter == Filter::Nearest
            && self.tile_mode.is_none()
            && self.edges != Edges::AntiAliased
    }

    /// The format that a filter works in, on a target of the format `to`: its own, if that will do.
    #[inline]
    pub(crate) fn filtered_format(&self, to: PixelFormat) -> PixelFormat {
        let own = self.pixels.format();
        if own.bytes() == 4 && !own.is_straight() && self.key.is_none() && self.is_stored() {
            own
        } else {
            to.working()
        }
    }

    /// Whether samples past its bounds find nothing, so that the shader gives coverage.
    #[inline]
    pub(crate) fn has_clear_surround(&self) -> bool {
        self.tile_mode == Some(Address::Transparent)
    }

    /// Whether an index is keyed out.
    #[inline]
    pub(crate) fn is_key(&self, index: Index) -> bool {
        let shows = |color| {
            let entry = self.remap.map_or(index, |remap| remap.get(index));
            self.palette.is_some_and(|palette| palette.get(entry) == color)
        };
        self.key == Some(index.into()) || self.key_color.is_some_and(shows)
    }

    /// Its pixels, keyed and through the palette, with nothing else done to them.
    #[inline]
    pub(crate) fn untouched(&self) -> Self {
        Self { compositing: Compositing::of(Blend::Replace), ..*self }
    }

    #[inline(always)]
    pub(crate) const fn bounds(&self) -> Rect {
        let inner = self.pixels.visible();
        let Some(OutlinePaint { margins, .. }) = &self.outline else { return inner };
        let outer = Rect::from_edges(
            inner.left().saturating_sub(margins[0] as i32),
            inner.top().saturating_sub(margins[1] as i32),
            inner.right().saturating_add(margins[2] as i32),
            inner.bottom().saturating_add(margins[3] as i32),
        );
        let fits = outer.width() <= Size::MAX_SIDE && outer.height() <= Size::MAX_SIDE;
        if fits && !inner.is_empty() { outer } else { inner }
    }

    /// Its bounds and the texels round them, unless those are past the ends of `i32`.
    pub(crate) fn fringed(&self) -> Option<Rect> {
        Some(self.bounds().inset(-1)).filter(|fringed| fringed.inset(1) == self.bounds())
    }

    #[inline(always)]
    pub(crate) const fn crop(&mut self, rect: Rect) {
        let (mut start, layout) = self.pixels.layout.crop(rect);
        if let Some(packed) = &mut self.packed {
            let visible = self.pixels.visible();
            let columns = visible.intersect(rect).left().abs_diff(visible.left());
            (packed.skipped, start) = match layout.visible.is_empty() {
                true => (0, 0),
                false => (packed.skipped + columns as u16, start - columns as usize),
            };
        }
        self.pixels = Pixels::from_parts(self.pixels.buffer.split_at(start).1, layout);
    }

    /// A part of its bounds, at the origin. Any outline stays that of the whole.
    pub(crate) fn slice(mut self, rect: Rect) -> Self {
        let (whole, rect) = (self.pixels.visible(), rect.intersect(self.bounds()));
        match &mut self.outline {
            Some(OutlinePaint { margins, .. }) if !rect.is_empty() => {
                let beyond = [
                    whole.left() - rect.left(),
                    whole.top() - rect.top(),
                    rect.right() - whole.right(),
                    rect.bottom() - whole.bottom(),
                ];
                *margins = beyond.mapped(|margin| margin as i16);
                self.pixels.layout.visible =
                    Rect::from(whole.size()).translate((beyond[0], beyond[1]));
            }
            _ => self.crop(rect),
        }
        self
    }

    /// The source as it is to be sampled. Filtered colours are dithered, unless each pixel's centre
    /// falls on a texel's and there is nothing to filter.
    #[inline]
    pub(crate) fn sampled(mut self, is_on_centers: bool) -> Self {
        match is_on_centers {
            true => self.filter = Filter::Nearest,
            false => self.compositing.dithered |= self.filter != Filter::Nearest,
        }
        self
    }

    /// Whether filtering at the centres of pixels gives the same bytes as not filtering. A filter
    /// premultiplies in bytes, which a straight target would show.
    #[inline]
    pub(crate) fn filter_keeps_pixels(&self, to: PixelFormat) -> bool {
        let format = self.palette.map_or(self.pixels.format(), |palette| palette.format);
        self.filter == Filter::Nearest || !(format.is_straight() && to.is_straight())
    }
}
