//! Adding the exact signed area under lines, to all the rows of a band at once.
//!
//! A line is measured by its height from its left end. Each row has a range of that, and the line
//! has reached some height at each side of a pixel. What it reached before the pixel covers all of
//! it, and what it gains within the pixel covers a trapezium.

#![allow(unsafe_code, reason = "columns are clamped to the band beforehand")]

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::{Band, Column, FIRST, FULL};
use crate::raster::path::edges::Edges;
use crate::simd::Lanes;

pub(super) const ROWS: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

/// Where each row begins and ends on an edge. The top row begins at `start`, and `direction` is 1
/// if the edge goes down to the right, or else -1.
#[inline(always)]
pub(super) fn row_ranges<S: Lanes>(simd: S, [start, direction, height]: [f32; 3]) -> [f32x8<S>; 2] {
    let starts = f32x8::load_array(simd, ROWS) * direction + start;
    [starts.max(0.0).min(height), (starts + 1.0).max(0.0).min(height)]
}

/// Turns each pixel's area into its cell: the difference from the area before it.
pub(super) struct Differences<S: Lanes> {
    before: i32x8<S>,
    scale: f32,
}

impl<S: Lanes> Differences<S> {
    /// Areas are counted from `zero`. They are scaled by a power of two, so that those of a closed
    /// outline cancel exactly.
    #[inline(always)]
    pub(super) fn new(zero: f32x8<S>, scale: f32) -> Self {
        Self { before: (zero * scale).to_int(), scale }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, column: &mut Column, area: f32x8<S>) {
        let area: i32x8<S> = (area * self.scale).to_int();
        column.0 = (i32x8::load_array(area.simd, column.0) + (area - self.before)).to_array();
        self.before = area;
    }
}

impl Band<'_> {
    #[inline(always)]
    pub(super) fn add_areas<S: Lanes>(&mut self, simd: S, edges: &Edges<'_>) {
        let [origin, top] = self.corner;
        self.for_each_line(
            simd,
            edges,
            #[inline(always)]
            |lines| {
                let ([x, y], [end, end_y]) = (lines.left, lines.right);
                let direction = f32x8::splat(simd, 1.0).copysign(end_y - y);
                let start = (-y + (top + 0.5)) * direction - 0.5;
                let side = lines.first.to_float::<f32x8<S>>() + origin - x;
                let rise = lines.height / (end - x).max(1.0 / 4096.0);
                [
                    start,
                    direction,
                    lines.height,
                    side,
                    rise,
                    lines.slope * 0.5,
                    lines.sign * FULL as f32,
                ]
            },
            #[inline(always)]
            |band, [start, direction, height, side, rise, half_slope, scale], [first, last]| {
                let [low, high] = row_ranges(simd, [start, direction, height]);
                let (mut side, mut cells) =
                    (f32x8::splat(simd, side), Differences::new(low, scale));
                let mut before = (side * rise).max(low).min(high);
                let mut at = first + FIRST - 1;
                macro_rules! add {
                    ($area:expr) => {
                        // SAFETY: `last` is at most the width, and the margin has two columns more.
                        cells.add(unsafe { band.areas.get_unchecked_mut(at) }, $area)
                    };
                }
                // Two columns at a time, so that most short lines take the same branches.
                loop {
                    for _ in 0..2 {
                        side += 1.0;
                        let after = (side * rise).max(low).min(high);
                        add!(before + (after - before) * (side - (before + after) * half_slope));
                        (before, at) = (after, at + 1);
                    }
                    if at >= last + FIRST {
                        break;
                    }
                }
                add!(high);
            },
        );
    }
}
