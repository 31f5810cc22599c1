//! The colour that callers name.

#![allow(unsafe_code, reason = "`Color` is `Pod`")]

use core::fmt;
use core::str::FromStr;

use super::premultiplied::scale;
use crate::Error;

/// An sRGB colour with straight alpha: 255 is opaque. It prints as hex.
///
/// ```
/// # use rasterbob_core::Color;
/// assert_eq!("Chocolate".parse(), Ok(Color::rgb(210, 105, 30)));
/// assert_eq!("#D2691E80".parse(), Ok(Color::hex(0xd2691e).with_alpha(128)));
/// assert!("chocolat".parse::<Color>().is_err());
/// assert!("hsl(25 75% 47%)".parse::<Color>().is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Full red.
    pub const RED: Self = Self::hex(0xff0000);
    /// Full green, which CSS calls lime.
    pub const LIME: Self = Self::hex(0x00ff00);
    /// Full blue.
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// Full red and blue, the customary colour key.
    pub const MAGENTA: Self = Self::hex(0xff00ff);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with alpha.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// An opaque colour from VGA values, 0 to 63. Like the hardware, it ignores the top two bits.
    pub const fn from_vga([r, g, b]: [u8; 3]) -> Self {
        const fn widen(value: u8) -> u8 {
            value << 2 | (value & 63) >> 4
        }
        Self::rgb(widen(r), widen(g), widen(b))
    }

    /// Red, green and blue as VGA values, 0 to 63.
    pub const fn to_vga(self) -> [u8; 3] {
        [self.r >> 2, self.g >> 2, self.b >> 2]
    }

    /// The same colour with another alpha.
    #[inline]
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Each channel times the other's, as 255ths.
    #[inline]
    #[must_use]
    pub const fn multiply(self, other: Self) -> Self {
        let Self { r, g, b, a } = self;
        Self::rgba(scale(r, other.r), scale(g, other.g), scale(b, other.b), scale(a, other.a))
    }

    /// The colour `amount` 255ths of the way to `other`, alpha included.
    #[must_use]
    pub const fn mix(self, other: Self, amount: u8) -> Self {
        const fn mix(from: u8, to: u8, amount: u8) -> u8 {
            scale(to, amount) + scale(from, 255 - amount)
        }
        Self {
            r: mix(self.r, other.r, amount),
            g: mix(self.g, other.g, amount),
            b: mix(self.b, other.b, amount),
            a: mix(self.a, other.a, amount),
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Reads a CSS colour in any letter case: a name, or hex with 3, 4, 6 or 8 digits after a `#`.
    fn from_str(text: &str) -> Result<Self, Error> {
        // CSS's functions go through floating point that another crate may change.
        let parsed = color::parse_color(text).ok().filter(|_| !text.contains('('));
        let parsed = parsed.ok_or(Error::UnknownColor)?;
        Ok(parsed.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array().into())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

// SAFETY: it is four `u8`s in C layout, and any bits are valid.
unsafe impl bytemuck::Zeroable for Color {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Color {}
