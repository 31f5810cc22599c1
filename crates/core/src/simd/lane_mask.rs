//! Lane masks for the triangles that are set up together, one in each lane.

use core::ops::{BitAnd, BitOr, Not};

use fearless_simd::mask32x8;
use fearless_simd::prelude::*;

/// The triangles that are set up at a time.
pub(crate) const TRIANGLES: usize = 8;

/// A value for each triangle of a group.
pub(crate) type Each<T> = [T; TRIANGLES];

/// A set of a group's triangles, as a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LaneMask(pub(crate) u32);

impl LaneMask {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self::first(TRIANGLES);

    #[inline(always)]
    pub(crate) const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline(always)]
    pub(crate) fn one(triangle: usize) -> Self {
        Self(1 << triangle)
    }

    #[inline(always)]
    pub(crate) fn of<S: Simd>(lanes: mask32x8<S>) -> Self {
        Self(lanes.to_bitmask() as u32)
    }

    #[inline(always)]
    pub(crate) fn has(self, triangle: usize) -> bool {
        self.0 >> triangle & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }

    /// The triangles whose next is in the set too.
    #[inline(always)]
    pub(crate) fn with_next(self) -> Self {
        Self(self.0 & self.0 >> 1)
    }

    /// Every triangle that comes before all of the set.
    #[inline(always)]
    pub(crate) fn before(self) -> Self {
        Self(!self.0 & self.0.wrapping_sub(1))
    }
}

impl BitAnd for LaneMask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for LaneMask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for LaneMask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0 & Self::ALL.0)
    }
}

impl Iterator for LaneMask {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % TRIANGLES);
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}
