//! Filling anti-aliased shapes with a colour, a gradient or an image.

use super::mask::Masked;
use super::shade::{shade_bordered_color, shade_gradient, shade_image};
use crate::composite::Target;
use crate::paint::{Brush, Inside, Space};
use crate::raster::{PlacedShape, Rasterizer};
use crate::{Blend, BufferMut, Color, Fill, Format, PixelFormat, Raster, Shape};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Fills a [`Shape`] or a [`Rect`](crate::Rect) with a colour, a gradient or a sprite, and
    /// weighs each pixel by how much of it the shape covers. No pixel is blended twice.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Coverage8>::new((3, 1))?;
    /// screen.fill_shape(Shape::rect((0.8, 0.0), (1.6, 1.0)), Color::WHITE);
    /// assert_eq!(screen.bytes(), [51, 255, 102]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn fill_shape<'a>(
        &mut self,
        shape: impl Into<Shape<'a>>,
        fill: impl Into<Fill<'a, F::Ink>>,
    ) {
        let (shape, Fill { inside, border, space, .. }) = (&shape.into(), &fill.into());
        // Inlined, this links no shader into a program that fills only with colours.
        match (inside, border) {
            (&Inside::Solid(brush), None) => fill_solid(&mut self.target(), shape, brush),
            (Inside::Sprite(source, _), _) => {
                fill_any(&mut self.masked_target(source.mask), shape, inside, *space, *border)
            }
            _ => fill_any(&mut self.target(), shape, inside, *space, *border),
        }
    }
}

pub(crate) fn fill_solid(target: &mut Target<'_>, shape: &Shape<'_>, brush: Brush) {
    if let Some(placed) = &PlacedShape::new(shape, None, target.visible()) {
        target.skip_masks_within(placed.area());
        placed.fill(brush, target);
    }
}

fn fill_any(
    target: &mut Target<'_>,
    shape: &Shape<'_>,
    inside: &Inside<'_>,
    space: Space,
    border: Option<(f32, Color)>,
) {
    // Indices cannot be blended, so each pixel is the border's or the fill's.
    if let Some((width, color)) = border.filter(|_| target.format() == PixelFormat::Indexed8) {
        fill_solid(target, &shape.border(width), Brush { color, blend: Blend::Replace });
        return fill_any(target, &shape.inset(width), inside, space, None);
    }
    let (width, color) = border.unzip();
    let Some(placed) = &PlacedShape::new(shape, width, target.visible()) else { return };
    target.skip_masks_within(placed.area());
    // A border and a clear surround have coverage of their own, which comes before the masks'.
    let mask = match (inside, color) {
        (Inside::Solid(_), _) | (_, Some(_)) => None,
        (Inside::Sprite(source, _), _) if source.has_clear_surround() => None,
        _ => target.take_mask(),
    };
    let masked = mask.as_ref().map(|mask| Masked { inner: placed as &dyn Rasterizer, mask });
    let shaded = masked.as_ref().map_or(placed as &dyn Rasterizer, |masked| masked);
    match (inside, color) {
        (&Inside::Solid(brush), None) => placed.fill(brush, target),
        (&Inside::Solid(brush), Some(color)) => shade_bordered_color(target, placed, brush, color),
        (Inside::Gradient(gradient), _) => {
            let gradient = match space {
                Space::Target => gradient,
                Space::Shape => &gradient.transform(shape.transform),
            };
            shade_gradient(target, shaded, gradient, color)
        }
        (Inside::Sprite(source, transform), _) => {
            let transform = match space {
                Space::Target => transform,
                Space::Shape => &(shape.transform * *transform),
            };
            shade_image(target, shaded, source, transform, color)
        }
    }
}
