//! Sets of signatures, each of which one compilation of the compositor serves.

use super::signature::{Flags, Signature, Stored};
use crate::Blend;
use crate::color::Modes;

/// A set of [`Stored`] sizes.
#[derive(Clone, Copy)]
pub(crate) struct Sizes(u8);

impl Sizes {
    pub(super) const ANY: Self = Self(u8::MAX);

    pub(crate) const fn of(sizes: &[Stored]) -> Self {
        match sizes {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    pub(super) const fn bits(self) -> u8 {
        self.0
    }

    const fn only(self) -> Option<Stored> {
        use Stored::*;
        if self.0.is_power_of_two() {
            Some([Solid, Bits8, Bits16, Bits24, Bits32][self.0.ilog2() as usize])
        } else {
            None
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Class {
    pub(crate) from: Sizes,
    pub(crate) to: Sizes,
    pub(crate) modes: Modes,
    pub(crate) always: Flags,
    pub(crate) maybe: Flags,
}

/// The fields that all of a class's signatures share.
pub(crate) struct Fixed {
    from: Option<Stored>,
    to: Option<Stored>,
    blend: Option<Blend>,
}

/// The bits that all of a class's packed signatures share.
pub(crate) struct Pattern {
    mask: u32,
    bits: u32,
}

impl Pattern {
    #[inline(always)]
    pub(super) fn matches(self, signature: Signature) -> bool {
        signature.packed() & self.mask == self.bits
    }
}

impl Class {
    #[inline(always)]
    pub(super) fn holds(self, signature: Signature) -> bool {
        signature.flags & (!self.maybe | self.always) == self.always
            && self.from.0 >> signature.from as u8 & self.to.0 >> signature.to as u8 & 1 != 0
            && self.modes.has(signature.blend)
    }

    pub(super) const fn fixed(self) -> Fixed {
        Fixed { from: self.from.only(), to: self.to.only(), blend: self.modes.only() }
    }

    /// A mask and value that match the class in one comparison, if only its flags vary.
    pub(super) const fn pattern(self) -> Option<Pattern> {
        let Fixed { from: Some(from), to: Some(to), blend: Some(blend) } = self.fixed() else {
            return None;
        };
        let bits = Signature { from, to, blend, flags: self.always }.packed();
        Some(Pattern { mask: !(self.maybe.bits() as u32), bits })
    }

    /// The same signature, with all that the class shares as constants.
    #[inline(always)]
    pub(super) fn fix(self, fixed: Fixed, signature: &Signature) -> Signature {
        Signature {
            from: fixed.from.unwrap_or(signature.from),
            to: fixed.to.unwrap_or(signature.to),
            blend: fixed.blend.unwrap_or(signature.blend),
            flags: signature.flags & self.maybe | self.always,
        }
    }

    /// Whether every factor that is an alpha is the same for all pixels.
    pub(super) const fn has_steady_alpha(self) -> bool {
        let Fixed { from: Some(Stored::Solid), blend: Some(blend), .. } = self.fixed() else {
            return false;
        };
        !self.always.has(Flags::COVERAGE)
            && !self.maybe.has(Flags::COVERAGE)
            && !blend.facts().uses_target_alpha
    }
}
