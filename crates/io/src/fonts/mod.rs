//! Fonts: BDF, `BMFont` as text or XML, and TrueType and OpenType.

mod bdf;
mod bitmap;
mod bmfont;
mod channels;
mod charsets;
#[cfg(feature = "outline-fonts")]
mod outline;
mod rust;

use std::path::{Path, PathBuf};
#[cfg(feature = "outline-fonts")]
use std::sync::OnceLock;

#[cfg(feature = "outline-fonts")]
pub use outline::bake_font;
use rasterbob_core::{Font, Sprite, Surface};
#[cfg(feature = "outline-fonts")]
use rasterbob_fonts::{GlyphDepth, OutlineFont};

use self::bitmap::BitmapFont;
use crate::read::{Reading, lines, refusal};
use crate::{Error, ErrorKind, Loader, Result};

/// A font from a file. A bitmap font lends a [`Font`] to draw and measure with, and a TrueType or
/// OpenType font becomes an `OutlineFont`, which has any size.
///
/// ```no_run
/// # use rasterbob_core::{Color, Rgb565, Surface};
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// let letters = rasterbob_io::load_font("title.bdf")?;
/// screen.text(&letters.font().scale(2), (8, 8), "Café", Color::WHITE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnedFont {
    kind: Kind,
    /// For messages.
    #[cfg_attr(
        not(feature = "outline-fonts"),
        expect(dead_code, reason = "only `into_outline` fails")
    )]
    path: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Kind {
    Bitmap(BitmapFont),
    /// With what is baked of it, once it is asked for a bitmap font.
    #[cfg(feature = "outline-fonts")]
    Outline(Box<OutlineFont>, OnceLock<BitmapFont>),
}

impl OwnedFont {
    /// The bitmap font. Lending it costs nothing.
    ///
    /// An outline font is first baked, once, with an em of 16 pixels. For other sizes and for
    /// shaping, use `into_outline`.
    pub fn font(&self) -> Font<'_> {
        self.bitmap().font()
    }

    /// A `BMFont`'s glyphs in their own colours, to draw with the font's [`stamps`](Font::stamps).
    pub fn colors(&self) -> Option<Sprite<'_>> {
        match &self.kind {
            Kind::Bitmap(font) => font.colors.as_ref().map(Surface::sprite),
            #[cfg(feature = "outline-fonts")]
            Kind::Outline(..) => None,
        }
    }

    /// The TrueType or OpenType font, unless it is a bitmap font.
    #[cfg(feature = "outline-fonts")]
    pub fn as_outline(&self) -> Option<&OutlineFont> {
        if let Kind::Outline(font, _) = &self.kind { Some(font) } else { None }
    }

    /// The TrueType or OpenType font.
    ///
    /// ```no_run
    /// # use rasterbob_core::{Color, Rgb565, Surface};
    /// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
    /// let font = rasterbob_io::load_font("DejaVuSans.ttf")?.into_outline()?;
    /// screen.text(&font.size(24.0), (8, 8), "Żółć", Color::WHITE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it is a bitmap font.
    #[cfg(feature = "outline-fonts")]
    pub fn into_outline(self) -> Result<OutlineFont> {
        if let Kind::Outline(font, _) = self.kind {
            return Ok(*font);
        }
        let error = Error::new(ErrorKind::Unsupported, "it is a bitmap font, and has no outlines");
        Err(self.path.iter().fold(error, |error, path| error.in_file(path)))
    }

    fn bitmap(&self) -> &BitmapFont {
        match &self.kind {
            Kind::Bitmap(font) => font,
            #[cfg(feature = "outline-fonts")]
            Kind::Outline(font, baked) => baked.get_or_init(|| {
                let characters = Vec::from_iter(font.characters());
                // Only a font of no glyphs, or of a vast sheet of them, fails.
                outline::bake(font, 16.0, &characters, GlyphDepth::EightBits)
                    .unwrap_or_else(|_| BitmapFont::blank())
            }),
        }
    }
}

impl PartialEq for OwnedFont {
    fn eq(&self, other: &Self) -> bool {
        #[cfg(feature = "outline-fonts")]
        if self.as_outline().or(other.as_outline()).is_some() {
            return self.as_outline() == other.as_outline();
        }
        self.bitmap() == other.bitmap()
    }
}

impl Eq for OwnedFont {}

/// Reads a TrueType or OpenType font or collection, a BDF font, or a `BMFont` in text or XML with
/// its pictures.
///
/// # Errors
/// As for [`load`](crate::load), for any of its files, or if a glyph lies outside its picture.
pub fn load_font(path: impl AsRef<Path>) -> Result<OwnedFont> {
    Loader::new().load_font(path)
}

/// Like [`load_font`], from a file's bytes. An outline font keeps them: give it a `Vec`, or
/// those of `include_bytes!`.
///
/// ```no_run
/// let font = rasterbob_io::decode_font(std::fs::read("DejaVuSans.ttf")?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`load_font`], or if it is a `BMFont`, whose pictures need [`Loader::embedded`].
pub fn decode_font(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<OwnedFont> {
    Loader::new().decode_font(bytes)
}

impl Loader {
    /// Like [`load_font`], under these limits.
    ///
    /// # Errors
    /// As for [`load_font`].
    pub fn load_font(&self, path: impl AsRef<Path>) -> Result<OwnedFont> {
        let (path, reading) = (path.as_ref(), &mut Reading::new(self));
        let kind = reading.bytes_of(path).and_then(|bytes| decode(bytes, Some(path), reading));
        Ok(OwnedFont { kind: kind.map_err(|error| error.in_file(path))?, path: Some(path.into()) })
    }

    /// Like [`decode_font`], under these limits.
    ///
    /// # Errors
    /// As for [`decode_font`].
    pub fn decode_font(
        &self,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> Result<OwnedFont> {
        Ok(OwnedFont { kind: decode(bytes, None, &mut Reading::new(self))?, path: None })
    }
}

fn decode(
    bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    path: Option<&Path>,
    reading: &mut Reading,
) -> Result<Kind> {
    if let Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2") =
        bytes.as_ref().first_chunk()
    {
        #[cfg(feature = "outline-fonts")]
        return Ok(Kind::Outline(OutlineFont::new(bytes)?.into(), OnceLock::new()));
        #[cfg(not(feature = "outline-fonts"))]
        return Err(Error::needs_feature("a TrueType or OpenType font", "outline-fonts"));
    }
    decode_bitmap(bytes.as_ref(), path, reading).map(Kind::Bitmap)
}

fn decode_bitmap(bytes: &[u8], path: Option<&Path>, reading: &mut Reading) -> Result<BitmapFont> {
    let text = reading.decode_text(bytes)?;
    let first = lines(&text).map(|(_, line)| line).find(|line| !line.starts_with("COMMENT"));
    match (first.unwrap_or_default().as_bytes(), path) {
        (line, _) if line.starts_with(b"STARTFONT") => bdf::decode(&text, reading),
        ([b'B', b'M', b'F', ..], _) => Err(Error::unsupported("BMFont's binary form")),
        ([1, b'f', b'c', b'p', ..], _) => Err(Error::unsupported("a PCF font")),
        _ if bytes.starts_with(b"%!") || bytes.starts_with(b"\x80\x01") => {
            Err(Error::unsupported("a Type 1 font"))
        }
        _ if !text.contains("lineHeight") => {
            let cause = "not a BDF, BMFont, TrueType or OpenType font";
            Err(refusal(bytes, "a font")
                .unwrap_or_else(|| Error::new(ErrorKind::Unsupported, cause)))
        }
        (_, Some(path)) => bmfont::decode(&text, path, reading),
        (_, None) => Err(Error::new(
            ErrorKind::Unsupported,
            "a BMFont names its pictures, so it is read by path",
        )),
    }
}
