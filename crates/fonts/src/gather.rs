//! Gathering many glyphs' masks into one tile of coverage, so that the target is blended once.

use rasterbob_core::{Coverage8, Point, Rect, View, ViewMut};

use crate::masks::{Mask, VECTOR};

/// The most pixels in a tile, which stays in the cache, and the most in one of its rows.
const AREA: u32 = 1 << 17;
const WIDEST: u32 = 1 << 12;

/// Rectangles of at most a tile that make up `area`.
pub(crate) fn tiles(area: Rect) -> impl Iterator<Item = Rect> {
    let width = area.width().clamp(1, WIDEST);
    let height = AREA / width.max(VECTOR as u32);
    area.rows().step_by(height as usize).flat_map(move |top| {
        let lefts = area.columns().step_by(width as usize);
        lefts.map(move |left| Rect::new(left, top, width, height).intersect(area))
    })
}

/// Coverage for a rectangle of the target. Past each row is room for a mask's padding.
#[derive(Default)]
pub(crate) struct Tile {
    coverage: Vec<u8>,
    rect: Rect,
    pitch: usize,
}

impl Tile {
    pub(crate) fn begin(&mut self, rect: Rect) {
        (self.rect, self.pitch) = (rect, rect.width() as usize + VECTOR);
        self.coverage.clear();
        self.coverage.resize(self.pitch * rect.height() as usize, 0);
    }

    /// Merges a mask whose origin is at `at` with what is there.
    #[inline(always)]
    pub(crate) fn add(&mut self, mask: &Mask, at: Point, merge: impl Fn(u8, u8) -> u8) {
        let rect = mask.rect.translate(at);
        let (shown, own_pitch) = (rect.intersect(self.rect), mask.pitch());
        if shown.is_empty() {
            return;
        }
        let offset = |corner: Point, pitch: usize| {
            shown.top().abs_diff(corner.y) as usize * pitch
                + shown.left().abs_diff(corner.x) as usize
        };
        let (from, to) = (offset(rect.origin(), own_pitch), offset(self.rect.origin(), self.pitch));
        let (own, gathered) = (&mask.coverage[from..], &mut self.coverage[to..]);
        let (width, height) = (shown.width() as usize, shown.height() as usize);
        if shown.left() > rect.left() {
            for (gathered, own) in
                gathered.chunks_mut(self.pitch).zip(own.chunks(own_pitch)).take(height)
            {
                gathered[..width]
                    .iter_mut()
                    .zip(own)
                    .for_each(|(sum, &own)| *sum = merge(*sum, own));
            }
            return;
        }
        // What passes the tile's right side lands in the room there.
        let mut column = 0;
        while column < width {
            for row in 0..height {
                let gathered = &mut gathered[row * self.pitch + column..][..VECTOR];
                // In a copy, which the compiler knows that `gathered` does not overlap.
                let mut merged = [0; VECTOR];
                merged.copy_from_slice(&own[row * own_pitch + column..][..VECTOR]);
                for at in 0..VECTOR {
                    merged[at] = merge(gathered[at], merged[at]);
                }
                gathered.copy_from_slice(&merged);
            }
            column += VECTOR;
        }
    }

    /// Its origin is the tile's corner.
    pub(crate) fn view(&self) -> Option<View<'_, Coverage8>> {
        View::from_bytes(&self.coverage, self.rect.size(), self.pitch).ok()
    }

    /// Its coordinates are the target's.
    pub(crate) fn view_mut(&mut self) -> Option<ViewMut<'_, Coverage8>> {
        let view = ViewMut::from_bytes(&mut self.coverage, self.rect.size(), self.pitch).ok()?;
        Some(view.into_translate(-self.rect.origin()))
    }
}
