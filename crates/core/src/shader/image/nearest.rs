//! Nearest-neighbour sampling: gathering the texel that each position falls in.

#![allow(unsafe_code, reason = "texels are read at clamped offsets")]

use fearless_simd::prelude::*;

use super::positions::{Positions, step_along};
use super::texels::Texels;
use crate::geometry::Mapping;
use crate::shader::painter::{Shader, SpanChunk};
use crate::simd::{CHUNK, Chunk, IS_SMALL, Lanes, Supported, vectors};

/// The nearest stored texels, for spans that lie within a transformed sprite.
pub(crate) struct NearestShader<'a> {
    pub(crate) mapping: &'a Mapping,
    pub(crate) texels: Texels<'a>,
}

impl Shader for NearestShader<'_> {
    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, _: &mut [u8]) {
        self.texels.nearest_along(self.mapping, chunk, pixels.bytes_mut());
    }
}

impl Texels<'_> {
    /// Writes `count` texels as they are stored, one after another.
    #[inline(never)]
    pub(crate) fn nearest(self, positions: &Positions, count: usize, texels: &mut [u8]) {
        let mut offsets = Chunk::default();
        let found = &mut offsets;
        dispatch!(Supported::current(), simd => self.offsets(simd, positions, count, found));
        // SAFETY: `offset` has just given each.
        unsafe { self.gather(&offsets[..count], texels) }
    }

    /// [`nearest`](Self::nearest) for the pixels of a chunk under a mapping.
    #[inline(never)]
    pub(super) fn nearest_along(self, mapping: &Mapping, chunk: SpanChunk<'_>, texels: &mut [u8]) {
        let mut offsets = Chunk::default();
        let found = &mut offsets;
        dispatch!(Supported::current(), simd => self.offsets_along(simd, mapping, chunk, found), else {
            let [across, _] = mapping.steps();
            for (at, run) in chunk.runs() {
                let [mut u, mut v] = mapping.wrapped_position(at);
                for offset in &mut found[run] {
                    let (column, row) = (((u >> 32) as i32).clamp(0, self.width - 1), ((v >> 32) as i32).clamp(0, self.height - 1));
                    *offset = row * self.pitch + column * self.size as i32 + self.first;
                    (u, v) = (u.wrapping_add(across[0]), v.wrapping_add(across[1]));
                }
            }
        });
        // SAFETY: each has just been clamped to a texel, or is 0, where some row starts.
        unsafe { self.gather(&offsets[..chunk.count], texels) }
    }

    #[inline(always)]
    fn offsets<S: Lanes>(
        self,
        simd: S,
        positions: &Positions,
        count: usize,
        offsets: &mut Chunk<i32>,
    ) {
        assert!(count <= CHUNK);
        for at in vectors::<S>(count) {
            offsets.store(
                at,
                self.offset(simd, [positions.x.load(simd, at), positions.y.load(simd, at)]),
            );
        }
    }

    #[inline(always)]
    fn offsets_along<S: Lanes>(
        self,
        simd: S,
        mapping: &Mapping,
        chunk: SpanChunk<'_>,
        offsets: &mut Chunk<i32>,
    ) {
        step_along(
            simd,
            mapping,
            chunk,
            // A copy of the texels' layout stays in registers, where any store might change the original.
            #[inline(always)]
            move |at, position| offsets.store(at, self.offset(simd, position)),
        );
    }

    /// The byte offset of a texel, clamped so that any position is safe.
    #[inline(always)]
    pub(super) fn offset<S: Lanes>(self, _: S, [x, y]: [S::i32s; 2]) -> S::i32s {
        let column = (x >> 16).max(0).min(self.width - 1);
        let row = (y >> 16).max(0).min(self.height - 1);
        row * self.pitch + column * self.size as i32 + self.first
    }

    /// # Safety
    /// Each offset is that of a texel.
    unsafe fn gather(self, offsets: &[i32], texels: &mut [u8]) {
        // SAFETY: as the caller promises.
        unsafe {
            match self.size {
                1 => self.gather_sized::<1>(offsets, texels),
                2 => self.gather_sized::<2>(offsets, texels),
                3 => self.gather_sized::<3>(offsets, texels),
                _ => self.gather_sized::<4>(offsets, texels),
            }
        }
    }

    /// Plain loads are as fast as the gather instructions, and on some CPUs much faster.
    ///
    /// # Safety
    /// Each offset is that of a texel of `SIZE` bytes.
    unsafe fn gather_sized<const SIZE: usize>(self, offsets: &[i32], texels: &mut [u8]) {
        let read = |(texel, &offset): (&mut [u8; SIZE], &i32)| {
            // SAFETY: as the caller promises.
            *texel = unsafe { self.read(offset) };
        };
        if IS_SMALL {
            return texels.as_chunks_mut().0.iter_mut().zip(offsets).for_each(read);
        }
        let (texels, last_texels) =
            texels.as_chunks_mut::<SIZE>().0[..offsets.len()].as_chunks_mut::<16>();
        let (offsets, last_offsets) = offsets.as_chunks::<16>();
        for (texels, offsets) in texels.iter_mut().zip(offsets) {
            texels.iter_mut().zip(offsets).for_each(read);
        }
        last_texels.iter_mut().zip(last_offsets).for_each(read);
    }
}
