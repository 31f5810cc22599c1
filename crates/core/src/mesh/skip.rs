//! Trivial rejection of 2D triangles above and below the visible rows, as most are for a band.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::description::Plan;
use super::layout::Reader;
use crate::simd::TRIANGLES;
use crate::{Matrix, Rect, SimdLevel, SimdTask};

/// The triangles that are rejected at a time. Their vertices mostly lie together, and each is read
/// once.
pub(super) const RUN: usize = 4 * TRIANGLES;

/// Nearer than this, clipping a triangle cannot move it to other rows.
const NEAR: f32 = (1 << 20) as f32;

struct Skipping<'a> {
    plan: &'a Plan<'a>,
    vertices: &'a Reader<'a>,
    /// What a vertex's y is multiplied by, and what is then added.
    placing: [f32; 2],
    visible: Rect,
    next: &'a mut usize,
}

/// The first triangle from `next` on that may show, or one before it.
#[inline(never)]
pub(super) fn skip_hidden_rows(
    (plan, vertices): (&Plan<'_>, &Reader<'_>),
    matrix: &Matrix,
    mut next: usize,
    visible: Rect,
) -> usize {
    if let [[_, 0.0, ..], [_, scale, ..], [_, 0.0, ..], [_, shift, ..]] =
        <[[f32; 4]; 4]>::from(*matrix)
    {
        SimdLevel::current().dispatch(Skipping {
            plan,
            vertices,
            placing: [scale, shift],
            visible,
            next: &mut next,
        });
    }
    next
}

impl SimdTask for Skipping<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { plan, vertices, placing: [scale, shift], visible, next } = self;
        let (top, bottom) =
            ((visible.top() as f32).min(NEAR), (visible.bottom() as f32).max(-NEAR));
        let positions = vertices.xy;
        while *next + RUN <= plan.triangles[1] {
            let mut run = [[0; 3]; RUN];
            plan.read_indices(*next, &mut run);
            let (mut first, mut last) = (u32::MAX, 0);
            for &index in run.as_flattened() {
                (first, last) = (first.min(index), last.max(index));
            }
            if last - first > 4 * RUN as u32 {
                return;
            }
            // A value that is not a number fails both tests.
            let (mut are_above, mut are_below) =
                (f32x4::splat(simd, 0.0).simd_eq(0.0), f32x4::splat(simd, 0.0).simd_eq(0.0));
            for four in 0..(last - first) / 4 + 1 {
                let Some(four) = positions.four::<u64>(first + 4 * four) else { return };
                let [low, high]: [[f32; 4]; 2] = bytemuck::must_cast(four);
                let rows = f32x4::simd_from(simd, low).unzip_high(f32x4::simd_from(simd, high))
                    * scale
                    + shift;
                let is_near = rows.abs().simd_lt(NEAR);
                are_above &= is_near & rows.simd_lt(top);
                are_below &= is_near & rows.simd_gt(bottom);
            }
            if !(are_above.all_true() | are_below.all_true()) {
                return;
            }
            *next += RUN;
        }
    }
}
