//! Choosing the lines that cross a band, and the columns in which they do, a vector at a time.

#![allow(unsafe_code, reason = "lanes are read only where they were written")]

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::{Band, TILE};
use crate::few::Few;
use crate::raster::path::edges::{LANES, Lines, Sealed};
use crate::simd::{Clamp, IS_SMALL, Lanes, spare};

/// More than the error of a position on a line. Columns beyond a line's true ends gain nothing
/// from it, so a few too many do no harm, but a band that stopped short would round otherwise.
const SLACK: f32 = 1.0 / 128.0;

/// The vectors of lines that are set up before any is added.
const BATCH: usize = if IS_SMALL { 2 } else { 6 };

/// Of more vectors, the lines that cross a band are first gathered.
const FEW: usize = 2;

/// Lines that may cross a band, each from its left end.
pub(super) struct Crossings<S: Lanes> {
    pub(super) left: [f32x8<S>; 2],
    pub(super) right: [f32x8<S>; 2],
    /// 1 or -1: what it adds to the winding.
    pub(super) sign: f32x8<S>,
    pub(super) height: f32x8<S>,
    /// The width over the height.
    pub(super) slope: f32x8<S>,
    /// The first column, counted from the band's `left`.
    pub(super) first: i32x8<S>,
    pub(super) last: i32x8<S>,
    /// Where it enters the band and where it leaves, counted from the band's top.
    pub(super) rows: [f32x8<S>; 2],
}

impl Band<'_> {
    /// Which of some lines may cross the band, where they enter its rows, and where they leave.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn meets<S: Lanes>(&self, [x0, y0, x1, y1]: [f32x8<S>; 4]) -> (mask32x8<S>, [f32x8<S>; 2]) {
        let [left, top, right, bottom] = self.bounds();
        let (upper, lower) = (y0.lesser(y1).greater(top), y0.greater(y1).lesser(bottom));
        let is_beside = x0.lesser(x1).simd_lt(right) & x0.greater(x1).simd_ge(left);
        (upper.simd_lt(lower) & is_beside, [upper, lower])
    }

    /// The left, top, right and bottom of where lines count.
    #[inline(always)]
    fn bounds(&self) -> [f32; 4] {
        let [origin, top] = self.corner;
        [origin + self.leftmost() - SLACK, top, origin + self.width as f32 + 1.0, top + TILE as f32]
    }

    /// The first column whose lines count, from `left`.
    #[inline(always)]
    fn leftmost(&self) -> f32 {
        if self.is_continued { 0.0 } else { f32::MIN }
    }

    /// Some lines, and a bit for each that does cross the band.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn crossings<S: Lanes>(&self, ends @ [x0, y0, x1, y1]: [f32x8<S>; 4]) -> (Crossings<S>, u64) {
        let ([origin, top], width, (meets, [upper, lower])) =
            (self.corner, self.width as f32, self.meets(ends));
        let is_back = x1.simd_lt(x0);
        let left = [x0.lesser(x1), is_back.select(y1, y0)];
        let right = [x0.greater(x1), is_back.select(y0, y1)];
        // Padding has no height.
        let height = (y1 - y0).abs().greater(1.0 / 1024.0);
        let slope = (right[0] - left[0]) / height;
        let (a, b, from) = ((upper - left[1]).abs(), (lower - left[1]).abs(), left[0] - origin);
        let first = (a.lesser(b) * slope + (from - SLACK)).greater(from);
        let last = a.greater(b) * slope + (from + SLACK);
        // Clamping does not remove a NaN on every CPU, so these comparisons must, or `add` is unsafe.
        let shows = meets & first.simd_lt(width + 1.0) & last.simd_ge(self.leftmost());
        let first: i32x8<S> = first.clamped(0.0, width).to_int();
        let last = first.max(last.clamped(0.0, width).to_int::<i32x8<S>>());
        let (sign, rows) =
            (f32x8::splat(x0.simd, 1.0).copysign(y1 - y0), [upper - top, lower - top]);
        (Crossings { left, right, sign, height, slope, first, last, rows }, shows.to_bitmask())
    }

    /// Marks the tiles that lines touch. For each line that crosses the band, `add` gets the `N`
    /// values that `set_up` works out, and its first and last column, counted from `left`. Those are
    /// in order, and at most the band's width. `set_up` may add some lines itself, and then clears their bits.
    #[inline(always)]
    pub(super) fn for_each_line<S: Lanes, const N: usize>(
        &mut self,
        simd: S,
        edges: &Sealed<'_>,
        set_up: impl Fn(&mut Self, &Crossings<S>, &mut u64) -> [f32x8<S>; N],
        mut add: impl FnMut(&mut Self, [f32; N], [usize; 2]),
    ) {
        let (all, mut memory) = (edges.lines, spare::<_, { 4 * (BATCH + 1) * LANES }>());
        let (mut gathered, is_few) = (Lines::new(&mut memory), all[0].len() <= FEW);
        // The vectors that are still to be gathered, of the 64 before `next`.
        let (mut pending, mut next) = (0_u64, if is_few { FEW } else { 0 });
        let mut values = [[MaybeUninit::<[f32; LANES]>::uninit(); BATCH]; N];
        let mut columns = [[MaybeUninit::<[i32; LANES]>::uninit(); BATCH]; 2];
        let mut marks = 0;
        loop {
            let vectors = if is_few {
                all
            } else {
                gathered.clear();
                while !gathered.is_full() {
                    if pending != 0 {
                        let ends =
                            load_lines(simd, all, next - 64 + pending.trailing_zeros() as usize);
                        gathered.push_lanes(ends, self.meets(ends).0);
                        pending &= pending - 1;
                    } else if next < all[0].len() {
                        (pending, next) =
                            (edges.vectors_within(simd, next, self.bounds()), next + 64);
                    } else {
                        break;
                    }
                }
                gathered.pad();
                gathered.vectors()
            };
            let mut chosen = 0_u64;
            assert!(vectors[0].len() <= BATCH);
            for at in 0..vectors[0].len() {
                let (lines, mut shows) = self.crossings(load_lines(simd, vectors, at));
                let set = set_up(self, &lines, &mut shows);
                if shows == 0 {
                    continue;
                }
                for value in 0..N {
                    values[value][at].write(set[value].to_array());
                }
                columns[0][at].write(lines.first.to_array());
                columns[1][at].write(lines.last.to_array());
                chosen |= shows << (at * LANES);
            }
            while chosen != 0 {
                let lane = chosen.trailing_zeros() as usize;
                chosen &= chosen - 1;
                let mut own = [0.0; N];
                // SAFETY: a bit is set only for a lane that has just been written.
                let [first, last] = unsafe {
                    for value in 0..N {
                        own[value] = values[value].as_ptr().cast::<f32>().add(lane).read();
                    }
                    [
                        columns[0].as_ptr().cast::<u32>().add(lane).read() as usize,
                        columns[1].as_ptr().cast::<u32>().add(lane).read() as usize,
                    ]
                };
                marks |= tiles_between(first, last);
                add(self, own, [first, last]);
            }
            if pending == 0 && next >= all[0].len() {
                break;
            }
        }
        *self.marks |= marks;
    }
}

#[inline(always)]
fn load_lines<S: Lanes>(simd: S, vectors: [&[[f32; LANES]]; 4], at: usize) -> [f32x8<S>; 4] {
    vectors.mapped(
        #[inline(always)]
        |array| f32x8::load_array(simd, array[at]),
    )
}

/// A bit for each tile that an edge in these columns changes: theirs, and the next column's.
#[inline(always)]
pub(super) fn tiles_between(first: usize, last: usize) -> u64 {
    2_u64
        .wrapping_shl((last / TILE) as u32)
        .wrapping_sub(1_u64.wrapping_shl((first.saturating_sub(1) / TILE) as u32))
}
