//! Owned pixels that may turn out, at run time, to be indexed or not.

use crate::{
    AnyColor, AnyView, Color, Format, Indexed8, Palette, PixelFormat, Size, Sprite, Surface,
};

/// Owned pixels of any format, as files give them.
///
/// A `&Picture` can be drawn on any colour target as it is. To draw it often, convert it once
/// with [`Surface::from_sprite`].
///
/// ```
/// # use rasterbob_core::*;
/// # let picture = Picture::Indexed(Surface::new((8, 8))?, Palette::new(&[Color::RED]));
/// let art = Surface::<Rgb565>::from_sprite(&picture)?;
/// if let Picture::Indexed(indices, palette) = &picture {
///     assert_eq!(art.get((0, 0)), indices.get((0, 0)).map(|index| palette.get(index)));
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a palette is small beside the pixels")]
pub enum Picture {
    /// Indices, and the palette that they pick from.
    Indexed(Surface<Indexed8>, Palette),
    /// Colours.
    Color(Surface<AnyColor>),
}

impl Picture {
    /// A view of the whole picture.
    pub fn view(&self) -> AnyView<'_> {
        match self {
            Self::Indexed(indices, palette) => AnyView::Indexed(indices.view(), palette),
            Self::Color(colors) => AnyView::Color(colors.view()),
        }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.view().size()
    }

    /// The pixel format.
    pub fn format(&self) -> PixelFormat {
        self.view().format()
    }

    /// The picture's colours, ready to draw.
    pub fn sprite(&self) -> Sprite<'_, Color> {
        self.view().sprite()
    }

    /// The indices and their palette, if the picture is indexed.
    pub fn into_indexed(self) -> Option<(Surface<Indexed8>, Palette)> {
        match self {
            Self::Indexed(indices, palette) => Some((indices, palette)),
            Self::Color(_) => None,
        }
    }
}

impl<F: Format<Ink = Color>> From<Surface<F>> for Picture {
    fn from(colors: Surface<F>) -> Self {
        Self::Color(colors.into_any())
    }
}

impl<'a> From<&'a Picture> for AnyView<'a> {
    fn from(picture: &'a Picture) -> Self {
        picture.view()
    }
}

impl<'a> From<&'a Picture> for Sprite<'a, Color> {
    fn from(picture: &'a Picture) -> Self {
        picture.sprite()
    }
}
