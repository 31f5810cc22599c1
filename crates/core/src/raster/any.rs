//! Pictures that may turn out, at run time, to be indexed or not.

use super::{Buffer, Raster, View};
use crate::{
    AnyColor, Color, Error, Format, Indexed8, Palette, PaletteRef, PixelFormat, Size, Sprite,
};

pub(super) fn color_format(format: PixelFormat) -> Result<PixelFormat, Error> {
    if format == PixelFormat::Indexed8 { Err(Error::NotAColorFormat) } else { Ok(format) }
}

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

#[cfg(feature = "alloc")]
pub use owned::Picture;

#[cfg(feature = "alloc")]
mod owned {
    use super::{AnyColor, AnyView, Color, Format, Indexed8, Palette, PixelFormat, Size, Sprite};
    use crate::Surface;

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
}
