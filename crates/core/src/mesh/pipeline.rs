//! A mesh's paint, prepared for a run of triangles that are shaded in the same way.

use super::description::Plan;
use super::interpolate::Needs;
#[cfg(feature = "alloc")]
use crate::Filter;
use crate::composite::{Blitter, Output, Table};
use crate::paint::{Brush, Compositing, Source};
use crate::shader::{Sampler, Samples};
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
    /// Tinted texels, from rectangles of the texture that need no sampling.
    Stamping(Color),
}

/// What tells one pipeline from another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PipelineKey {
    pub(super) shading: Shading,
    /// Whether the colours are interpolated or filtered, on a target that then dithers them.
    pub(super) dithers: bool,
}

pub(super) struct Pipeline<'a> {
    pub(super) key: PipelineKey,
    pub(super) needs: Needs,
    pub(super) sampler: Option<Sampler<'a>>,
    /// Converts colours to [`STRAIGHT`], if there is a pixel function.
    pub(super) straightener: Option<Blitter<'a>>,
    pub(super) blitter: Blitter<'a>,
}

/// What all of a mesh's pipelines share.
pub(super) struct MeshStyle<'a> {
    pub(super) plan: &'a Plan<'a>,
    /// Without a tint, which is in the corners' colours.
    pub(super) paint: Source<'a>,
    pub(super) output: Output,
}

impl<'a> MeshStyle<'a> {
    /// `None` if the mesh can draw nothing.
    #[inline(always)]
    pub(super) fn new(plan: &'a Plan<'a>, output: Output) -> Option<Self> {
        let white = Source::new(View::<Rgba8888>::constant(&[u32::MAX], 1).erase());
        let mut paint =
            plan.texture.or((output.format != PixelFormat::Indexed8).then_some(white))?;
        paint.compositing.tint = Color::WHITE;
        paint.compositing.blend = plan.blend.unwrap_or(paint.compositing.blend);
        #[cfg(feature = "alloc")]
        if let Some(mipmaps) = plan.mipmaps {
            let Source { tile_mode, flip, compositing, .. } = paint;
            paint = Source {
                filter: Filter::Bilinear,
                tile_mode,
                flip,
                compositing,
                ..Source::new(mipmaps.level(0).erase())
            };
        }
        let output = output.covered_if(paint.has_clear_surround());
        (!paint.bounds().is_empty()).then_some(Self { plan, paint, output })
    }

    /// The format of the corners' colours.
    pub(super) fn colors(&self) -> PixelFormat {
        if self.plan.is_premultiplied { PixelFormat::PremulRgba8888 } else { STRAIGHT }
    }

    /// Whether a blitter can be given a corner's colour, as its tint or its paint.
    #[inline]
    pub(super) fn takes_as_tint(&self, color: Color) -> bool {
        !self.differs_from_straight(color)
            || (color.a > 0
                && self.paint.compositing.blend == Blend::Over
                && !self.output.format.is_straight()
                && self.plan.pixel_fn.is_none()
                && !self.paint.is_indexed()
                && self.paint.is_stored())
    }

    #[inline]
    fn differs_from_straight(&self, color: Color) -> bool {
        self.plan.is_premultiplied && color.a < 255 && color != Color::TRANSPARENT
    }

    /// Corrects a blitter that took a corner's colour for a straight one.
    #[inline]
    fn with_color<'b>(&self, blitter: Blitter<'b>, color: Color) -> Blitter<'b> {
        if self.differs_from_straight(color) { blitter.with_premultiplied(color) } else { blitter }
    }

    /// Whether a mask, a texel or a pixel function may leave a pixel clear.
    pub(super) fn may_have_holes(&self) -> bool {
        let Self { plan, paint, .. } = self;
        let has_alpha =
            paint.palette.map_or(paint.pixels.format(), |palette| palette.format).has_alpha();
        plan.pixel_fn.is_some()
            || self.output.is_covered
            || (plan.texture.is_some() && (has_alpha || paint.key.is_some() || !paint.is_stored()))
    }

    /// The style that only stores the colours that this one would blend, without its mask.
    pub(super) fn unblended(&self) -> Self {
        let mut paint = self.paint.untouched();
        if paint.is_indexed() {
            paint.palette.get_or_insert(PaletteRef::new(&[]));
        }
        Self { plan: self.plan, paint, output: Output::plain(self.output.format.working()) }
    }

    /// The blitter for triangles that are one colour all over.
    #[inline(never)]
    pub(super) fn solid(&self, color: Color) -> Blitter<'static> {
        let brush = Brush { color, blend: self.paint.compositing.blend };
        self.with_color(Blitter::solid(brush, self.output), color)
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
        let (&Self { plan, paint, output }, PipelineKey { shading, dithers }, all) =
            (self, key, u64::MAX);
        let compositing =
            Compositing { dithered: paint.compositing.dithered || dithers, ..paint.compositing };
        let has_pixel_fn = plan.pixel_fn.is_some();
        let tint = if let Shading::Tinted(tint) | Shading::Stamping(tint) = shading {
            tint
        } else {
            Color::WHITE
        };
        // Before a pixel function, texels are only tinted.
        let (first, first_output) = match has_pixel_fn {
            true => {
                (Compositing { tint, ..Compositing::of(Blend::Replace) }, Output::plain(STRAIGHT))
            }
            false => (Compositing { tint, ..compositing }, output),
        };
        let source = &Source { compositing: first, ..paint };
        let (sampler, blitter) = match shading {
            Shading::Colors => {
                (None, Blitter::of_colors(self.colors(), None, &first, first_output))
            }
            Shading::Stamping(_) => (None, Blitter::of_image(source, output, all, table)),
            Shading::Lit | Shading::Tinted(_) => {
                let samples = if shading == Shading::Lit {
                    Samples::Working
                } else {
                    Samples::of_filter(paint.filter)
                };
                let (sampler, blitter) = Sampler::new(source, first_output, all, samples, table)?;
                (Some(sampler), blitter)
            }
        };
        let needs = Needs {
            uv: sampler.is_some() || has_pixel_fn,
            colors: matches!(shading, Shading::Colors | Shading::Lit),
            derivatives: sampler.is_some() && paint.filter.needs_footprints(),
            levels: plan
                .has_mipmaps()
                .then(|| [paint.pixels.width() as f32, paint.pixels.height() as f32]),
        };
        let blitter = self.with_color(blitter, tint);
        let (straightener, blitter) = match has_pixel_fn {
            true => (Some(blitter), Blitter::of_colors(STRAIGHT, None, &compositing, output)),
            false => (None, blitter),
        };
        Some(Pipeline { key, needs, sampler, straightener, blitter })
    }
}
