//! The edges that outlines become, and that cells take.
//!
//! They are `f32`, counted from a page's origin, and snapped to 1/1024 pixel. Within [`RANGE`], the
//! difference of any two coordinates is then exact.

#![allow(unsafe_code, reason = "uninitialised stack memory")]

use core::ops::Range;
use core::slice;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use crate::few::Few;
use crate::simd::{Clamp, Lanes, List, Spare, Supported};

/// The edges, the points or the rows in a vector, at every level.
pub(super) const LANES: usize = 8;

pub(super) const RANGE: Range<f32> = -2048.0..6144.0;

/// Adding this leaves ten bits of fraction in any coordinate within [`RANGE`].
pub(super) const SNAP: f32 = 10240.0;

/// Below every band.
const NOWHERE: f32 = 1e6;

/// A quarter of a circle or less, which runs neither back nor up again once it has begun.
#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub(super) ends: [[f32; 2]; 2],
    pub(super) center: [f32; 2],
    pub(super) radius: f32,
}

/// Lines that are not horizontal, and arcs. One that goes down adds a winding on its right.
pub(crate) struct Edges<'a> {
    pub(super) lines: Lines<'a>,
    pub(super) arcs: List<'a, Arc>,
    /// The left, top, right and bottom of each vector of lines, if there are many.
    index: [List<'a, f32>; 4],
}

/// [`Edges`] that are sealed, wherever they are stored.
#[derive(Clone, Copy)]
pub(crate) struct Sealed<'a> {
    pub(super) lines: [&'a [[f32; LANES]]; 4],
    pub(super) arcs: &'a [Arc],
    pub(super) index: [&'a [f32]; 4],
}

/// Four arrays: the `x` and `y` of the lines' starts, and then of their ends.
pub(crate) struct Lines<'a> {
    memory: Spare<'a, f32>,
    len: usize,
}

impl<'a> Edges<'a> {
    /// The numbers that it takes to hold so many lines, which are a multiple of 64.
    pub(super) const fn memory_for(lines: usize) -> usize {
        4 * (lines + lines / LANES)
    }

    #[inline(always)]
    pub(super) fn new(memory: Spare<'a, f32>, arcs: Spare<'a, Arc>) -> Self {
        let vectors = memory.len() / Self::memory_for(LANES);
        let (lines, index) = memory.split_at_mut(4 * LANES * vectors);
        let (near, far) = index.split_at_mut(2 * vectors);
        let ((left, top), (right, bottom)) =
            (near.split_at_mut(vectors), far.split_at_mut(vectors));
        Self {
            lines: Lines::new(lines),
            arcs: List::new(arcs),
            index: [left, top, right, bottom].mapped(List::new),
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.arcs.clear();
        self.index.iter_mut().for_each(List::clear);
    }

    /// Readies them for cells, which may be many or few.
    #[inline(always)]
    pub(super) fn seal(&mut self, is_for_many: bool) {
        self.lines.pad();
        if is_for_many && self.lines.len() > LANES * LANES {
            dispatch!(Supported::current(), simd => self.make_index(simd));
        }
    }

    #[inline(always)]
    fn make_index<S: Lanes>(&mut self, simd: S) {
        let (vectors, (minima, maxima)) = (self.lines.vectors(), self.index.split_at_mut(2));
        for (axis, (minima, maxima)) in minima.iter_mut().zip(maxima).enumerate() {
            for (&start, &end) in vectors[axis].iter().zip(vectors[axis + 2]) {
                let (start, end) = (f32x8::load_array(simd, start), f32x8::load_array(simd, end));
                minima.push(start.lesser(end).reduce_min());
                maxima.push(start.greater(end).reduce_max());
            }
            for list in [minima, maxima] {
                (list.len()..list.len().next_multiple_of(LANES)).for_each(|_| list.push(NOWHERE));
            }
        }
    }

    #[inline(always)]
    pub(super) fn sealed(&self) -> Sealed<'_> {
        let index = [0, 1, 2, 3].mapped(|side| &self.index[side][..]);
        Sealed { lines: self.lines.vectors(), arcs: &self.arcs, index }
    }
}

impl Sealed<'_> {
    /// Of the 64 vectors from `first` on, a bit for each that may have lines within a box.
    #[inline(always)]
    pub(super) fn vectors_within<S: Lanes>(
        &self,
        simd: S,
        first: usize,
        [left, top, right, bottom]: [f32; 4],
    ) -> u64 {
        if self.index[0].is_empty() {
            return !u64::MAX.unbounded_shl((self.lines[0].len() - first) as u32);
        }
        let (count, mut found) = ((self.index[0].len() - first).min(64) / LANES, 0);
        let sides = [0, 1, 2, 3].mapped(|side| &self.index[side][first..].as_chunks().0[..count]);
        for at in 0..count {
            let [a, b, c, d] = sides.mapped(
                #[inline(always)]
                |side| f32x8::load_array(simd, side[at]),
            );
            found |= (a.simd_lt(right) & b.simd_lt(bottom) & c.simd_ge(left) & d.simd_gt(top))
                .to_bitmask()
                << (at * LANES);
        }
        found
    }
}

impl<'a> Lines<'a> {
    #[inline(always)]
    pub(super) fn new(memory: Spare<'a, f32>) -> Self {
        Self { memory, len: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.memory.len() / 4
    }

    /// Whether a vector of lines, and then the padding, may not fit.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len + 2 * LANES > self.capacity()
    }

    /// Keeps the first `count` of some lines.
    #[inline(always)]
    fn push_first<const N: usize>(&mut self, lines: [[f32; N]; 4], count: usize) {
        let (len, capacity, start) = (self.len, self.capacity(), self.memory.as_mut_ptr());
        assert!(len + N <= capacity);
        for (array, values) in lines.into_iter().enumerate() {
            // SAFETY: each array has space for them.
            unsafe { start.add(array * capacity + len).cast::<[f32; N]>().write(values) };
        }
        self.len = len + count.min(N);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, line: [f32; 4]) {
        self.push_first(line.mapped(|value| [value]), 1);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn push_lanes<S: Lanes>(&mut self, lines: [f32x8<S>; 4], kept: mask32x8<S>) {
        let lines = lines.mapped(
            #[inline(always)]
            |values| values.compress(kept).to_array(),
        );
        self.push_first(lines, kept.to_bitmask().count_ones() as usize);
    }

    /// Fills the last vector with lines that lie below every band.
    #[inline(always)]
    pub(super) fn pad(&mut self) {
        self.push_first([[NOWHERE; LANES]; 4], self.len.wrapping_neg() % LANES);
    }

    /// The four coordinates of the whole vectors of lines.
    #[inline(always)]
    pub(super) fn vectors(&self) -> [&[[f32; LANES]]; 4] {
        // SAFETY: the first `len` values of each array have been written.
        [0, 1, 2, 3].mapped(|array| unsafe {
            slice::from_raw_parts(
                self.memory.as_ptr().add(array * self.capacity()).cast(),
                self.len / LANES,
            )
        })
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}
