//! Laying a font's glyphs out on one sheet.

use rasterbob_core::{Coverage8, Glyph, Point, Rect, Size, Surface};

use super::OwnedFont;
use crate::read::{Reading, surface};
use crate::{Error, Result};

/// A font with blank glyphs. With it comes each glyph's part of the sheet, and what the file has
/// for that. Of two glyphs for one character, the first counts.
pub(super) fn lay_out<T>(
    mut drafts: Vec<(Glyph, T)>,
    height: u32,
    reading: &mut Reading,
) -> Result<(OwnedFont, Vec<(Rect, T)>)> {
    // Old fonts have pictures for these, but text means them as they are.
    drafts.retain(|(glyph, _)| !matches!(glyph.character, '\t' | '\u{feff}'));
    drafts.sort_by_key(|(glyph, _)| glyph.character);
    drafts.dedup_by_key(|(glyph, _)| glyph.character);
    if drafts.is_empty() {
        return Err(Error::malformed("the font has no glyphs"));
    }
    let sizes = drafts.iter().map(|(glyph, _)| glyph.part.size());
    let widest = sizes.clone().map(|size| size.width).max().unwrap_or(0);
    let width = widest.max(sizes.map(Size::area).sum::<u64>().isqrt() as u32).max(1);

    let mut by_height = Vec::from_iter(drafts.iter_mut().map(|(glyph, _)| &mut glyph.part));
    by_height.sort_by_key(|part| part.height());
    let (mut pen, mut bottom) = (Point::ZERO, 1);
    for part in by_height.into_iter().filter(|part| !part.is_empty()) {
        if pen.x as u32 + part.width() > width {
            pen = Point::new(0, bottom);
        }
        *part = Rect::from(part.size()).translate(pen);
        (pen.x, bottom) = (part.right(), part.bottom().max(bottom));
    }
    let size = Size::new(width, bottom as u32);
    reading.budget.frame(size)?;
    let coverage: Surface<Coverage8> = surface(size)?;

    let mut glyphs = Vec::from_iter(drafts.iter().map(|&(glyph, _)| glyph));
    if let Err(place) = glyphs.binary_search_by_key(&' ', |glyph| glyph.character) {
        glyphs.insert(place, Glyph::new(' ', Rect::default(), Point::ZERO, height as i32 / 3));
    }
    let parts = drafts.into_iter().map(|(glyph, pixels)| (glyph.part, pixels)).collect();
    Ok((OwnedFont { coverage, colors: None, height, glyphs, kernings: Vec::new() }, parts))
}
