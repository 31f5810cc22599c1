//! Laid-out text: glyphs in words, and words in lines.

use std::ops::Range;

use rasterbob_core::{Point, Rect, Vec2};

use crate::face::GlyphKey;
use crate::outlines::Extent;
use crate::style::{ceil, floor};

/// Glyphs lie on a grid of this many steps to a pixel.
pub(crate) const STEPS: i32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct PlacedGlyph {
    pub(crate) key: GlyphKey,
    /// In steps, from its word's origin.
    pub(crate) at: Point,
}

/// Places are in pixels, from the origin of its line.
#[derive(Clone)]
pub(crate) struct PlacedWord {
    pub(crate) glyphs: Range<usize>,
    pub(crate) origin: Point,
    /// It holds every pixel that the glyphs touch.
    pub(crate) ink: Rect,
}

#[derive(Clone)]
pub(crate) struct Line {
    pub(crate) words: Range<usize>,
    /// Where its baseline starts.
    pub(crate) origin: Point,
    /// How far it moved the pen.
    pub(crate) width: i32,
}

#[derive(Default)]
pub(crate) struct Page {
    pub(crate) glyphs: Vec<PlacedGlyph>,
    pub(crate) words: Vec<PlacedWord>,
    pub(crate) lines: Vec<Line>,
}

impl Page {
    pub(crate) fn clear(&mut self) {
        self.truncate(0);
        self.lines.clear();
    }

    /// Keeps only so many words.
    pub(crate) fn truncate(&mut self, words: usize) {
        if let Some(word) = self.words.get(words) {
            self.glyphs.truncate(word.glyphs.start);
            self.words.truncate(words);
        }
    }

    /// Adds glyphs whose places and extent are in ems from `pen`, which is in pixels.
    #[inline(always)]
    pub(crate) fn push_word(
        &mut self,
        (glyphs, extent): (&[(GlyphKey, Vec2)], Extent),
        size: f32,
        [x, y]: [f64; 2],
    ) {
        if glyphs.is_empty() {
            return;
        }
        let (origin, size) = (Point::new(floor(x), floor(y)), f64::from(size));
        let [x, y] = [x - f64::from(origin.x), y - f64::from(origin.y)];
        let steps = f64::from(STEPS);
        let step =
            |ems: f32, pen: f64| floor(f64::from(ems) * (size * steps) + (pen * steps + 0.5));
        let first = self.glyphs.len();
        self.glyphs.extend(
            glyphs.iter().map(|&(key, at)| PlacedGlyph {
                key,
                at: Point::new(step(at.x, x), step(at.y, y)),
            }),
        );
        // The grid moves a glyph by half a step at most.
        let ([left, top, right, bottom], slack) = (extent.0.map(f64::from), 0.55 / steps);
        let ink = Rect::from_edges(
            floor(left * size + x - slack),
            floor(top * size + y - slack),
            ceil(right * size + x + slack),
            ceil(bottom * size + y + slack),
        );
        let (glyphs, ink) = (first..self.glyphs.len(), ink.translate(origin));
        self.words.push(PlacedWord { glyphs, origin, ink });
    }

    /// The words of some lines, with their places counted from `at`.
    pub(crate) fn words_of(
        &self,
        lines: Range<usize>,
        at: Point,
    ) -> impl Iterator<Item = PlacedWord> + Clone {
        self.lines[lines].iter().flat_map(move |line| {
            let at = at + line.origin;
            self.words[line.words.clone()].iter().map(move |word| PlacedWord {
                glyphs: word.glyphs.clone(),
                origin: at + word.origin,
                ink: word.ink.translate(at),
            })
        })
    }
}
