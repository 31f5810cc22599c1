//! A picture's stored pixels, checked once for gathering.

#![allow(unsafe_code, reason = "reads rely on bounds checked in `new`")]

use fearless_simd::prelude::*;

use crate::composite::Rows;
use crate::simd::Lanes;

/// A picture to sample, checked once so that gathers need no bounds checks.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(in crate::shader) bytes: &'a [u8],
    /// The byte at which the top row starts.
    pub(in crate::shader) first: i32,
    pub(in crate::shader) pitch: i32,
    pub(in crate::shader) width: i32,
    pub(in crate::shader) height: i32,
    /// The bytes in a texel.
    pub(in crate::shader) size: usize,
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

    /// The rows, which span fewer than 2^31 bytes.
    #[inline(always)]
    pub(crate) fn rows(self) -> Rows<'a> {
        Rows { bytes: self.bytes, first: self.first as u32, pitch: self.pitch }
    }

    #[inline(always)]
    pub(crate) fn row(self, row: usize) -> &'a [u8] {
        &self.bytes[self.rows().skip(row, 0).first as usize..][..self.width as usize * self.size]
    }

    /// `LEN` bytes at an offset.
    ///
    /// # Safety
    /// They lie in a row of the picture.
    #[inline(always)]
    pub(super) unsafe fn read<const LEN: usize>(&self, offset: i32) -> [u8; LEN] {
        debug_assert!(offset >= 0 && offset as usize + LEN <= self.bytes.len());
        // SAFETY: `new` checked that every row lies inside `bytes`.
        unsafe { self.bytes.as_ptr().add(offset as u32 as usize).cast::<[u8; LEN]>().read() }
    }

    /// The vector at an offset.
    ///
    /// # Safety
    /// It lies in a row of the picture.
    #[inline(always)]
    pub(super) unsafe fn read_vector<S: Lanes>(&self, simd: S, offset: i32) -> S::u8s {
        let start = offset as u32 as usize;
        // SAFETY: `new` checked that every row lies inside `bytes`.
        simd.load(unsafe { self.bytes.get_unchecked(start..start + S::BYTES) })
    }

    /// The 32-bit texel at each offset.
    ///
    /// # Safety
    /// Each lies in a row of the picture.
    #[inline(always)]
    pub(super) unsafe fn gather_lanes<S: Lanes>(&self, simd: S, offsets: &[i32]) -> S::u8s {
        S::u32s::from_fn(
            simd,
            #[inline(always)]
            // SAFETY: as the caller promises.
            |lane| u32::from_le_bytes(unsafe { self.read(offsets[lane]) }),
        )
        .bitcast()
    }
}
