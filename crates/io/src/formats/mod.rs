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

use crate::read::{Budget, refusal};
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
        _ => return None,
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

/// Whether the file is in a format that [`decode`] has a reader for.
pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    recognise(bytes).is_some()
}

/// Whether the file is in a format that [`decode`] reads or names.
pub(crate) fn is_known(bytes: &[u8]) -> bool {
    is_picture(bytes) || refusal(bytes, "a picture").is_some()
}

/// Reads a file of any format. The result has at least one frame.
pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    if bytes.is_empty() {
        return Err(Error::malformed("the file is empty"));
    }
    let cause = "not a PNG, BMP, GIF, JPEG, TGA, PCX, IFF or Aseprite picture";
    let decoder = recognise(bytes).ok_or_else(|| {
        refusal(bytes, "a picture").unwrap_or_else(|| Error::new(ErrorKind::Unsupported, cause))
    })??;
    run(bytes, budget, decoder)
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
    run(bytes, budget, |bytes, budget| aseprite::decode_layers(bytes, Some(layers), budget))
}

fn run(
    bytes: &[u8],
    budget: &mut Budget,
    decoder: impl FnOnce(&[u8], &mut Budget) -> Result<Animation>,
) -> Result<Animation> {
    budget.borrow(bytes.len() as u64)?;
    let animation = decoder(bytes, budget)?;
    budget.give_back();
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
