//! Shaped words, which are kept for every size.
//!
//! A word is shaped with the space on each side of it, so kerning with spaces is not lost. The space
//! before it belongs to the last word, and adds only what this one changes in it.

use harfrust::Direction;
use rasterbob_core::Vec2;

use crate::cache::{Cache, Weigh};
use crate::face::GlyphKey;
use crate::outlines::{Extent, Outlines};
use crate::shaper::{ShapedGlyph, Shaper, ShaperFonts};

/// Lengths are in ems, from the pen on the baseline at its left.
pub(crate) struct Word {
    /// Those that have ink, and their places.
    pub(crate) glyphs: Box<[(GlyphKey, Vec2)]>,
    /// The first byte of each glyph's characters, and its advance.
    pub(crate) advances: Box<[(u32, f32)]>,
    pub(crate) advance: f32,
    pub(crate) extent: Extent,
}

impl Weigh for Word {
    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.glyphs) + size_of_val(&*self.advances)
    }
}

pub(crate) struct Words {
    cache: Cache<Vec<u8>, Word>,
    shaper: Shaper,
    key: Vec<u8>,
    shaped: Vec<ShapedGlyph>,
}

impl Words {
    pub(crate) fn new(limit: usize) -> Self {
        let (cache, shaper) = (Cache::new(limit), Shaper::default());
        Self { cache, shaper, key: Vec::new(), shaped: Vec::new() }
    }

    /// Gives `each` the words of a text from left to right, with the byte that each starts at.
    #[inline]
    pub(crate) fn for_each(
        &mut self,
        (fonts, outlines): (&mut ShaperFonts<'_>, &mut Outlines),
        text: &str,
        direction: Direction,
        mut each: impl FnMut(usize, &Word),
    ) {
        let (Self { cache, shaper, key, shaped }, bytes) = (self, text.as_bytes());
        let mut rest = 0..text.len();
        while !rest.is_empty() {
            let (start, end);
            if direction == Direction::LeftToRight {
                let space = bytes[rest.clone()].iter().position(|&byte| byte == b' ');
                (start, end) = (rest.start, space.map_or(rest.end, |at| rest.start + at + 1));
                rest.start = end;
            } else {
                let space = bytes[..rest.end - 1].iter().rposition(|&byte| byte == b' ');
                (start, end) = (space.map_or(0, |at| at + 1), rest.end);
                rest.end = start;
            }
            let start = start.saturating_sub(1);
            let mut name = &bytes[start..end];
            if direction == Direction::RightToLeft {
                // No UTF-8 has this byte.
                key.clear();
                key.extend(name.iter().chain(&[0xff]));
                name = key;
            }
            let make = || {
                shaped.clear();
                shaper.shape(fonts, &text[start..end], direction, shaped);
                Word::new(&text[start..end], direction, shaped, fonts, outlines)
            };
            cache.with(name, make, |word| each(start, word));
        }
    }

    /// Frees what a very long word left.
    pub(crate) fn trim(&mut self, most: usize) {
        if self.shaped.capacity() > most {
            (self.shaper, self.key, self.shaped) = Default::default();
        }
    }
}

impl Word {
    #[inline(never)]
    fn new(
        text: &str,
        direction: Direction,
        shaped: &mut [ShapedGlyph],
        fonts: &mut ShaperFonts<'_>,
        outlines: &mut Outlines,
    ) -> Self {
        let is_led = text.len() > 1 && text.starts_with(' ');
        let lead = match direction {
            Direction::LeftToRight => shaped.first_mut(),
            _ => shaped.last_mut(),
        };
        let mut space = None;
        if let Some(lead) = lead.filter(|_| is_led) {
            let key = fonts.find(' ').unwrap_or(GlyphKey { face: 0, id: 0 });
            lead.advance -= fonts.advance(key);
            space = Some(key);
        }
        let (mut glyphs, mut pen, mut extent) =
            (Vec::with_capacity(shaped.len()), 0.0, Extent::EMPTY);
        for glyph in &*shaped {
            let at = Vec2::new(pen as f32 + glyph.offset.x, glyph.offset.y);
            pen += f64::from(glyph.advance);
            if glyph.cluster == 0 && Some(glyph.key) == space {
                continue;
            }
            let own = outlines.with(fonts.faces, glyph.key, |outline| outline.extent);
            if !own.is_empty() {
                extent.add(own, at);
                glyphs.push((glyph.key, at));
            }
        }
        let advances = shaped.iter().map(|glyph| (glyph.cluster, glyph.advance)).collect();
        Self { glyphs: glyphs.into(), advances, advance: pen as f32, extent }
    }
}
