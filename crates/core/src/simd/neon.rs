//! [`Lanes`] for NEON.

#![allow(unsafe_code, reason = "NEON intrinsics")]

use core::arch::aarch64::*;

use fearless_simd::Neon;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, Share};

/// Evaluates intrinsics, and makes a vector of their result.
macro_rules! neon {
    ($simd:ident, $intrinsics:expr) => {
        // SAFETY: the token proves that the CPU has NEON, and no pointer is involved.
        unsafe { $intrinsics }.simd_into($simd)
    };
}

impl Lanes for Neon {
    type Narrower = Self;

    const TABLE: usize = 64;

    #[inline(always)]
    unsafe fn assume() -> Self {
        // SAFETY: as the caller promises.
        unsafe { Self::assume_supported() }
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8], indices: Self::u8s) -> Self::u8s {
        // SAFETY: the token proves NEON, and the slice has the 64 bytes.
        unsafe { vqtbl4q_u8(vld1q_u8_x4(table[..64].as_ptr()), indices.into()) }.simd_into(self)
    }

    /// One pairwise maximum shrinks both questions to a word each.
    #[inline(always)]
    fn share(self, vector: Self::u8s, bits: Self::u8s) -> Share {
        let (set, unset) =
            ((vector & bits).bitcast::<Self::u32s>(), (!vector & bits).bitcast::<Self::u32s>());
        let any: Self::u32s = neon!(self, vpmaxq_u32(set.into(), unset.into()));
        match any.bitcast::<Self::u64s>().to_array() {
            [_, 0] => Share::All,
            [0, _] => Share::None,
            _ => Share::Some,
        }
    }

    #[inline(always)]
    fn scale(self, value: Self::u16s, factor: Self::u16s) -> Self::u16s {
        let product = (value * factor).into();
        neon!(self, vrshrq_n_u16::<8>(vrsraq_n_u16::<8>(product, product)))
    }

    #[inline(always)]
    fn scale_bytes(self, values: Self::u8s, factors: Self::u8s) -> Self::u8s {
        let (values, factors) = (values.into(), factors.into());
        neon!(self, {
            let low = vmull_u8(vget_low_u8(values), vget_low_u8(factors));
            let high = vmull_high_u8(values, factors);
            vraddhn_high_u16(
                vraddhn_u16(low, vrshrq_n_u16::<8>(low)),
                high,
                vrshrq_n_u16::<8>(high),
            )
        })
    }

    #[inline(always)]
    fn scale_pixels(self, values: Self::u8s, by: Self::u8s) -> Self::u8s {
        self.scale_bytes(values, self.alphas(by))
    }

    #[inline(always)]
    fn pack_565(self, [low, middle, high]: [Self::u16s; 3]) -> Self::u16s {
        let (low, middle, high) = ((low >> 3).into(), (middle >> 2).into(), (high >> 3).into());
        neon!(self, vsliq_n_u16::<11>(vsliq_n_u16::<5>(low, middle), high))
    }

    #[inline(always)]
    fn multiply_rounded(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        let (a, b) = (a.bitcast::<Self::i16s>(), b.bitcast::<Self::i16s>());
        let product: Self::i16s = neon!(self, vqrdmulhq_s16(a.into(), b.into()));
        product.bitcast()
    }

    #[inline(always)]
    fn part_of(self, differences: Self::i16s, amounts: Self::i16s) -> Self::i16s {
        neon!(self, vqrdmulhq_s16(differences.into(), amounts.into()))
    }

    /// The instruction doubles the product, so the even factor is halved first.
    #[inline(always)]
    fn multiply_high_even(self, a: Self::i16s, even: Self::i16s) -> Self::i16s {
        neon!(self, vqdmulhq_s16(a.into(), (even >> 1).into()))
    }

    #[inline(always)]
    fn weigh_pairs(self, values: Self::u8s, weights: Self::u8s) -> Self::i16s {
        let (values, weights) = (values.into(), weights.into());
        let sums: Self::u16s = neon!(self, {
            let low = vmull_u8(vget_low_u8(values), vget_low_u8(weights));
            vpaddq_u16(low, vmull_high_u8(values, weights))
        });
        sums.bitcast()
    }

    #[inline(always)]
    fn round_128ths(self, sums: Self::i16s) -> Self::i16s {
        neon!(self, vrshrq_n_s16::<7>(sums.into()))
    }

    #[inline(always)]
    fn narrow_blocks(self, [low, high]: [Self::i16s; 2]) -> Self::u8s {
        neon!(self, vuzp1q_u8(low.to_bytes().into(), high.to_bytes().into()))
    }
}
