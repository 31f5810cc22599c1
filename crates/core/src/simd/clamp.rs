//! The lesser and the greater of vectors of floats.
//!
//! Wasm's own `min` and `max` pass NaN on, which takes an x86 eight instructions each. These take one
//! on every CPU, and leave open what becomes of NaN.

use fearless_simd::prelude::*;

pub(crate) trait Clamp<S: Simd>: SimdFloat<S, Element = f32> {
    #[inline(always)]
    fn lesser(self, other: impl SimdInto<Self, S>) -> Self {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return super::wasm::by_fours(self, other, core::arch::wasm32::f32x4_pmin);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.min(other)
    }

    #[inline(always)]
    fn greater(self, other: impl SimdInto<Self, S>) -> Self {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return super::wasm::by_fours(self, other, core::arch::wasm32::f32x4_pmax);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.max(other)
    }

    #[inline(always)]
    fn clamped(self, low: impl SimdInto<Self, S>, high: impl SimdInto<Self, S>) -> Self {
        self.greater(low).lesser(high)
    }
}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Clamp<S> for V {}
