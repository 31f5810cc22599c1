//! Arithmetic on one premultiplied colour, with exact division by 255.

use super::blend::Colors;
use crate::Color;
use crate::few::Few;

/// `value * factor / 255`, to the nearest.
#[inline]
pub(crate) const fn scale(value: u8, factor: u8) -> u8 {
    let product = value as u16 * factor as u16 + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// The first and third bytes of a word, which share each operation (SWAR).
pub(crate) const PAIR: u32 = 0x00ff_00ff;

/// [`scale`] for a pair.
#[inline(always)]
pub(crate) const fn scale_pair(pair: u32, factor: u32) -> u32 {
    let products = pair * factor + 0x0080_0080;
    (products + (products >> 8 & PAIR)) >> 8 & PAIR
}

/// A pair of sums of bytes, each at most 255.
#[inline(always)]
pub(crate) const fn saturate_pair(sums: u32) -> u32 {
    (sums | (0x0100_0100 - (sums >> 8 & 0x0001_0001))) & PAIR
}

#[inline]
const fn scale_all(values: [u8; 4], factor: u8) -> [u8; 4] {
    let (values, factor) = (u32::from_le_bytes(values), factor as u32);
    (scale_pair(values & PAIR, factor) | scale_pair(values >> 8 & PAIR, factor) << 8).to_le_bytes()
}

/// Three channels, each already multiplied by the alpha that follows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Premultiplied(pub(crate) [u8; 4]);

impl Premultiplied {
    #[inline]
    pub(crate) const fn new(Color { r, g, b, a }: Color) -> Self {
        Self(scale_all([r, g, b, 255], a))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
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
}

impl Colors for Premultiplied {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn plus(self, other: Self) -> Self {
        let [a, b] = [self.0, other.0].mapped(u32::from_le_bytes);
        let sum = |shift: u32| saturate_pair((a >> shift & PAIR) + (b >> shift & PAIR)) << shift;
        Self((sum(0) | sum(8)).to_le_bytes())
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        self.inverted().plus(other).inverted()
    }

    #[inline]
    fn min(self, other: Self) -> Self {
        self.minus(self.minus(other))
    }

    #[inline]
    fn alphas(self) -> Self {
        Self([self.alpha(); 4])
    }

    #[inline]
    fn opaque(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], 255])
    }

    #[inline]
    fn ones(self) -> Self {
        Self([1; 4])
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn times(self, other: Self) -> Self {
        Self([0, 1, 2, 3].mapped(|channel| scale(self.0[channel], other.0[channel])))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn times_alpha(self, other: Self) -> Self {
        Self(scale_all(self.0, other.alpha()))
    }

    #[inline]
    fn inverted(self) -> Self {
        Self((!u32::from_le_bytes(self.0)).to_le_bytes())
    }
}
