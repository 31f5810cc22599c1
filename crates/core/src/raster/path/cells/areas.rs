//! Adding the exact signed area under lines, to all the rows of a band at once.
//!
//! A line is measured by its height from its left end. Each row has a range of that, and the line
//! has reached some height at each side of a pixel. What it reached before the pixel covers all of
//! it, and what it gains within the pixel covers a trapezium.

#![allow(unsafe_code, reason = "columns are clamped to the band beforehand")]

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::select::{Crossings, tiles_between};
use super::{Band, Column, FIRST, FULL, TILE};
use crate::raster::path::edges::{LANES, Sealed};
use crate::simd::{Clamp, IS_SMALL, Lanes};

pub(super) const ROWS: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Where each row begins and ends on an edge. The top row begins at `start`, and `direction` is 1
/// if the edge goes down to the right, or else -1.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn row_ranges<S: Lanes>(
    rows: f32x8<S>,
    [start, direction, height]: [f32x8<S>; 3],
) -> [f32x8<S>; 2] {
    let starts = rows * direction + start;
    [starts.clamped(0.0, height), (starts + 1.0).clamped(0.0, height)]
}

/// Turns each pixel's area into its cell: the difference from the area before it.
pub(super) struct Differences<S: Lanes> {
    before: i32x8<S>,
    scale: f32x8<S>,
}

impl<S: Lanes> Differences<S> {
    /// Areas are counted from `zero`. They are scaled by a power of two, so that those of a closed
    /// outline cancel exactly.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn new(zero: f32x8<S>, scale: f32x8<S>) -> Self {
        Self { before: (zero * scale).to_int(), scale }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn next(&mut self, area: f32x8<S>) -> i32x8<S> {
        let area: i32x8<S> = (area * self.scale).to_int();
        area - core::mem::replace(&mut self.before, area)
    }
}

/// A line, or one in each lane, as its areas need it.
#[derive(Clone, Copy)]
pub(super) struct Slant<T> {
    /// Where the band's top row begins on it, and 1 or -1, as for [`row_ranges`].
    pub(super) start: T,
    pub(super) direction: T,
    pub(super) height: T,
    /// The left side of its first column, counted from its left end.
    pub(super) side: T,
    /// Its height over its width, and half the inverse.
    pub(super) rise: T,
    pub(super) half_slope: T,
    /// [`FULL`], with the sign of its winding.
    pub(super) scale: T,
}

impl<T: Copy> Slant<T> {
    #[inline(always)]
    pub(super) fn to_array(self) -> [T; 7] {
        [self.start, self.direction, self.height, self.side, self.rise, self.half_slope, self.scale]
    }

    #[inline(always)]
    pub(super) fn from_array(
        [start, direction, height, side, rise, half_slope, scale]: [T; 7],
    ) -> Self {
        Self { start, direction, height, side, rise, half_slope, scale }
    }
}

impl<S: Lanes> Slant<f32x8<S>> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn new(lines: &Crossings<S>, [origin, top]: [f32; 2]) -> Self {
        let ([x, y], [end, end_y]) = (lines.left, lines.right);
        let direction = f32x8::splat(x.simd, 1.0).copysign(end_y - y);
        Self {
            start: (-y + (top + 0.5)) * direction - 0.5,
            direction,
            height: lines.height,
            side: lines.first.to_float::<f32x8<S>>() + origin - x,
            rise: lines.height / (end - x).max(1.0 / 4096.0),
            half_slope: lines.slope * 0.5,
            scale: lines.sign * FULL as f32,
        }
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, line: [f32; 7]) -> Self {
        let [a, b, c, d, e, f, g] = line;
        let splat = |value: f32| f32x8::splat(simd, value);
        Self::from_array([splat(a), splat(b), splat(c), splat(d), splat(e), splat(f), splat(g)])
    }
}

/// Goes along a line a column at a time, with one of its rows in each lane.
pub(super) struct Stepper<S: Lanes> {
    line: Slant<f32x8<S>>,
    /// The heights at which the row begins and ends.
    pub(super) range: [f32x8<S>; 2],
    /// The latest side of a pixel, and the height reached there.
    pub(super) side: f32x8<S>,
    pub(super) reached: f32x8<S>,
    cells: Differences<S>,
}

impl<S: Lanes> Stepper<S> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn new(line: Slant<f32x8<S>>, rows: f32x8<S>) -> Self {
        let range @ [low, high] = row_ranges(rows, [line.start, line.direction, line.height]);
        let reached = (line.side * line.rise).clamped(low, high);
        Self { line, range, side: line.side, reached, cells: Differences::new(low, line.scale) }
    }

    /// What the next column's cells gain.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn step(&mut self) -> i32x8<S> {
        self.side += 1.0;
        let (before, after) =
            (self.reached, (self.side * self.line.rise).clamped(self.range[0], self.range[1]));
        self.reached = after;
        self.cells
            .next(before + (after - before) * (self.side - (before + after) * self.line.half_slope))
    }

    /// What the cells after the line's last column gain.
    #[inline(always)]
    pub(super) fn finish(&mut self) -> i32x8<S> {
        self.cells.next(self.range[1])
    }
}

impl Column {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn add<S: Lanes>(&mut self, areas: i32x8<S>) {
        self.0 = (i32x8::load_array(areas.simd, self.0) + areas).to_array();
    }
}

impl Band<'_> {
    #[inline(always)]
    pub(super) fn add_areas<S: Lanes>(&mut self, simd: S, edges: &Sealed<'_>) {
        self.for_each_line(
            simd,
            edges,
            #[inline(always)]
            |band, lines, shows| {
                let slants = Slant::new(lines, band.corner);
                band.add_short_lines(lines, slants, shows);
                slants.to_array()
            },
            #[inline(always)]
            |band, line, [first, last]| {
                let mut stepper =
                    Stepper::new(Slant::splat(simd, line), f32x8::load_array(simd, ROWS));
                let mut at = first + FIRST - 1;
                // SAFETY: for a line that shows, `last` is at most the width, and the margin has two columns more.
                let mut add =
                    |at: usize, areas| unsafe { band.areas.get_unchecked_mut(at) }.add(areas);
                // Two columns at a time, so that most short lines take the same branches.
                loop {
                    add(at, stepper.step());
                    add(at + 1, stepper.step());
                    at += 2;
                    if at >= last + FIRST {
                        break;
                    }
                }
                add(at, stepper.finish());
            },
        );
    }

    /// Lines within two rows and two columns would leave most lanes idle. If there are several,
    /// each takes a lane instead, with the same arithmetic.
    #[inline(always)]
    fn add_short_lines<S: Lanes>(
        &mut self,
        lines: &Crossings<S>,
        slants: Slant<f32x8<S>>,
        shows: &mut u64,
    ) {
        let rows = lines.rows[0].clamped(0.0, (TILE - 2) as f32).to_int::<i32x8<S>>();
        let tops = rows.to_float::<f32x8<S>>();
        let mut short = *shows
            & (lines.rows[1].simd_le(tops + 2.0) & (lines.last - lines.first).simd_lt(2))
                .to_bitmask();
        if IS_SMALL || short.count_ones() < 3 {
            return;
        }
        *shows &= !short;
        let mut gains = [[[0; LANES]; 3]; 2];
        for (gains, rows) in gains.iter_mut().zip([tops, tops + 1.0]) {
            let mut stepper = Stepper::new(slants, rows);
            *gains =
                [stepper.step().to_array(), stepper.step().to_array(), stepper.finish().to_array()];
        }
        let (firsts, rows, mut marks) = (lines.first.to_array(), rows.to_array(), 0);
        while short != 0 {
            let lane = short.trailing_zeros() as usize % LANES;
            let (first, row) = (firsts[lane] as u32 as usize, rows[lane] as u32 as usize);
            for (below, gains) in gains.iter().enumerate() {
                for (column, gains) in gains.iter().enumerate() {
                    // SAFETY: for a line that shows, `first` is at most the width, and `row` is not the last.
                    let cell = unsafe {
                        self.areas
                            .get_unchecked_mut(first + FIRST - 1 + column)
                            .0
                            .get_unchecked_mut(row + below)
                    };
                    *cell = cell.wrapping_add(gains[lane]);
                }
            }
            marks |= tiles_between(first, first + 1);
            short &= short - 1;
        }
        *self.marks |= marks;
    }
}
