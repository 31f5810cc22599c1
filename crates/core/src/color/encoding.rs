//! What the bits of each pixel format mean.

use super::premultiplied::Premultiplied;
use crate::Color;

/// A pixel format, as a value. Each also has a type of the same name, such as [`Rgb565`](crate::Rgb565).
///
/// Names list the bytes in memory, except those of words: the 16-bit formats and `Xrgb8888`.
/// Padding bits are ignored when read. They are written as 0, except in `Rgbx8888`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelFormat {
    /// A byte that picks an entry of a palette.
    Indexed8,
    /// A byte of coverage, for glyphs and masks. It reads as white with that alpha.
    Coverage8,
    /// A word `rrrrrggg_gggbbbbb`.
    Rgb565,
    /// `Rgb565` with its high byte first, as SPI displays take it.
    Rgb565Swapped,
    /// A word `0rrrrrgg_gggbbbbb`.
    Rgb555,
    /// A word `0bbbbbgg_gggrrrrr`.
    Bgr555,
    /// Three bytes: red, green, blue.
    Rgb888,
    /// Bytes red, green, blue and straight alpha, as files and the `image` crate have them.
    Rgba8888,
    /// Bytes red, green, blue and alpha, premultiplied, as tiny-skia has them.
    PremulRgba8888,
    /// Bytes blue, green, red and alpha, premultiplied, as Cairo has them.
    PremulBgra8888,
    /// Bytes red, green, blue and 255, as the `pixels` crate takes them.
    Rgbx8888,
    /// A word `0x00RRGGBB`, as softbuffer and minifb take it.
    Xrgb8888,
    /// Bytes blue, green, red and straight alpha: the word `0xAARRGGBB` of SDL and LVGL.
    Bgra8888,
    /// Three bytes: blue, green, red.
    Bgr888,
    /// A word `bbbbbggg_gggrrrrr`.
    Bgr565,
    /// A word `arrrrrgg_gggbbbbb`, with straight alpha.
    Argb1555,
    /// A word `aaaarrrr_ggggbbbb`, with straight alpha.
    Argb4444,
    /// A byte of grey. A colour is stored as `(77 r + 150 g + 29 b) / 256`, to the nearest.
    Gray8,
    /// Bytes straight alpha, blue, green and red: the word `0xRRGGBBAA`, which SDL calls `RGBA8888`.
    Abgr8888,
}

/// How a pixel divides into channels, from its lowest bits up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channels {
    OneByte,
    Gray,
    Bits4444,
    Bits1555,
    Bits555,
    Bits565,
    Bits565Swapped,
    ThreeBytes,
    FourBytes,
    /// Four bytes, of which alpha is the lowest.
    AlphaFirst,
}

/// The 256ths of red, green and blue in a grey.
pub(crate) const LUMA: [u16; 3] = [77, 150, 29];

impl Channels {
    /// The bits of each colour channel.
    #[inline(always)]
    pub(crate) const fn field_bits(self) -> [u32; 3] {
        match self {
            Self::Bits4444 => [4; 3],
            Self::Bits1555 | Self::Bits555 => [5; 3],
            Self::Bits565 | Self::Bits565Swapped => [5, 6, 5],
            Self::OneByte | Self::Gray | Self::ThreeBytes | Self::FourBytes | Self::AlphaFirst => {
                [8; 3]
            }
        }
    }

    /// The bits of each channel, with alpha last. Alpha counts as 8 unless it has enough levels to
    /// dither.
    #[inline(always)]
    pub(crate) const fn dithered_bits(self) -> [u32; 4] {
        let [low, middle, high] = self.field_bits();
        [low, middle, high, if matches!(self, Self::Bits4444) { 4 } else { 8 }]
    }

    /// A pixel's channels as bytes, from the lowest. The last means nothing where there is no alpha.
    #[inline]
    pub(crate) const fn unpack(self, bits: u32) -> [u8; 4] {
        const fn widen(field: u32, width: u32) -> u8 {
            let top = (field << (8 - width)) as u8;
            top | top >> width
        }
        let is_swapped = matches!(self, Self::Bits565Swapped);
        let bits = if is_swapped { (bits as u16).swap_bytes() as u32 } else { bits };
        match self {
            Self::OneByte | Self::Gray => [bits as u8; 4],
            Self::Bits4444 => {
                [widen(bits, 4), widen(bits >> 4, 4), widen(bits >> 8, 4), widen(bits >> 12, 4)]
            }
            Self::Bits1555 | Self::Bits555 => {
                let alpha = (bits as i16 >> 15) as u8;
                [widen(bits, 5), widen(bits >> 5, 5), widen(bits >> 10, 5), alpha]
            }
            Self::Bits565 | Self::Bits565Swapped => {
                [widen(bits, 5), widen(bits >> 5, 6), widen(bits >> 11, 5), 0]
            }
            Self::ThreeBytes | Self::FourBytes => bits.to_le_bytes(),
            Self::AlphaFirst => bits.rotate_right(8).to_le_bytes(),
        }
    }

    /// The reverse of `unpack`, truncating what does not fit.
    #[inline]
    pub(crate) const fn pack(self, channels @ [low, middle, high, alpha]: [u8; 4]) -> u32 {
        let (low, middle, high) = (low as u32, middle as u32, high as u32);
        let bits555 = low >> 3 | middle >> 3 << 5 | high >> 3 << 10;
        let bits565 = low >> 3 | middle >> 2 << 5 | high >> 3 << 11;
        match self {
            Self::OneByte => alpha as u32,
            Self::Gray => {
                (low * LUMA[0] as u32 + middle * LUMA[1] as u32 + high * LUMA[2] as u32 + 128) >> 8
            }
            Self::Bits4444 => {
                low >> 4 | middle >> 4 << 4 | high >> 4 << 8 | (alpha as u32) >> 4 << 12
            }
            Self::Bits1555 => bits555 | (alpha as u32) >> 7 << 15,
            Self::Bits555 => bits555,
            Self::Bits565 => bits565,
            Self::Bits565Swapped => (bits565 as u16).swap_bytes() as u32,
            Self::ThreeBytes | Self::FourBytes => u32::from_le_bytes(channels),
            Self::AlphaFirst => u32::from_le_bytes(channels).rotate_left(8),
        }
    }
}

/// What a pixel says of its transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alpha {
    /// No alpha; any padding byte is written with this value.
    Opaque(u8),
    Straight,
    Premultiplied,
}

/// All that the kernels know of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    pub(crate) channels: Channels,
    alpha: Alpha,
    /// Whether blue, rather than red, is in the lowest bits.
    pub(crate) blue_first: bool,
    bytes: u8,
    used_bits: u32,
    padding: u32,
}

/// Each format's encoding, so that asking is a load rather than a jump.
const ENCODINGS: &[Encoding; PixelFormat::ALL.len()] = &{
    let (mut table, mut at) = ([PixelFormat::Indexed8.describe(); _], 0);
    while at < table.len() {
        table[PixelFormat::ALL[at] as usize] = PixelFormat::ALL[at].describe();
        at += 1;
    }
    table
};

impl PixelFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Indexed8,
        Self::Coverage8,
        Self::Rgb565,
        Self::Rgb565Swapped,
        Self::Rgb555,
        Self::Bgr555,
        Self::Rgb888,
        Self::Rgba8888,
        Self::PremulRgba8888,
        Self::PremulBgra8888,
        Self::Rgbx8888,
        Self::Xrgb8888,
        Self::Bgra8888,
        Self::Bgr888,
        Self::Bgr565,
        Self::Argb1555,
        Self::Argb4444,
        Self::Gray8,
        Self::Abgr8888,
    ];

    #[inline]
    pub(crate) const fn encoding(self) -> Encoding {
        ENCODINGS[self as usize]
    }

    const fn describe(self) -> Encoding {
        let (channels, alpha, blue_first) = match self {
            Self::Indexed8 => (Channels::OneByte, Alpha::Opaque(0), false),
            Self::Coverage8 => (Channels::OneByte, Alpha::Premultiplied, false),
            Self::Rgb565 => (Channels::Bits565, Alpha::Opaque(0), true),
            Self::Rgb565Swapped => (Channels::Bits565Swapped, Alpha::Opaque(0), true),
            Self::Rgb555 => (Channels::Bits555, Alpha::Opaque(0), true),
            Self::Bgr555 => (Channels::Bits555, Alpha::Opaque(0), false),
            Self::Rgb888 => (Channels::ThreeBytes, Alpha::Opaque(0), false),
            Self::Rgba8888 => (Channels::FourBytes, Alpha::Straight, false),
            Self::PremulRgba8888 => (Channels::FourBytes, Alpha::Premultiplied, false),
            Self::PremulBgra8888 => (Channels::FourBytes, Alpha::Premultiplied, true),
            Self::Rgbx8888 => (Channels::FourBytes, Alpha::Opaque(255), false),
            Self::Xrgb8888 => (Channels::FourBytes, Alpha::Opaque(0), true),
            Self::Bgra8888 => (Channels::FourBytes, Alpha::Straight, true),
            Self::Bgr888 => (Channels::ThreeBytes, Alpha::Opaque(0), true),
            Self::Bgr565 => (Channels::Bits565, Alpha::Opaque(0), false),
            Self::Argb1555 => (Channels::Bits1555, Alpha::Straight, true),
            Self::Argb4444 => (Channels::Bits4444, Alpha::Straight, true),
            Self::Gray8 => (Channels::Gray, Alpha::Opaque(0), false),
            Self::Abgr8888 => (Channels::AlphaFirst, Alpha::Straight, true),
        };
        let (bytes, used_bits) = match (channels, alpha) {
            (Channels::OneByte | Channels::Gray, _) => (1, 0xff),
            (Channels::Bits4444 | Channels::Bits1555, _) => (2, 0xffff),
            (Channels::Bits555, _) => (2, 0x7fff),
            (Channels::Bits565 | Channels::Bits565Swapped, _) => (2, 0xffff),
            (Channels::ThreeBytes, _) => (3, 0x00ff_ffff),
            (Channels::FourBytes, Alpha::Opaque(_)) => (4, 0x00ff_ffff),
            (Channels::FourBytes | Channels::AlphaFirst, _) => (4, u32::MAX),
        };
        let padding = if let Alpha::Opaque(byte) = alpha { (byte as u32) << 24 } else { 0 };
        Encoding { channels, alpha, blue_first, bytes, used_bits, padding }
    }

    /// The bits that one pixel takes in memory, padding included.
    #[inline]
    pub const fn bits_per_pixel(self) -> u32 {
        self.bytes() as u32 * 8
    }

    /// Whether its pixels can be other than opaque.
    #[inline]
    pub const fn has_alpha(self) -> bool {
        !matches!(self.encoding().alpha, Alpha::Opaque(_))
    }

    /// Whether it has alpha, by which its colours are not yet multiplied.
    #[inline]
    pub const fn is_straight(self) -> bool {
        matches!(self.encoding().alpha, Alpha::Straight)
    }

    #[inline]
    pub(crate) const fn bytes(self) -> usize {
        self.encoding().bytes as usize
    }

    /// Whether it is four bytes, the last of which is alpha.
    #[inline]
    pub(crate) const fn has_alpha_last(self) -> bool {
        matches!(self.encoding().channels, Channels::FourBytes) && self.has_alpha()
    }

    /// The bits of a pixel that are not padding.
    #[inline]
    pub(crate) const fn used_bits(self) -> u32 {
        self.encoding().used_bits
    }

    /// What is written in a pixel's padding.
    #[inline]
    pub(crate) const fn padding(self) -> u32 {
        self.encoding().padding
    }

    /// The premultiplied 32-bit format whose channels lie in the same order as this one's.
    #[inline]
    pub(crate) const fn working(self) -> Self {
        if self.encoding().blue_first { Self::PremulBgra8888 } else { Self::PremulRgba8888 }
    }

    /// The 32-bit format that holds its pixels with no arithmetic, and perhaps clear ones for a key.
    #[inline]
    pub(crate) const fn widened(self, is_keyed: bool) -> Self {
        match (self.encoding().alpha, self.encoding().blue_first) {
            (Alpha::Straight, true) => Self::Bgra8888,
            (Alpha::Straight, false) => Self::Rgba8888,
            (Alpha::Opaque(_), true) if !is_keyed => Self::Xrgb8888,
            (Alpha::Opaque(_), false) if !is_keyed => Self::Rgbx8888,
            _ => self.working(),
        }
    }

    /// A pixel's red, green, blue and alpha as stored: premultiplied only if the format is.
    #[inline]
    pub(crate) const fn unpack(self, bits: u32) -> [u8; 4] {
        let [low, middle, high, alpha] = self.encoding().channels.unpack(bits);
        self.in_order([low, middle, high, if self.has_alpha() { alpha } else { 255 }])
    }

    /// The reverse of `unpack`, truncating what does not fit.
    #[inline]
    pub(crate) const fn pack(self, rgba @ [r, g, b, a]: [u8; 4]) -> u32 {
        let bits = match self.encoding() {
            Encoding { channels: Channels::FourBytes, .. } => {
                u32::from_le_bytes(self.in_order(rgba))
            }
            // The optimiser follows single bytes back to where they came from, but not a swapped word.
            Encoding { channels, blue_first, .. } => {
                channels.pack(if blue_first { [b, g, r, a] } else { rgba })
            }
        };
        bits & self.used_bits() | self.padding()
    }

    /// Red, green, blue and alpha in the order of this format's channels, or the reverse.
    #[inline]
    pub(crate) const fn in_order(self, channels: [u8; 4]) -> [u8; 4] {
        let swapped = u32::from_be_bytes(channels).rotate_right(8).to_le_bytes();
        if self.encoding().blue_first { swapped } else { channels }
    }

    /// A colour as a pixel of the [`working`](Self::working) format.
    #[inline(always)]
    pub(crate) const fn working_color(self, color: Color) -> Premultiplied {
        Premultiplied(self.in_order(Premultiplied::new(color).0))
    }

    /// In a format without alpha, the colour lies over black.
    #[inline(always)]
    pub(crate) const fn encode(self, color: Color) -> u32 {
        self.pack(match color.a < 255 && !self.is_straight() {
            true => Premultiplied::new(color).0,
            false => [color.r, color.g, color.b, color.a],
        })
    }

    /// The bits that a colour key is compared with. A format without alpha ignores the key's.
    #[inline]
    pub(crate) const fn encode_key(self, key: Color) -> u32 {
        self.encode(if self.has_alpha() { key } else { key.with_alpha(255) }) & self.used_bits()
    }

    #[inline]
    pub(crate) const fn decode(self, bits: u32) -> Color {
        let [r, g, b, a] = self.unpack(bits);
        match self.encoding().alpha {
            Alpha::Premultiplied => Premultiplied([r, g, b, a]).to_color(),
            _ => Color { r, g, b, a },
        }
    }

    /// The bits of the pixel that `bytes` starts with.
    #[inline]
    pub(crate) const fn read(self, bytes: &[u8]) -> u32 {
        u32::from_le_bytes(match self.bytes() {
            1 => [bytes[0], 0, 0, 0],
            2 => [bytes[0], bytes[1], 0, 0],
            3 => [bytes[0], bytes[1], bytes[2], 0],
            _ => [bytes[0], bytes[1], bytes[2], bytes[3]],
        })
    }

    /// Stores a pixel at the start of `bytes`.
    #[inline]
    pub(crate) fn write(self, bytes: &mut [u8], bits: u32) {
        let bits = bits.to_le_bytes();
        match self.bytes() {
            1 => bytes[0] = bits[0],
            2 => bytes[..2].copy_from_slice(&bits[..2]),
            3 => bytes[..3].copy_from_slice(&bits[..3]),
            _ => bytes[..4].copy_from_slice(&bits),
        }
    }
}
