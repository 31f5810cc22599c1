//! Getting any picture into the form that a demo draws with.

use std::path::Path;

use anyhow::Result;
use rasterbob::io::{self, Dither};
use rasterbob::{Indexed8, Palette, Picture, Surface};

/// The value of a `--depth` flag, in bits a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Depth {
    /// Indices into a palette
    #[value(name = "8")]
    Indexed,
    /// RGB565
    #[value(name = "16")]
    HighColor,
    /// Eight bits a channel
    #[value(name = "32")]
    TrueColor,
}

/// The picture in the user's file or, if there is none, in the demo's own.
///
/// # Errors
/// If the file cannot be read as a picture.
pub fn load_or(file: Option<&Path>, built_in: &[u8]) -> Result<Picture> {
    Ok(file.map_or_else(|| io::decode(built_in), io::load)?)
}

/// A picture's own indices and palette or, if it is in true colour, the best that can be found.
pub fn into_indexed(picture: Picture) -> (Surface<Indexed8>, Palette) {
    if let Picture::Indexed(indices, palette) = picture {
        return (indices, palette);
    }
    let palette = io::find_palette([&picture], 256);
    (io::to_indexed(&picture, &palette, Dither::None), palette)
}
