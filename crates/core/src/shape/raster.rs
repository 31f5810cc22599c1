//! Going over a shape a band at a time.

use core::slice;

use super::cells::{Cells, FINE_BITS};
use super::description::Figure;
use super::figure::Slab;
use super::polygon::Polygon;
use super::tracer::{REACH, Real, Tracer, scaled, sum};
use super::{FillRule, Shape};
use crate::geometry::{ceil, floor};
use crate::kernels::{BLOCK, Band, GROUP, Part, Runs, Scratch, WIDEST_BAND, Winding};
use crate::pipeline::Coat;
use crate::raster::Target;
use crate::{PixelFormat, Point, Rect, Vec2};

const TALLEST_BAND: usize = BLOCK / 4;

/// A shape of which something may show.
pub(super) struct Placed<'a> {
    shape: &'a Shape<'a>,
    part: Option<(f64, Part)>,
    /// Visible, and all that it covers of that.
    area: Rect,
    is_cut: bool,
}

impl<'a> Shape<'a> {
    /// Its contours, which only a polygon has.
    fn corners(&self) -> &[&'a [Vec2]] {
        match &self.figure {
            Figure::Polygon(corners) => slice::from_ref(corners),
            Figure::Contours(contours) => contours,
            Figure::Slab(_) | Figure::Line(_) | Figure::Sector(_) => &[],
        }
    }

    /// A rectangle that holds it, before its transform.
    fn hull(&self) -> Option<Slab> {
        match self.figure {
            Figure::Slab(slab) | Figure::Line(slab) => Some(slab),
            Figure::Sector(sector) => ((sector.start + sector.sweep).is_finite()
                && sector.sweep > 0.0)
                .then(|| Slab::circle(sector.center, sector.radii[1])),
            Figure::Polygon(_) | Figure::Contours(_) => {
                Polygon::extent(self.corners()).map(|[least, most]| {
                    let half_size = scaled(sum(most, scaled(least, -1.0)), 0.5);
                    Slab { half_size, ..Slab::circle(scaled(sum(least, most), 0.5), 0.0) }
                })
            }
        }
    }
}

impl<'a> Placed<'a> {
    #[inline]
    pub(super) fn new(
        shape: &'a Shape<'a>,
        part: Option<(f64, Part)>,
        target: &Target<'_>,
    ) -> Option<Self> {
        let hull =
            shape.hull().filter(|hull| hull.half_size[0] > 0.0 && hull.half_size[1] > 0.0)?;
        let ([x, y], [across, down]): (Real, Real) =
            (shape.transform.map(hull.center), hull.extent(&shape.transform));
        let farthest = x.abs() + y.abs() + across + down;
        let uncut = Rect::from_edges(-REACH, -REACH, REACH, REACH).intersect(target.visible());
        // A curve bulges a little, which must not count on the right only where there is room.
        // So far away, the hull has lost the digits that would place its near side.
        let area = match farthest < 1e9 {
            true => Rect::from_edges(
                floor(x - across),
                floor(y - down),
                ceil(x + across + 1.0 / 64.0),
                ceil(y + down),
            )
            .intersect(uncut),
            false => uncut,
        };
        if area.is_empty() || !farthest.is_finite() {
            return None;
        }
        // Whole groups are whole vectors, and pixels with no coverage stay as they are.
        let area = Rect::new(
            area.left(),
            area.top(),
            area.width().next_multiple_of(GROUP as u32),
            area.height(),
        )
        .intersect(uncut);
        // An inset outline strays beyond the shape by less than twice the inset.
        let part = part.map(|(width, part)| {
            (width.min(hull.half_size[0].min(hull.half_size[1]) * 1.01), part)
        });
        let stretch = shape.transform.columns[..2]
            .as_flattened()
            .iter()
            .map(|factor| factor.abs())
            .sum::<f64>();
        let is_cut =
            farthest + part.map_or(0.0, |(width, _)| 2.0 * width * stretch) > f64::from(REACH / 2);
        Some(Self { shape, part, area, is_cut })
    }

    pub(super) fn area(&self) -> u64 {
        self.area.size().area()
    }

    /// With room for so many groups of cells.
    #[inline(never)]
    pub(super) fn paint<const GROUPS: usize>(&self, coat: &mut dyn Coat, target: &mut Target<'_>) {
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
        self.paint_bands(cells.room(rows * planes * groups), [groups, rows], coat, target);
    }

    fn paint_bands(
        &self,
        cells: &mut [[i32; GROUP]],
        [groups, rows]: [usize; 2],
        coat: &mut dyn Coat,
        target: &mut Target<'_>,
    ) {
        let (&Self { shape, area, .. }, origin) = (self, target.visible().origin());
        let (mut marks, mut runs) = (Scratch::<u64, TALLEST_BAND>::new(), Runs::default());
        let (marks, stride) =
            (marks.room(rows), (1 + usize::from(self.part.is_some())) * groups * GROUP);
        let is_hard = shape.is_hard || target.format() == PixelFormat::Indexed8;
        let polygon = Polygon::new(shape.corners(), shape.rule);
        let [rule, inner_rule] = match shape.rule {
            _ if shape.corners().is_empty() => [Winding::NonZero; 2],
            FillRule::NonZero => [Winding::NonZero, Winding::Positive],
            FillRule::EvenOdd => [Winding::Odd, Winding::Positive],
        };
        let mut paint = |runs: &Runs| {
            if !runs.full.is_empty() {
                coat.paint(&runs.full, None, target);
            }
            if !runs.partial.is_empty() {
                coat.paint(&runs.partial, Some(runs.coverage()), target);
            }
        };
        let mut at = area.origin();
        while at.y < area.bottom() {
            let band =
                Rect::new(at.x, at.y, ((groups - 1) * GROUP) as u32, rows as u32).intersect(area);
            let (width, height) = (band.width() as usize, band.height() as usize);
            let size =
                [width.next_multiple_of(GROUP), height].map(|side| (side as i64) << FINE_BITS);
            let ends = [at, Point::new(band.right(), band.bottom())];
            for (plane, inset) in [Some(None), self.part.map(|(width, _)| Some(width))]
                .into_iter()
                .flatten()
                .enumerate()
            {
                let cells = Cells {
                    cells: cells[plane * groups..].as_flattened_mut(),
                    marks,
                    stride,
                    size,
                    is_hard,
                };
                self.trace(
                    &polygon,
                    &mut Tracer { cells, ends, is_cut: self.is_cut, is_reversed: false },
                    inset,
                );
            }
            let corner = [at.x - origin.x, at.y - origin.y].map(|place| place as u16);
            let inner = self.part.map(|(_, part)| (inner_rule, part));
            Band { cells, marks: &mut marks[..height], groups, width, corner }
                .sweep(rule, inner, &mut runs, &mut paint);
            at = if band.right() < area.right() {
                Point::new(band.right(), at.y)
            } else {
                Point::new(area.left(), band.bottom())
            };
        }
        paint(&runs);
    }

    fn trace(&self, polygon: &Polygon<'_>, tracer: &mut Tracer<'_>, inset: Option<f64>) {
        let transform = &self.shape.transform;
        match (&self.shape.figure, inset) {
            (Figure::Slab(slab) | Figure::Line(slab), _) => {
                slab.trace(tracer, transform, inset.unwrap_or(0.0))
            }
            (Figure::Sector(sector), _) => sector.trace(tracer, transform, inset.unwrap_or(0.0)),
            (Figure::Polygon(_) | Figure::Contours(_), None) => polygon.trace(tracer, transform),
            (Figure::Polygon(_) | Figure::Contours(_), Some(inset)) => {
                let [[a, b], [c, d], _] = transform.columns;
                tracer.is_reversed = a * d < b * c;
                polygon.trace_inset(tracer, transform, inset);
            }
        }
    }
}
