//! Text whose glyphs are parts of a sprite, and keep its colours.

use core::fmt::Display;

use super::layout::EVERYWHERE;
use super::sink::TextPainter;
use crate::canvas::sealed;
use crate::{BufferMut, EdgeInk, Font, Format, Ink, Parts, Point, Raster, Sprite, Stamp};

/// What [`Font::stamps`] gives, for [`blit_parts`](Raster::blit_parts).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Lettering<'a, E, T> {
    pub(super) font: Font<'a, E>,
    pub(super) at: Point,
    pub(super) text: T,
}

impl<I: Ink, E: EdgeInk<I>, T: Display> Parts<I> for Lettering<'_, E, T> {}

impl<I: Ink, E: EdgeInk<I>, T: Display> sealed::Parts<I> for Lettering<'_, E, T> {
    fn draw<F: Format<Ink = I>>(
        self,
        target: &mut Raster<F, impl BufferMut>,
        sheet: Sprite<'_, I>,
    ) {
        let Self { font, at, text } = self;
        font.paint_edge(&mut TextPainter::new(target.target()), at, &text);
        font.style.layout().run(&text, EVERYWHERE, |Stamp { part, at: place, .. }| {
            let glyph = sheet.crop(part);
            target.stretch(glyph, font.style.scaled(glyph.bounds().translate(place)).translate(at));
        });
    }
}
