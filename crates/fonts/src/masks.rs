//! Glyphs as coverage, at a size and a quarter of a pixel.

use std::hash::{Hash, Hasher};

use rasterbob_core::{
    Color, Coverage8, Join, Path, Point, Rect, Shape, Stroke, Transform, ViewMut,
};

use crate::cache::Weigh;
use crate::face::GlyphKey;
use crate::outlines::{Extent, Outline};
use crate::page::STEPS;
use crate::style::{ceil, floor};

/// Rows are padded with zeros to a multiple of this, and so are read as whole vectors.
pub(crate) const VECTOR: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MaskKey([u64; 2]);

impl MaskKey {
    /// `phase` is in steps, and less than a pixel.
    #[inline(always)]
    pub(crate) fn new(glyph: GlyphKey, phase: Point, size: f32, growth: f32) -> Self {
        let phase = (phase.y * STEPS + phase.x) as u64;
        Self([
            phase << 32 | u64::from(glyph.face) << 16 | u64::from(glyph.id),
            u64::from(size.to_bits()) << 32 | u64::from(growth.to_bits()),
        ])
    }
}

impl Hash for MaskKey {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(u128::from(self.0[0]) << 64 | u128::from(self.0[1]));
    }
}

impl Weigh for MaskKey {}

pub(crate) struct Mask {
    /// From the whole pixel that the glyph's origin is in.
    pub(crate) rect: Rect,
    pub(crate) coverage: Box<[u8]>,
}

impl Weigh for Mask {
    fn heap_bytes(&self) -> usize {
        self.coverage.len()
    }
}

impl Mask {
    /// An outline, `size` times as large, moved by `phase` steps and grown by `growth` pixels.
    #[inline(never)]
    pub(crate) fn new(outline: &Outline, phase: Point, size: f32, growth: f32) -> Self {
        let [x, y] = [phase.x, phase.y].map(|steps| steps as f32 / STEPS as f32);
        let rect = Self::bounds(outline, [x, y], size, growth);
        let mut mask = Self { rect, coverage: Box::default() };
        mask.coverage = vec![0; mask.pitch() * rect.height() as usize].into();
        let pitch = mask.pitch();
        if let Ok(mut view) = ViewMut::from_bytes(&mut mask.coverage, rect.size(), pitch) {
            let origin = [x - rect.left() as f32, y - rect.top() as f32];
            let place = Transform::from_columns([[size, 0.0], [0.0, size], origin]);
            fill_grown(&mut view, &outline.path, place, growth / size);
        }
        mask
    }

    /// The pixels of a mask whose outline is moved by a part of one.
    pub(crate) fn bounds(outline: &Outline, [x, y]: [f32; 2], size: f32, growth: f32) -> Rect {
        let (Extent([left, top, right, bottom]), growth_wide) = (outline.extent, f64::from(growth));
        let edge = |ems: f32, phase: f32| f64::from(ems * size + phase);
        let rect = Rect::from_edges(
            floor(edge(left, x) - growth_wide),
            floor(edge(top, y) - growth_wide),
            ceil(edge(right, x) + growth_wide),
            ceil(edge(bottom, y) + growth_wide),
        );
        if outline.extent.is_empty() { Rect::default() } else { rect }
    }

    #[inline(always)]
    pub(crate) fn pitch(&self) -> usize {
        (self.rect.width() as usize).next_multiple_of(VECTOR)
    }
}

/// Covers a path, and all within `growth` of it in its own units.
pub(crate) fn fill_grown(
    view: &mut ViewMut<'_, Coverage8>,
    path: &Path,
    place: Transform,
    growth: f32,
) {
    let shape = Shape::path(path);
    view.fill_shape(shape.transform(place), Color::WHITE);
    if growth > 0.0 {
        let stroke = Stroke::new(2.0 * growth).join(Join::Round);
        view.fill_shape(shape.stroke(stroke).transform(place), Color::WHITE);
    }
}
