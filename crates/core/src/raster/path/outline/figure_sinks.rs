//! What a figure's lines and arcs become: edges, or the segments of a path to stroke.

use super::arc::ArcFlattener;
use super::builder::{EdgeBuilder, Real, length, scaled, sum};
use super::figure::FigureSink;
use crate::few::Few;
use crate::simd::Scratch;
use crate::{Segment, Transform, Vec2};

/// How nearly the edges of a figure follow its curves.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// The area by which they may miss within one pixel.
    pub(crate) tolerance: f64,
    /// Whether a pixel is only inside or outside, as its centre is.
    pub(crate) is_aliased: bool,
}

pub(super) struct FigureEdges<'b, 'a, 'e, 'c> {
    builder: &'b mut EdgeBuilder<'a, 'e, 'c>,
    transform: &'b Transform,
    precision: Precision,
    /// The contour's first point and its latest.
    ends: Option<[Real; 2]>,
    /// The latest flattener, and the radius and angle that it is for.
    flattener: Option<([f64; 2], ArcFlattener)>,
}

impl<'b, 'a, 'e, 'c> FigureEdges<'b, 'a, 'e, 'c> {
    #[inline(always)]
    pub(super) fn new(
        builder: &'b mut EdgeBuilder<'a, 'e, 'c>,
        transform: &'b Transform,
        precision: Precision,
    ) -> Self {
        Self { builder, transform, precision, ends: None, flattener: None }
    }

    /// Draws a line to a point of the page.
    #[inline(always)]
    pub(super) fn go_to(&mut self, to: Real) {
        match &mut self.ends {
            Some([_, last]) => self.builder.line(core::mem::replace(last, to), to),
            None => self.ends = Some([to; 2]),
        }
    }

    fn skip_to(&mut self, to: Real) {
        self.ends = self.ends.map(|[first, _]| [first, to]);
    }
}

impl FigureSink for FigureEdges<'_, '_, '_, '_> {
    #[inline(always)]
    fn line_to(&mut self, to: Real) {
        self.go_to(self.transform.map(to));
    }

    #[inline(never)]
    fn arc(&mut self, center: Real, radius: f64, ends: [Real; 2], angle: f64) {
        let (center, Precision { tolerance, is_aliased }) =
            (self.transform.map(center), self.precision);
        let offsets = ends.mapped(|end| self.transform.map_vector(scaled(end, radius)));
        self.go_to(sum(center, offsets[0]));
        if radius == 0.0 {
            return;
        }
        let radii @ [[a, b], [c, d]] =
            [0, 1].mapped(|axis| scaled(self.transform.columns[axis], radius));
        let is_circle =
            ((a - d).abs() + (b + c).abs() < 1e-4) | ((a + d).abs() + (b - c).abs() < 1e-4);
        // The cells know the area under a circle, if it is neither too small for their series nor too large for `f32`.
        if is_circle
            && !is_aliased
            && !self.builder.page.is_cut
            && (1.0..1e6).contains(&(a * a + b * b))
        {
            self.builder.arc(center, length([a, b]), offsets);
            return self.skip_to(sum(center, offsets[1]));
        }
        let flattener = match self.flattener {
            Some((made_for, flattener)) if made_for == [radius, angle] => flattener,
            _ => ArcFlattener::new(angle, radii, tolerance, is_aliased),
        };
        self.flattener = Some(([radius, angle], flattener));
        let bulged = offsets.mapped(|offset| scaled(offset, flattener.bulge));
        self.go_to(sum(center, bulged[0]));
        flattener.flatten(self.builder, center, 0, bulged);
        self.skip_to(sum(center, bulged[1]));
        self.go_to(sum(center, offsets[1]));
    }

    #[inline(always)]
    fn close(&mut self) {
        if let Some([first, last]) = self.ends.take() {
            self.builder.line(last, first);
        }
    }

    fn reverse(&mut self) {
        self.builder.is_reversed ^= true;
    }
}

/// A figure as a path.
pub(super) struct FigureSegments {
    /// A sector has the most: fourteen arcs of two curves, the four lines between them, and its close.
    pub(super) segments: Scratch<Segment, 40>,
    transform: Transform,
    /// The contour's latest point.
    last: Option<Real>,
}

impl FigureSegments {
    #[inline(always)]
    pub(super) fn new(transform: Transform) -> Self {
        Self { segments: Scratch::new(), transform, last: None }
    }

    fn point(&self, at: Real) -> Vec2 {
        let [x, y] = self.transform.map(at);
        Vec2::new(x as f32, y as f32)
    }
}

impl FigureSink for FigureSegments {
    fn line_to(&mut self, to: Real) {
        match self.last.replace(to) {
            None => self.segments.push(Segment::MoveTo(self.point(to))),
            Some(last) if last != to => self.segments.push(Segment::LineTo(self.point(to))),
            Some(_) => {}
        }
    }

    /// Two cubic curves miss a quarter of a circle by four millionths of its radius.
    fn arc(&mut self, center: Real, radius: f64, [from, to]: [Real; 2], _: f64) {
        let bisector = |a: Real, b: Real| scaled(sum(a, b), 1.0 / length(sum(a, b)));
        let on_circle = |unit: Real| sum(center, scaled(unit, radius));
        self.line_to(on_circle(from));
        let middle = bisector(from, to);
        for [a, b] in [[from, middle], [middle, to]].into_iter().filter(|_| radius > 0.0) {
            // The controls lie on the way to where the tangents meet.
            let cosine = length(sum(a, b)) / 2.0;
            let (apex, share) =
                (scaled(bisector(a, b), 1.0 / cosine), 4.0 / 3.0 * cosine / (1.0 + cosine));
            let [first, second] = [a, b].mapped(|end| {
                self.point(on_circle(sum(scaled(end, 1.0 - share), scaled(apex, share))))
            });
            self.segments.push(Segment::CubicTo(first, second, self.point(on_circle(b))));
        }
        self.last = Some(on_circle(to));
    }

    fn close(&mut self) {
        self.segments.push(Segment::Close);
        self.last = None;
    }
}
