//! Gathering and scattering the target's pixels that a list of [`Fragments`] names.

#![allow(unsafe_code, reason = "offsets are clamped once, outside the loop")]

use fearless_simd::prelude::*;

use super::fragments::Fragments;
use crate::composite::{Block, Span};
use crate::simd::{CHUNK, Chunk, Lanes, Marks, Supported, vectors};

impl Fragments {
    /// Marks the fragments that end a horizontal run, and counts them. The list is pixel by pixel,
    /// and not empty.
    pub(crate) fn mark_run_ends(&self, ends: &mut Marks) -> usize {
        #[inline(always)]
        fn compare<S: Lanes>(simd: S, fragments: &Fragments, ends: &mut Marks) -> usize {
            let (last, mut count) = (fragments.len() - 1, 0);
            for first in (0..=last / 64).map(|word| word * 64) {
                let mut word = 0;
                for at in vectors::<S>((last - first).min(64)) {
                    let [this, next]: [S::u32s; 2] = [
                        fragments.packed.load(simd, first + at),
                        fragments.packed.load(simd, first + at + 1),
                    ];
                    word |= next.simd_ne(this + 1).to_bitmask() << at;
                }
                let bit = 1_u64.unbounded_shl((last - first) as u32);
                word = word & bit.wrapping_sub(1) | bit;
                ends.set(first, word);
                count += word.count_ones() as usize;
            }
            count
        }
        dispatch!(Supported::current(), simd => compare(simd, self, ends))
    }

    /// A span of `len` pixels, from the fragment at `first`.
    #[inline(always)]
    pub(crate) fn span(&self, first: usize, len: usize) -> Span {
        let place = self.packed[first];
        Span { x: place as u16, y: (place >> 16) as u16, len: len as u32 }
    }

    #[inline(always)]
    pub(crate) fn for_each_span(&self, ends: &Marks, mut each: impl FnMut(Span)) {
        let mut first = 0;
        ends.for_each(0..self.len(), |last| {
            each(self.span(first, last + 1 - first));
            first = last + 1;
        });
    }
}

/// Some pixels of `SIZE` bytes, anywhere in a target. One may be named more than once.
pub(crate) struct Scattered<'a, const SIZE: usize> {
    bytes: &'a mut [u8],
    /// Each offset is at least a pixel from the end of `bytes`.
    offsets: &'a [u32],
}

impl<'a, const SIZE: usize> Scattered<'a, SIZE> {
    /// `target` starts at the corner that the fragments are counted from.
    #[inline]
    pub(crate) fn new(
        fragments: &Fragments,
        target: Block<'a>,
        buffer: &'a mut Chunk<u32>,
    ) -> Self {
        find_offsets(fragments, &target, SIZE, buffer);
        Self { bytes: target.bytes, offsets: &buffer[..CHUNK][..fragments.len()] }
    }

    #[inline(always)]
    fn for_each<T>(
        &mut self,
        with: impl Iterator<Item = T>,
        mut each: impl FnMut(&mut [u8; SIZE], T),
    ) {
        let bytes = self.bytes.as_mut_ptr();
        for (&offset, item) in self.offsets.iter().zip(with) {
            // SAFETY: `find_offsets` kept each at least a pixel from the end.
            each(unsafe { &mut *bytes.add(offset as usize).cast() }, item);
        }
    }

    #[inline]
    pub(crate) fn read(&mut self, row: &mut [u8]) {
        self.for_each(row.as_chunks_mut().0.iter_mut(), |pixel, copy| *copy = *pixel);
    }

    #[inline]
    pub(crate) fn write(&mut self, row: &[u8]) {
        self.for_each(row.as_chunks().0.iter(), |pixel, new| *pixel = *new);
    }

    /// Writes the pixels that are still as they were read. The rest, which an earlier one of the
    /// list has changed, are given to `missed` by their numbers.
    #[inline]
    pub(crate) fn exchange(&mut self, [old, new]: [&[u8]; 2], mut missed: impl FnMut(usize)) {
        let rows = old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate();
        self.for_each(rows, |pixel, (number, (old, new))| match pixel == old {
            true => *pixel = *new,
            false => missed(number),
        });
    }
}

fn find_offsets(fragments: &Fragments, target: &Block<'_>, size: usize, offsets: &mut Chunk<u32>) {
    #[inline(always)]
    fn find<S: Lanes>(
        simd: S,
        fragments: &Fragments,
        [first, pitch, size, last]: [u32; 4],
        offsets: &mut Chunk<u32>,
    ) {
        for at in vectors::<S>(fragments.len()) {
            let place: S::u32s = fragments.packed.load(simd, at);
            offsets.store(at, ((place >> 16) * pitch + (place & 0xffff) * size + first).min(last));
        }
    }
    let last = target.bytes.len().checked_sub(size).expect("a target with fragments has pixels");
    let layout =
        [target.first, target.pitch as u32, size as u32, last.min(u32::MAX as usize) as u32];
    dispatch!(Supported::current(), simd => find(simd, fragments, layout, offsets));
}
