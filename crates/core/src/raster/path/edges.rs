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
use crate::simd::{Lanes, List, Spare};

/// The edges, the points or the rows in a vector, at every level.
pub(super) const LANES: usize = 8;

pub(super) const RANGE: Range<f32> = -2048.0..6144.0;

/// Adding this leaves ten bits of fraction in any coordinate within [`RANGE`].
pub(super) const SNAP: f32 = 10240.0;

/// A quarter of a circle or less, which runs neither back nor up again once it has begun.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub(super) ends: [[f32; 2]; 2],
    pub(super) center: [f32; 2],
    pub(super) radius: f32,
}

/// Lines that are not horizontal, and arcs. One that goes down adds a winding on its right.
pub(super) struct Edges<'a> {
    /// Four arrays: the `x` and `y` of the lines' starts, and then of their ends.
    lines: Spare<'a, f32>,
    len: usize,
    pub(super) arcs: List<'a, Arc>,
}

impl<'a> Edges<'a> {
    #[inline(always)]
    pub(super) fn new(lines: Spare<'a, f32>, arcs: Spare<'a, Arc>) -> Self {
        Self { lines, len: 0, arcs: List::new(arcs) }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.lines.len() / 4
    }

    /// Whether a vector of lines, and then the padding, may not fit.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.len + 2 * LANES > self.capacity()
    }

    /// Keeps the first `count` of some lines.
    #[inline(always)]
    fn push_first<const N: usize>(&mut self, lines: [[f32; N]; 4], count: usize) {
        let (len, capacity, start) = (self.len, self.capacity(), self.lines.as_mut_ptr());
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

    #[inline(always)]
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
        self.push_first([[1e6; LANES]; 4], self.len.wrapping_neg() % LANES);
    }

    /// The four coordinates of the whole vectors of lines.
    #[inline(always)]
    pub(super) fn vectors(&self) -> [&[[f32; LANES]]; 4] {
        // SAFETY: the first `len` values of each array have been written.
        [0, 1, 2, 3].mapped(|array| unsafe {
            slice::from_raw_parts(
                self.lines.as_ptr().add(array * self.capacity()).cast(),
                self.len / LANES,
            )
        })
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.arcs.clear();
    }
}
