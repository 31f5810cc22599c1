//! Atlases. Each format's reader fills the one [`model::Atlas`].

mod entry;
mod field;
mod frame_tags;
mod gdx;
mod json;
mod model;
mod names;
mod sparrow;
mod sprites;

use std::path::Path;
use std::rc::Rc;

use rasterbob_core::Animation;

use crate::read::{Reading, refusal};
use crate::{Error, ErrorKind, Loader, Result, formats};

/// Reads an atlas with its pictures: the JSON of `TexturePacker`, Aseprite, Phaser 3 or `PixiJS`,
/// the text of libGDX or Spine, or Sparrow's XML.
///
/// Each frame has its name, and is upright and at its untrimmed size, so frames may differ in size.
/// They lie in the order of their names, with 2 before 10, unless Aseprite's tags or slices need the
/// file's own. Without tags or `animations`, frames whose names differ only in a last number get a
/// tag: `run_1.png` and `run_2.png` make `run`. A frame with no duration lasts a tenth of a second.
/// What overhangs its picture is transparent.
///
/// ```no_run
/// let atlas = rasterbob_io::load_atlas("hero.json")?;
/// let heart = atlas.frames.iter().find(|frame| frame.name == "heart.png");
/// # Ok::<(), rasterbob_io::Error>(())
/// ```
///
/// # Errors
/// As for [`load`](crate::load), for any of the files, or if a frame lies wholly outside its picture.
pub fn load_atlas(path: impl AsRef<Path>) -> Result<Animation> {
    Loader::new().load_atlas(path)
}

impl Loader {
    /// Like [`load_atlas`], under these limits.
    ///
    /// # Errors
    /// As for [`load_atlas`].
    pub fn load_atlas(&self, path: impl AsRef<Path>) -> Result<Animation> {
        read(&mut Reading::new(self), path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

fn read(reading: &mut Reading, path: &Path) -> Result<Animation> {
    let bytes = reading.bytes_of(path)?;
    let (text, path) = (reading.decode_text(&bytes)?, Rc::from(path));
    let atlas = match text.trim_start().chars().next() {
        None => return Err(Error::malformed("the file is empty")),
        Some('{') => json::read(&text, &path, reading)?,
        Some('<') => sparrow::read(&text, &path)?,
        _ if gdx::is_atlas(&text) => gdx::read(&text, &path)?,
        _ => return Err(not_an_atlas(&bytes)),
    };
    let mut names = atlas.entries.iter().map(|entry| entry.name.text());
    if str::from_utf8(&bytes).is_err()
        && let Some(name) = names.find(|name| name.contains(char::REPLACEMENT_CHARACTER))
    {
        return Err(in_frame(name, Error::malformed("its name is not UTF-8; save the file so")));
    }
    atlas.into_animation(reading)
}

fn not_an_atlas(bytes: impl AsRef<[u8]>) -> Error {
    let cause = "not an atlas of TexturePacker, Aseprite, Phaser, PixiJS, libGDX or Sparrow";
    if formats::is_picture(bytes.as_ref()) {
        return Error::new(ErrorKind::Unsupported, "it is a picture, not an atlas");
    }
    refusal(bytes.as_ref(), "an atlas").unwrap_or_else(|| Error::new(ErrorKind::Unsupported, cause))
}

fn in_frame(name: &str, error: Error) -> Error {
    Error::new(error.kind(), format_args!("frame {name:?}: {error}"))
}
