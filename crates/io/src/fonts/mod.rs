//! Bitmap fonts: BDF, and `BMFont` as text or XML.

mod bdf;
mod bmfont;
mod sheet;

use std::fmt::Display;
use std::path::Path;

use rasterbob_core::{Coverage8, Font, Glyph, Kerning, Rgba8888, Sprite, Surface};

use crate::read::Reading;
use crate::{Error, ErrorKind, Loader, Result};

/// A font from a file. It lends a [`Font`] to draw and measure with.
///
/// ```no_run
/// # use rasterbob_core::{Color, Rgb565, Surface};
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// let letters = rasterbob_io::load_font("title.bdf")?;
/// screen.text(&letters.font().scale(2), (8, 8), "Café", Color::WHITE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnedFont {
    coverage: Surface<Coverage8>,
    colors: Option<Surface<Rgba8888>>,
    height: u32,
    glyphs: Vec<Glyph>,
    kernings: Vec<Kerning>,
}

impl OwnedFont {
    /// The font. Lending it costs nothing.
    pub fn font(&self) -> Font<'_> {
        Font::from_sorted_glyphs(self.coverage.view(), self.height, &self.glyphs)
            .kerning(&self.kernings)
    }

    /// A `BMFont`'s glyphs in their own colours, to draw with the font's [`stamps`](Font::stamps).
    pub fn colors(&self) -> Option<Sprite<'_>> {
        self.colors.as_ref().map(Surface::sprite)
    }
}

/// Reads a BDF font, or a `BMFont` in text or XML with its pictures.
///
/// # Errors
/// As for [`load`](crate::load), for any of its files, or if a glyph lies outside its picture.
pub fn load_font(path: impl AsRef<Path>) -> Result<OwnedFont> {
    Loader::new().load_font(path)
}

impl Loader {
    /// Like [`load_font`], under these limits.
    ///
    /// # Errors
    /// As for [`load_font`].
    pub fn load_font(&self, path: impl AsRef<Path>) -> Result<OwnedFont> {
        read(&mut Reading::new(self), path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

fn read(reading: &mut Reading, path: &Path) -> Result<OwnedFont> {
    let text = reading.text(path)?;
    let first = lines(&text).map(|(_, line)| line).find(|line| !line.starts_with("COMMENT"));
    match first.unwrap_or_default().as_bytes() {
        line if line.starts_with(b"STARTFONT") => bdf::decode(&text, reading),
        [b'B', b'M', b'F', ..] => Err(Error::unsupported("BMFont's binary form")),
        [1, b'f', b'c', b'p', ..] => Err(Error::unsupported("a PCF font")),
        [0, 1, 0, 0, ..] | [b'O', b'T', b'T', b'O', ..] => Err(Error::unsupported("a vector font")),
        _ if text.contains("lineHeight") => bmfont::decode(&text, path, reading),
        _ => Err(Error::new(ErrorKind::Unsupported, "not a BDF or BMFont font")),
    }
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn on_line(number: usize, cause: impl Display) -> Error {
    Error::malformed(format!("line {number}: {cause}"))
}
