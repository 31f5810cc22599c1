//! `AngelCode`'s `BMFont`. Its text and its XML are the same records in other punctuation, and many
//! programs write XML that is not well formed, so one reader takes both.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

use rasterbob_core::{Glyph, Picture, Point, Rect, Rgba8888, Surface};

use super::bitmap::BitmapFont;
use super::channels::{Channels, Content};
use super::charsets::Charset;
use crate::read::{Pages, Reading, on_line, surface};
use crate::{Dither, Error, Result, to_color};

/// A tag and its `key=value` pairs.
struct Record<'a> {
    line: usize,
    tag: &'a str,
    fields: &'a str,
}

/// Where a glyph's pixels are.
struct Source {
    line: usize,
    page: i32,
    part: Rect,
    /// Bits for the channels that hold it.
    chnl: i32,
}

pub(super) fn decode(text: &str, path: &Path, reading: &mut Reading) -> Result<BitmapFont> {
    let (mut height, mut stated, mut is_closed) = (0, 0, !is_xml(text));
    let (mut pages, mut glyphs, mut kernings) = (HashMap::new(), Vec::new(), BTreeMap::new());
    let (mut listed, mut charset, mut has_outline, mut channels) =
        (0, Charset::Unicode, true, Channels::default());
    let second_page = records(text).filter(|record| record.tag == "page").nth(1);
    let among = if second_page.is_some() { Pages::Several } else { Pages::One };
    for record in records(text) {
        match record.tag {
            "info" => {
                (charset, has_outline) = (record.charset()?, record.number("outline") != Ok(0))
            }
            "common" => {
                height = record.number("lineHeight")?;
                let content = |key| Content::new(record.number(key).unwrap_or(0), has_outline);
                channels = Channels(["blueChnl", "greenChnl", "redChnl", "alphaChnl"].map(content));
            }
            "page" => {
                let name = record.value("file").unwrap_or_default().replace("&amp;", "&");
                let page = Page::new(reading.page(path, &name, among)?, reading)?;
                pages.insert(record.number("id")?, page);
            }
            "chars" => stated = record.value("count").and_then(|it| it.parse().ok()).unwrap_or(0),
            "char" => {
                glyphs.extend(record.glyph(charset)?);
                listed += 1;
            }
            "kerning" => {
                let pair =
                    record.character("first", charset)?.zip(record.character("second", charset)?);
                let amount = record.number("amount")?;
                kernings.extend(pair.map(|pair| (<[char; 2]>::from(pair), amount)));
            }
            "/font" => is_closed = true,
            _ => {}
        }
    }
    // Some programs state one too many.
    if !is_closed || listed + 1 < stated {
        return Err(Error::cut_off());
    }

    let (mut font, parts) = BitmapFont::lay_out(glyphs, height.max(0) as u32, reading)?;
    reading.budget.hold(font.coverage.size().area())?;
    let mut colors = surface::<Rgba8888>(font.coverage.size())?;
    for (to, Source { line, page, part, chnl }) in parts.into_iter().filter(|it| !it.0.is_empty()) {
        let page = pages
            .get(&page)
            .ok_or_else(|| on_line(line, format_args!("there is no page {page}")))?;
        if part.intersect(page.colors.visible()) != part {
            let size = page.colors.size();
            return Err(on_line(line, format_args!("the glyph lies outside its {size} picture")));
        }
        for at in part.rows().flat_map(|y| part.columns().map(move |x| Point::new(x, y))) {
            let (color, coverage) =
                channels.read(page.colors.get(at).unwrap_or_default(), chnl, page.has_alpha);
            let at = at - part.origin() + to.origin();
            colors.set(at, color);
            font.coverage.set_pixel(at, coverage);
        }
    }
    (font.colors, font.kernings) = (Some(colors), kernings.into_iter().collect());
    Ok(font)
}

struct Page {
    colors: Surface<Rgba8888>,
    has_alpha: bool,
}

impl Page {
    fn new(picture: Rc<Picture>, reading: &mut Reading) -> Result<Self> {
        reading.count(picture.size().area())?;
        let colors: Surface<Rgba8888> = to_color(&*picture, Dither::None)?;
        let has_alpha = colors.bytes().as_chunks::<4>().0.iter().any(|&[.., alpha]| alpha < 255);
        Ok(Self { colors, has_alpha })
    }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    let starts: &[char] = if is_xml(text) { &['<'] } else { &['\n', '\r'] };
    let (mut line, mut is_comment) = (1, false);
    text.split_inclusive(starts).filter_map(move |piece| {
        let (trimmed, start) = (piece.trim(), line);
        line += piece.matches('\n').count();
        let was_comment = is_comment || trimmed.starts_with("!--");
        is_comment = was_comment && !trimmed.contains("-->");
        let (tag, fields) =
            trimmed.split_once([' ', '\t', '\n', '\r', '>']).unwrap_or((trimmed, ""));
        (!was_comment).then_some(Record { line: start, tag, fields })
    })
}

impl<'a> Record<'a> {
    fn value(&self, key: &str) -> Option<&'a str> {
        let fields = self.fields;
        let starts_word =
            |&(at, _): &(usize, _)| !fields[..at].ends_with(|c: char| !c.is_whitespace());
        let mut places = fields.match_indices(key).filter(starts_word);
        let rest =
            places.find_map(|(at, _)| fields[at + key.len()..].trim_start().strip_prefix('='))?;
        match rest.trim_start().split_at_checked(1)? {
            (quote @ ("\"" | "'"), rest) => rest.split_once(quote).map(|(value, _)| value),
            _ => rest.split_whitespace().next(),
        }
    }

    /// Some programs write fractions.
    fn number(&self, key: &str) -> Result<i32> {
        let number = self.value(key).and_then(|value| value.trim().parse::<f64>().ok());
        let limit =
            if matches!(key, "id" | "first" | "second") { u32::MAX.into() } else { 32_767.0 };
        let number =
            number.filter(|number| number.abs() <= limit).map(|number| number.round() as i32);
        number.ok_or_else(|| {
            on_line(self.line, format_args!("{} needs a number for {key}", self.tag))
        })
    }

    fn charset(&self) -> Result<Charset> {
        // Many programs write `unicode=0` with no set, and some not even the quotes of an empty one.
        let name = self
            .value("charset")
            .filter(|name| self.number("unicode") == Ok(0) && !name.contains('='));
        let name = name.unwrap_or_default();
        Charset::of_windows(name)
            .ok_or_else(|| Error::unsupported(format!("BMFont in the character set {name:.40}")))
    }

    fn character(&self, key: &str, charset: Charset) -> Result<Option<char>> {
        Ok(charset.character(self.number(key)? as u32))
    }

    fn glyph(&self, charset: Charset) -> Result<Option<(Glyph, Source)>> {
        let side = |key| Ok::<_, Error>(self.number(key)?.max(0) as u32);
        let part = Rect::new(self.number("x")?, self.number("y")?, side("width")?, side("height")?);
        let bearing = Point::new(self.number("xoffset")?, self.number("yoffset")?);
        let (page, chnl) = (self.number("page").unwrap_or(0), self.number("chnl").unwrap_or(0));
        let (source, advance) =
            (Source { line: self.line, page, part, chnl }, self.number("xadvance")?);
        Ok(self
            .character("id", charset)?
            .map(|it| (Glyph::new(it, part.size().into(), bearing, advance), source)))
    }
}
