//! What a shape is filled with.

use core::marker::PhantomData;

use super::solid::Brush;
use super::source::Source;
use crate::{Color, Gradient, Ink, Paint, Sprite, Transform};

/// A colour, an index, a [`Paint`], a [`Gradient`] or a sprite, perhaps with a border, for
/// [`fill_shape`](crate::Raster::fill_shape). All but the sprite convert to it.
///
/// ```
/// # use rasterbob_core::*;
/// # let (mut screen, photo) = (Surface::<Rgb565>::new((64, 64))?, Surface::<Rgb888>::new((48, 48))?);
/// let avatar = Fill::sprite(&photo, Transform::at((8, 8))).border(2.0, Color::WHITE);
/// screen.fill_shape(Shape::circle((32, 32), 24.0), avatar);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fill<'a, I = Color> {
    pub(crate) inside: Inside<'a>,
    /// The border's width, and its colour or index as a brush holds it.
    pub(crate) border: Option<(f32, Color)>,
    ink: PhantomData<I>,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "it lives for one call, and drawing has no allocator")]
pub(crate) enum Inside<'a> {
    Solid(Brush),
    Gradient(Gradient<'a>),
    Sprite(Source<'a>, Transform),
}

impl<'a, I: Ink> Fill<'a, I> {
    #[inline]
    fn new(inside: Inside<'a>) -> Self {
        Self { inside, border: None, ink: PhantomData }
    }

    /// A sprite, placed on the target as [`draw`](crate::Raster::draw) would place it. Its
    /// [`Address`](crate::Address) says what lies beyond its edges.
    #[inline]
    pub fn sprite(sprite: impl Into<Sprite<'a, I>>, transform: Transform) -> Self {
        Self::new(Inside::Sprite(sprite.into().source.sampled(transform.keeps_grid()), transform))
    }

    /// Gives the band of this width just inside the shape's outline another colour or index.
    ///
    /// The two meet exactly, and blend with the target once and in the same way. It takes the place
    /// of the shape's own [`border`](crate::Shape::border) or [`inset`](crate::Shape::inset).
    #[inline]
    pub fn border(self, width: f32, ink: I) -> Self {
        Self { border: Some((width, Paint::from(ink).brush().color)), ..self }
    }
}

impl<I: Ink> From<I> for Fill<'_, I> {
    #[inline]
    fn from(ink: I) -> Self {
        Paint::from(ink).into()
    }
}

impl<I: Ink> From<Paint<I>> for Fill<'_, I> {
    #[inline]
    fn from(paint: Paint<I>) -> Self {
        Self::new(Inside::Solid(paint.brush()))
    }
}

impl<'a> From<Gradient<'a>> for Fill<'a, Color> {
    #[inline]
    fn from(gradient: Gradient<'a>) -> Self {
        Self::new(Inside::Gradient(gradient))
    }
}
