//! What a format cannot keep.

use std::fmt;

use rasterbob_core::{AnyView, Color};
use rustc_hash::FxHashSet;

use crate::FileFormat;
use crate::convert::ColorRows;

/// Something in a picture that a [`FileFormat`] cannot keep. It prints as a sentence's clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// The alpha of a palette. Holes would turn opaque, so such a picture is refused.
    PaletteAlpha,
    /// Alpha between 0 and 255.
    Translucency,
    /// Colours past 256.
    Colors,
}

impl FileFormat {
    /// What a picture would lose if it were saved in this format.
    ///
    /// ```
    /// # use rasterbob_core::{Color, Rgba8888, Surface};
    /// # use rasterbob_io::{FileFormat, Loss};
    /// let glass = Surface::<Rgba8888>::from_fn((8, 8), |_| Color::BLUE.with_alpha(90))?;
    /// assert_eq!(FileFormat::Gif.losses(&glass), [Loss::Translucency]);
    /// assert_eq!(FileFormat::Png.losses(&glass), []);
    /// # Ok::<(), rasterbob_core::Error>(())
    /// ```
    pub fn losses<'a>(self, picture: impl Into<AnyView<'a>>) -> Vec<Loss> {
        match (self, picture.into()) {
            (Self::Bmp, AnyView::Indexed(_, palette)) => {
                let has_alpha = palette.colors().iter().any(|color| color.a < 255);
                Vec::from_iter(has_alpha.then_some(Loss::PaletteAlpha))
            }
            (Self::Gif, picture) => gif_losses(picture),
            (Self::Png | Self::Apng | Self::Bmp, _) => Vec::new(),
        }
    }
}

fn gif_losses(picture: AnyView) -> Vec<Loss> {
    let (mut rows, mut colors) = (ColorRows::new(picture), FxHashSet::default());
    let mut is_translucent = false;
    for y in 0..picture.size().height {
        for &color in rows.row(y) {
            is_translucent |= !matches!(color.a, 0 | 255);
            if colors.len() <= 256 {
                colors.insert(if color.a == 0 {
                    Color::TRANSPARENT
                } else {
                    color.with_alpha(255)
                });
            }
        }
    }
    let losses = [(is_translucent, Loss::Translucency), (colors.len() > 256, Loss::Colors)];
    losses.into_iter().filter_map(|(is_lost, loss)| is_lost.then_some(loss)).collect()
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PaletteAlpha => "the palette's transparency is lost",
            Self::Translucency => "translucent pixels become opaque or clear",
            Self::Colors => "the colours are reduced to 256",
        })
    }
}
