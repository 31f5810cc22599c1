//! What the readers of all formats share.

mod bits;
mod budget;
mod canvas;
mod cursor;

pub(crate) use bits::unpack;
pub(crate) use budget::{Budget, Frames, Limits};
pub(crate) use canvas::{Canvas, over};
pub(crate) use cursor::Cursor;
use rasterbob_core::{Color, KnownFormat, Palette, Size, Surface};

use crate::{Error, Result};

/// A blank surface of a size that a [`Budget`] has allowed.
pub(crate) fn surface<F: KnownFormat>(size: Size) -> Result<Surface<F>> {
    Surface::new(size).map_err(Error::too_large)
}

/// A palette from bytes of red, green and blue.
pub(crate) fn rgb_palette(bytes: &[u8]) -> Palette {
    bytes.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b)).collect()
}
