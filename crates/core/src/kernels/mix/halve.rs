//! A 16-bit format over itself at half opacity, which needs no unpacking.
//!
//! At 128 255ths a widened channel scales to its half rounded up, and at 127 to its half rounded
//! down. Narrowed again, their sum is the mean of the two fields. A tie goes up if the bits that
//! widening repeats, those of the lighter side made odd, carry when added.

use fearless_simd::prelude::*;

use crate::kernels::lanes::Lanes;
use crate::kernels::{Block, Rows};
use crate::pixel::Channels;

#[inline(always)]
pub(super) fn halve<S: Lanes, const SOURCE_IS_HEAVIER: bool>(
    simd: S,
    channels: Channels,
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    target.zip_vectors(
        source,
        [2, 2],
        S::u16s::LEN,
        #[inline(always)]
        |from, to| {
            let over = in_order::<S>(channels, simd.load(from).bitcast());
            let under = in_order::<S>(channels, simd.load(to).bitcast());
            let pair = if SOURCE_IS_HEAVIER { [over, under] } else { [under, over] };
            simd.store(in_order::<S>(channels, mean(simd, channels, pair)).bitcast(), to);
        },
    );
}

#[inline(always)]
fn in_order<S: Lanes>(channels: Channels, words: S::u16s) -> S::u16s {
    if channels == Channels::Bits565Swapped { words.swap_bytes() } else { words }
}

#[inline(always)]
fn mean<S: Lanes>(simd: S, channels: Channels, [heavy, light]: [S::u16s; 2]) -> S::u16s {
    // Of each field: its bits, the lowest, those that are repeated, and the lowest of those.
    let [used, lowest, repeated, odd]: [u16; 4] = match channels {
        Channels::Bits555 => [0x7fff, 0x0421, 0x739c, 0x1084],
        _ => [0xffff, 0x0821, 0xe61c, 0x2204],
    };
    // Each carry lands on its field's highest bit, and moves down to the lowest.
    let sums = simd.average(heavy & repeated, (light | odd) & repeated);
    let carries = match channels {
        Channels::Bits555 => sums >> 4,
        // Shifts by four and by five at once.
        _ => simd.multiply_high(sums & 0x8410, S::u16s::splat(simd, 0x1800)),
    };
    let differing = heavy ^ light;
    (heavy & light & used) + ((differing & (used & !lowest)) >> 1) + (carries & differing & lowest)
}
