//! TrueType and OpenType fonts, and baking them into bitmap fonts.

use rasterbob_fonts::{Baked, Error as FontError, GlyphDepth, OutlineFont};

use super::bitmap::BitmapFont;
use super::{Kind, OwnedFont};
use crate::read::Reading;
use crate::{Error, ErrorKind, Loader, Result};

impl From<FontError> for Error {
    fn from(error: FontError) -> Self {
        let kind = match error {
            FontError::Malformed(_) => ErrorKind::Malformed,
            FontError::Missing(_) => ErrorKind::InvalidInput,
            _ => ErrorKind::Unsupported,
        };
        Self::new(kind, error)
    }
}

/// Makes a bitmap font of some characters of an outline font, with an em of `size` pixels. The
/// space is always among them. [`OwnedFont::to_rust`] makes constants of it, for firmware.
///
/// It has whole-pixel advances and kerning, and no shaping: no ligatures, and no Arabic.
///
/// ```no_run
/// use rasterbob_fonts::GlyphDepth;
///
/// let font = rasterbob_io::load_font("DejaVuSans.ttf")?.into_outline()?;
/// let baked = rasterbob_io::bake_font(&font, 14.0, (' '..='~').chain("°µ".chars()), GlyphDepth::FourBits)?;
/// std::fs::write("label.rs", baked.to_rust("LABEL"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the font and its fallbacks lack a character, the size is not positive or is past 1,024, or
/// the glyphs together have over 64 megapixels.
pub fn bake_font(
    font: &OutlineFont,
    size: f32,
    characters: impl IntoIterator<Item = char>,
    depth: GlyphDepth,
) -> Result<OwnedFont> {
    Ok(OwnedFont {
        kind: Kind::Bitmap(bake(font, size, &Vec::from_iter(characters), depth)?),
        path: None,
    })
}

pub(super) fn bake(
    font: &OutlineFont,
    size: f32,
    characters: &[char],
    depth: GlyphDepth,
) -> Result<BitmapFont> {
    let Baked { glyphs, kernings, height, line_height } = font.bake(size, characters, depth)?;
    let (mut font, parts) = BitmapFont::lay_out(glyphs, height, &mut Reading::new(&Loader::new()))?;
    for (part, coverage) in parts.into_iter().filter(|(part, _)| !part.is_empty()) {
        let rows = coverage.chunks(part.width() as usize);
        font.coverage
            .crop_mut(part)
            .rows_mut()
            .zip(rows)
            .for_each(|(to, row)| to.copy_from_slice(row));
    }
    Ok(BitmapFont { kernings, line_height, ..font })
}
