//! The pictures and depths that flags name.

use std::path::Path;

use anyhow::Result;
use rasterbob::{Picture, io};
pub use rasterbob_scenes::into_indexed;

use crate::sources::LOADER;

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

impl From<Depth> for rasterbob_scenes::Depth {
    fn from(flag: Depth) -> Self {
        match flag {
            Depth::Indexed => Self::Indexed,
            Depth::HighColor => Self::HighColor,
            Depth::TrueColor => Self::TrueColor,
        }
    }
}

/// The picture in the user's file or, if there is none, in the demo's own.
///
/// # Errors
/// If the file cannot be read as a picture.
pub fn load_or(file: Option<&Path>, built_in: &[u8]) -> Result<Picture> {
    Ok(file.map_or_else(|| io::decode(built_in), |file| LOADER.load(file))?)
}

pub(crate) fn load_if_given(file: Option<&Path>) -> io::Result<Option<Picture>> {
    file.map(|file| LOADER.load(file)).transpose()
}
