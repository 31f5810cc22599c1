//! [`Lanes`] for each x86 level.

use core::arch::asm;
use core::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Sse2, Sse4_2};

use super::first_lanes;
use crate::kernels::lanes::{Lanes, read_block, write_block};

/// The compiler sees through the intrinsic, merges it with a shift or mask beside it, and is left
/// with 32-bit arithmetic at half the speed.
macro_rules! multiply_high {
    ($name:ident, $feature:literal, $vector:ty, $register:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $vector, b: $vector) -> $vector {
            let product;
            // SAFETY: the feature has the instruction, which touches only these registers.
            unsafe {
                asm!(
                    "vpmulhuw {}, {}, {}",
                    lateout($register) product,
                    in($register) a,
                    in($register) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            product
        }
    };
}
multiply_high!(multiply_high_256, "avx2", __m256i, ymm_reg);
multiply_high!(multiply_high_512, "avx512bw", __m512i, zmm_reg);

/// The methods that are one instruction, under a different name at each width.
macro_rules! arithmetic {
    ($average:ident, $multiply_high:ident, $signed:ident, $pack:ident $(, $weigh:ident, $rounded:ident)?) => {
        #[inline(always)]
        fn average(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $average(a.into(), b.into()) }.simd_into(self)
        }

        #[inline(always)]
        fn multiply_high_signed(self, a: Self::i16s, b: Self::i16s) -> Self::i16s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $signed(a.into(), b.into()) }.simd_into(self)
        }

        #[inline(always)]
        fn narrow_blocks(self, [low, high]: [Self::i16s; 2]) -> Self::u8s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $pack(low.into(), high.into()) }.simd_into(self)
        }

        $(
            const PAIR_BIAS: i16 = 128 * 128;

            #[inline(always)]
            fn multiply_rounded(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { $rounded(a.into(), b.into()) }.simd_into(self)
            }

            #[inline(always)]
            fn weigh_pairs(self, values: Self::u8s, weights: Self::u8s) -> Self::i16s {
                // One side must be signed, and a weight of 128 does not fit, so the values move.
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { $weigh(weights.into(), (values ^ 0x80).into()) }.simd_into(self)
            }
        )?

        #[inline(always)]
        fn multiply_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $multiply_high(a.into(), b.into()) }.simd_into(self)
        }

        #[inline(always)]
        fn scale(self, value: Self::u16s, factor: Self::u16s) -> Self::u16s {
            self.multiply_high(value * factor + 128, Self::u16s::splat(self, 257))
        }
    };
}

impl Lanes for Sse2 {
    arithmetic!(_mm_avg_epu16, _mm_mulhi_epu16, _mm_mulhi_epi16, _mm_packus_epi16);
}

impl Lanes for Sse4_2 {
    arithmetic!(
        _mm_avg_epu16,
        _mm_mulhi_epu16,
        _mm_mulhi_epi16,
        _mm_packus_epi16,
        _mm_maddubs_epi16,
        _mm_mulhrs_epi16
    );
}

impl Lanes for Avx2 {
    arithmetic!(
        _mm256_avg_epu16,
        multiply_high_256,
        _mm256_mulhi_epi16,
        _mm256_packus_epi16,
        _mm256_maddubs_epi16,
        _mm256_mulhrs_epi16
    );

    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::u8s {
        let block = |bits: u128| fearless_simd::u8x16::load_array(self, bits.to_le_bytes());
        match bytes.split_first_chunk() {
            Some((low, high)) => block(u128::from_le_bytes(*low)).combine(block(read_block(high))),
            None => block(read_block(bytes)).combine(block(0)),
        }
    }

    #[inline(always)]
    fn store_part(self, vector: Self::u8s, bytes: &mut [u8]) {
        let (low, high) = vector.split();
        let (last, rest) = match bytes.len() >= 16 {
            true => {
                let (whole, rest) = bytes.split_at_mut(16);
                low.store_slice(whole);
                (high, rest)
            }
            false => (low, bytes),
        };
        write_block(u128::from_le_bytes(last.to_array()), rest);
    }
}

impl Lanes for Avx512 {
    arithmetic!(
        _mm512_avg_epu16,
        multiply_high_512,
        _mm512_mulhi_epi16,
        _mm512_packus_epi16,
        _mm512_maddubs_epi16,
        _mm512_mulhrs_epi16
    );

    #[inline(always)]
    fn swizzle_wrapping(self, table: Self::u8s, indices: Self::u8s) -> Self::u8s {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_permutexvar_epi8(indices.into(), table.into()) }.simd_into(self)
    }

    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::u8s {
        // SAFETY: the mask keeps the load inside the slice.
        unsafe { _mm512_maskz_loadu_epi8(first_lanes(bytes.len()), bytes.as_ptr().cast()) }
            .simd_into(self)
    }

    #[inline(always)]
    fn store_part(self, vector: Self::u8s, bytes: &mut [u8]) {
        let mask = first_lanes(bytes.len());
        // SAFETY: the mask keeps the store inside the slice.
        unsafe { _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), mask, vector.into()) }
    }
}
