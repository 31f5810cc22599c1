//! Placing a shape on a target: its bounds, what its contours need, and the memory to draw it in.

use super::bands::{Memory, Plan};
use super::cells::{Portion, Sampling};
use super::description::Figure;
use super::edges::RANGE;
use super::outline::{
    Contours, MAX_CONTOURS, PAGE, Page, Precision, RoundedRect, Seams, Sector, Side, Sides,
};
use crate::composite::{SpanPainter, Target};
use crate::geometry::{Extent, ceil, floor};
use crate::paint::Brush;
use crate::raster::Rasterizer;
use crate::simd::{IS_SMALL, List, spare};
use crate::{FillRule, PixelFormat, Point, Rect, Shape, Transform, Vec2};

/// Shapes are clipped this many pixels from the origin.
const MAX_COORDINATE: i32 = 1_000_000;

/// The differences of a curve's or a stroke's coordinates must not overflow `f32`.
const MAX_MAGNITUDE: f64 = 1e36;

/// Up to this many corners or segments, a shape does with little stack.
const FEW_STEPS: usize = 65;

/// A shape of which something may show.
#[derive(Clone, Copy)]
pub(crate) struct PlacedShape<'a> {
    shape: &'a Shape<'a>,
    part: Option<(f64, Portion)>,
    /// The visible part of the shape's bounds.
    area: Rect,
    /// Whether it leaves the range of edges, or `f32` could not place it.
    is_cut: bool,
    /// Whether two of its curves may meet in a pixel.
    is_thin: bool,
}

impl Shape<'_> {
    /// A part of `rect` that holds all that the shape may cover there.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let disc = Shape::circle((0, 0), 4.5);
    /// assert_eq!(disc.bounds_within(Rect::new(0, -99, 99, 999)), Rect::new(0, -5, 5, 10));
    /// ```
    pub fn bounds_within(&self, rect: Rect) -> Rect {
        PlacedShape::new(self, None, rect).map_or(Rect::default(), |placed| placed.area())
    }

    /// The least and greatest coordinates of a polygon or a path, and how many contours it has.
    #[inline]
    fn extent(&self) -> Option<([Vec2; 2], usize)> {
        let mut extent = Extent::default();
        let polygons = match &self.figure {
            Figure::Path(path) => {
                let summary = path.summary();
                return Some((summary.extent.corners()?, summary.contours));
            }
            Figure::Polygon(corners) | Figure::Polyline(corners) => core::slice::from_ref(corners),
            Figure::Contours(contours) => contours,
            _ => &[],
        };
        polygons.iter().for_each(|corners| extent.add(corners));
        Some((extent.corners()?, polygons.len()))
    }

    /// A bounding rectangle, before any stroke and the transform.
    #[inline]
    pub(super) fn hull(&self) -> Option<RoundedRect> {
        let hull = match self.figure {
            Figure::RoundedRect(rect) | Figure::Line(rect) => rect,
            Figure::Ellipse(ellipse) => {
                RoundedRect::circle(ellipse.center, 0.0).grown(ellipse.radii)
            }
            Figure::Sector(Sector { start, sweep, .. })
                if !((start + sweep).is_finite() && sweep > 0.0) =>
            {
                return None;
            }
            Figure::Sector(sector) => RoundedRect::circle(sector.center, sector.radii[1]),
            _ => {
                let hull = RoundedRect::around(self.extent()?.0);
                return (self.stroke.is_some() || hull.has_area()).then_some(hull);
            }
        };
        hull.has_area().then_some(hull)
    }

    /// About how near its curves come to each other, before its transform.
    #[inline]
    fn thickness(&self, hull: &RoundedRect) -> f64 {
        match (self.stroke, self.figure) {
            (Some(stroke), _) => stroke.width.into(),
            (_, Figure::Sector(Sector { radii: [inner, outer], has_round_ends: false, .. })) => {
                outer - inner
            }
            (_, Figure::Sector(_)) => 0.0,
            _ => hull.half_size()[0].min(hull.half_size()[1]),
        }
    }

    #[inline]
    fn has_several_contours(&self) -> bool {
        match self.figure {
            Figure::Contours(contours) => contours.len() > 1,
            Figure::Path(path) => path.summary().contours > 1,
            _ => false,
        }
    }

    /// Whether sides of its contours lie along each other, so that their signed areas are wrong.
    fn has_seams(&self) -> bool {
        let Some((extent, _)) = self.extent() else { return false };
        let seams = match self.figure {
            Figure::Path(path) => Seams::of_path(path, extent),
            Figure::Contours(contours) => Seams::find(Contours::Polygons(contours), extent),
            _ => Seams::default(),
        };
        seams.matter(self.stroke.is_none() && self.rule == FillRule::NonZero)
    }
}

impl<'a> PlacedShape<'a> {
    /// With a `border` of some width, the rasterizer also gives the coverage inside that.
    #[inline]
    pub(crate) fn new(shape: &'a Shape<'a>, border: Option<f32>, visible: Rect) -> Option<Self> {
        let part =
            border.map_or(shape.part, |width| Some((f64::from(width).max(0.0), Portion::Both)));
        let (mut hull, transform) = (shape.hull()?, &shape.transform);
        let is_flattened = match &shape.stroke {
            None => matches!(shape.figure, Figure::Path(_)),
            Some(stroke) if stroke.width > 0.0 => {
                let frame = shape.as_frame(0.0);
                hull = frame.map_or_else(|| hull.grown([stroke.margin(); 2]), |[outer, _]| outer);
                frame.is_none()
            }
            Some(_) => return None,
        };
        let (center, half_size) = (hull.center(), hull.half_size());
        let ([x, y], [across, down]) = (transform.map(center), hull.extent(transform));
        // A flattened curve bulges a little.
        let slack = if is_flattened { 0.25 } else { 0.0 };
        let farthest = x.abs() + y.abs() + across + down;
        let uncut =
            Rect::from_edges(-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE)
                .intersect(visible);
        let [left, top, right, bottom] =
            [x - across - slack, y - down - slack, x + across + slack, y + down + slack];
        // So far away, the hull has lost the digits that would place its near side.
        let area = match farthest < 1e9 {
            true => Rect::from_edges(floor(left), floor(top), ceil(right), ceil(bottom))
                .intersect(uncut),
            false => uncut,
        };
        let magnitude = center[0].abs() + center[1].abs() + half_size[0] + half_size[1];
        let is_traced_in_f32 = is_flattened || (part.is_some() && shape.as_contours().is_some());
        if area.is_empty()
            || !farthest.is_finite()
            || (is_traced_in_f32 && magnitude > MAX_MAGNITUDE)
        {
            return None;
        }
        let part =
            part.map(|(width, part)| (width.min(half_size[0].min(half_size[1]) * 1.01), part));
        let stretch =
            transform.columns[..2].as_flattened().iter().map(|factor| factor.abs()).sum::<f64>();
        // An inset outline strays beyond the shape by less than twice the inset.
        let stray = 16.0 + part.map_or(0.0, |(width, _)| 2.0 * width * stretch);
        let [min, max] = [f64::from(RANGE.start) + stray, f64::from(RANGE.end) - stray];
        let is_cut = (left < min)
            | (top < min)
            | (right > max)
            | (bottom > max)
            | (magnitude * stretch > 65_536.0);
        let is_thin = part.is_some()
            || shape.thickness(&hull) * transform.determinant().abs() < 0.75 * stretch;
        Some(Self { shape, part, area, is_cut, is_thin })
    }

    pub(crate) fn fill(&self, mut brush: Brush, target: &mut Target<'_>) {
        self.rasterize(&mut brush, target);
    }

    /// Rasterizes a shape whose contours must know their insides.
    #[inline(never)]
    fn paint_oriented(
        &self,
        sampling: Sampling,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        let mut memory = spare::<Side, MAX_CONTOURS>();
        let mut sides = List::new(&mut memory);
        self.shape.find_sides(&mut sides);
        if sides.is_empty() {
            sides.push(Side::Neither);
        }
        self.paint_pages(sampling, Sides(&sides), painter, target);
    }

    #[inline(never)]
    fn paint_pages(
        &self,
        sampling: Sampling,
        sides: Sides<'_>,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        let Self { shape, part, area, is_cut, is_thin } = *self;
        // A curve may miss by a level, but where several can meet in a pixel they share it.
        let precision = Precision {
            tolerance: if is_thin { 0.3 } else { 1.0 } / 255.0,
            is_aliased: sampling == Sampling::Center,
        };
        let is_large = match shape.as_contours() {
            Some(Contours::Path(_)) => true,
            Some(contours) => {
                contours.steps() > FEW_STEPS
                    || shape.stroke.is_some_and(|stroke| !stroke.dashes.is_empty())
            }
            None => shape.stroke.is_some() && shape.as_frame(0.0).is_none(),
        };
        let paint = if is_large && !IS_SMALL { Memory::large } else { Memory::small };
        let plan =
            |page, area, frame| Plan { shape, page, part, sampling, sides, precision, area, frame };
        let visible = target.visible();
        if !is_cut {
            return paint(
                &plan(&Page { transform: shape.transform, is_cut }, area, visible),
                painter,
                target,
            );
        }
        for y in (area.top() & -PAGE..area.bottom()).step_by(PAGE as usize) {
            for x in (area.left() & -PAGE..area.right()).step_by(PAGE as usize) {
                let (rect, mut transform): (_, Transform) =
                    (Rect::new(x, y, PAGE as u32, PAGE as u32), shape.transform);
                transform.columns[2] = [
                    transform.columns[2][0] - f64::from(x),
                    transform.columns[2][1] - f64::from(y),
                ];
                let frame = Rect::from_edges(
                    visible.left(),
                    visible.top(),
                    visible.right().min(rect.right()),
                    visible.bottom(),
                );
                let [area, frame] =
                    [area.intersect(rect), frame].map(|rect| rect.translate(-Point::new(x, y)));
                let page = &Page { transform, is_cut };
                paint(
                    &Plan { shape, page, part, sampling, sides, precision, area, frame },
                    painter,
                    target,
                );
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
        let (shape, is_several) = (self.shape, self.shape.has_several_contours());
        let sampling = match () {
            () if shape.is_aliased || target.format() == PixelFormat::Indexed8 => Sampling::Center,
            () if is_several && shape.has_seams() => Sampling::Multisample,
            () => Sampling::Area,
        };
        let is_oriented = self.part.is_some() || (is_several && shape.rule == FillRule::EvenOdd);
        match is_oriented && shape.stroke.is_none() && shape.as_contours().is_some() {
            true => self.paint_oriented(sampling, painter, target),
            false => self.paint_pages(sampling, Sides::default(), painter, target),
        }
    }
}
