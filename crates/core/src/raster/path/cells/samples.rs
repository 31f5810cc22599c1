//! Adding whole windings at sixteen samples in each pixel, besides its area.
//!
//! Signed areas are wrong where an outline overlaps itself within a pixel. Samples tell which
//! windings the pixel has, and if those are only two, its area then gives their exact shares.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x16, i8x32, i16x16, i32x4, i32x8, u8x32};

use super::areas::{ROWS, Slant, Stepper};
use super::sweep::Winding;
use super::{Band, Column, FIRST, FULL, TILE};
use crate::few::Few;
use crate::raster::path::edges::Sealed;
use crate::simd::{Clamp, Lanes};

const SAMPLES: usize = 16;

/// A sample's winding is a byte. Each of these columns has four of them for each row.
pub(super) const COLUMNS: usize = SAMPLES / 4;

/// The samples' `x` and `y`, in 128ths from the pixel's centre. Each has a sixteenth of the height
/// to itself. Those at the corners see any straight side, however little it cuts off.
const PATTERN: [[i16; SAMPLES]; 2] = [
    [-64, 64, 4, -28, 36, -12, 20, -44, 44, -20, 12, -36, 28, -4, -64, 64],
    [-64, -52, -44, -36, -28, -20, -12, -4, 4, 12, 20, 28, 36, 44, 52, 64],
];

/// The number of each sample down a band.
const NUMBERS: [[i8; 4 * TILE]; COLUMNS] = {
    let (mut numbers, mut at) = ([[0; _]; _], 0);
    while at < SAMPLES * TILE {
        numbers[at % SAMPLES / 4][at / SAMPLES * 4 + at % 4] = at as i8;
        at += 1;
    }
    numbers
};

/// Distances from a line are bytes, in which a pixel spans this much.
const SPAN: f32 = 250.0;

/// A whole number in each lane, in all four of its bytes.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn to_bytes<S: Lanes>(values: f32x8<S>) -> i8x32<S> {
    if !S::HAS_SHUFFLE {
        let bytes = values.to_int::<i32x8<S>>() & 0xff;
        let words = bytes | bytes << 8;
        return (words | words << 16).bitcast();
    }
    let lowest: u8x32<S> =
        (i32x8::load_array(values.simd, [0, 1, 2, 3, 0, 1, 2, 3]) * 0x0404_0404).bitcast();
    values.to_int::<i32x8<S>>().to_bytes().swizzle_dyn_within_blocks(lowest).bitcast()
}

/// The number of the last sample above some heights in a band. A row's first and last lie on its very sides.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn last_above<S: Lanes>(y: f32x8<S>) -> f32x8<S> {
    let row = y.clamped(0.0, TILE as f32).to_int::<i32x8<S>>().to_float::<f32x8<S>>();
    let within = ((y - row) * SAMPLES as f32 + 0.5).clamped(1.0, (SAMPLES - 1) as f32);
    let within = within.to_int::<i32x8<S>>().to_float::<f32x8<S>>();
    row * SAMPLES as f32 + y.simd_gt(row).select(within, f32x8::splat(y.simd, 0.0)) - 1.0
}

/// What a line does to a quarter of the samples of a column of pixels.
#[derive(Clone, Copy)]
struct Quarter<S: Lanes> {
    /// The distance of a pixel's centre past which each is right of the line.
    limits: i8x32<S>,
    /// What the line adds on its right, and how much of that it has added so far.
    windings: i8x32<S>,
    added: i8x32<S>,
}

impl<S: Lanes> Quarter<S> {
    /// The line runs between the samples after `from` and after `to`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn new(numbers: i8x32<S>, limits: i32, [from, to]: [i8x32<S>; 2]) -> Self {
        let (all, none) = (i8x32::splat(from.simd, -1), i8x32::splat(from.simd, 0));
        let windings =
            numbers.simd_gt(to).select(all, none) - numbers.simd_gt(from).select(all, none);
        Self { limits: i32x8::splat(from.simd, limits).bitcast(), windings, added: none }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn step(&mut self, distances: i8x32<S>, column: &mut Column) {
        self.reach(
            distances.simd_gt(self.limits).select(self.windings, i8x32::splat(distances.simd, 0)),
            column,
        );
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn reach(&mut self, windings: i8x32<S>, column: &mut Column) {
        let sums = i32x8::load_array(windings.simd, column.0).bitcast::<i8x32<S>>();
        column.0 = (sums + (windings - self.added)).bitcast::<i32x8<S>>().to_array();
        self.added = windings;
    }
}

impl Band<'_> {
    /// Adds a line's areas, and a winding from the first sample that is not left of it.
    #[inline(always)]
    pub(super) fn add_samples<S: Lanes>(&mut self, simd: S, edges: &Sealed<'_>) {
        let splat = |value: f32| f32x8::splat(simd, value);
        self.for_each_line(
            simd,
            edges,
            #[inline(always)]
            |band, lines, _| {
                let [a, b, c, d, e, f, g] = Slant::new(lines, band.corner).to_array();
                let above = [last_above(lines.rows[0]), last_above(lines.rows[1])];
                let goes_down = lines.sign.simd_gt(0.0);
                let (from, to) =
                    (goes_down.select(above[0], above[1]), goes_down.select(above[1], above[0]));
                [a, b, c, d, e, f, g, from, to, splat(SPAN) / (lines.slope + 1.0)]
            },
            #[inline(always)]
            |band, [line @ .., from, to, across], [first, last]| {
                let (line, rows) = (Slant::splat(simd, line), f32x8::load_array(simd, ROWS));
                let (mut stepper, down) = (Stepper::new(line, rows), splat(across - SPAN));
                // A point's distance is `across` times its `x`, and `down` times its height on the line.
                let of_row = (rows * line.direction + line.start + 0.5) * down - across * 0.5;
                let mut offsets = i16x16::splat(simd, 0);
                for (factor, pattern) in
                    [splat(across), down * line.direction].into_iter().zip(PATTERN)
                {
                    let factor = factor.to_int::<i32x8<S>>();
                    offsets -= (factor & 0xffff | factor << 16).bitcast::<i16x16<S>>()
                        * i16x16::load_array(simd, pattern);
                }
                let (low, high) = ((offsets - 64) >> 7).split();
                let limits: i8x16<S> = low.saturating_narrow(high);
                let limits = limits.bitcast::<i32x4<S>>().to_array();
                let ends = [to_bytes(splat(from)), to_bytes(splat(to))];
                let mut quarters = [0, 1, 2, 3].mapped(
                    #[inline(always)]
                    |at| Quarter::new(i8x32::load_array(simd, NUMBERS[at]), limits[at], ends),
                );
                let columns = first + FIRST - 1..last + FIRST + 1;
                let ([areas @ .., last_areas], [windings @ .., last_windings]) =
                    (&mut band.areas[columns.clone()], &mut band.samples[columns])
                else {
                    unreachable!("a line has two columns or more")
                };
                for (areas, windings) in areas.iter_mut().zip(windings) {
                    let has_passed = stepper.reached.simd_ge(stepper.range[1]);
                    areas.add(stepper.step());
                    // Rounding must not reach beyond the line's own columns, where some bands would not look.
                    let distance = has_passed.select(
                        splat(127.0),
                        (stepper.side * across + of_row).clamped(-127.0, 127.0),
                    );
                    let distance = to_bytes(
                        stepper.reached.simd_le(stepper.range[0]).select(splat(-127.0), distance),
                    );
                    for (column, quarter) in windings.iter_mut().zip(&mut quarters) {
                        quarter.step(distance, column);
                    }
                }
                last_areas.add(stepper.finish());
                for (column, quarter) in last_windings.iter_mut().zip(&mut quarters) {
                    quarter.reach(quarter.windings, column);
                }
            },
        );
    }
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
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
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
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
