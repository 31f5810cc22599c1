//! Edge equations, and the plane equations of attributes from barycentric gradients, for a group of
//! triangles.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8, i32x8, mask32x8, mask64x8, u32x8};

use super::corners::{PIXEL, widen};
use super::fragments::{Outlines, Sides};
use super::group::{TriangleGroup, three, to_f64};
use super::interpolate::{Gradients, Needs, Planes};
use crate::{Rect, SimdLevel, SimdTask};

/// Slopes are computed only for groups that need them, and only as far as needed.
#[derive(Clone, Copy, Default)]
pub(super) struct Slopes {
    pub(super) outlines: Outlines,
    pub(super) gradients: Gradients,
}

impl Slopes {
    #[inline(never)]
    pub(super) fn find(
        &mut self,
        group: &TriangleGroup,
        visible: Rect,
        needs: Needs,
        has_depth: bool,
    ) {
        struct Finding<'a>(&'a mut Slopes, &'a TriangleGroup, Rect, (Needs, bool));
        impl SimdTask for Finding<'_> {
            #[inline(always)]
            fn run<S: Simd>(self, simd: S) {
                let Self(slopes, group, visible, wanted) = self;
                find_outlines(simd, group, visible, &mut slopes.outlines);
                find_gradients(simd, group, wanted, &mut slopes.gradients);
            }
        }
        SimdLevel::current().dispatch(Finding(self, group, visible, (needs, has_depth)));
    }
}

#[inline(always)]
fn find_outlines<S: Simd>(simd: S, group: &TriangleGroup, visible: Rect, outlines: &mut Outlines) {
    for (number, sides) in outlines.sides.iter_mut().enumerate() {
        *sides = find_sides(simd, group, [number, (number + 1) % 3]);
    }
    let [left, top, right, bottom] = group.boxes;
    outlines.corners = [left, top];
    let [left, top, right, bottom]: [i32x8<S>; 4] =
        [left.simd_into(simd), top.simd_into(simd), right.simd_into(simd), bottom.simd_into(simd)];
    let (first, end) = (left.max(visible.left()) - left, right.min(visible.right()) - left);
    outlines.columns =
        [first.to_float::<f32x8<S>>().to_array(), end.to_float::<f32x8<S>>().to_array()];
    outlines.rows = [
        (top.max(visible.top()) - top).to_array(),
        (bottom.min(visible.bottom()) - top).to_array(),
    ];
}

/// The same columns as an [outline](super::outline) has, counted from the box's corner. For triangles
/// that are not small the numbers may wrap, and are not used.
#[inline(always)]
fn find_sides<S: Simd>(simd: S, group: &TriangleGroup, [from, to]: [usize; 2]) -> Sides {
    let ([x0, y0], [x1, y1]) = (group.corners[from].snapped, group.corners[to].snapped);
    let [x0, y0, x1, y1]: [i32x8<S>; 4] =
        [x0.simd_into(simd), y0.simd_into(simd), x1.simd_into(simd), y1.simd_into(simd)];
    let (run, rise) = (x1 - x0, y1 - y0);
    let x = x0 - (i32x8::simd_from(simd, group.boxes[0]) << 8) + PIXEL / 2;
    let y = (i32x8::simd_from(simd, group.boxes[1]) << 8) - y0 + PIXEL / 2;
    let (run, height) = (rise.simd_lt(0).select(-run, run), rise.abs());
    let rightness =
        mask32x8::from_bitmask(simd, group.traits.clockwise.0.into()).select(rise, -rise);
    let (zero, far) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, Sides::FAR));
    Sides {
        // The half keeps every quotient farther from a whole number than floats can err.
        start: (((x * height + y * run - 1) >> 8).to_float::<f32x8<S>>() + 0.5).to_array(),
        step: run.to_float::<f32x8<S>>().to_array(),
        scale: (f32x8::splat(simd, 1.0) / height.max(1).to_float::<f32x8<S>>()).to_array(),
        unless_left: rightness.simd_lt(0).select(zero, far).to_array(),
        unless_right: rightness.simd_gt(0).select(zero, far).to_array(),
    }
}

/// The gradients of the second and third corners' barycentric coordinates.
struct Barycentrics<S: Simd> {
    across: [f64x8<S>; 2],
    down: [f64x8<S>; 2],
    /// From the first corner, in pixels.
    to_anchor: [f64x8<S>; 2],
}

impl<S: Simd> Barycentrics<S> {
    #[inline(always)]
    fn planes(&self, [a, b, c]: [f64x8<S>; 3]) -> Planes {
        macro_rules! narrow {
            ($values:expr) => {{
                let (low, high) = $values.split();
                low.narrow(high).to_array()
            }};
        }
        once!(a.simd, {
            let ([x, y], to_b, to_c) = (self.to_anchor, b - a, c - a);
            let across = to_b * self.across[0] + to_c * self.across[1];
            let down = to_b * self.down[0] + to_c * self.down[1];
            Planes {
                base: narrow!(a + across * x + down * y),
                across: narrow!(across),
                down: narrow!(down),
            }
        })
    }
}

#[inline(always)]
fn find_gradients<S: Simd>(
    simd: S,
    group: &TriangleGroup,
    (needs, has_depth): (Needs, bool),
    gradients: &mut Gradients,
) {
    let ([ax, bx, cx], [ay, by, cy]) =
        (three!(group, i32x8, simd, snapped[0]), three!(group, i32x8, simd, snapped[1]));
    let per_area = f64x8::splat(simd, PIXEL.into()) / f64x8::simd_from(simd, group.areas);
    let mut barycentrics = Barycentrics {
        across: [times(cy - ay, per_area), times(ay - by, per_area)],
        down: [times(ax - cx, per_area), times(bx - ax, per_area)],
        to_anchor: [per_area; 2],
    };
    for (axis, first) in [ax, ay].into_iter().enumerate() {
        // Rounding errors grow from the anchor, so it is where the box comes nearest the origin.
        let anchor = i32x8::simd_from(simd, group.boxes[axis + 2])
            .min(0)
            .max(i32x8::simd_from(simd, group.boxes[axis]));
        gradients.anchors[axis] = anchor.to_array();
        barycentrics.to_anchor[axis] =
            times((anchor << 8) + PIXEL / 2 - first, f64x8::splat(simd, 1.0 / f64::from(PIXEL)));
    }
    let (perspective, is_shaded) =
        (group.traits.perspective, !(group.traits.shows & !group.traits.one_color).is_empty());
    (gradients.with_perspective, gradients.of_one_color) = (perspective, group.traits.one_color);
    gradients.first_colors = group.corners[0].color;

    let mut weights = [f64x8::splat(simd, 1.0); 3];
    if perspective.is_empty() {
        gradients.inverse_w = Planes::default();
    } else {
        for (weight, inverse_w) in weights.iter_mut().zip(three!(group, f64x8, simd, inverse_w)) {
            *weight = mask64x8::from_bitmask(simd, perspective.0.into()).select(inverse_w, *weight);
        }
        gradients.inverse_w = barycentrics.planes(weights);
    }
    if has_depth {
        gradients.depth = barycentrics.planes(three!(group, f64x8, simd, depth));
    }
    let [a, b, c] = weights;
    for axis in 0..2 * usize::from(needs.uv) {
        let uv = three!(group, f32x8, simd, uv[axis]);
        gradients.uv[axis] =
            barycentrics.planes([weigh(uv[0], a), weigh(uv[1], b), weigh(uv[2], c)]);
    }
    for channel in 0..4 * usize::from(needs.colors && is_shaded) {
        let mut values = weights;
        for ((values, corners), channels) in
            values.iter_mut().zip(&group.corners).zip(&group.channels)
        {
            *values = match group.is_cut {
                true => weigh(f32x8::simd_from(simd, channels[channel]), *values),
                false => times(
                    (u32x8::simd_from(simd, corners.color) >> (8 * channel as u32) & 0xff)
                        .bitcast(),
                    *values,
                ),
            };
        }
        gradients.color[channel] = barycentrics.planes(values);
    }
}

#[inline(always)]
fn times<S: Simd>(values: i32x8<S>, factors: f64x8<S>) -> f64x8<S> {
    once!(values.simd, to_f64(values) * factors)
}

#[inline(always)]
fn weigh<S: Simd>(values: f32x8<S>, weights: f64x8<S>) -> f64x8<S> {
    once!(values.simd, widen(values) * weights)
}
