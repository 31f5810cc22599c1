//! A sprite below the typed shell.

use crate::composite::Block;
use crate::few::Few;
use crate::shader::Grid;
use crate::surface::{Pixels, Target};
use crate::{
    Address, Blend, Color, Filter, Flip, Index, Packing, PaletteRef, PixelFormat, Point, Rect,
    Remap, Size, Transform, Translucency, View, Xrgb8888,
};

/// The one pixel of every sprite that is made from a paint. Its address tells them from others.
static PAINTED: [u32; 1] = [0x00ff_ffff];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    /// If they are packed, only the rows are where this says.
    pub(crate) pixels: Pixels<'a>,
    /// In the pixels' own format, without padding.
    pub(crate) key: Option<u32>,
    /// A colour that more entries of the palette show than the key's. All are transparent.
    pub(crate) key_color: Option<Color>,
    pub(crate) palette: Option<PaletteRef<'a>>,
    pub(crate) remap: Option<&'a Remap>,
    pub(crate) translucency: Option<&'a Translucency>,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
    pub(crate) address: Address,
    pub(crate) flip: Flip,
    pub(crate) dithered: bool,
    pub(crate) edges: Edges,
    pub(crate) effects: Option<Effects<'a>>,
}

/// Whether `draw` anti-aliases the sides of a sprite's rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Edges {
    /// If it is filtered, and not axis-aligned.
    AsFiltered,
    AntiAliased,
    Aliased,
}

/// The parts of a look that few sprites have. Together, they cost the rest one test.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effects<'a> {
    pub(crate) routes: &'static Routes,
    /// Coverage, in the target's coordinates.
    pub(crate) mask: Option<Pixels<'a>>,
    /// Its alpha is the amount.
    pub(crate) flash: Color,
    pub(crate) outline: Option<OutlinePaint>,
    pub(crate) packed: Option<Packed>,
    pub(crate) is_extended: bool,

    /// Whether the verb brings coverage with its spans.
    pub(crate) is_covered: bool,
}

/// The code that effects need. Verbs reach it only through a sprite that has some, so that a
/// program without any does not link it.
#[derive(Debug)]
pub(crate) struct Routes {
    pub(crate) draw: fn(&mut Target<'_>, &Source<'_>, &Transform),
    pub(crate) blit_derived: fn(&mut Target<'_>, &Source<'_>, Flip, Point),
    pub(crate) axis_aligned: fn(&Source<'_>, &Grid, PixelFormat, &mut Block<'_>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OutlinePaint {
    /// Drawn as one of the sprite's own, or else `color` lies behind it.
    pub(crate) index: Option<Index>,
    pub(crate) color: Color,
    /// How far the sprite's bounds lie beyond its pixels' left, top, right and bottom: 1, or less
    /// for a slice.
    pub(crate) margins: [i16; 4],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed {
    pub(crate) packing: Packing,
    /// The columns before the first visible one.
    pub(crate) skipped: u16,
}

impl<'a> Source<'a> {
    /// Itself, for a verb to borrow. Effects are half its size and mostly absent. Leaving their room
    /// unwritten turns the caller's `memcpy` into a few moves.
    #[inline(always)]
    pub(crate) fn lightly(self) -> Self {
        let mut copy = Self { effects: None, ..self };
        if self.effects.is_some() {
            copy.effects = self.effects;
        }
        copy
    }

    #[inline]
    pub(crate) const fn new(pixels: Pixels<'a>) -> Self {
        Self {
            pixels,
            key: None,
            key_color: None,
            palette: None,
            remap: None,
            translucency: None,
            tint: Color::WHITE,
            blend: Blend::Over,
            filter: Filter::Nearest,
            address: Address::Clamp,
            flip: Flip::None,
            dithered: false,
            edges: Edges::AsFiltered,
            effects: None,
        }
    }

    /// One white pixel, with the colour as its tint.
    pub(crate) fn of_paint(tint: Color, blend: Blend) -> Self {
        Self { tint, blend, ..Self::new(View::<Xrgb8888>::constant(&PAINTED, 1).erase()) }
    }

    /// Whether it stands for its tint, everywhere.
    #[inline]
    pub(crate) fn is_paint(&self) -> bool {
        self.pixels.buffer.as_ptr() == PAINTED.as_ptr().cast()
            && self.key.is_none()
            && self.effects.is_none()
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
        let Self { key, key_color, palette, remap, .. } = *self;
        Self { key, key_color, palette, remap, blend: Blend::Replace, ..Self::new(self.pixels) }
    }

    #[inline]
    pub(crate) const fn bounds(&self) -> Rect {
        let inner = self.pixels.visible();
        let Some(Effects { outline: Some(OutlinePaint { margins, .. }), .. }) = &self.effects
        else {
            return inner;
        };
        let outer = Rect::from_edges(
            inner.left().saturating_sub(margins[0] as i32),
            inner.top().saturating_sub(margins[1] as i32),
            inner.right().saturating_add(margins[2] as i32),
            inner.bottom().saturating_add(margins[3] as i32),
        );
        let fits = outer.width() <= Size::MAX_SIDE && outer.height() <= Size::MAX_SIDE;
        if fits && !inner.is_empty() { outer } else { inner }
    }

    #[inline]
    pub(crate) const fn crop(&mut self, rect: Rect) {
        let (mut start, layout) = self.pixels.layout.crop(rect);
        if let Some(Effects { packed: Some(packed), .. }) = &mut self.effects {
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
        match &mut self.effects {
            Some(Effects { outline: Some(OutlinePaint { margins, .. }), .. })
                if !rect.is_empty() =>
            {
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

    #[inline]
    pub(crate) const fn mask(&self) -> Option<&Pixels<'a>> {
        if let Some(effects) = &self.effects { effects.mask.as_ref() } else { None }
    }

    /// Its effects, if its texels have to be worked out rather than read.
    #[inline]
    pub(crate) fn derived(&self) -> Option<&Effects<'a>> {
        self.effects
            .as_ref()
            .filter(|effects| effects.outline.is_some() || effects.packed.is_some())
    }

    /// Its effects, if it goes on past its bounds.
    #[inline]
    pub(crate) fn extended(&self) -> Option<&Effects<'a>> {
        self.effects.as_ref().filter(|effects| effects.is_extended)
    }

    /// For a verb that samples past the edges, and gives coverage if nothing lies there. To such a
    /// verb, being extended is no effect.
    #[inline]
    pub(crate) fn covered_at_edges(mut self) -> Self {
        let is_covered = self.address == Address::Transparent;
        let matters = |effects: &Effects<'_>| {
            is_covered || self.derived().is_some() || effects.mask.is_some() || effects.flash.a > 0
        };
        self.effects =
            self.effects.filter(matters).map(|effects| Effects { is_covered, ..effects });
        self
    }

    /// For sampling it. Filtered colours are worked out, and so dithered, unless each pixel's centre
    /// falls on a texel's and there is nothing to filter.
    #[inline]
    pub(crate) fn sampled(mut self, is_on_centers: bool) -> Self {
        match is_on_centers {
            true => self.filter = Filter::Nearest,
            false => self.dithered |= self.filter != Filter::Nearest,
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
