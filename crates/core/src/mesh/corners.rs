//! Vertex processing for one corner of each triangle of a group: projection, and snapping to 1/256
//! pixel.

use bytemuck::must_cast;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8, i32x8, mask64x8, u32x8, u64x8};

use super::clip::{Corner, GUARD_BAND, Viewport};
use crate::simd::{Each, LaneMask};
use crate::{Color, Matrix, ProjectedVertex};

pub(super) const PIXEL: i32 = 256;

#[inline(always)]
pub(crate) fn widen<S: Simd>(values: f32x8<S>) -> f64x8<S> {
    once!(values.simd, {
        let (low, high) = values.widen();
        low.combine(high)
    })
}

#[inline(always)]
pub(super) fn lane_mask<S: Simd>(lanes: mask64x8<S>) -> LaneMask {
    LaneMask(lanes.to_bitmask() as u32)
}

#[derive(Clone, Copy, Default)]
pub(super) struct CornerLanes {
    pub(super) uv: [Each<f32>; 2],
    pub(super) color: Each<u32>,
    pub(super) snapped: [Each<i32>; 2],
    /// Only in a group with perspective.
    pub(super) inverse_w: Each<f64>,
    pub(super) depth: Each<f64>,
}

/// X, y, z and w, before the viewport and the divide.
pub(super) type ClipPositions<S> = [f32x8<S>; 4];

/// The triangles in which a corner has each property, as outcodes.
#[derive(Clone, Copy)]
pub(super) struct Outcodes {
    pub(super) finite: LaneMask,
    /// Inside every plane.
    pub(super) inside: LaneMask,
    /// Before the near plane.
    pub(super) behind: LaneMask,
}

/// Deinterleaves pairs of floats.
#[inline(always)]
pub(super) fn unzip<S: Simd>(simd: S, pairs: Each<u64>) -> [f32x8<S>; 2] {
    let [low, high]: [Each<f32>; 2] = must_cast(pairs);
    f32x8::simd_from(simd, low).deinterleave(f32x8::simd_from(simd, high)).into()
}

#[inline(always)]
pub(super) fn project<S: Simd>(
    [x, y]: [f32x8<S>; 2],
    z: f32x8<S>,
    matrix: &Matrix,
) -> ClipPositions<S> {
    let ([a, b, c, d], mut rows) = (<[[f32; 4]; 4]>::from(*matrix), [z; 4]);
    for (row, values) in rows.iter_mut().enumerate() {
        *values = x * a[row] + y * b[row] + z * c[row] + d[row];
    }
    rows
}

impl CornerLanes {
    /// Takes one triangle's texture coordinates and colour.
    #[inline]
    pub(super) fn set_attributes(
        &mut self,
        triangle: usize,
        ProjectedVertex { uv, color, .. }: ProjectedVertex,
    ) {
        ([self.uv[0][triangle], self.uv[1][triangle]], self.color[triangle]) =
            (uv, must_cast(color));
    }

    #[inline(always)]
    pub(super) fn tint(&mut self, tint: Color) {
        for color in bytemuck::must_cast_slice_mut::<_, Color>(&mut self.color) {
            *color = color.multiply(tint);
        }
    }

    /// What [`snap`](Self::snap) gives where w is 1 and there is no viewport, in half the lanes' width.
    #[inline(always)]
    pub(super) fn snap_flat<S: Simd>(&mut self, [x, y, z, _]: ClipPositions<S>) -> Outcodes {
        for (snapped, pixels) in self.snapped.iter_mut().zip([x, y]) {
            *snapped = (pixels * PIXEL as f32).round_ties_even().to_int::<i32x8<S>>().to_array();
        }
        self.depth = widen(z).to_array();
        let is_near = x.abs().simd_le(GUARD_BAND as f32) & y.abs().simd_le(GUARD_BAND as f32);
        Outcodes {
            finite: LaneMask::of((x * 0.0 * y * z).simd_eq(0.0)),
            inside: LaneMask::of(is_near & z.simd_ge(0.0)),
            behind: LaneMask::of(z.simd_lt(0.0)),
        }
    }

    #[inline(always)]
    pub(super) fn snap<S: Simd>(
        &mut self,
        [x, y, z, w]: ClipPositions<S>,
        viewport: &Viewport,
    ) -> Outcodes {
        let (finite, behind) =
            (LaneMask::of((x * 0.0 * y * z * w).simd_eq(0.0)), LaneMask::of(z.simd_lt(0.0)));
        let position @ [x, y, _, w] = viewport.place([widen(x), widen(y), widen(z), widen(w)]);
        let band = w * GUARD_BAND;
        let inside = lane_mask(x.abs().simd_le(band) & y.abs().simd_le(band)) & !behind;
        Outcodes { finite, inside: inside & self.divide(position), behind }
    }

    /// Snaps the pieces of a clipped triangle, which are inside every plane.
    #[inline(always)]
    pub(super) fn snap_cut<S: Simd>(&mut self, simd: S, corners: &Each<Corner>) -> Outcodes {
        let mut position = [f64x8::splat(simd, 0.0); 4];
        for (axis, values) in position.iter_mut().enumerate() {
            *values = f64x8::from_fn(simd, |triangle| corners[triangle].position[axis]);
        }
        Outcodes { finite: LaneMask::ALL, inside: self.divide(position), behind: LaneMask::NONE }
    }

    /// The perspective divide. Returns the lanes whose w is positive.
    #[inline(always)]
    fn divide<S: Simd>(&mut self, [x, y, z, w]: [f64x8<S>; 4]) -> LaneMask {
        let inverse_w = f64x8::splat(w.simd, 1.0) / w;
        for (snapped, scaled) in self.snapped.iter_mut().zip([x, y]) {
            *snapped = to_subpixels(scaled, inverse_w);
        }
        (self.inverse_w, self.depth) = (inverse_w.to_array(), (z * inverse_w).to_array());
        lane_mask(w.simd_ge(f64::MIN_POSITIVE))
    }
}

#[inline(always)]
fn to_subpixels<S: Simd>(scaled: f64x8<S>, inverse_w: f64x8<S>) -> Each<i32> {
    // Adding this leaves the nearest whole number in a float's low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    once!(scaled.simd, {
        let pixels = (scaled * inverse_w).max(-GUARD_BAND).min(GUARD_BAND);
        let (low, high) = (pixels * f64::from(PIXEL) + ROUNDER).bitcast::<u64x8<S>>().split();
        let bits: u32x8<S> = low.narrow(high);
        bits.bitcast::<i32x8<S>>().to_array()
    })
}
