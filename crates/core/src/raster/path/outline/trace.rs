//! Choosing how a shape's outline, or the one inside its border, becomes edges.

use super::builder::{EdgeBuilder, Page, Region};
use super::dash::{Pattern, Phase};
use super::figure::{FigureSink, RoundedRect};
use super::figure_sinks::{FigureEdges, FigureSegments, Precision};
use super::filler::Filler;
use super::flatten::{Flattener, Spacing};
use super::offset::{Folds, Offsets};
use super::orientation::{Side, Sides, find_sides};
use super::runs::{Dashed, RunSink, Runs};
use super::stroker::Stroker;
use super::walk::{Contours, Cursor, Walk};
use crate::raster::path::description::Figure;
use crate::raster::path::edges::RANGE;
use crate::simd::List;
use crate::{FillRule, Join, Shape, Stroke, Transform};

/// The mitre limit of a border, at the inner corners of a polygon.
const BORDER_MITRE: f32 = 2.0;

const EVERYWHERE: Region = Region([[f64::MIN; 2], [f64::MAX; 2]]);

#[derive(Clone, Copy)]
pub(crate) struct Outline<'a> {
    pub(crate) shape: &'a Shape<'a>,
    pub(crate) page: Page<'a>,
    /// How far inside the shape's own it lies.
    pub(crate) inset: Option<f64>,
    pub(crate) sides: Sides<'a>,
    pub(crate) precision: Precision,
}

impl<'a> Shape<'a> {
    /// Those of a polygon, a polyline or a path.
    #[inline(always)]
    pub(crate) fn as_contours(&self) -> Option<Contours<'_>> {
        match &self.figure {
            Figure::Polygon(corners) => Some(Contours::Polygons(core::slice::from_ref(corners))),
            Figure::Contours(contours) => Some(Contours::Polygons(contours)),
            Figure::Polyline(points) => Some(Contours::Polyline(points)),
            Figure::Path(path) => Some(Contours::Path(path.segments)),
            _ => None,
        }
    }

    /// Finds which side of each contour is inside. The shape is about `size` across.
    pub(crate) fn find_sides(&self, size: f64, sides: &mut List<'_, Side>) {
        // However far it is magnified, this needs no more than the curves' rough course.
        let scale = self.transform.max_scale().min(f64::from(RANGE.end) / size) as f32;
        let flattener = Flattener::new(&self.transform, scale, EVERYWHERE);
        if let Some(contours) = self.as_contours() {
            find_sides(&Walk { contours, flattener, closes_all: true }, self.rule, sides);
        }
    }

    /// The outer and inner side of a stroke that is itself between two rounded rectangles.
    #[inline(always)]
    pub(crate) fn as_frame(&self, inset: f64) -> Option<[RoundedRect; 2]> {
        let (Figure::RoundedRect(rect) | Figure::Line(rect), Some(stroke)) =
            (&self.figure, &self.stroke)
        else {
            return None;
        };
        let radius = (f64::from(stroke.width) / 2.0 - inset).max(0.0);
        let sharp = match stroke.join {
            _ if !stroke.dashes.is_empty() => return None,
            Join::Round => radius,
            _ if rect.radii.contains(&0.0) && !stroke.keeps_right_angles() => return None,
            _ => 0.0,
        };
        Some([rect.offset(radius, sharp), rect.offset(-radius, 0.0)])
    }
}

impl Outline<'_> {
    /// Returns whether it folds over itself enough to spoil its signed areas. Only the first trace knows.
    pub(super) fn trace(&self, builder: &mut EdgeBuilder<'_, '_, '_>, runs: &mut Runs<'_>) -> bool {
        let (shape, inset) = (self.shape, self.inset.unwrap_or(0.0));
        let mut folds = false;
        match (shape.as_contours(), &shape.stroke) {
            (Some(contours), None) => self.fill(contours, builder, runs),
            (Some(contours), Some(stroke)) => folds = self.stroke(contours, stroke, builder, runs),
            (None, None) => self.figure(builder),
            (None, Some(stroke)) => match shape.as_frame(inset) {
                Some(sides) => self.rounded_rects(&sides, builder),
                None => folds = self.stroke_figure(stroke, builder, runs),
            },
        }
        builder.finish();
        folds
    }

    /// Each runs against the one before.
    #[inline(never)]
    fn rounded_rects(&self, rects: &[RoundedRect], builder: &mut EdgeBuilder<'_, '_, '_>) {
        let transform = self.page.transform;
        let sink = &mut FigureEdges::new(builder, transform, self.precision);
        for rect in rects {
            (if self.page.is_cut { rect.within_range(transform) } else { *rect }).trace(sink);
            sink.reverse();
        }
    }

    #[inline(always)]
    fn figure(&self, builder: &mut EdgeBuilder<'_, '_, '_>) {
        match (&self.shape.figure, self.inset) {
            (Figure::RoundedRect(rect) | Figure::Line(rect), None) => {
                self.rounded_rects(core::slice::from_ref(rect), builder)
            }
            _ => self.other_figure(builder),
        }
    }

    #[inline(never)]
    fn other_figure(&self, builder: &mut EdgeBuilder<'_, '_, '_>) {
        let (transform, inset) = (self.page.transform, self.inset.unwrap_or(0.0));
        match &self.shape.figure {
            Figure::RoundedRect(rect) | Figure::Line(rect) => {
                self.rounded_rects(&[rect.offset(-inset, 0.0)], builder)
            }
            Figure::Ellipse(ellipse) if inset > 0.0 => {
                ellipse.trace_inset(builder, inset, self.precision.tolerance)
            }
            Figure::Ellipse(ellipse) => {
                let page = Page { transform: &(*transform * ellipse.placement()), ..self.page };
                Outline { page, ..*self }
                    .rounded_rects(&[RoundedRect::circle([0.0; 2], 1.0)], builder);
            }
            Figure::Sector(sector) => {
                sector.trace(&mut FigureEdges::new(builder, transform, self.precision), inset)
            }
            _ => {}
        }
    }

    #[inline(never)]
    fn stroke_figure(
        &self,
        stroke: &Stroke<'_>,
        builder: &mut EdgeBuilder<'_, '_, '_>,
        runs: &mut Runs<'_>,
    ) -> bool {
        let figure = &self.shape.figure;
        let placement = if let Figure::Ellipse(ellipse) = figure {
            ellipse.placement()
        } else {
            Transform::IDENTITY
        };
        let path = &mut FigureSegments::new(placement);
        match figure {
            Figure::Sector(sector) => sector.trace(path, 0.0),
            Figure::RoundedRect(rect) | Figure::Line(rect) => rect.trace(path),
            _ => RoundedRect::circle([0.0; 2], 1.0).trace(path),
        }
        self.stroke(Contours::Path(&path.segments), stroke, builder, runs)
    }

    #[inline(never)]
    fn fill(
        &self,
        contours: Contours<'_>,
        builder: &mut EdgeBuilder<'_, '_, '_>,
        runs: &mut Runs<'_>,
    ) {
        if let Some(inset) = self.inset {
            let offsets =
                Offsets::new(inset as f32, BORDER_MITRE, self.page.transform.max_scale() as f32);
            builder.is_reversed = self.page.transform.determinant() < 0.0;
            self.offset(
                &self.walk_beside(contours, inset * 2.0, true),
                (&offsets, None),
                builder,
                Some(runs),
            );
            return;
        }
        let has_curves = matches!(contours, Contours::Path(_));
        let scale = if has_curves { self.page.transform.max_scale() as f32 } else { 0.0 };
        let walk = Walk {
            contours,
            flattener: Flattener::new(self.page.transform, scale, builder.region),
            closes_all: true,
        };
        // Where two contours share a pixel, their areas must have the signs that their nesting gives.
        // The non-zero rule leaves that to the caller.
        let sides =
            if self.shape.rule == FillRule::EvenOdd { self.sides } else { Sides::default() };
        runs.trace(&walk, &mut Filler::new(builder, sides));
    }

    /// The walk for edges that lie up to `margin` beside the contours. Each depends on the next, so
    /// only the page, and never the clip, may make a curve coarse.
    #[inline(always)]
    fn walk_beside<'w>(
        &'w self,
        contours: Contours<'w>,
        margin: f64,
        closes_all: bool,
    ) -> Walk<'w> {
        let (transform, scale) = (self.page.transform, self.page.transform.max_scale());
        let region = if self.page.is_cut { Region::PAGE.grown(margin * scale) } else { EVERYWHERE };
        Walk { contours, flattener: Flattener::new(transform, scale as f32, region), closes_all }
    }

    #[inline(never)]
    fn stroke(
        &self,
        contours: Contours<'_>,
        stroke: &Stroke<'_>,
        builder: &mut EdgeBuilder<'_, '_, '_>,
        runs: &mut Runs<'_>,
    ) -> bool {
        let scale = self.page.transform.max_scale();
        let stroke = &mut { *stroke };
        let pattern = Pattern::new(stroke, scale);
        let offsets = Offsets::of_stroke(stroke, self.inset.unwrap_or(0.0) as f32, scale as f32);
        if offsets.radius <= 0.0 {
            return false;
        }
        let (mut walk, width) =
            (self.walk_beside(contours, stroke.margin(), false), f64::from(stroke.width) * scale);
        if pattern.is_some() {
            walk.flattener.suit_dashes(width as f32);
        } else if width > 3.0 {
            walk.flattener.spacing = Spacing::Graded;
        }
        let mut folds = self.offset(&walk, (&offsets, pattern.as_ref()), builder, Some(runs));
        match pattern {
            _ if runs.is_surveyed() => return false,
            Some(pattern) if pattern.overlaps => return true,
            // The dashes that were traced depend on the clip.
            Some(_) => {
                folds = builder
                    .without_edges(|builder| self.offset(&walk, (&offsets, None), builder, None))
            }
            None => {}
        }
        folds.matter(width, stroke.cap)
    }

    /// Without `runs`, it traces all and notes nothing.
    #[inline(never)]
    fn offset(
        &self,
        walk: &Walk<'_>,
        (offsets, pattern): (&Offsets, Option<&Pattern<'_>>),
        builder: &mut EdgeBuilder<'_, '_, '_>,
        runs: Option<&mut Runs<'_>>,
    ) -> Folds {
        let stroker =
            &mut Stroker::new(Filler::new(builder, Sides::default()), offsets, self.sides);
        let sink = &mut Dashed { stroker, pattern, phase: Phase::default() };
        match runs {
            Some(runs) => runs.trace(walk, sink),
            None => sink.trace(walk, &mut Cursor::default(), usize::MAX, None, true),
        }
        stroker.folds
    }
}
