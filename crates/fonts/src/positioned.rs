//! Glyphs that a host has shaped and placed.

use std::fmt::Display;

use rasterbob_core::{Canvas, EdgeInk, Ink, Paint, Path, Point, TextSink, Typeset, Vec2};

use crate::draw::Drawing;
use crate::face::GlyphKey;
use crate::page::Line;
use crate::style::Style;
use crate::{OutlineFont, SizedFont};

/// A glyph that a host's own layout, such as parley's or cosmic-text's, has chosen and placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PositionedGlyph {
    id: u32,
    at: Vec2,
}

impl PositionedGlyph {
    /// The glyph of this number in the font, with its origin on the baseline at `at`, in pixels
    /// with y down.
    pub fn new(id: u32, at: impl Into<Vec2>) -> Self {
        Self { id, at: at.into() }
    }
}

impl<E: Copy> SizedFont<'_, E> {
    /// Draws glyphs of the font's own face, to a quarter of a pixel, with any shadow or outline. One
    /// that the face lacks draws nothing. The host has done the layout, so the font's settings for
    /// lines play no part.
    ///
    /// ```no_run
    /// # use rasterbob_core::*;
    /// # use rasterbob_fonts::*;
    /// # let font = OutlineFont::new(std::fs::read("DejaVuSans.ttf")?)?;
    /// # let mut screen = Surface::<Xrgb8888>::new((320, 240))?;
    /// let run = [PositionedGlyph::new(43, (8.0, 20.0)), PositionedGlyph::new(76, (20.03, 20.0))];
    /// font.size(16.0).draw_glyphs(&mut screen, &run, Color::WHITE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_glyphs<'c, I: Ink>(
        &self,
        target: &mut impl Canvas<'c, I>,
        glyphs: &[PositionedGlyph],
        paint: impl Into<Paint<I>>,
    ) where
        E: EdgeInk<I>,
    {
        target.text(&GlyphRun(*self, glyphs), Point::ZERO, "", paint);
    }
}

impl SizedFont<'_> {
    /// The outlines of what [`draw_glyphs`](Self::draw_glyphs) draws, to transform or to fill with a gradient.
    pub fn glyph_path(&self, glyphs: &[PositionedGlyph]) -> Path {
        let mut path = Path::new();
        with_glyphs(self.font, &self.style, glyphs, &mut |drawing| path = drawing.whole_path());
        path
    }
}

/// A font that draws these glyphs, whatever the text.
struct GlyphRun<'a, E>(SizedFont<'a, E>, &'a [PositionedGlyph]);

impl<I: Ink, E: EdgeInk<I>> Typeset<I> for GlyphRun<'_, E> {
    fn typeset(&self, at: Point, _: &dyn Display, paint: Paint<I>, sink: &mut dyn TextSink) {
        let (Self(font, glyphs), paints) = (self, self.0.paints(paint));
        with_glyphs(font.font, &font.style, glyphs, &mut |drawing| drawing.draw(at, paints, sink));
    }
}

/// Lends a page of the glyphs, on which each is a word.
fn with_glyphs(
    font: &OutlineFont,
    style: &Style,
    glyphs: &[PositionedGlyph],
    then: &mut dyn FnMut(&mut Drawing<'_>),
) {
    let state = &mut *font.lock();
    state.page.clear();
    // A line ends where the pen goes back, so that a whole paragraph is not gathered in one tile.
    let lines = glyphs.chunk_by(|a, b| {
        b.at.x >= a.at.x - style.size || (b.at.y - a.at.y).abs() < style.size / 2.0
    });
    for line in lines.filter(|_| style.size > 0.0) {
        let first = state.page.words.len();
        for &PositionedGlyph { id, at } in line {
            let Ok(id) = u16::try_from(id) else { continue };
            let key = GlyphKey { face: 0, id };
            let extent = state.outlines.with(&font.faces, key, |outline| outline.extent);
            if !extent.is_empty() && at.x.is_finite() && at.y.is_finite() {
                let pen = [at.x.into(), at.y.into()];
                state.page.push_word((&[(key, Vec2::ZERO)], extent), style.size, pen);
            }
        }
        let words = first..state.page.words.len();
        state.page.lines.push(Line { words, origin: Point::ZERO, width: 0 });
    }
    then(&mut state.drawing(&font.faces, style));
    state.trim();
}
