//! A group of triangles, one in each SIMD lane: their bounding boxes, signed areas and traits.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8, i32x8, u32x8};

use super::corners::{CornerLanes, PIXEL, lane_mask};
use super::fragments::Sides;
use crate::simd::{Each, LaneMask};
use crate::{Color, Cull, Rect};

/// The first pixel whose centre is not before a snapped coordinate.
#[inline(always)]
pub(super) fn first_pixel(coordinate: i32) -> i32 {
    (coordinate + (PIXEL / 2 - 1)) >> 8
}

/// A value of each of the three corners, in lanes.
macro_rules! three {
    ($group:expr, $lanes:ident, $simd:expr, $($part:tt)*) => {{
        let [a, b, c] = &$group.corners;
        [$lanes::simd_from($simd, a.$($part)*), $lanes::simd_from($simd, b.$($part)*), $lanes::simd_from($simd, c.$($part)*)]
    }};
}
pub(super) use three;

#[inline(always)]
pub(super) fn to_f64<S: Simd>(values: i32x8<S>) -> f64x8<S> {
    let (values, mut wide) = ((values.simd, values.to_array()), [0.0; 8]);
    for (wide, value) in wide.iter_mut().zip(values.1) {
        *wide = value.into();
    }
    f64x8::simd_from(values.0, wide)
}

/// In each lane, what the next lane has.
#[inline(always)]
pub(crate) fn next<S: Simd>(values: i32x8<S>) -> i32x8<S> {
    values.slide::<1>(values)
}

/// The triangles that have each property. Only `shows` says anything of those that do not show.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    /// Triangles that may cover the centre of a visible pixel.
    pub(super) shows: LaneMask,
    pub(super) perspective: LaneMask,
    pub(super) clockwise: LaneMask,
    /// Small enough for [`Sides`].
    pub(super) small: LaneMask,
    /// Large enough to repay a blitter of their own.
    pub(super) broad: LaneMask,
    pub(super) one_color: LaneMask,
    /// All three corners have the same texture coordinates.
    pub(super) one_texel: LaneMask,
    /// Half of an axis-aligned rectangle in one colour, without perspective.
    pub(super) halves: LaneMask,
    /// The next triangle is the other half. The two cover their box, and no pixel twice.
    pub(super) rectangles: LaneMask,
}

#[derive(Default)]
pub(super) struct TriangleGroup {
    /// Whether the triangles are pieces of one that was clipped.
    pub(super) is_cut: bool,
    pub(super) corners: [CornerLanes; 3],
    /// For pieces, the colours of their corners, which need not be whole.
    pub(super) channels: [[Each<f32>; 4]; 3],
    /// The left, top, right and bottom of the pixels whose centres lie in each one's box.
    pub(super) boxes: [Each<i32>; 4],
    /// Twice the area; positive if the corners run clockwise.
    pub(super) areas: Each<f64>,
    pub(super) traits: Traits,
}

impl TriangleGroup {
    /// Works out the boxes and areas of some triangles, and so which of them show.
    #[inline(always)]
    pub(super) fn measure<S: Simd>(&mut self, simd: S, these: LaneMask, cull: Cull, visible: Rect) {
        const BROAD_BOX: i32 = 384;
        /// In a box of fewer pixels a side, floats give the area exactly.
        const VAST: i32 = 1 << 17;
        let (mut overlaps, mut sides) = (these, [i32x8::splat(simd, 0); 2]);
        for (axis, range) in [visible.columns(), visible.rows()].into_iter().enumerate() {
            let [a, b, c] = three!(self, i32x8, simd, snapped[axis]);
            let start = (a.min(b).min(c) + (PIXEL / 2 - 1)) >> 8;
            let end = (a.max(b).max(c) + (PIXEL / 2 - 1)) >> 8;
            (self.boxes[axis], self.boxes[axis + 2], sides[axis]) =
                (start.to_array(), end.to_array(), end - start);
            overlaps = overlaps & LaneMask::of(start.max(range.start).simd_lt(end.min(range.end)));
        }
        self.traits.shows = overlaps;
        if overlaps.is_empty() {
            return;
        }
        let ([ax, bx, cx], [ay, by, cy]) =
            (three!(self, i32x8, simd, snapped[0]), three!(self, i32x8, simd, snapped[1]));
        let mut areas = to_f64(bx - ax) * to_f64(cy - ay) - to_f64(cx - ax) * to_f64(by - ay);
        for at in overlaps & LaneMask::of((sides[0] | sides[1]).simd_ge(VAST)) {
            let side = |from: i32x8<S>, to: i32x8<S>| i64::from(to[at] - from[at]);
            areas[at] = (side(ax, bx) * side(ay, cy) - side(ax, cx) * side(ay, by)) as f64;
        }
        self.areas = areas.to_array();
        let (clockwise, counterclockwise) =
            (lane_mask(areas.simd_gt(0.0)), lane_mask(areas.simd_lt(0.0)));
        let facing = clockwise.when(cull != Cull::Clockwise)
            | counterclockwise.when(cull != Cull::Counterclockwise);
        let with_margin =
            (sides[0] + 2).to_float::<f32x8<S>>() * (sides[1] + 2).to_float::<f32x8<S>>();
        let traits = &mut self.traits;
        (traits.shows, traits.clockwise) = (overlaps & facing, clockwise);
        traits.small = LaneMask::of(with_margin.simd_le(Sides::LARGEST_BOX as f32));
        traits.broad = LaneMask::of(with_margin.simd_ge(BROAD_BOX as f32));
    }

    /// Works out the rest of the traits, once the corners have their colours and texture coordinates.
    #[inline(always)]
    pub(super) fn describe<S: Simd>(&mut self, simd: S, may_have_perspective: bool) {
        macro_rules! are_equal {
            ($three:expr) => {{
                let [a, b, c] = $three;
                a.simd_eq(b) & a.simd_eq(c)
            }};
        }
        let (us @ [au, bu, cu], vs @ [av, bv, cv]) =
            (three!(self, f32x8, simd, uv[0]), three!(self, f32x8, simd, uv[1]));
        let flaws = (au * 0.0 * av) + (bu * 0.0 * bv) + (cu * 0.0 * cv);
        let shows = self.traits.shows & LaneMask::of(flaws.simd_eq(0.0));
        let flat = match may_have_perspective {
            true => shows & lane_mask(are_equal!(three!(self, f64x8, simd, inverse_w))),
            false => shows,
        };
        let colors = three!(self, u32x8, simd, color);
        let (one_color, first_colors) =
            (LaneMask::of(are_equal!(colors)), colors[0].bitcast::<i32x8<S>>());
        let (mut halves, mut opposite) =
            (flat & one_color, first_colors.simd_eq(next(first_colors)));
        for axis in 0..2 {
            let [a, b, c] = three!(self, i32x8, simd, snapped[axis]);
            halves = halves & LaneMask::of(a.simd_eq(b) | b.simd_eq(c) | c.simd_eq(a));
            // Where two corners lie, and where the third does.
            let (pair, lone) = (a.simd_eq(b).select(a, c), a ^ b ^ c);
            opposite &= pair.simd_eq(next(lone)) & lone.simd_eq(next(pair));
        }
        self.traits = Traits {
            shows,
            perspective: shows & !flat,
            one_color,
            one_texel: flat & LaneMask::of(are_equal!(us) & are_equal!(vs)),
            halves,
            rectangles: halves.with_next() & LaneMask::of(opposite),
            ..self.traits
        };
    }

    /// Leaves out all but the first `count` triangles.
    #[inline(always)]
    pub(super) fn truncate(&mut self, count: usize) {
        let Traits { shows, one_texel, rectangles, .. } = &mut self.traits;
        let kept = LaneMask::first(count);
        (*shows, *one_texel, *rectangles) =
            (*shows & kept, *one_texel & kept, *rectangles & kept.with_next());
    }

    #[inline(always)]
    pub(super) fn bounds(&self, triangle: usize) -> Rect {
        let [left, top, right, bottom] = &self.boxes;
        Rect::from_edges(left[triangle], top[triangle], right[triangle], bottom[triangle])
    }

    /// The snapped corners, clockwise.
    #[inline(always)]
    pub(super) fn points(&self, triangle: usize) -> [[i32; 2]; 3] {
        let point =
            |corner: &CornerLanes| [corner.snapped[0][triangle], corner.snapped[1][triangle]];
        let (a, b, c) = (point(&self.corners[0]), point(&self.corners[1]), point(&self.corners[2]));
        if self.traits.clockwise.has(triangle) { [a, b, c] } else { [a, c, b] }
    }

    /// The colour of the first corner.
    #[inline(always)]
    pub(super) fn color(&self, triangle: usize) -> Color {
        bytemuck::must_cast(self.corners[0].color[triangle])
    }

    /// The texture coordinates of the first corner.
    #[inline(always)]
    pub(super) fn uv(&self, triangle: usize) -> [f32; 2] {
        [self.corners[0].uv[0][triangle], self.corners[0].uv[1][triangle]]
    }
}
