//! Rasterizing some characters once, as the glyphs and kerning of a bitmap font.

use harfrust::{Direction, Feature, Tag};
use rasterbob_core::{Glyph, Kerning, Packing, Point, Rect};
use skrifa::{HintOptions, RasterTarget, ScalerFont};
use unicode_bidi::{BidiClass, bidi_class};

use crate::face::GlyphKey;
use crate::masks::Mask;
use crate::outlines::{Outline, REACH};
use crate::shaper::{Shaper, ShaperFonts};
use crate::style::floor;
use crate::{Error, OutlineFont};

/// Every pair of so many characters is tried for kerning.
const MOST_KERNED: usize = 512;
const LARGEST: f32 = 1024.0;
/// A small file can give a million characters one vast glyph, so their pixels and segments are counted.
const MOST_PIXELS: u64 = 1 << 26;

/// The bits that a pixel of a baked font takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GlyphDepth {
    /// On or off. Such glyphs are hinted, so that their stems are even.
    OneBit,
    /// Four levels.
    TwoBits,
    /// Sixteen levels.
    FourBits,
    /// All levels.
    EightBits,
}

impl GlyphDepth {
    /// How pixels of less than a byte are stored.
    pub const fn packing(self) -> Option<Packing> {
        match self {
            Self::OneBit => Some(Packing::ONE_BIT),
            Self::TwoBits => Some(Packing::TWO_BITS),
            Self::FourBits => Some(Packing::FOUR_BITS),
            Self::EightBits => None,
        }
    }

    /// The nearest coverage that so many bits hold.
    fn round(self, coverage: u8) -> u8 {
        let step = self.packing().map_or(1, |it| 255 / ((1 << it.bits_per_pixel()) - 1));
        ((u32::from(coverage) + step / 2) / step * step) as u8
    }
}

/// What rasterbob-io makes a bitmap font of.
#[doc(hidden)]
#[derive(Debug)]
pub struct Baked {
    /// Each with its rows of coverage.
    pub glyphs: Vec<(Glyph, Vec<u8>)>,
    pub kernings: Vec<Kerning>,
    pub height: u32,
    pub line_height: u32,
}

impl OutlineFont {
    /// The characters that its own face has, in order.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let mapped = self.faces[0].font.charmap().unicodes().filter(|(_, id)| id.to_u32() > 0);
        // A damaged map may repeat itself.
        mapped.take(1 << 21).filter_map(|(code, _)| char::from_u32(code))
    }

    /// Characters that need no glyph, such as a line feed, are left out.
    #[doc(hidden)]
    pub fn bake(&self, size: f32, characters: &[char], depth: GlyphDepth) -> Result<Baked, Error> {
        if !(size > 0.0 && size <= LARGEST) {
            let cause = format!("a font is baked at up to {LARGEST} pixels, and not at {size}");
            return Err(Error::Unsupported(cause));
        }
        let (style, fonts) = (self.size(size).style, &mut ShaperFonts::new(&self.faces));
        let mut characters =
            Vec::from_iter(characters.iter().copied().filter(|it| !it.is_control()));
        characters.extend(fonts.find(' ').map(|_| ' '));
        characters.sort_unstable();
        characters.dedup();

        let scalers = Vec::from_iter(self.faces.iter().map(|face| match depth {
            GlyphDepth::OneBit => {
                let options = HintOptions::auto_fallback().with_target(RasterTarget::Mono);
                Some(ScalerFont::hinted(face.font.clone(), size, options))
                    .filter(|scaler| scaler.hinting_error().is_none())
            }
            _ => None,
        }));
        let (mut glyphs, mut kerned, mut pixels) = (Vec::new(), Vec::new(), 0);
        for character in characters {
            let key = fonts.find(character).ok_or_else(|| {
                let code = u32::from(character);
                Error::Missing(format!("the font has no glyph for {character:?} (U+{code:04X})"))
            })?;
            let face = &self.faces[usize::from(key.face)];
            let mut advance = fonts.advance(key) * size;
            let outline = match &scalers[usize::from(key.face)] {
                Some(hinted) => {
                    advance = Outline::advance(hinted, key.id).unwrap_or(advance);
                    Outline::new(hinted, key.id, 1.0, REACH * size)
                }
                None => Outline::new(&face.scaler, key.id, face.unit() * size, REACH * size),
            };
            pixels += Mask::bounds(&outline, [0.0; 2], 1.0, 0.0).size().area()
                + outline.path.segments().len() as u64;
            if pixels > MOST_PIXELS {
                let cause = format!("the glyphs have over {} megapixels in all", MOST_PIXELS >> 20);
                return Err(Error::Unsupported(cause));
            }
            let (rect, coverage) = trimmed(&Mask::new(&outline, Point::ZERO, 1.0, 0.0), depth);
            let (bearing, advance) = (rect.origin() + Point::new(0, style.ascent), round(advance));
            glyphs.push((Glyph::new(character, rect.size().into(), bearing, advance), coverage));
            let is_forward = !matches!(bidi_class(character), BidiClass::R | BidiClass::AL);
            if is_forward && advance > 0 && character < '\u{2e80}' && kerned.len() < MOST_KERNED {
                kerned.push((character, key));
            }
        }
        let height = style.ascent.saturating_add(style.descent) as u32;
        Ok(Baked {
            glyphs,
            kernings: kernings(fonts, &kerned, size),
            height,
            line_height: style.line_height,
        })
    }
}

fn round(pixels: f32) -> i32 {
    floor(f64::from(pixels) + 0.5)
}

/// A mask at a depth, without its blank border.
fn trimmed(mask: &Mask, depth: GlyphDepth) -> (Rect, Vec<u8>) {
    let level = |at: Point| {
        let at = at - mask.rect.origin();
        depth.round(mask.coverage[at.y as usize * mask.pitch() + at.x as usize])
    };
    let points =
        |rect: Rect| rect.rows().flat_map(move |y| rect.columns().map(move |x| Point::new(x, y)));
    let inked = points(mask.rect).filter(|&at| level(at) > 0).map(|at| Rect::new(at.x, at.y, 1, 1));
    let rect = inked.fold(Rect::default(), Rect::union);
    (rect, points(rect).map(level).collect())
}

/// Shapes each character before every other, and notes the pairs that moved by a pixel or more.
fn kernings(
    fonts: &mut ShaperFonts<'_>,
    characters: &[(char, GlyphKey)],
    size: f32,
) -> Vec<Kerning> {
    let off = [b"liga", b"clig", b"calt"].map(|tag| Feature::new(Tag::new(tag), 0, ..));
    let (mut shaper, mut shaped, mut kernings) =
        (Shaper::with_features(off.into()), Vec::new(), Vec::new());
    for &(first, key) in characters {
        let text = String::from_iter(characters.iter().flat_map(|&(second, _)| [first, second]));
        let plain = fonts.advance(key);
        shaped.clear();
        shaper.shape(fonts, &text, Direction::LeftToRight, &mut shaped);
        let mut start = 0;
        for &(second, _) in characters {
            let clusters = [start, start + first.len_utf8() as u32];
            start = clusters[1] + second.len_utf8() as u32;
            let place = shaped.partition_point(|glyph| glyph.cluster < clusters[0]);
            if let [left, right, ..] = &shaped[place..]
                && [left.cluster, right.cluster] == clusters
            {
                let moved = round((left.advance - left.offset.x + right.offset.x - plain) * size);
                kernings.extend((moved != 0).then_some(([first, second], moved)));
            }
        }
    }
    kernings
}
