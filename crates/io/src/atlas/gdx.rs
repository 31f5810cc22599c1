//! The text atlases of libGDX and Spine, in the old syntax (`xy`, `size`) and the new (`bounds`).

use std::path::Path;
use std::rc::Rc;

use rasterbob_core::{Point, Size};

use super::entry::Entry;
use super::model::Atlas;
use super::names::Name;
use crate::read::{Alpha, Orientation, lines, on_line};
use crate::{Error, Result};

const KEYS: [&str; 15] = [
    "bounds", "filter", "format", "index", "offset", "offsets", "orig", "pad", "pma", "repeat",
    "rotate", "scale", "size", "split", "xy",
];

/// A page or a region: a line with its name, and then its fields.
#[derive(Default)]
struct Block<'a> {
    line: usize,
    name: &'a str,
    /// For each of the keys, its line and its value.
    fields: [Option<(usize, &'a str)>; KEYS.len()],
}

pub(super) fn is_atlas(text: &str) -> bool {
    lines(text).any(|(_, line)| matches!(field(line), Some(("xy" | "bounds", _))))
}

pub(super) fn read(text: &str, path: &Rc<Path>) -> Result<Atlas> {
    let (mut atlas, mut lines) = (Atlas::default(), lines(text).peekable());
    // A page is added with its first region.
    let mut next_page = None;
    while let Some((line, name)) = lines.next() {
        // Only a header has fields before the first name.
        if field(name).is_some() {
            continue;
        }
        let mut block = Block { line, name, ..Block::default() };
        while let Some((line, (key, value))) =
            lines.peek().and_then(|it| Some((it.0, field(it.1)?)))
        {
            if place_of(key).and_then(|at| block.fields[at].replace((line, value))).is_some() {
                return Err(on_line(line, format_args!("{name:?} has a second {key}")));
            }
            lines.next();
        }
        if block.get("xy").or(block.get("bounds")).is_none() {
            if block.get("rotate").or(block.get("index")).is_some() {
                return Err(block.lacks("xy or bounds"));
            }
            next_page = Some(block);
            continue;
        }
        if let Some(page) = next_page.take() {
            let alpha = match page.get("pma") {
                Some((_, "true")) => Alpha::Premultiplied,
                _ => Alpha::Straight,
            };
            atlas.add_page(path, page.name, alpha);
        }
        let page = atlas.pages.len().checked_sub(1);
        atlas.entries.push(block.entry(page.ok_or_else(|| block.lacks("a page before it"))?)?);
    }
    if next_page.is_some_and(|page| page.get("filter").is_none()) {
        return Err(Error::cut_off());
    }
    atlas.sort();
    atlas.tag_runs();
    Ok(atlas)
}

/// A line's key and value. A name may have a colon too, but a field of the user's own has numbers.
fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':').map(|(key, value)| (key.trim(), value.trim()))?;
    let is_numbers = value.split(',').all(|number| number.trim().parse::<f32>().is_ok());
    (is_numbers || place_of(key).is_some()).then_some((key, value))
}

fn place_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|&known| known == key)
}

impl<'a> Block<'a> {
    fn entry(&self, page: usize) -> Result<Entry> {
        let Some([x, y, width, height]) = self.quad("bounds", ["xy", "size"])? else {
            return Err(self.lacks("a size"));
        };
        let orientation = match self.get("rotate") {
            None | Some((_, "false" | "0")) => Orientation::UPRIGHT,
            Some((_, "true" | "90")) => Orientation::ANTICLOCKWISE,
            Some((_, "180")) => Orientation::UPSIDE_DOWN,
            Some((_, "270")) => Orientation::CLOCKWISE,
            Some((_, angle)) => {
                return Err(Error::unsupported(format!("a region that is rotated by {angle:.20}")));
            }
        };
        let name = match self.numbers("index")? {
            Some([index]) if index >= 0 => Name::indexed(self.name, index as u32),
            _ => Name::new(self.name),
        };
        let size = |width, height| match (u32::try_from(width), u32::try_from(height)) {
            (Ok(width), Ok(height)) => Ok(Size::new(width, height)),
            _ => Err(on_line(self.line, format_args!("{:?} has a negative size", self.name))),
        };
        let mut entry = Entry::new(name, page, Point::new(x, y), size(width, height)?, orientation);
        if let Some([left, bottom, full_width, full_height]) =
            self.quad("offsets", ["offset", "orig"])?
        {
            let top = full_height.saturating_sub(bottom).saturating_sub(height);
            entry.untrim(size(full_width, full_height)?, Point::new(left, top));
        }
        if let Some(borders) = self.numbers("split")? {
            entry.set_borders(borders.map(|border| border.max(0) as u32));
        }
        Ok(entry)
    }

    fn get(&self, key: &str) -> Option<(usize, &'a str)> {
        self.fields[place_of(key)?]
    }

    /// A place and a size, from the new syntax's one field or the old one's two.
    fn quad(&self, new: &str, [place, size]: [&str; 2]) -> Result<Option<[i32; 4]>> {
        let [x, y] = self.numbers(place)?.unwrap_or_default();
        let old = self.numbers(size)?.map(|[width, height]| [x, y, width, height]);
        Ok(self.numbers(new)?.or(old))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>> {
        let Some((line, value)) = self.get(key) else { return Ok(None) };
        let numbers = value.split(',').take(N).map_while(|number| number.trim().parse().ok());
        let fault = |_| on_line(line, format_args!("{key} needs {N} whole numbers"));
        Vec::from_iter(numbers).try_into().map(Some).map_err(fault)
    }

    fn lacks(&self, what: &str) -> Error {
        on_line(self.line, format_args!("the region {:?} lacks {what}", self.name))
    }
}
