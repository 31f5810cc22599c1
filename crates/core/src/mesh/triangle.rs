//! One triangle on the grid of 1/256 pixels: its rows, and the slopes of its values.

use core::ops::Range;

use super::Cull;
use super::clip::Corner;
use crate::geometry::Stepper;
use crate::kernels::{Gradients, Planes};
use crate::{Point, Rect};

const PIXEL: i64 = 256;

/// A triangle that may cover the centre of a visible pixel.
pub(super) struct Triangle<'a> {
    corners: [&'a Corner; 3],
    inverse_w: [f64; 3],
    snapped: [[i64; 2]; 3],
    /// Twice the area; positive if the corners run clockwise.
    area: i64,
    /// The pixels whose centres lie in its box.
    reach: Rect,
}

/// The first pixel whose centre is not before a snapped coordinate.
#[inline]
fn first_pixel(coordinate: i64) -> i32 {
    ((coordinate + PIXEL / 2 - 1) >> 8) as i32
}

impl<'a> Triangle<'a> {
    #[inline(always)]
    pub(super) fn new(corners: [&'a Corner; 3], cull: Cull, visible: Rect) -> Option<Self> {
        let inverse_w = corners.map(|corner| corner.inverse_w);
        let snapped = corners.map(|corner| corner.snapped);
        let [[ax, ay], [bx, by], [cx, cy]] = snapped;
        let area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
        let is_culled = match cull {
            Cull::None => area == 0,
            Cull::Clockwise => area >= 0,
            Cull::Counterclockwise => area <= 0,
        };
        let [left, top] = [ax.min(bx).min(cx), ay.min(by).min(cy)].map(first_pixel);
        let [right, bottom] = [ax.max(bx).max(cx), ay.max(by).max(cy)].map(first_pixel);
        let reach = Rect::from_edges(left, top, right, bottom);
        (!is_culled && reach.overlaps(visible)).then_some(Self {
            corners,
            inverse_w,
            snapped,
            area,
            reach,
        })
    }

    #[inline(always)]
    pub(super) fn find_gradients(&self, with_color: bool, gradients: &mut Gradients) {
        // Rounding errors grow from the anchor, so it is where the box comes nearest the origin.
        let reach = self.reach;
        let anchor = Point::new(
            reach.right().min(0).max(reach.left()),
            reach.bottom().min(0).max(reach.top()),
        );
        let has_perspective =
            self.inverse_w[0] != self.inverse_w[1] || self.inverse_w[0] != self.inverse_w[2];
        let weights = if has_perspective { self.inverse_w } else { [1.0; 3] };

        let [[ax, ay], [bx, by], [cx, cy]] = self.snapped;
        let per_area = PIXEL as f64 / self.area as f64;
        let across = [cy - ay, ay - by].map(|side| side as f64 * per_area);
        let down = [ax - cx, bx - ax].map(|side| side as f64 * per_area);
        let [x, y] = [(anchor.x, ax), (anchor.y, ay)].map(|(pixel, corner)| {
            (i64::from(pixel) * PIXEL + PIXEL / 2 - corner) as f64 / PIXEL as f64
        });
        let slopes = Slopes { across, down, to_anchor: [x, y] };
        let mut values = [[0.0; 4]; 3];
        for ((values, corner), weight) in values.iter_mut().zip(self.corners).zip(weights) {
            let [u, v] = corner.uv.map(f64::from);
            *values = [u * weight, v * weight, weight, corner.position[2] * corner.inverse_w];
        }
        (gradients.anchor, gradients.has_perspective) = (anchor, has_perspective);
        gradients.geometry = slopes.planes(values);
        if with_color {
            for ((values, corner), weight) in values.iter_mut().zip(self.corners).zip(weights) {
                *values = corner.color.map(|channel| f64::from(channel) * weight);
            }
            gradients.color = slopes.planes(values);
        }
    }

    /// Calls `each` with every visible row and the columns covered there, which may be none.
    #[inline(always)]
    pub(super) fn for_each_row(&self, visible: Rect, mut each: impl FnMut(i32, Range<i32>)) {
        let order = |a: [i64; 2], b: [i64; 2]| if a[1] <= b[1] { (a, b) } else { (b, a) };
        let [a, b, c] = self.snapped;
        let (a, b) = order(a, b);
        let (b, bottom) = order(b, c);
        let (top, middle) = order(a, b);

        let area = self.reach.intersect(visible);
        let turn = first_pixel(middle[1]).max(area.top()).min(area.bottom());
        let mut long = edge(top, bottom, area.top());
        let mut short = if turn > area.top() { edge(top, middle, area.top()) } else { long };
        for y in area.rows() {
            if y == turn {
                short = edge(middle, bottom, y);
            }
            let (a, b) = (long.next() as i32, short.next() as i32);
            each(y, a.min(b).max(area.left())..a.max(b).min(area.right()));
        }
    }
}

/// How much the second and third corners count for with each pixel's step.
struct Slopes {
    across: [f64; 2],
    down: [f64; 2],
    /// From the first corner, in pixels.
    to_anchor: [f64; 2],
}

impl Slopes {
    #[inline(always)]
    fn planes(&self, [a, b, c]: [[f64; 4]; 3]) -> Planes {
        let (mut planes, [x, y]) = (Planes::default(), self.to_anchor);
        for value in 0..4 {
            let (to_b, to_c) = (b[value] - a[value], c[value] - a[value]);
            let across = to_b * self.across[0] + to_c * self.across[1];
            let down = to_b * self.down[0] + to_c * self.down[1];
            planes.base[value] = (a[value] + across * x + down * y) as f32;
            (planes.across[value], planes.down[value]) = (across as f32, down as f32);
        }
        planes
    }
}

/// From row `y` down, the first column whose centre is not left of an edge that crosses that row.
/// That column begins the span on its right and ends the one on its left: the top-left rule.
#[inline(always)]
fn edge([x0, y0]: [i64; 2], [x1, y1]: [i64; 2], y: i32) -> Stepper {
    let (run, rise) = (x1 - x0, y1 - y0);
    let crossing = (x0 + PIXEL / 2) * rise + (i64::from(y) * PIXEL + PIXEL / 2 - y0) * run - 1;
    // A row adds whole pixels' worth to the crossing, so its low bits never matter.
    Stepper::new(crossing >> 8, run, rise)
}
