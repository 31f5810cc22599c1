//! Shapes at fractional coordinates: their outlines are traced into bands of cells, which are summed
//! to spans with coverage, which a painter paints.

mod arc;
mod bands;
mod cells;
mod contours;
mod description;
mod edge_builder;
mod edges;
mod figure;
mod fill;
mod polygon;

pub use description::{FillRule, Shape};
pub use fill::Fill;

use self::bands::Placed;
use self::cells::Portion;
use self::fill::Inside;
use crate::paint::Source;
use crate::shader::SolidPainter;
use crate::simd::BLOCK;
use crate::surface::Target;
use crate::{BufferMut, Color, Format, PixelFormat, Raster, Transform};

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
        let Fill { inside, border, .. } = &fill.into();
        fill_shape(&mut self.target(), &shape.into(), inside, *border);
    }
}

/// Fills the rectangle that a sprite's bounds map to with that sprite.
pub(crate) fn fill_bounds(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    let shape = Shape::from(source.bounds()).transform(*transform);
    fill_shape(target, &shape, &Inside::Sprite(*source, *transform), None);
}

fn fill_shape(
    target: &mut Target<'_>,
    shape: &Shape<'_>,
    inside: &Inside<'_>,
    border: Option<(f32, Color)>,
) {
    let to = target.format();
    let part = match border {
        None => shape.part,
        Some((width, index)) if to == PixelFormat::Indexed8 => {
            fill_shape(target, &shape.border(width), &inside.with_index(index.a), None);
            shape.inset(width).part
        }
        Some((width, _)) => Some((f64::from(width).max(0.0), Portion::Both)),
    };
    let Some(placed) = &Placed::new(shape, part, target) else { return };
    let border = border.filter(|_| to != PixelFormat::Indexed8).map(|(_, color)| color);
    // A shader takes much of the stack, and leaves less for cells.
    match inside.as_solid().filter(|_| border.is_none()) {
        Some(brush) => placed.paint::<{ BLOCK * 5 / 4 }>(&mut SolidPainter(brush), target),
        None => inside.with_painter((to, placed.area()), border, &mut |painter| {
            placed.paint::<{ BLOCK / 2 }>(painter, target)
        }),
    }
}
