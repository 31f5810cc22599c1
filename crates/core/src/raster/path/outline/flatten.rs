//! Flattening Bézier curves by uniform subdivision, with Wang's bound on the number of lines.

use super::builder::{Region, real};
use super::walk::{PolylineSink, Vertex};
use crate::few::Few;
use crate::{Transform, Vec2};

/// How far a chord may lie from its piece of a curve, in pixels.
const SAGITTA: f32 = 0.12;

/// A curve that bends less is one line. That has no corner to make up for what it cuts off, so it must lie nearer.
const FLAT: f32 = 0.125;

/// A curve that needs over 32 lines is halved first, so that the halves which do not show cost little.
const MAX_BEND: f32 = (1 << 20) as f32;

/// How the lines of a curve are spaced.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Evenly, with corners so far outside the curve that they enclose the same area.
    Even,
    /// Shorter towards the ends, where a wide stroke shows their direction.
    Graded,
}

#[derive(Clone, Copy)]
pub(super) struct Flattener<'a> {
    /// The square of the lines that a curve needs, for each unit of its second differences.
    density: f32,
    pub(super) spacing: Spacing,
    transform: &'a Transform,
    region: Region,
    /// The most [bend](Self::bend) that is followed in a long curve outside the region.
    bend_outside: f32,
}

impl<'a> Flattener<'a> {
    /// `scale` is the most pixels that a unit may become.
    #[inline(always)]
    pub(super) fn new(transform: &'a Transform, scale: f32, region: Region) -> Self {
        Self {
            density: scale * (0.75 / SAGITTA),
            spacing: Spacing::Even,
            transform,
            region,
            bend_outside: 0.0,
        }
    }

    /// A dash may end anywhere, and shows the direction there across so many pixels. Its place depends
    /// on the length of curves that do not show.
    pub(super) fn suit_dashes(&mut self, width: f32) {
        self.density *= (2.0 * width - 4.0).clamp(1.0, 1024.0);
        self.bend_outside = (1_u64 << 32) as f32;
    }

    /// Goes from its first point to its last, which is this kind of vertex.
    #[inline(always)]
    pub(super) fn cubic<S: PolylineSink + ?Sized>(
        &self,
        points: [Vec2; 4],
        last: Vertex,
        sink: &mut S,
    ) {
        match self.bend(points) {
            ..FLAT => sink.line_to(points[3], last),
            bend @ ..MAX_BEND => self.divide(points, bend, last, sink),
            _ => self.long_cubic(points, last, sink),
        }
    }

    /// The fourth power of the lines that a curve needs.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bend(&self, [a, b, c, d]: [Vec2; 4]) -> f32 {
        let bends = [(c - b) - (b - a), (d - c) - (c - b)].mapped(|bend| bend * self.density);
        let [first, second] = bends.mapped(|bend| bend.dot(bend));
        if first > second { first } else { second }
    }

    #[inline(never)]
    fn long_cubic<S: PolylineSink + ?Sized>(
        &self,
        points @ [a, b, c, d]: [Vec2; 4],
        last: Vertex,
        sink: &mut S,
    ) {
        // Lines need be no truer than the digits of the points, which bounds their number.
        let size = points.iter().fold(0.0, |size, at| at.x.abs().max(at.y.abs()).max(size));
        let coarse = Self { density: self.density.min(1e7 / size), ..*self };
        let bend = coarse.bend(points);
        if self.region.misses(&points.mapped(|at| self.transform.map(real(at)))) {
            return self.divide(points, bend.min(self.bend_outside), last, sink);
        }
        if bend < MAX_BEND || bend.is_nan() {
            return self.divide(points, bend, last, sink);
        }
        let middle = |a: Vec2, b: Vec2| (a + b) * 0.5;
        let (ab, bc, cd) = (middle(a, b), middle(b, c), middle(c, d));
        let (abc, bcd) = (middle(ab, bc), middle(bc, cd));
        coarse.long_cubic([a, ab, abc, middle(abc, bcd)], Vertex::Smooth, sink);
        coarse.long_cubic([middle(abc, bcd), bcd, cd, d], last, sink);
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn divide<S: PolylineSink + ?Sized>(
        &self,
        [a, b, c, d]: [Vec2; 4],
        bend: f32,
        last: Vertex,
        sink: &mut S,
    ) {
        if bend >= FLAT {
            let needed = libm::sqrtf(libm::sqrtf(bend));
            let is_graded = self.spacing == Spacing::Graded;
            // Corners bulge less where there are many, so fewer lines are as near.
            let needed = if is_graded { needed * 1.5 } else { needed.min(3.0).max(needed * 0.85) };
            let count = (needed as u32 + 1).max(2);
            let step = 1.0 / count as f32;
            let (linear, square, cube) =
                ((b - a) * 3.0, ((c - b) - (b - a)) * 3.0, (d - a) - (c - b) * 3.0);
            // Each corner moves against the second derivative.
            let bulge = if is_graded { 0.0 } else { step / (6 * (count - 1)) as f32 };
            let (start, linear) = (a - square * bulge, linear - cube * (3.0 * bulge));
            let mut number = 0.0;
            for _ in 1..count {
                number += 1.0;
                let t = number * step;
                let t = if is_graded { t * t * (3.0 - 2.0 * t) } else { t };
                sink.line_to(start + (linear + (square + cube * t) * t) * t, Vertex::Smooth);
            }
        }
        sink.line_to(d, last);
    }
}
