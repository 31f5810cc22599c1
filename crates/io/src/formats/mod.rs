//! The picture formats, and telling them apart by their content.

#[cfg(feature = "aseprite")]
mod aseprite;
pub(crate) mod bmp;
#[cfg(feature = "gif")]
pub(crate) mod gif;
#[cfg(feature = "iff")]
mod iff;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "pcx")]
mod pcx;
pub(crate) mod png;
#[cfg(feature = "tga")]
mod tga;
#[cfg(any(feature = "jpeg", feature = "tga"))]
mod through_image;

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
        [0xff, 0xd8, 0xff, ..] => optional!(jpeg, "jpeg", "JPEG"),
        _ if is_aseprite(bytes) => optional!(aseprite, "aseprite", "Aseprite"),
        _ if is_tga(bytes) => optional!(tga, "tga", "TGA"),
        [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => optional!(pcx, "pcx", "PCX"),
        _ => Err(Error::unsupported(foreign_name(bytes)?)),
    })
}

fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..])
}

/// TGA has no mark, so its header must make sense.
fn is_tga(bytes: &[u8]) -> bool {
    let Some(&[_, has_map, kind, .., map_bits]) = bytes.first_chunk::<8>() else { return false };
    let Some(&[w0, w1, h0, h1, bits, flags]) = bytes.get(12..18) else { return false };
    let fits = match (kind & !8, has_map) {
        (1, 1) => matches!(map_bits, 15 | 16 | 24 | 32) && bits == 8,
        (2, 0 | 1) => matches!(bits, 15 | 16 | 24 | 32),
        (3, 0) => matches!(bits, 8 | 16),
        _ => false,
    };
    fits && w0 | w1 != 0 && h0 | h1 != 0 && flags < 64
}

fn foreign_name(bytes: &[u8]) -> Option<&'static str> {
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    match bytes {
        [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ', ..] => Some("Netpbm"),
        _ if bytes.ends_with(b"TRUEVISION-XFILE.\0") => Some("this kind of TGA"),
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
    let cause = "not a PNG, BMP, GIF, JPEG, TGA, PCX, IFF or Aseprite picture";
    let decoder = recognise(bytes).ok_or_else(|| Error::new(ErrorKind::Unsupported, cause))??;
    with_a_frame(decoder(bytes, budget)?)
}

#[cfg(feature = "aseprite")]
pub(crate) fn decode_layers(
    bytes: &[u8],
    layers: &[&str],
    budget: &mut Budget,
) -> Result<Animation> {
    if !is_aseprite(bytes) {
        return Err(Error::new(ErrorKind::Unsupported, "only an Aseprite file has layers"));
    }
    with_a_frame(aseprite::decode_layers(bytes, Some(layers), budget)?)
}

fn with_a_frame(animation: Animation) -> Result<Animation> {
    if animation.frames.is_empty() {
        return Err(Error::malformed("the file holds no picture"));
    }
    Ok(animation)
}

/// The palette of a file that [`is_known`].
pub(crate) fn palette(bytes: &[u8], budget: &mut Budget) -> Result<Palette> {
    #[cfg(feature = "iff")]
    if let Some(palette) = iff::lone_palette(bytes) {
        return palette;
    }
    let picture = decode(bytes, budget)?.frames.swap_remove(0).picture;
    let no_palette = || Error::new(ErrorKind::Unsupported, "a true-colour picture has no palette");
    Ok(picture.into_indexed().ok_or_else(no_palette)?.1)
}
