//! Many small draws of one kind, as plain data.

use rasterbob_core::{Blend, Color, Point, Rect, Transform};

use crate::{Image, Source};

/// Draws that take one call each, in order. Plain blits are a [`Blit`](crate::Blit).
#[derive(Debug)]
pub enum Draws {
    /// Filled rectangles.
    Rects(Vec<(Rect, Color)>),
    /// Rectangles, filled in a mode.
    Paints(Blend, Vec<(Rect, Color)>),
    /// A sprite, stretched over each rectangle.
    Stretches(Source, Vec<Rect>),
    /// A sprite, through each transform.
    Transforms(Source, Vec<Transform>),
    /// Colours through a mask of coverage.
    Masks(Image, Vec<(Point, Color)>),
    /// The filled circle that fits each square.
    Circles(Vec<(Rect, Color)>),
    /// Polygons, filled by the even-odd rule.
    Polygons(Vec<(Vec<Point>, Color)>),
}

impl Draws {
    /// The sprite, if there is one, and what takes its texels to the target's pixels in each draw.
    pub fn placements(&self) -> Option<(&Source, Vec<Transform>)> {
        match self {
            Self::Stretches(source, rects) => {
                let size = source.image.size();
                let over = |rect: &Rect| {
                    let across = rect.width() as f32 / size.width as f32;
                    let down = rect.height() as f32 / size.height as f32;
                    Transform::at(rect.origin()).scale((across, down))
                };
                Some((source, rects.iter().map(over).collect()))
            }
            Self::Transforms(source, transforms) => Some((source, transforms.clone())),
            _ => None,
        }
    }
}
