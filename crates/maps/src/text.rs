//! The style of a text object, and the fonts that a map writes in.

use rasterbob_core::{Align, Color, Font};
#[cfg(feature = "outline-fonts")]
use rasterbob_fonts::OutlineFont;
use rasterbob_io::OwnedFont;

use crate::Map;

/// How an [`Object`](crate::Object)'s text looks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The name of its font in the editor, or nothing for the default. It is only there to choose a
    /// font by, in [`Map::set_font_for`].
    pub family: String,
    /// The height of its em, in the map's pixels.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// Whether lines break at the width of its box.
    pub wraps: bool,
    /// Where its lines lie across its box. Justified text is set left.
    pub align: Align,
    /// Where they lie down its box.
    pub vertical_align: VerticalAlign,
    /// Like `family`, it is there to choose a font by.
    pub bold: bool,
    /// So is this.
    pub italic: bool,
    /// The editor draws a line under it. A `Map` does not.
    pub underline: bool,
    /// The editor draws a line through it. A `Map` does not.
    pub strikeout: bool,
}

/// Tiled's: 16 pixels, black, at the top left.
impl Default for TextStyle {
    fn default() -> Self {
        Self {
            family: String::new(),
            size: 16.0,
            color: Color::BLACK,
            wraps: false,
            align: Align::Left,
            vertical_align: VerticalAlign::Top,
            bold: false,
            italic: false,
            underline: false,
            strikeout: false,
        }
    }
}

/// Where a text lies down its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VerticalAlign {
    /// Its first line touches the top.
    #[default]
    Top,
    /// It has as much room above as below.
    Center,
    /// Its last line touches the bottom.
    Bottom,
}

/// A font for [`Map::set_font`]. It converts from what `load_font` gives, from a constant [`Font`],
/// and from an `OutlineFont`.
#[derive(Clone, Debug)]
pub struct MapFont(pub(crate) Face);

#[derive(Clone, Debug)]
pub(crate) enum Face {
    Constant(Font<'static>),
    Loaded(OwnedFont),
    #[cfg(feature = "outline-fonts")]
    Outline(Box<OutlineFont>),
}

impl From<Font<'static>> for MapFont {
    fn from(font: Font<'static>) -> Self {
        Self(Face::Constant(font))
    }
}

impl From<OwnedFont> for MapFont {
    fn from(font: OwnedFont) -> Self {
        #[cfg(feature = "outline-fonts")]
        if let Some(outlines) = font.as_outline() {
            return outlines.clone().into();
        }
        Self(Face::Loaded(font))
    }
}

#[cfg(feature = "outline-fonts")]
impl From<OutlineFont> for MapFont {
    fn from(font: OutlineFont) -> Self {
        Self(Face::Outline(font.into()))
    }
}

/// A font, and which texts it is for.
pub(crate) type FontRule = (fn(&TextStyle) -> bool, MapFont);

impl Map {
    /// Writes all text objects in this font, in place of [`Font::BUILT_IN`] and any set before.
    ///
    /// An outline font has each text's size. A bitmap font is enlarged by the whole number that
    /// comes nearest to that, or by less if the text then fits its box.
    ///
    /// ```no_run
    /// # use rasterbob_io::load_font;
    /// let mut level = rasterbob_maps::Map::load("level.tmx")?;
    /// level.set_font(load_font("Inter.ttf")?);
    /// level.set_font_for(|style| style.bold, load_font("Inter-Bold.ttf")?);
    /// level.set_font_for(|style| style.family == "Spleen", load_font("spleen.bdf")?);
    /// # Ok::<(), rasterbob_io::Error>(())
    /// ```
    pub fn set_font(&mut self, font: impl Into<MapFont>) {
        self.fonts = vec![(|_| true, font.into())];
    }

    /// Like [`set_font`](Self::set_font), for the texts of some styles. The last font that suits a
    /// text is used.
    pub fn set_font_for(&mut self, suits: fn(&TextStyle) -> bool, font: impl Into<MapFont>) {
        self.fonts.push((suits, font.into()));
    }

    pub(crate) fn face_for(&self, style: &TextStyle) -> &Face {
        static BUILT_IN: Face = Face::Constant(Font::BUILT_IN);
        self.fonts.iter().rfind(|(suits, _)| suits(style)).map_or(&BUILT_IN, |(_, font)| &font.0)
    }
}
