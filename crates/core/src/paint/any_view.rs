//! Pictures that may turn out, at run time, to be indexed or not.

use crate::{
    AnyColor, Buffer, Color, Format, Indexed8, Palette, PaletteRef, PixelFormat, Raster, Size,
    Sprite, View,
};

/// Borrowed pixels of any format, with all that it takes to show or save them.
///
/// It converts from a view or surface of colours, a `Picture`, or a pair of indices and their palette.
///
/// ```
/// # use rasterbob_core::*;
/// let (indices, palette) = (View::<Indexed8>::constant(&[0, 1], 2), Palette::default());
/// assert_eq!(AnyView::from((indices, &palette)).format(), PixelFormat::Indexed8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyView<'a> {
    /// Indices, and the palette that they pick from.
    Indexed(View<'a, Indexed8>, &'a Palette),
    /// Colours.
    Color(View<'a, AnyColor>),
}

impl<'a> AnyView<'a> {
    /// The width and height.
    pub const fn size(&self) -> Size {
        self.sprite().size()
    }

    /// The pixel format.
    pub const fn format(&self) -> PixelFormat {
        self.sprite().format()
    }

    /// The picture's colours, ready to draw.
    pub const fn sprite(&self) -> Sprite<'a, Color> {
        match *self {
            Self::Indexed(indices, palette) => {
                indices.sprite().with_palette_ref(PaletteRef::new(palette.colors()))
            }
            Self::Color(colors) => colors.sprite(),
        }
    }
}

impl<'a, F: Format<Ink = Color>> From<View<'a, F>> for AnyView<'a> {
    fn from(colors: View<'a, F>) -> Self {
        Self::Color(colors.into_any())
    }
}

impl<'a, F: Format<Ink = Color>, B: Buffer> From<&'a Raster<F, B>> for AnyView<'a> {
    fn from(colors: &'a Raster<F, B>) -> Self {
        colors.view().into()
    }
}

impl<'a, V: Into<View<'a, Indexed8>>> From<(V, &'a Palette)> for AnyView<'a> {
    fn from((indices, palette): (V, &'a Palette)) -> Self {
        Self::Indexed(indices.into(), palette)
    }
}

impl<'a> From<AnyView<'a>> for Sprite<'a, Color> {
    fn from(view: AnyView<'a>) -> Self {
        view.sprite()
    }
}
