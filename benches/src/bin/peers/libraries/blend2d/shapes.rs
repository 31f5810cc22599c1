//! Shapes in two forms: given to the context as they are, and made into paths beforehand.

use std::ffi::c_void;
use std::ptr::{from_ref, null_mut};

use rasterbob_benches::Figure;
use rasterbob_core::{Color, Vec2};

use super::{Blend2d, Canvas, Handle, argb};
use crate::Contestant;

pub(super) const WHOLE_RECT: u32 = 3;
pub(super) const RECT: u32 = 4;
const CIRCLE: u32 = 5;
pub(super) const ROUND_RECT: u32 = 7;
const TRIANGLE: u32 = 12;
pub(super) const POLYLINE: u32 = 14;
pub(super) const POLYGON: u32 = 16;
const PATH: u32 = 21;
const CLOCKWISE: u32 = 1;

/// One of the shapes that it knows.
pub(super) struct Primitive {
    kind: u32,
    numbers: Vec<f64>,
}

#[repr(C)]
struct Polygon {
    corners: *const f64,
    count: usize,
}

impl Primitive {
    pub(super) fn of_points(kind: u32, points: &[Vec2]) -> Self {
        Self { kind, numbers: points.iter().flat_map(|at| [at.x.into(), at.y.into()]).collect() }
    }

    /// A ring is two circles, and any other figure one shape.
    fn parts(figure: &Figure) -> Vec<Self> {
        let new = |kind, numbers: &[f32]| Self {
            kind,
            numbers: numbers.iter().copied().map(f64::from).collect(),
        };
        let circle = |Vec2 { x, y }, radius| new(CIRCLE, &[x, y, radius]);
        match *figure {
            Figure::Circle { center, radius } => vec![circle(center, radius)],
            Figure::Ring { center, radius, width } => {
                vec![circle(center, radius + width / 2.0), circle(center, radius - width / 2.0)]
            }
            Figure::RoundedRect { top_left: Vec2 { x, y }, size, radius } => {
                vec![new(ROUND_RECT, &[x, y, size.x, size.y, radius, radius])]
            }
            Figure::Polygon(_) | Figure::Line { .. } => {
                let corners = figure.corners().expect("its edges are straight");
                let kind = if corners.len() == 3 { TRIANGLE } else { POLYGON };
                vec![Self::of_points(kind, &corners)]
            }
        }
    }

    /// Calls `take` with the kind, and the struct that goes with it.
    pub(super) fn pass(&self, take: impl FnOnce(u32, *const c_void) -> u32) -> u32 {
        let polygon = Polygon { corners: self.numbers.as_ptr(), count: self.numbers.len() / 2 };
        match self.kind {
            POLYLINE | POLYGON => take(self.kind, from_ref(&polygon).cast()),
            kind => take(kind, self.numbers.as_ptr().cast()),
        }
    }
}

impl Blend2d {
    /// One call for each shape. Where a shape has several parts, only a path will do.
    pub(super) fn figures<'a>(&'a self, canvas: Canvas, all: &[(Figure, Color)]) -> Contestant<'a> {
        let ready = |(figure, color): &(Figure, Color)| {
            let [whole] = Primitive::parts(figure).try_into().ok()?;
            Some((whole, argb(*color)))
        };
        let Some(shapes) = all.iter().map(ready).collect::<Option<Vec<_>>>() else {
            return self.paths(canvas, all);
        };
        let fill = self.blContextFillGeometryRgba32;
        canvas.each(shapes, move |context, (shape, color)| {
            // SAFETY: the context lives, and the struct is of that kind.
            shape.pass(|kind, shape| unsafe { fill(context, kind, shape, *color) })
        })
    }

    pub(super) fn paths<'a>(&'a self, canvas: Canvas, all: &[(Figure, Color)]) -> Contestant<'a> {
        let (add, fill) = (self.blPathAddGeometry, self.blContextFillGeometryRgba32);
        // SAFETY: the path lives, and copies each struct, which is of that kind.
        let ready = |(figure, color): &(Figure, Color)| unsafe {
            let path = Handle::new(|core| (self.blPathInit)(core), self.blPathDestroy);
            for part in Primitive::parts(figure) {
                part.pass(|kind, part| add(path.get(), kind, part, null_mut(), CLOCKWISE));
            }
            (path, argb(*color))
        };
        // SAFETY: the context and the path live.
        let paths = canvas.each(all.iter().map(ready), move |context, (path, color)| unsafe {
            fill(context, PATH, path.get().cast(), *color)
        });
        Contestant { name: "Blend2D path", ..paths }
    }
}
