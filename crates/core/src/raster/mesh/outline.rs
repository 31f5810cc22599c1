//! The rows of a triangle or of a fan of them, found exactly at any size.

use core::ops::Range;

use super::corners::PIXEL;
use super::group::first_pixel;
use crate::geometry::Stepper;
use crate::simd::Scratch;
use crate::{Color, Rect};

/// A snapped corner.
type Point = [i32; 2];

/// Triangles of one colour that lie side by side round a corner, as interfaces cut up their rounded
/// shapes. They are filled as one outline, in whole rows instead of slivers.
#[derive(Default)]
pub(super) struct Fan {
    pub(super) color: Color,
    /// Clockwise, and crossing no row more than twice.
    points: Scratch<Point, 48>,
}

impl Fan {
    pub(super) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(super) fn clear(&mut self) {
        self.points.clear();
    }

    pub(super) fn start(&mut self, color: Color, triangle: [Point; 3]) {
        self.color = color;
        self.points.extend(triangle.into_iter());
    }

    /// Takes a clockwise triangle if it can be part of the same outline.
    #[inline]
    pub(super) fn takes(&mut self, color: Color, triangle: [Point; 3]) -> bool {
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

/// Calls `each` with every visible row of an outline, and the columns covered there, which may be none.
/// It runs clockwise, and crosses no row more than twice.
#[inline(always)]
pub(super) fn for_each_row(points: &[Point], visible: Rect, mut each: impl FnMut(i32, Range<i32>)) {
    let (len, row_of) = (points.len(), |at: usize| first_pixel(points[at][1]));
    let top = (0..len).min_by_key(|&at| points[at][1]).unwrap_or(0);
    let end = (0..len).map(row_of).max().unwrap_or(0).min(visible.bottom());
    let mut y = row_of(top).max(visible.top());
    // For the left side and the right: the corner that its edge ends at, and the edge.
    let mut sides = [(top, Stepper::new(0, 0, 1)); 2];
    while y < end {
        for ((to, stepper), step) in sides.iter_mut().zip([len - 1, 1]) {
            while row_of(*to) <= y {
                let from = core::mem::replace(
                    to,
                    if *to + step < len { *to + step } else { *to + step - len },
                );
                if row_of(*to) > y {
                    *stepper = edge(points[from], points[*to], y);
                }
            }
        }
        let [(left_end, left), (right_end, right)] = &mut sides;
        let turn = row_of(*left_end).min(row_of(*right_end)).min(end);
        for y in y..turn {
            each(
                y,
                (left.next() as i32).max(visible.left())
                    ..(right.next() as i32).min(visible.right()),
            );
        }
        y = turn;
    }
}

/// From row `y` down, the first column whose centre is not left of an edge that crosses that row.
/// That column begins the span on its right and ends the one on its left: the top-left rule.
#[inline(always)]
fn edge(from: Point, to: Point, y: i32) -> Stepper {
    let (x0, y0, pixel) = (i64::from(from[0]), i64::from(from[1]), i64::from(PIXEL));
    let (run, rise) = (i64::from(to[0]) - x0, i64::from(to[1]) - y0);
    let crossing = (x0 + pixel / 2) * rise + (i64::from(y) * pixel + pixel / 2 - y0) * run - 1;
    // A row adds whole pixels' worth to the crossing, so its low bits never matter.
    Stepper::new(crossing >> 8, run, rise)
}
