//! Tinted or translucent RGB565 over RGB565, with AVX-512.
//!
//! Every pixel has the same alpha, so a channel's share of the result depends only on its own
//! five or six bits. One permute looks that up, in place of widening it and three steps of scaling.

use core::arch::x86_64::_mm512_permutexvar_epi8;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, u8x64, u16x32};

use crate::kernels::lanes::Lanes;
use crate::kernels::{Block, Rows};
use crate::pixel::Premultiplied;

type Words = u16x32<Avx512>;

/// The tint is not transparent.
#[inline(always)]
pub(in crate::kernels) fn fade_565(
    simd: Avx512,
    tint: Premultiplied,
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let [red, green, blue, alpha] = tint.0;
    let drawn = [table::<5>(simd, blue), table::<6>(simd, green), table::<5>(simd, red)];
    let kept = [table::<5>(simd, !alpha), table::<6>(simd, !alpha), table::<5>(simd, !alpha)];
    macro_rules! fade {
        ($from:expr, $to:expr) => {{
            let (over, under): (Words, Words) =
                (simd.load($from).bitcast(), simd.load($to).bitcast());
            // A look-up reads six bits, and fills the high byte of each word with something unused.
            let mut sums = [over; 3];
            for (channel, shift) in [0, 5, 11].into_iter().enumerate() {
                let a = look_up(simd, drawn[channel], over >> shift);
                let b = look_up(simd, kept[channel], under >> shift);
                sums[channel] = (a + b).bitcast();
            }
            let word = sums[0] >> 3 & 0x001f | sums[1] << 3 & 0x07e0 | sums[2] << 8 & 0xf800;
            simd.store(word.to_bytes(), $to);
        }};
    }
    target.zip(
        source,
        [2, 2],
        #[inline(always)]
        |from, to| {
            let ((from, from_rest), (to, to_rest)) =
                (from.as_chunks::<64>(), to.as_chunks_mut::<64>());
            for (from, to) in from.iter().zip(to) {
                fade!(from, to);
            }
            if !from_rest.is_empty() {
                fade!(from_rest, to_rest);
            }
        },
    );
}

#[inline(always)]
fn look_up(simd: Avx512, table: u8x64<Avx512>, indices: Words) -> u8x64<Avx512> {
    // SAFETY: `simd` proves that the CPU has the instruction.
    unsafe { _mm512_permutexvar_epi8(indices.into(), table.into()) }.simd_into(simd)
}

/// For each of 64 indices, its low `BITS` widened to a byte and scaled.
#[inline(always)]
fn table<const BITS: usize>(simd: Avx512, factor: u8) -> u8x64<Avx512> {
    let widened = u8x64::from_fn(simd, |index| {
        (index << (8 - BITS)) as u8 | ((index % (1 << BITS)) >> (2 * BITS - 8)) as u8
    });
    let ((low, high), factor) = (widened.widen(), Words::splat(simd, factor.into()));
    simd.scale(low, factor).narrow(simd.scale(high, factor))
}
