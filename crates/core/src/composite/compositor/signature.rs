//! The signature of a composite: the sizes of its pixels, its blend mode, and a flag for each stage.

use core::ops::{BitAnd, BitOr, Not};

use crate::color::Channels;
use crate::{Blend, Color, PixelFormat};

/// The memory that a pixel takes. As a number, its bytes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stored {
    /// None: the source is one colour.
    Solid,
    Bits8,
    Bits16,
    Bits24,
    Bits32,
}

/// Stage flags: a bit for each optional stage of the compositor.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Flags(u16);

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident = $bit:literal,)*) => {
        impl Flags {
            pub(crate) const NONE: Self = Self(0);
            $($(#[$doc])* pub(crate) const $name: Self = Self(1 << $bit);)*
        }
    };
}

flags! {
    /// The source has alpha.
    ALPHA = 0,
    /// That alpha is straight, and is multiplied in.
    STRAIGHT = 1,
    KEY = 2,
    /// Red and blue change places.
    SWAP = 3,
    TINT = 4,
    /// The tint, or the solid colour, is not opaque.
    FADE = 5,
    COVERAGE = 6,
    /// On 16 bits, stored pixels are dithered too, as blended ones always are.
    DITHER = 7,
    /// The target's alpha is straight, and is multiplied in and divided out again.
    TO_STRAIGHT = 8,
    FROM_555 = 9,
    FROM_SWAPPED = 10,
    TO_555 = 11,
    TO_SWAPPED = 12,
    /// A byte is grey, a word is 4444 unless it is 555 too, and four bytes begin with alpha.
    FROM_RARE = 13,
    TO_RARE = 14,
    /// The source is mixed with the flash colour.
    FLASH = 15,
}

impl Flags {
    pub(crate) const ANY: Self = Self(u16::MAX);
    /// The stages that widening a source takes care of.
    const OF_SOURCE: Self = Self::all(&[Self::KEY, Self::FROM_WORDS, Self::FROM_RARE]);
    /// Any 16-bit source, and any 16-bit target.
    pub(crate) const FROM_WORDS: Self = Self(Self::FROM_555.0 | Self::FROM_SWAPPED.0);
    pub(crate) const TO_WORDS: Self = Self(Self::TO_555.0 | Self::TO_SWAPPED.0);

    pub(crate) const fn all(these: &[Self]) -> Self {
        match these {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::all(rest).0),
        }
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// These flags if the condition holds, and otherwise none.
    #[inline(always)]
    pub(crate) const fn when(self, condition: bool) -> Self {
        Self(self.0 * condition as u16)
    }

    /// Whether any of `these` flags is set.
    #[inline(always)]
    pub(crate) const fn has(self, these: Self) -> bool {
        self.0 & these.0 != 0
    }
}

impl BitOr for Flags {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Flags {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Flags {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// All that selects a compositing kernel.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Signature {
    pub(crate) from: Stored,
    pub(crate) to: Stored,
    pub(crate) blend: Blend,
    pub(crate) flags: Flags,
}

/// For each format, how it is stored, and its flags as a source and as a target. Red and blue
/// swap where only one side asks for it.
const ROLES: &[(Stored, [Flags; 2]); PixelFormat::ALL.len()] = &{
    let (mut table, mut at) = ([(Stored::Solid, [Flags::NONE; 2]); _], 0);
    while at < table.len() {
        let format = PixelFormat::ALL[at];
        let (stored, from, to) = match format.encoding().channels {
            Channels::OneByte => (Stored::Bits8, Flags::NONE, Flags::NONE),
            Channels::Gray => (Stored::Bits8, Flags::FROM_RARE, Flags::TO_RARE),
            Channels::Bits4444 => (Stored::Bits16, Flags::FROM_RARE, Flags::TO_RARE),
            Channels::Bits1555 => (
                Stored::Bits16,
                Flags::all(&[Flags::FROM_RARE, Flags::FROM_555]),
                Flags::all(&[Flags::TO_RARE, Flags::TO_555]),
            ),
            Channels::Bits555 => (Stored::Bits16, Flags::FROM_555, Flags::TO_555),
            Channels::Bits565 => (Stored::Bits16, Flags::NONE, Flags::NONE),
            Channels::Bits565Swapped => (Stored::Bits16, Flags::FROM_SWAPPED, Flags::TO_SWAPPED),
            Channels::ThreeBytes => (Stored::Bits24, Flags::NONE, Flags::NONE),
            Channels::FourBytes => (Stored::Bits32, Flags::NONE, Flags::NONE),
            Channels::AlphaFirst => (Stored::Bits32, Flags::FROM_RARE, Flags::TO_RARE),
        };
        let is_straight = format.is_straight();
        let swap = Flags::SWAP.when(format.encoding().blue_first).0;
        let alpha = Flags::ALPHA.when(format.has_alpha()).0 | Flags::STRAIGHT.when(is_straight).0;
        let to = to.0 | swap | Flags::TO_STRAIGHT.when(is_straight).0;
        table[format as usize] = (stored, [Flags(from.0 | swap | alpha), Flags(to)]);
        at += 1;
    }
    table
};

impl Signature {
    pub(crate) const NONE: Self =
        Self { from: Stored::Solid, to: Stored::Solid, blend: Blend::Over, flags: Flags::NONE };

    /// The signature with the fewest stages from one format to another. `asked` may hold a key,
    /// coverage, a flash and dithering.
    #[inline(always)]
    pub(crate) fn new(
        [from, to]: [PixelFormat; 2],
        tint: Color,
        blend: Blend,
        asked: Flags,
    ) -> Self {
        let ((stored, [reads, _]), (written, [_, writes])) =
            (ROLES[from as usize], ROLES[to as usize]);
        let mut flags = Flags(reads.0 ^ writes.0) | asked;
        if tint != Color::WHITE {
            flags = flags | Flags::TINT | Flags::FADE.when(tint.a < 255);
        } else if Self::stays_straight([from, to], blend)
            && !asked.has(Flags::FLASH | Flags::COVERAGE)
        {
            flags = flags & !(Flags::STRAIGHT | Flags::TO_STRAIGHT);
        }
        if blend.facts().ignores_target {
            let needs_alpha = to.has_alpha() || flags.has(Flags::STRAIGHT | Flags::FLASH);
            flags = flags & !Flags::ALPHA.when(!needs_alpha);
        }
        Self { from: stored, to: written, blend, flags }.reduced()
    }

    /// Pixels that are opaque or keyed out are stored or skipped, and never blended.
    #[inline(always)]
    fn reduced(self) -> Self {
        let Self { blend, flags, .. } = self;
        let flash = Flags::FLASH.when(flags.has(Flags::TO_STRAIGHT));
        if !blend.facts().opaque_replaces
            || flags.has(Flags::ALPHA | Flags::FADE | Flags::COVERAGE | flash)
        {
            return self;
        }
        let blend = if flags.has(Flags::KEY) { blend } else { Blend::Replace };
        Self { blend, flags: flags & !Flags::TO_STRAIGHT, ..self }
    }

    /// The signature for jobs without coverage.
    #[inline]
    pub(crate) fn uncovered(self) -> Self {
        Self { flags: self.flags & !Flags::COVERAGE, ..self }.reduced()
    }

    /// The stages that remain once the source is keyed and widened to the format `between`.
    #[inline]
    pub(crate) fn after_widening(self, between: PixelFormat) -> Self {
        let alpha = Flags::ALPHA.when(self.flags.has(Flags::KEY) && between.has_alpha());
        Self { from: Stored::Bits32, flags: self.flags & !Flags::OF_SOURCE | alpha, ..self }
    }

    /// A word that differs for every signature, with the flags in its low half.
    #[inline(always)]
    pub(super) const fn packed(self) -> u32 {
        self.flags.0 as u32
            | (self.blend as u32) << 16
            | (self.from as u32) << 24
            | (self.to as u32) << 28
    }

    /// A colour as a kernel's parameters hold it.
    #[inline(always)]
    pub(crate) fn color(self, color: Color, to: PixelFormat) -> u32 {
        u32::from_le_bytes(if self.is_float() {
            to.in_order(color.into())
        } else {
            to.working_color(color).0
        })
    }

    /// Whether blending is done in floats.
    #[inline(always)]
    pub(crate) fn is_float(self) -> bool {
        self.flags.has(Flags::TO_STRAIGHT) && self.blend != Blend::Fade
    }

    /// Whether any pixel may be dithered, so that its position matters.
    #[inline(always)]
    pub(crate) fn may_dither(self) -> bool {
        let Self { to, blend, flags, .. } = self;
        let blends = match blend {
            Blend::Destination | Blend::Fade => false,
            Blend::Replace => flags.has(Flags::COVERAGE),
            Blend::Over => flags.has(Flags::ALPHA | Flags::FADE | Flags::COVERAGE),
            _ => true,
        };
        to == Stored::Bits16 && (blends || flags.has(Flags::DITHER))
    }

    /// The signature of a solid colour.
    #[inline(always)]
    pub(crate) fn solid(to: PixelFormat, color: Color, blend: Blend, asked: Flags) -> Self {
        let (to, [_, writes]) = ROLES[to as usize];
        let flags = writes & !Flags::SWAP | Flags::FADE.when(color.a < 255) | asked;
        Self { from: Stored::Solid, to, blend, flags }
    }

    /// Whether untinted straight alpha goes through as it is, with any colour that it hides.
    #[inline(always)]
    fn stays_straight([from, to]: [PixelFormat; 2], blend: Blend) -> bool {
        blend.facts().ignores_target && from.is_straight() && to.is_straight()
    }

    /// The channels of the source and of the target.
    #[inline]
    pub(crate) fn channels(self) -> [Channels; 2] {
        let of = |stored, [is_rare, is_555, is_swapped]: [Flags; 3]| match stored {
            Stored::Bits8 if self.flags.has(is_rare) => Channels::Gray,
            Stored::Bits8 => Channels::OneByte,
            Stored::Bits16 if self.flags.has(is_rare) => match self.flags.has(is_555) {
                true => Channels::Bits1555,
                false => Channels::Bits4444,
            },
            Stored::Bits16 if self.flags.has(is_555) => Channels::Bits555,
            Stored::Bits16 if self.flags.has(is_swapped) => Channels::Bits565Swapped,
            Stored::Bits16 => Channels::Bits565,
            Stored::Bits24 => Channels::ThreeBytes,
            Stored::Bits32 if self.flags.has(is_rare) => Channels::AlphaFirst,
            Stored::Bits32 | Stored::Solid => Channels::FourBytes,
        };
        [
            of(self.from, [Flags::FROM_RARE, Flags::FROM_555, Flags::FROM_SWAPPED]),
            of(self.to, [Flags::TO_RARE, Flags::TO_555, Flags::TO_SWAPPED]),
        ]
    }
}
