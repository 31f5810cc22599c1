//! Turning polylines into edges, a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::builder::EdgeBuilder;
use super::orientation::{Side, Sides};
use super::walk::{PolylineSink, Vertex};
use crate::raster::path::edges::LANES;
use crate::simd::{IS_SMALL, Lanes, Scratch, Supported};
use crate::{Segment, Vec2};

/// The points that wait at most.
pub(super) const POINTS: usize = if IS_SMALL { 2 * LANES } else { 8 * LANES };

/// No line leads to this point, or from it.
const GAP: [f32; 2] = [f32::NAN; 2];

pub(super) struct Filler<'b, 'a, 'e, 'c> {
    pub(super) builder: &'b mut EdgeBuilder<'a, 'e, 'c>,
    points: Scratch<[f32; 2], { POINTS + 1 + LANES }>,
    /// Contours are turned round, so that their insides all lie on the left.
    sides: Sides<'b>,
}

/// The `x` and the `y` of a vector of points.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn load_points<S: Lanes>(simd: S, points: &[[f32; 2]]) -> (f32x8<S>, f32x8<S>) {
    let (first, second) = points[..LANES].as_flattened().split_at(LANES);
    f32x8::from_slice(simd, first).deinterleave(f32x8::from_slice(simd, second))
}

impl<'b, 'a, 'e, 'c> Filler<'b, 'a, 'e, 'c> {
    #[inline(always)]
    pub(super) fn new(builder: &'b mut EdgeBuilder<'a, 'e, 'c>, sides: Sides<'b>) -> Self {
        Self { builder, points: Scratch::new(), sides }
    }

    #[inline(always)]
    fn push(&mut self, point: [f32; 2]) {
        if self.points.len() > POINTS {
            self.flush();
        }
        self.points.push(point);
    }

    #[inline(always)]
    pub(super) fn move_to(&mut self, Vec2 { x, y }: Vec2) {
        if !self.points.is_empty() {
            self.push(GAP);
        }
        self.push([x, y]);
    }

    /// Just after a flush, spares the next polyline the gap before it.
    #[inline(always)]
    pub(super) fn forget(&mut self) {
        self.points.clear();
    }

    /// Passes on all the lines so far.
    #[inline(always)]
    pub(super) fn flush(&mut self) {
        if self.points.len() > 1 {
            dispatch!(Supported::current(), simd => self.pass_on(simd));
        }
    }

    #[inline(always)]
    fn pass_on<S: Lanes>(&mut self, simd: S) {
        let count = self.points.len() - 1;
        let last = self.points[count];
        self.points.push_all([GAP; LANES]);
        for at in (0..count).step_by(LANES) {
            let ((x0, y0), (x1, y1)) =
                (load_points(simd, &self.points[at..]), load_points(simd, &self.points[at + 1..]));
            self.builder.lines([x0, y0, x1, y1], mask32x8::splat(simd, true));
        }
        self.points.clear();
        self.points.push(last);
    }
}

impl PolylineSink for Filler<'_, '_, '_, '_> {
    #[inline(always)]
    fn begin(&mut self, at: Vec2, contour: usize) {
        if self
            .sides
            .of(contour)
            .is_some_and(|side| (side == Side::Right) != self.builder.is_reversed)
        {
            self.flush();
            self.builder.is_reversed ^= true;
        }
        self.move_to(at);
    }

    #[inline(always)]
    fn line_to(&mut self, Vec2 { x, y }: Vec2, _: Vertex) {
        self.push([x, y]);
    }

    #[inline(always)]
    fn lines_to(&mut self, mut corners: &[Vec2]) {
        while !corners.is_empty() {
            if self.points.len() > POINTS {
                self.flush();
            }
            let part;
            (part, corners) = corners.split_at(corners.len().min(POINTS + 1 - self.points.len()));
            self.points.extend(part.iter().map(|at| [at.x, at.y]));
        }
    }

    #[inline(always)]
    fn leading_lines(&mut self, segments: &[Segment]) -> usize {
        if self.points.len() > POINTS {
            self.flush();
        }
        let before = self.points.len();
        let segments = &segments[..segments.len().min(POINTS + 1 - before)];
        self.points.extend(segments.iter().map_while(Segment::as_line).map(|at| [at.x, at.y]));
        self.points.len() - before
    }

    #[inline(always)]
    fn end(&mut self, _: bool) {}
}
