//! Clamping vectors of floats.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

pub(crate) trait Clamp<S: Simd>: Sized {
    /// `max(low).min(high)`, for values that are not NaN.
    fn clamped(self, low: impl SimdInto<Self, S>, high: impl SimdInto<Self, S>) -> Self;
}

impl<S: Simd> Clamp<S> for f32x8<S> {
    #[inline(always)]
    fn clamped(self, low: impl SimdInto<Self, S>, high: impl SimdInto<Self, S>) -> Self {
        let (low, high): (Self, Self) = (low.simd_into(self.simd), high.simd_into(self.simd));
        // Wasm's own `min` and `max` pass NaN on, which takes an x86 eight instructions each.
        if cfg!(target_arch = "wasm32") {
            let raised = low.simd_lt(self).select(self, low);
            return raised.simd_lt(high).select(raised, high);
        }
        self.max(low).min(high)
    }
}
