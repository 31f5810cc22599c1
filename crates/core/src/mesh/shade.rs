//! Colouring the spans of many triangles, a chunk at a time.

use core::ops::Range;

use super::description::Plan;
use super::triangle::Triangle;
use crate::kernels::{self, CHUNK, Chunk, Gradients, Job, Needs, Varyings};
use crate::pipeline::{Blitter, Sampler, SpanQueue, Table, Workspace};
use crate::raster::Target;
use crate::sprite::Source;
use crate::{Color, PixelFormat, Rgba8888, View};

/// The format of interpolated colours, and of those that a pixel function sees.
const STRAIGHT: PixelFormat = PixelFormat::Rgba8888;

pub(super) struct Shader<'a> {
    plan: &'a Plan<'a>,
    sampler: Option<Sampler<'a>>,
    blitter: Blitter<'a>,
    needs: Needs,
    /// Each span's note is its triangle's place in `triangles`.
    queue: SpanQueue<u8>,
    triangles: [Gradients; CHUNK.div_ceil(12)],
    current: usize,
    varyings: Varyings,
    workspace: Workspace,
    pixels: Chunk<u32>,
}

impl<'a> Shader<'a> {
    /// `None` if the mesh can draw nothing.
    #[inline(always)]
    pub(super) fn new(
        plan: &'a Plan<'a>,
        target: &Target<'_>,
        table: &'a mut Table,
    ) -> Option<Self> {
        let to = target.format();
        let is_indexed = to == PixelFormat::Indexed8;
        let white = Source::new(View::<Rgba8888>::constant(&[u32::MAX], 1).erase());
        let mut look = plan.texture.or((!is_indexed).then_some(white))?.covered_at_edges();
        look.blend = plan.blend.unwrap_or(look.blend);
        let mut needs = Needs {
            uv: plan.texture.is_some() || plan.pixel_fn.is_some(),
            colors: !is_indexed,
            levels: None,
        };
        #[cfg(feature = "alloc")]
        if let Some(mipmaps) = plan.mipmaps {
            let (pixels, filter) = (mipmaps.level(0).erase(), crate::Filter::Bilinear);
            look = Source { pixels, filter, key: None, palette: None, remap: None, ..look };
            if let Some(effects) = &mut look.effects {
                (effects.outline, effects.packed) = (None, None);
            }
            needs.levels = Some([pixels.width() as f32, pixels.height() as f32]);
        }

        // One colour all over is just a tint. Otherwise the tint is already in each corner's colour.
        let first = plan.vertices.first()?.color;
        let is_built_in =
            plan.texture.is_some() && plan.vertex_fn.is_none() && plan.pixel_fn.is_none();
        if needs.colors {
            needs.colors =
                !(is_built_in && plan.vertices.iter().all(|vertex| vertex.color == first));
            look.tint = if needs.colors { Color::WHITE } else { first.multiply(look.tint) };
        }
        let straight = Blitter::of_colors(STRAIGHT, &look, to);
        let (sampler, blitter) = match plan.texture {
            None => (None, straight),
            Some(_) => {
                let (sampler, blitter) =
                    Sampler::of_any(&look, (to, u64::MAX), needs.colors, table)?;
                (Some(sampler), if plan.pixel_fn.is_some() { straight } else { blitter })
            }
        };
        let (varyings, workspace, pixels) = Default::default();
        let (queue, triangles) = (SpanQueue::new(target), [Gradients::default(); _]);
        Some(Self {
            plan,
            sampler,
            blitter,
            needs,
            queue,
            triangles,
            current: 0,
            varyings,
            workspace,
            pixels,
        })
    }

    #[inline(always)]
    pub(super) fn begin_triangle(&mut self, triangle: &Triangle<'_>, target: &mut Target<'_>) {
        if self.current + 1 == self.triangles.len() {
            self.flush(target);
        }
        self.current += 1;
        triangle.find_gradients(self.needs.colors, &mut self.triangles[self.current]);
    }

    /// Those of the current triangle.
    pub(super) fn gradients(&self) -> Gradients {
        self.triangles[self.current]
    }

    /// Draws some visible columns of the current triangle, now or at a later flush.
    #[inline(always)]
    pub(super) fn add(&mut self, y: i32, mut columns: Range<i32>, target: &mut Target<'_>) {
        while !columns.is_empty() {
            self.queue.take(y, &mut columns, self.current as u8);
            if self.queue.is_full() {
                self.flush(target);
            }
        }
    }

    #[inline(never)]
    pub(super) fn flush(&mut self, target: &mut Target<'_>) {
        let (count, working) = (self.queue.pixels(), target.format().working());
        self.varyings.interpolate(
            self.needs,
            self.queue.spans(),
            self.queue.notes(),
            &self.triangles,
        );
        (self.triangles[0], self.current) = (self.triangles[self.current], 0);

        if self.sampler.is_some() {
            self.sample(count);
            if self.needs.colors {
                self.modulate(working, count);
            }
            if self.plan.pixel_fn.is_some() {
                convert([working, STRAIGHT], &self.pixels, &mut self.varyings.colors, count);
            }
        }
        if let Some(pixel_fn) = self.plan.pixel_fn {
            let Varyings { uv: [u, v], colors, .. } = &mut self.varyings;
            let colors = bytemuck::must_cast_slice_mut(colors);
            for (at, run) in self.queue.runs() {
                pixel_fn.shade(at, &u[run.clone()], &v[run.clone()], &mut colors[run]);
            }
        }
        let is_straight = self.sampler.is_none() || self.plan.pixel_fn.is_some();
        self.paint(is_straight, target);
    }

    // Out of line, so that its coverage is not on the stack while sampling goes deep.
    #[inline(never)]
    fn paint(&mut self, is_straight: bool, target: &mut Target<'_>) {
        let pixels = if is_straight { &self.varyings.colors } else { &self.pixels };
        let mut room = [0; CHUNK];
        let room = &mut room[..self.queue.pixels()];
        let coverage =
            self.sampler.as_ref().map_or(&[][..], |sampler| sampler.cover(&self.varyings.uv, room));
        self.queue.flush(&self.blitter, [pixels.bytes(), coverage], target);
    }

    // Out of line, so that its chunk is not on the stack while sampling goes deep.
    #[inline(never)]
    fn modulate(&mut self, working: PixelFormat, count: usize) {
        let mut factors = Chunk::default();
        convert([STRAIGHT, working], &self.varyings.colors, &mut factors, count);
        kernels::modulate(&mut self.pixels, &factors, count);
    }

    fn sample(&mut self, count: usize) {
        let Some(sampler) = &self.sampler else { return };
        #[cfg(feature = "alloc")]
        if let Some(mipmaps) = self.plan.mipmaps {
            return mipmaps.sample(
                sampler,
                (&self.varyings, count),
                &mut self.workspace,
                &mut self.pixels,
            );
        }
        sampler.sample_at(&self.varyings.uv, [0, count], &mut self.workspace, &mut self.pixels);
    }
}

fn convert(
    [from, to]: [PixelFormat; 2],
    source: &Chunk<u32>,
    target: &mut Chunk<u32>,
    count: usize,
) {
    Blitter::converting(from, Color::WHITE, to).paint(&mut Job::row(
        source.bytes(),
        target.bytes_mut(),
        count,
    ));
}
