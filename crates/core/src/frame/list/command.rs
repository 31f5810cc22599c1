//! What a display list stores of each operation. Coordinates are those of the command's own scope.

use super::{Glyph, SpriteId};
use crate::mesh::Plan;
use crate::paint::Brush;
use crate::raster::{Ellipse, Style};
use crate::{AnyColor, Fill, Point, Rect, Shape, Transform, ViewMut};

#[derive(Clone, Copy)]
pub(in crate::frame) struct Command<'a> {
    pub(in crate::frame) op: Op<'a>,
    /// Its scope.
    pub(in crate::frame) node: u32,
}

/// Fills and blits, of which there may be millions, need no more than this.
#[derive(Clone, Copy)]
pub(in crate::frame) enum Op<'a> {
    /// Of the command's patch.
    Fill(Brush),
    Blit(SpriteId, Point),
    /// A number in the list's shapes, or its meshes.
    Shape(u32),
    Mesh(u32),
    Other(&'a Draw<'a>),
}

#[derive(Clone, Copy)]
pub(in crate::frame) enum Draw<'a> {
    Stretch(SpriteId, Rect),
    Tile(SpriteId, Rect),
    /// With its middle, and then the rectangle to cover.
    NineSlice(SpriteId, Rect, Rect),
    Transformed(SpriteId, Transform),
    /// Coverage that lies where it is drawn.
    Mask(SpriteId, Brush),
    Glyphs(&'a [Glyph<'a>], Brush),
    Figure(Figure<'a>, Brush),
    Callback(Callback<'a>, Option<(SpriteId, &'a [u32])>),
    Blur(u32),
    CopyWithin(Rect, Point),
    Scroll(Point),
    /// Makes its layer reach all over its patch.
    Nothing,
}

impl Draw<'_> {
    pub(in crate::frame) fn sprite(&self) -> Option<SpriteId> {
        match *self {
            Self::Stretch(sprite, _)
            | Self::Tile(sprite, _)
            | Self::NineSlice(sprite, ..)
            | Self::Transformed(sprite, _)
            | Self::Mask(sprite, _)
            | Self::Callback(_, Some((sprite, _))) => Some(sprite),
            _ => None,
        }
    }
}

pub(in crate::frame) type Callback<'a> = &'a (dyn Fn(ViewMut<'_, AnyColor>) + Sync);

/// An aliased shape.
#[derive(Clone, Copy, Hash)]
pub(in crate::frame) enum Figure<'a> {
    Pixel(Point),
    Line([Point; 2]),
    Frame(Rect),
    Ellipse(Ellipse, Style),
    Polygon(&'a [Point], Style),
}

impl Figure<'_> {
    pub(super) fn bounds(&self) -> Rect {
        let around = |points: &[Point]| {
            let pixels = points.iter().map(|at| Rect::new(at.x, at.y, 1, 1));
            let edges =
                pixels.fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], |[l, t, r, b], it| {
                    [l.min(it.left()), t.min(it.top()), r.max(it.right()), b.max(it.bottom())]
                });
            Rect::from_edges(edges[0], edges[1], edges[2], edges[3])
        };
        match self {
            Self::Pixel(at) => around(&[*at]),
            Self::Line(ends) => around(ends),
            Self::Frame(rect) => *rect,
            Self::Ellipse(ellipse, _) => ellipse.bounds(),
            Self::Polygon(corners, _) => around(corners),
        }
    }
}

pub(in crate::frame) struct KeptShape<'a> {
    pub(in crate::frame) shape: Shape<'a>,
    pub(in crate::frame) fill: Fill<'a>,
    /// The fill's, if it is one.
    pub(in crate::frame) sprite: Option<SpriteId>,
    pub(in crate::frame) command: u32,
}

pub(in crate::frame) struct KeptMesh<'a> {
    /// It has its scope's clip.
    pub(in crate::frame) plan: Plan<'a>,
    /// Its texture, and its largest mipmap.
    pub(in crate::frame) sprites: [Option<SpriteId>; 2],
    /// Whether each triangle has a patch of its own.
    pub(in crate::frame) is_divided: bool,
    pub(in crate::frame) command: u32,
}
