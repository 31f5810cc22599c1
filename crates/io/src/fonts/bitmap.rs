//! A bitmap font that owns its glyphs, which are laid out on one sheet.

use rasterbob_core::{
    Composition, Coverage8, Font, Glyph, Kerning, Point, Rect, Rgba8888, Size, Surface,
};
use unicode_normalization::char::{compose, decompose_canonical};

use crate::read::{Reading, surface};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BitmapFont {
    pub(super) coverage: Surface<Coverage8>,
    pub(super) colors: Option<Surface<Rgba8888>>,
    pub(super) height: u32,
    pub(super) line_height: u32,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) kernings: Vec<Kerning>,
    pub(super) compositions: Vec<Composition>,
}

impl BitmapFont {
    pub(super) fn font(&self) -> Font<'_> {
        Font::from_sorted_glyphs(self.coverage.view(), self.height, &self.glyphs)
            .line_height(self.line_height)
            .kerning(&self.kernings)
            .compositions(&self.compositions)
    }

    /// A font that shows every character as a gap.
    #[cfg(feature = "outline-fonts")]
    pub(super) fn blank() -> Self {
        let space = vec![(Glyph::new(' ', Rect::default(), Point::ZERO, 5), ())];
        Self::lay_out(space, 16, &mut Reading::new(&crate::Loader::new()))
            .expect("one pixel is within the limits")
            .0
    }

    /// A font with blank glyphs. With it comes each glyph's part of the sheet, and what the file has
    /// for that. Of two glyphs for one character, the first counts.
    pub(super) fn lay_out<T>(
        mut drafts: Vec<(Glyph, T)>,
        height: u32,
        reading: &mut Reading,
    ) -> Result<(Self, Vec<(Rect, T)>)> {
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
        Ok((
            Self {
                coverage,
                height,
                line_height: height,
                compositions: compositions(&glyphs),
                glyphs,
                colors: None,
                kernings: Vec::new(),
            },
            parts,
        ))
    }
}

/// How each glyph's character is made of a letter and one more mark. Core knows those of Latin-1.
fn compositions(glyphs: &[Glyph]) -> Vec<Composition> {
    let last_step = |&Glyph { character, .. }: &Glyph| {
        let mut parts = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        let (&mark, earlier) = parts.split_last()?;
        let (&first, marks) = earlier.split_first()?;
        let letter = marks.iter().try_fold(first, |letter, &mark| compose(letter, mark))?;
        (compose(letter, mark)? == character).then_some(([letter, mark], character))
    };
    let mut all =
        Vec::from_iter(glyphs.iter().filter(|it| it.character > 'ÿ').filter_map(last_step));
    all.sort_unstable();
    all
}
