//! Reducing bytes to levels of one, two or four bits, and putting those side by side.

use fearless_simd::prelude::*;

use crate::Packing;
use crate::simd::{BLOCK, Lanes, Supported};

/// What a run's length is a multiple of: two of the longest vectors.
pub(crate) const PACK_STEP: usize = 128;

/// The most pixels that are packed at a time.
pub(crate) const PACK_RUN: usize = BLOCK.next_multiple_of(PACK_STEP);

/// Turns each grey into a level from 0 to `max`: `(grey * max + threshold) / 255`. The thresholds
/// repeat, and are below 255.
pub(crate) fn quantize(run: &mut [u8], max: u8, thresholds: [u8; 8]) {
    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, run: &mut [u8], max: u16, thresholds: [u8; 8]) {
        let thresholds: S::u16s = S::u64s::splat(simd, u64::from_le_bytes(thresholds)).bitcast();
        for bytes in run.chunks_exact_mut(S::BYTES) {
            let greys: S::u16s = simd.load(bytes).bitcast();
            let even = (greys & 0xff) * max + (thresholds & 0xff);
            let odd = (greys >> 8) * max + (thresholds >> 8);
            let levels = (even + (even >> 8) + 1) >> 8 | (odd + (odd >> 8) + 1) & 0xff00;
            simd.store(levels.bitcast(), bytes);
        }
    }
    dispatch!(Supported::current(), simd => vectors(simd, run, max.into(), thresholds));
}

/// Packs the low bits of each byte into the start of the run.
pub(crate) fn squeeze(run: &mut [u8], packing: Packing) {
    /// Each round joins neighbours, until they fill a byte.
    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, run: &mut [u8], packing: Packing) {
        let (mut bits, mut len) = (packing.bits_per_pixel(), run.len());
        while bits < 8 {
            let [left, right] = if packing.place(0).1 == 0 { [0, bits] } else { [bits, 0] };
            let mask = (1_u16 << bits) - 1;
            for at in (0..len / 2).step_by(S::BYTES) {
                let mut joined = [S::u16s::splat(simd, 0); 2];
                for (half, joined) in joined.iter_mut().enumerate() {
                    let bytes = &run[2 * at + half * S::BYTES..][..S::BYTES];
                    let pairs: S::u16s = simd.load(bytes).bitcast();
                    *joined = (pairs & mask) << left | (pairs >> 8 & mask) << right;
                }
                simd.store(joined[0].narrow(joined[1]), &mut run[at..][..S::BYTES]);
            }
            (bits, len) = (2 * bits, len / 2);
        }
    }
    dispatch!(Supported::current(), simd => vectors(simd, run, packing));
}
