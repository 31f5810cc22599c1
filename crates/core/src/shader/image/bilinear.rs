//! Bilinear filtering: the four nearest texels, weighed in 128ths and rounded once.

#![allow(unsafe_code, reason = "texels are read at clamped offsets")]

use core::ops::Range;

use fearless_simd::prelude::*;

use super::positions::Positions;
use super::texels::Texels;
use crate::composite::{Blitter, Job};
use crate::few::Few;
use crate::simd::{CHUNK, Chunk, Lanes, Marks, Scratch, Supported, vectors};

/// Turns texels as stored into as many 32-bit pixels as fill `decoded`, with a blitter or by copying.
pub(crate) fn decode_texels(decode: Option<&Blitter<'_>>, stored: &[u8], decoded: &mut [u8]) {
    match decode {
        Some(blitter) => blitter.paint(&mut Job::row(stored, decoded, decoded.len() / 4)),
        None => decoded.copy_from_slice(stored),
    }
}

/// Scratch space: for each position, two pairs of neighbouring texels and their weights.
#[derive(Clone, Copy)]
pub(crate) struct Corners {
    /// The pair in the nearer row.
    near: Chunk<i32>,
    far: Chunk<i32>,
    /// From the lowest byte: the left texel's weight, the right one's, and a [`far_weight`].
    weights: Chunk<i32>,
    /// The pairs that wrap round from the last column to the first.
    seams: Marks,
}

/// [`Corners`] for one vector of positions.
#[derive(Clone, Copy)]
pub(super) struct Pairs<S: Lanes> {
    /// In the nearer row, and in the farther.
    pub(super) offsets: [S::i32s; 2],
    pub(super) weights: S::i32s,
    pub(super) is_seam: S::mask32s,
}

/// A 16.16 position as 128ths past the centre of the first texel, to the nearest.
macro_rules! past_first_center {
    ($position:expr) => {
        ($position - (0x8000 - 0x100)) >> 9
    };
}
pub(crate) use past_first_center;

/// The farther row's weight, at most 64, as the factor that [`mix_rows`] takes.
macro_rules! far_weight {
    ($weight:expr) => {
        -$weight << 9
    };
}
pub(crate) use far_weight;

impl Texels<'_> {
    /// Writes `count` filtered pixels. Without `decode`, the texels are 32-bit and are filtered as
    /// they are. `wraps` joins opposite edges; otherwise they are clamped.
    pub(crate) fn bilinear(
        &self,
        (positions, count): (&Positions, usize),
        wraps: bool,
        decode: Option<&Blitter<'_>>,
        corners: &mut Corners,
        pixels: &mut Chunk<u32>,
    ) {
        assert!(count <= CHUNK && (decode.is_some() || self.size == 4));
        let (level, found) = (Supported::current(), &mut *corners);
        dispatch!(level, simd => match wraps {
            true => self.find_corners(simd, (positions, count), true, found),
            false => self.find_corners(simd, (positions, count), false, found),
        });
        if decode.is_some() || self.width == 1 {
            return self.decode_and_filter(level, count, decode, corners, pixels);
        }
        // SAFETY: `find_corners` has just filled whole vectors with pairs of these texels.
        unsafe { self.filter(level, 0..count, corners, pixels) };
        corners.seams.for_each(0..count, |at| {
            let [near, far] = [corners.near[at], corners.far[at]];
            pixels[at] =
                filter_one(self.pair(near, true), self.pair(far, true), corners.weights[at]);
        });
    }

    #[inline(always)]
    fn find_corners<S: Lanes>(
        self,
        simd: S,
        (positions, count): (&Positions, usize),
        wraps: bool,
        corners: &mut Corners,
    ) {
        corners.seams = Marks::NONE;
        for at in vectors::<S>(count) {
            let position = [positions.x.load(simd, at), positions.y.load(simd, at)];
            let Pairs { offsets: [near, far], weights, is_seam } =
                self.pairs_at(simd, position, wraps);
            if wraps {
                corners.seams.set(at, is_seam.to_bitmask());
            }
            corners.near.store(at, near);
            corners.far.store(at, far);
            corners.weights.store(at, weights);
        }
    }

    /// Finds each position's texels and weights. A seam gets the offsets of the row's last whole pair.
    #[inline(always)]
    pub(super) fn pairs_at<S: Lanes>(self, simd: S, [x, y]: [S::i32s; 2], wraps: bool) -> Pairs<S> {
        let (last_column, last_row) = (self.width - 1, self.height - 1);
        let (x, y) = (past_first_center!(x), past_first_center!(y));
        let (clamped_x, clamped_y) = (x.max(0).min(last_column << 7), y.max(0).min(last_row << 7));
        let last_pair = S::i32s::splat(simd, (last_column - 1).max(0));
        let mut column = (clamped_x >> 7).min(last_pair);
        let mut right_weight = clamped_x - (column << 7);
        // At the top of a lane, the fraction is the signed distance from the nearer row.
        let mut from_near = clamped_y << 25;
        let mut near = ((clamped_y + 64) >> 7) * self.pitch;
        let mut far = near + from_near.max(-1).min(1) * self.pitch;
        let mut is_seam = S::mask32s::splat(simd, false);
        if wraps {
            let (inside_x, inside_y) = (x.simd_eq(clamped_x), y.simd_eq(clamped_y));
            right_weight = inside_x.select(right_weight, x & 127);
            column = inside_x.select(column, last_pair);
            (from_near, is_seam) = (y << 25, !inside_x);
            let first_or_last = (from_near >> 31) & (last_row * self.pitch);
            near = inside_y.select(near, first_or_last ^ (last_row * self.pitch));
            far = inside_y.select(far, first_or_last);
        }
        let left = column * self.size as i32 + self.first;
        Pairs {
            offsets: [near + left, far + left],
            weights: right_weight * 255 + 128 + from_near.min(-from_near),
            is_seam,
        }
    }

    /// The two texels at an offset or, for a seam, the row's last and first.
    #[inline(always)]
    pub(super) fn pair<const SIZE: usize>(&self, offset: i32, is_seam: bool) -> [[u8; SIZE]; 2] {
        let (left, right) = match (self.width, is_seam) {
            (1, _) => (offset, offset),
            (width, true) => (offset + SIZE as i32, offset - (width - 2) * SIZE as i32),
            (_, false) => (offset, offset + SIZE as i32),
        };
        let mut pair = [[0; SIZE]; 2];
        pair[0].copy_from_slice(&self.bytes[left as usize..][..SIZE]);
        pair[1].copy_from_slice(&self.bytes[right as usize..][..SIZE]);
        pair
    }

    /// Copies pairs of texels, one after another, from the offset at `first` on.
    pub(crate) fn gather_pairs(
        &self,
        (offsets, first): (&[i32], usize),
        seams: &Marks,
        pairs: &mut [u8],
    ) {
        #[inline(always)]
        fn sized<const SIZE: usize>(
            texels: Texels<'_>,
            (offsets, first): (&[i32], usize),
            seams: &Marks,
            pairs: &mut [u8],
        ) {
            let pairs = pairs.as_chunks_mut::<SIZE>().0.as_chunks_mut::<2>().0;
            for (pair, &offset) in pairs.iter_mut().zip(&offsets[first..]) {
                match texels.width {
                    1 => *pair = texels.pair(offset, false),
                    _ => pair
                        .as_flattened_mut()
                        .copy_from_slice(&texels.bytes[offset as usize..][..2 * SIZE]),
                }
            }
            seams.for_each(first..first + pairs.len(), |at| {
                pairs[at - first] = texels.pair(offsets[at], true)
            });
        }
        match self.size {
            1 => sized::<1>(*self, (offsets, first), seams, pairs),
            2 => sized::<2>(*self, (offsets, first), seams, pairs),
            3 => sized::<3>(*self, (offsets, first), seams, pairs),
            _ => sized::<4>(*self, (offsets, first), seams, pairs),
        }
    }

    /// Decodes the pairs into a small picture of their own, and filters that.
    #[inline(never)]
    fn decode_and_filter(
        &self,
        level: Supported,
        count: usize,
        decode: Option<&Blitter<'_>>,
        corners: &mut Corners,
        pixels: &mut Chunk<u32>,
    ) {
        // A part of a chunk at a time, which spares the stack.
        const PART: usize = CHUNK / 4;
        let mut stored = Scratch::<u8, { PART * 16 }>::new();
        let mut decoded = Scratch::<u8, { PART * 16 }>::new();
        for first in (0..count).step_by(PART) {
            let count = PART.min(count - first);
            let (stored, decoded) =
                (stored.buffer(count * 4 * self.size), decoded.buffer(count * 16));
            let (near, far) = stored.split_at_mut(count * 2 * self.size);
            self.gather_pairs((&corners.near, first), &corners.seams, near);
            self.gather_pairs((&corners.far, first), &corners.seams, far);
            decode_texels(decode, stored, decoded);
            let Some(pairs) = Texels::new(decoded, 0, [count as u32 * 4, 1], 4) else { return };
            let offsets = corners.near[first..][..PART].iter_mut().zip(&mut corners.far[first..]);
            for (at, (near, far)) in (0..).zip(offsets) {
                *near = 8 * at.min(count as i32 - 1);
                *far = *near + 8 * count as i32;
            }
            // SAFETY: every offset in this part was just set to that of a pair in `decoded`.
            unsafe { pairs.filter(level, first..first + count, corners, pixels) };
        }
    }

    /// # Safety
    /// At these places, rounded up to this level's vectors, the offsets are those of 32-bit pairs.
    unsafe fn filter(
        self,
        level: Supported,
        places: Range<usize>,
        corners: &Corners,
        pixels: &mut Chunk<u32>,
    ) {
        // SAFETY: as the caller promises.
        dispatch!(level, simd => unsafe { self.filter_vectors(simd, places, corners, pixels) }, else {
            for (at, pixel) in places.clone().zip(&mut pixels[places]) {
                let pair = |offset| self.pair::<4>(offset, false);
                *pixel = filter_one(pair(corners.near[at]), pair(corners.far[at]), corners.weights[at]);
            }
        });
    }

    /// # Safety
    /// As for `filter`.
    #[inline(always)]
    unsafe fn filter_vectors<S: Lanes>(
        self,
        simd: S,
        places: Range<usize>,
        corners: &Corners,
        pixels: &mut Chunk<u32>,
    ) {
        let lanes = S::u32s::LEN;
        for at in (places.start / lanes..places.end.min(CHUNK).div_ceil(lanes))
            .map(|vector| vector * lanes)
        {
            let weights: S::u8s = corners.weights.load::<S, S::i32s>(simd, at).bitcast();
            // SAFETY: as the caller promises.
            let (near, far) = unsafe {
                (
                    self.mix_columns(simd, &corners.near[at..], weights),
                    self.mix_columns(simd, &corners.far[at..], weights),
                )
            };
            let far_weights =
                [spread(simd, weights, 0, 2).bitcast(), spread(simd, weights, 1, 2).bitcast()];
            pixels.store::<S, S::u32s>(at, mix_rows(simd, near, far, far_weights).bitcast());
        }
    }

    /// Weighs a vector's worth of pairs, left against right. Each 16-byte block of the first
    /// result has the first two pixels of that block's four, and of the second result the others.
    ///
    /// # Safety
    /// A vector's worth of offsets are those of 32-bit pairs.
    #[inline(always)]
    pub(crate) unsafe fn mix_columns<S: Lanes>(
        self,
        simd: S,
        offsets: &[i32],
        weights: S::u8s,
    ) -> [S::i16s; 2] {
        let offsets = &offsets[..S::u32s::LEN];
        let by_channel = pattern!(simd, lane => lane & 8 | (lane & 1) << 2 | (lane & 6) >> 1);
        let mut sums = [S::i16s::splat(simd, 0); 2];
        for (half, sum) in sums.iter_mut().enumerate() {
            let pairs = S::u64s::from_fn(
                simd,
                #[inline(always)]
                |lane| {
                    let offset = offsets[lane / 2 * 4 + half * 2 + lane % 2];
                    // SAFETY: as the caller promises.
                    u64::from_le_bytes(unsafe { self.read(offset) })
                },
            );
            let channels = pairs.to_bytes().swizzle_dyn_within_blocks(by_channel);
            *sum = simd.weigh_pairs(channels, spread(simd, weights, half, 0));
        }
        sums
    }
}

/// Repeats two bytes of each pixel's weights for its four channels, in `mix_columns`' order.
#[inline(always)]
pub(crate) fn spread<S: Lanes>(simd: S, weights: S::u8s, half: usize, byte: usize) -> S::u8s {
    let pattern = pattern!(simd, lane => (lane & 8) / 2 + lane % 2) + (half * 8 + byte) as u8;
    simd.shuffle(weights, pattern)
}

/// Weighs two rows of `mix_columns` results into pixels.
///
/// Flooring the far row's share first changes nothing: the sum is floored again by the shift.
#[inline(always)]
pub(crate) fn mix_rows<S: Lanes>(
    simd: S,
    near: [S::i16s; 2],
    far: [S::i16s; 2],
    far_weights: [S::i16s; 2],
) -> S::u8s {
    let mut channels = near;
    for half in 0..2 {
        let (near, far, weights) = (near[half], far[half], far_weights[half]);
        channels[half] = simd.round_128ths(match S::NEGATES_PAIRS {
            true => simd.multiply_high_even(far - near, weights) - near,
            false => simd.multiply_high_even(near - far, weights) + near,
        });
    }
    simd.narrow_blocks(channels)
}

/// The scalar form of the filter, for one pixel.
#[inline(always)]
fn filter_one(near: [[u8; 4]; 2], far: [[u8; 4]; 2], weights: i32) -> u32 {
    u32::from_le_bytes(filter_four([near, far], [weights >> 8 & 0xff, -(weights >> 25)]))
}

/// The texel whose centre a 16.16 position has last passed, and by how many 128ths.
#[inline(always)]
pub(crate) fn between_centers(position: i32) -> (i32, i32) {
    let place = past_first_center!(position);
    (place >> 7, place & 127)
}

/// Filters two rows of two texels, given the 128ths of the second column and of the second row.
#[inline]
pub(crate) fn filter_four([first, second]: [[[u8; 4]; 2]; 2], [right, lower]: [i32; 2]) -> [u8; 4] {
    // Across, two channels share each multiply. Down, their sums would not fit.
    let pair_of_channels = |shift: u32| {
        let [first, second] = [first, second].mapped(|texels| {
            let [a, b] = texels.mapped(|texel| u32::from_le_bytes(texel) >> shift & 0x00ff_00ff);
            a * (128 - right) as u32 + b * right as u32
        });
        let down = |first: u32, second: u32| {
            (first * (128 - lower) as u32 + second * lower as u32 + 8192) >> 14
        };
        (down(first & 0xffff, second & 0xffff) | down(first >> 16, second >> 16) << 16) << shift
    };
    (pair_of_channels(0) | pair_of_channels(8)).to_le_bytes()
}

// SAFETY: the fields are all integers.
unsafe impl bytemuck::Zeroable for Corners {}
