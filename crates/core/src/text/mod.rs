//! Bitmap text.

mod built_in;
mod edge;
mod font;
mod glyphs;
mod layout;
mod lettering;
mod outline;
mod sheet;

use core::fmt::Display;

pub use edge::EdgeInk;
pub use font::Font;
pub use glyphs::{Glyph, Kerning};
pub use layout::Align;
pub use lettering::Lettering;

use self::edge::TextEdge;
use self::font::TextStyle;
use self::glyphs::Glyphs;
use self::layout::EVERYWHERE;
use self::outline::paint_outline;
use crate::composite::{Blitter, Job, Rows, Target};
use crate::paint::Brush;
use crate::surface::Pixels;
use crate::{BufferMut, Format, Ink, Paint, Point, Raster, Rect, Stamp};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Writes text with its top left corner at `at`. A line feed starts a new line, and a tab goes
    /// to the next stop. With a wrap, an alignment or an edge, `text` is formatted more than once.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, score) = (Surface::<Rgb565>::new((320, 240))?, 100);
    /// screen.text(&Font::BUILT_IN, (4, 4), format_args!("SCORE {score}\nLIVES 3"), Color::WHITE);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn text(
        &mut self,
        font: &Font<'_, impl EdgeInk<F::Ink>>,
        at: impl Into<Point>,
        text: impl Display,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        let (target, at) = (&mut self.target(), at.into());
        write_edge(target, font, at, &text);
        write(target, &font.style, (at, Point::ZERO), &text, paint.into().brush());
    }
}

/// Paints a font's shadow or outline, if it has one.
#[inline]
fn write_edge<I: Ink>(
    target: &mut Target<'_>,
    font: &Font<'_, impl EdgeInk<I>>,
    at: Point,
    text: &dyn Display,
) {
    let Some(brush) = font.edge_ink.ink().map(|ink| Paint::from(ink).brush()) else { return };
    match font.style.edge {
        TextEdge::None => {}
        TextEdge::Shadow(offset) => write(target, &font.style, (at, offset), text, brush),
        TextEdge::Outline => paint_outline(target, &font.style, at, text, brush),
    }
}

/// Paints the glyphs, moved by `shadow` of the font's own pixels.
fn write(
    target: &mut Target<'_>,
    style: &TextStyle<'_>,
    (at, shadow): (Point, Point),
    text: &dyn Display,
    brush: Brush,
) {
    let (blitter, layout) = (Blitter::solid(brush, target.output().covered()), style.layout());
    let (sheet, visible) = (layout.face.sheet, target.visible());
    if style.scale > 1 {
        layout.run(text, EVERYWHERE, |Stamp { part, at: place, .. }| {
            sheet.for_each_piece(part, |piece| {
                let rect = style.scaled(piece.visible().translate(place + shadow)).translate(at);
                paint_scaled(target, &blitter, piece, rect, style.scale);
            });
        });
        return;
    }
    let at = at + shadow - style.margins().origin();
    // A cell lies at the pen, so the pen tells which cannot show. Bearings and kerning may go anywhere.
    let bounds = match layout.face.glyphs {
        Glyphs::Cells(_) if layout.face.kernings.is_empty() => {
            let (first, end) =
                (visible.origin() - at, Point::new(visible.right(), visible.bottom()) - at);
            let top = first.y.saturating_sub_unsigned(layout.face.cell.height);
            Rect::from_edges(0, top, end.x, end.y)
        }
        _ => EVERYWHERE,
    };
    layout.run(text, bounds, |Stamp { part, at: place, .. }| {
        sheet.for_each_piece(
            part,
            #[inline(always)]
            |piece| {
                if let Some(job) = &mut target.coverage_job(piece, at + place) {
                    blitter.paint(job);
                }
            },
        );
    });
}

/// Paints coverage over `rect`, which is `scale` times its size, widening one row for every `scale` of the target's.
#[inline(never)]
fn paint_scaled(
    target: &mut Target<'_>,
    blitter: &Blitter<'_>,
    coverage: &Pixels<'_>,
    rect: Rect,
    scale: u32,
) {
    const RUN: usize = 128;
    let shown = rect.intersect(target.visible());
    if shown.is_empty() {
        return;
    }
    let own = |pixel: i32, start: i32| (pixel.abs_diff(start) / scale) as i32;
    for y in own(shown.top(), rect.top())..=own(shown.bottom() - 1, rect.top()) {
        let top = rect.top().saturating_add(y.saturating_mul(scale as i32));
        let row = if y < coverage.height() as i32 {
            coverage.rows_from([0, y as usize]).take(coverage.width() as usize)
        } else {
            &[]
        };
        for left in shown.columns().step_by(RUN) {
            let (area, mut run) =
                (Rect::new(left, top, RUN as u32, scale).intersect(shown), [0; RUN]);
            for (share, x) in run.iter_mut().zip(area.columns()) {
                *share = row.get(own(x, rect.left()) as usize).copied().unwrap_or(0);
            }
            blitter
                .paint(&mut Job { coverage: Rows::new(&run, 0), ..target.job(Rows::NONE, area) });
        }
    }
}
