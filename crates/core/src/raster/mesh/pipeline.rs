//! A mesh's look, made ready for a run of triangles that are coloured in the same way.

use super::description::Plan;
use super::interpolate::Needs;
use crate::composite::{Blitter, Brush, Table};
use crate::paint::{Effects, Source};
use crate::shader::Sampler;
use crate::{Blend, Color, PaletteRef, PixelFormat, Rgba8888, View};

/// The format of the colours that a pixel function sees.
pub(crate) const STRAIGHT: PixelFormat = PixelFormat::Rgba8888;

/// How a pipeline gets its colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shading {
    /// From the corners alone.
    Colors,
    /// Texels, times the corners' colours.
    Lit,
    /// Texels, times one colour.
    Tinted(Color),
    /// The same, from rectangles of the texture that need no sampling.
    Stamping(Color),
}

/// What tells one pipeline from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PipelineKey {
    pub(super) shading: Shading,
    /// Whether its colours are worked out, on a target that then dithers them.
    pub(super) dithers: bool,
}

pub(super) struct Pipeline<'a> {
    pub(super) key: PipelineKey,
    pub(super) needs: Needs,
    pub(super) sampler: Option<Sampler<'a>>,
    /// What makes colours [`STRAIGHT`], if there is a pixel function.
    pub(super) straightener: Option<Blitter<'a>>,
    pub(super) blitter: Blitter<'a>,
}

/// What all of a mesh's pipelines share.
pub(super) struct MeshStyle<'a> {
    pub(super) plan: &'a Plan<'a>,
    /// Without a tint, which is in the corners' colours.
    pub(super) paint: Source<'a>,
    pub(super) to: PixelFormat,
}

impl<'a> MeshStyle<'a> {
    /// `None` if the mesh can draw nothing.
    #[inline(always)]
    pub(super) fn new(plan: &'a Plan<'a>, to: PixelFormat) -> Option<Self> {
        let white = Source::new(View::<Rgba8888>::constant(&[u32::MAX], 1).erase());
        let mut paint =
            plan.texture.or((to != PixelFormat::Indexed8).then_some(white))?.covered_at_edges();
        if paint.is_paint() {
            // Its colour is in the corners now.
            paint.pixels = white.pixels;
        }
        paint.tint = Color::WHITE;
        paint.blend = plan.blend.unwrap_or(paint.blend);
        #[cfg(feature = "alloc")]
        if let Some(mipmaps) = plan.mipmaps {
            let (pixels, filter) = (mipmaps.level(0).erase(), crate::Filter::Bilinear);
            paint = Source {
                pixels,
                filter,
                key: None,
                key_color: None,
                palette: None,
                remap: None,
                ..paint
            };
            if let Some(effects) = &mut paint.effects {
                (effects.outline, effects.packed) = (None, None);
            }
        }
        (!paint.bounds().is_empty()).then_some(Self { plan, paint, to })
    }

    /// The format of the corners' colours.
    pub(super) fn colors(&self) -> PixelFormat {
        if self.plan.is_premultiplied { PixelFormat::PremulRgba8888 } else { STRAIGHT }
    }

    /// Whether a blitter can be given a corner's colour, as its tint or its paint.
    #[inline]
    pub(super) fn takes_as_tint(&self, color: Color) -> bool {
        !self.differs_from_straight(color)
            || (self.paint.blend == Blend::Over
                && !self.to.is_straight()
                && self.plan.pixel_fn.is_none()
                && !self.paint.is_indexed()
                && self.paint.derived().is_none())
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
        let Self { plan, paint, .. } = self;
        let has_alpha =
            paint.palette.map_or(paint.pixels.format(), |palette| palette.format).has_alpha();
        plan.pixel_fn.is_some()
            || (plan.texture.is_some()
                && (has_alpha || paint.key.is_some() || paint.effects.is_some()))
    }

    /// The style that only stores the colours that this one would blend, without its mask.
    pub(super) fn unblended(&self) -> Self {
        let mut paint = Source { blend: Blend::Replace, ..self.paint };
        paint.effects =
            paint.derived().map(|&effects| Effects { mask: None, is_covered: false, ..effects });
        if paint.is_indexed() {
            paint.palette.get_or_insert(PaletteRef::new(&[]));
        }
        Self { plan: self.plan, paint, to: self.to.working() }
    }

    /// For triangles that are one colour all over.
    #[inline(never)]
    pub(super) fn solid(&self, color: Color) -> Blitter<'static> {
        let brush = Brush { color: self.stand_in(color), blend: self.paint.blend };
        self.with_color(Blitter::solid(brush, self.to), color)
    }

    /// `None` if the texture has no texels.
    #[inline(never)]
    pub(super) fn pipeline<'t>(
        &self,
        key: PipelineKey,
        table: &'t mut Table,
    ) -> Option<Pipeline<'t>>
    where
        'a: 't,
    {
        let (Self { plan, to, .. }, PipelineKey { shading, dithers }, all) = (self, key, u64::MAX);
        let paint = &Source { dithered: self.paint.dithered || dithers, ..self.paint };
        let has_pixel_fn = plan.pixel_fn.is_some();
        let (sampler, blitter) = match shading {
            Shading::Colors if has_pixel_fn => {
                (None, Blitter::converting(self.colors(), Color::WHITE, STRAIGHT))
            }
            Shading::Colors => (None, Blitter::of_colors(self.colors(), paint, *to)),
            Shading::Stamping(tint) => (
                None,
                self.with_color(
                    Blitter::new(&Source { tint: self.stand_in(tint), ..*paint }, *to, all, table),
                    tint,
                ),
            ),
            Shading::Lit | Shading::Tinted(_) => {
                let tint = if let Shading::Tinted(tint) = shading { tint } else { Color::WHITE };
                let (source, to) = match has_pixel_fn {
                    true => (Source { tint, ..texels_alone(paint) }, STRAIGHT),
                    false => (Source { tint: self.stand_in(tint), ..*paint }, *to),
                };
                let (sampler, blitter) =
                    Sampler::of_any(&source, (to, all), shading == Shading::Lit, table)?;
                (Some(sampler), self.with_color(blitter, tint))
            }
        };
        let needs = Needs {
            uv: sampler.is_some() || has_pixel_fn,
            colors: matches!(shading, Shading::Colors | Shading::Lit),
            levels: plan
                .has_mipmaps()
                .then(|| [paint.pixels.width() as f32, paint.pixels.height() as f32]),
        };
        let (straightener, blitter) = match has_pixel_fn {
            true => (Some(blitter), Blitter::of_colors(STRAIGHT, paint, *to)),
            false => (None, blitter),
        };
        Some(Pipeline { key, needs, sampler, straightener, blitter })
    }
}

/// The part of a look that comes before a pixel function.
fn texels_alone<'a>(paint: &Source<'a>) -> Source<'a> {
    let bare =
        |effects| Effects { mask: None, flash: Color::TRANSPARENT, is_covered: false, ..effects };
    Source { blend: Blend::Replace, effects: paint.derived().copied().map(bare), ..*paint }
}
