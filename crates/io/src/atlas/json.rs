//! The JSON that `TexturePacker` defined, and what Aseprite, Phaser 3 and `PixiJS` add to it.

use std::num::NonZeroU32;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use rasterbob_core::{Direction, Point, Rect, Size, Tag, Vec2};

use super::entry::Entry;
use super::field::{Field, Json};
use super::model::Atlas;
use super::names::Name;
use super::{frame_tags, in_frame, not_an_atlas};
use crate::read::{Alpha, Orientation, Reading, SliceKey};
use crate::{Error, Result};

pub(super) fn read(text: &str, path: &Rc<Path>, reading: &mut Reading) -> Result<Atlas> {
    let (json, mut atlas) = (Json::parse(text)?, Atlas::default());
    let (root, meta) = (json.root(), json.root().get("meta"));
    if root.get("images").exists() && root.get("frames").exists() && !meta.exists() {
        return Err(Error::unsupported("an EaselJS sprite sheet"));
    }
    if !add_pages(&mut atlas, root, path)? {
        return Err(not_an_atlas(text));
    }
    // Each file of a set lists all the others, so their own lists are not followed.
    let mut packs = Vec::new();
    for name in meta.get("related_multi_packs").items() {
        let path = Rc::from(Reading::beside(path, name.text()?));
        let pack = Json::parse(&reading.text(&path)?).and_then(|pack| {
            let is_atlas = add_pages(&mut atlas, pack.root(), &path)?;
            is_atlas.then_some(pack).ok_or_else(|| not_an_atlas(""))
        });
        packs.push(pack.map_err(|error| error.in_file(&path))?);
    }

    for slice in meta.get("slices").items() {
        let keys = slice.get("keys").items().map(slice_key).collect::<Result<_>>()?;
        atlas.slices.push((slice.get("name").text()?.into(), keys));
    }
    let tags = meta.get("frameTags").items().map(tag).collect::<Result<Vec<_>>>()?;
    let lists = Vec::from_iter([&json].into_iter().chain(&packs).flat_map(animations));
    if !tags.is_empty() || !atlas.slices.is_empty() {
        if matches!(root.get("frames").value, Json::Object(_)) && is_sorted_as_text(&atlas.entries)
        {
            atlas.sort();
        }
        atlas.tags = frame_tags::place(tags, &atlas.entries)?;
        if atlas.tags.is_empty() {
            atlas.tag_runs();
        }
    } else if lists.is_empty() {
        atlas.sort();
        atlas.tag_runs();
    } else {
        atlas.tag_lists(&lists, &mut reading.budget)?;
    }
    Ok(atlas)
}

/// Adds a file's pictures and frames, and says whether it has any list of frames.
fn add_pages(atlas: &mut Atlas, root: Field, path: &Rc<Path>) -> Result<bool> {
    let textures = root.get("textures").items().map(|page| (page.get("image"), page.get("frames")));
    let pages = textures.chain([(root.get("meta").get("image"), root.get("frames"))]);
    let before = atlas.pages.len();
    for (image, frames) in pages.filter(|(_, frames)| frames.exists()) {
        let image = image.optional(Field::text)?.unwrap_or_default();
        let page = atlas.add_page(path, image, Alpha::Straight);
        let hash = frames.members().map(|frame| (frame.name, frame));
        let array = frames.items().map(|it| (it.get("filename").text().unwrap_or_default(), it));
        for (name, frame) in hash.chain(array) {
            atlas.entries.push(entry(name, page, frame).map_err(|error| in_frame(name, error))?);
        }
    }
    Ok(atlas.pages.len() > before)
}

fn entry(name: &str, page: usize, fields: Field) -> Result<Entry> {
    let mut frame = fields.get("frame").rect()?;
    let (kept, milliseconds) =
        (fields.get("spriteSourceSize"), fields.get("duration").optional(Field::count)?);
    // Only Aseprite writes durations.
    if let (Some(_), Ok(kept)) = (milliseconds, kept.size()) {
        frame = without_padding(frame, kept);
    }
    let orientation = match fields.get("rotated").optional(Field::boolean)? {
        Some(true) => Orientation::CLOCKWISE,
        _ => Orientation::UPRIGHT,
    };
    let mut entry = Entry::new(Name::new(name), page, frame.origin(), frame.size(), orientation);
    // Where nothing was trimmed, some programs give the place in the sheet as the offset.
    if fields.get("trimmed").optional(Field::boolean)? != Some(false)
        && let Some(size) = fields.get("sourceSize").optional(Field::size)?
        && size != frame.size()
    {
        entry.untrim(size, kept.optional(Field::vector)?.unwrap_or_default().snap());
    }

    let [pivot, anchor] = ["pivot", "anchor"].map(|key| fields.get(key).optional(Field::vector));
    let Size { width, height } = entry.size();
    entry.pivot = pivot?.or(anchor?).map(|it| Vec2::new(it.x * width as f32, it.y * height as f32));
    entry.duration = milliseconds.map_or(entry.duration, |it| Duration::from_millis(it.into()));
    entry.middle = fields.get("scale9Borders").optional(Field::rect)?;
    if let Some(borders) = fields.get("borders").optional(Ok)? {
        let [left, right, top, bottom] =
            ["left", "right", "top", "bottom"].map(|side| borders.get(side).count());
        entry.set_borders([left?, right?, top?, bottom?]);
    }
    Ok(entry)
}

/// Aseprite counts its inner padding in a frame's rectangle, but not in the size that was kept.
fn without_padding(frame: Rect, kept: Size) -> Rect {
    let padding = frame.width().saturating_sub(kept.width) / 2;
    if frame.size() != Size::new(kept.width + 2 * padding, kept.height + 2 * padding) {
        return frame;
    }
    Rect::from(kept).translate(frame.origin()).translate(Point::new(padding as i32, padding as i32))
}

/// Whether a program that sorts JSON's members may have put frame 10 before frame 2.
fn is_sorted_as_text(entries: &[Entry]) -> bool {
    entries.is_sorted_by(|Entry { name: a, .. }, Entry { name: b, .. }| {
        a.stem().is_some() && a.stem() == b.stem() && a.text() < b.text()
    })
}

/// `PixiJS`'s lists of frames. Games keep data of other shapes under the same name.
fn animations(json: &Json) -> impl Iterator<Item = (&str, Vec<&str>)> {
    json.root().get("animations").members().filter_map(|list| {
        let names = list.items().map(Field::text).collect::<Result<Vec<_>>>().ok()?;
        (!names.is_empty()).then_some((list.name, names))
    })
}

fn tag(field: Field) -> Result<Tag> {
    let (name, first, last) = (field.get("name").text()?, field.get("from"), field.get("to"));
    // A tag whose frames were all empty, and left out, ends just before it starts.
    let end = if *last.value == Json::Number(-1.0) { 0 } else { last.count()? as usize + 1 };
    let mut tag = Tag::new(name, first.count()? as usize..end);
    if end < tag.frames.start {
        return Err(Error::malformed(format!("the tag {name:?} ends before it starts")));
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
