//! The filters that depend on how large a pixel is in the texture: sharp bilinear, which narrows
//! seams, and area, which supersamples.

use super::positions::{Positions, Sharpness};
use super::sampler::{Sampler, Workspace};
use crate::color::scale;
use crate::few::Few;
use crate::simd::{CHUNK, Chunk, Scratch};
use crate::{Address, Filter};

/// The most samples that the area filter takes along each side of a pixel.
const MAX_SAMPLES: usize = 32;

/// Samples are taken in squares of this side, whose texels a decoder can work out together.
const SQUARE: usize = 8;

/// How `u` and `v` change from each pixel to the next across, and to the next down.
pub(crate) type Derivatives = [[Chunk<f32>; 2]; 2];

/// A pixel's two sides as they lie in a texture, in 32.32 texels: across, and down.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Footprint(pub(crate) [[i64; 2]; 2]);

/// In 65,536ths of a texel.
fn length([a, b]: [i64; 2]) -> u64 {
    ((a.unsigned_abs() >> 16).pow(2) + (b.unsigned_abs() >> 16).pow(2)).isqrt()
}

impl Footprint {
    /// How many samples a filter takes along each side.
    pub(super) fn samples(&self, filter: Filter) -> [usize; 2] {
        match filter {
            // A pixel that is hardly larger than a texel needs no second sample.
            Filter::Area => self.0.mapped(|side| {
                ((length(side) + 0xff00) >> 16).clamp(1, MAX_SAMPLES as u64) as usize
            }),
            _ => [1; 2],
        }
    }

    pub(crate) fn is_supersampled(&self, filter: Filter) -> bool {
        self.samples(filter) != [1; 2]
    }

    /// Along `u` and along `v`.
    pub(super) fn sharpness(&self, filter: Filter) -> [Sharpness; 2] {
        let [across, down] = self.0;
        match filter {
            Filter::SharpBilinear | Filter::Area if !self.is_supersampled(filter) => {
                [0, 1].mapped(|axis| Sharpness::of_step(length([across[axis], down[axis]])))
            }
            _ => [Sharpness::NONE; 2],
        }
    }
}

/// Where the samples of a footprint lie.
struct Taps {
    footprint: Option<Footprint>,
    sharpness: [Sharpness; 2],
    /// From the footprint's centre, along each side.
    offsets: [Scratch<[i64; 2], MAX_SAMPLES>; 2],
}

impl Taps {
    fn set(&mut self, footprint: Footprint, filter: Filter) {
        (self.footprint, self.sharpness) = (Some(footprint), footprint.sharpness(filter));
        for ((offsets, side), count) in
            self.offsets.iter_mut().zip(footprint.0).zip(footprint.samples(filter))
        {
            let count = count as i64;
            offsets.clear();
            offsets.extend(
                (0..count)
                    .map(|tap| side.mapped(|step| step * (2 * tap + 1 - count) / (2 * count))),
            );
        }
    }
}

/// A 32.32 position as a 16.16 one within a side that ends at `end`.
#[inline(always)]
fn fold(position: i64, end: i64, tile_mode: Address) -> i32 {
    let folded = match tile_mode {
        _ if (0..end).contains(&position) => position,
        Address::Clamp | Address::Transparent => position.clamp(0, end - 1),
        Address::Wrap => position.rem_euclid(end),
        Address::Mirror => {
            let position = position.rem_euclid(2 * end);
            position.min(2 * end - 1 - position)
        }
    };
    (folded >> 16) as i32
}

impl Sampler<'_> {
    /// Samples the first `count` texture coordinates, and scales any coverage.
    #[inline(never)]
    pub(crate) fn sample_footprints_at(
        &self,
        uv: &[Chunk<f32>; 2],
        derivatives: &Derivatives,
        count: usize,
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
        coverage: &mut [u8],
    ) {
        let ends = self.sides().mapped(|side| i64::from(side) << 32);
        let flips = [self.flip.is_horizontal(), self.flip.is_vertical()];
        let fixed = |values: &[Chunk<f32>; 2], pixel: usize, limit: i64| {
            [0, 1].mapped(|axis| {
                let value = ((f64::from(values[axis][pixel]) * ends[axis] as f64) as i64)
                    .clamp(-limit, limit);
                if flips[axis] { -value } else { value }
            })
        };
        let mut footprints = (0..count).map(|pixel| {
            let center = fixed(uv, pixel, 1 << 62);
            let center =
                [0, 1].mapped(|axis| center[axis] + if flips[axis] { ends[axis] - 1 } else { 0 });
            (center, Footprint(derivatives.each_ref().mapped(|side| fixed(side, pixel, 1 << 47))))
        });
        self.sample_footprints(&mut footprints, workspace, pixels, coverage);
    }

    /// Gives each pixel the mean of the samples in its footprint, and scales any coverage. Each comes
    /// with its centre, in 32.32 texels.
    #[inline(never)]
    pub(super) fn sample_footprints(
        &self,
        footprints: &mut dyn Iterator<Item = ([i64; 2], Footprint)>,
        workspace: &mut Workspace,
        pixels: &mut Chunk<u32>,
        coverage: &mut [u8],
    ) {
        let ends = self.sides().mapped(|side| i64::from(side) << 32);
        let mut taps =
            Taps { footprint: None, sharpness: [Sharpness::NONE; 2], offsets: Default::default() };
        let mut means = Means::default();
        for (pixel, (center, footprint)) in footprints.enumerate() {
            if taps.footprint != Some(footprint) {
                taps.set(footprint, self.filter);
            }
            if let Some(coverage) = coverage.get_mut(pixel) {
                *coverage = scale(
                    *coverage,
                    self.coverage_at(center.mapped(|at| at >> 16), taps.sharpness),
                );
            }
            let [columns, rows] = &taps.offsets;
            means.sums.push([0; 4]);
            means.counts.push((columns.len() * rows.len()) as u16);
            for (rows, columns) in rows
                .chunks(SQUARE)
                .flat_map(|rows| columns.chunks(SQUARE).map(move |columns| (rows, columns)))
            {
                for down in rows {
                    for across in columns {
                        let (Positions { x, y }, at) = (workspace.positions(), means.owners.len());
                        [x[at], y[at]] = [0, 1].mapped(|axis| {
                            taps.sharpness[axis].apply(fold(
                                center[axis] + down[axis] + across[axis],
                                ends[axis],
                                self.tile_mode,
                            ))
                        });
                        means.owners.push(pixel as u8);
                        if means.owners.is_full() {
                            means.take_samples(self, workspace, pixels);
                        }
                    }
                }
            }
        }
        means.take_samples(self, workspace, pixels);
        for ((pixel, sum), &count) in pixels.iter_mut().zip(&*means.sums).zip(&*means.counts) {
            // Exact for sums of so few bytes.
            let inverse = u64::from(u32::MAX / u32::from(count)) + 1;
            *pixel = u32::from_le_bytes(
                sum.mapped(|sum| ((u64::from(sum + u32::from(count / 2)) * inverse) >> 32) as u8),
            );
        }
    }
}

/// The sums of each pixel's samples.
#[derive(Default)]
struct Means {
    sums: Scratch<[u32; 4], CHUNK>,
    counts: Scratch<u16, CHUNK>,
    /// The pixel of each position that waits in the workspace.
    owners: Scratch<u8, CHUNK>,
}

impl Means {
    #[inline(never)]
    fn take_samples(
        &mut self,
        sampler: &Sampler<'_>,
        workspace: &mut Workspace,
        samples: &mut Chunk<u32>,
    ) {
        const { assert!(CHUNK <= 256) };
        sampler.sample(self.owners.len(), workspace, samples);
        let mut samples = samples.iter();
        for run in self.owners.chunk_by(PartialEq::eq) {
            // A chunk's sum fits 16 bits, so the channels share a word.
            let spread = |&sample: &u32| {
                u64::from(sample & 0x00ff_00ff) | u64::from(sample & 0xff00_ff00) << 24
            };
            let word: u64 = samples.by_ref().take(run.len()).map(spread).sum();
            for (sum, shift) in self.sums[usize::from(run[0])].iter_mut().zip([0, 32, 16, 48]) {
                *sum += u32::from((word >> shift) as u16);
            }
        }
        self.owners.clear();
    }
}
