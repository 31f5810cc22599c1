//! The image shader for an affine transform: a sprite as the colours of a whole plane.

use super::footprint::Footprint;
use super::positions::{Positions, Sharpness};
use super::sampler::{Sampler, Workspace};
use super::texels::Texels;
use crate::color::scale;
use crate::composite::double_up;
use crate::few::Few;
use crate::geometry::{Axis, Mapping};
use crate::shader::painter::{Shader, SpanChunk};
use crate::simd::{CHUNK, Chunk};
use crate::{Address, Point};

pub(crate) struct AffineShader<'a> {
    plane: Plane<'a>,
    sampler: &'a Sampler<'a>,
    method: Method<'a>,
    workspace: Workspace,
}

enum Method<'a> {
    /// A row of pixels shows a row of these texels, so it is copied.
    Rows(Texels<'a>),
    /// One sample for each pixel, moved away from the seams.
    Points([Sharpness; 2]),
    Footprints,
}

/// Narrower sprites are gathered faster than they are copied.
const MIN_FOR_ROWS: i32 = 16;

impl<'a> AffineShader<'a> {
    #[inline(always)]
    pub(crate) fn new(mapping: &'a Mapping, sampler: &'a Sampler<'a>) -> Self {
        let footprint = Footprint(mapping.steps());
        let method = match sampler.unfiltered_texels() {
            Some(texels)
                if footprint.0[0] == [1 << 32, 0]
                    && texels.width >= MIN_FOR_ROWS
                    && sampler.tile_mode != Address::Mirror =>
            {
                Method::Rows(texels)
            }
            _ if footprint.is_supersampled(sampler.filter) => Method::Footprints,
            _ => Method::Points(footprint.sharpness(sampler.filter)),
        };
        Self {
            plane: Plane { mapping, tile_mode: sampler.tile_mode },
            sampler,
            method,
            workspace: Workspace::default(),
        }
    }

    fn copy_rows(&self, texels: Texels<'_>, chunk: SpanChunk<'_>, pixels: &mut [u8]) {
        let (size, width) = (texels.size, i64::from(texels.width));
        for (at, run) in chunk.runs() {
            let [mut x, y] = self.plane.position(at).mapped(|position| position >> 32);
            let row = texels.row(y.clamp(0, i64::from(texels.height) - 1) as usize);
            let mut rest = &mut pixels[run.start * size..run.end * size];
            while !rest.is_empty() {
                let (is_inside, from) =
                    ((0..width).contains(&x), &row[x.clamp(0, width - 1) as usize * size..]);
                let len = if x < width {
                    x.abs_diff(if is_inside { width } else { 0 })
                } else {
                    u64::MAX
                };
                let piece;
                (piece, rest) =
                    rest.split_at_mut(rest.len().min(len.min(CHUNK as u64) as usize * size));
                if is_inside {
                    piece.copy_from_slice(&from[..piece.len()]);
                } else {
                    piece[..size].copy_from_slice(&from[..size]);
                    double_up(piece, size);
                }
                x = if is_inside && self.sampler.tile_mode != Address::Wrap { width } else { 0 };
            }
        }
    }

    fn sample_points(
        &mut self,
        sharpness: [Sharpness; 2],
        chunk: SpanChunk<'_>,
        pixels: &mut Chunk<u32>,
    ) {
        match (self.plane.is_near(chunk), self.sampler.unfiltered_texels()) {
            (true, Some(texels)) => {
                return texels.nearest_along(self.plane.mapping, chunk, pixels.bytes_mut());
            }
            (true, None) => self.workspace.positions().step(self.plane.mapping, chunk),
            (false, _) => {
                for (at, run) in chunk.runs() {
                    let ([u, v], Positions { x, y }) =
                        (self.plane.position(at), self.workspace.positions());
                    fold_run(&self.plane.mapping.u, self.sampler.tile_mode, u, &mut x[run.clone()]);
                    fold_run(&self.plane.mapping.v, self.sampler.tile_mode, v, &mut y[run]);
                }
            }
        }
        let Positions { x, y } = self.workspace.positions();
        for (positions, sharpness) in
            [x, y].into_iter().zip(sharpness).filter(|&(_, sharpness)| sharpness != Sharpness::NONE)
        {
            positions[..chunk.count]
                .iter_mut()
                .for_each(|position| *position = sharpness.apply(*position));
        }
        self.sampler.sample(chunk.count, &mut self.workspace, pixels);
    }
}

impl Shader for AffineShader<'_> {
    fn has_clear_surround(&self) -> bool {
        self.sampler.has_clear_surround()
    }

    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, coverage: &mut [u8]) {
        let mut sharpness = [Sharpness::NONE; 2];
        match self.method {
            Method::Rows(texels) => self.copy_rows(texels, chunk, pixels.bytes_mut()),
            Method::Points(own) => {
                sharpness = own;
                self.sample_points(own, chunk, pixels);
            }
            Method::Footprints => {
                let footprint = Footprint(self.plane.mapping.steps());
                self.sampler.sample_footprints(
                    &mut self.plane.centers(chunk).map(|center| (center, footprint)),
                    &mut self.workspace,
                    pixels,
                    &mut [],
                );
            }
        }
        if self.has_clear_surround() {
            for (coverage, center) in coverage.iter_mut().zip(self.plane.centers(chunk)) {
                *coverage = scale(
                    *coverage,
                    self.sampler.coverage_at(center.mapped(|at| at >> 16), sharpness),
                );
            }
        }
    }
}

/// A mapping that goes on past its sprite's edges.
#[derive(Clone, Copy)]
pub(super) struct Plane<'a> {
    pub(super) mapping: &'a Mapping,
    pub(super) tile_mode: Address,
}

impl Plane<'_> {
    /// A pixel's 32.32 position, wrapped or clamped to fit 64 bits.
    #[inline(always)]
    pub(super) fn position(self, at: Point) -> [i64; 2] {
        [&self.mapping.u, &self.mapping.v].mapped(
            #[inline(always)]
            |axis| {
                let exact = axis.exact(self.mapping.past_anchor(at));
                match (period(axis, self.tile_mode), i64::try_from(exact)) {
                    (None, _) => exact.clamp(-1 << 62, 1 << 62) as i64,
                    (Some(period), Ok(position)) if (0..period).contains(&position) => position,
                    (Some(period), Ok(position)) if (-period..0).contains(&position) => {
                        position + period
                    }
                    (Some(period), Ok(position)) => position.rem_euclid(period),
                    (Some(period), Err(_)) => exact.rem_euclid(period.into()) as i64,
                }
            },
        )
    }

    /// Whether no position needs folding, because clamping it is left to the sampler.
    fn is_near(self, chunk: SpanChunk<'_>) -> bool {
        let ([across, _], range) = (self.mapping.steps(), -1 << 46..1 << 46);
        period(&self.mapping.u, self.tile_mode).is_none()
            && chunk.runs().all(|(at, run)| {
                let mut ends = self.position(at).into_iter().zip(across);
                ends.all(|(start, step)| {
                    range.contains(&start) && range.contains(&(start + step * run.len() as i64))
                })
            })
    }

    /// The position of each of a chunk's pixels.
    fn centers(self, chunk: SpanChunk<'_>) -> impl Iterator<Item = [i64; 2]> {
        let [across, _] = self.mapping.steps();
        chunk.runs().flat_map(move |(at, run)| {
            let start = self.position(at);
            (0..run.len() as i64)
                .map(move |column| [0, 1].mapped(|axis| start[axis] + column * across[axis]))
        })
    }
}

/// The distance after which a tile mode repeats, if it does.
#[inline(always)]
pub(super) fn period(axis: &Axis, tile_mode: Address) -> Option<i64> {
    match tile_mode {
        Address::Wrap => Some(axis.end),
        Address::Mirror => Some(2 * axis.end),
        Address::Clamp | Address::Transparent => None,
    }
}

/// Gives a run of pixels their 16.16 positions within the sprite, from a 32.32 one on.
#[inline(always)]
fn fold_run(axis: &Axis, tile_mode: Address, mut position: i64, positions: &mut [i32]) {
    let Axis { across: step, end, .. } = *axis;
    let Some(period) = period(axis, tile_mode) else {
        for folded in positions {
            *folded = (position.clamp(0, end - 1) >> 16) as i32;
            position += step;
        }
        return;
    };
    let back = (-step).rem_euclid(period);
    for folded in positions {
        *folded = (position.min(2 * end - 1 - position) >> 16) as i32;
        position -= back;
        position += period & (position >> 63);
    }
}
