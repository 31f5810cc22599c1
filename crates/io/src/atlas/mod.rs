//! The JSON atlases of `TexturePacker` and Aseprite.

mod entry;
mod json;
mod names;

use std::num::NonZeroU32;
use std::path::Path;

use rasterbob_core::{Animation, Direction, Tag};

use self::entry::Entry;
use self::json::Field;
use crate::read::{Reading, SliceKey, add_slice};
use crate::{Error, Loader, Result};

/// Reads a JSON atlas of `TexturePacker`'s or Aseprite's, as a hash or an array, with its picture.
///
/// Each frame has its name, and is upright and at its untrimmed size, so frames may differ in size.
/// They lie in the order of their names, with 2 before 10, unless the file's tags need its own.
/// Without tags, frames whose names differ only in a last number get one: `run_1.png` and
/// `run_2.png` make `run`. A frame with no duration lasts a tenth of a second.
///
/// ```no_run
/// let atlas = rasterbob_io::load_atlas("hero.json")?;
/// let heart = atlas.frames.iter().find(|frame| frame.name == "heart.png");
/// # Ok::<(), rasterbob_io::Error>(())
/// ```
///
/// # Errors
/// As for [`load`](crate::load), for either file, or if a frame lies outside the picture.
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
    let (frames, meta) = json::frames_and_meta(&reading.text(path)?)?;
    let meta = Field::new("meta", &meta);
    let mut entries = Vec::new();
    for (name, fields) in &frames {
        let entry = Entry::parse(name, fields);
        entries.push(entry.map_err(|error| Error::malformed(format!("frame {name:?}: {error}")))?);
    }
    entries.iter().try_for_each(|entry| reading.budget.frame(entry.size))?;
    let tags = meta.get("frameTags").items().map(|field| tag(field, entries.len()));
    let mut tags = tags.collect::<Result<Vec<_>>>()?;

    let is_one_run = entries.is_sorted_by(|a, b| names::stem(a.name) == names::stem(b.name));
    if tags.is_empty() || is_one_run {
        entries.sort_by(|a, b| names::natural_order(a.name, b.name));
    }
    if tags.is_empty() {
        tags = names::runs(entries.iter().map(|entry| entry.name));
    }
    let sheet = reading.picture(&Reading::beside(path, meta.get("image").text()?))?;
    let mut animation = Animation::default();
    animation.frames = entries.iter().map(|entry| entry.frame(&sheet)).collect::<Result<_>>()?;
    animation.tags = tags;
    for slice in meta.get("slices").items() {
        let keys = slice.get("keys").items().map(slice_key).collect::<Result<_>>()?;
        add_slice(&mut animation, slice.get("name").text()?, keys);
    }
    Ok(animation)
}

fn tag(field: Field, frames: usize) -> Result<Tag> {
    let (name, first, last) = (field.get("name").text()?, field.get("from"), field.get("to"));
    let mut tag = Tag::new(name, first.count()? as usize..last.count()? as usize + 1);
    if tag.frames.is_empty() || tag.frames.end > frames {
        return Err(Error::malformed(format!("the tag {name:?} runs past the {frames} frames")));
    }
    tag.direction = match field.get("direction").text() {
        Ok("reverse") => Direction::Reverse,
        Ok("pingpong") => Direction::PingPong,
        Ok("pingpong_reverse") => Direction::PingPongReverse,
        _ => Direction::Forward,
    };
    tag.plays = field.get("repeat").optional(Field::count)?.and_then(NonZeroU32::new);
    Ok(tag)
}

fn slice_key(key: Field) -> Result<SliceKey> {
    Ok(SliceKey {
        frame: key.get("frame").count()? as usize,
        bounds: key.get("bounds").rect()?,
        middle: key.get("center").optional(Field::rect)?,
        pivot: key.get("pivot").optional(Field::vector)?.map(|pivot| pivot.snap()),
    })
}
