//! Describing a shape: its figure, fill rule, stroke, border and transform.

use core::f64::consts::TAU;

use super::cells::{Portion, Sampling};
use super::edges::Sealed;
use super::outline::{Ellipse, RoundedRect, Sector, real};
use super::stroke::Stroke;
use crate::few::Few;
use crate::{Angle, PathRef, Rect, Transform, Vec2};

/// The radii of a rectangle's corners: one `f32` for all, or an array of four, clockwise from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Radii([f32; 4]);

impl From<f32> for Radii {
    #[inline]
    fn from(radius: f32) -> Self {
        Self([radius; 4])
    }
}

impl From<[f32; 4]> for Radii {
    #[inline]
    fn from(radii: [f32; 4]) -> Self {
        Self(radii)
    }
}

/// Which points the contours of a polygon or a path enclose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those that they wind round, as fonts have it. A hole runs the other way.
    #[default]
    NonZero,
    /// Those that lie within an odd number of them.
    EvenOdd,
}

/// An outline at fractional coordinates, for [`fill_shape`](crate::Raster::fill_shape).
///
/// Whole coordinates lie on the corners of pixels. A shape draws nothing if its size is not positive,
/// or if its place or size is not finite.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Rgb565>::new((128, 64))?;
/// let button = Shape::rounded_rect((4.5, 4.5), (80.0, 24.0), 6.0);
/// screen.fill_shape(button, Fill::from(Color::BLUE).border(1.5, Color::WHITE));
/// screen.fill_shape(Shape::circle((100, 40), 12.0).border(3.0).hard_edges(), Color::RED);
/// screen.fill_shape(Shape::line((0, 60), (127, 50), 2.5).round_ends(), Color::LIME);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Shape<'a> {
    pub(super) figure: Figure<'a>,
    pub(crate) transform: Transform,
    pub(super) rule: FillRule,
    pub(super) stroke: Option<Stroke<'a>>,
    /// The width of a border, and the side of it that is filled.
    pub(super) part: Option<(f64, Portion)>,
    pub(super) is_aliased: bool,
    /// What a display list has traced of it, once for all bands.
    #[cfg(feature = "alloc")]
    pub(super) traced: Option<&'a TracedOutline<'a>>,
}

/// All the edges of an outline, and what tracing found out about them.
pub(super) struct TracedOutline<'a> {
    pub(super) edges: Sealed<'a>,
    pub(super) bounds: Rect,
    pub(super) sampling: Sampling,
}

impl core::fmt::Debug for TracedOutline<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("TracedOutline").finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Figure<'a> {
    RoundedRect(RoundedRect),
    Line(RoundedRect),
    /// One that is not a circle.
    Ellipse(Ellipse),
    Sector(Sector),
    Polygon(&'a [Vec2]),
    Polyline(&'a [Vec2]),
    Contours(&'a [&'a [Vec2]]),
    Path(PathRef<'a>),
}

impl<'a> Shape<'a> {
    #[inline]
    const fn new(figure: Figure<'a>) -> Self {
        Self {
            figure,
            transform: Transform::IDENTITY,
            rule: FillRule::NonZero,
            stroke: None,
            part: None,
            is_aliased: false,
            #[cfg(feature = "alloc")]
            traced: None,
        }
    }

    #[inline(always)]
    pub(super) fn outline(&self) -> Option<&'a TracedOutline<'a>> {
        #[cfg(feature = "alloc")]
        return self.traced;
        #[cfg(not(feature = "alloc"))]
        None
    }

    /// A polygon of one contour. Its last corner joins its first.
    #[inline]
    pub const fn polygon(corners: &'a [Vec2]) -> Self {
        Self::new(Figure::Polygon(corners))
    }

    /// Lines from each point to the next, to [`stroke`](Self::stroke). Filled, it is a polygon.
    #[inline]
    pub const fn polyline(points: &'a [Vec2]) -> Self {
        Self::new(Figure::Polyline(points))
    }

    /// A `&Path`, or constant [`Segment`](crate::Segment)s.
    #[inline]
    pub fn path(path: impl Into<PathRef<'a>>) -> Self {
        Self::new(Figure::Path(path.into()))
    }

    /// A polygon of several contours.
    #[inline]
    pub const fn contours(contours: &'a [&'a [Vec2]]) -> Self {
        Self::new(Figure::Contours(contours))
    }

    /// A rectangle.
    #[inline]
    pub fn rect(top_left: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::new(Figure::RoundedRect(RoundedRect::at(real(top_left), real(size))))
    }

    /// A rectangle with round corners. If two would overlap, all shrink alike, as in CSS.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let tab = Shape::rounded_rect((0, 0), (80, 24), [8.0, 8.0, 0.0, 0.0]);
    /// ```
    #[inline]
    pub fn rounded_rect(
        top_left: impl Into<Vec2>,
        size: impl Into<Vec2>,
        radii: impl Into<Radii>,
    ) -> Self {
        let radii = radii.into().0.mapped(|radius| f64::from(radius.max(0.0)).min(1e39));
        Self::new(Figure::RoundedRect(RoundedRect::at(real(top_left), real(size)).rounded(radii)))
    }

    /// A circle.
    #[inline]
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::ellipse(center, (radius, radius))
    }

    /// An ellipse, with its radii across and down.
    #[inline]
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        let (center, radii) = (real(center), real(radii));
        Self::new(match radii[0] == radii[1] {
            true => Figure::RoundedRect(RoundedRect::circle(center, radii[0])),
            false => Figure::Ellipse(Ellipse { center, radii }),
        })
    }

    /// A band of some width, whose middle is a circle.
    #[inline]
    pub fn ring(center: impl Into<Vec2>, radius: f32, width: f32) -> Self {
        Self::arc(center, radius, width, Angle::ZERO, Angle::degrees(360.0))
    }

    /// The part of a [`ring`](Self::ring) from an angle on. Zero points right, and a positive sweep
    /// goes clockwise.
    #[inline]
    pub fn arc(
        center: impl Into<Vec2>,
        radius: f32,
        width: f32,
        start: Angle,
        sweep: Angle,
    ) -> Self {
        let (radius, half) =
            (f64::from(radius), if radius < 0.0 { 0.0 } else { f64::from(width) / 2.0 });
        let [start, sweep] = [start, sweep].mapped(|angle| angle.turns() * TAU);
        let (radii, start) = ([(radius - half).max(0.0), radius + half], start + sweep.min(0.0));
        Self::new(Figure::Sector(Sector {
            center: real(center),
            radii,
            start,
            sweep: sweep.abs(),
            has_round_ends: false,
        }))
    }

    /// A slice of a circle, with angles as for an [`arc`](Self::arc).
    #[inline]
    pub fn pie(center: impl Into<Vec2>, radius: f32, start: Angle, sweep: Angle) -> Self {
        Self::arc(center, radius / 2.0, radius, start, sweep)
    }

    /// A line of some width, cut square at its two points.
    #[inline]
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32) -> Self {
        let ([x0, y0], [x1, y1]) = (real(from), real(to));
        let (across, down) = (x1 - x0, y1 - y0);
        let length = libm::sqrt(across * across + down * down);
        let half = f64::from(width) / 2.0;
        // The products are exact, so the line passes the origin rightly however far its ends are.
        let (direction @ [x, y], offset) = match length == 0.0 {
            true => ([1.0, 0.0], y0),
            false => ([across / length, down / length], (y0 * x1 - x0 * y1) / length),
        };
        Self::new(Figure::Line(RoundedRect {
            origin: [-y * offset, x * offset],
            direction,
            sides: [[x0 * x + y0 * y, x1 * x + y1 * y], [-half, half]],
            radii: [0.0; 4],
        }))
    }

    /// Adds half a circle to each end of a line or an arc.
    #[inline]
    pub fn round_ends(mut self) -> Self {
        match &mut self.figure {
            Figure::Line(line) => {
                let [_, radius] = line.half_size();
                self.figure = Figure::RoundedRect(RoundedRect {
                    radii: [radius; 4],
                    ..line.grown([radius, 0.0])
                });
            }
            Figure::Sector(sector) => sector.has_round_ends = true,
            _ => {}
        }
        self
    }

    /// A line along its outline, in place of its inside. Where the line crosses itself, no pixel is
    /// blended twice.
    #[inline]
    pub const fn stroke(self, stroke: Stroke<'a>) -> Self {
        Self { stroke: Some(stroke), ..self }
    }

    /// Sets which points a polygon or a path encloses. The default is [`FillRule::NonZero`].
    #[inline]
    pub const fn fill_rule(self, rule: FillRule) -> Self {
        Self { rule, ..self }
    }

    /// Only the band of this width just inside its outline.
    ///
    /// To fill the rest too, give the fill a [border](crate::Fill::border) instead: two
    /// anti-aliased shapes that meet let a little of the target show between them.
    #[inline]
    pub fn border(self, width: f32) -> Self {
        Self { part: Some((f64::from(width).max(0.0), Portion::Border)), ..self }
    }

    /// Only what a [`border`](Self::border) of this width leaves.
    #[inline]
    pub fn inset(self, width: f32) -> Self {
        Self { part: Some((f64::from(width).max(0.0), Portion::Inside)), ..self }
    }

    /// Fills the pixels whose centres are inside, with no anti-aliasing. An indexed target always does.
    #[inline]
    pub const fn hard_edges(self) -> Self {
        Self { is_aliased: true, ..self }
    }

    /// Maps it, with any stroke or border, on top of any earlier transform. Its fill stays.
    #[inline]
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform: transform * self.transform, ..self }
    }
}

impl From<Rect> for Shape<'_> {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(Figure::RoundedRect(RoundedRect::at(
            [rect.left(), rect.top()].mapped(f64::from),
            [rect.width(), rect.height()].mapped(f64::from),
        )))
    }
}
