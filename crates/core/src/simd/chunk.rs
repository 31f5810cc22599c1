//! Fixed arrays of a value for each pixel, which stages hand on a chunk at a time.

#![allow(unsafe_code, reason = "`Chunk` is `Zeroable`")]

use core::ops::{Deref, DerefMut, Range};

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::scratch::{BLOCK, IS_SMALL};

/// The positions that are sampled at a time.
pub(crate) const CHUNK: usize = if IS_SMALL { 4 * WIDEST } else { BLOCK / 2 };

/// The 32-bit lanes of the widest vector.
pub(crate) const WIDEST: usize =
    if cfg!(all(target_os = "none", not(target_arch = "x86_64"))) { 4 } else { 16 };

/// A value for each position of a chunk, and space for a vector that starts at the last.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(crate) struct Chunk<T>([T; CHUNK + WIDEST]);

impl<T: Copy + Default> Default for Chunk<T> {
    #[inline]
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T> Deref for Chunk<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Chunk<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Chunk<T> {
    #[inline(always)]
    pub(crate) fn load<S: Lanes, V: SimdBase<S, Element = T>>(&self, simd: S, at: usize) -> V {
        V::from_slice(simd, &self.0[at..][..V::LEN])
    }

    #[inline(always)]
    pub(crate) fn store<S: Lanes, V: SimdBase<S, Element = T>>(&mut self, at: usize, vector: V) {
        vector.store_slice(&mut self.0[at..][..V::LEN]);
    }
}

impl Chunk<u32> {
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::must_cast_slice(&self.0)
    }

    #[inline(always)]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::must_cast_slice_mut(&mut self.0)
    }
}

/// Some of a chunk's positions, as a bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Marks([u64; CHUNK.div_ceil(64)]);

impl Marks {
    pub(crate) const NONE: Self = Self([0; _]);

    /// Adds positions from `at` on, within its word of 64.
    #[inline(always)]
    pub(crate) fn set(&mut self, at: usize, lanes: u64) {
        self.0[at / 64] |= lanes << (at % 64);
    }

    /// Calls `each` with the marked positions in a range, in order.
    #[inline(always)]
    pub(crate) fn for_each(&self, places: Range<usize>, mut each: impl FnMut(usize)) {
        for index in places.start / 64..places.end.div_ceil(64) {
            let from =
                |place: usize| u64::MAX.unbounded_shl(place.saturating_sub(index * 64) as u32);
            let mut word = self.0[index] & from(places.start) & !from(places.end);
            while word != 0 {
                each(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

/// The start of each vector of 32-bit lanes that it takes to hold `count` values of a chunk.
#[inline(always)]
pub(crate) fn vectors<S: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(CHUNK).div_ceil(S::u32s::LEN)).map(|vector| vector * S::u32s::LEN)
}

// SAFETY: it is an array of such values.
unsafe impl<T: bytemuck::Zeroable> bytemuck::Zeroable for Chunk<T> {}
