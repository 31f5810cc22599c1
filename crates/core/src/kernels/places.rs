//! The pixels that triangles cover, listed one after another so that vectors are always full.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::lanes::Lanes;
use super::level::Supported;
use super::sample::{CHUNK, Chunk, WIDEST};
use crate::{Point, Rect};

/// The triangles that are set up at a time.
pub(crate) const TRIANGLES: usize = if cfg!(target_os = "none") { 2 } else { 8 };

/// A value for each of them.
pub(crate) type Each<T> = [T; TRIANGLES];

/// Some of them, as a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Chosen(pub(crate) u32);

impl Iterator for Chosen {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % TRIANGLES);
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

/// One side of each triangle. In row `n` of its box, the first column that is not left of the side
/// is the whole part of `(start + n * step) * scale`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides {
    pub(crate) start: Each<f32>,
    pub(crate) step: Each<f32>,
    pub(crate) scale: Each<f32>,
    /// 0 if rows begin at it, and otherwise [`FAR`](Self::FAR).
    pub(crate) unless_left: Each<f32>,
    /// The same, if rows end at it.
    pub(crate) unless_right: Each<f32>,
}

impl Sides {
    pub(crate) const FAR: f32 = (1 << 25) as f32;

    /// The most pixels in a box with a margin of one, for which floats give those columns exactly.
    pub(crate) const LARGEST_BOX: i32 = 8192;
}

/// Empties a list that has no more room.
pub(crate) type Drain<'a> = &'a mut dyn FnMut(&mut Places);

/// Up to a chunk of visible pixels.
pub(crate) struct Places {
    /// The column in the low half and the row in the high one, counted from `corner`.
    pub(super) packed: Chunk<u32>,
    count: usize,
    /// The target's first pixel.
    pub(super) corner: Point,
    /// From here on the pixels are those of the `fresh` triangles, in order, each up to its end.
    settled: usize,
    fresh: Chosen,
    ends: Each<u16>,
}

impl Places {
    #[inline(always)]
    pub(crate) fn new(corner: Point) -> Self {
        let (packed, fresh, ends) = Default::default();
        Self { packed, count: 0, corner, settled: 0, fresh, ends }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn clear(&mut self) {
        (self.count, self.settled) = (0, 0);
    }

    /// Each pixel's place in the frame.
    #[inline]
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        let point = |&place: &u32| Point::new((place & 0xffff) as i32, (place >> 16) as i32);
        self.packed[..self.count].iter().map(point).map(|point| point + self.corner)
    }

    /// Each triangle that has added pixels since this was last asked, and where they are in the list.
    #[inline(always)]
    pub(super) fn take_fresh(&mut self) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let (mut end, ends) = (core::mem::replace(&mut self.settled, self.count), self.ends);
        core::mem::take(&mut self.fresh).map(move |triangle| {
            let start = core::mem::replace(&mut end, ends[triangle].into());
            (triangle, start..end)
        })
    }

    /// Notes that the latest pixels are a triangle's.
    #[inline(always)]
    fn credit(&mut self, triangle: usize) {
        self.fresh.0 |= 1 << triangle;
        self.ends[triangle] = self.count as u16;
    }

    #[inline(always)]
    fn pack(&self, x: i32, y: i32) -> i32 {
        x.wrapping_sub(self.corner.x).wrapping_add(y.wrapping_sub(self.corner.y) << 16)
    }

    /// Adds some visible columns of a triangle's row.
    #[inline(always)]
    pub(crate) fn add_row(&mut self, triangle: usize, y: i32, columns: Range<i32>, drain: Drain) {
        self.add_run(triangle, self.pack(columns.start, y) as u32, columns.len(), drain);
    }

    #[inline(always)]
    fn add_run(&mut self, triangle: usize, mut first: u32, mut len: usize, drain: Drain) {
        loop {
            let taken = len.min(CHUNK - self.count);
            let room = self.packed[self.count..].as_chunks_mut::<WIDEST>().0;
            let mut next: [u32; WIDEST] = core::array::from_fn(|at| first.wrapping_add(at as u32));
            for places in &mut room[..taken.div_ceil(WIDEST)] {
                *places = next;
                next.iter_mut().for_each(|place| *place = place.wrapping_add(WIDEST as u32));
            }
            self.count += taken;
            self.credit(triangle);
            if taken == len {
                return;
            }
            (first, len) = (first + taken as u32, len - taken);
            drain(self);
        }
    }

    /// Adds what is `visible` of some triangles whose boxes are within [`Sides::LARGEST_BOX`].
    /// `boxes` has their left, top, right and bottom.
    pub(crate) fn add_small(
        &mut self,
        triangles: Chosen,
        (sides, boxes): (&[Sides; 3], &[Each<i32>; 4]),
        visible: Rect,
        drain: Drain,
    ) {
        dispatch!(Supported::current(), simd => for triangle in triangles {
            self.trace(simd, triangle, (sides, boxes), visible, drain);
        });
    }

    /// Eight rows at a time, with no branch for a row if all are short: their lengths are unforeseeable.
    #[inline(always)]
    fn trace<S: Lanes>(
        &mut self,
        simd: S,
        triangle: usize,
        (sides, boxes): (&[Sides; 3], &[Each<i32>; 4]),
        visible: Rect,
        drain: Drain,
    ) {
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|edge| boxes[edge][triangle]);
        let first_column = f32x8::splat(simd, (visible.left().max(left) - left) as f32);
        let end_column = f32x8::splat(simd, (visible.right().min(right) - left) as f32);
        let (mut row, end) = (visible.top().max(top) - top, visible.bottom().min(bottom) - top);
        let lanes = i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        while row < end {
            let rows = lanes + row;
            let (mut starts, mut ends) = (first_column, end_column);
            for side in sides {
                let steps = rows.to_float::<f32x8<S>>() * side.step[triangle];
                let columns = (steps + side.start[triangle]) * side.scale[triangle];
                starts = starts.max(columns - side.unless_left[triangle]);
                ends = ends.min(columns + side.unless_right[triangle]);
            }
            let starts: i32x8<S> = starts.to_int();
            let lens = (ends.to_int::<i32x8<S>>() - starts).max(0) & ((rows - end) >> 31);
            let firsts = (starts + (rows << 16) + self.pack(left, top)).to_array();
            let are_short = const { CHUNK >= 256 } && lens.simd_le(8).all_true();
            let lens = lens.to_array();
            if are_short {
                if self.count > CHUNK - 64 {
                    drain(self);
                }
                let mut count = self.count;
                for (first, len) in firsts.into_iter().zip(lens) {
                    // The remainder changes nothing, but spares a check.
                    self.packed.store::<S, _>(
                        count % CHUNK,
                        (lanes + first).bitcast::<fearless_simd::u32x8<S>>(),
                    );
                    count += len as usize;
                }
                self.count = count;
                self.credit(triangle);
            } else {
                for (&first, &len) in firsts.iter().zip(&lens).take((end - row) as usize) {
                    self.add_run(triangle, first as u32, len as usize, drain);
                }
            }
            row += 8;
        }
    }
}
