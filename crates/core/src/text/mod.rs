//! Bitmap text.

mod built_in;
mod font;

use core::fmt::Display;

pub use font::Font;

use crate::pipeline::{Blitter, Brush};
use crate::raster::Target;
use crate::{BufferMut, Format, Paint, Point, Raster};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Writes text with its top left corner at `at`. A line feed starts a new line.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, score) = (Surface::<Rgb565>::new((320, 240))?, 100);
    /// screen.text(&Font::BUILT_IN, (4, 4), format_args!("SCORE {score}\nLIVES 3"), Color::WHITE);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn text(
        &mut self,
        font: &Font<'_>,
        at: impl Into<Point>,
        text: impl Display,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        write(&mut self.target(), font, at.into(), &text, paint.into().brush());
    }
}

fn write(target: &mut Target<'_>, font: &Font<'_>, at: Point, text: &dyn Display, brush: Brush) {
    let (blitter, sheet) = (Blitter::masked(brush, target.format()), font.sheet.erase());
    let visible = target.visible();
    let may_show = |place| {
        let Point { x, y } = at + place;
        x < visible.right()
            && y < visible.bottom()
            && y.saturating_add_unsigned(font.cell.height) > visible.top()
    };
    font.lay_out(text, may_show, |glyph, place| {
        let at = at + place;
        if at.x.saturating_add_unsigned(glyph.width()) > visible.left()
            && let Some(job) = &mut target.masked_job(&sheet.crop(glyph), at)
        {
            blitter.paint(job);
        }
    });
}
