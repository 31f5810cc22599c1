//! Reading a picture at many fractional positions.

mod area;
mod bilinear;
mod foresight;
mod nearest;
mod positions;
mod separable;

use core::ops::{Deref, DerefMut, Range};

use fearless_simd::prelude::*;

pub(crate) use area::{AREA_STRIP, average};
pub(crate) use bilinear::{Corners, Decode, between_centers, filter_four};
pub(crate) use foresight::Foresight;
pub(crate) use nearest::copy_turned;
pub(crate) use positions::{Grid, Lines, Positions, Sharpness, Walk};
pub(crate) use separable::Separable;

use super::lanes::Lanes;
use super::{BLOCK, Rows};

/// The positions that are sampled at a time.
pub(crate) const CHUNK: usize = if cfg!(target_os = "none") { 4 * WIDEST } else { BLOCK / 2 };

/// The 32-bit lanes of the widest vector.
pub(super) const WIDEST: usize =
    if cfg!(all(target_os = "none", not(target_arch = "x86_64"))) { 4 } else { 16 };

/// A value for each position of a chunk, and room for a vector that starts at the last.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(crate) struct Chunk<T>([T; CHUNK + WIDEST]);

impl<T: Copy + Default> Default for Chunk<T> {
    #[inline]
    fn default() -> Self {
        Self([T::default(); _])
    }
}

// SAFETY: they hold nothing but integers.
unsafe impl bytemuck::Zeroable for Positions {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for Chunk<u32> {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for Corners {}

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
    pub(super) fn load<S: Lanes, V: SimdBase<S, Element = T>>(&self, simd: S, at: usize) -> V {
        V::from_slice(simd, &self.0[at..][..V::LEN])
    }

    #[inline(always)]
    pub(super) fn store<S: Lanes, V: SimdBase<S, Element = T>>(&mut self, at: usize, vector: V) {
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

    /// Adds some that follow `at` within its 64.
    #[inline(always)]
    pub(super) fn set(&mut self, at: usize, lanes: u64) {
        self.0[at / 64] |= lanes << (at % 64);
    }

    /// Calls `each` with those that are among some places, in order.
    #[inline(always)]
    pub(super) fn for_each(&self, places: Range<usize>, mut each: impl FnMut(usize)) {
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
pub(super) fn vectors<S: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.min(CHUNK).div_ceil(S::u32s::LEN)).map(|vector| vector * S::u32s::LEN)
}

/// A picture to sample. It is checked once, so that gathers need check nothing.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    bytes: &'a [u8],
    /// The byte at which the top row starts.
    first: i32,
    pitch: i32,
    width: i32,
    height: i32,
    /// The bytes in a texel.
    size: usize,
}

impl<'a> Texels<'a> {
    /// `None` if there are no texels.
    #[inline]
    pub(crate) fn new(
        bytes: &'a [u8],
        pitch: isize,
        [width, height]: [u32; 2],
        size: usize,
    ) -> Option<Self> {
        assert!(
            (width | height) >> 15 == 0
                && pitch.unsigned_abs() >> 31 == 0
                && (1..=4).contains(&size)
        );
        let last_row = u64::from(height.checked_sub(1).filter(|_| width > 0)?);
        let last_start = last_row * pitch.unsigned_abs() as u64;
        let span = last_start + u64::from(width) * size as u64;
        assert!(span >> 31 == 0);
        let bytes = &bytes[..span as usize];
        let first = if pitch < 0 { last_start as i32 } else { 0 };
        Some(Self {
            bytes,
            first,
            pitch: pitch as i32,
            width: width as i32,
            height: height as i32,
            size,
        })
    }

    /// The width and height.
    #[inline(always)]
    pub(crate) fn sides(self) -> [i32; 2] {
        [self.width, self.height]
    }

    /// Their bytes are fewer than 2^31.
    #[inline(always)]
    pub(super) fn rows(self) -> Rows<'a> {
        Rows { bytes: self.bytes, first: self.first as u32, pitch: self.pitch }
    }

    #[inline(always)]
    pub(super) fn row(self, row: usize) -> &'a [u8] {
        &self.bytes[self.rows().skip(row, 0).first as usize..][..self.width as usize * self.size]
    }

    /// `LEN` bytes at an offset.
    ///
    /// # Safety
    /// They lie in a row of the picture.
    #[inline(always)]
    unsafe fn read<const LEN: usize>(&self, offset: i32) -> [u8; LEN] {
        debug_assert!(offset >= 0 && offset as usize + LEN <= self.bytes.len());
        // SAFETY: `new` checked that every row lies inside `bytes`.
        unsafe { self.bytes.as_ptr().add(offset as u32 as usize).cast::<[u8; LEN]>().read() }
    }
}
