//! Bitmap text, and the seam through which any font draws.

mod breaks;
mod built_in;
mod compose;
mod draw;
mod edge;
mod font;
mod glyphs;
mod layout;
mod lettering;
mod lines;
mod outline;
mod sheet;
mod sink;

use core::fmt::Display;

pub use compose::Composition;
pub use edge::EdgeInk;
pub use font::Font;
pub use glyphs::{Glyph, Kerning};
pub use layout::Align;
pub use lettering::Lettering;
pub use sink::{TextPaint, TextSink, Typeset};

pub(crate) use self::sink::TextPainter;
use crate::{BufferMut, Format, Paint, Point, Raster};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Writes text with its top left corner at `at`. A line feed starts a new line, and a tab goes
    /// to the next stop. With a wrap, an alignment or an edge, `text` may be formatted more than once.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, score) = (Surface::<Rgb565>::new((320, 240))?, 100);
    /// screen.text(&Font::BUILT_IN, (4, 4), format_args!("SCORE {score}\nLIVES 3"), Color::WHITE);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn text(
        &mut self,
        font: &(impl Typeset<F::Ink> + ?Sized),
        at: impl Into<Point>,
        text: impl Display,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        font.paint(at.into(), &text, paint.into(), &mut TextPainter::new(self.target()));
    }
}
