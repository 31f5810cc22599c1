//! Gathering the texel that each position falls in.

use fearless_simd::prelude::*;

use super::{Chunk, Positions, Texels, vectors};
use crate::kernels::lanes::Lanes;
use crate::kernels::level::Supported;

impl Texels<'_> {
    /// Writes `count` texels as they are stored, one after another. `offsets` is scratch space.
    pub(crate) fn nearest(
        &self,
        positions: &Positions,
        count: usize,
        offsets: &mut Chunk<i32>,
        texels: &mut [u8],
    ) {
        let found = &mut *offsets;
        dispatch!(Supported::current(), simd => self.offsets(simd, positions, count, found));
        let offsets = &offsets[..super::CHUNK][..count];
        // SAFETY: each offset is that of a texel, since its column and row were clamped.
        unsafe {
            match self.size {
                1 => self.gather::<1>(offsets, texels),
                2 => self.gather::<2>(offsets, texels),
                3 => self.gather::<3>(offsets, texels),
                _ => self.gather::<4>(offsets, texels),
            }
        }
    }

    #[inline(always)]
    fn offsets<S: Lanes>(
        self,
        simd: S,
        positions: &Positions,
        count: usize,
        offsets: &mut Chunk<i32>,
    ) {
        for at in vectors::<S>(count) {
            let (x, y): (S::i32s, S::i32s) =
                (positions.x.load(simd, at), positions.y.load(simd, at));
            let column = (x >> 16).max(0).min(self.width - 1);
            let row = (y >> 16).max(0).min(self.height - 1);
            offsets.store(at, row * self.pitch + column * self.size as i32);
        }
    }

    /// Plain loads are as fast as the gather instructions, and on some CPUs much faster.
    ///
    /// # Safety
    /// Each offset is that of a texel of `SIZE` bytes.
    unsafe fn gather<const SIZE: usize>(self, offsets: &[i32], texels: &mut [u8]) {
        let read = |(texel, &offset): (&mut [u8; SIZE], &i32)| {
            // SAFETY: as the caller promises.
            *texel = unsafe { self.read(offset) };
        };
        let (texels, last_texels) =
            texels.as_chunks_mut::<SIZE>().0[..offsets.len()].as_chunks_mut::<16>();
        let (offsets, last_offsets) = offsets.as_chunks::<16>();
        for (texels, offsets) in texels.iter_mut().zip(offsets) {
            texels.iter_mut().zip(offsets).for_each(read);
        }
        last_texels.iter_mut().zip(last_offsets).for_each(read);
    }
}
