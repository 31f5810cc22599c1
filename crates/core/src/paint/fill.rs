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
    pub(crate) space: Space,
    ink: PhantomData<I>,
}

/// The coordinates that a gradient or a sprite is placed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Space {
    Target,
    Shape,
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
        Self { inside, border: None, space: Space::Target, ink: PhantomData }
    }

    /// For a target whose type is erased.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn erase(self) -> Fill<'a> {
        Fill { inside: self.inside, border: self.border, space: self.space, ink: PhantomData }
    }

    /// A sprite, placed on the target as [`draw`](crate::Raster::draw) would place it. Its
    /// [`Address`](crate::Address) says what lies beyond its edges.
    #[inline]
    pub fn sprite(sprite: impl Into<Sprite<'a, I>>, transform: Transform) -> Self {
        Self::new(Inside::Sprite(sprite.into().source, transform))
    }

    /// Gives the band of this width just inside the shape's outline another colour or index.
    ///
    /// The two meet exactly, and blend with the target once and in the same way. It takes the place
    /// of the shape's own [`border`](crate::Shape::border) or [`inset`](crate::Shape::inset).
    #[inline]
    pub fn border(self, width: f32, ink: I) -> Self {
        Self { border: Some((width, Paint::from(ink).brush().color)), ..self }
    }

    /// Places the gradient or sprite in the shape's own coordinates, so that the shape's
    /// [`transform`](crate::Shape::transform) maps both, as in SVG. Otherwise the fill stays where
    /// it is on the target.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Gray8>::new((4, 1))?;
    /// let stops = [(0.0, Color::BLACK), (1.0, Color::rgb(80, 80, 80))];
    /// let fill = Fill::from(Gradient::linear((0, 0), (2, 0), &stops)).follow_shape();
    /// let dense = Transform::IDENTITY.scale(2.0);
    /// screen.fill_shape(Shape::rect((0, 0), (2, 1)).transform(dense), fill);
    /// assert_eq!(screen.bytes(), [10, 30, 50, 70]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub const fn follow_shape(self) -> Self {
        Self { space: Space::Shape, ..self }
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
