//! Colours that change along a line, or outwards from a point.

use crate::{Address, Blend, Color, Vec2};

/// A linear or radial gradient, to [fill a shape](crate::Raster::fill_shape) with.
///
/// Each stop is a place from 0 to 1 and its colour. They go in order: one that lies before an
/// earlier one moves up to it, and makes a sharp step. Colours are interpolated premultiplied, as
/// in CSS, and a 16-bit target dithers them.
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
    pub(crate) origin: Vec2,
    /// The progress that a pixel makes on each axis.
    pub(crate) slope: Vec2,
    pub(crate) is_radial: bool,
    pub(crate) address: Address,
    pub(crate) blend: Blend,
}

impl<'a> Gradient<'a> {
    /// From 0 at one point to 1 at another.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: &'a [(f32, Color)]) -> Self {
        let origin = from.into();
        let along = to.into() - origin;
        let slope = along / (along.x * along.x + along.y * along.y);
        Self { stops, origin, slope, is_radial: false, address: Address::Clamp, blend: Blend::Over }
    }

    /// From 0 at a centre to 1 on a circle round it.
    pub fn radial(center: impl Into<Vec2>, radius: f32, stops: &'a [(f32, Color)]) -> Self {
        let center = center.into();
        Self {
            slope: Vec2::new(1.0, 1.0) / radius,
            is_radial: true,
            ..Self::linear(center, center, stops)
        }
    }

    /// Sets what lies before 0 and past 1. The default is [`Address::Clamp`].
    pub const fn address(self, address: Address) -> Self {
        Self { address, ..self }
    }

    /// Sets the blend mode. The default is [`Blend::Over`].
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }
}
