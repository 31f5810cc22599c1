//! Exact scan conversion of a triangle or a fan at any size, by the top-left rule.

use core::ops::Range;

use super::corners::PIXEL;
use super::group::first_pixel;
use crate::few::Few;
use crate::geometry::Stepper;
use crate::raster::Monotone;
use crate::simd::Scratch;
use crate::{Color, Rect};

/// A corner, in 256ths of a pixel.
type Snapped = [i32; 2];

/// Triangles of one colour that lie side by side round a corner, as interfaces cut up their rounded
/// shapes. They are filled as one outline, in whole rows instead of slivers.
#[derive(Default)]
pub(super) struct Fan {
    pub(super) color: Color,
    /// Clockwise, and crossing no row more than twice.
    points: Scratch<Snapped, 48>,
}

impl Fan {
    pub(super) fn points(&self) -> &[Snapped] {
        &self.points
    }

    pub(super) fn clear(&mut self) {
        self.points.clear();
    }

    pub(super) fn start(&mut self, color: Color, triangle: [Snapped; 3]) {
        self.color = color;
        self.points.extend(triangle.into_iter());
    }

    /// Adds a clockwise triangle to the fan, if the outline stays y-monotone.
    #[inline]
    pub(super) fn takes(&mut self, color: Color, triangle: [Snapped; 3]) -> bool {
        let len = self.points.len();
        if color != self.color || self.points.is_full() {
            return false;
        }
        // An edge that the two run along in opposite ways is inside, and the third corner replaces it.
        let (ring, [a, b, c]) = (&*self.points, triangle);
        let shared = [len - 1, len - 2, 0].into_iter().find_map(|at| {
            let edge = [ring[if at + 1 == len { 0 } else { at + 1 }], ring[at]];
            let third = [([a, b], c), ([b, c], a), ([c, a], b)]
                .into_iter()
                .find(|(own, _)| *own == edge)?;
            Some((at, third.1))
        });
        let Some((at, third)) = shared else { return false };
        // The new corner must lie between its neighbours' rows, or beyond the top or the bottom.
        let ends = [ring[at][1], ring[(at + 1) % len][1]];
        let (upper, lower) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let fits = match third[1] {
            y if y < upper => ring.iter().all(|point| point[1] >= upper),
            y if y > lower => ring.iter().all(|point| point[1] <= lower),
            _ => true,
        };
        if fits {
            // The next triangle is likely to share an edge of the new corner, which goes last.
            self.points.rotate_left((at + 1) % len);
            self.points.push(third);
        }
        fits
    }
}

/// Calls `each` with every visible row of an outline, and the columns covered there, which may be
/// none. The outline runs clockwise, and crosses no row more than twice.
#[inline(always)]
pub(super) fn for_each_row(
    points: &[Snapped],
    visible: Rect,
    mut each: impl FnMut(i32, Range<i32>),
) {
    let top = (0..points.len()).min_by_key(|&at| points[at][1]).unwrap_or(0);
    let end = (0..points.len()).map(|at| points.row_of(at)).max().unwrap_or(0);
    let rows = points.row_of(top).max(visible.top())..end.min(visible.bottom());
    points.for_each_row(
        top,
        rows,
        #[inline(always)]
        |y, [left, right]| {
            each(y, (left as i32).max(visible.left())..(right as i32).min(visible.right()))
        },
    );
}

impl Monotone for [Snapped] {
    #[inline(always)]
    fn corners(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn row_of(&self, corner: usize) -> i32 {
        first_pixel(self[corner][1])
    }

    #[inline(always)]
    fn crossings(&self, upper: usize, lower: usize, y: i32) -> Stepper {
        let ([x0, y0], [x1, y1]) = (self[upper].mapped(i64::from), self[lower].mapped(i64::from));
        let (run, rise, pixel) = (x1 - x0, y1 - y0, i64::from(PIXEL));
        let crossing = (x0 + pixel / 2) * rise + (i64::from(y) * pixel + pixel / 2 - y0) * run - 1;
        // A row adds whole pixels' worth to the crossing, so its low bits never matter.
        Stepper::new(crossing >> 8, run, rise)
    }
}
