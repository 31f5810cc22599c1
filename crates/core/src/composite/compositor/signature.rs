//! What happens to each pixel on its way to the target.

use core::ops::{BitAnd, BitOr, Not};

use crate::color::{Channels, Modes};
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

/// A set of the steps that a pixel may take or leave out.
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
    /// A byte is grey, and a word is 4444 unless it is 555 too.
    FROM_RARE = 13,
    TO_RARE = 14,
    /// The source is mixed with one colour.
    FLASH = 15,
}

impl Flags {
    pub(crate) const ANY: Self = Self(u16::MAX);
    /// All that most sprites ask for.
    pub(crate) const LOOKS: Self = Self(
        !Self::all(&[
            Self::COVERAGE,
            Self::FLASH,
            Self::FROM_RARE,
            Self::TO_RARE,
            Self::TO_STRAIGHT,
        ])
        .0,
    );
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
    pub(super) const fn bits(self) -> u16 {
        self.0
    }

    /// These, if the condition holds.
    #[inline(always)]
    pub(crate) const fn when(self, condition: bool) -> Self {
        Self(self.0 * condition as u16)
    }

    /// Whether any of `these` is among them.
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

/// All that a mix does.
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

    /// The fewest steps from one format to another. `asked` may hold a key, coverage, a flash and dithering.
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
        // Pixels that are opaque or keyed out are stored or skipped, and never blended.
        let flash = Flags::FLASH.when(to.is_straight());
        if blend.facts().opaque_replaces
            && !flags.has(Flags::ALPHA | Flags::FADE | Flags::COVERAGE | flash)
        {
            let blend = if flags.has(Flags::KEY) { blend } else { Blend::Replace };
            return Self { from: stored, to: written, blend, flags: flags & !Flags::TO_STRAIGHT };
        }
        Self { from: stored, to: written, blend, flags }
    }

    /// Whether they are worked out in floats.
    #[inline(always)]
    pub(crate) fn are_float(self) -> bool {
        self.flags.has(Flags::TO_STRAIGHT) && self.blend != Blend::Fade
    }

    /// Whether any pixel may be dithered, so that its place matters.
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

    /// Those that say no more of a look-up than what it reads and writes.
    #[inline(always)]
    pub(crate) fn of_look_up(to: PixelFormat, reads_target: bool) -> Self {
        let blend = if reads_target { Blend::Over } else { Blend::Replace };
        Self { from: Stored::Bits8, to: ROLES[to as usize].0, blend, flags: Flags::NONE }
    }

    /// The steps of a solid colour.
    #[inline(always)]
    pub(crate) fn solid(to: PixelFormat, color: Color, blend: Blend, asked: Flags) -> Self {
        let (to, [_, writes]) = ROLES[to as usize];
        let flags = writes & !Flags::SWAP | Flags::FADE.when(color.a < 255) | asked;
        Self { from: Stored::Solid, to, blend, flags }
    }

    /// Whether untinted straight alpha goes through as it is, with any colour that it hides.
    #[inline(always)]
    pub(crate) fn stays_straight([from, to]: [PixelFormat; 2], blend: Blend) -> bool {
        blend.facts().ignores_target && from.is_straight() && to.is_straight()
    }

    /// The channels of the source and of the target.
    #[inline]
    pub(super) fn channels(self) -> [Channels; 2] {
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
            Stored::Bits32 | Stored::Solid => Channels::FourBytes,
        };
        [
            of(self.from, [Flags::FROM_RARE, Flags::FROM_555, Flags::FROM_SWAPPED]),
            of(self.to, [Flags::TO_RARE, Flags::TO_555, Flags::TO_SWAPPED]),
        ]
    }
}

/// Signature that have something in common. `None` allows anything.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub(crate) from: Option<Stored>,
    pub(crate) to: Option<Stored>,
    pub(crate) modes: Modes,
    pub(crate) always: Flags,
    pub(crate) maybe: Flags,
}

impl Class {
    #[inline(always)]
    pub(crate) fn holds(self, signature: Signature) -> bool {
        signature.flags & !self.maybe == self.always
            && self.from.is_none_or(|from| from == signature.from)
            && self.to.is_none_or(|to| to == signature.to)
            && self.modes.has(signature.blend)
    }

    /// The same steps, with all that the class shares as constants.
    #[inline(always)]
    pub(super) fn fix(
        self,
        (only, certain): (Option<Blend>, Flags),
        signature: Signature,
    ) -> Signature {
        Signature {
            from: self.from.unwrap_or(signature.from),
            to: self.to.unwrap_or(signature.to),
            blend: only.unwrap_or(signature.blend),
            flags: signature.flags & self.maybe | certain,
        }
    }

    /// Whether it leaves so little open that its code is short.
    pub(super) const fn is_narrow(self) -> bool {
        self.from.is_some()
            && self.to.is_some()
            && self.modes.only().is_some()
            && self.maybe.0.count_ones() <= 2
            && !self.is_lean()
    }

    /// Whether it is for a rarer mode or a masked sprite. Those are too many to get every loop at every level.
    pub(super) const fn is_lean(self) -> bool {
        let is_masked =
            self.always.has(Flags::COVERAGE) && matches!(self.from, Some(Stored::Bits32));
        matches!(self.modes.only(), Some(mode) if is_masked || !Modes::COMMON.has(mode))
    }

    /// Whether every factor that is an alpha is the same for all pixels.
    pub(super) const fn has_steady_alpha(self) -> bool {
        let Some(mode) = self.modes.only() else { return false };
        matches!(self.from, Some(Stored::Solid))
            && !self.may_take(Flags::COVERAGE)
            && !mode.facts().uses_target_alpha
    }

    /// The flags that its compositor takes, whether or not they are asked for. In a lean one, giving
    /// every source an alpha costs less than a branch.
    pub(super) const fn certain(self) -> Flags {
        Flags::all(&[self.always, Flags::ALPHA.when(self.is_lean() && self.may_take(Flags::ALPHA))])
    }

    pub(super) const fn may_take(self, flags: Flags) -> bool {
        self.always.has(flags) || self.maybe.has(flags)
    }
}
