//! [`Lanes`] for WebAssembly. Engines turn each of these into one or two instructions on x86 and
//! on ARM alike.

#![allow(unsafe_code, reason = "`Lanes::assume` is an unsafe method")]

use core::arch::wasm32::*;

use fearless_simd::WasmSimd128;
use fearless_simd::prelude::*;

use super::lanes::{Lanes, Share};

impl Lanes for WasmSimd128 {
    type Narrower = Self;

    const TABLE: usize = 16;

    #[inline(always)]
    unsafe fn assume() -> Self {
        Self::assume_supported()
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8], indices: Self::u8s) -> Self::u8s {
        u8x16_swizzle(self.load(&table[..16]).into(), indices.into()).simd_into(self)
    }

    #[inline(always)]
    fn share(self, vector: Self::u8s, bits: Self::u8s) -> Share {
        match () {
            () if !v128_any_true(v128_andnot(bits.into(), vector.into())) => Share::All,
            () if !v128_any_true((vector & bits).into()) => Share::None,
            () => Share::Some,
        }
    }

    #[inline(always)]
    fn alpha_words(self, pixels: Self::u8s) -> Self::u16s {
        let order = pattern!(self, lane => if lane % 2 == 0 { lane | 3 } else { 0x80 });
        u8x16_swizzle(pixels.into(), order.into()).simd_into(self)
    }

    #[inline(always)]
    fn multiply_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        let (a, b) = (a.into(), b.into());
        let (low, high) = (u32x4_extmul_low_u16x8(a, b), u32x4_extmul_high_u16x8(a, b));
        u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high).simd_into(self)
    }

    #[inline(always)]
    fn multiply_rounded(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        i16x8_q15mulr_sat(a.into(), b.into()).simd_into(self)
    }

    #[inline(always)]
    fn multiply_high_even(self, a: Self::i16s, even: Self::i16s) -> Self::i16s {
        let (a, even) = (a.into(), even.into());
        let (low, high) = (i32x4_extmul_low_i16x8(a, even), i32x4_extmul_high_i16x8(a, even));
        i16x8_narrow_i32x4(i32x4_shr(low, 16), i32x4_shr(high, 16)).simd_into(self)
    }

    #[inline(always)]
    fn weigh_pairs(self, values: Self::u8s, weights: Self::u8s) -> Self::i16s {
        let (values, weights) = (values.bitcast::<Self::u16s>(), weights.bitcast::<Self::u16s>());
        ((values & 0xff) * (weights & 0xff) + (values >> 8) * (weights >> 8)).bitcast()
    }

    #[inline(always)]
    fn narrow_blocks(self, [low, high]: [Self::i16s; 2]) -> Self::u8s {
        u8x16_narrow_i16x8(low.into(), high.into()).simd_into(self)
    }
}

/// Applies `pmin` or `pmax` to each four lanes, with the operands in x86's order.
#[inline(always)]
pub(super) fn by_fours<S: Simd, V: SimdFloat<S, Element = f32>>(
    mut values: V,
    others: impl SimdInto<V, S>,
    pick: fn(v128, v128) -> v128,
) -> V {
    let (simd, others) = (WasmSimd128::assume_supported(), others.simd_into(values.token()));
    let vector = |four: &[f32; 4]| fearless_simd::f32x4::load_array(simd, *four).into();
    let fours = values.as_mut_slice().as_chunks_mut().0.iter_mut();
    for (own, other) in fours.zip(others.as_slice().as_chunks().0) {
        *own = fearless_simd::f32x4::simd_from(simd, pick(vector(other), vector(own))).to_array();
    }
    values
}
