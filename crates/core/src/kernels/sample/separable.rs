//! Bilinear stretching. Each source row is filtered across once, for all the rows that show it.

use fearless_simd::prelude::*;

use super::bilinear::{Decode, far_weight, mix_rows, past_first_center, spread};
use super::{CHUNK, Chunk, Texels, WIDEST, vectors};
use crate::PixelFormat;
use crate::kernels::lanes::Lanes;
use crate::kernels::level::Supported;
use crate::kernels::{Block, Scratch, Walk};

/// Stretches a picture over up to [`CHUNK`] columns, to the same values as [`Texels::bilinear`].
pub(crate) struct Separable<'a> {
    level: Supported,
    texels: Texels<'a>,
    decode: Option<Decode<'a>>,
    width: usize,
    /// For each column, the offset of a pair within a row.
    pairs: Chunk<i32>,
    weights: Chunk<i32>,
    /// The latest even and odd source rows to be filtered, and their numbers.
    filtered: [[Chunk<i32>; 2]; 2],
    held: [i32; 2],
}

/// The texel before a position, and the 128ths beyond it.
fn texel_and_fraction(walk: Walk, index: usize, texels: i32) -> (i32, i32) {
    let position = (walk.position(index) >> (Walk::FRACTION - 16)) as i32;
    let place = past_first_center!(position).clamp(0, (texels - 1) << 7);
    let texel = (place >> 7).min((texels - 2).max(0));
    (texel, place - (texel << 7))
}

impl<'a> Separable<'a> {
    /// Without `decode`, the texels are 32-bit and are filtered as they are.
    #[inline]
    pub(crate) fn new(texels: Texels<'a>, decode: Option<Decode<'a>>) -> Self {
        assert!(decode.is_some() || texels.size == 4);
        let (pairs, weights, filtered) = Default::default();
        Self {
            level: Supported::current(),
            texels,
            decode,
            width: 0,
            pairs,
            weights,
            filtered,
            held: [-1; 2],
        }
    }

    pub(crate) fn set_columns(&mut self, columns: Walk, width: usize) {
        assert!(width <= CHUNK);
        (self.width, self.held) = (width, [-1; 2]);
        for column in 0..width.next_multiple_of(WIDEST) {
            let (texel, right) =
                texel_and_fraction(columns, column.min(width - 1), self.texels.width);
            self.pairs[column] = texel * self.texels.size as i32;
            self.weights[column] = (128 - right) | right << 8;
        }
    }

    /// Fills `target` with 32-bit pixels, padded as in `format`.
    pub(crate) fn stretch(&mut self, rows: Walk, format: PixelFormat, target: &mut Block<'_>) {
        dispatch!(self.level, simd => self.stretch_vectors(simd, rows, format, target));
    }

    #[inline(always)]
    fn stretch_vectors<S: Lanes>(
        &mut self,
        simd: S,
        rows: Walk,
        format: PixelFormat,
        target: &mut Block<'_>,
    ) {
        let bits = [simd.repeat(format.used_bits(), 4), simd.repeat(format.padding(), 4)];
        for row in 0..target.height {
            let (upper, lower_weight) = texel_and_fraction(rows, row, self.texels.height);
            let lower = (upper + 1).min(self.texels.height - 1);
            for row in [upper, lower] {
                if self.held[row as usize % 2] != row {
                    self.hold(row);
                }
            }
            let (near, far, weight) = if lower_weight <= 64 {
                (upper, lower, lower_weight)
            } else {
                (lower, upper, 128 - lower_weight)
            };
            let rows = [&self.filtered[near as usize % 2], &self.filtered[far as usize % 2]];
            let to = &mut target.bytes[row * target.pitch..][..self.width * 4];
            mix_down(simd, rows, far_weight!(weight) as i16, bits, to);
        }
    }

    #[inline(never)]
    fn hold(&mut self, row: i32) {
        self.held[row as usize % 2] = row;
        let bytes = &self.texels.bytes[(row * self.texels.pitch) as usize..];
        let texels = Texels { bytes, height: 1, ..self.texels };
        if self.decode.is_some() || texels.width == 1 {
            return self.decode_and_hold(texels, row);
        }
        let (pairs, weights, width) = (&self.pairs, &self.weights, self.width);
        let filtered = &mut self.filtered[row as usize % 2];
        // SAFETY: `pairs` only ever holds zero or the offset of a pair within a row of two or more.
        dispatch!(self.level, simd => unsafe { mix_across(simd, texels, pairs, weights, width, filtered) });
    }

    #[inline(never)]
    fn decode_and_hold(&mut self, texels: Texels<'_>, row: i32) {
        let (mut stored, mut decoded): (Scratch, Scratch) = (Scratch::new(), Scratch::new());
        let (stored, decoded) =
            (stored.bytes(self.width * 2 * texels.size), decoded.bytes(self.width * 8));
        texels.gather_pairs(&self.pairs, &[], stored);
        match self.decode {
            Some(decode) => decode(stored, decoded),
            None => decoded.copy_from_slice(stored),
        }
        let (weights, width) = (&self.weights, self.width);
        let Some(texels) = Texels::new(decoded, 0, [width as u32 * 2, 1], 4) else { return };
        let pairs = &Chunk(core::array::from_fn(|column| 8 * column.min(width - 1) as i32));
        let filtered = &mut self.filtered[row as usize % 2];
        // SAFETY: every offset is that of a pair in `decoded`.
        dispatch!(self.level, simd => unsafe { mix_across(simd, texels, pairs, weights, width, filtered) });
    }
}

/// # Safety
/// Every offset in `pairs` is that of a 32-bit pair.
#[inline(always)]
unsafe fn mix_across<S: Lanes>(
    simd: S,
    texels: Texels<'_>,
    pairs: &Chunk<i32>,
    weights: &Chunk<i32>,
    width: usize,
    filtered: &mut [Chunk<i32>; 2],
) {
    let row = &texels.bytes[..texels.width as usize * 4];
    for at in vectors::<S>(width) {
        let weights = weights.load::<S, S::i32s>(simd, at).bitcast();
        let ends = [pairs[at], pairs[at + S::i32s::LEN - 1]];
        let first = ends[0].min(ends[1]);
        let sums = match row.get(first as usize..first as usize + S::BYTES) {
            // When enlarging, one load holds the pairs of a whole vector.
            Some(window) if ends[0].abs_diff(ends[1]) as usize + 8 <= S::BYTES => {
                let places: S::u8s = (pairs.load::<S, S::i32s>(simd, at) - first).bitcast();
                let by_channel = S::u8s::from_fn(simd, |lane| (lane % 2 * 4 + lane % 8 / 2) as u8);
                let mut sums = [S::i16s::splat(simd, 0); 2];
                for (half, sum) in sums.iter_mut().enumerate() {
                    let each_place =
                        S::u8s::from_fn(simd, |lane| (half * 8 + (lane & 8) / 2) as u8);
                    let shuffle = places.swizzle_dyn_within_blocks(each_place) + by_channel;
                    *sum = simd.weigh_pairs(
                        simd.load(window).swizzle_dyn(shuffle),
                        spread(simd, weights, half, 0),
                    );
                }
                sums
            }
            // SAFETY: as the caller promises.
            _ => unsafe { texels.mix_columns(simd, &pairs[at..], weights) },
        };
        for (half, sums) in filtered.iter_mut().zip(sums) {
            half.store::<S, S::i32s>(at, sums.bitcast());
        }
    }
}

#[inline(always)]
fn mix_down<S: Lanes>(
    simd: S,
    [near, far]: [&[Chunk<i32>; 2]; 2],
    far_weight: i16,
    [used, padding]: [S::u8s; 2],
    to: &mut [u8],
) {
    let far_weights = [S::i16s::splat(simd, far_weight); 2];
    for at in vectors::<S>(to.len() / 4) {
        macro_rules! load {
            ($row:expr) => {
                [
                    $row[0].load::<S, S::i32s>(simd, at).bitcast(),
                    $row[1].load::<S, S::i32s>(simd, at).bitcast(),
                ]
            };
        }
        let pixels = mix_rows(simd, load!(near), load!(far), far_weights);
        simd.store(pixels & used | padding, &mut to[at * 4..]);
    }
}
