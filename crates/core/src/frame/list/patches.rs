//! Bounding boxes in 16 bits, stored by side under one level of hierarchy, so that those which meet a
//! region are found sixteen at a time.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

use crate::few::Few;
use crate::simd::{Lanes, Supported};
use crate::{Point, Rect};

const LANES: usize = 16;

/// The left, top, right and bottom of a rectangle, counted from the corner of a list's area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::frame) struct Patch([i16; 4]);

impl Patch {
    /// It meets nothing, and adds nothing to a union.
    pub(in crate::frame) const EMPTY: Self = Self([i16::MAX, i16::MAX, 0, 0]);

    /// `rect`, moved by `offset`, must lie in the area unless it is empty.
    #[inline(always)]
    pub(in crate::frame) fn new(rect: Rect, offset: Point) -> Self {
        let patch = Self::of_sides([rect.left(), rect.top(), rect.right(), rect.bottom()], offset);
        if rect.is_empty() { Self::EMPTY } else { patch }
    }

    /// The same for a rectangle that is not empty.
    #[inline(always)]
    pub(super) fn of_sides([left, top, right, bottom]: [i32; 4], Point { x, y }: Point) -> Self {
        let sides = [(left, x), (top, y), (right, x), (bottom, y)];
        Self(sides.mapped(|(side, offset)| side.wrapping_add(offset) as i16))
    }

    /// Counted from the area's corner.
    #[inline(always)]
    pub(in crate::frame) fn rect(self) -> Rect {
        self.rect_before(Point::ZERO)
    }

    /// The rectangle that [`new`](Self::new) was given with this offset. The patch must not be empty.
    #[inline(always)]
    pub(in crate::frame) fn rect_before(self, Point { x, y }: Point) -> Rect {
        let [left, top, right, bottom] = self.0.mapped(i32::from);
        let moved = i32::wrapping_sub;
        Rect::from_edges(moved(left, x), moved(top, y), moved(right, x), moved(bottom, y))
    }

    #[inline(always)]
    pub(in crate::frame) fn bits(self) -> u64 {
        bytemuck::must_cast(self.0)
    }

    #[inline(always)]
    pub(in crate::frame) fn is_empty(self) -> bool {
        (self.0[0] >= self.0[2]) | (self.0[1] >= self.0[3])
    }

    #[inline(always)]
    pub(in crate::frame) fn union(self, Self([left, top, right, bottom]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.min(left), b.min(top), c.max(right), d.max(bottom)])
    }

    /// The result is for [`is_empty`](Self::is_empty) alone, unless the two meet.
    #[inline(always)]
    pub(in crate::frame) fn intersect(self, Self([left, top, right, bottom]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.max(left), b.max(top), c.min(right), d.min(bottom)])
    }
}

/// Each side of sixteen patches.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Group([[i16; LANES]; 4]);

impl Group {
    const EMPTY: Self = Self([[i16::MAX; LANES], [i16::MAX; LANES], [0; LANES], [0; LANES]]);

    #[inline(always)]
    fn set(&mut self, lane: usize, patch: Patch) {
        (0..4).for_each(|side| self.0[side][lane] = patch.0[side]);
    }

    #[inline(always)]
    fn load<S: Lanes>(&self, simd: S) -> [i16x16<S>; 4] {
        [0, 1, 2, 3].mapped(
            #[inline(always)]
            |side| i16x16::load_array(simd, self.0[side]),
        )
    }

    /// A bit for each patch that meets a region.
    #[inline(always)]
    fn meeting<S: Lanes>(&self, simd: S, Patch([left, top, right, bottom]): Patch) -> u64 {
        let [a, b, c, d] = self.load(simd);
        (a.simd_lt(right) & b.simd_lt(bottom) & c.simd_gt(left) & d.simd_gt(top)).to_bitmask()
    }
}

#[derive(Default)]
pub(in crate::frame) struct Patches {
    groups: Vec<Group>,
    /// The union of each group, as [`seal`](Self::seal) last found it.
    unions: Vec<Group>,
    len: usize,
}

impl Patches {
    pub(in crate::frame) fn clear(&mut self) {
        self.groups.clear();
        self.len = 0;
    }

    #[inline(always)]
    pub(in crate::frame) fn push(&mut self, patch: Patch) {
        if self.len.is_multiple_of(LANES) {
            self.groups.push(Group::EMPTY);
        }
        self.set(self.len, patch);
        self.len += 1;
    }

    #[inline(always)]
    pub(in crate::frame) fn set(&mut self, number: usize, patch: Patch) {
        self.groups[number / LANES].set(number % LANES, patch);
    }

    #[inline(always)]
    pub(in crate::frame) fn get(&self, number: usize) -> Patch {
        let Group(sides) = &self.groups[number / LANES];
        Patch([0, 1, 2, 3].mapped(|side| sides[side][number % LANES]))
    }

    /// Readies them for [`select`](Self::select).
    pub(in crate::frame) fn seal(&mut self) {
        self.unions.clear();
        self.unions.resize(self.groups.len().div_ceil(LANES), Group::EMPTY);
        dispatch!(Supported::current(), simd => for (number, group) in self.groups.iter().enumerate() {
            let [a, b, c, d] = group.load(simd);
            let union = Patch([a.reduce_min(), b.reduce_min(), c.reduce_max(), d.reduce_max()]);
            self.unions[number / LANES].set(number % LANES, union);
        });
    }

    /// Gives `found` the numbers, counted from `origin`, of those in a range that meet a region.
    pub(in crate::frame) fn select(
        &self,
        range: Range<usize>,
        region: Patch,
        origin: usize,
        found: &mut Vec<u32>,
    ) {
        // The lanes of a vector that starts at `first`, and whose lanes are `step` wide, that meet the range.
        let within = |first: usize, step: usize| {
            let lanes = |count: usize| !(u64::MAX << count.min(LANES));
            lanes((range.end - first).div_ceil(step))
                & !lanes(range.start.saturating_sub(first) / step)
        };
        found.clear();
        dispatch!(Supported::current(), simd => {
            for first in (range.start / (LANES * LANES) * (LANES * LANES)..range.end).step_by(LANES * LANES) {
                let unions = &self.unions[first / (LANES * LANES)];
                for group in bits(unions.meeting(simd, region) & within(first, LANES)) {
                    let first = first + group * LANES;
                    let lanes = self.groups[first / LANES].meeting(simd, region) & within(first, 1);
                    for lane in bits(lanes) {
                        found.push((first + lane - origin) as u32);
                    }
                }
            }
        });
    }
}

/// The places of a word's set bits.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(place)
        },
    )
}
