//! Sutherland-Hodgman clipping against the near plane and a guard band.

use core::array;
use core::ops::{Add, Mul, Sub};

use crate::few::Few;
use crate::{ProjectedVertex, Rect};

/// How far from the origin triangles may extend, in pixels. The limit keeps the products of snapped
/// coordinates within 64 bits, and unlike a view's edges it is the same under every clip.
pub(super) const GUARD_BAND: f64 = (1 << 21) as f64;

const PLANES: usize = 5;

/// Maps clip space to pixels. Without a rectangle it changes nothing, exactly.
pub(super) struct Viewport {
    shift: f64,
    scale: [f64; 2],
    origin: [f64; 2],
}

impl Viewport {
    #[inline]
    pub(super) fn new(rect: Option<Rect>) -> Self {
        rect.map_or(Self { shift: 0.0, scale: [1.0, -1.0], origin: [0.0; 2] }, |rect| Self {
            shift: 1.0,
            scale: [rect.width(), rect.height()].mapped(|side| f64::from(side) / 2.0),
            origin: [rect.left(), rect.top()].mapped(f64::from),
        })
    }

    /// A position, or one in each lane, whose x and y are pixels once divided by w.
    #[inline(always)]
    pub(super) fn place<T>(&self, [x, y, z, w]: [T; 4]) -> [T; 4]
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
    {
        let Self { shift, scale, origin } = *self;
        let x = (x + w * shift) * scale[0] + w * origin[0];
        let y = (w * shift - y) * scale[1] + w * origin[1];
        [x, y, z, w]
    }
}

/// A vertex that a [`Viewport`] has placed.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    pub(super) position: [f64; 4],
    pub(super) uv: [f32; 2],
    pub(super) color: [f32; 4],
}

impl Corner {
    pub(super) fn new(
        ProjectedVertex { position, uv, color }: ProjectedVertex,
        viewport: &Viewport,
    ) -> Self {
        Self {
            position: viewport.place(position.mapped(f64::from)),
            uv,
            color: <[u8; 4]>::from(color).mapped(f32::from),
        }
    }

    /// The signed distance inside each clip plane.
    #[inline]
    fn distances(&self) -> [f64; PLANES] {
        let [x, y, z, w] = self.position;
        let band = w * GUARD_BAND;
        [z, band - x, band + x, band - y, band + y]
    }

    /// Where the edge to a corner outside leaves a plane. It is always worked out from the inside,
    /// so the two triangles that share the edge get the same point.
    fn towards(&self, outside: &Self, plane: usize) -> Self {
        let share =
            self.distances()[plane] / (self.distances()[plane] - outside.distances()[plane]);
        let lerp = |from: f64, to: f64| from + (to - from) * share;
        let mut position: [f64; 4] =
            array::from_fn(|axis| lerp(self.position[axis], outside.position[axis]));
        // Put it exactly on the plane: between huge coordinates, rounding could miss by far.
        match plane {
            0 => position[2] = 0.0,
            _ => {
                position[(plane - 1) / 2] =
                    position[3] * if plane % 2 == 1 { GUARD_BAND } else { -GUARD_BAND }
            }
        }
        Self {
            position,
            uv: array::from_fn(|axis| lerp(self.uv[axis].into(), outside.uv[axis].into()) as f32),
            color: array::from_fn(|channel| {
                lerp(self.color[channel].into(), outside.color[channel].into()) as f32
            }),
        }
    }
}

/// The corners of the part of a triangle that is inside every plane, and their number.
pub(super) fn cut(corners: [Corner; 3]) -> ([Corner; 3 + PLANES], usize) {
    let (mut polygon, mut len) = ([Corner::default(); 3 + PLANES], 3);
    polygon[..3].copy_from_slice(&corners);
    for plane in 0..PLANES {
        let uncut = polygon;
        let edges = uncut[..len].iter().zip(uncut[..len].iter().cycle().skip(1));
        let kept = edges.flat_map(|(from, to)| {
            match (from.distances()[plane] >= 0.0, to.distances()[plane] >= 0.0) {
                (true, true) => [Some(*from), None],
                (true, false) => [Some(*from), Some(from.towards(to, plane))],
                (false, true) => [Some(to.towards(from, plane)), None],
                (false, false) => [None, None],
            }
        });
        len = polygon.iter_mut().zip(kept.flatten()).map(|(slot, corner)| *slot = corner).count();
    }
    (polygon, len)
}
