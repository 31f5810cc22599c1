//! Adding the area under straight edges to a band of cells, in integers.
//!
//! What an edge adds to a pixel follows from the edge and the pixel alone, and never from the band.

use crate::geometry::Stepper;
use crate::kernels::{FULL_BITS, GROUP};

/// Corners snap to this power of two in a pixel.
pub(super) const FINE_BITS: u32 = 10;
const ONE: i64 = 1 << FINE_BITS;

/// The bits in the fraction of a slope.
const SLOPE_BITS: u32 = 30;

/// A place in those fine steps, counted from the band's corner. No edge is longer than 2^32.
pub(super) type Fine = [i64; 2];

pub(super) struct Cells<'a> {
    pub(super) cells: &'a mut [i32],
    pub(super) marks: &'a mut [u64],
    /// The cells from one row to the next.
    pub(super) stride: usize,
    /// The band's width, which is whole groups, and its height.
    pub(super) size: Fine,
    /// Whether a pixel is only inside or outside, as its centre is.
    pub(super) is_hard: bool,
}

/// A float quotient is as exact as a slope needs, and takes a fraction of the time.
#[inline(always)]
fn slope(rise: i64, run: i64) -> i64 {
    (rise as f64 * (1 << SLOPE_BITS) as f64 / run as f64) as i64
}

#[inline(always)]
fn along(distance: i64, slope: i64) -> i64 {
    (distance.wrapping_mul(slope).wrapping_add(1 << (SLOPE_BITS - 1))) >> SLOPE_BITS
}

impl Cells<'_> {
    /// An edge that goes up adds a winding on its right.
    #[inline]
    pub(super) fn edge(&mut self, from: Fine, to: Fine) {
        let is_up = to[1] < from[1];
        let (upper, lower) = core::hint::select_unpredictable(is_up, (to, from), (from, to));
        let (first, end, sign) =
            (upper[1].max(0), lower[1].min(self.size[1]), 2 * i64::from(is_up) - 1);
        let (left, right) = (from[0].min(to[0]), from[0].max(to[0]));
        if first >= end || left >= self.size[0] {
            return;
        }
        if self.is_hard {
            return self.cross(upper, lower, sign);
        }
        let (run, rise) = (lower[0] - upper[0], lower[1] - upper[1]);
        let (across, down) = (slope(run, rise), slope(rise, run.abs().max(1)));
        let is_within = left >= 0 && right < self.size[0];
        // Curves are mostly made of edges that are narrower than a pixel, or steep.
        match is_within && run.abs() <= rise.max(ONE) {
            true => self.rows(
                upper,
                across,
                first..end,
                #[inline(always)]
                |cells, row, ends, height| cells.two_columns(row, ends, [height, down, sign]),
            ),
            false => self.rows(
                upper,
                across,
                first..end,
                #[inline(always)]
                |cells, row, ends, height| cells.columns(row, ends, [height, down, sign]),
            ),
        }
    }

    /// Gives `add` each row that an edge crosses between two heights, its ends there, and its height.
    #[inline(always)]
    fn rows(
        &mut self,
        upper: Fine,
        across: i64,
        heights: core::ops::Range<i64>,
        add: impl Fn(&mut Self, usize, [i64; 2], i64),
    ) {
        let (mut y, mut x) = (heights.start, upper[0] + along(heights.start - upper[1], across));
        while y < heights.end {
            let next_y = ((y | (ONE - 1)) + 1).min(heights.end);
            let next_x = upper[0] + along(next_y - upper[1], across);
            add(self, (y >> FINE_BITS) as usize, [x.min(next_x), x.max(next_x)], next_y - y);
            (x, y) = (next_x, next_y);
        }
    }

    /// [`columns`](Self::columns) without a branch, for a piece inside the band that meets at most two.
    #[inline(always)]
    fn two_columns(&mut self, row: usize, [left, right]: [i64; 2], [height, down, sign]: [i64; 3]) {
        let (column, start) = ((left >> FINE_BITS) as usize, left & (ONE - 1));
        let end = start + right - left;
        let (middle, beyond) = (end.min(ONE), (end - ONE).max(0));
        let before = core::hint::select_unpredictable(
            beyond == 0,
            height,
            along(ONE - start, down).min(height),
        );
        let (first, second) = (sign * before, sign * (height - before));
        let (spilled, last) = (first * (start + middle), second * beyond);
        let cells = &mut self.cells[row * self.stride + column..][..3];
        add(&mut cells[0], first * 2 * ONE - spilled);
        add(&mut cells[1], spilled + second * 2 * ONE - last);
        add(&mut cells[2], last);
        self.marks[row] |= 1 << (column / GROUP) | 1 << ((column + 2) / GROUP);
    }

    /// Adds a piece of an edge that lies within one row.
    #[inline(always)]
    fn columns(&mut self, row: usize, [left, right]: [i64; 2], [height, down, sign]: [i64; 3]) {
        if left >= self.size[0] {
            return;
        }
        // How much of its height it has gone through at a column's side.
        let reached = |x: i64| if x >= right { height } else { along(x - left, down).min(height) };
        let mut done = if left < 0 { reached(0) } else { 0 };
        let (first, last) = (
            (left.max(0) >> FINE_BITS) as usize,
            (right.clamp(0, self.size[0] - 1) >> FINE_BITS) as usize,
        );
        let cells = &mut self.cells[row * self.stride + first..][..last - first + 2];
        let (mut side, mut start, mut spilled) =
            ((first as i64) << FINE_BITS, left.max(0) & (ONE - 1), done * 2 * ONE);
        let Some((after, cells)) = cells.split_last_mut() else { return };
        for cell in cells {
            let (until, end) = (reached(side + ONE), (right - side).clamp(0, ONE));
            let spilling = (until - done) * (start + end);
            add(cell, sign * (spilled + (until - done) * 2 * ONE - spilling));
            (side, start, done, spilled) = (side + ONE, 0, until, spilling);
        }
        add(after, sign * spilled);
        self.marks[row] |= (!0 << (first / GROUP)) & (!0 >> (63 - (last + 1) / GROUP));
    }

    /// Adds a whole winding from the first centre that is not left of the edge, in each row whose
    /// centre it crosses.
    #[inline(never)]
    fn cross(&mut self, upper: Fine, lower: Fine, sign: i64) {
        let row_at = |y: i64| (y.clamp(0, self.size[1]) + ONE / 2 - 1) >> FINE_BITS;
        let (rows, run, rise) =
            (row_at(upper[1])..row_at(lower[1]), lower[0] - upper[0], lower[1] - upper[1]);
        let start = i128::from(upper[0] + ONE / 2) * i128::from(rise)
            + i128::from(rows.start * ONE + ONE / 2 - upper[1]) * i128::from(run);
        let mut columns = Stepper::new(start - 1, run * ONE, rise * ONE);
        for row in rows.start as usize..rows.end as usize {
            let column = columns.next().clamp(0, self.size[0] >> FINE_BITS) as usize;
            add(&mut self.cells[row * self.stride + column], sign << FULL_BITS);
            self.marks[row] |= 1 << (column / GROUP);
        }
    }
}

#[inline(always)]
fn add(cell: &mut i32, area: i64) {
    *cell = cell.wrapping_add(area as i32);
}
