//! What the readers of all formats share.

#![cfg_attr(
    not(all(
        feature = "aseprite",
        feature = "atlas",
        feature = "fonts",
        feature = "iff",
        feature = "pcx",
        feature = "tga"
    )),
    allow(dead_code, unused_imports, reason = "some of it serves only optional formats")
)]

mod alpha;
mod bits;
mod budget;
mod canvas;
mod cursor;
mod foreign;
mod lines;
mod orientation;
#[cfg(feature = "text")]
mod reading;
mod slices;

pub(crate) use alpha::Alpha;
pub(crate) use bits::{merge_planes, unpack};
pub(crate) use budget::{Budget, Frames, Limits};
pub(crate) use canvas::{Canvas, over};
pub(crate) use cursor::Cursor;
pub(crate) use foreign::refusal;
pub(crate) use lines::{lines, on_line};
pub(crate) use orientation::Orientation;
use rasterbob_core::{Color, KnownFormat, Palette, Size, Surface};
#[cfg(feature = "text")]
pub(crate) use reading::Pages;
#[cfg(feature = "text")]
pub use reading::Reading;
pub(crate) use slices::{SliceKey, SliceKeys, add_slices};

use crate::{Error, ErrorKind, Result};

/// How a TGA of version 2 ends.
pub(crate) const TGA_FOOTER: &[u8] = b"TRUEVISION-XFILE.\0";

/// A blank surface of a size that a [`Budget`] has allowed.
pub(crate) fn surface<F: KnownFormat>(size: Size) -> Result<Surface<F>> {
    Surface::new(size).map_err(Error::too_large)
}

/// Colours from bytes of red, green and blue.
pub(crate) fn rgb_colors(bytes: &[u8]) -> impl Iterator<Item = Color> {
    bytes.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b))
}

/// A picture's palette, from bytes of red, green and blue. No pixel can name an entry past 255.
pub(crate) fn rgb_palette(bytes: &[u8]) -> Palette {
    rgb_colors(bytes).collect()
}

/// The palette of a file that holds only colours, of which none may be left out.
pub(crate) fn whole_palette(colors: &[Color]) -> Result<Palette> {
    match colors.len() {
        0 => Err(Error::malformed("the palette file has no colours")),
        1..=256 => Ok(Palette::new(colors)),
        count => {
            let cause = format!("the file has {count} colours, and a palette holds 256");
            Err(Error::new(ErrorKind::Unsupported, cause))
        }
    }
}

/// The palette of a picture of `bits` bits that has none: from black to white.
pub(crate) fn grey_palette(bits: u8) -> Palette {
    let white = (1_u32 << bits) - 1;
    let levels = (0..=white).map(|index| (index * 255 / white) as u8);
    levels.map(|level| Color::rgb(level, level, level)).collect()
}
