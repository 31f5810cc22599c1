//! How a group's triangles change from pixel to pixel: their sides, and the values inside them.

use core::ops::Range;

use super::group::{Group, PIXEL, Traits, first_pixel};
use crate::geometry::Stepper;
use crate::kernels::{Each, Gradients, Needs, Planes, Sides, TRIANGLES};
use crate::{Rect, SimdLevel};

/// They are worked out only for groups that need them, and only as far as needed.
#[derive(Default)]
pub(super) struct Slopes {
    pub(super) sides: [Sides; 3],
    pub(super) gradients: Gradients,
}

impl Slopes {
    #[inline(never)]
    pub(super) fn find(&mut self, group: &Group, needs: Needs, has_depth: bool) {
        SimdLevel::current().vectorize(
            #[inline(always)]
            || {
                for (number, sides) in self.sides.iter_mut().enumerate() {
                    find_sides(group, [number, (number + 1) % 3], sides);
                }
                find_gradients(group, (needs, has_depth), &mut self.gradients);
            },
        );
    }
}

/// The same columns as [`edge`] gives, counted from the box's corner.
#[inline(always)]
fn find_sides(group: &Group, [from, to]: [usize; 2], sides: &mut Sides) {
    let ([x0, y0], [x1, y1]) = (&group.corners[from].snapped, &group.corners[to].snapped);
    for at in 0..TRIANGLES {
        // Those of triangles that are not small may wrap, and are not used.
        let (run, rise) = (x1[at].wrapping_sub(x0[at]), y1[at].wrapping_sub(y0[at]));
        let x = x0[at].wrapping_sub(group.boxes[0][at] << 8).wrapping_add(PIXEL / 2);
        let y = (group.boxes[1][at] << 8).wrapping_sub(y0[at]).wrapping_add(PIXEL / 2);
        let (run, height) = (if rise < 0 { run.wrapping_neg() } else { run }, rise.wrapping_abs());
        let crossing = x.wrapping_mul(height).wrapping_add(y.wrapping_mul(run)).wrapping_sub(1);
        // The half keeps every quotient farther from a whole number than floats can err.
        sides.start[at] = (crossing >> 8) as f32 + 0.5;
        sides.step[at] = run as f32;
        sides.scale[at] = 1.0 / height.max(1) as f32;
        let rightness = if group.areas[at] > 0 { rise } else { rise.wrapping_neg() };
        sides.unless_left[at] = if rightness < 0 { 0.0 } else { Sides::FAR };
        sides.unless_right[at] = if rightness > 0 { 0.0 } else { Sides::FAR };
    }
}

/// How much the second and third corners count for with each pixel's step.
#[derive(Default)]
struct Shares {
    across: [Each<f64>; 2],
    down: [Each<f64>; 2],
    /// From the first corner, in pixels.
    to_anchor: [Each<f64>; 2],
    /// What each corner's values are multiplied by.
    weights: [Each<f64>; 3],
}

#[inline(always)]
fn find_gradients(group: &Group, (needs, has_depth): (Needs, bool), gradients: &mut Gradients) {
    let (mut shares, [a, b, c]) = (Shares::default(), &group.corners);
    let mut any_perspective = false;
    for at in 0..TRIANGLES {
        let has_perspective = group.traits[at].has(Traits::PERSPECTIVE);
        any_perspective |= has_perspective;
        gradients.has_perspective[at] = has_perspective;
        gradients.has_one_color[at] = group.traits[at].has(Traits::ONE_COLOR);
        for (weights, corners) in shares.weights.iter_mut().zip(&group.corners) {
            weights[at] = if has_perspective { corners.inverse_w[at] } else { 1.0 };
        }
        let per_area = f64::from(PIXEL) / group.areas[at] as f64;
        let share =
            |to: &Each<i32>, from: &Each<i32>| f64::from(to[at].wrapping_sub(from[at])) * per_area;
        shares.across[0][at] = share(&c.snapped[1], &a.snapped[1]);
        shares.across[1][at] = share(&a.snapped[1], &b.snapped[1]);
        shares.down[0][at] = share(&a.snapped[0], &c.snapped[0]);
        shares.down[1][at] = share(&b.snapped[0], &a.snapped[0]);
        for axis in 0..2 {
            // Rounding errors grow from the anchor, so it is where the box comes nearest the origin.
            let anchor = group.boxes[axis + 2][at].min(0).max(group.boxes[axis][at]);
            let distance = (anchor << 8).wrapping_add(PIXEL / 2).wrapping_sub(a.snapped[axis][at]);
            gradients.anchors[axis][at] = anchor;
            shares.to_anchor[axis][at] = f64::from(distance) / f64::from(PIXEL);
        }
    }
    if any_perspective {
        shares.planes(&shares.weights, &mut gradients.inverse_w);
    } else {
        gradients.inverse_w = Planes::default();
    }
    if has_depth {
        shares.planes(&[a.depth, b.depth, c.depth], &mut gradients.depth);
    }
    for axis in 0..2 * usize::from(needs.uv) {
        shares.weighted_planes([&a.uv[axis], &b.uv[axis], &c.uv[axis]], &mut gradients.uv[axis]);
    }
    gradients.first_colors = a.color;
    for channel in 0..4 * usize::from(needs.colors) {
        let mut values = [a.channels[channel], b.channels[channel], c.channels[channel]];
        for (values, corners) in values.iter_mut().zip(&group.corners).filter(|_| !group.is_cut) {
            for (value, color) in values.iter_mut().zip(corners.color) {
                *value = (color >> (8 * channel) & 0xff) as i32 as f32;
            }
        }
        shares.weighted_planes(values.each_ref(), &mut gradients.color[channel]);
    }
}

impl Shares {
    #[inline(always)]
    fn weighted_planes(&self, values: [&Each<f32>; 3], planes: &mut Planes) {
        let mut weighted = self.weights;
        for (weighted, values) in weighted.iter_mut().zip(values) {
            for (weighted, &value) in weighted.iter_mut().zip(values) {
                *weighted *= f64::from(value);
            }
        }
        self.planes(&weighted, planes);
    }

    #[inline(always)]
    fn planes(&self, [a, b, c]: &[Each<f64>; 3], planes: &mut Planes) {
        let [x, y] = &self.to_anchor;
        for at in 0..TRIANGLES {
            let (to_b, to_c) = (b[at] - a[at], c[at] - a[at]);
            let across = to_b * self.across[0][at] + to_c * self.across[1][at];
            let down = to_b * self.down[0][at] + to_c * self.down[1][at];
            planes.base[at] = (a[at] + across * x[at] + down * y[at]) as f32;
            (planes.across[at], planes.down[at]) = (across as f32, down as f32);
        }
    }
}

impl Group {
    /// Calls `each` with every visible row of a triangle and the columns covered there, which may be none.
    #[inline(always)]
    pub(super) fn for_each_row(
        &self,
        triangle: usize,
        visible: Rect,
        mut each: impl FnMut(i32, Range<i32>),
    ) {
        let order = |a: [i32; 2], b: [i32; 2]| if a[1] <= b[1] { (a, b) } else { (b, a) };
        let [a, b, c] =
            self.corners.each_ref().map(|it| [it.snapped[0][triangle], it.snapped[1][triangle]]);
        let (a, b) = order(a, b);
        let (b, bottom) = order(b, c);
        let (top, middle) = order(a, b);

        let area = self.reach(triangle).intersect(visible);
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

/// From row `y` down, the first column whose centre is not left of an edge that crosses that row.
/// That column begins the span on its right and ends the one on its left: the top-left rule.
#[inline(always)]
fn edge(from: [i32; 2], to: [i32; 2], y: i32) -> Stepper {
    let ([x0, y0], [x1, y1], pixel) = (from.map(i64::from), to.map(i64::from), i64::from(PIXEL));
    let (run, rise) = (x1 - x0, y1 - y0);
    let crossing = (x0 + pixel / 2) * rise + (i64::from(y) * pixel + pixel / 2 - y0) * run - 1;
    // A row adds whole pixels' worth to the crossing, so its low bits never matter.
    Stepper::new(crossing >> 8, run, rise)
}
