//! Placing a shape on a target: its bounds, what its contours need, and the memory to draw it in.

use super::bands::Plan;
use super::cells::{Portion, Sampling};
use super::description::Figure;
use super::edges::RANGE;
use super::outline::{
    Contours, MAX_CONTOURS, PAGE, Page, Precision, RoundedRect, Seams, Sector, Side, Sides,
};
use super::rect::Frame;
use crate::composite::{SpanPainter, Target};
use crate::few::Few;
use crate::geometry::{Extent, ceil, floor};
use crate::paint::Brush;
use crate::raster::Rasterizer;
use crate::simd::{List, spare};
use crate::{FillRule, PixelFormat, Point, Rect, Shape, Transform, Vec2};

/// Shapes are clipped this many pixels from the origin.
const MAX_COORDINATE: i32 = 1_000_000;

/// The differences of a curve's or a stroke's coordinates must not overflow `f32`.
const MAX_MAGNITUDE: f64 = 1e36;

/// A shape of which something may show.
#[derive(Clone, Copy)]
pub(crate) struct PlacedShape<'a> {
    shape: &'a Shape<'a>,
    geometry: Geometry,
    is_sprite: bool,
}

#[derive(Clone, Copy)]
enum Geometry {
    Frame(Frame),
    Traced(Traced),
}

/// The placement of a shape that needs edges and cells.
#[derive(Clone, Copy)]
struct Traced {
    part: Option<(f64, Portion)>,
    /// The visible part of the shape's bounds.
    area: Rect,
    /// Whether it leaves the range of edges, or `f32` could not place it.
    is_cut: bool,
    /// Whether two of its curves may meet in a pixel.
    is_thin: bool,
    /// The least and greatest coordinates of its contours, if there are several.
    several: Option<[Vec2; 2]>,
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
    #[inline(always)]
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

    /// A bounding rectangle, before any stroke and the transform, and how many contours it holds.
    #[inline(always)]
    fn hull(&self) -> Option<(RoundedRect, usize)> {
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
                let (corners, contours) = self.extent()?;
                let hull = RoundedRect::around(corners);
                return (self.stroke.is_some() || hull.has_area()).then_some((hull, contours));
            }
        };
        hull.has_area().then_some((hull, 1))
    }

    /// Its outer side and any inner one, if they are rectangles that lie along the target's axes.
    #[inline(always)]
    fn as_rects(
        &self,
        part: Option<(f64, Portion)>,
    ) -> Option<(RoundedRect, Option<(RoundedRect, Portion)>)> {
        let (Figure::RoundedRect(rect) | Figure::Line(rect)) = self.figure else { return None };
        if !(rect.radii == [0.0; 4]
            && rect.direction.contains(&0.0)
            && self.transform.is_axis_aligned()
            && rect.has_area())
        {
            return None;
        }
        match (&self.stroke, part) {
            (None, _) => Some((rect, part.map(|(width, part)| (rect.grown([-width; 2]), part)))),
            (Some(stroke), None) if stroke.width > 0.0 && stroke.keeps_right_angles() => {
                let radius = f64::from(stroke.width) / 2.0;
                Some((rect.grown([radius; 2]), Some((rect.grown([-radius; 2]), Portion::Border))))
            }
            (Some(_), _) => None,
        }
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

    /// Whether sides of its contours lie along each other, so that their signed areas are wrong.
    pub(super) fn has_seams(&self, extent: [Vec2; 2]) -> bool {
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
        let geometry = match shape.as_rects(part) {
            Some((outer, inner)) => {
                Geometry::Frame(Frame::new(&outer, inner.as_ref(), &shape.transform, visible)?)
            }
            None => Geometry::Traced(Traced::new(shape, part, visible)?),
        };
        Some(Self { shape, geometry, is_sprite: false })
    }

    /// The sides of a transformed sprite, which are rasterized with less stack.
    #[inline]
    pub(crate) fn of_sprite(sides: &'a Shape<'a>, visible: Rect) -> Option<Self> {
        Self::new(sides, None, visible).map(|placed| Self { is_sprite: true, ..placed })
    }

    /// Gives `follow` the plan of a shape that has one outline on one page.
    #[cfg(feature = "alloc")]
    pub(super) fn with_plan(&self, to: PixelFormat, follow: impl FnMut(&Plan<'_>)) {
        if let Geometry::Traced(traced @ Traced { part: None, is_cut: false, .. }) = &self.geometry
        {
            traced.plan(self, self.is_aliased(to), traced.area, follow);
        }
    }

    #[inline(always)]
    fn is_aliased(&self, to: PixelFormat) -> bool {
        self.shape.is_aliased || to == PixelFormat::Indexed8
    }

    pub(crate) fn fill(&self, mut brush: Brush, target: &mut Target<'_>) {
        self.rasterize(&mut brush, target);
    }
}

impl Rasterizer for PlacedShape<'_> {
    fn area(&self) -> Rect {
        match &self.geometry {
            Geometry::Frame(frame) => frame.area,
            Geometry::Traced(traced) => traced.area,
        }
    }

    fn is_anti_aliased(&self) -> bool {
        true
    }

    #[inline]
    fn rasterize(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        let is_aliased = self.is_aliased(target.format());
        match &self.geometry {
            Geometry::Frame(frame) => frame.rasterize(is_aliased, painter, target),
            Geometry::Traced(traced) => traced.rasterize(self, is_aliased, painter, target),
        }
    }
}

impl Traced {
    #[inline(always)]
    fn new(shape: &Shape<'_>, part: Option<(f64, Portion)>, visible: Rect) -> Option<Self> {
        let ((mut hull, contours), transform) = (shape.hull()?, &shape.transform);
        let several = (contours > 1).then(|| {
            [0, 1].mapped(|end| Vec2::new(hull.sides[0][end] as f32, hull.sides[1][end] as f32))
        });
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
        let [left, top, right, bottom] =
            [x - across - slack, y - down - slack, x + across + slack, y + down + slack];
        let magnitude = center[0].abs() + center[1].abs() + half_size[0] + half_size[1];
        let part =
            part.map(|(width, part)| (width.min(half_size[0].min(half_size[1]) * 1.01), part));
        let stretch =
            transform.columns[..2].as_flattened().iter().map(|factor| factor.abs()).sum::<f64>();
        // An inset outline strays beyond the shape by less than twice the inset.
        let stray = 16.0 + part.map_or(0.0, |(width, _)| 2.0 * width * stretch);
        let [min, max] = [f64::from(RANGE.start) + stray, f64::from(RANGE.end) - stray];
        let is_near = (left > min)
            & (top > min)
            & (right < max)
            & (bottom < max)
            & (magnitude * stretch < 65_536.0);
        let is_traced_in_f32 = is_flattened || (part.is_some() && shape.as_contours().is_some());
        let farthest = x.abs() + y.abs() + across + down;
        let uncut =
            Rect::from_edges(-MAX_COORDINATE, -MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE);
        let bounds = match () {
            () if is_traced_in_f32 && magnitude > MAX_MAGNITUDE => return None,
            () if is_near => {
                // Adding so large a number leaves the nearest integer in the lowest bits. Edges snap as finely.
                let floor = |value: f64| (value + (3_u64 << 39) as f64).to_bits() as i32 >> 12;
                Rect::from_edges(floor(left), floor(top), -floor(-right), -floor(-bottom))
            }
            () if farthest < 1e9 => {
                Rect::from_edges(floor(left), floor(top), ceil(right), ceil(bottom))
                    .intersect(uncut)
            }
            // So far away, the hull has lost the digits that would place its near side.
            () if farthest.is_finite() => uncut,
            () => return None,
        };
        let is_thin = part.is_some()
            || shape.thickness(&hull) * transform.determinant().abs() < 0.75 * stretch;
        let area = bounds.intersect(visible);
        (!area.is_empty()).then_some(Self { part, area, is_cut: !is_near, is_thin, several })
    }

    #[inline(never)]
    fn rasterize(
        &self,
        placed: &PlacedShape<'_>,
        is_aliased: bool,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        self.plan(placed, is_aliased, target.visible(), |plan| paint(plan, painter, target));
    }

    #[inline(always)]
    fn plan(
        &self,
        &PlacedShape { shape, is_sprite, .. }: &PlacedShape<'_>,
        is_aliased: bool,
        frame: Rect,
        mut follow: impl FnMut(&Plan<'_>),
    ) {
        let sampling = match (shape.outline(), self.several) {
            (Some(kept), _) => kept.sampling,
            _ if is_aliased => Sampling::Center,
            (_, Some(extent)) if shape.has_seams(extent) => Sampling::Multisample,
            _ => Sampling::Area,
        };
        // A curve may miss by a level, but where several can meet in a pixel they share it.
        let precision =
            Precision { tolerance: if self.is_thin { 0.3 } else { 1.0 } / 255.0, is_aliased };
        let &Self { part, area, is_cut, .. } = self;
        let page = Page { transform: &shape.transform, is_cut };
        let plan = &Plan {
            shape,
            page,
            part,
            sampling,
            sides: Sides::default(),
            precision,
            is_sprite,
            area,
            frame,
        };
        let is_oriented =
            part.is_some() || (self.several.is_some() && shape.rule == FillRule::EvenOdd);
        match is_oriented
            && shape.stroke.is_none()
            && shape.as_contours().is_some()
            && shape.outline().is_none()
        {
            true => orient(plan, &mut follow),
            false => follow(plan),
        }
    }
}

/// Follows a plan whose contours must know their insides.
#[inline(never)]
fn orient(plan: &Plan<'_>, follow: &mut impl FnMut(&Plan<'_>)) {
    let mut memory = spare::<Side, MAX_CONTOURS>();
    let mut sides = List::new(&mut memory);
    plan.shape.find_sides(
        plan.shape.hull().map_or(0.0, |(hull, _)| hull.half_size().iter().sum()),
        &mut sides,
    );
    if sides.is_empty() {
        sides.push(Side::Neither);
    }
    follow(&Plan { sides: Sides(&sides), ..*plan });
}

#[inline(always)]
fn paint(plan: &Plan<'_>, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
    if plan.page.is_cut { paint_pages(plan, painter, target) } else { plan.paint(painter, target) }
}

#[inline(never)]
fn paint_pages(plan: &Plan<'_>, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
    let &Plan {
        area,
        frame,
        page: Page { transform: &Transform { columns: [across, down, origin] }, .. },
        ..
    } = plan;
    for y in (area.top() & -PAGE..area.bottom()).step_by(PAGE as usize) {
        for x in (area.left() & -PAGE..area.right()).step_by(PAGE as usize) {
            let rect = Rect::new(x, y, PAGE as u32, PAGE as u32);
            let transform = &Transform {
                columns: [across, down, [origin[0] - f64::from(x), origin[1] - f64::from(y)]],
            };
            let frame = Rect::from_edges(
                frame.left(),
                frame.top(),
                frame.right().min(rect.right()),
                frame.bottom(),
            );
            let [area, frame] =
                [area.intersect(rect), frame].mapped(|rect| rect.translate(-Point::new(x, y)));
            Plan { page: Page { transform, is_cut: true }, area, frame, ..*plan }
                .paint(painter, target);
        }
    }
}
