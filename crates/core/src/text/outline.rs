//! A text's outline: the dilation of all its glyphs together, so that no pixel is blended twice.

use core::fmt::Display;

use super::font::TextStyle;
use super::layout::EVERYWHERE;
use crate::few::Few;
use crate::simd::{BLOCK, Scratch};
use crate::{Coverage8, Point, Rect, Stamp, View};

/// The font's pixels that are gathered at a time, with a border of one.
const TILE: usize = 4 * BLOCK;
const WIDEST: u32 = BLOCK as u32 / 4;

/// Gives `each` the tiles that show of a text at `at`, and the rectangles that they are scaled to.
#[inline(never)]
pub(super) fn write_outline(
    style: &TextStyle<'_>,
    (at, visible): (Point, Rect),
    text: &dyn Display,
    each: &mut dyn FnMut(&View<'_, Coverage8>, Rect),
) {
    let layout = style.layout();
    let shown = style.bounds(text).intersect(visible.translate(-at));
    if shown.is_empty() {
        return;
    }
    // From here on, positions are in the font's own pixels.
    let [left, top, right, bottom] =
        [shown.left(), shown.top(), shown.right() - 1, shown.bottom() - 1]
            .mapped(|edge| edge.div_euclid(style.scale as i32));
    let area =
        Rect::from_edges(left, top, right + 1, bottom + 1).translate(style.margins().origin());
    let width = area.width().min(WIDEST);
    let (height, mut scratch) = (TILE as u32 / (width + 2) - 2, Scratch::<u8, TILE>::new());
    for top in area.rows().step_by(height as usize) {
        for left in area.columns().step_by(width as usize) {
            let tile = Rect::new(left, top, width, height).intersect(area);
            let (around, pitch) = (tile.inset(-1), tile.width() as usize + 2);
            scratch.clear();
            let coverage = scratch.buffer(pitch * (tile.height() as usize + 2));
            layout.run(text, EVERYWHERE, |Stamp { part, at: place, .. }| {
                if !Rect::from(part.size()).translate(place).overlaps(around) {
                    return;
                }
                layout.face.sheet.for_each_piece(part, |piece| {
                    let glyph = piece.erase().translate(-place).clip(around);
                    let corner = glyph.visible().origin() - around.origin();
                    for row in 0..glyph.height() as usize {
                        let gathered = coverage
                            [(corner.y as usize + row) * pitch + corner.x as usize..]
                            .iter_mut();
                        let own = glyph.rows_from([0, row]).take(glyph.width() as usize);
                        gathered.zip(own).for_each(|(max, &own)| *max = own.max(*max));
                    }
                });
            });
            dilate(coverage, pitch);
            if let Ok(outline) = View::<Coverage8>::from_bytes(coverage, tile.size(), pitch) {
                each(&outline, style.scaled(tile).translate(at));
            }
        }
    }
}

/// Gives each byte the greatest of the three by three that start at it.
fn dilate(coverage: &mut [u8], pitch: usize) {
    for step in [1, pitch] {
        for at in 0..coverage.len() - 2 * step {
            coverage[at] = coverage[at].max(coverage[at + step]).max(coverage[at + 2 * step]);
        }
    }
}
