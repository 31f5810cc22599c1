//! Working out where in a picture each pixel of a chunk falls.

#![allow(unsafe_code, reason = "checks are made once, outside its loops")]

use fearless_simd::prelude::*;

use super::bilinear::past_first_center;
use crate::composite::Span;
use crate::few::Few;
use crate::simd::{Chunk, Lanes, Supported, vectors};
use crate::{Address, Flip};

/// Positions in texels, as 16.16 fixed point. Samplers clamp them, so any value is safe.
#[derive(Clone, Copy)]
pub(crate) struct Positions {
    pub(crate) x: Chunk<i32>,
    pub(crate) y: Chunk<i32>,
}

/// Evenly spaced positions among texels, in 16.48 fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) start: i64,
    pub(crate) step: i64,
}

impl Walk {
    pub(crate) const FRACTION: u32 = 48;

    #[inline(always)]
    pub(crate) fn position(self, index: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    #[inline(always)]
    pub(crate) fn texel(self, index: usize) -> usize {
        (self.position(index) >> Self::FRACTION) as usize
    }

    #[inline]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self { start: self.position(count), ..self }
    }

    /// What narrows seams to one of its steps.
    #[inline]
    pub(crate) fn sharpness(self) -> Sharpness {
        Sharpness::of_step(self.step.unsigned_abs() >> (Self::FRACTION - 16))
    }

    /// Whether it passes over texels.
    #[inline]
    pub(crate) fn shrinks(self) -> bool {
        self.step.unsigned_abs() > 1 << Self::FRACTION
    }

    /// Whether it goes a texel at a time.
    #[inline]
    pub(crate) fn is_unscaled(self) -> bool {
        self.step.unsigned_abs() == 1 << Self::FRACTION
    }

    /// Whether the bilinear filter gives all the weight to one texel at the start.
    #[inline]
    pub(crate) fn is_centered(self) -> bool {
        past_first_center!(self.start >> (Self::FRACTION - 16)) & 127 == 0
    }
}

/// Where a rectangle's pixels lie in a sprite, after any flip.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// Along the sprite's rows, and down its columns.
    pub(crate) walks: [Walk; 2],
    /// Whether the sprite's rows run down the target.
    pub(crate) is_transposed: bool,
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

/// Signature along each span from its own start, and gives `each` a vector's place in the chunk and
/// its positions. Starts and steps are 32.32 fixed point. Returns the pixels in all.
#[inline(always)]
pub(super) fn step_along<S: Lanes>(
    simd: S,
    (spans, starts, steps): Lines<'_>,
    mut each: impl FnMut(usize, [S::i32s; 2]),
) -> usize {
    // The lowest sixteen bits are summed apart, which keeps 48 bits exact in 32-bit lanes.
    let split = |value: i64| [(value >> 16) as i32, i32::from(value as u16)];
    let (lanes, count) = (S::i32s::from_fn(simd, |lane| lane as i32), S::i32s::LEN as i32);
    let ([x_high, x_low], [y_high, y_low]) = (split(steps[0]), split(steps[1]));
    let spread = [lanes * x_high, lanes * x_low, lanes * y_high, lanes * y_low];
    let strides = [x_high, x_low, y_high, y_low].mapped(|step| step.wrapping_mul(count));
    let mut first = 0;
    for (span, start) in spans.iter().zip(starts) {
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
    first
}

/// Spans, where each starts in the picture, and the step from pixel to pixel.
pub(crate) type Lines<'a> = (&'a [Span], &'a [[i64; 2]], [i64; 2]);

impl Positions {
    /// Takes those along some lines.
    pub(crate) fn step(&mut self, lines: Lines<'_>) {
        dispatch!(Supported::current(), simd => step_along(simd, lines, #[inline(always)] |at, [x, y]| {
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

// SAFETY: they hold nothing but integers.
unsafe impl bytemuck::Zeroable for Positions {}
