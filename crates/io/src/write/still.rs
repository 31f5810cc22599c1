//! Saving one picture.

use std::io::Write;
use std::path::Path;

use rasterbob_core::{AnyView, Size};

use super::draft::Draft;
use crate::{Error, ErrorKind, Loss, Result, formats};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileFormat {
    /// PNG, which keeps every colour, index and alpha.
    Png,
    /// Animated PNG. One picture alone is a plain PNG.
    Apng,
    /// BMP, which also keeps 16-bit pixels as they are. Its palettes have no alpha, so one that
    /// has any is refused.
    Bmp,
    /// GIF: 256 colours a frame, of which one may be transparent. It needs the `gif` feature.
    Gif,
}

impl FileFormat {
    /// The format that a path's extension names, in any letter case.
    ///
    /// ```
    /// # use rasterbob_io::FileFormat;
    /// assert_eq!(FileFormat::from_path("TITLE.BMP"), Ok(FileFormat::Bmp));
    /// ```
    ///
    /// # Errors
    /// If the extension is none of `png`, `apng`, `bmp` and `gif`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("apng") => Ok(Self::Apng),
            Some("bmp") => Ok(Self::Bmp),
            Some("gif") => Ok(Self::Gif),
            _ => {
                let cause = "the name must end in .png, .apng, .bmp or .gif";
                Err(Error::new(ErrorKind::Unsupported, cause).in_file(path))
            }
        }
    }
}

/// Saves a picture in the format that the path's extension names. Indices and palette are kept.
///
/// An old file at that path is replaced only once the new one is whole.
///
/// ```
/// # use rasterbob_core::{Color, Indexed8, Palette, Rgb565, Surface};
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let screen = Surface::<Rgb565>::new((320, 240))?;
/// rasterbob_io::save(folder.join("screen.png"), &screen)?;
///
/// let (indices, palette) = (Surface::<Indexed8>::new((16, 16))?, Palette::new(&[Color::RED]));
/// rasterbob_io::save(folder.join("tile.bmp"), (&indices, &palette))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the extension names no [`FileFormat`], [`encode`] fails, or the file cannot be written.
pub fn save<'a>(path: impl AsRef<Path>, picture: impl Into<AnyView<'a>>) -> Result<()> {
    let path = path.as_ref();
    let write = |bytes: Vec<u8>| {
        let draft = Draft::create(path)?;
        draft.file()?.write_all(&bytes)?;
        draft.commit()
    };
    encode(FileFormat::from_path(path)?, picture)
        .and_then(|bytes| write(bytes).map_err(Error::io))
        .map_err(|error| error.in_file(path))
}

/// Fails now if [`save`] could not write to this path, so that long work is not done in vain.
///
/// ```
/// assert!(rasterbob_io::check_save("no-such-folder/frame.png").is_err());
/// ```
///
/// # Errors
/// If the extension names no [`FileFormat`], or the file cannot be written.
pub fn check_save(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    FileFormat::from_path(path)?;
    Draft::create(path).map(drop).map_err(|error| Error::io(error).in_file(path))
}

/// The bytes that [`save`] would write.
///
/// # Errors
/// If the picture is empty, a BMP would lose its palette's alpha, or the format's feature is off.
pub fn encode<'a>(format: FileFormat, picture: impl Into<AnyView<'a>>) -> Result<Vec<u8>> {
    let picture = picture.into();
    require_pixels(picture.size())?;
    match format {
        FileFormat::Png | FileFormat::Apng => formats::png::encode(picture),
        FileFormat::Bmp if format.losses(picture).contains(&Loss::PaletteAlpha) => {
            let cause = "a BMP would lose the palette's transparency: save a PNG, or true colour";
            Err(Error::new(ErrorKind::InvalidInput, cause))
        }
        FileFormat::Bmp => Ok(formats::bmp::encode(picture)),
        #[cfg(feature = "gif")]
        FileFormat::Gif => formats::gif::encode(picture),
        #[cfg(not(feature = "gif"))]
        FileFormat::Gif => Err(Error::needs_feature("GIF", "gif")),
    }
}

pub(super) fn require_pixels(size: Size) -> Result<()> {
    if size.area() == 0 {
        let cause = format!("a picture of {size} has no pixels to save");
        return Err(Error::new(ErrorKind::InvalidInput, cause));
    }
    Ok(())
}
