//! Cutting triangles at the near plane, and where their coordinates would overflow.

use core::array;

use super::ProjectedVertex;
use crate::{Color, Rect};

/// How far from the origin triangles reach, in pixels. It keeps the products of snapped
/// coordinates within 64 bits, and unlike a view's edges it is the same under every clip.
const GUARD_BAND: f64 = (1 << 21) as f64;

const PLANES: usize = 5;

/// A vertex whose x and y, once divided by w, are pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Corner {
    pub(super) position: [f64; 4],
    pub(super) uv: [f32; 2],
    pub(super) color: [f32; 4],
    /// Not zero if it is inside every plane.
    pub(super) inverse_w: f64,
    /// In 256ths of a pixel.
    pub(super) snapped: [i64; 2],
}

#[inline]
fn snap(pixels: f64) -> i64 {
    // Adding this leaves the nearest whole number in a float's low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (pixels.clamp(-GUARD_BAND, GUARD_BAND) * 256.0 + ROUNDER).to_bits() as i32 as i64
}

impl Corner {
    /// Becomes a vertex, and returns whether its values are finite.
    #[inline]
    pub(super) fn set(
        &mut self,
        vertex: ProjectedVertex,
        tint: Color,
        viewport: Option<Rect>,
    ) -> bool {
        let [mut x, mut y, z, w] = vertex.position.map(f64::from);
        if let Some(viewport) = viewport {
            x = (x + w) * (f64::from(viewport.width()) / 2.0) + w * f64::from(viewport.left());
            y = (w - y) * (f64::from(viewport.height()) / 2.0) + w * f64::from(viewport.top());
        }
        let color = if tint == Color::WHITE { vertex.color } else { vertex.color.multiply(tint) };
        (self.position, self.uv) = ([x, y, z, w], vertex.uv);
        self.color = <[u8; 4]>::from(color).map(f32::from);
        self.divide((z >= 0.0) & (x.abs() <= w * GUARD_BAND) & (y.abs() <= w * GUARD_BAND));
        (x + y + z + w + f64::from(vertex.uv[0]) + f64::from(vertex.uv[1])).is_finite()
    }

    #[inline]
    fn divide(&mut self, is_inside: bool) {
        let [x, y, _, w] = self.position;
        self.inverse_w = if is_inside && w >= f64::MIN_POSITIVE { 1.0 / w } else { 0.0 };
        self.snapped = [snap(x * self.inverse_w), snap(y * self.inverse_w)];
    }

    /// How far inside each plane it is.
    #[inline]
    fn depths(&self) -> [f64; PLANES] {
        let [x, y, z, w] = self.position;
        let band = w * GUARD_BAND;
        [z, band - x, band + x, band - y, band + y]
    }

    #[inline]
    fn is_inside(&self) -> bool {
        self.inverse_w > 0.0
    }

    /// Where the edge to a corner outside leaves a plane. It is always worked out from the inside,
    /// so the two triangles that share the edge get the same point.
    fn towards(&self, outside: &Self, plane: usize) -> Self {
        let share = self.depths()[plane] / (self.depths()[plane] - outside.depths()[plane]);
        let mix = |from: f64, to: f64| from + (to - from) * share;
        let mut position: [f64; 4] =
            array::from_fn(|axis| mix(self.position[axis], outside.position[axis]));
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
            uv: array::from_fn(|axis| mix(self.uv[axis].into(), outside.uv[axis].into()) as f32),
            color: array::from_fn(|channel| {
                mix(self.color[channel].into(), outside.color[channel].into()) as f32
            }),
            ..*self
        }
    }
}

/// Calls `draw` with triangles that make up the part of this one inside every plane.
#[inline]
pub(super) fn for_each_piece(corners: [&Corner; 3], draw: &mut impl FnMut([&Corner; 3])) {
    match corners.iter().all(|corner| corner.is_inside()) {
        true => draw(corners),
        false => cut(corners, draw),
    }
}

#[cold]
fn cut(corners: [&Corner; 3], draw: &mut dyn FnMut([&Corner; 3])) {
    let (mut polygon, mut len) = ([Corner::default(); 3 + PLANES], 3);
    polygon[..3].copy_from_slice(&corners.map(|corner| *corner));
    for plane in 0..PLANES {
        let uncut = polygon;
        let edges = uncut[..len].iter().zip(uncut[..len].iter().cycle().skip(1));
        let kept = edges.flat_map(|(from, to)| {
            match (from.depths()[plane] >= 0.0, to.depths()[plane] >= 0.0) {
                (true, true) => [Some(*from), None],
                (true, false) => [Some(*from), Some(from.towards(to, plane))],
                (false, true) => [Some(to.towards(from, plane)), None],
                (false, false) => [None, None],
            }
        });
        len = polygon.iter_mut().zip(kept.flatten()).map(|(slot, corner)| *slot = corner).count();
    }
    polygon.iter_mut().for_each(|corner| corner.divide(true));
    let pieces = (2..len).map(|last| [&polygon[0], &polygon[last - 1], &polygon[last]]);
    pieces.filter(|piece| piece.iter().all(|corner| corner.is_inside())).for_each(draw);
}
