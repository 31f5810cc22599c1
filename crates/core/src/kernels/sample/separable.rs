//! Bilinear stretching. Each source row is filtered across once, for all the rows that show it.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::bilinear::{Decode, far_weight, mix_rows, past_first_center, spread};
use super::{CHUNK, Texels, WIDEST, Walk};
use crate::PixelFormat;
use crate::kernels::lanes::Lanes;
use crate::kernels::level::Supported;
use crate::kernels::{Block, Scratch};

/// Stretches a picture over up to [`CHUNK`] columns, to the same values as [`Texels::bilinear`].
pub(crate) struct Separable<'a> {
    texels: Texels<'a>,
    decode: Option<Decode<'a>>,
    reading: Reading,
    /// For each column, the offset of its pair in a row of 32-bit texels, and their weights.
    pairs: Scratch<i32, CHUNK>,
    weights: Scratch<i32, CHUNK>,
    /// The offsets of the pairs as they are stored, if they are picked out.
    picked: Scratch<i32, CHUNK>,
    /// The latest even and odd source rows to be filtered, and their numbers.
    filtered: Scratch<i16, { 2 * 4 * CHUNK }>,
    held: [i32; 2],
    decoded: Scratch<u8, { 8 * CHUNK }>,
}

/// How a source row becomes one of 32-bit texels.
enum Reading {
    AsStored,
    /// These bytes are decoded.
    Run(Range<usize>),
    /// Each column's pair is picked out, and then decoded.
    Pairs,
}

/// The texel before a position, and the 128ths beyond it.
#[inline(always)]
fn texel_and_fraction(walk: Walk, index: usize, texels: i32) -> (i32, i32) {
    let position = (walk.position(index) >> (Walk::FRACTION - 16)) as i32;
    let place = past_first_center!(position).max(0).min((texels - 1) << 7);
    let texel = (place >> 7).min((texels - 2).max(0));
    (texel, place - (texel << 7))
}

impl<'a> Separable<'a> {
    /// Without `decode`, the texels are 32-bit and are filtered as they are.
    #[inline(always)]
    pub(crate) fn new(texels: Texels<'a>, decode: Option<Decode<'a>>) -> Self {
        assert!(decode.is_some() || texels.size == 4);
        let (pairs, weights, picked, filtered, decoded) = Default::default();
        let (reading, held) = (Reading::AsStored, [-1; 2]);
        Self { texels, decode, reading, pairs, weights, picked, filtered, held, decoded }
    }

    pub(crate) fn set_columns(&mut self, columns: Walk, width: usize) {
        let Texels { width: texels, size, .. } = self.texels;
        let column = |column: usize| texel_and_fraction(columns, column, texels);
        let end = i128::from(columns.start) + i128::from(columns.step) * (width as i128 - 1);
        assert!(columns.start >= 0 && (0..=i64::MAX.into()).contains(&end), "a walk goes one way");
        let ends = [column(0).0, column(width - 1).0];
        let (least, most) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        self.reading = match self.decode {
            None if texels > 1 => Reading::AsStored,
            Some(_) if texels > 1 && (most - least + 2) as usize <= 2 * width => {
                Reading::Run(least as usize * size..(most as usize + 2) * size)
            }
            _ => Reading::Pairs,
        };
        let skipped = if matches!(self.reading, Reading::Run(_)) { least } else { 0 };
        let len = width.next_multiple_of(WIDEST);
        self.held = [-1; 2];
        self.pairs.clear();
        self.weights.clear();
        for at in 0..width {
            let (texel, right) = column(at);
            self.pairs.push((texel - skipped) * 4);
            self.weights.push((128 - right) | right << 8);
        }
        if matches!(self.reading, Reading::Pairs) {
            self.picked.clear();
            self.picked.extend(self.pairs.iter().map(|pair| pair / 4 * size as i32));
            (0..).zip(self.pairs.iter_mut()).for_each(|(column, pair)| *pair = 8 * column);
        }
        let last = self.pairs[width - 1];
        self.pairs.extend((width..len).map(|_| last));
        self.weights.room(len);
    }

    /// Fills `target`, which is as wide as the strip, with 32-bit pixels padded as in `format`.
    pub(crate) fn stretch(&mut self, rows: Walk, format: PixelFormat, target: &mut Block<'_>) {
        dispatch!(Supported::current(), simd => self.stretch_vectors(simd, rows, format, target));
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
        let (texels, len) = (self.texels, target.width.next_multiple_of(S::u32s::LEN));
        let (pairs, weights) = (&self.pairs[..len], &self.weights[..len]);
        let filtered = self.filtered.room(8 * len);
        for row in 0..target.height {
            let (upper, lower_weight) = texel_and_fraction(rows, row, texels.height);
            let lower = (upper + 1).min(texels.height - 1);
            let place = |row: i32| (row & 1) as usize * 4 * len;
            for row in upper..lower + 1 {
                if core::mem::replace(&mut self.held[(row & 1) as usize], row) != row {
                    let stored = texels.row(row as usize);
                    let from = match &self.reading {
                        Reading::AsStored => stored,
                        other => other.decode(
                            (texels, stored),
                            &self.picked,
                            self.decode,
                            &mut self.decoded,
                        ),
                    };
                    mix_across(simd, from, pairs, weights, &mut filtered[place(row)..]);
                }
            }
            let (near, far, weight) = if lower_weight <= 64 {
                (upper, lower, lower_weight)
            } else {
                (lower, upper, 128 - lower_weight)
            };
            let rows = [&filtered[place(near)..], &filtered[place(far)..]];
            let to = &mut target.bytes[row * target.pitch..][..target.width * 4];
            mix_down(simd, rows, far_weight!(weight) as i16, bits, to);
        }
    }
}

impl Reading {
    #[inline(never)]
    fn decode<'d>(
        &self,
        (texels, row): (Texels<'_>, &[u8]),
        picked: &[i32],
        decode: Option<Decode<'_>>,
        decoded: &'d mut Scratch<u8, { 8 * CHUNK }>,
    ) -> &'d [u8] {
        let mut pairs = Scratch::<u8, { 8 * CHUNK }>::new();
        let stored = match self {
            Self::Run(bytes) => &row[bytes.clone()],
            _ => {
                let pairs = pairs.room(picked.len() * 2 * texels.size);
                Texels { bytes: row, height: 1, ..texels }.gather_pairs(picked, &[], pairs);
                pairs
            }
        };
        let decoded = decoded.room(stored.len() / texels.size * 4);
        match decode {
            Some(decode) => decode(stored, decoded),
            None => decoded.copy_from_slice(stored),
        }
        decoded
    }
}

#[inline(always)]
fn mix_across<S: Lanes>(simd: S, row: &[u8], pairs: &[i32], weights: &[i32], filtered: &mut [i16]) {
    let lanes = S::i32s::LEN;
    let columns = pairs.chunks_exact(lanes).zip(weights.chunks_exact(lanes));
    for ((pairs, weights), filtered) in columns.zip(filtered.chunks_exact_mut(4 * lanes)) {
        let weights = S::i32s::from_slice(simd, weights).bitcast();
        let (least, most) = (pairs[0].min(pairs[lanes - 1]), pairs[0].max(pairs[lanes - 1]));
        let sums = if ((most - least) as usize) < S::BYTES {
            // Unless shrinking, one load holds the left texels of a whole vector, and one the right.
            let places: S::u8s = (S::i32s::from_slice(simd, pairs) - least).bitcast();
            let firsts = pattern!(simd, lane => lane & 12);
            let shuffle = places.swizzle_dyn_within_blocks(firsts) | simd.repeat(0x0302_0100, 4);
            let (lefts, rights) = (&row[least as usize..], &row[least as usize + 4..]);
            let [low, high] = simd.interleave_blocks([
                simd.pick_pixels(4, simd.load_lanes(lefts), shuffle),
                simd.pick_pixels(4, simd.load_lanes(rights), shuffle),
            ]);
            [
                simd.weigh_pairs(low, spread(simd, weights, 0, 0)),
                simd.weigh_pairs(high, spread(simd, weights, 1, 0)),
            ]
        } else {
            let bytes = &row[..most as usize + 8];
            let texels = Texels { bytes, pitch: 0, width: most / 4 + 2, height: 1, size: 4 };
            // SAFETY: a walk goes one way, so no offset is past `most`.
            unsafe { texels.mix_columns(simd, pairs, weights) }
        };
        sums[0].store_slice(&mut filtered[..2 * lanes]);
        sums[1].store_slice(&mut filtered[2 * lanes..]);
    }
}

#[inline(always)]
fn mix_down<S: Lanes>(
    simd: S,
    [near, far]: [&[i16]; 2],
    far_weight: i16,
    [used, padding]: [S::u8s; 2],
    to: &mut [u8],
) {
    let (far_weights, half) = ([S::i16s::splat(simd, far_weight); 2], S::i16s::LEN);
    let mut rows = near.chunks_exact(2 * half).zip(far.chunks_exact(2 * half));
    macro_rules! pixels {
        ($rows:expr) => {{
            let (near, far) = $rows;
            let near = [
                S::i16s::from_slice(simd, &near[..half]),
                S::i16s::from_slice(simd, &near[half..]),
            ];
            let far =
                [S::i16s::from_slice(simd, &far[..half]), S::i16s::from_slice(simd, &far[half..])];
            mix_rows(simd, near, far, far_weights) & used | padding
        }};
    }
    let (whole, rest) = to.split_at_mut(to.len() / S::BYTES * S::BYTES);
    for (to, rows) in whole.chunks_exact_mut(S::BYTES).zip(&mut rows) {
        simd.store(pixels!(rows), to);
    }
    if let Some(rows) = rows.next().filter(|_| !rest.is_empty()) {
        simd.store_lanes(pixels!(rows), rest);
    }
}
