//! Rasterizing a shape a band at a time, so that the accumulation buffer fits on the stack.

use core::slice;

use super::cells::{Band, GROUP, Portion, Runs, WIDEST_BAND, Winding};
use super::contours::{Contours, extent};
use super::description::Figure;
use super::edge_builder::{EdgeBuffers, EdgeBuilder, MAX_COORDINATE, Real};
use super::figure::{RoundedRect, Sector};
use crate::composite::{SpanPainter, Target};
use crate::few::Few;
use crate::geometry::{ceil, floor};
use crate::paint::Brush;
use crate::raster::Rasterizer;
use crate::simd::{BLOCK, Scratch};
use crate::{FillRule, PixelFormat, Point, Rect, Shape, Vec2};

const TALLEST_BAND: usize = BLOCK / 8;

/// A shape of which something may show.
#[derive(Clone, Copy)]
pub(crate) struct PlacedShape<'a> {
    shape: &'a Shape<'a>,
    part: Option<(f64, Portion)>,
    /// The visible part of the shape's bounds.
    area: Rect,
    is_cut: bool,
    tolerance: f64,
}

impl<'a> Shape<'a> {
    /// The contours, which only a polygon has.
    fn corners(&self) -> &[&'a [Vec2]] {
        match &self.figure {
            Figure::Polygon(corners) => slice::from_ref(corners),
            Figure::Contours(contours) => contours,
            Figure::RoundedRect(_) | Figure::Line(_) | Figure::Sector(_) => &[],
        }
    }

    /// About how near its curves come to each other, before its transform.
    fn thickness(&self, hull: &RoundedRect) -> f64 {
        match self.figure {
            Figure::Sector(Sector { radii: [inner, outer], has_round_ends: false, .. }) => {
                outer - inner
            }
            Figure::Sector(_) => 0.0,
            _ => hull.half_size()[0].min(hull.half_size()[1]),
        }
    }

    /// A bounding rectangle, before the transform.
    fn hull(&self) -> Option<RoundedRect> {
        match self.figure {
            Figure::RoundedRect(rect) | Figure::Line(rect) => Some(rect),
            Figure::Sector(sector) => ((sector.start + sector.sweep).is_finite()
                && sector.sweep > 0.0)
                .then(|| RoundedRect::circle(sector.center, sector.radii[1])),
            Figure::Polygon(_) | Figure::Contours(_) => {
                extent(self.corners()).map(RoundedRect::around)
            }
        }
    }
}

impl<'a> PlacedShape<'a> {
    /// With a `border` of some width, the rasterizer also gives the coverage inside that.
    #[inline]
    pub(crate) fn new(shape: &'a Shape<'a>, border: Option<f32>, visible: Rect) -> Option<Self> {
        let part =
            border.map_or(shape.part, |width| Some((f64::from(width).max(0.0), Portion::Both)));
        let hull =
            shape.hull().filter(|hull| hull.half_size()[0] > 0.0 && hull.half_size()[1] > 0.0)?;
        let ([x, y], [across, down]): (Real, Real) =
            (shape.transform.map(hull.center()), hull.extent(&shape.transform));
        let farthest = x.abs() + y.abs() + across + down;
        let uncut =
            Rect::from_edges(-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)
                .intersect(visible);
        // So far away, the hull has lost the digits that would place its near side.
        let area = match farthest < 1e9 {
            true => Rect::from_edges(
                floor(x - across),
                floor(y - down),
                ceil(x + across),
                ceil(y + down),
            )
            .intersect(uncut),
            false => uncut,
        };
        if area.is_empty() || !farthest.is_finite() {
            return None;
        }
        // An inset outline strays beyond the shape by less than twice the inset.
        let part = part.map(|(width, part)| {
            (width.min(hull.half_size()[0].min(hull.half_size()[1]) * 1.01), part)
        });
        let stretch = shape.transform.columns[..2]
            .as_flattened()
            .iter()
            .map(|factor| factor.abs())
            .sum::<f64>();
        let is_cut = farthest + part.map_or(0.0, |(width, _)| 2.0 * width * stretch)
            > f64::from(MAX_COORDINATE / 2);
        // A curve may miss by a level, but where several can meet in a pixel they share it.
        let is_thin = part.is_some()
            || shape.thickness(&hull) * shape.transform.determinant().abs() < 0.75 * stretch;
        let tolerance = if is_thin { 0.3 } else { 1.0 } / 255.0;
        Some(Self { shape, part, area, is_cut, tolerance })
    }

    /// Without a shader on the stack, there is space for more cells.
    pub(crate) fn fill(&self, mut brush: Brush, target: &mut Target<'_>) {
        self.paint::<{ BLOCK * 5 / 4 }>(&mut brush, target);
    }

    /// Rasterizes with a buffer of `GROUPS` groups of cells.
    #[inline(never)]
    fn paint<const GROUPS: usize>(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        let mut cells = Scratch::<[i32; GROUP], GROUPS>::new();
        let (planes, width) = (1 + usize::from(self.part.is_some()), self.area.width() as usize);
        let strip = match width <= WIDEST_BAND {
            true => width,
            false => width.div_ceil(width.div_ceil(WIDEST_BAND)),
        };
        let groups = strip.div_ceil(GROUP) + 1;
        let height = (self.area.height() as usize).min(TALLEST_BAND);
        let rows =
            if height * planes * groups <= GROUPS { height } else { GROUPS / (planes * groups) };
        self.paint_bands(cells.buffer(rows * planes * groups), [groups, rows], painter, target);
    }

    fn paint_bands(
        &self,
        cells: &mut [[i32; GROUP]],
        [groups, rows]: [usize; 2],
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        let (&Self { shape, area, .. }, visible) = (self, target.visible());
        let (mut marks, mut runs) = (Scratch::<u64, TALLEST_BAND>::new(), Runs::new());
        let (marks, planes, mut memory) =
            (marks.buffer(rows), 1 + usize::from(self.part.is_some()), EdgeBuffers::default());
        let is_aliased = shape.is_aliased || target.format() == PixelFormat::Indexed8;
        let mut polygon = Contours::new(shape.corners(), shape.rule);
        polygon.survey(self.part.is_some());
        let [rule, inner_rule] = match shape.rule {
            _ if shape.corners().is_empty() => [Winding::NonZero; 2],
            FillRule::NonZero => [Winding::NonZero, Winding::Positive],
            FillRule::EvenOdd => [Winding::Odd, Winding::Positive],
        };
        let mut paint = |runs: &Runs| {
            let (partial, coverage) = runs.partial();
            for (spans, coverage) in [(runs.full(), None), (partial, Some(coverage))] {
                if !spans.is_empty() {
                    painter.paint_spans(spans, coverage, target);
                }
            }
        };
        let mut at = area.origin();
        while at.y < area.bottom() {
            let part =
                Rect::new(at.x, at.y, ((groups - 1) * GROUP) as u32, rows as u32).intersect(area);
            let (marks, width) = (&mut marks[..part.height() as usize], part.width() as usize);
            let padded_width = width.next_multiple_of(GROUP).min((visible.right() - at.x) as usize);
            let corner = [at.x - visible.left(), at.y - visible.top()].mapped(|place| place as u16);
            let (band, ends) = (
                &mut Band { cells, marks, groups, planes, width, padded_width, corner },
                [at, Point::new(part.right(), part.bottom())],
            );
            memory.flatteners_used = 0;
            for plane in 0..planes {
                let (memory, Self { is_cut, tolerance, .. }) = (&mut memory, *self);
                let mut builder = EdgeBuilder {
                    band,
                    plane,
                    ends,
                    tolerance,
                    is_aliased,
                    is_cut,
                    is_reversed: false,
                    memory,
                };
                self.trace(
                    &polygon,
                    &mut builder,
                    self.part.filter(|_| plane == 1).map(|(width, _)| width),
                );
                builder.flush();
            }
            band.sweep(rule, self.part.map(|(_, part)| (inner_rule, part)), &mut runs, &mut paint);
            at = if part.right() < area.right() {
                Point::new(part.right(), at.y)
            } else {
                Point::new(area.left(), part.bottom())
            };
        }
        paint(&runs);
    }

    fn trace(&self, polygon: &Contours<'_>, builder: &mut EdgeBuilder<'_, '_>, inset: Option<f64>) {
        let transform = &self.shape.transform;
        match (&self.shape.figure, inset) {
            (Figure::RoundedRect(rect) | Figure::Line(rect), _) => {
                rect.trace(builder, transform, inset.unwrap_or(0.0))
            }
            (Figure::Sector(sector), _) => sector.trace(builder, transform, inset.unwrap_or(0.0)),
            (Figure::Polygon(_) | Figure::Contours(_), None) => polygon.trace(builder, transform),
            (Figure::Polygon(_) | Figure::Contours(_), Some(inset)) => {
                builder.is_reversed = transform.determinant() < 0.0;
                polygon.trace_inset(builder, transform, inset);
            }
        }
    }
}

impl Rasterizer for PlacedShape<'_> {
    fn area(&self) -> Rect {
        self.area
    }

    fn is_anti_aliased(&self) -> bool {
        true
    }

    fn rasterize(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        match self.shape.figure {
            // Four edges are quick to trace for each band, so a rotated sprite spares the stack.
            Figure::RoundedRect(RoundedRect { radii: [0.0, 0.0], .. }) => {
                self.paint::<{ BLOCK * 9 / 32 }>(painter, target)
            }
            _ => self.paint::<{ BLOCK / 2 }>(painter, target),
        }
    }
}
