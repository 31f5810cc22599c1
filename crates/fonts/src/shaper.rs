//! Shaping: splitting text of one direction into items of one script and face, for harfrust.

use std::ops::Range;

use harfrust::unicode::{self, Decomposed};
use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, shape};
use rasterbob_core::Vec2;

use crate::face::{Face, GlyphKey};
use crate::outlines::REACH;

/// A glyph as harfrust placed it. Lengths are in ems, with y down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapedGlyph {
    pub(crate) key: GlyphKey,
    /// The first byte of the characters that it shows.
    pub(crate) cluster: u32,
    pub(crate) advance: f32,
    pub(crate) offset: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
struct Item {
    face: u16,
    /// `None` if all its characters are common to several scripts.
    script: Option<Script>,
}

/// What shaping keeps from call to call.
#[derive(Default)]
pub(crate) struct Shaper {
    buffer: Buffer,
    plans: Vec<(Item, Direction, ShapePlan)>,
    items: Vec<(Item, Range<usize>)>,
    /// What is turned on or off, beside each script's defaults.
    features: Vec<Feature>,
}

/// Faces, each made ready for shaping when it is first needed.
pub(crate) struct ShaperFonts<'a> {
    pub(crate) faces: &'a [Face],
    ready: Vec<ShaperFont<'a, 'a>>,
}

impl<'a> ShaperFonts<'a> {
    pub(crate) fn new(faces: &'a [Face]) -> Self {
        Self { faces, ready: Vec::new() }
    }

    fn get(&mut self, face: u16) -> &ShaperFont<'a, 'a> {
        let unready = self.faces.iter().take(usize::from(face) + 1).skip(self.ready.len());
        self.ready.extend(unready.map(|face| ShaperFont::new(&face.font)));
        &self.ready[usize::from(face)]
    }

    /// In ems, before any shaping.
    pub(crate) fn advance(&mut self, GlyphKey { face, id }: GlyphKey) -> f32 {
        self.get(face).glyph_h_advance(id.into()) as f32 * self.faces[usize::from(face)].unit()
    }

    /// The first face that has a character, and its glyph there.
    pub(crate) fn find(&mut self, character: char) -> Option<GlyphKey> {
        (0..self.faces.len() as u16).find_map(|face| {
            let id = self.get(face).nominal_glyph(character.into())?.to_u32() as u16;
            (id > 0).then_some(GlyphKey { face, id })
        })
    }

    /// The first face that can show a letter with its marks, or else the letter alone.
    fn face_for(&mut self, cluster: &str) -> u16 {
        if self.faces.len() == 1 {
            return 0;
        }
        let whole = (0..self.faces.len() as u16).find(|&face| shows(self.get(face), cluster));
        whole.or_else(|| Some(self.find(cluster.chars().next()?)?.face)).unwrap_or(0)
    }
}

/// Whether a font has each character, as it is, composed or decomposed.
fn shows(font: &ShaperFont<'_, '_>, cluster: &str) -> bool {
    fn has(font: &ShaperFont<'_, '_>, code: u32) -> bool {
        font.nominal_glyph(code).is_some_and(|glyph| glyph.to_u32() > 0)
            || match unicode::decompose(code) {
                Some(Decomposed::Singleton(same)) => has(font, same),
                Some(Decomposed::Pair(letter, mark)) => has(font, letter) && has(font, mark),
                None => false,
            }
    }
    let mut codes = cluster.chars().filter(|&it| !is_format(it)).map(u32::from);
    let Some(mut letter) = codes.next() else { return true };
    let has_marks = codes.all(|mark| match unicode::compose(letter, mark) {
        Some(composed) if has(font, composed) => {
            letter = composed;
            true
        }
        _ => has(font, mark),
    });
    has_marks && has(font, letter)
}

/// Joiners, direction marks, variation selectors and their like, which need no glyph.
fn is_format(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
        || matches!(character, '\u{e0000}'..='\u{e0fff}')
}

/// Whether a character stays with the one before it.
fn extends(character: char) -> bool {
    !character.is_ascii()
        && (is_format(character)
            || unicode::combining_class(character.into()) > 0
            || unicode::script(character.into()) == Script::INHERITED)
}

impl Shaper {
    pub(crate) fn with_features(features: Vec<Feature>) -> Self {
        Self { features, ..Self::default() }
    }

    /// Adds a text's glyphs, from left to right.
    pub(crate) fn shape(
        &mut self,
        fonts: &mut ShaperFonts<'_>,
        text: &str,
        direction: Direction,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        self.itemize(fonts, text);
        if direction == Direction::RightToLeft {
            self.items.reverse();
        }
        let Self { buffer, plans, items, features } = self;
        for (item, bytes) in items.drain(..) {
            let (unit, font) = (fonts.faces[usize::from(item.face)].unit(), fonts.get(item.face));
            let known = plans.iter().position(|plan| (plan.0, plan.1) == (item, direction));
            let plan = known.unwrap_or_else(|| {
                let plan = ShapePlan::new(font, direction, item.script, None, features);
                plans.push((item, direction, plan));
                plans.len() - 1
            });
            buffer.clear();
            for (at, character) in text[bytes.clone()].char_indices() {
                if !character.is_control() {
                    buffer.push(character.into(), (bytes.start + at) as u32);
                }
            }
            buffer.set_pre_context(&text[..bytes.start]);
            buffer.set_post_context(&text[bytes.end..]);
            buffer.set_direction(direction);
            buffer.set_script(item.script);
            let options = ShapeOptions::new().plan(Some(&plans[plan].2)).features(features);
            if buffer.is_empty() || shape(font, buffer, options).is_err() {
                continue;
            }
            let placed = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
            glyphs.extend(placed.map(|(info, place)| ShapedGlyph {
                key: GlyphKey { face: item.face, id: info.glyph_id as u16 },
                cluster: info.cluster,
                advance: place.x_advance as f32 * unit,
                offset: Vec2::new(
                    place.x_offset as f32 * unit,
                    (place.y_offset as f32 * -unit).clamp(-REACH, REACH),
                ),
            }));
        }
    }

    fn itemize(&mut self, fonts: &mut ShaperFonts<'_>, text: &str) {
        let mut characters = text.char_indices().peekable();
        while let Some((start, letter)) = characters.next() {
            while characters.next_if(|&(_, next)| extends(next)).is_some() {}
            let end = characters.peek().map_or(text.len(), |&(at, _)| at);
            let script = match letter {
                'A'..='Z' | 'a'..='z' => Some(Script::LATIN),
                _ if letter.is_ascii() => None,
                _ => Some(unicode::script(letter.into())).filter(|it| {
                    ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(it)
                }),
            };
            let face = fonts.face_for(&text[start..end]);
            match self.items.last_mut() {
                Some((last, bytes))
                    if last.face == face && last.script.or(script) == script.or(last.script) =>
                {
                    (last.script, bytes.end) = (last.script.or(script), end);
                }
                _ => self.items.push((Item { face, script }, start..end)),
            }
        }
    }
}
