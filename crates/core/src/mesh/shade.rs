//! The fragment shader: sampling, lighting and compositing many triangles' pixels, a chunk at a time.

use core::ops::Range;

use super::fragments::Fragments;
use super::interpolate::{Gradients, Varyings};
use super::pipeline::{MeshStyle, Pipeline, Shading};
use crate::composite::{Blitter, Job, Table, Target};
use crate::shader::{Derivatives, Sampler, Workspace, modulate};
use crate::simd::{CHUNK, Chunk, Scratch};

/// Receives the columns of a row in which something was drawn.
type Drawn<'a> = &'a mut dyn FnMut(i32, Range<i32>);

/// Each array is set up when it is first needed, which for fills and blits is never.
pub(super) struct FragmentShader<'a> {
    style: &'a MeshStyle<'a>,
    varyings: Scratch<Varyings, 1>,
    /// Only for a filter that needs them.
    derivatives: Option<&'a mut Derivatives>,
    pixels: Scratch<Chunk<u32>, 1>,
    /// Empty unless the texture has a clear surround.
    coverage: Scratch<u8, CHUNK>,
    workspace: Workspace,
}

impl<'a> FragmentShader<'a> {
    #[inline(always)]
    pub(super) fn new(style: &'a MeshStyle<'a>, derivatives: Option<&'a mut Derivatives>) -> Self {
        Self {
            style,
            varyings: Scratch::new(),
            derivatives,
            pixels: Scratch::new(),
            coverage: Scratch::new(),
            workspace: Workspace::default(),
        }
    }

    /// Interpolates the latest fragments, whose triangles may then be forgotten.
    pub(super) fn interpolate(
        &mut self,
        pipeline: &Pipeline<'_>,
        fragments: &mut Fragments,
        gradients: &Gradients,
    ) {
        let derivatives = self.derivatives.as_deref_mut();
        self.varyings.first_or_zero().interpolate(
            pipeline.needs,
            fragments,
            gradients,
            derivatives,
        );
    }

    /// Whether a [`Shading::Lit`] finds opaque white there. No fragments are waiting.
    pub(super) fn finds_white(&mut self, pipeline: &Pipeline<'_>, uv: [f32; 2]) -> bool {
        let [u, v] = &mut self.varyings.first_or_zero().uv;
        [u[0], v[0]] = uv;
        pipeline.sampler.as_ref().is_some_and(|sampler| self.sample(sampler, 1)[0] == u32::MAX)
    }

    /// Paints the fragments, all of which have been interpolated, and forgets them.
    #[inline(never)]
    pub(super) fn flush(
        &mut self,
        pipeline: &Pipeline<'_>,
        fragments: &mut Fragments,
        target: &mut Target<'_>,
        drawn: Option<Drawn<'_>>,
    ) {
        let count = fragments.len();
        if count == 0 {
            return;
        }
        if let Some(sampler) = &pipeline.sampler {
            self.sample(sampler, count);
            if pipeline.key.shading == Shading::Lit {
                self.light(pipeline, count);
            }
        }
        self.paint(pipeline, fragments, target, drawn);
        fragments.clear();
    }

    fn sample(&mut self, sampler: &Sampler<'_>, count: usize) -> &Chunk<u32> {
        let (varyings, pixels) = (self.varyings.first_or_zero(), self.pixels.first_or_zero());
        let coverage = self.coverage.buffer(if sampler.has_clear_surround() { count } else { 0 });
        coverage.fill(255);
        if let Some(derivatives) = &self.derivatives {
            sampler.sample_footprints_at(
                &varyings.uv,
                derivatives,
                count,
                &mut self.workspace,
                pixels,
                coverage,
            );
            return pixels;
        }
        sampler.cover(&varyings.uv, coverage);
        #[cfg(feature = "alloc")]
        if let Some(mipmaps) = self.style.plan.mipmaps {
            mipmaps.sample(sampler, (varyings, count), &mut self.workspace, pixels);
            return pixels;
        }
        sampler.sample_at(&varyings.uv, [0, count], &mut self.workspace, pixels);
        pixels
    }

    // Out of line, so that its chunk is not on the stack while sampling goes deep.
    #[inline(never)]
    fn light(&mut self, pipeline: &Pipeline<'_>, count: usize) {
        let [working, _] = pipeline.straightener.as_ref().unwrap_or(&pipeline.blitter).formats();
        let (mut factors, colors) = (Chunk::default(), &self.varyings.first_or_zero().colors);
        Blitter::converting(self.style.colors(), working).paint(&mut Job::row(
            colors.bytes(),
            factors.bytes_mut(),
            count,
        ));
        modulate(self.pixels.first_or_zero(), &factors, count);
    }

    // Out of line, so that its buffers are not on the stack during sampling.
    #[inline(never)]
    fn paint(
        &mut self,
        pipeline: &Pipeline<'_>,
        fragments: &mut Fragments,
        target: &mut Target<'_>,
        drawn: Option<Drawn<'_>>,
    ) {
        let (Varyings { uv, colors, .. }, count) = (self.varyings.first_or_zero(), fragments.len());
        let (mut source, mut spare) = (colors, self.pixels.first_or_zero());
        if pipeline.sampler.is_some() {
            (source, spare) = (spare, source);
        }
        if let (Some(pixel_fn), Some(straightener)) =
            (self.style.plan.pixel_fn, &pipeline.straightener)
        {
            straightener.paint(&mut Job::row(source.bytes(), spare.bytes_mut(), count));
            pixel_fn.shade(fragments, [&uv[0], &uv[1]], bytemuck::must_cast_slice_mut(spare));
            source = spare;
        }
        let coverage = self.coverage.get(..count).unwrap_or_default();
        pipeline.blitter.paint_fragments(fragments, [source.bytes(), coverage], target);
        if let Some(drawn) = drawn {
            report_drawn(
                self.style,
                pipeline,
                fragments,
                [source.bytes(), coverage],
                target,
                drawn,
            );
        }
    }
}

/// Gives `drawn` each run of the fragments that is neither clear nor masked out.
#[inline(never)]
fn report_drawn(
    style: &MeshStyle<'_>,
    pipeline: &Pipeline<'_>,
    fragments: &mut Fragments,
    [source, coverage]: [&[u8]; 2],
    target: &Target<'_>,
    drawn: Drawn<'_>,
) {
    let mut table = Table::new();
    if let Some(unblended) = &style.unblended().pipeline(pipeline.key, &mut table) {
        report_runs(&unblended.blitter, fragments, [source, coverage], target, drawn);
    }
}

// Out of line, so that its colours are not on the stack while a pipeline is made.
#[inline(never)]
fn report_runs(
    unblended: &Blitter<'_>,
    fragments: &mut Fragments,
    [source, coverage]: [&[u8]; 2],
    target: &Target<'_>,
    drawn: Drawn<'_>,
) {
    let mut colors = Scratch::<u32, CHUNK>::new();
    let colors = colors.buffer(fragments.len());
    unblended.paint(&mut Job::row(source, bytemuck::must_cast_slice_mut(colors), fragments.len()));
    let mut run = (0, 0..0);
    for (number, (at, &color)) in fragments.points().zip(&*colors).enumerate() {
        if color == 0 || coverage.get(number) == Some(&0) || target.hides(at) {
            continue;
        }
        if (run.0, run.1.end) != (at.y, at.x) {
            drawn(run.0, run.1);
            run = (at.y, at.x..at.x);
        }
        run.1.end += 1;
    }
    drawn(run.0, run.1);
}
