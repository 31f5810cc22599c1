//! Accumulating the exact signed area under straight edges into a band of cells, in integers.
//!
//! What an edge adds to a pixel follows from the edge and the pixel alone, and never from the band.

#![allow(unsafe_code, reason = "unchecked cells and float conversions")]

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::cells::{Band, FULL_BITS, GROUP};
use crate::few::Few;
use crate::geometry::Stepper;
use crate::simd::{Lanes, Supported};

/// Corners snap to this power of two in a pixel.
pub(crate) const FINE_BITS: u32 = 10;
const ONE: i32 = 1 << FINE_BITS;

/// The bits in the fraction of a slope across, and of one down.
const ACROSS_BITS: u32 = 30;
const DOWN_BITS: u32 = 20;

/// A fixed-point position, counted from the band's corner. No two are 2^31 apart.
pub(crate) type Fine = [i32; 2];

/// A straight part of an outline.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) upper: Fine,
    pub(crate) lower: Fine,
    /// What the edge adds to the winding on its right: 1 or -1.
    pub(crate) sign: i32,
}

impl Edge {
    /// Its slope across, the low bits that distances drop so that its slope down keeps enough, and
    /// that slope. Float quotients are as exact as these need, and take a fraction of the time.
    #[inline(always)]
    fn slopes(&self) -> (i64, u32, i64) {
        let (run, rise) = (self.lower[0] - self.upper[0], (self.lower[1] - self.upper[1]).max(1));
        let across = f64::from(run) * f64::from(1 << ACROSS_BITS) / f64::from(rise);
        let coarseness = if run.abs() >> 8 < rise { 0 } else { (run.abs() / rise).ilog2() - 8 };
        // An edge that is all but vertical leaves only a sliver in a second column.
        let down = rise as f32 * (1_i64 << (DOWN_BITS + coarseness)) as f32
            / run.abs().max(rise >> FINE_BITS | 1) as f32;
        // SAFETY: both slopes are finite, and less than 2^62.
        unsafe { (across.to_int_unchecked(), coarseness, down.to_int_unchecked()) }
    }
}

impl Band<'_> {
    /// Adds edges to the outline's cells or, with `plane` 1, to the inner one's.
    pub(crate) fn add_areas(&mut self, plane: usize, edges: &[Edge]) {
        dispatch!(Supported::current(), simd => self.add_each(simd, plane, edges));
    }

    #[inline(always)]
    fn add_each<S: Lanes>(&mut self, simd: S, plane: usize, edges: &[Edge]) {
        let (stride, width) = (self.planes * self.groups * GROUP, self.fine_width());
        assert!(
            plane < self.planes && (width >> FINE_BITS) as usize + GROUP <= self.groups * GROUP
        );
        let cells = &mut self.cells.as_flattened_mut()[..self.marks.len() * stride]
            [plane * self.groups * GROUP..];
        let mut rows = Rows { cells, marks: self.marks, stride };
        for edge @ &Edge { upper, lower, sign } in edges {
            // The sides of rectangles need no slopes.
            if upper[0] == lower[0] && (upper[0] as u32) < width as u32 {
                let (column, start) =
                    ((upper[0] >> FINE_BITS) as usize, 2 * (upper[0] & (ONE - 1)));
                let marked = 1 << (column / GROUP) | 1 << ((column + 1) / GROUP);
                rows.along(
                    edge,
                    0,
                    #[inline(always)]
                    |cells, marks, _, height| {
                        let cells = &mut cells[column..column + 2];
                        add(&mut cells[0], height * sign * (2 * ONE - start));
                        add(&mut cells[1], height * sign * start);
                        *marks |= marked;
                    },
                );
                continue;
            }
            let (across, coarseness, down) = edge.slopes();
            if (lower[0] - upper[0]).abs() > lower[1] - upper[1] {
                rows.along(
                    edge,
                    across,
                    #[inline(always)]
                    |cells, marks, [left, right], height| {
                        if left < width {
                            let [first, last] = [left, right + ONE]
                                .mapped(|x| (x.max(0).min(width - 1) >> FINE_BITS) as usize);
                            let cells =
                                &mut cells[first..][..(last - first) / GROUP * GROUP + GROUP];
                            let sides =
                                [((first as i32) << FINE_BITS) - left, right - left, width - left];
                            in_many_columns(
                                simd,
                                cells,
                                sides,
                                [height, down as i32, sign],
                                coarseness,
                            );
                            *marks |= (2 << (last / GROUP)) - (1 << (first / GROUP));
                        }
                    },
                );
                continue;
            }
            let down = down * i64::from(sign);
            rows.along(
                edge,
                across,
                #[inline(always)]
                |cells, marks, ends @ [left, _], height| {
                    let (areas, column) =
                        (in_two_columns(ends, height * sign, down), left >> FINE_BITS);
                    if (left as u32) < width as u32 {
                        // SAFETY: a row has a group of cells beyond the width.
                        let cells = unsafe {
                            cells.get_unchecked_mut(column as usize..column as usize + 3)
                        };
                        cells.iter_mut().zip(areas).for_each(|(cell, area)| add(cell, area));
                        *marks |=
                            1 << (column as usize / GROUP) | 1 << ((column as usize + 2) / GROUP);
                    } else if left < 0 {
                        (column..).zip(areas).for_each(|(column, area)| {
                            add(&mut cells[column.max(0) as usize], area)
                        });
                        *marks |= 1;
                    }
                },
            );
        }
    }

    /// Adds a whole winding from the first centre that is not left of an edge, in each row whose
    /// centre it crosses.
    pub(crate) fn add_crossings(&mut self, plane: usize, edges: &[Edge]) {
        let (stride, width) = (self.planes * self.groups * GROUP, self.fine_width() >> FINE_BITS);
        let cells = self.cells[plane * self.groups..].as_flattened_mut();
        let (one, height) = (i64::from(ONE), self.marks.len() as i64);
        let row_at = |y: i64| ((y + one / 2 - 1) >> FINE_BITS).clamp(0, height);
        for &Edge { upper, lower, sign } in edges {
            let [[x, top], [end, bottom]] = [upper, lower].mapped(|at| at.mapped(i64::from));
            let (rows, run, rise) = (row_at(top)..row_at(bottom), end - x, bottom - top);
            let start = i128::from((x + one / 2) * rise)
                + i128::from((rows.start * one + one / 2 - top) * run);
            let mut columns = Stepper::new(start - 1, run * one, rise * one);
            for row in rows.start as usize..rows.end as usize {
                let column = columns.next().clamp(0, width.into()) as usize;
                add(&mut cells[row * stride + column], sign << FULL_BITS);
                self.marks[row] |= 1 << (column / GROUP);
            }
        }
    }

    /// The width in fixed point, rounded up to whole groups.
    #[inline(always)]
    fn fine_width(&self) -> i32 {
        (self.width.next_multiple_of(GROUP) as i32) << FINE_BITS
    }
}

/// One outline's cells, which extend into the last row that has marks.
struct Rows<'a> {
    cells: &'a mut [i32],
    marks: &'a mut [u64],
    stride: usize,
}

impl Rows<'_> {
    /// Gives `each` the cells and the marks of each row that an edge crosses, its left and right
    /// there, and its height.
    #[inline(always)]
    fn along(
        &mut self,
        &Edge { upper, lower, .. }: &Edge,
        slope: i64,
        mut each: impl FnMut(&mut [i32], &mut u64, [i32; 2], i32),
    ) {
        assert!(self.marks.len() * self.stride <= self.cells.len() + self.stride);
        let (top, bottom) = (upper[1].max(0), lower[1].min((self.marks.len() as i32) << FINE_BITS));
        let mut exact = (i64::from(upper[0]) << ACROSS_BITS)
            + (1 << (ACROSS_BITS - 1))
            + i64::from(top - upper[1]) * slope;
        let (mut x, mut row, mut left_in_row, mut rest) = (
            (exact >> ACROSS_BITS) as i32,
            (top >> FINE_BITS) as usize,
            ONE - (top & (ONE - 1)),
            bottom - top,
        );
        while rest > 0 {
            let height = left_in_row.min(rest);
            exact += i64::from(height) * slope;
            let next = (exact >> ACROSS_BITS) as i32;
            // SAFETY: the row is above `bottom`, and so one of the marks'.
            let (cells, marks) = unsafe {
                (
                    self.cells.get_unchecked_mut(row * self.stride..),
                    self.marks.get_unchecked_mut(row),
                )
            };
            each(cells, marks, [x.min(next), x.max(next)], height);
            (x, row, left_in_row, rest) = (next, row + 1, ONE, rest - height);
        }
    }
}

/// What a steep piece of an edge, within one row, adds to its first cell and the next two. It is
/// a trapezium in the first column, but for the triangle that lies in the second.
#[inline(always)]
fn in_two_columns([left, right]: [i32; 2], height: i32, down: i64) -> [i32; 3] {
    let side = (left | (ONE - 1)) + 1;
    let beyond = i64::from((right - side).max(0));
    let triangle = ((beyond * beyond * down) >> DOWN_BITS) as i32;
    let first = height * ((side - left) + (side - right)) + triangle;
    [first, height * 2 * ONE - first - triangle, triangle]
}

/// Adds a piece of an edge that lies within one row. From its left end, the first cell begins at
/// `start`, it ends at `end`, and the band at `limit`.
#[inline(always)]
fn in_many_columns<S: Lanes>(
    simd: S,
    cells: &mut [i32],
    [start, end, limit]: [i32; 3],
    [height, down, sign]: [i32; 3],
    coarseness: u32,
) {
    let splat = |value: i32| i32x8::splat(simd, value);
    let (mut lefts, mut before) =
        (i32x8::from_fn(simd, |lane| lane as i32 * ONE) + start, splat(0));
    for cells in cells.as_chunks_mut::<GROUP>().0 {
        // At a side of each pixel: how far the piece has come, and how much of its height.
        macro_rules! reached {
            ($sides:expr) => {{
                let across = $sides.max(0).min(end);
                (
                    across,
                    $sides.simd_gt(end).select(
                        splat(height),
                        (((across >> coarseness) * down) >> DOWN_BITS).min(height),
                    ),
                )
            }};
        }
        let ((entered, above), (left, below)) = (reached!(lefts), reached!(lefts + ONE));
        let areas = ((below << (FINE_BITS + 1))
            - (below - above) * (entered + left - lefts - lefts))
            * sign;
        let added = lefts.simd_lt(limit).select(areas - before.slide::<7>(areas), splat(0));
        *cells = (i32x8::load_array(simd, *cells) + added).to_array();
        (lefts, before) = (lefts + GROUP as i32 * ONE, areas);
    }
}

#[inline(always)]
fn add(cell: &mut i32, area: i32) {
    *cell = cell.wrapping_add(area);
}
