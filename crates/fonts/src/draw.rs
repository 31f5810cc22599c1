//! Giving a sink a laid-out page: small text as coverage, a line at a time, and large text as shapes.

use std::ops::Range;

use rasterbob_core::{Path, Point, Rect, Shape, TextPaint, TextSink, Transform, Vec2};

use crate::cache::Cache;
use crate::face::Face;
use crate::gather::{Tile, tiles};
use crate::masks::{Mask, MaskKey, fill_grown};
use crate::outlines::{Outlines, append};
use crate::page::{Page, PlacedGlyph, PlacedWord, STEPS};
use crate::style::{Edge, Style, ceil};

/// The largest em, with any outline, whose glyphs are kept as masks.
const LARGEST_MASK: f32 = 128.0;

/// Draws one page.
pub(crate) struct Drawing<'a> {
    pub(crate) style: &'a Style,
    pub(crate) faces: &'a [Face],
    pub(crate) page: &'a Page,
    pub(crate) outlines: &'a mut Outlines,
    pub(crate) masks: &'a mut Cache<MaskKey, Mask>,
    pub(crate) tile: &'a mut Tile,
    pub(crate) path: &'a mut Path,
}

impl Drawing<'_> {
    /// The edge, if it has a paint, and then the glyphs.
    pub(crate) fn draw(
        &mut self,
        at: Point,
        (edge_paint, paint): (Option<TextPaint>, TextPaint),
        sink: &mut dyn TextSink,
    ) {
        if let Some(edge_paint) = edge_paint {
            sink.begin_run(edge_paint);
            match self.style.edge {
                Edge::None => {}
                Edge::Shadow(offset) => self.fill(at + offset, sink),
                // All lines together, since their outlines may overlap.
                Edge::Outline(width) => {
                    self.gather(0..self.page.lines.len(), at, width, u8::max, sink)
                }
            }
        }
        sink.begin_run(paint);
        self.fill(at, sink);
        self.clear_path();
    }

    fn fill(&mut self, at: Point, sink: &mut dyn TextSink) {
        let (lines, visible) = (0..self.page.lines.len(), sink.visible());
        if self.style.size <= LARGEST_MASK {
            // A sum leaves no seam where two joined letters share a pixel.
            return lines
                .for_each(|line| self.gather(line..line + 1, at, 0.0, u8::saturating_add, sink));
        }
        for word in self.page.words_of(lines, at).filter(|word| word.ink.overlaps(visible)) {
            let place = self.trace_alone(&word);
            sink.shape(&Shape::path(&*self.path).transform(place));
        }
    }

    /// Gives the sink what shows of some lines as tiles, with each glyph grown by `growth` pixels.
    #[inline(always)]
    fn gather(
        &mut self,
        lines: Range<usize>,
        at: Point,
        growth: f32,
        merge: impl Fn(u8, u8) -> u8 + Copy,
        sink: &mut dyn TextSink,
    ) {
        let (page, size, visible, margin) =
            (self.page, self.style.size, sink.visible(), ceil(growth.into()));
        let words = page.words_of(lines, at);
        let shown = words.clone().map(|word| word.ink.inset(-margin).intersect(visible));
        for rect in tiles(shown.fold(Rect::default(), Rect::union)) {
            self.tile.begin(rect);
            words.clone().filter(|word| word.ink.inset(-margin).overlaps(rect)).for_each(|word| {
                if size + growth > LARGEST_MASK {
                    let place = self.trace_alone(&word);
                    if let Some(view) = &mut self.tile.view_mut() {
                        fill_grown(view, self.path, place, growth);
                    }
                    return;
                }
                for &PlacedGlyph { key, at } in &page.glyphs[word.glyphs] {
                    let phase = Point::new(at.x.rem_euclid(STEPS), at.y.rem_euclid(STEPS));
                    let at =
                        word.origin + Point::new(at.x.div_euclid(STEPS), at.y.div_euclid(STEPS));
                    self.masks.with(
                        &MaskKey::new(key, phase, size, growth),
                        || {
                            self.outlines
                                .with(self.faces, key, |it| Mask::new(it, phase, size, growth))
                        },
                        #[inline(always)]
                        |mask| self.tile.add(mask, at, merge),
                    );
                }
            });
            if let Some(tile) = &self.tile.view() {
                sink.coverage(tile, rect.origin());
            }
        }
    }

    /// Makes the path that of one word, whose joined letters then have no seam, and gives its place.
    fn trace_alone(&mut self, word: &PlacedWord) -> Transform {
        self.clear_path();
        self.trace(&PlacedWord { origin: Point::ZERO, ..word.clone() });
        Transform::at(word.origin)
    }

    /// Empties the path, and frees it if a very long word was in it.
    fn clear_path(&mut self) {
        match self.path.segments().len() > 1 << 13 {
            true => *self.path = Path::new(),
            false => self.path.clear(),
        }
    }

    /// Adds a word to the path.
    pub(crate) fn trace(&mut self, word: &PlacedWord) {
        for &PlacedGlyph { key, at } in &self.page.glyphs[word.glyphs.clone()] {
            let pixels = |origin: i32, steps: i32| origin as f32 + steps as f32 / STEPS as f32;
            let at = Vec2::new(pixels(word.origin.x, at.x), pixels(word.origin.y, at.y));
            self.outlines.with(self.faces, key, |it| append(self.path, it, self.style.size, at));
        }
    }
}
