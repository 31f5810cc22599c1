//! The edge builder: transforms, snaps and clips lines, and keeps those that cross some rows.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use crate::few::Few;
use crate::raster::path::cells::Cells;
use crate::raster::path::edges::{Arc, Edges, LANES, SNAP};
use crate::simd::{Clamp, Lanes};
use crate::{Rect, Transform, Vec2};

/// A position or an offset, in pixels.
pub(crate) type Real = [f64; 2];

/// A shape that leaves the range of edges is drawn on pages of this side. They are fixed on the
/// plane, so a clip does not change where its edges are cut.
pub(crate) const PAGE: i32 = 4096;

/// In a wider or taller region, an index of the edges saves more than it costs.
const FEW_CELLS: Real = [128.0, 24.0];

#[inline]
pub(crate) fn real(at: impl Into<Vec2>) -> Real {
    let Vec2 { x, y } = at.into();
    [x.into(), y.into()]
}

#[inline(always)]
pub(super) fn sum(a: Real, b: Real) -> Real {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(super) fn between(from: Real, to: Real) -> Real {
    [to[0] - from[0], to[1] - from[1]]
}

#[inline(always)]
pub(super) fn scaled([x, y]: Real, factor: f64) -> Real {
    [x * factor, y * factor]
}

#[inline(always)]
pub(super) fn cross(a: Real, b: Real) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

#[inline(always)]
pub(super) fn length([x, y]: Real) -> f64 {
    libm::sqrt(x * x + y * y)
}

/// Where a shape lies, counted from the origin of a page.
#[derive(Clone, Copy)]
pub(crate) struct Page<'a> {
    pub(crate) transform: &'a Transform,
    /// Whether edges must be placed in `f64`, and cut to the page.
    pub(crate) is_cut: bool,
}

/// A box on the page. An outline that lies outside it may be drawn coarsely.
#[derive(Clone, Copy)]
pub(super) struct Region(pub(super) [Real; 2]);

impl Region {
    pub(super) const PAGE: Self = Self([[0.0; 2], [PAGE as f64; 2]]);

    #[inline]
    pub(super) fn grown(self, margin: f64) -> Self {
        Self([sum(self.0[0], [-margin; 2]), sum(self.0[1], [margin; 2])])
    }

    /// Whether all the points lie well beyond one side. The cells have a column before their first.
    #[inline(always)]
    pub(super) fn misses(self, points: &[Real]) -> bool {
        let [min, max] = self.grown(2.0).0;
        (0..2).any(|axis| {
            points.iter().all(|at| at[axis] < min[axis])
                || points.iter().all(|at| at[axis] > max[axis])
        })
    }
}

pub(super) struct EdgeBuilder<'a, 'e, 'c> {
    edges: &'a mut Edges<'e>,
    /// What takes the edges when there are too many. Without it, they are dropped.
    cells: Option<&'a mut Cells<'c>>,
    pub(super) page: Page<'a>,
    matrix: [[f32; 2]; 3],
    pub(super) region: Region,
    rows: [f32; 2],
    /// The lines that no longer wait in `edges`.
    pub(super) passed_on: usize,
    pub(super) is_reversed: bool,
    /// The minima of the edges' `x`, `y`, `-x` and `-y`, if they are wanted.
    minima: Option<[[f32; LANES]; 4]>,
}

impl<'a, 'e, 'c> EdgeBuilder<'a, 'e, 'c> {
    #[inline(always)]
    pub(super) fn new(
        edges: &'a mut Edges<'e>,
        cells: Option<&'a mut Cells<'c>>,
        page: Page<'a>,
        rect: Rect,
    ) -> Self {
        edges.clear();
        let corners = [[rect.left(), rect.top()], [rect.right(), rect.bottom()]];
        Self {
            edges,
            cells,
            page,
            matrix: page.transform.to_columns(),
            region: Region(corners.mapped(|corner| corner.mapped(f64::from))),
            rows: corners.mapped(|corner| corner[1] as f32),
            passed_on: 0,
            is_reversed: false,
            minima: None,
        }
    }

    /// The lines that can wait.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.edges.lines.capacity()
    }

    /// Whether edges have been dropped.
    #[inline]
    pub(super) fn has_overflowed(&self) -> bool {
        self.passed_on > 0 && self.cells.is_none()
    }

    /// Begins to find the bounds of the edges from here on.
    #[inline(always)]
    pub(super) fn watch_bounds(&mut self) {
        self.minima = Some([[1e6; LANES]; 4]);
    }

    /// The pixels that they touch.
    #[inline]
    pub(super) fn bounds(&self) -> Rect {
        let Some(minima) = &self.minima else { return Rect::default() };
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        let [left, top, right, bottom] = [0, 1, 2, 3].mapped(|side| {
            let [a, b, c, d] =
                [0, 1, 2, 3].mapped(|lane| lesser(minima[side][lane], minima[side][lane + 4]));
            (lesser(lesser(a, c), lesser(b, d)) * 1024.0) as i32 >> 10
        });
        // A vertical edge on a pixel's side must not have empty bounds.
        Rect::from_edges(left, top, if left == -right { left + 1 } else { -right }, -bottom)
    }

    /// Drops the edges that `trace` gives.
    pub(super) fn without_edges<R>(&mut self, trace: impl FnOnce(&mut Self) -> R) -> R {
        let rows = core::mem::replace(&mut self.rows, [f32::MAX; 2]);
        let result = trace(self);
        self.rows = rows;
        result
    }

    /// Seals the edges, and adds them to any cells.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        let [width, height] = between(self.region.0[0], self.region.0[1]);
        self.edges.seal(width > FEW_CELLS[0] || height > FEW_CELLS[1]);
        if let Some(cells) = &mut self.cells {
            cells.add(&self.edges.sealed());
        }
    }

    #[inline(never)]
    fn pass_on(&mut self) {
        if self.cells.is_some() {
            self.finish();
        }
        self.passed_on += self.edges.lines.len().max(1);
        self.edges.clear();
    }

    /// The `live` ones of some lines in the shape's coordinates, as the `x` and `y` of their starts
    /// and then of their ends. One with a NaN is left out.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn lines<S: Lanes>(&mut self, ends: [f32x8<S>; 4], live: mask32x8<S>) {
        if self.page.is_cut {
            return self.cut_lines(
                [ends[0].to_array(), ends[1].to_array(), ends[2].to_array(), ends[3].to_array()],
                live.to_bitmask(),
            );
        }
        let ([across, down, origin], [top, bottom]) = (self.matrix, self.rows);
        macro_rules! place {
            ($axis:literal) => {{
                let start =
                    ends[0] * across[$axis] + ends[1] * down[$axis] + origin[$axis] + SNAP - SNAP;
                let end =
                    ends[2] * across[$axis] + ends[3] * down[$axis] + origin[$axis] + SNAP - SNAP;
                (start, end)
            }};
        }
        let (y0, y1) = place!(1);
        let (upper, lower) = (y0.lesser(y1), y0.greater(y1));
        let kept = live & (y0 - y1).abs().simd_gt(0.0) & lower.simd_gt(top) & upper.simd_lt(bottom);
        if kept.to_bitmask() == 0 {
            return;
        }
        let (x0, x1) = place!(0);
        if let Some(minima) = &mut self.minima {
            for (minimum, values) in
                minima.iter_mut().zip([x0.lesser(x1), upper, -x0.greater(x1), -lower])
            {
                let old = f32x8::load_array(ends[0].simd, *minimum);
                *minimum = kept.select(old.lesser(values), old).to_array();
            }
        }
        if self.has_overflowed() {
            return self.passed_on += kept.to_bitmask().count_ones() as usize;
        }
        if self.edges.lines.is_full() {
            self.pass_on();
        }
        self.edges
            .lines
            .push_lanes(if self.is_reversed { [x1, y1, x0, y0] } else { [x0, y0, x1, y1] }, kept);
    }

    #[inline(never)]
    fn cut_lines(&mut self, [x0, y0, x1, y1]: [[f32; LANES]; 4], live: u64) {
        for lane in (0..LANES).filter(|&lane| {
            live >> lane & 1 == 1 && (x0[lane] - x1[lane] + y0[lane] - y1[lane]).abs() >= 0.0
        }) {
            let [from, to] = [(x0[lane], y0[lane]), (x1[lane], y1[lane])]
                .mapped(|at| self.page.transform.map(real(at)));
            self.cut_line(from, to);
        }
    }

    /// A line in the page's coordinates.
    #[inline(always)]
    pub(super) fn line(&mut self, from: Real, to: Real) {
        match self.page.is_cut {
            false => self.edge(snap(from), snap(to)),
            true => self.cut_line(from, to),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn edge(&mut self, from: [f32; 2], to: [f32; 2]) {
        let ([[x0, y0], [x1, y1]], [top, bottom]) =
            (if self.is_reversed { [to, from] } else { [from, to] }, self.rows);
        if (y0 != y1) & ((y0 > top) | (y1 > top)) & ((y0 < bottom) | (y1 < bottom)) {
            if self.edges.lines.is_full() {
                self.pass_on();
            }
            self.edges.lines.push([x0, y0, x1, y1]);
        }
    }

    /// Clips a line: what lies beside the page runs along its side instead.
    #[inline(never)]
    fn cut_line(&mut self, from: Real, to: Real) {
        const SIDES: [f64; 2] = [-8.0, PAGE as f64 + 8.0];
        let [top, bottom] = self.rows.mapped(f64::from);
        if (from[1] < top && to[1] < top) || (from[1] > bottom && to[1] > bottom) {
            return;
        }
        // The ends are sorted, so that a line is clipped alike in both directions.
        let major = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let is_swapped = to[major] < from[major];
        let (first, last) = if is_swapped { (to, from) } else { (from, to) };
        let (mut corners, mut count) = ([first; 6], 1);
        for (axis, side) in [(0, SIDES[0]), (0, SIDES[1]), (1, SIDES[0]), (1, SIDES[1])] {
            if (first[axis] < side) != (last[axis] < side) {
                // A share of the length would lose the digits that place the crossing.
                let other = 1 - axis;
                let cross = first[other] * last[axis] - last[other] * first[axis];
                corners[count][other] =
                    (cross + side * (last[other] - first[other])) / (last[axis] - first[axis]);
                corners[count][axis] = side;
                for at in (1..count).rev() {
                    if corners[at + 1][major] < corners[at][major] {
                        corners.swap(at, at + 1);
                    }
                }
                count += 1;
            }
        }
        corners[count] = last;
        let mut before = None;
        for corner in &corners[..=count] {
            #[allow(
                clippy::manual_clamp,
                reason = "a crossing that overflowed is NaN, and must not stay so"
            )]
            let corner @ [x, y] = snap(corner.mapped(|value| value.max(SIDES[0]).min(SIDES[1])));
            for (minimum, value) in self.minima.iter_mut().flatten().zip([x, y, -x, -y]) {
                minimum[0] = minimum[0].min(value);
            }
            if let Some(before) = before.replace(corner) {
                let [from, to] = if is_swapped { [corner, before] } else { [before, corner] };
                self.edge(from, to);
            }
        }
    }

    /// At most a quarter of a circle, on a page that is not cut.
    pub(super) fn arc(&mut self, center: Real, radius: f64, [mut from, to]: [Real; 2]) {
        for axis in 0..2 {
            // It turns back along one axis where it crosses the other.
            if from[axis] * to[axis] < -1e-6 {
                let mut extreme = [0.0; 2];
                extreme[1 - axis] = radius.copysign(from[1 - axis] + to[1 - axis]);
                self.monotone_arc(center, radius, [from, extreme]);
                from = extreme;
            }
        }
        self.monotone_arc(center, radius, [from, to]);
    }

    #[inline(always)]
    fn monotone_arc(&mut self, center: Real, radius: f64, offsets: [Real; 2]) {
        let [from, to] = offsets.mapped(|offset| snap(sum(center, offset)));
        if from[1] != to[1] {
            if self.edges.arcs.space() == 0 {
                self.pass_on();
            }
            let ends = if self.is_reversed { [to, from] } else { [from, to] };
            self.edges.arcs.push(Arc {
                ends,
                center: center.mapped(|at| at as f32),
                radius: radius as f32,
            });
        }
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn snap(at: Real) -> [f32; 2] {
    const LARGE: f64 = (3_u64 << 41) as f64;
    at.mapped(|value| (value + LARGE - LARGE) as f32)
}
