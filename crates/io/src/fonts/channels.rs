//! What the channels of a `BMFont`'s pictures hold: a glyph, its outline, or both.

use rasterbob_core::Color;

/// A value of `redChnl` and its like.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    Glyph,
    Outline,
    /// The lower half of the levels is the outline's edge, and the upper half the glyph's.
    Both,
    Constant,
}

impl Content {
    /// In a font that has no outline, a channel for one holds the glyph.
    pub(super) fn new(code: i32, has_outline: bool) -> Self {
        match code {
            1 if has_outline => Self::Outline,
            2 if has_outline => Self::Both,
            3 | 4 => Self::Constant,
            _ => Self::Glyph,
        }
    }

    fn glyph(self, level: u8) -> Option<u8> {
        match self {
            Self::Glyph => Some(level),
            Self::Both => Some(level.saturating_sub(255 - level)),
            Self::Outline | Self::Constant => None,
        }
    }

    /// A white glyph in a black outline, and the glyph's coverage.
    fn alone(self, level: u8) -> (Color, u8) {
        match self.glyph(level).filter(|_| self == Self::Both) {
            Some(glyph) => (Color::rgba(glyph, glyph, glyph, level.saturating_mul(2)), glyph),
            None => (Color::WHITE.with_alpha(level), level),
        }
    }
}

/// Those of blue, green, red and alpha, which is the order of `chnl`'s bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Channels(pub(super) [Content; 4]);

impl Channels {
    /// A pixel's colour, and the glyph's coverage there. If `chnl` has just one bit, that channel
    /// holds the glyph.
    pub(super) fn read(self, color: Color, chnl: i32, has_alpha: bool) -> (Color, u8) {
        let (Self(contents @ [.., alpha]), Color { r, g, b, a }) = (self, color);
        let brightest =
            contents.iter().zip([b, g, r]).filter_map(|(it, level)| it.glyph(level)).max();
        match (chnl, alpha) {
            (1 | 2 | 4, _) => {
                let channel = chnl.trailing_zeros() as usize;
                contents[channel].alone([b, g, r][channel])
            }
            _ if !has_alpha => Content::Glyph.alone(brightest.unwrap_or(r.max(g).max(b))),
            (8, _) | (_, Content::Both) => alpha.alone(a),
            (_, Content::Outline) => (color, brightest.map_or(a, |glyph| glyph.min(a))),
            _ => (color, a),
        }
    }
}
