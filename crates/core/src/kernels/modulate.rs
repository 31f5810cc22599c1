//! Combining two chunks of 32-bit pixels, channel by channel.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::level::Supported;
use super::sample::{Chunk, vectors};

/// Multiplies premultiplied pixels by premultiplied colours in the same order.
pub(crate) fn modulate(pixels: &mut Chunk<u32>, colors: &Chunk<u32>, count: usize) {
    dispatch!(Supported::current(), simd => modulate_vectors(simd, pixels, colors, count));
}

#[inline(always)]
fn modulate_vectors<S: Lanes>(simd: S, pixels: &mut Chunk<u32>, colors: &Chunk<u32>, count: usize) {
    for at in vectors::<S>(count) {
        let (a, b) = (words(simd, pixels, at), words(simd, colors, at));
        pixels.store::<S, S::u32s>(at, simd.scale_bytes(a.bitcast(), b.bitcast()).bitcast());
    }
}

/// Writes `count` pixels from `first` on, each part of the way from `from` to `to`: as many
/// 256ths as the low byte of the pixel's amount. `from` and `to` are read from their start.
#[cfg(feature = "alloc")]
pub(crate) fn cross_fade(
    [from, to]: [&Chunk<u32>; 2],
    amounts: &Chunk<i32>,
    [first, count]: [usize; 2],
    pixels: &mut Chunk<u32>,
) {
    #[inline(always)]
    fn fade<S: Lanes>(
        simd: S,
        [from, to]: [&Chunk<u32>; 2],
        amounts: &Chunk<i32>,
        [first, count]: [usize; 2],
        pixels: &mut Chunk<u32>,
    ) {
        for at in vectors::<S>(count) {
            let amount = amounts.load::<S, S::i32s>(simd, first + at) & 0xff;
            let amount: S::u16s = (amount | amount << 16).bitcast();
            let (a, b, rest) = (words(simd, from, at), words(simd, to, at), (amount ^ 255) + 1);
            let even = ((a & 0xff) * rest + (b & 0xff) * amount + 128) >> 8;
            let odd = ((a >> 8) * rest + (b >> 8) * amount + 128) & 0xff00;
            pixels.store::<S, S::u32s>(first + at, (even | odd).bitcast());
        }
    }
    dispatch!(Supported::current(), simd => fade(simd, [from, to], amounts, [first, count], pixels));
}

#[inline(always)]
fn words<S: Lanes>(simd: S, pixels: &Chunk<u32>, at: usize) -> S::u16s {
    pixels.load::<S, S::u32s>(simd, at).bitcast()
}
