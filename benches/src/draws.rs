//! Many small draws of one kind, as plain data.

use rasterbob_core::{Blend, Color, Point, Rect, Transform, Vec2};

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
    /// A sprite through a mask.
    Masked(Masked),
    /// Shapes with smooth edges.
    Smooth(Vec<(Figure, Color)>),
}

/// A sprite that shows only through a mask of coverage.
#[derive(Debug)]
pub struct Masked {
    /// The sprite, which covers all that the mask lets through.
    pub source: Source,
    /// The coverage.
    pub mask: Image,
    /// For each draw: the mask's top left corner, and what takes texels to the target's pixels.
    pub places: Vec<(Point, Transform)>,
}

impl Masked {
    /// Whether every draw has the sprite exactly under the mask.
    pub fn is_blit(&self) -> bool {
        self.places.iter().all(|&(at, transform)| transform == Transform::at(at))
    }
}

/// A shape at fractional coordinates.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are named after the arguments of `Shape`'s methods")]
pub enum Figure {
    Circle {
        center: Vec2,
        radius: f32,
    },
    /// Filled by the even-odd rule.
    Polygon(Vec<Vec2>),
    RoundedRect {
        top_left: Vec2,
        size: Vec2,
        radius: f32,
    },
    /// With butt ends.
    Line {
        from: Vec2,
        to: Vec2,
        width: f32,
    },
    /// The band is centred on the radius.
    Ring {
        center: Vec2,
        radius: f32,
        width: f32,
    },
}

impl Figure {
    /// Its corners, if it has only straight edges. Filling them spares a library its stroker.
    pub fn corners(&self) -> Option<Vec<Vec2>> {
        match *self {
            Self::Polygon(ref corners) => Some(corners.clone()),
            Self::Line { from, to, width } => {
                let along = to - from;
                let aside = Vec2::new(-along.y, along.x) * (width / 2.0 / along.x.hypot(along.y));
                Some(vec![from + aside, to + aside, to - aside, from - aside])
            }
            _ => None,
        }
    }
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
