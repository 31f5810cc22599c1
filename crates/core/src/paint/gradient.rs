//! Colours that change along a line, outwards from a point, or round one.

use crate::color::scale;
use crate::{Address, Angle, Blend, Color, Transform, Vec2};

/// A linear, radial or conic gradient, to [fill a shape](crate::Raster::fill_shape) with.
///
/// Each stop is a place from 0 to 1 and its colour. They go in order: one that lies before an
/// earlier one moves up to it, and makes a sharp step. Colours are interpolated premultiplied, as
/// in CSS, and a 16-bit target dithers them. A gradient of no length shows its last stop.
///
/// ```
/// # use rasterbob_core::*;
/// let mut screen = Surface::<Xrgb8888>::new((2, 1))?;
/// let stops = [(0.0, Color::BLACK), (1.0, Color::rgb(200, 0, 0))];
/// screen.fill_shape(screen.visible(), Gradient::linear((0, 0), (2, 0), &stops));
/// assert_eq!([0, 1].map(|x| screen.get((x, 0)).unwrap().r), [50, 150]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Gradient<'a> {
    pub(crate) stops: &'a [(f32, Color)],
    pub(crate) geometry: Geometry,
    pub(crate) transform: Option<Transform>,
    pub(crate) address: Address,
    pub(crate) blend: Blend,
    pub(crate) interpolation: Interpolation,
    pub(crate) opacity: u8,
}

/// Where a gradient's places 0 and 1 lie.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Geometry {
    Linear { from: Vec2, to: Vec2 },
    Radial { from: Circle, to: Circle },
    Conic { center: Vec2, start: Angle },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
}

/// How a [`Gradient`] mixes two stops whose alphas differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// A colour counts for as much as its alpha, as in CSS. Red that fades out stays red.
    #[default]
    Premultiplied,
    /// Colour and alpha are mixed apart, as in SVG and canvas. The colour of a clear stop shows.
    Straight,
}

impl<'a> Gradient<'a> {
    #[inline]
    fn new(geometry: Geometry, stops: &'a [(f32, Color)]) -> Self {
        Self {
            stops,
            geometry,
            transform: None,
            address: Address::Clamp,
            blend: Blend::Over,
            interpolation: Interpolation::Premultiplied,
            opacity: 255,
        }
    }

    #[inline]
    pub(crate) fn with_stops(self, stops: &[(f32, Color)]) -> Gradient<'_> {
        Gradient { stops, ..self }
    }

    /// From 0 at one point to 1 at another.
    #[inline]
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: &'a [(f32, Color)]) -> Self {
        Self::new(Geometry::Linear { from: from.into(), to: to.into() }, stops)
    }

    /// From 0 at a centre, or at a [`focus`](Self::focus), to 1 on a circle round the centre.
    #[inline]
    pub fn radial(center: impl Into<Vec2>, radius: f32, stops: &'a [(f32, Color)]) -> Self {
        let to = Circle { center: center.into(), radius: radius.abs() };
        Self::new(Geometry::Radial { from: Circle { radius: 0.0, ..to }, to }, stops)
    }

    /// From 0 to 1 in one turn clockwise round a centre. An angle of 0 starts it to the right.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut dial = Surface::<Gray8>::new((2, 2))?;
    /// let stops = [(0.0, Color::BLACK), (1.0, Color::rgb(80, 80, 80))];
    /// dial.fill_shape(dial.visible(), Gradient::conic((1, 1), Angle::degrees(-90.0), &stops));
    /// assert_eq!(dial.bytes(), [70, 10, 50, 30]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn conic(center: impl Into<Vec2>, start: Angle, stops: &'a [(f32, Color)]) -> Self {
        Self::new(Geometry::Conic { center: center.into(), start }, stops)
    }

    /// Puts a radial gradient's place 0 on another circle: SVG's `fx`, `fy` and `fr`. Other
    /// gradients have no focus.
    ///
    /// Unless one circle lies inside the other, the gradient fills the cone that touches both, and
    /// leaves the target as it is elsewhere.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Gray8>::new((32, 32))?;
    /// let stops = [(0.0, Color::WHITE), (1.0, Color::BLACK)];
    /// let ball = Gradient::radial((16, 16), 16.0, &stops).focus((10.5, 8.5), 0.0);
    /// screen.fill_shape(Shape::circle((16, 16), 16.0), ball);
    /// assert_eq!(screen.get((10, 8)), Some(Color::WHITE));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn focus(mut self, center: impl Into<Vec2>, radius: f32) -> Self {
        if let Geometry::Radial { from, .. } = &mut self.geometry {
            *from = Circle { center: center.into(), radius: radius.abs() };
        }
        self
    }

    /// Maps it, on top of any earlier transform: SVG's `gradientTransform`. Under one that is
    /// singular or not finite, nothing is drawn.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let mut screen = Surface::<Xrgb8888>::new((64, 32))?;
    /// let stops = [(0.5, Color::TRANSPARENT), (1.0, Color::BLACK)];
    /// let ellipse = Transform::at((32, 16)).scale((32.0, 16.0));
    /// screen.fill_shape(screen.visible(), Gradient::radial((0, 0), 1.0, &stops).transform(ellipse));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn transform(self, transform: Transform) -> Self {
        let transform = Some(self.transform.map_or(transform, |earlier| transform * earlier));
        Self { transform, ..self }
    }

    /// Sets what lies before 0 and past 1. The default is [`Address::Clamp`].
    pub const fn address(self, address: Address) -> Self {
        Self { address, ..self }
    }

    /// Sets the blend mode. The default is [`Blend::Over`].
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets how stops are mixed. The default is [`Interpolation::Premultiplied`].
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Xrgb8888>::new((1, 1))?;
    /// let stops = [(0.0, Color::rgb(200, 0, 0)), (1.0, Color::rgba(0, 0, 200, 0))];
    /// let fade = Gradient::linear((0, 0), (1, 0), &stops).interpolation(Interpolation::Straight);
    /// screen.fill_shape(screen.visible(), fade);
    /// assert_eq!(screen.get((0, 0)), Some(Color::rgb(50, 0, 50)));
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    /// Multiplies every stop's alpha by `opacity` 255ths.
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { opacity: scale(self.opacity, opacity), ..self }
    }
}
