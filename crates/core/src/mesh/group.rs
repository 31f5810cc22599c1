//! A few triangles side by side, on the grid of 1/256 pixels.
//!
//! Each value has an array, and each loop over the triangles has no branch, so that it becomes vectors.

use super::clip::{Corner, Viewport, divide, is_inside};
use super::{Cull, ProjectedVertex};
use crate::kernels::{Each, Sides, TRIANGLES};
use crate::{Color, Matrix, Rect};

pub(super) const PIXEL: i32 = 256;

/// The first pixel whose centre is not before a snapped coordinate.
#[inline(always)]
pub(super) fn first_pixel(coordinate: i32) -> i32 {
    coordinate.wrapping_add(PIXEL / 2 - 1) >> 8
}

/// What is known of a triangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits(u32);

impl Traits {
    /// It may cover the centre of a visible pixel.
    pub(super) const SHOWS: Self = Self(1);
    /// It crosses a plane, and only its pieces can be drawn.
    pub(super) const NEEDS_CUTTING: Self = Self(1 << 1);
    pub(super) const PERSPECTIVE: Self = Self(1 << 2);
    pub(super) const ONE_COLOR: Self = Self(1 << 3);
    /// Every pixel has the same texture coordinates.
    pub(super) const ONE_TEXEL: Self = Self(1 << 4);
    /// [`Sides`] can describe it.
    pub(super) const SMALL: Self = Self(1 << 5);
    /// It has enough pixels to repay a pen of its own.
    pub(super) const BROAD: Self = Self(1 << 6);
    /// It shows, and is half of an upright rectangle in one colour, without perspective.
    pub(super) const HALF: Self = Self(1 << 7);

    #[inline(always)]
    pub(super) fn has(self, these: Self) -> bool {
        self.0 & these.0 != 0
    }

    #[inline(always)]
    fn when(self, holds: bool) -> u32 {
        self.0 * u32::from(holds)
    }
}

/// One corner of each triangle.
#[derive(Default)]
pub(super) struct Corners {
    /// Before the viewport and the divide.
    pub(super) position: [Each<f32>; 4],
    pub(super) uv: [Each<f32>; 2],
    pub(super) color: Each<u32>,
    /// The colour of a piece's corner, which need not be whole.
    pub(super) channels: [Each<f32>; 4],
    pub(super) snapped: [Each<i32>; 2],
    /// Not zero if it is inside every plane.
    pub(super) inverse_w: Each<f64>,
    pub(super) depth: Each<f64>,
}

impl Corners {
    /// Without a vertex, it gets a value that is not finite.
    #[inline(always)]
    pub(super) fn set(&mut self, triangle: usize, vertex: Option<ProjectedVertex>) {
        let Some(ProjectedVertex { position, uv, color }) = vertex else {
            return self.uv[0][triangle] = f32::NAN;
        };
        for (values, value) in self.position.iter_mut().zip(position) {
            values[triangle] = value;
        }
        [self.uv[0][triangle], self.uv[1][triangle]] = uv;
        self.color[triangle] = bytemuck::must_cast(color);
    }

    #[inline(always)]
    pub(super) fn get(&self, triangle: usize) -> ProjectedVertex {
        let Self { position: [x, y, z, w], uv: [u, v], color, .. } = self;
        ProjectedVertex {
            position: [x[triangle], y[triangle], z[triangle], w[triangle]],
            uv: [u[triangle], v[triangle]],
            color: bytemuck::must_cast(color[triangle]),
        }
    }

    #[inline(always)]
    pub(super) fn transform(&mut self, matrix: &Matrix) {
        let ([a, b, c, d], [x, y, z, _]) = (<[[f32; 4]; 4]>::from(*matrix), self.position);
        for (row, values) in self.position.iter_mut().enumerate() {
            for (at, value) in values.iter_mut().enumerate() {
                *value = a[row] * x[at] + b[row] * y[at] + c[row] * z[at] + d[row];
            }
        }
    }

    #[inline(always)]
    pub(super) fn tint(&mut self, tint: Color) {
        for color in bytemuck::must_cast_slice_mut::<_, Color>(&mut self.color) {
            *color = color.multiply(tint);
        }
    }

    #[inline(always)]
    pub(super) fn snap(&mut self, viewport: &Viewport) {
        for at in 0..TRIANGLES {
            let position = viewport.place(self.get(at).position);
            let (inverse_w, snapped) = divide(position, is_inside(position));
            [self.snapped[0][at], self.snapped[1][at]] = snapped;
            (self.inverse_w[at], self.depth[at]) = (inverse_w, position[2] * inverse_w);
        }
    }

    /// Takes the corner of a piece of a triangle, at which the whole had `color`.
    pub(super) fn set_cut(&mut self, triangle: usize, corner: &Corner, color: Color) {
        let (inverse_w, snapped) = divide(corner.position, true);
        self.set(triangle, Some(ProjectedVertex { position: [0.0; 4], uv: corner.uv, color }));
        [self.snapped[0][triangle], self.snapped[1][triangle]] = snapped;
        (self.inverse_w[triangle], self.depth[triangle]) =
            (inverse_w, corner.position[2] * inverse_w);
        for (channels, channel) in self.channels.iter_mut().zip(corner.color) {
            channels[triangle] = channel;
        }
    }

    /// Zero if all its values are finite.
    #[inline(always)]
    fn flaw(&self, at: usize) -> f32 {
        let Self { position: [x, y, z, w], uv: [u, v], .. } = self;
        x[at] * 0.0 * y[at] * z[at] * w[at] * u[at] * v[at]
    }
}

#[derive(Default)]
pub(super) struct Group {
    pub(super) len: usize,
    /// Whether they are pieces of one triangle.
    pub(super) is_cut: bool,
    pub(super) corners: [Corners; 3],
    /// The left, top, right and bottom of the pixels whose centres lie in each one's box.
    pub(super) boxes: [Each<i32>; 4],
    /// Twice the area; positive if the corners run clockwise.
    pub(super) areas: Each<i64>,
    pub(super) traits: Each<Traits>,
}

impl Group {
    /// Works out the boxes, areas and traits, and returns those that any triangle has.
    #[inline(always)]
    pub(super) fn measure(&mut self, cull: Cull, visible: Rect) -> Traits {
        const BROAD_AREA: i64 = 2 * 192 * (PIXEL * PIXEL) as i64;
        let [a, b, c] = &self.corners;
        let (clockwise, counterclockwise) =
            (cull != Cull::Clockwise, cull != Cull::Counterclockwise);
        let mut any = 0;
        for at in 0..TRIANGLES {
            macro_rules! three {
                ($($part:tt)*) => { (a.$($part)*[at], b.$($part)*[at], c.$($part)*[at]) };
            }
            macro_rules! is_steady {
                ($($part:tt)*) => { (a.$($part)*[at] == b.$($part)*[at]) & (a.$($part)*[at] == c.$($part)*[at]) };
            }
            let ((ax, bx, cx), (ay, by, cy)) = (three!(snapped[0]), three!(snapped[1]));
            let side = |from: i32, to: i32| i64::from(to.wrapping_sub(from));
            let area = (side(ax, bx) * side(ay, cy)).wrapping_sub(side(ax, cx) * side(ay, by));
            let (left, top) = (first_pixel(ax.min(bx).min(cx)), first_pixel(ay.min(by).min(cy)));
            let (right, bottom) =
                (first_pixel(ax.max(bx).max(cx)), first_pixel(ay.max(by).max(cy)));
            (self.boxes[0][at], self.boxes[1][at]) = (left, top);
            (self.boxes[2][at], self.boxes[3][at], self.areas[at]) = (right, bottom, area);

            let exists =
                (a.flaw(at) + b.flaw(at) + c.flaw(at) == 0.0) & ((at as u32) < self.len as u32);
            let ((aw, bw, cw), (az, bz, cz)) = (three!(inverse_w), three!(position[2]));
            let is_whole = (aw > 0.0) & (bw > 0.0) & (cw > 0.0);
            let is_behind = (az < 0.0) & (bz < 0.0) & (cz < 0.0);
            let shows = exists
                & is_whole
                & (clockwise & (area > 0) | counterclockwise & (area < 0))
                & (left.max(visible.left()) < right.min(visible.right()))
                & (top.max(visible.top()) < bottom.min(visible.bottom()));
            let (is_flat, has_one_color) = (is_steady!(inverse_w), is_steady!(color));
            let with_margin = |start: i32, end: i32| (end - start + 2).clamp(0, Sides::LARGEST_BOX);
            let is_upright =
                ((ax == bx) | (bx == cx) | (cx == ax)) & ((ay == by) | (by == cy) | (cy == ay));
            let traits = Traits::SHOWS.when(shows)
                | Traits::NEEDS_CUTTING.when(exists & !is_whole & !is_behind & !self.is_cut)
                | Traits::PERSPECTIVE.when(!is_flat)
                | Traits::ONE_COLOR.when(has_one_color)
                | Traits::ONE_TEXEL.when(shows & is_flat & is_steady!(uv[0]) & is_steady!(uv[1]))
                | Traits::SMALL.when(
                    with_margin(left, right) * with_margin(top, bottom) <= Sides::LARGEST_BOX,
                )
                | Traits::BROAD.when(!(-BROAD_AREA..BROAD_AREA).contains(&area))
                | Traits::HALF.when(shows & is_flat & has_one_color & is_upright);
            self.traits[at] = Traits(traits);
            any |= traits;
        }
        Traits(any)
    }

    #[inline(always)]
    pub(super) fn reach(&self, triangle: usize) -> Rect {
        let [left, top, right, bottom] = &self.boxes;
        Rect::from_edges(left[triangle], top[triangle], right[triangle], bottom[triangle])
    }

    /// That of the first corner.
    #[inline(always)]
    pub(super) fn color(&self, triangle: usize) -> Color {
        bytemuck::must_cast(self.corners[0].color[triangle])
    }

    /// Those of the first corner.
    #[inline(always)]
    pub(super) fn uv(&self, triangle: usize) -> [f32; 2] {
        self.corners[0].get(triangle).uv
    }

    /// Whether a triangle and the next make an upright rectangle of one colour. They then cover
    /// their box, and no pixel twice.
    #[inline(always)]
    pub(super) fn starts_rectangle(&self, first: usize) -> bool {
        let is_half = |at: usize| at < self.len.min(TRIANGLES) && self.traits[at].has(Traits::HALF);
        // Along an axis, where two corners lie, and where the third does.
        let ends = |at: usize, axis: usize| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.corners[corner].snapped[axis][at]);
            (core::hint::select_unpredictable(a == b, a, c), a ^ b ^ c)
        };
        let are_opposite = |axis: usize| {
            let (this, next) = (ends(first, axis), ends(first + 1, axis));
            (this.0 == next.1) & (this.1 == next.0)
        };
        is_half(first)
            && is_half(first + 1)
            && are_opposite(0) & are_opposite(1) & (self.color(first) == self.color(first + 1))
    }
}
