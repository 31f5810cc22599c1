//! Getting any picture into the form that a demo draws with.

use anyhow::Result;
use rasterbob::io::{self, Dither};
use rasterbob::{Filter, Indexed8, Palette, Picture, PremulBgra8888, Rgba8888, Size, Surface};

use crate::{Alternative, Choice};

// Two scenes use each of these. Every module that named the constant would get a copy of the file.
pub(crate) static BACKDROP: &[u8] = rasterbob_assets::BACKDROP;
pub(crate) static WALKER_LANDSCAPES: [&[u8]; 3] = rasterbob_assets::WALKER_LANDSCAPES;

/// The bits of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// 8 bits.
    Indexed,
    /// 16 bits.
    HighColor,
    /// 32 bits.
    TrueColor,
}

impl Choice for Depth {
    const ALTERNATIVES: &[Alternative<Self>] = &[
        Alternative::new(Self::Indexed, "8", "Indices into a palette"),
        Alternative::new(Self::HighColor, "16", "RGB565"),
        Alternative::new(Self::TrueColor, "32", "Eight bits a channel"),
    ];
}

/// The user's picture or, if there is none, the one in the demo's own file.
pub(crate) fn given_or(given: Option<Picture>, built_in: &[u8]) -> Result<Picture> {
    Ok(given.map_or_else(|| io::decode(built_in), Ok)?)
}

/// A size or, if it is too large for the room, the largest of its shape that is not.
pub(crate) fn fit(size: Size, room: Size) -> Size {
    let share = |room: u32, side: u32| f64::from(room) / f64::from(side);
    let scale = share(room.width, size.width).min(share(room.height, size.height)).min(1.0);
    let side = |side: u32| ((f64::from(side) * scale).round() as u32).max(1);
    Size::new(side(size.width), side(size.height))
}

/// A smaller copy, in which each pixel is the mean of those that it stands for.
pub(crate) fn shrunk(picture: &Picture, size: Size) -> Result<Picture> {
    let mut small = Surface::<PremulBgra8888>::new(size)?;
    small.stretch(picture.view().sprite().filter(Filter::Area), size.into());
    Ok(Surface::<Rgba8888>::from_sprite(&small)?.into())
}

/// A picture's own indices and palette or, if it is in true colour, the best that can be found.
pub fn into_indexed(picture: Picture) -> (Surface<Indexed8>, Palette) {
    if let Picture::Indexed(indices, palette) = picture {
        return (indices, palette);
    }
    let palette = io::find_palette([&picture], 256);
    (io::to_indexed(&picture, &palette, Dither::None), palette)
}
