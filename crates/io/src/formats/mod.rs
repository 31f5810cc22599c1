//! The picture formats, and telling them apart by their content.

#[cfg(feature = "aseprite")]
mod aseprite;
pub(crate) mod bmp;
#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "iff")]
mod iff;
#[cfg(feature = "pcx")]
mod pcx;
pub(crate) mod png;

use rasterbob_core::{Animation, Palette};

use crate::read::Budget;
use crate::{Error, ErrorKind, Result};

type Decoder = fn(&[u8], &mut Budget) -> Result<Animation>;

/// The decoder of a format whose module and feature share a name, or the refusal without it.
macro_rules! optional {
    ($module:ident, $feature:literal, $name:literal) => {{
        #[cfg(feature = $feature)]
        let decoder = Ok($module::decode as Decoder);
        #[cfg(not(feature = $feature))]
        let decoder = Err(Error::needs_feature($name, $feature));
        decoder
    }};
}

/// Formats that are named in a refusal: where their mark lies, the mark, and their name.
const FOREIGN: &[(usize, &[u8], &str)] = &[
    (0, b"\xff\xd8\xff", "JPEG"),
    (4, b"JXL \r\n", "JPEG XL"),
    (8, b"WEBP", "WebP"),
    (4, b"ftypavi", "AVIF"),
    (4, b"ftyphei", "HEIF"),
    (0, b"II*\0", "TIFF"),
    (0, b"MM\0*", "TIFF"),
    (0, b"8BPS", "Photoshop's PSD"),
    (0, b"gimp xcf", "GIMP's XCF"),
    (0, b"qoif", "QOI"),
    (0, b"DDS ", "DDS"),
    (0, b"ASEF", "Adobe Swatch Exchange"),
    (0, b"BA(\0\0\0", "an OS/2 bitmap array"),
    (0, b"%PDF", "PDF"),
    (0, b"<svg", "SVG"),
    (0, b"<?xml", "SVG or other XML"),
    (0, b"PK\x03\x04", "a ZIP archive, such as a Krita or OpenRaster file,"),
    (0, b"version https://git-lfs", "a Git LFS pointer in place of its file"),
];

/// The decoder for a file or the reason that there is none, if its format is recognised.
fn recognise(bytes: &[u8]) -> Option<Result<Decoder>> {
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => Ok(png::decode),
        [b'B', b'M', ..] => Ok(bmp::decode),
        [b'G', b'I', b'F', b'8', ..] => optional!(gif, "gif", "GIF"),
        [b'F', b'O', b'R', b'M', ..] => optional!(iff, "iff", "IFF"),
        [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..] => {
            optional!(aseprite, "aseprite", "Aseprite")
        }
        [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => optional!(pcx, "pcx", "PCX"),
        _ => Err(Error::unsupported(foreign_name(bytes)?)),
    })
}

fn foreign_name(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    match bytes {
        [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ', ..] => Some("Netpbm"),
        _ if bytes.ends_with(b"TRUEVISION-XFILE.\0") => Some("TGA"),
        _ => FOREIGN.iter().find(|(at, mark, _)| has(*at, mark)).map(|&(.., name)| name),
    }
}

/// Whether the file is in a format that [`decode`] reads or names.
pub(crate) fn is_known(bytes: &[u8]) -> bool {
    recognise(bytes).is_some()
}

/// Reads a file of any format. The result has at least one frame.
pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    if bytes.is_empty() {
        return Err(Error::malformed("the file is empty"));
    }
    let unknown =
        || Error::new(ErrorKind::Unsupported, "not a PNG, BMP, GIF, PCX, IFF or Aseprite picture");
    let decoder = recognise(bytes).ok_or_else(unknown)??;
    let animation = decoder(bytes, budget)?;
    if animation.frames.is_empty() {
        return Err(Error::malformed("the file holds no picture"));
    }
    Ok(animation)
}

/// The palette of a file that [`is_known`].
pub(crate) fn palette(bytes: &[u8], budget: &mut Budget) -> Result<Palette> {
    #[cfg(feature = "iff")]
    if let Some(palette) = iff::lone_palette(bytes) {
        return Ok(palette);
    }
    let picture = decode(bytes, budget)?.frames.swap_remove(0).picture;
    let no_palette = || Error::new(ErrorKind::Unsupported, "a true-colour picture has no palette");
    Ok(picture.into_indexed().ok_or_else(no_palette)?.1)
}
