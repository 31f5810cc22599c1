//! Joining any rasterizer to the image shader, the gradient shader or a border.

use crate::composite::{Blitter, Output, SourceOver, Table, Target};
use crate::geometry::Mapping;
use crate::paint::{Brush, Compositing, Source};
use crate::raster::Rasterizer;
use crate::shader::{
    AffineShader, Border, BorderPainter, FetchPainter, Footprint, GradientShader, RectPainter,
    Sampler, Samples, Shader, ShaderPainter, SpanFetcher, with_image_fetcher,
};
use crate::{Blend, Color, Filter, Gradient, PixelFormat, Transform};

/// Fills geometry with a transformed sprite.
#[inline(never)]
pub(super) fn shade_image(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    source: &Source<'_>,
    transform: &Transform,
    border: Option<Color>,
) {
    let is_on_centers = source.filter == Filter::Nearest || transform.keeps_grid();
    let filter = if is_on_centers { Filter::Nearest } else { source.filter };
    with_image_fetcher((source, filter), transform, rasterizer.area(), |fetcher| {
        let over = SourceOver::new(source.pixels.format(), &source.compositing, target.output());
        match (fetcher, over.filter(|_| border.is_none() && source.key.is_none())) {
            (Some(fetcher), Some(over)) => fetch_over(target, rasterizer, fetcher, over),
            _ => shade_image_in_chunks(
                target,
                rasterizer,
                (&source.sampled(is_on_centers), transform),
                fetcher,
                border,
            ),
        }
    });
}

/// The general way, through a blitter.
#[inline(never)]
fn shade_image_in_chunks(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    (source, transform): (&Source<'_>, &Transform),
    fetcher: Option<&dyn SpanFetcher>,
    border: Option<Color>,
) {
    let Some(mapping) = &Mapping::new(source.bounds(), source.flip, transform) else { return };
    let is_covered = rasterizer.is_anti_aliased() || source.has_clear_surround();
    let (compositing, output) = first_blend(target, &source.compositing, is_covered, border);
    let samples = if Footprint(mapping.steps()).is_supersampled(source.filter) {
        Samples::Working
    } else {
        Samples::Any
    };
    let (mut table, count) = (Table::new(), rasterizer.area().size().area());
    if let Some((sampler, blitter)) =
        &Sampler::new(&Source { compositing, ..*source }, output, count, samples, &mut table)
    {
        let border =
            border.map(|color| Border { color, compositing: source.compositing, middle: None });
        match fetcher {
            Some(mut fetcher) => run(target, rasterizer, &mut fetcher, blitter, border),
            None => run_sampler(target, rasterizer, (sampler, mapping), blitter, border),
        }
    }
}

/// Kept apart, so that a fetcher's stack does not also hold this shader's workspace.
#[inline(never)]
fn run_sampler(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    (sampler, mapping): (&Sampler<'_>, &Mapping),
    blitter: &Blitter<'_>,
    border: Option<Border<'_>>,
) {
    run(target, rasterizer, &mut AffineShader::new(mapping, sampler), blitter, border);
}

#[inline(never)]
pub(super) fn shade_gradient(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    gradient: &Gradient<'_>,
    border: Option<Color>,
) {
    let (from, compositing) = (
        target.format().working(),
        Compositing { dithered: true, ..Compositing::of(gradient.blend) },
    );
    GradientShader::with(gradient, from, |shader| {
        if let (Some(over), None) = (SourceOver::new(from, &compositing, target.output()), border) {
            let over = over.opaque_if(shader.is_opaque());
            return fetch_over(target, rasterizer, shader, over);
        }
        let (first, output) = first_blend(target, &compositing, true, border);
        let blitter = Blitter::of_colors(from, None, &first, output);
        let border = border.map(|color| Border { color, compositing, middle: None });
        run(target, rasterizer, shader, &blitter, border);
    });
}

#[inline(never)]
pub(super) fn shade_bordered_color(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    brush: Brush,
    color: Color,
) {
    let compositing = Compositing::of(brush.blend);
    let (first, output) = first_blend(target, &compositing, true, Some(color));
    let blitter = Blitter::of_colors(PixelFormat::Rgba8888, None, &first, output);
    // Source-over gives the same bytes with no shader.
    let border = Border {
        color,
        compositing,
        middle: Some(brush).filter(|brush| brush.blend == Blend::Over),
    };
    run(target, rasterizer, &mut { brush.color }, &blitter, Some(border));
}

/// Below this many pixels, an area's shape has too few rectangles to look for.
const WORTH_RECTS: u64 = 24 * 24;

/// The way for plain source-over on 32 bits.
#[inline(always)]
fn fetch_over(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    fetcher: &dyn SpanFetcher,
    over: SourceOver,
) {
    let (rest, area) = (&mut FetchPainter { fetcher, over }, rasterizer.area());
    if area.size().area() >= WORTH_RECTS
        && let Some(shader) = fetcher.rows(area)
    {
        let blitter = &over.blitter(target.output());
        return rasterizer.rasterize(&mut RectPainter { shader, blitter, rest }, target);
    }
    rasterizer.rasterize(rest, target);
}

/// What a shader's blitter is prepared for: the target, or the chunk in which it meets a border.
fn first_blend<'a>(
    target: &Target<'_>,
    compositing: &Compositing<'a>,
    is_covered: bool,
    border: Option<Color>,
) -> (Compositing<'a>, Output) {
    match border {
        None => (*compositing, target.output().covered_if(is_covered)),
        Some(_) => BorderPainter::inner(compositing, target.format()),
    }
}

#[inline(never)]
fn run(
    target: &mut Target<'_>,
    rasterizer: &dyn Rasterizer,
    shader: &mut dyn Shader,
    blitter: &Blitter<'_>,
    border: Option<Border<'_>>,
) {
    match border {
        None => rasterizer.rasterize(&mut ShaderPainter::new(shader, blitter, target), target),
        Some(border) => rasterizer
            .rasterize(&mut BorderPainter::new(shader, blitter, &border, target.output()), target),
    }
}
