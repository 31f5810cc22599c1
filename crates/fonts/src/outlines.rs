//! Glyphs' outlines, as paths in ems with y down. They serve every size.

use rasterbob_core::{Path, Segment, Vec2};
use skrifa::raw::model::glyph::outline::NullSink;
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont};

use crate::cache::{Cache, Weigh};
use crate::face::{Face, GlyphKey};

/// No outline goes further from its origin, in ems. One that does is damaged, and draws nothing.
pub(crate) const REACH: f32 = 16.0;

/// The left, top, right and bottom of some ink.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent(pub(crate) [f32; 4]);

impl Extent {
    pub(crate) const EMPTY: Self = Self([f32::MAX, f32::MAX, f32::MIN, f32::MIN]);

    pub(crate) fn is_empty(self) -> bool {
        self.0[0] > self.0[2]
    }

    /// Grows to hold `other`, moved by `at`.
    pub(crate) fn add(&mut self, other: Self, at: Vec2) {
        let (Self([left, top, right, bottom]), Self(more)) = (*self, other);
        self.0 = [
            left.min(more[0] + at.x),
            top.min(more[1] + at.y),
            right.max(more[2] + at.x),
            bottom.max(more[3] + at.y),
        ];
    }
}

pub(crate) struct Outline {
    pub(crate) path: Path,
    /// Of its points, control points too.
    pub(crate) extent: Extent,
}

impl Outline {
    /// A glyph as `scaler` draws it, times `scale`. It is empty if the glyph is damaged or absent.
    pub(crate) fn new(scaler: &ScalerFont, id: u16, scale: f32, reach: f32) -> Self {
        let (mut pen, glyph) = (Pen::new(scale), scaler.outline(GlyphId::from(id)));
        let is_drawn = glyph.is_some_and(|it| it.draw(DrawMemory::Scratch, &mut pen).is_ok());
        match is_drawn && pen.0.extent.0.iter().all(|edge| edge.abs() <= reach) {
            true => pen.0,
            false => Pen::new(scale).0,
        }
    }

    /// A glyph's advance as `scaler` hints it, or `None` if the glyph is damaged or absent.
    pub(crate) fn advance(scaler: &ScalerFont, id: u16) -> Option<f32> {
        let drawn = scaler.outline(GlyphId::from(id))?.draw(DrawMemory::Scratch, &mut NullSink);
        drawn.ok()?.h_advance
    }
}

impl Weigh for GlyphKey {}

impl Weigh for Outline {
    fn heap_bytes(&self) -> usize {
        self.path.segments().len().max(4).next_power_of_two() * size_of::<Segment>()
    }
}

pub(crate) struct Outlines(pub(crate) Cache<GlyphKey, Outline>);

impl Outlines {
    pub(crate) fn with<R>(
        &mut self,
        faces: &[Face],
        glyph: GlyphKey,
        then: impl FnOnce(&Outline) -> R,
    ) -> R {
        let face = &faces[usize::from(glyph.face)];
        self.0.with(&glyph, || Outline::new(&face.scaler, glyph.id, face.unit(), REACH), then)
    }
}

/// An outline being drawn, and the scale of its points.
struct Pen(Outline, f32);

impl Pen {
    fn new(scale: f32) -> Self {
        Self(Outline { path: Path::new(), extent: Extent::EMPTY }, scale)
    }

    fn point(&mut self, x: f32, y: f32) -> Vec2 {
        let point = Vec2::new(x * self.1, -y * self.1);
        self.0.extent.add(Extent([0.0; 4]), point);
        point
    }
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.0.path.move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.0.path.line_to(to);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.point(x1, y1), self.point(x, y));
        self.0.path.quad_to(control, to);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.point(x1, y1), self.point(x2, y2), self.point(x, y));
        self.0.path.cubic_to(first, second, to);
    }

    fn close(&mut self) {
        self.0.path.close();
    }
}

/// Adds an outline to a path, `size` times as large and with its origin at `at`.
pub(crate) fn append(path: &mut Path, outline: &Outline, size: f32, at: Vec2) {
    let map = |point: Vec2| Vec2::new(point.x * size + at.x, point.y * size + at.y);
    path.extend(outline.path.segments().iter().map(|&segment| match segment {
        Segment::MoveTo(to) => Segment::MoveTo(map(to)),
        Segment::LineTo(to) => Segment::LineTo(map(to)),
        Segment::QuadTo(control, to) => Segment::QuadTo(map(control), map(to)),
        Segment::CubicTo(first, second, to) => Segment::CubicTo(map(first), map(second), map(to)),
        Segment::Close => Segment::Close,
    }));
}
