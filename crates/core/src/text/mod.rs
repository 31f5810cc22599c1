//! Bitmap text.

mod built_in;
mod edge;
mod font;
mod glyphs;
mod layout;

use core::fmt::Display;

pub use edge::EdgeInk;
pub use font::Font;
pub use glyphs::{Glyph, Kerning};
pub use layout::Align;

use self::edge::Edge;
use self::font::Style;
use self::glyphs::Glyphs;
use self::layout::EVERYWHERE;
use crate::few::Few;
use crate::kernels::{Job, Rows};
use crate::pipeline::{Blitter, Brush};
use crate::raster::Target;
use crate::{BufferMut, Coverage8, Format, Paint, Point, Raster, Rect, Stamp, View};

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
        let (target, style, at) = (&mut self.target(), &font.style, at.into());
        if let Some(ink) = font.edge_ink.ink() {
            write(target, style, (at, style.edge), &text, Paint::from(ink).brush());
        }
        write(target, style, (at, Edge::None), &text, paint.into().brush());
    }
}

/// Paints the glyphs, or their `edge`.
fn write(
    target: &mut Target<'_>,
    style: &Style<'_>,
    (at, edge): (Point, Edge),
    text: &dyn Display,
    brush: Brush,
) {
    let (blitter, layout) = (Blitter::masked(brush, target.format()), style.layout());
    let (sheet, visible) = (layout.face.sheet, target.visible());
    let shadow = if let Edge::Shadow(offset) = edge { offset } else { Point::ZERO };
    if style.scale > 1 || edge == Edge::Outline {
        layout.run(text, EVERYWHERE, |Stamp { part, at: place, .. }| {
            let glyph = sheet.crop(part);
            let rect =
                glyph.visible().inset(-i32::from(edge == Edge::Outline)).translate(place + shadow);
            paint_rows(
                target,
                &blitter,
                (glyph, edge),
                style.scaled(rect).translate(at),
                style.scale,
            );
        });
        return;
    }
    let (at, pixels) = (at + shadow - style.margins().origin(), sheet.erase());
    // A cell lies at the pen, so the pen tells which cannot show. Bearings and kerning may go anywhere.
    let reach = match layout.face.glyphs {
        Glyphs::Cells(_) if layout.face.kernings.is_empty() => {
            let (first, end) =
                (visible.origin() - at, Point::new(visible.right(), visible.bottom()) - at);
            let top = first.y.saturating_sub_unsigned(layout.face.cell.height);
            Rect::from_edges(0, top, end.x, end.y)
        }
        _ => EVERYWHERE,
    };
    layout.run(text, reach, |Stamp { part, at: place, .. }| {
        if let Some(job) = &mut target.masked_job(&pixels.crop(part), at + place) {
            blitter.paint(job);
        }
    });
}

/// Paints a glyph or its outline over `rect`, working out one row for every `scale` of the target's.
#[inline(never)]
fn paint_rows(
    target: &mut Target<'_>,
    blitter: &Blitter<'_>,
    (glyph, edge): (View<'_, Coverage8>, Edge),
    rect: Rect,
    scale: u32,
) {
    const RUN: usize = 128;
    let (shown, spread) = (rect.intersect(target.visible()), 2 * i32::from(edge == Edge::Outline));
    if shown.is_empty() || glyph.visible().is_empty() {
        return;
    }
    let own = |pixel: i32, start: i32| (pixel.abs_diff(start) / scale) as i32;
    for y in own(shown.top(), rect.top())..=own(shown.bottom() - 1, rect.top()) {
        let top = rect.top().saturating_add(y.saturating_mul(scale as i32));
        let rows = [y, y - spread / 2, y - spread].mapped(|y| glyph.row(y).unwrap_or_default());
        let rows = &rows[..=spread as usize];
        let most = |x: i32| {
            let near =
                |row: &&[u8]| (x - spread..=x).filter_map(|x| row.get(x as usize)).max().copied();
            rows.iter().filter_map(near).max().unwrap_or(0)
        };
        for left in shown.columns().step_by(RUN) {
            let (area, mut run) =
                (Rect::new(left, top, RUN as u32, scale).intersect(shown), [0; RUN]);
            run.iter_mut().zip(area.columns()).for_each(|(it, x)| *it = most(own(x, rect.left())));
            let coverage = Rows::new(&run, 0);
            blitter.paint(&mut Job { source: coverage, coverage, target: target.block(area) });
        }
    }
}
