//! Adding whole windings at the centres of pixels, for aliased shapes.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::areas::ROWS;
use super::{Band, FIRST, FULL, TILE};
use crate::raster::path::edges::Sealed;
use crate::simd::{Clamp, Lanes};

impl Band<'_> {
    /// Adds a winding from the first centre that is not left of a line, in each row whose centre it crosses.
    #[inline(always)]
    pub(super) fn add_centers<S: Lanes>(&mut self, simd: S, edges: &Sealed<'_>) {
        let [origin, top] = self.corner;
        self.for_each_line(
            simd,
            edges,
            #[inline(always)]
            |_, lines, _| {
                let ([x, y], [end, end_y]) = (lines.left, lines.right);
                let (x, end) = (y.simd_lt(end_y).select(x, end), y.simd_lt(end_y).select(end, x));
                [x, end - x, y.min(end_y) - top, lines.height, lines.sign]
            },
            #[inline(always)]
            |band, [x, run, upper, height, sign], [first, last]| {
                let down = f32x8::load_array(simd, ROWS) + (0.5 - upper);
                // Dividing last is exact for a centre that lies on the line.
                let columns = (down * run / height + x - 0.5).ceil() - origin;
                let columns = columns
                    .greater(first as f32)
                    .lesser((last + 1) as f32)
                    .to_int::<i32x8<S>>()
                    .to_array();
                let crosses = down.simd_ge(0.0) & down.simd_lt(height);
                let windings = crosses
                    .select(i32x8::splat(simd, sign as i32 * FULL), i32x8::splat(simd, 0))
                    .to_array();
                for row in 0..TILE {
                    let cell = &mut band.areas[columns[row] as usize + FIRST - 1].0[row];
                    *cell = cell.wrapping_add(windings[row]);
                }
            },
        );
    }
}
