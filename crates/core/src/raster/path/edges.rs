//! The edges that outlines become, and that cells take.
//!
//! They are `f32`, counted from a page's origin, and snapped to 1/1024 pixel. Within [`RANGE`], the
//! difference of any two coordinates is then exact.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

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
    /// The `x` and `y` of the lines' starts, and then of their ends.
    lines: [List<'a, f32>; 4],
    pub(super) arcs: List<'a, Arc>,
}

impl<'a> Edges<'a> {
    #[inline(always)]
    pub(super) fn new(lines: Spare<'a, f32>, arcs: Spare<'a, Arc>) -> Self {
        let capacity = lines.len() / (4 * LANES) * LANES;
        let (a, rest) = lines.split_at_mut(capacity);
        let (b, rest) = rest.split_at_mut(capacity);
        let (c, rest) = rest.split_at_mut(capacity);
        let lines = [List::new(a), List::new(b), List::new(c), List::new(&mut rest[..capacity])];
        Self { lines, arcs: List::new(arcs) }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.lines[0].len()
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.lines[0].capacity()
    }

    /// Whether a vector of lines, and then the padding, may not fit.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.lines[0].space() < 2 * LANES
    }

    #[inline(always)]
    pub(super) fn push(&mut self, line: [f32; 4]) {
        self.lines.iter_mut().zip(line).for_each(|(list, value)| list.push(value));
    }

    #[inline(always)]
    pub(super) fn push_lanes<S: Lanes>(&mut self, lines: [f32x8<S>; 4], kept: mask32x8<S>) {
        let count = kept.to_bitmask().count_ones() as usize;
        for (list, values) in self.lines.iter_mut().zip(lines) {
            list.push_first(values.compress(kept).to_array(), count);
        }
    }

    /// Fills the last vector with lines that lie below every band.
    #[inline(always)]
    pub(super) fn pad(&mut self) {
        let count = self.len().wrapping_neg() % LANES;
        self.lines.iter_mut().for_each(|list| list.push_first([1e6; LANES], count));
    }

    /// The four coordinates of the whole vectors of lines.
    #[inline(always)]
    pub(super) fn vectors(&self) -> [&[[f32; LANES]]; 4] {
        let ([a, b, c, d], count) = (&self.lines, self.len() / LANES);
        [
            &a.as_chunks().0[..count],
            &b.as_chunks().0[..count],
            &c.as_chunks().0[..count],
            &d.as_chunks().0[..count],
        ]
    }

    #[inline(always)]
    pub(super) fn clear_lines(&mut self) {
        self.lines.iter_mut().for_each(List::clear);
    }
}
