//! A mesh's look, made ready for a run of triangles that are coloured in the same way.

use super::description::Plan;
use crate::kernels::Needs;
use crate::pipeline::{Blitter, Brush, Sampler, Table};
use crate::sprite::{Effects, Source};
use crate::{Blend, Color, PaletteRef, PixelFormat, Rgba8888, View};

/// The format of the colours that a pixel function sees.
pub(super) const STRAIGHT: PixelFormat = PixelFormat::Rgba8888;

/// How a pen gets its colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nib {
    /// From the corners alone.
    Colors,
    /// Texels, times the corners' colours.
    Lit,
    /// Texels, times one colour.
    Tinted(Color),
    /// The same, from rectangles of the texture that need no sampling.
    Stamping(Color),
}

/// What tells one pen from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tip {
    pub(super) nib: Nib,
    /// Whether its colours are worked out, on a target that then dithers them.
    pub(super) dithers: bool,
}

pub(super) struct Pen<'a> {
    pub(super) tip: Tip,
    pub(super) needs: Needs,
    pub(super) sampler: Option<Sampler<'a>>,
    /// What makes colours [`STRAIGHT`], if there is a pixel function.
    pub(super) straightener: Option<Blitter<'a>>,
    pub(super) blitter: Blitter<'a>,
}

/// What all of a mesh's pens share.
pub(super) struct Style<'a> {
    pub(super) plan: &'a Plan<'a>,
    /// Without a tint, which is in the corners' colours.
    pub(super) look: Source<'a>,
    pub(super) to: PixelFormat,
}

impl<'a> Style<'a> {
    /// `None` if the mesh can draw nothing.
    #[inline(always)]
    pub(super) fn new(plan: &'a Plan<'a>, to: PixelFormat) -> Option<Self> {
        let white = Source::new(View::<Rgba8888>::constant(&[u32::MAX], 1).erase());
        let mut look =
            plan.texture.or((to != PixelFormat::Indexed8).then_some(white))?.covered_at_edges();
        if look.is_paint() {
            // Its colour is in the corners now.
            look.pixels = white.pixels;
        }
        look.tint = Color::WHITE;
        look.blend = plan.blend.unwrap_or(look.blend);
        #[cfg(feature = "alloc")]
        if let Some(mipmaps) = plan.mipmaps {
            let (pixels, filter) = (mipmaps.level(0).erase(), crate::Filter::Bilinear);
            look = Source {
                pixels,
                filter,
                key: None,
                key_color: None,
                palette: None,
                remap: None,
                ..look
            };
            if let Some(effects) = &mut look.effects {
                (effects.outline, effects.packed) = (None, None);
            }
        }
        (!look.bounds().is_empty()).then_some(Self { plan, look, to })
    }

    /// The format of the corners' colours.
    pub(super) fn colors(&self) -> PixelFormat {
        if self.plan.is_premultiplied { PixelFormat::PremulRgba8888 } else { STRAIGHT }
    }

    /// Whether a blitter can be given a corner's colour, as its tint or its paint.
    #[inline]
    pub(super) fn takes_as_tint(&self, color: Color) -> bool {
        !self.differs_from_straight(color)
            || (self.look.blend == Blend::Over
                && !self.to.is_straight()
                && self.plan.pixel_fn.is_none()
                && !self.look.is_indexed()
                && self.look.derived().is_none())
    }

    #[inline]
    fn differs_from_straight(&self, color: Color) -> bool {
        self.plan.is_premultiplied && color.a < 255
    }

    /// What a blitter is resolved for, in place of a corner's colour. A glow must not pass for nothing.
    #[inline]
    fn stand_in(&self, color: Color) -> Color {
        if self.differs_from_straight(color) { color.with_alpha(color.a.max(1)) } else { color }
    }

    /// Corrects a blitter that was resolved for a [`stand_in`](Self::stand_in).
    #[inline]
    fn with_color<'b>(&self, blitter: Blitter<'b>, color: Color) -> Blitter<'b> {
        if self.differs_from_straight(color) { blitter.with_premultiplied(color) } else { blitter }
    }

    /// Whether a texel or a pixel function may leave a pixel clear.
    pub(super) fn may_have_holes(&self) -> bool {
        let Self { plan, look, .. } = self;
        let has_alpha =
            look.palette.map_or(look.pixels.format(), |palette| palette.format).has_alpha();
        plan.pixel_fn.is_some()
            || (plan.texture.is_some()
                && (has_alpha || look.key.is_some() || look.effects.is_some()))
    }

    /// The style that only stores the colours that this one would blend, without its mask.
    pub(super) fn unblended(&self) -> Self {
        let mut look = Source { blend: Blend::Replace, ..self.look };
        look.effects =
            look.derived().map(|&effects| Effects { mask: None, is_covered: false, ..effects });
        if look.is_indexed() {
            look.palette.get_or_insert(PaletteRef::new(&[]));
        }
        Self { plan: self.plan, look, to: self.to.working() }
    }

    /// For triangles that are one colour all over.
    #[inline(never)]
    pub(super) fn solid(&self, color: Color) -> Blitter<'static> {
        let brush = Brush { color: self.stand_in(color), blend: self.look.blend };
        self.with_color(Blitter::solid(brush, self.to), color)
    }

    /// `None` if the texture has no texels.
    #[inline(never)]
    pub(super) fn pen<'t>(&self, tip: Tip, table: &'t mut Table) -> Option<Pen<'t>>
    where
        'a: 't,
    {
        let (Self { plan, to, .. }, Tip { nib, dithers }, all) = (self, tip, u64::MAX);
        let look = &Source { dithered: self.look.dithered || dithers, ..self.look };
        let has_pixel_fn = plan.pixel_fn.is_some();
        let (sampler, blitter) = match nib {
            Nib::Colors if has_pixel_fn => {
                (None, Blitter::converting(self.colors(), Color::WHITE, STRAIGHT))
            }
            Nib::Colors => (None, Blitter::of_colors(self.colors(), look, *to)),
            Nib::Stamping(tint) => (
                None,
                self.with_color(
                    Blitter::new(&Source { tint: self.stand_in(tint), ..*look }, *to, all, table),
                    tint,
                ),
            ),
            Nib::Lit | Nib::Tinted(_) => {
                let tint = if let Nib::Tinted(tint) = nib { tint } else { Color::WHITE };
                let (source, to) = match has_pixel_fn {
                    true => (Source { tint, ..texels_alone(look) }, STRAIGHT),
                    false => (Source { tint: self.stand_in(tint), ..*look }, *to),
                };
                let (sampler, blitter) =
                    Sampler::of_any(&source, (to, all), nib == Nib::Lit, table)?;
                (Some(sampler), self.with_color(blitter, tint))
            }
        };
        let needs = Needs {
            uv: sampler.is_some() || has_pixel_fn,
            colors: matches!(nib, Nib::Colors | Nib::Lit),
            levels: plan
                .has_mipmaps()
                .then(|| [look.pixels.width() as f32, look.pixels.height() as f32]),
        };
        let (straightener, blitter) = match has_pixel_fn {
            true => (Some(blitter), Blitter::of_colors(STRAIGHT, look, *to)),
            false => (None, blitter),
        };
        Some(Pen { tip, needs, sampler, straightener, blitter })
    }
}

/// The part of a look that comes before a pixel function.
fn texels_alone<'a>(look: &Source<'a>) -> Source<'a> {
    let bare =
        |effects| Effects { mask: None, flash: Color::TRANSPARENT, is_covered: false, ..effects };
    Source { blend: Blend::Replace, effects: look.derived().copied().map(bare), ..*look }
}
