//! Modulating and cross-fading two chunks of 32-bit pixels, channel by channel.

use fearless_simd::prelude::*;

use crate::simd::{Chunk, Lanes, Supported, vectors};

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
            let mixed = lerp_256ths::<S>([words(simd, from, at), words(simd, to, at)], amount);
            pixels.store::<S, S::u32s>(first + at, mixed.bitcast());
        }
    }
    dispatch!(Supported::current(), simd => fade(simd, [from, to], amounts, [first, count], pixels));
}

/// Interpolates each byte between two vectors, by its word's amount in 256ths.
#[cfg(feature = "alloc")]
#[inline(always)]
fn lerp_256ths<S: Lanes>([from, to]: [S::u16s; 2], amount: S::u16s) -> S::u16s {
    let rest = !amount + 257;
    let even = ((from & 0xff) * rest + (to & 0xff) * amount + 128) >> 8;
    even | ((from >> 8) * rest + (to >> 8) * amount + 128) & 0xff00
}

#[inline(always)]
fn words<S: Lanes>(simd: S, pixels: &Chunk<u32>, at: usize) -> S::u16s {
    pixels.load::<S, S::u32s>(simd, at).bitcast()
}
