//! What a shape is filled with.

use core::marker::PhantomData;

use crate::composite::{Blitter, Brush, Span};
use crate::paint::Source;
use crate::shader::{GradientShader, Pattern, Progress, Shaded, Shader, SolidPainter, SpanPainter};
use crate::simd::Chunk;
use crate::surface::Target;
use crate::{
    Blend, Color, Gradient, Index, Ink, Paint, PixelFormat, Point, Rgba8888, Sprite, Transform,
    View,
};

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
    pub(super) inside: Inside<'a>,
    /// Its width, and its colour or index as a brush holds it.
    pub(super) border: Option<(f32, Color)>,
    ink: PhantomData<I>,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "it lives for one call, and drawing has no allocator")]
pub(super) enum Inside<'a> {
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

impl Inside<'_> {
    /// One index instead, through the same mask.
    pub(super) fn with_index(&self, index: Index) -> Self {
        match self {
            Self::Sprite(source, _) if source.mask().is_some() => {
                let mut flat = Sprite::from(Paint::from(index)).source;
                flat.effects_mut().mask = source.mask().copied();
                Self::Sprite(flat, Transform::IDENTITY)
            }
            _ => Self::Solid(Paint::from(index).brush()),
        }
    }

    #[inline]
    pub(super) fn as_solid(&self) -> Option<Brush> {
        if let Self::Solid(brush) = *self { Some(brush) } else { None }
    }

    /// Lends `paint` a painter of about `count` pixels, unless there is nothing to paint with.
    #[inline(never)]
    pub(super) fn with_painter(
        &self,
        (to, count): (PixelFormat, u64),
        border: Option<Color>,
        paint: &mut dyn FnMut(&mut dyn SpanPainter),
    ) {
        match self {
            Self::Sprite(source, transform) => {
                Pattern::with_painter(source, transform, (to, count), border, paint)
            }
            Self::Gradient(Gradient { stops: [], .. }) => {}
            Self::Gradient(gradient) => {
                let mut shader = GradientShader { gradient, to, progress: Progress::default() };
                shaded(&mut shader, (to.working(), gradient.blend, true), (to, border), paint);
            }
            &Self::Solid(brush) => {
                let Brush { mut color, blend } = brush;
                shaded(
                    &mut color,
                    (PixelFormat::Rgba8888, blend, false),
                    (to, border),
                    &mut |edges| match blend {
                        Blend::Over => {
                            paint(&mut SolidWithin { edges, middle: SolidPainter(brush) })
                        }
                        _ => paint(edges),
                    },
                );
            }
        }
    }
}

/// For a shader that gives pixels of the format `from`.
#[inline(never)]
fn shaded(
    shader: &mut dyn Shader,
    (from, blend, dithered): (PixelFormat, Blend, bool),
    (to, border): (PixelFormat, Option<Color>),
    draw: &mut dyn FnMut(&mut dyn SpanPainter),
) {
    let paint = Source { blend, dithered, ..View::<Rgba8888>::constant(&[0], 1).sprite().source };
    let (inner, format) = Shaded::inner_paint(&paint, to, border);
    Shaded::lend(shader, &Blitter::of_colors(from, &inner, format), (&paint, to, border), draw);
}

impl Shader for Color {
    fn shade(&mut self, _: (&[Span], Point), pixels: &mut Chunk<u32>, coverage: &mut [u8]) {
        pixels[..coverage.len()].fill(u32::from_le_bytes((*self).into()));
    }
}

/// Spares the middle of a bordered colour the shading, which comes to the same.
struct SolidWithin<'a> {
    edges: &'a mut dyn SpanPainter,
    middle: SolidPainter,
}

impl SpanPainter for SolidWithin<'_> {
    fn paint(&mut self, spans: &[Span], coverage: Option<[&[u8]; 2]>, target: &mut Target<'_>) {
        let painter = if coverage.is_some() { &mut *self.edges } else { &mut self.middle };
        painter.paint(spans, coverage, target);
    }
}
