//! Separable bilinear stretching. Each source row is filtered across once, for all the rows that
//! show it.

#![allow(unsafe_code, reason = "offsets are checked once for each row")]

use core::ops::Range;

use fearless_simd::prelude::*;

use crate::PixelFormat;
use crate::composite::{Blitter, Block};
use crate::geometry::Walk;
use crate::shader::image::{
    Sharpness, Texels, decode_texels, far_weight, mix_rows, past_first_center, spread,
};
use crate::simd::{CHUNK, Lanes, Marks, Scratch, Supported};

/// Stretches a picture over up to [`CHUNK`] columns, to the same values as [`Texels::bilinear`].
pub(crate) struct Separable<'a> {
    texels: Texels<'a>,
    decode: Option<&'a Blitter<'a>>,
    reading: Reading,
    /// Across and down.
    sharpness: [Sharpness; 2],
    level: Supported,
    /// Unless shrinking, one load holds the left texels of a whole vector, and one the right.
    /// These are the bytes of the row at which those windows start.
    windows: Scratch<u32, { CHUNK / 4 }>,
    /// For each column, the offset of its pair in a row of 32-bit texels, or the shuffle that picks
    /// it from its window; and the pair's weights.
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
fn texel_and_fraction(walk: Walk, sharpness: Sharpness, index: usize, texels: i32) -> (i32, i32) {
    let position = walk.coarse_position(index);
    let position = if sharpness == Sharpness::NONE { position } else { sharpness.apply(position) };
    let place = past_first_center!(position).max(0).min((texels - 1) << 7);
    let texel = (place >> 7).min((texels - 2).max(0));
    (texel, place - (texel << 7))
}

impl<'a> Separable<'a> {
    /// Without `decode`, the texels are 32-bit and are filtered as they are.
    #[inline(always)]
    pub(crate) fn new(
        texels: Texels<'a>,
        decode: Option<&'a Blitter<'a>>,
        sharpness: [Sharpness; 2],
    ) -> Self {
        assert!(decode.is_some() || texels.size == 4);
        let (windows, pairs, weights, picked, filtered, decoded) = Default::default();
        let (reading, level, held) = (Reading::AsStored, Supported::current(), [-1; 2]);
        Self {
            texels,
            decode,
            reading,
            sharpness,
            level,
            windows,
            pairs,
            weights,
            picked,
            filtered,
            held,
            decoded,
        }
    }

    pub(crate) fn set_columns(&mut self, columns: Walk, width: usize) {
        let Texels { width: texels, size, .. } = self.texels;
        let [sharpness, _] = self.sharpness;
        let column = |column: usize| texel_and_fraction(columns, sharpness, column, texels);
        let end = i128::from(columns.start) + i128::from(columns.step) * (width as i128 - 1);
        assert!(columns.start >= 0 && (0..=i64::MAX.into()).contains(&end), "a walk goes one way");
        let ends = [column(0).0, column(width - 1).0];
        let (min, max) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        self.reading = match self.decode {
            None if texels > 1 => Reading::AsStored,
            Some(_) if texels > 1 && (max - min + 2) as usize <= 2 * width => {
                Reading::Run(min as usize * size..(max as usize + 2) * size)
            }
            _ => Reading::Pairs,
        };
        let (skipped, row_len) = match self.reading {
            Reading::Run(_) => (min, (max - min + 2) * 4),
            _ => (0, texels * 4),
        };
        let lanes = self.level.vector_bytes().max(16) / 4;
        let len = width.next_multiple_of(lanes);
        self.held = [-1; 2];
        self.windows.clear();
        let (pairs, weights) = (self.pairs.buffer(len), self.weights.buffer(len));
        for (at, (pair, weight)) in pairs[..width].iter_mut().zip(weights).enumerate() {
            let (texel, right) = column(at);
            (*pair, *weight) = ((texel - skipped) * 4, (128 - right) | right << 8);
        }
        if matches!(self.reading, Reading::Pairs) {
            self.picked.clear();
            self.picked.extend(pairs[..width].iter().map(|pair| pair / 4 * size as i32));
            (0..).zip(pairs.iter_mut()).for_each(|(column, pair)| *pair = 8 * column);
        }
        let last = pairs[width - 1];
        pairs[width..].fill(last);
        if !matches!(self.reading, Reading::Pairs) && !columns.shrinks() {
            for pairs in pairs.chunks_mut(lanes) {
                // Windows are moved back from the row's end, so that they can be loaded whole.
                let start =
                    pairs[0].min(pairs[lanes - 1]).min(row_len - 4 - 4 * lanes as i32).max(0);
                self.windows.push(start as u32);
                pairs
                    .iter_mut()
                    .for_each(|pair| *pair = (*pair - start) * 0x0101_0101 + 0x0302_0100);
            }
        }
    }

    /// Fills `target`, which is as wide as the strip, with 32-bit pixels padded as in `format`.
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
        let (texels, len) = (self.texels, target.width.next_multiple_of(S::u32s::LEN));
        let (pairs, weights) = (&self.pairs[..len], &self.weights[..len]);
        let filtered = self.filtered.buffer(8 * len);
        for row in 0..target.height {
            let (upper, lower_weight) =
                texel_and_fraction(rows, self.sharpness[1], row, texels.height);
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
                    let filtered = &mut filtered[place(row)..][..4 * len];
                    match &*self.windows {
                        [] => gather_across(simd, from, [pairs, weights], filtered),
                        windows => {
                            shuffle_across(simd, (from, windows), [pairs, weights], filtered)
                        }
                    }
                }
            }
            let (near, far, weight) = if lower_weight <= 64 {
                (upper, lower, lower_weight)
            } else {
                (lower, upper, 128 - lower_weight)
            };
            let rows = [&filtered[place(near)..][..4 * len], &filtered[place(far)..][..4 * len]];
            let to = target.row(row, 4);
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
        decode: Option<&Blitter<'_>>,
        decoded: &'d mut Scratch<u8, { 8 * CHUNK }>,
    ) -> &'d [u8] {
        let mut pairs = Scratch::<u8, { 8 * CHUNK }>::new();
        let stored = match self {
            Self::Run(bytes) => &row[bytes.clone()],
            _ => {
                let pairs = pairs.buffer(picked.len() * 2 * texels.size);
                Texels { bytes: row, first: 0, height: 1, ..texels }.gather_pairs(
                    (picked, 0),
                    &Marks::NONE,
                    pairs,
                );
                pairs
            }
        };
        let decoded = decoded.buffer(stored.len() / texels.size * 4);
        decode_texels(decode, stored, decoded);
        decoded
    }
}

#[inline(always)]
fn shuffle_across<S: Lanes>(
    simd: S,
    (row, windows): (&[u8], &[u32]),
    [shuffles, weights]: [&[i32]; 2],
    filtered: &mut [i16],
) {
    let lanes = S::i32s::LEN;
    let columns = shuffles.chunks_exact(lanes).zip(weights.chunks_exact(lanes)).zip(windows);
    let mut short = [simd.repeat(0, 4); 2];
    if row.len() < S::BYTES + 4 {
        short = [simd.load(row), simd.load(&row[4..])];
    }
    for (((shuffle, weights), &start), filtered) in
        columns.zip(filtered.chunks_exact_mut(4 * lanes))
    {
        let [lefts, rights] = match row.get(start as usize..start as usize + S::BYTES + 4) {
            Some(window) => [simd.load(window), simd.load(&window[4..])],
            None => short,
        };
        let shuffle = S::i32s::from_slice(simd, shuffle).bitcast();
        let weights = S::i32s::from_slice(simd, weights).bitcast();
        let [low, high] = simd.interleave_blocks(
            1,
            [simd.pick_pixels(4, lefts, shuffle), simd.pick_pixels(4, rights, shuffle)],
        );
        simd.weigh_pairs(low, spread(simd, weights, 0, 0)).store_slice(&mut filtered[..2 * lanes]);
        simd.weigh_pairs(high, spread(simd, weights, 1, 0)).store_slice(&mut filtered[2 * lanes..]);
    }
}

#[inline(always)]
fn gather_across<S: Lanes>(
    simd: S,
    row: &[u8],
    [pairs, weights]: [&[i32]; 2],
    filtered: &mut [i16],
) {
    // A negative offset would pass for a huge one, and fail the slicing.
    let (lanes, max) = (S::i32s::LEN, pairs.iter().fold(0, |max, &pair| max.max(pair as u32)));
    let texels = Texels {
        bytes: &row[..(max as usize).saturating_add(8)],
        first: 0,
        pitch: 0,
        width: max as i32 / 4 + 2,
        height: 1,
        size: 4,
    };
    let columns = pairs.chunks_exact(lanes).zip(weights.chunks_exact(lanes));
    for ((pairs, weights), filtered) in columns.zip(filtered.chunks_exact_mut(4 * lanes)) {
        // SAFETY: no offset is past `max`.
        let sums = unsafe {
            texels.mix_columns(simd, pairs, S::i32s::from_slice(simd, weights).bitcast())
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
    macro_rules! pixels {
        ($near:expr, $far:expr) => {
            mix_rows(simd, pixels!($near), pixels!($far), far_weights) & used | padding
        };
        ($row:expr) => {
            [
                S::i16s::from_slice(simd, &$row[..half]),
                S::i16s::from_slice(simd, &$row[half..2 * half]),
            ]
        };
    }
    let (whole, rest) = to.split_at_mut(to.len() / S::BYTES * S::BYTES);
    let rows = near.chunks_exact(2 * half).zip(far.chunks_exact(2 * half));
    for (to, (near, far)) in whole.chunks_exact_mut(S::BYTES).zip(rows) {
        simd.store(pixels!(near, far), to);
    }
    if !rest.is_empty() {
        simd.store_part(pixels!(near[whole.len()..], far[whole.len()..]), rest);
    }
}
