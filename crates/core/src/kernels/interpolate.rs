//! Working out a triangle's depth, texture coordinates and colour at each of its pixels.

use fearless_simd::prelude::*;

use super::Span;
use super::lanes::Lanes;
use super::level::Supported;
use super::sample::{Chunk, vectors};
use crate::Point;

/// Four values that change linearly over the frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Planes {
    /// At the centre of the anchor pixel.
    pub(crate) base: [f32; 4],
    pub(crate) across: [f32; 4],
    pub(crate) down: [f32; 4],
}

/// What varies over one triangle. Each value is worked out afresh from the pixel's place, so it
/// is the same under any clip.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gradients {
    pub(crate) anchor: Point,
    /// If so, all but depth are divided by w, and are divided by the plane of 1/w to undo that.
    pub(crate) has_perspective: bool,
    /// U, v, 1/w and depth.
    pub(crate) geometry: Planes,
    pub(crate) color: Planes,
}

/// The values at each pixel of a chunk.
#[derive(Default)]
pub(crate) struct Varyings {
    pub(crate) uv: [Chunk<f32>; 2],
    /// RGBA with straight alpha.
    pub(crate) colors: Chunk<u32>,
    /// The mipmap level, in 256ths.
    pub(crate) levels: Chunk<i32>,
}

/// Which varyings a draw uses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Needs {
    pub(crate) uv: bool,
    pub(crate) colors: bool,
    /// The size of the texture whose mipmap levels are wanted.
    pub(crate) levels: Option<[f32; 2]>,
}

impl Needs {
    /// Those of a plain textured quad.
    const FLAT: Self = Self { uv: true, colors: false, levels: None };
}

impl Varyings {
    /// Fills in the pixels of `spans`, each of which lies in the triangle that `owners` numbers.
    pub(crate) fn interpolate(
        &mut self,
        needs: Needs,
        (spans, corner): (&[Span], Point),
        owners: &[u8],
        triangles: &[Gradients],
    ) {
        dispatch!(Supported::current(), simd => {
            let mut first = 0;
            for (span, &owner) in spans.iter().zip(owners) {
                let (triangle, span) = (&triangles[usize::from(owner)], (span.at(corner), span.len as usize));
                match (needs, triangle.has_perspective) {
                    (Needs::FLAT, false) => self.along(simd, (Needs::FLAT, false), first, span, triangle),
                    steps => self.along(simd, steps, first, span, triangle),
                }
                first += span.1;
            }
        });
    }

    #[inline(always)]
    fn along<S: Lanes>(
        &mut self,
        simd: S,
        (needs, has_perspective): (Needs, bool),
        first: usize,
        (start, len): (Point, usize),
        triangle: &Gradients,
    ) {
        let Gradients { geometry, ref color, anchor, .. } = *triangle;
        let y = (start.y - anchor.y) as f32;
        let lanes = S::i32s::from_fn(simd, |lane| lane as i32) + (start.x - anchor.x);
        for at in vectors::<S>(len) {
            let (x, at) = ((lanes + at as i32).to_float::<S::f32s>(), first + at);
            macro_rules! plane {
                ($planes:expr, $value:expr) => {
                    x * $planes.across[$value] + ($planes.base[$value] + y * $planes.down[$value])
                };
            }
            let mut w = S::f32s::splat(simd, 1.0);
            if has_perspective {
                w /= plane!(geometry, 2);
            }
            if needs.uv {
                let uv = [plane!(geometry, 0) * w, plane!(geometry, 1) * w];
                self.uv[0].store(at, uv[0]);
                self.uv[1].store(at, uv[1]);
                if let Some(size) = needs.levels {
                    self.levels.store(at, level(simd, &geometry, uv, w, size));
                }
            }
            if needs.colors {
                let mut colors = S::i32s::splat(simd, 0);
                for channel in 0..4 {
                    let value = simd.truncate_within(plane!(color, channel) * w + 0.5, 255.0);
                    colors |= value << (8 * channel as u32);
                }
                self.colors.store(at, colors.bitcast::<S::u32s>());
            }
        }
    }
}

/// The base-2 logarithm of the texels that one pixel's step covers, in 256ths and at least 0.
#[inline(always)]
fn level<S: Lanes>(
    simd: S,
    planes: &Planes,
    [u, v]: [S::f32s; 2],
    w: S::f32s,
    size: [f32; 2],
) -> S::i32s {
    macro_rules! squared_step {
        ($slopes:expr) => {{
            let du = (u * $slopes[2] - $slopes[0]) * w * size[0];
            let dv = (v * $slopes[2] - $slopes[1]) * w * size[1];
            let squared = du * du + dv * dv;
            // Positive floats sort as their bits do. This also turns NaN into 1.
            squared.simd_gt(1.0).select(squared, S::f32s::splat(simd, 1.0)).bitcast::<S::i32s>()
        }};
    }
    // A float's bits are a piecewise linear logarithm; a parabola takes out most of the error.
    let linear = (squared_step!(planes.across).max(squared_step!(planes.down)) >> 13) - (127 << 10);
    let fraction = linear & 1023;
    (linear + ((fraction * (fraction ^ 1023) * 89) >> 18)) >> 3
}

/// Tests up to 64 pixels of a row, from `at` on, against their stored depths, and returns a bit
/// for each that passes. With `tests` off all pass; with `writes` on those that pass are stored.
pub(crate) fn test_depth(
    triangle: &Gradients,
    at: Point,
    stored: &mut [f32],
    [tests, writes]: [bool; 2],
) -> u64 {
    let Gradients { geometry, anchor, .. } = triangle;
    let start = geometry.base[3] + (at.y - anchor.y) as f32 * geometry.down[3];
    let (slope, column) = (geometry.across[3], at.x - anchor.x);
    dispatch!(Supported::current(), simd => depth_vectors(simd, (start, slope, column), stored, [tests, writes]))
}

#[inline(always)]
fn depth_vectors<S: Lanes>(
    simd: S,
    (start, slope, column): (f32, f32, i32),
    stored: &mut [f32],
    [tests, writes]: [bool; 2],
) -> u64 {
    let (lanes, count) = (S::i32s::from_fn(simd, |lane| lane as i32) + column, stored.len());
    let mut passed = 0;
    for (index, stored) in bytemuck::must_cast_slice_mut(stored).chunks_mut(S::BYTES).enumerate() {
        let at = index * S::f32s::LEN;
        let depth = (lanes + at as i32).to_float::<S::f32s>() * slope + start;
        let old: S::f32s = simd.load(stored).bitcast();
        let passes = if tests { depth.simd_le(old) } else { depth.simd_eq(depth) };
        if writes {
            simd.store(passes.select(depth, old).bitcast(), stored);
        }
        passed |= passes.to_bitmask() << at;
    }
    passed & u64::MAX.unbounded_shr(64 - count as u32)
}
