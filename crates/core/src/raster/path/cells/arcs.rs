//! Adding the exact signed area under circular arcs: in each pixel, that under the chord, and the
//! circular segment between the two.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::areas::{Differences, ROWS, row_ranges};
use super::select::tiles_between;
use super::{Band, FIRST, FULL, TILE};
use crate::few::Few;
use crate::raster::path::edges::{Arc, Sealed};
use crate::simd::{Clamp, Lanes};

impl Band<'_> {
    #[inline(always)]
    pub(super) fn add_arcs<S: Lanes>(&mut self, simd: S, edges: &Sealed<'_>) {
        let top = self.corner[1];
        for arc @ &Arc { ends: [[_, a], [_, b]], .. } in edges.arcs.iter() {
            if ((a > top) | (b > top)) & ((a < top + TILE as f32) | (b < top + TILE as f32)) {
                self.add_arc(simd, arc);
            }
        }
    }

    #[inline(always)]
    fn add_arc<S: Lanes>(&mut self, simd: S, &Arc { ends: [from, to], center, radius }: &Arc) {
        let [origin, top] = self.corner;
        let ([left, y], [right, end]) = if to[0] < from[0] { (to, from) } else { (from, to) };
        let direction = 1.0_f32.copysign(end - y);
        let splat = |value: f32| f32x8::splat(simd, value);
        let line =
            [splat((top + 0.5 - y) * direction - 0.5), splat(direction), splat((end - y).abs())];
        let [low, high] = row_ranges(f32x8::load_array(simd, ROWS), line);
        // Positive if the arc lies left of its centre.
        let bulge = 1.0_f32.copysign(2.0 * center[0] - left - right);
        let center_height = (center[1] - y) * direction;
        macro_rules! other_axis {
            ($offset:expr) => {{
                let offset = $offset;
                ((-offset + radius) * (offset + radius)).greater(0.0).sqrt() * bulge
            }};
        }
        let entry = (-other_axis!(low - center_height) + center[0]).clamped(left, right);
        let exit = (-other_axis!(high - center_height) + center[0]).clamped(entry, right);

        let width = self.width as i32;
        let [first, last] = [entry.reduce_min(), exit.reduce_max()]
            .mapped(|x| ((f64::from(x) + 4096.0) as i32) - 4096 - origin as i32);
        if first > width || (self.is_continued && last < 0) {
            return;
        }
        let [first, last] = [first.max(0) as usize, last.clamp(0, width) as usize];
        *self.marks |= tiles_between(first, last);

        let mut cells = Differences::new(low, splat((FULL as f32).copysign(to[1] - from[1])));
        // The first two terms of a segment's area, in powers of its chord. The second makes up for the rest.
        let cubed = bulge / (12.0 * radius);
        let fifth = cubed * 0.1 / (radius * radius);
        let mut side = f32x8::splat(simd, origin + first as f32);
        macro_rules! heights_from {
            ($side:expr) => {
                (other_axis!($side + f32x8::load_array(simd, ROWS) - center[0]) + center_height)
                    .to_array()
            };
        }
        macro_rules! reached {
            ($height:expr) => {{
                let within =
                    side.simd_le(entry).select(low, f32x8::splat(simd, $height).clamped(low, high));
                [side.greater(entry).lesser(exit), side.simd_gt(exit).select(high, within)]
            }};
        }
        let mut heights = heights_from!(side);
        let mut before = reached!(heights[0]);
        let (next, columns) =
            self.areas[first + FIRST - 1..=last + FIRST].split_last_mut().expect("two columns");
        for (number, column) in (1..).zip(columns) {
            side += 1.0;
            if number % TILE == 0 {
                heights = heights_from!(side);
            }
            let after = reached!(heights[number % TILE]);
            let (across, down) = (after[0] - before[0], after[1] - before[1]);
            let square = across * across + down * down;
            let segment = square.sqrt() * (square * (square * fifth + cubed));
            column.add(cells.next(before[1] + down * (side - before[0] - across * 0.5) + segment));
            before = after;
        }
        next.add(cells.next(high));
    }
}
