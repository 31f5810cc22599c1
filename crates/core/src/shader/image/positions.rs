//! Texel positions for each pixel of a chunk, by fixed-point stepping or from texture coordinates.

#![allow(unsafe_code, reason = "`Positions` is `Zeroable`")]

use fearless_simd::prelude::*;

use crate::few::Few;
use crate::geometry::Mapping;
use crate::shader::painter::SpanChunk;
use crate::simd::{Chunk, Lanes, Supported, vectors};
use crate::{Address, Flip};

/// Positions in texels, as 16.16 fixed point. Samplers clamp them, so any value is safe.
#[derive(Clone, Copy)]
pub(crate) struct Positions {
    pub(crate) x: Chunk<i32>,
    pub(crate) y: Chunk<i32>,
}

/// The target's pixels that a texel spans, in 256ths, for narrowing its seams to one of them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sharpness(i32);

impl Sharpness {
    pub(crate) const NONE: Self = Self(256);

    /// For pixels that are so many 65,536ths of a texel apart.
    #[inline]
    pub(crate) fn of_step(step: u64) -> Self {
        Self(((1 << 24) / step.clamp(257, 1 << 16) as u32) as i32)
    }

    /// Moves a 16.16 position away from the nearest seam, at most to its texel's centre.
    #[inline(always)]
    pub(crate) fn apply(self, position: i32) -> i32 {
        let past_seam = i32::from(position as i16);
        position
            .wrapping_sub(past_seam)
            .wrapping_add(((past_seam * self.0) >> 8).clamp(-0x8000, 0x8000))
    }
}

/// Steps along each span, and gives `each` a vector's place in the chunk and its positions. Those that
/// do not fit 16.16 wrap round.
#[inline(always)]
pub(super) fn step_along<S: Lanes>(
    simd: S,
    mapping: &Mapping,
    chunk: SpanChunk<'_>,
    mut each: impl FnMut(usize, [S::i32s; 2]),
) {
    let [steps, down] = mapping.steps();
    let corner = mapping.wrapped_position(chunk.corner);
    // The lowest sixteen bits are summed apart, which keeps 48 bits exact in 32-bit lanes.
    let split = |value: i64| [(value >> 16) as i32, i32::from(value as u16)];
    let (lanes, count) = (S::i32s::from_fn(simd, |lane| lane as i32), S::i32s::LEN as i32);
    let ([x_high, x_low], [y_high, y_low]) = (split(steps[0]), split(steps[1]));
    let spread = [lanes * x_high, lanes * x_low, lanes * y_high, lanes * y_low];
    let strides = [x_high, x_low, y_high, y_low].mapped(|step| step.wrapping_mul(count));
    let mut first = 0;
    for span in chunk.spans {
        let start = [0, 1].mapped(|axis| {
            corner[axis]
                .wrapping_add(steps[axis] * i64::from(span.x))
                .wrapping_add(down[axis] * i64::from(span.y))
        });
        let ([a, b], [c, d]) = (split(start[0]), split(start[1]));
        let mut sums = [spread[0] + a, spread[1] + b, spread[2] + c, spread[3] + d];
        for at in vectors::<S>(span.len as usize) {
            each(first + at, [sums[0] + (sums[1] >> 16), sums[2] + (sums[3] >> 16)]);
            for (sum, stride) in sums.iter_mut().zip(strides) {
                *sum += stride;
            }
        }
        first += span.len as usize;
    }
}

impl Positions {
    /// Computes the positions of a chunk's pixels.
    pub(crate) fn step(&mut self, mapping: &Mapping, chunk: SpanChunk<'_>) {
        dispatch!(Supported::current(), simd => step_along(simd, mapping, chunk, #[inline(always)] |at, [x, y]| {
            self.x.store(at, x);
            self.y.store(at, y);
        }));
    }

    /// Takes `count` texture coordinates, which run from 0 to 1 across the picture, from `first` on.
    pub(crate) fn locate(
        &mut self,
        [width, height]: [i32; 2],
        address: Address,
        [u, v]: &[Chunk<f32>; 2],
        [first, count]: [usize; 2],
    ) {
        dispatch!(Supported::current(), simd => {
            locate(simd, address, width, (u, first, count), &mut self.x);
            locate(simd, address, height, (v, first, count), &mut self.y);
        });
    }

    /// Mirrors the positions, so that a flipped picture gives the mirrored texel exactly.
    #[inline]
    pub(crate) fn flip(&mut self, [width, height]: [i32; 2], flip: Flip, count: usize) {
        let mirror = |positions: &mut [i32], side: i32| {
            positions
                .iter_mut()
                .for_each(|position| *position = ((side << 16) - 1).wrapping_sub(*position));
        };
        if flip.is_horizontal() {
            mirror(&mut self.x[..count], width);
        }
        if flip.is_vertical() {
            mirror(&mut self.y[..count], height);
        }
    }
}

#[inline(always)]
fn locate<S: Lanes>(
    simd: S,
    address: Address,
    side: i32,
    (coordinates, first, count): (&Chunk<f32>, usize, usize),
    positions: &mut Chunk<i32>,
) {
    let scale = (side << 16) as f32;
    let (coordinates, len) = (&coordinates[first..], count.next_multiple_of(S::f32s::LEN));
    macro_rules! fold {
        ($coordinate:ident => $folded:expr) => {
            for (from, to) in coordinates[..len]
                .chunks_exact(S::f32s::LEN)
                .zip(positions.chunks_exact_mut(S::i32s::LEN))
            {
                let $coordinate = S::f32s::from_slice(simd, from);
                simd.truncate_within($folded * scale, scale).store_slice(to);
            }
        };
    }
    match address {
        Address::Clamp | Address::Transparent => fold!(at => at),
        Address::Wrap => fold!(at => at - at.floor()),
        Address::Mirror => fold!(at => (at - (at * 0.5 + 0.5).floor() * 2.0).abs()),
    }
}

// SAFETY: the fields are all integers.
unsafe impl bytemuck::Zeroable for Positions {}
