//! Describing a shape: its figure, fill rule, border and transform.

use core::f64::consts::TAU;

use super::cells::Portion;
use super::edge_builder::{Real, real};
use super::figure::{RoundedRect, Sector};
use crate::few::Few;
use crate::{Angle, Rect, Transform, Vec2};

/// Which points a polygon's contours enclose.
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
    /// The width of a border, and the side of it that is filled.
    pub(super) part: Option<(f64, Portion)>,
    pub(super) is_aliased: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Figure<'a> {
    RoundedRect(RoundedRect),
    Line(RoundedRect),
    Sector(Sector),
    Polygon(&'a [Vec2]),
    Contours(&'a [&'a [Vec2]]),
}

impl<'a> Shape<'a> {
    #[inline]
    const fn new(figure: Figure<'a>) -> Self {
        Self {
            figure,
            transform: Transform::IDENTITY,
            rule: FillRule::NonZero,
            part: None,
            is_aliased: false,
        }
    }

    /// A polygon of one contour. Its last corner joins its first.
    #[inline]
    pub const fn polygon(corners: &'a [Vec2]) -> Self {
        Self::new(Figure::Polygon(corners))
    }

    /// A polygon of several contours, such as a flattened path or a glyph's outline.
    #[inline]
    pub const fn contours(contours: &'a [&'a [Vec2]]) -> Self {
        Self::new(Figure::Contours(contours))
    }

    /// A rectangle.
    #[inline]
    pub fn rect(top_left: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self::rounded_rect(top_left, size, 0.0)
    }

    /// A rectangle with round corners. Their radius is at most half its shorter side.
    #[inline]
    pub fn rounded_rect(top_left: impl Into<Vec2>, size: impl Into<Vec2>, radius: f32) -> Self {
        Self::axis_aligned(real(top_left), real(size), radius.into())
    }

    #[inline]
    fn axis_aligned([left, top]: Real, size: Real, radius: f64) -> Self {
        let (rect, [width, height]) =
            (RoundedRect::between([[left, left + size[0]], [top, top + size[1]]]), size);
        let radius = radius.max(0.0).min(width / 2.0).min(height / 2.0);
        Self::new(Figure::RoundedRect(RoundedRect { radii: [radius; 2], ..rect }))
    }

    /// A circle.
    #[inline]
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::ellipse(center, (radius, radius))
    }

    /// An ellipse, with its radii across and down.
    #[inline]
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        Self::new(Figure::RoundedRect(RoundedRect::ellipse(real(center), real(radii))))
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
            radii: [0.0; 2],
        }))
    }

    /// Adds half a circle to each end of a line or an arc.
    #[inline]
    pub fn round_ends(mut self) -> Self {
        match &mut self.figure {
            Figure::Line(line) => {
                let [_, radius] = line.half_size();
                self.figure = Figure::RoundedRect(RoundedRect {
                    radii: [radius; 2],
                    ..line.grown([radius, 0.0])
                });
            }
            Figure::Sector(sector) => sector.has_round_ends = true,
            Figure::RoundedRect(_) | Figure::Polygon(_) | Figure::Contours(_) => {}
        }
        self
    }

    /// Sets which points a polygon encloses. The default is [`FillRule::NonZero`].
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

    /// Maps it, and the width of any border, on top of any earlier transform. Its fill stays.
    #[inline]
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform: transform * self.transform, ..self }
    }
}

impl From<Rect> for Shape<'_> {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::axis_aligned(
            [rect.left(), rect.top()].mapped(f64::from),
            [rect.width(), rect.height()].mapped(f64::from),
            0.0,
        )
    }
}
