//! Interpolating depth, texture coordinates and colour by plane equations, with perspective correction.

#![allow(unsafe_code, reason = "`Varyings` is `Zeroable`")]

use core::ops::Range;

use fearless_simd::prelude::*;

use super::fragments::Fragments;
use crate::Point;
use crate::composite::Span;
use crate::shader::Derivatives;
use crate::simd::{CHUNK, Chunk, Each, LaneMask, Lanes, Supported};

/// For each triangle, a value that changes linearly over the frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Planes {
    /// At the centre of the anchor pixel.
    pub(crate) base: Each<f32>,
    pub(crate) across: Each<f32>,
    pub(crate) down: Each<f32>,
}

/// The plane equations of some triangles. Each value is evaluated afresh from the pixel's position,
/// so it is the same under any clip.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gradients {
    pub(crate) anchors: [Each<i32>; 2],
    /// In these triangles, all values but depth are divided by w, and the plane of 1/w undoes that.
    pub(crate) with_perspective: LaneMask,
    /// These triangles have the first corner's colour all over.
    pub(crate) of_one_color: LaneMask,
    pub(crate) first_colors: Each<u32>,
    pub(crate) uv: [Planes; 2],
    pub(crate) inverse_w: Planes,
    pub(crate) depth: Planes,
    pub(crate) color: [Planes; 4],
}

/// One triangle's depth.
pub(crate) struct DepthPlane {
    anchor: Point,
    base: f32,
    across: f32,
    down: f32,
}

impl Gradients {
    pub(crate) fn depth_of(&self, triangle: usize) -> DepthPlane {
        let Planes { base, across, down } = &self.depth;
        let anchor = Point::new(self.anchors[0][triangle], self.anchors[1][triangle]);
        DepthPlane { anchor, base: base[triangle], across: across[triangle], down: down[triangle] }
    }
}

/// The values at each pixel of a chunk.
#[derive(Clone, Copy)]
pub(crate) struct Varyings {
    pub(crate) uv: [Chunk<f32>; 2],
    /// Red, green, blue and alpha.
    pub(crate) colors: Chunk<u32>,
    /// The mipmap level, in 256ths.
    pub(crate) levels: Chunk<i32>,
}

/// Which varyings a draw uses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Needs {
    pub(crate) uv: bool,
    pub(crate) colors: bool,
    pub(crate) derivatives: bool,
    /// The size of the texture whose mipmap levels are wanted.
    pub(crate) levels: Option<[f32; 2]>,
}

// SAFETY: it holds nothing but numbers.
unsafe impl bytemuck::Zeroable for Varyings {}

impl Needs {
    pub(crate) const NOTHING: Self =
        Self { uv: false, colors: false, derivatives: false, levels: None };
    const UV: Self = Self { uv: true, ..Self::NOTHING };
    const COLORS: Self = Self { colors: true, ..Self::NOTHING };
}

impl Varyings {
    /// Fills in the fragments that were added since the last call.
    pub(crate) fn interpolate(
        &mut self,
        needs: Needs,
        fragments: &mut Fragments,
        gradients: &Gradients,
        mut derivatives: Option<&mut Derivatives>,
    ) {
        let (fresh, fragments) = (fragments.take_fresh(), &*fragments);
        dispatch!(Supported::current(), simd => for (triangle, pixels) in fresh {
            let pixels = (fragments, pixels);
            match (needs, gradients.with_perspective.has(triangle)) {
                (Needs::UV, false) => self.over(simd, (Needs::UV, false), pixels, gradients, triangle, None),
                (Needs::COLORS, false) => self.over(simd, (Needs::COLORS, false), pixels, gradients, triangle, None),
                steps => self.over(simd, steps, pixels, gradients, triangle, derivatives.as_deref_mut()),
            }
        });
    }

    /// How many of these fragments, from the first on, have the same whole mipmap level, and whether
    /// any of those has a fraction.
    #[cfg(feature = "alloc")]
    pub(crate) fn run_of_level(&self, fragments: Range<usize>) -> (usize, bool) {
        #[inline(always)]
        fn find<S: Lanes>(simd: S, levels: &Chunk<i32>, fragments: Range<usize>) -> (usize, bool) {
            let (whole, mut is_between) = (levels[fragments.start] & !0xff, false);
            let (lanes, mut at) = (S::i32s::LEN, fragments.start);
            loop {
                let differences = levels.load::<S, S::i32s>(simd, at) ^ whole;
                let others = (differences >> 8).simd_ne(0).to_bitmask();
                let fractions = differences.simd_ne(0).to_bitmask();
                if others != 0 || at + lanes >= fragments.end {
                    let alike = (others.trailing_zeros() as usize).min(fragments.end - at);
                    is_between |= (fractions.trailing_zeros() as usize) < alike;
                    return (at + alike - fragments.start, is_between);
                }
                is_between |= fractions != 0;
                at += lanes;
            }
        }
        dispatch!(Supported::current(), simd => find(simd, &self.levels, fragments))
    }

    #[inline(always)]
    fn over<S: Lanes>(
        &mut self,
        simd: S,
        (needs, has_perspective): (Needs, bool),
        (fragments, pixels): (&Fragments, Range<usize>),
        gradients: &Gradients,
        triangle: usize,
        mut derivatives: Option<&mut Derivatives>,
    ) {
        let left = fragments.corner.x.wrapping_sub(gradients.anchors[0][triangle]);
        let top = fragments.corner.y.wrapping_sub(gradients.anchors[1][triangle]);
        // Read before the loop, whose stores might otherwise change them for all that the optimiser knows.
        let own = |planes: &Planes| {
            [planes.across[triangle], planes.down[triangle], planes.base[triangle]]
        };
        let Gradients { inverse_w, uv: [u, v], color: [r, g, b, a], .. } = gradients;
        let (inverse_w, uv, color) =
            (own(inverse_w), [own(u), own(v)], [own(r), own(g), own(b), own(a)]);
        let slopes = [uv[0], uv[1], inverse_w];
        let one_color =
            gradients.of_one_color.has(triangle).then_some(gradients.first_colors[triangle]);
        let lanes = S::i32s::from_fn(simd, |lane| lane as i32);
        for (pixels, run) in fragments.pieces(pixels) {
            let (mut at, end) = (pixels.start, pixels.end.min(CHUNK));
            let first = run.unwrap_or(Span { x: 0, y: 0, len: 0 });
            let mut columns = lanes + left.wrapping_add(first.x.into());
            let row = S::f32s::splat(simd, top.wrapping_add(first.y.into()) as f32);
            while at < end {
                let (x, y): (S::f32s, S::f32s) = match run {
                    Some(_) => (columns.to_float(), row),
                    None => {
                        let place: S::i32s =
                            fragments.packed.load::<S, S::u32s>(simd, at).bitcast();
                        (((place & 0xffff) + left).to_float(), ((place >> 16) + top).to_float())
                    }
                };
                columns += S::i32s::LEN as i32;
                macro_rules! plane {
                    ($plane:expr) => {
                        x * $plane[0] + (y * $plane[1] + $plane[2])
                    };
                }
                let mut w = S::f32s::splat(simd, 1.0);
                if has_perspective {
                    w /= plane!(inverse_w);
                }
                if needs.uv {
                    let uv = [plane!(uv[0]) * w, plane!(uv[1]) * w];
                    self.uv[0].store(at, uv[0]);
                    self.uv[1].store(at, uv[1]);
                    if let Some(size) = needs.levels {
                        self.levels
                            .store(at, level(simd, uv_derivatives::<S>(slopes, uv, w), size));
                    }
                    if let Some(derivatives) = &mut derivatives {
                        let steps = uv_derivatives::<S>(slopes, uv, w);
                        for (chunk, &step) in
                            derivatives.as_flattened_mut().iter_mut().zip(steps.as_flattened())
                        {
                            chunk.store(at, step);
                        }
                    }
                }
                if needs.colors
                    && let Some(color) = one_color
                {
                    self.colors.store(at, S::u32s::splat(simd, color));
                } else if needs.colors {
                    let mut colors = S::i32s::splat(simd, 0);
                    for (channel, color) in color.iter().enumerate() {
                        let value = simd.truncate_within(plane!(color) * w + 0.5, 255.0);
                        colors |= value << (8 * channel as u32);
                    }
                    self.colors.store(at, colors.bitcast::<S::u32s>());
                }
                at += S::u32s::LEN;
            }
        }
    }
}

/// The derivatives of `u` and `v`, across and then down.
#[inline(always)]
fn uv_derivatives<S: Lanes>(
    [of_u, of_v, of_inverse_w]: [[f32; 3]; 3],
    [u, v]: [S::f32s; 2],
    w: S::f32s,
) -> [[S::f32s; 2]; 2] {
    macro_rules! step {
        ($axis:literal) => {
            [
                -(u * of_inverse_w[$axis] - of_u[$axis]) * w,
                -(v * of_inverse_w[$axis] - of_v[$axis]) * w,
            ]
        };
    }
    [step!(0), step!(1)]
}

/// The base-2 logarithm of the texels that one pixel's step covers, in 256ths and at least 0.
#[inline(always)]
fn level<S: Lanes>(simd: S, steps: [[S::f32s; 2]; 2], size: [f32; 2]) -> S::i32s {
    macro_rules! squared_step {
        ($axis:literal) => {{
            let (du, dv) = (steps[$axis][0] * size[0], steps[$axis][1] * size[1]);
            let squared = du * du + dv * dv;
            // Positive floats sort as their bits do. This also turns NaN into 1.
            squared.simd_gt(1.0).select(squared, S::f32s::splat(simd, 1.0)).bitcast::<S::i32s>()
        }};
    }
    // A float's bits are a piecewise linear logarithm; a parabola takes out most of the error.
    let linear = (squared_step!(0).max(squared_step!(1)) >> 13) - (127 << 10);
    let fraction = linear & 1023;
    (linear + ((fraction * (fraction ^ 1023) * 89) >> 18)) >> 3
}

/// Tests up to 64 pixels of a row, from `at` on, against their stored depths, and returns a bit
/// for each that passes. With `tests` off all pass; with `writes` on those that pass are stored.
pub(crate) fn test_depth(
    plane: &DepthPlane,
    at: Point,
    stored: &mut [f32],
    [tests, writes]: [bool; 2],
) -> u64 {
    let start = plane.base + (at.y - plane.anchor.y) as f32 * plane.down;
    let (slope, column) = (plane.across, at.x - plane.anchor.x);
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
