//! The XML atlases of Sparrow and Starling, which Adobe Animate writes and `HaxeFlixel` reads.

use std::path::Path;
use std::rc::Rc;

use quick_xml::Reader;
use quick_xml::errors::SyntaxError;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use rasterbob_core::{Size, Vec2};

use super::entry::Entry;
use super::model::Atlas;
use super::names::Name;
use super::{in_frame, not_an_atlas};
use crate::read::{Alpha, Orientation};
use crate::{Error, Result};

pub(super) fn read(text: &str, path: &Rc<Path>) -> Result<Atlas> {
    let (mut atlas, mut reader, mut page) = (Atlas::default(), Reader::from_str(text), None);
    let config = reader.config_mut();
    (config.expand_empty_elements, config.check_end_names) = (true, false);
    loop {
        match reader.read_event().map_err(fault)? {
            Event::Start(element) => match (element.name().as_ref(), page) {
                (b"TextureAtlas", _) => {
                    let image = Element(&element).text("imagePath")?.unwrap_or_default();
                    page = Some(atlas.add_page(path, &image, Alpha::Straight));
                }
                (b"SubTexture", Some(page)) => {
                    let name = Element(&element).text("name")?.unwrap_or_default();
                    let entry = Element(&element).entry(&name, page);
                    atlas.entries.push(entry.map_err(|error| in_frame(&name, error))?);
                }
                (b"sprite", Some(_)) => {
                    return Err(Error::unsupported("TexturePacker's generic XML"));
                }
                _ => {}
            },
            Event::End(element) if element.name().as_ref() == b"TextureAtlas" => page = None,
            Event::Eof if page.is_some() => return Err(Error::cut_off()),
            Event::Eof if atlas.pages.is_empty() => return Err(not_an_atlas(text)),
            Event::Eof => break,
            _ => {}
        }
    }
    atlas.sort();
    atlas.tag_runs();
    // Animate gives a pivot only to the first frame of a run.
    for tag in &atlas.tags {
        let mut last = None;
        for entry in &mut atlas.entries[tag.frames.clone()] {
            entry.pivot = entry.pivot.or(last);
            last = entry.pivot;
        }
    }
    Ok(atlas)
}

fn fault(error: impl Into<quick_xml::Error>) -> Error {
    match error.into() {
        // All the others are of markup that is not closed.
        quick_xml::Error::Syntax(error) if error != SyntaxError::InvalidBangMarkup => {
            Error::cut_off()
        }
        error => Error::malformed(format!("the XML is damaged: {error}")),
    }
}

struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    fn entry(&self, name: &str, page: usize) -> Result<Entry> {
        if self.is_true("flipX")? || self.is_true("flipY")? {
            return Err(Error::unsupported("a mirrored SubTexture"));
        }
        let orientation = match self.is_true("rotated")? {
            true => Orientation::CLOCKWISE,
            false => Orientation::UPRIGHT,
        };
        let corner = self.pair("x", "y")?.unwrap_or_default().snap();
        let stored = self.size("width", "height")?;
        let stored = stored.ok_or_else(|| Error::malformed("it has no width and height"))?;
        let kept = orientation.size(stored);
        let mut entry = Entry::new(Name::of_animate(name), page, corner, kept, orientation);
        if let Some(size) = self.size("frameWidth", "frameHeight")? {
            let Vec2 { x, y } = self.pair("frameX", "frameY")?.unwrap_or_default();
            entry.untrim(size, Vec2::new(-x, -y).snap());
        }
        entry.pivot = self.pair("pivotX", "pivotY")?;
        Ok(entry)
    }

    fn text(&self, key: &str) -> Result<Option<String>> {
        let Some(attribute) = self.0.try_get_attribute(key).map_err(fault)? else {
            return Ok(None);
        };
        let raw = String::from_utf8_lossy(&attribute.value);
        // Some programs leave an ampersand as it is.
        Ok(Some(unescape(&raw).as_deref().unwrap_or(&raw).into()))
    }

    fn is_true(&self, key: &str) -> Result<bool> {
        Ok(self.text(key)?.is_some_and(|text| text.eq_ignore_ascii_case("true") || text == "1"))
    }

    fn number(&self, key: &str) -> Result<Option<f32>> {
        let number = |text: String| {
            let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
            number.ok_or_else(|| Error::malformed(format!("{key}={text:?} is not a number")))
        };
        self.text(key)?.map(number).transpose()
    }

    /// As in Starling, the one that is left out is 0.
    fn pair(&self, x: &str, y: &str) -> Result<Option<Vec2>> {
        let (x, y) = (self.number(x)?, self.number(y)?);
        Ok(x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    }

    fn size(&self, width: &str, height: &str) -> Result<Option<Size>> {
        match self.number(width)?.zip(self.number(height)?) {
            Some((x, y)) if x.min(y) < 0.0 => Err(Error::malformed("it has a negative size")),
            pair => Ok(pair.map(|(x, y)| Size::new(x.round() as u32, y.round() as u32))),
        }
    }
}
