//! The image shader for a caller's own texture coordinates.

use super::footprint::Derivatives;
use super::prefetch::Prefetcher;
use super::sampler::{Sampler, Workspace};
use crate::shader::painter::{Shader, SpanChunk};
use crate::simd::{CHUNK, Chunk, Scratch};
use crate::{Address, Point};

/// Fills in `u` and `v` for a run of pixels within a row, given the first.
pub(crate) type Coordinates<'a> = &'a mut dyn FnMut(Point, &mut [f32], &mut [f32]);

pub(crate) struct WarpShader<'a> {
    sampler: &'a Sampler<'a>,
    coordinates: Coordinates<'a>,
    uv: Scratch<[Chunk<f32>; 2], 1>,
    prefetcher: Option<Prefetcher>,
    workspace: Workspace,
}

impl<'a> WarpShader<'a> {
    /// If the shader `prefetches`, each chunk should be the row below the last.
    #[inline(always)]
    pub(crate) fn new(
        sampler: &'a Sampler<'a>,
        coordinates: Coordinates<'a>,
        prefetches: bool,
    ) -> Self {
        Self {
            sampler,
            coordinates,
            uv: Scratch::new(),
            prefetcher: prefetches.then(Prefetcher::default),
            workspace: Workspace::default(),
        }
    }

    /// As on a GPU, derivatives are taken within quads of two by two pixels, which no clip moves.
    #[inline(never)]
    fn shade_footprints(
        &mut self,
        chunk: SpanChunk<'_>,
        pixels: &mut Chunk<u32>,
        coverage: &mut [u8],
    ) {
        let (uv, mut derivatives) = (self.uv.first_or_zero(), Derivatives::default());
        // In a texture that wraps, no two texels are more than half its size apart.
        let wraps = self.sampler.tile_mode == Address::Wrap;
        let shortest = |step: f32| if wraps { step - libm::rintf(step) } else { step };
        let mut quads = [[[0.0; PIECE + 2]; 2]; 2];
        for (at, run) in chunk.runs() {
            for first in run.clone().step_by(PIECE) {
                let (x, len) = (at.x + (first - run.start) as i32, PIECE.min(run.end - first));
                let (skipped, own) = ((x & 1) as usize, (at.y & 1) as usize);
                let width = (skipped + len).next_multiple_of(2);
                for (y, [u, v]) in [at.y & !1, at.y | 1].into_iter().zip(&mut quads) {
                    (self.coordinates)(Point::new(x & !1, y), &mut u[..width], &mut v[..width]);
                }
                for (axis, (pixel, column)) in (0..2).flat_map(|axis| {
                    (first..).zip(skipped..skipped + len).map(move |both| (axis, both))
                }) {
                    let row = &quads[own][axis];
                    uv[axis][pixel] = row[column];
                    derivatives[0][axis][pixel] = shortest(row[column | 1] - row[column & !1]);
                    derivatives[1][axis][pixel] =
                        shortest(quads[1][axis][column] - quads[0][axis][column]);
                }
            }
        }
        self.sampler.sample_footprints_at(
            uv,
            &derivatives,
            chunk.count,
            &mut self.workspace,
            pixels,
            coverage,
        );
    }
}

/// The pixels whose quads are asked for at a time.
const PIECE: usize = CHUNK / 4;

impl Shader for WarpShader<'_> {
    fn has_clear_surround(&self) -> bool {
        self.sampler.has_clear_surround()
    }

    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, coverage: &mut [u8]) {
        if self.sampler.filter.needs_footprints() {
            return self.shade_footprints(chunk, pixels, coverage);
        }
        let uv = self.uv.first_or_zero();
        let [u, v] = &mut *uv;
        chunk.runs().for_each(|(at, run)| (self.coordinates)(at, &mut u[run.clone()], &mut v[run]));
        if let (Some(prefetcher), Some(texels)) = (&mut self.prefetcher, self.sampler.texels()) {
            prefetcher.fetch_texels(&texels, uv, self.sampler.flip);
        }
        self.sampler.sample_at(uv, [0, chunk.count], &mut self.workspace, pixels);
        self.sampler.cover(uv, coverage);
    }
}
