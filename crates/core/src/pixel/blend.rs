//! The arithmetic of blending, one pixel at a time. Every kernel gives these same results.

use super::Color;

/// How drawn colours meet those already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Source-over: alpha 255 gives the source, and alpha 0 leaves the target.
    #[default]
    Over,
    /// Stores the source, transparent and keyed pixels too. A target without alpha drops the alpha.
    Replace,
    /// Adds the source, weighed by its alpha, and stops at 255.
    Add,
}

/// `value * factor / 255`, to the nearest.
#[inline]
pub(crate) const fn scale(value: u8, factor: u8) -> u8 {
    let product = value as u16 * factor as u16 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Red, green and blue, each already multiplied by the alpha that follows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Premultiplied(pub(crate) [u8; 4]);

impl Premultiplied {
    pub(crate) const WHITE: Self = Self([255; 4]);

    #[inline]
    pub(crate) const fn new(Color { r, g, b, a }: Color) -> Self {
        Self([scale(r, a), scale(g, a), scale(b, a), a])
    }

    #[inline]
    pub(crate) const fn to_color(self) -> Color {
        const fn unscale(value: u8, alpha: u8) -> u8 {
            if value >= alpha {
                return 255;
            }
            ((value as u16 * 255 + alpha as u16 / 2) / alpha as u16) as u8
        }
        match self.0 {
            [.., 0] => Color::TRANSPARENT,
            [r, g, b, 255] => Color::rgb(r, g, b),
            [r, g, b, a] => Color::rgba(unscale(r, a), unscale(g, a), unscale(b, a), a),
        }
    }

    #[inline]
    pub(crate) const fn alpha(self) -> u8 {
        self.0[3]
    }

    #[inline]
    pub(crate) fn modulate(self, tint: Self) -> Self {
        Self([0, 1, 2, 3].map(|channel| scale(self.0[channel], tint.0[channel])))
    }

    /// This colour added to what `kept` 255ths leave of `below`.
    #[inline]
    pub(crate) fn add_to(self, below: Self, kept: u8) -> Self {
        Self([0, 1, 2, 3].map(|c| self.0[c].saturating_add(scale(below.0[c], kept))))
    }
}
