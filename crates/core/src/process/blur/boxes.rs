//! Three box filters in one pass, by running sums, along many lines of bytes at once.
//!
//! A box is a difference of two samples and a running sum. Taking all three differences first
//! means that only the line's own bytes need to be remembered, and that nothing is rounded twice.

use core::array;

use fearless_simd::prelude::*;

use crate::simd::{Lanes, Supported};

/// The lines that are filtered side by side. A microcontroller has no stack for more.
pub(crate) const LINES: usize = if cfg!(target_os = "none") { 16 } else { 32 };

/// A byte from the same place on each line.
pub(crate) type LineBytes = [u8; LINES];

/// Three boxes that together span a radius.
#[derive(Clone, Copy)]
pub(crate) struct Boxes {
    /// The width of two of the boxes, and that of the third.
    widths: [usize; 2],
    /// What the weights add up to.
    weight: u32,
    /// Dividing by the weight is multiplying by this, and dropping `32 + shift` bits.
    reciprocal: u32,
    shift: u32,
}

/// The three running sums of each line. Each row of a sum holds every fourth line.
pub(crate) struct Sums([[[u32; LINES / 4]; 4]; 3]);

impl Boxes {
    /// Up to here the weight is below 2²³, which keeps the division exact.
    pub(crate) const MAX_RADIUS: u32 = 255;

    /// For a radius from 1 to [`MAX_RADIUS`](Self::MAX_RADIUS).
    pub(crate) fn new(radius: u32) -> Self {
        // A box of even width leans half a pixel, but there are always two such or none.
        let span = 2 * radius + 3;
        let twins = (span + 1) / 3;
        let third = span - 2 * twins;
        let weight = twins * twins * third;
        let shift = (weight - 1).ilog2();
        let reciprocal = (1_u64 << (32 + shift)).div_ceil(weight.into()) as u32;
        Self { widths: [twins as usize, third as usize], weight, reciprocal, shift }
    }

    /// How many slices [`filter`](Self::filter) looks back.
    pub(crate) const fn history(radius: u32) -> usize {
        2 * radius as usize + 3
    }

    /// The sums of lines that have never been anything but `slice`.
    pub(crate) fn settled_on(&self, slice: &LineBytes) -> Sums {
        // Half the weight stays in the sum, and rounds every result to the nearest.
        let total = |byte: u8| u32::from(byte) * self.weight + self.weight / 2;
        let totals = array::from_fn(|row| array::from_fn(|at| total(slice[4 * at + row])));
        Sums([[[0; _]; _], [[0; _]; _], totals])
    }

    /// Takes in the slices of `window` that follow its history. Their results overwrite as many
    /// from its start, and lag behind them by the radius.
    pub(crate) fn filter(&self, sums: &mut Sums, window: &mut [LineBytes]) {
        dispatch!(Supported::current(), simd => self.filter_vectors(simd, sums, window));
    }

    #[inline(always)]
    fn filter_vectors<S: Lanes>(self, simd: S, sums: &mut Sums, window: &mut [LineBytes]) {
        let ([twins, third], width) = (self.widths, S::BYTES.min(LINES));
        for first in (0..LINES).step_by(width) {
            let mut held = [S::u32s::splat(simd, 0); 12];
            for (vector, row) in held.iter_mut().zip(sums.0.as_flattened()) {
                *vector = simd.load(&bytemuck::bytes_of(row)[first..][..width]).bitcast();
            }
            for oldest in 0..window.len() - 2 * twins - third {
                let [even, odd] = self.differences(simd, &window[oldest..], first);
                let differences = [even << 16 >> 16, odd << 16 >> 16, even >> 16, odd >> 16];
                let mut results = S::u32s::splat(simd, 0);
                for row in 0..4 {
                    held[row] += differences[row].bitcast::<S::u32s>();
                    held[4 + row] += held[row];
                    held[8 + row] += held[4 + row];
                    results |= self.divide::<S>(held[8 + row]) << (8 * row as u32);
                }
                simd.store(results.bitcast(), &mut window[oldest][first..][..width]);
            }
            for (vector, row) in held.iter().zip(sums.0.as_flattened_mut()) {
                simd.store(vector.bitcast(), &mut bytemuck::bytes_of_mut(row)[first..][..width]);
            }
        }
    }

    /// The three differences of the even lines from `first` on, and of the odd ones, in 16 bits.
    #[inline(always)]
    fn differences<S: Lanes>(self, simd: S, window: &[LineBytes], first: usize) -> [S::i32s; 2] {
        let ([twins, third], width) = (self.widths, S::BYTES.min(LINES));
        let (mut both, mut odd) = (S::u16s::splat(simd, 0), S::u16s::splat(simd, 0));
        for (step, factor) in [1, -2_i16, 1].into_iter().enumerate() {
            let old: S::u16s = simd.load(&window[step * twins][first..][..width]).bitcast();
            let new: S::u16s = simd.load(&window[step * twins + third][first..][..width]).bitcast();
            both += (new - old) * factor as u16;
            odd += ((new >> 8) - (old >> 8)) * factor as u16;
        }
        [(both - (odd << 8)).bitcast(), odd.bitcast()]
    }

    #[inline(always)]
    fn divide<S: Lanes>(self, sums: S::u32s) -> S::u32s {
        if const { S::BYTES == 16 } {
            let (low, high) = sums.widening_mul(S::u32s::splat(sums.token(), self.reciprocal));
            return (low >> 32).narrow(high >> 32) >> self.shift;
        }
        // Widening a longer vector in order takes slow shuffles, so even and odd lanes go apart.
        let (sums, reciprocal): (S::u64s, _) = (sums.bitcast(), u64::from(self.reciprocal));
        let (even, odd) = ((sums & 0xffff_ffff) * reciprocal, (sums >> 32) * reciprocal);
        (even >> 32 | odd & 0xffff_ffff_0000_0000).bitcast::<S::u32s>() >> self.shift
    }
}
