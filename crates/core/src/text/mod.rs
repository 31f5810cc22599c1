//! Bitmap text.

mod built_in;
mod font;

use core::fmt::Display;

pub use font::Font;

use crate::{BufferMut, Format, Paint, Point, Raster, Rect};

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
        let (at, paint) = (at.into(), paint.into());
        font.lay_out(&text, &mut |glyph: Rect, place| {
            self.fill_mask(font.sheet.crop(glyph), at + place, paint)
        });
    }
}
