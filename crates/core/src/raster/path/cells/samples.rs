//! Adding whole windings at points: a pixel's centre, or sixteen samples within it.
//!
//! Signed areas are wrong where an outline overlaps itself within a pixel. Samples tell which
//! windings the pixel has, and if those are only two, its area then gives their exact shares.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i16x16, i32x8};

use super::areas::ROWS;
use super::sweep::Winding;
use super::{Band, Column, FIRST, FULL, TILE};
use crate::raster::path::edges::{Edges, LANES};
use crate::simd::Lanes;

const SAMPLES: usize = 16;

/// A sample's winding is a byte. Each of these columns has four of them for each row.
pub(super) const COLUMNS: usize = SAMPLES / 4;

/// For each sample down a band, and a vector more: its `x` in its pixel, its `y`, and its byte.
/// Those at the corners see any straight side, however little it cuts off.
static PATTERN: [[f32; SAMPLES * TILE + LANES]; 3] = {
    const EDGE: f32 = 1.0 / 2048.0;
    const ACROSS: [u8; SAMPLES] = [0, 15, 8, 4, 12, 6, 10, 2, 13, 5, 9, 3, 11, 7, 0, 15];
    const fn position(number: usize) -> f32 {
        match number {
            0 => EDGE,
            15 => 1.0 - EDGE,
            _ => (number as f32 + 0.5) / SAMPLES as f32,
        }
    }
    let (mut pattern, mut at) = ([[0.0; _]; 3], 0);
    while at < pattern[0].len() {
        let (row, sample) = (at / SAMPLES, at % SAMPLES);
        pattern[0][at] = position(ACROSS[sample] as usize);
        pattern[1][at] = row as f32 + position(sample);
        pattern[2][at] = (sample / 4 * size_of::<Column>() + row % TILE * 4 + sample % 4) as f32;
        at += 1;
    }
    pattern
};

impl Band<'_> {
    /// Adds a winding from the first point that is not left of a line, in each row of points that it crosses.
    #[inline(always)]
    pub(super) fn add_samples<S: Lanes>(&mut self, simd: S, edges: &Edges<'_>) {
        let [origin, top] = self.corner;
        self.for_each_line(
            simd,
            edges,
            #[inline(always)]
            |lines| {
                let ([x, y], [end, end_y]) = (lines.left, lines.right);
                let (upper, lower) = (y.min(end_y) - top, (y.max(end_y) - top).min(TILE as f32));
                let (x, end) = (y.simd_lt(end_y).select(x, end), y.simd_lt(end_y).select(end, x));
                [x, end - x, upper, lower, lines.height, lines.sign]
            },
            #[inline(always)]
            |band, [x, run, upper, lower, height, sign], [first, last]| {
                // The columns of points on some rows, and what the line adds there. Dividing last
                // is exact for a point that lies on the line.
                macro_rules! crossings {
                    ($across:expr, $down:expr) => {{
                        let down = $down;
                        let column = ((down - upper) * run / height + x - $across).ceil() - origin;
                        let crosses = down.simd_ge(upper) & down.simd_lt(lower);
                        (
                            column.max(first as f32).min((last + 1) as f32),
                            crosses
                                .select(i32x8::splat(simd, sign as i32), i32x8::splat(simd, 0))
                                .to_array(),
                        )
                    }};
                }
                if band.samples.is_empty() {
                    let (columns, signs) = crossings!(0.5, f32x8::load_array(simd, ROWS) + 0.5);
                    let columns = columns.to_int::<i32x8<S>>().to_array();
                    for row in 0..TILE {
                        let cell = &mut band.areas[columns[row] as usize + FIRST - 1].0[row];
                        *cell = cell.wrapping_add(signs[row] * FULL);
                    }
                    return;
                }
                let bytes = bytes_of(&mut band.samples[FIRST - 1..]);
                let mut at = (upper.max(0.0) * SAMPLES as f32) as usize;
                while (at as f32) < lower * SAMPLES as f32 {
                    macro_rules! pattern {
                        ($part:literal) => {
                            f32x8::from_slice(simd, &PATTERN[$part][at..][..LANES])
                        };
                    }
                    let (columns, signs) = crossings!(pattern!(0), pattern!(1));
                    let places: i32x8<S> =
                        (columns * size_of::<[Column; COLUMNS]>() as f32 + pattern!(2)).to_int();
                    for (place, sign) in places.to_array().into_iter().zip(signs) {
                        let winding = &mut bytes[place as u32 as usize];
                        *winding = winding.wrapping_add(sign as u8);
                    }
                    at += LANES;
                }
            },
        );
    }
}

#[inline(always)]
#[allow(unsafe_code, reason = "a `Column` is plain integers")]
fn bytes_of(columns: &mut [[Column; COLUMNS]]) -> &mut [u8] {
    // SAFETY: a column has no padding, and any bytes make one.
    unsafe { core::slice::from_raw_parts_mut(columns.as_mut_ptr().cast(), size_of_val(columns)) }
}

/// The windings at the samples of one column of pixels.
#[derive(Clone, Copy)]
pub(super) struct Windings<S: Lanes>([i8x32<S>; COLUMNS]);

impl<S: Lanes> Windings<S> {
    #[inline(always)]
    pub(super) fn zero(simd: S) -> Self {
        Self([i8x32::splat(simd, 0); _])
    }

    /// Goes on by a column, and clears it.
    #[inline(always)]
    pub(super) fn take(&mut self, columns: &mut [Column; COLUMNS]) {
        for (sums, column) in self.0.iter_mut().zip(columns) {
            *sums +=
                i32x8::load_array(sums.simd, core::mem::take(&mut column.0)).bitcast::<i8x32<S>>();
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, columns: &mut [Column; COLUMNS]) {
        for (sums, column) in self.0.iter().zip(columns) {
            column.0 = sums.bitcast::<i32x8<S>>().to_array();
        }
    }

    /// Coverage from 0 to [`FULL`], for pixels of these signed areas.
    #[inline(always)]
    pub(super) fn coverage(&self, areas: i32x8<S>, rule: Winding) -> i32x8<S> {
        const EACH: i32 = FULL / SAMPLES as i32;
        let (simd, mut totals) = (areas.simd, Self::zero(areas.simd).0);
        let bits = i8x32::splat(simd, if rule == Winding::Odd { 1 } else { -1 });
        for windings in self.0 {
            totals[0] += windings;
            totals[1] +=
                (windings & bits).simd_eq(0).select(i8x32::splat(simd, 0), i8x32::splat(simd, 1));
        }
        macro_rules! per_pixel {
            ($bytes:expr) => {{
                let pairs: i16x16<S> = $bytes.pairwise_widening_add();
                let sums: i32x8<S> = pairs.pairwise_widening_add();
                sums << EACH.ilog2()
            }};
        }
        let (sampled_area, inside) = (per_pixel!(totals[0]).abs(), per_pixel!(totals[1]));
        let float = |value: i32x8<S>| value.to_float::<f32x8<S>>();
        let area = areas.abs().min(128 * FULL);
        let share: i32x8<S> =
            (float(area) * float(inside) / float(sampled_area.max(EACH))).to_int();
        let share = share.max(inside - 2 * EACH).min(inside + 2 * EACH).min(FULL);
        let is_one_sided = sampled_area.simd_gt(inside) & inside.simd_lt(FULL) & inside.simd_gt(0);
        // A byte cannot count so many windings.
        let is_plain = rule.fold(sampled_area).simd_eq(inside) | area.simd_gt(100 * FULL);
        is_plain.select(rule.fold(areas), is_one_sided.select(share, inside))
    }
}
