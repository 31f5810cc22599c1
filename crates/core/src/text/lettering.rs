//! Text whose glyphs are parts of a sprite, and keep its colours.

use core::fmt::Display;

use super::layout::EVERYWHERE;
use crate::{EdgeInk, Font, Ink, Point, Rect, Sprite, Stamp, TextSink};

/// What [`Font::stamps`] gives, for [`blit_parts`](crate::Raster::blit_parts).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Lettering<'a, E, T> {
    pub(super) font: Font<'a, E>,
    pub(super) at: Point,
    pub(super) text: T,
}

impl<E, T: Display> Lettering<'_, E, T> {
    /// Gives a sink the shadow or outline, if there is one.
    pub(crate) fn typeset_edge<I: Ink>(&self, sink: &mut dyn TextSink)
    where
        E: EdgeInk<I>,
    {
        self.font.send_edge(sink, self.at, &self.text);
    }

    /// Gives `each` every glyph's part of the sheet, and the rectangle that it fills.
    pub(crate) fn for_each_glyph<'a, I: Ink>(
        &self,
        sheet: Sprite<'a, I>,
        mut each: impl FnMut(Sprite<'a, I>, Rect),
    ) {
        let Self { font, at, text } = self;
        font.style.layout().run(text, EVERYWHERE, |Stamp { part, at: place, .. }| {
            let glyph = sheet.crop(part);
            each(glyph, font.style.scaled(glyph.bounds().translate(place)).translate(*at));
        });
    }
}
