//! A mixer's tests of its steps, which are constants as far as its class `C` settles them.
//!
//! The optimiser would fold them anyway. As constants, they spare it the code that the class never
//! runs. As associated ones, each is worked out once for a class, and not for every use and level.

use core::marker::PhantomData;

use super::Specialty;

pub(super) struct Takes<C, const EXTRAS: u16>(PhantomData<C>);

impl<C: Specialty, const EXTRAS: u16> Takes<C, EXTRAS> {
    pub(super) const ALWAYS: bool = C::FIXED.1.bits() & EXTRAS != 0;
    pub(super) const MAYBE: bool = C::CLASS.maybe.bits() & EXTRAS != 0;
}

pub(super) struct Stores<C, const STORED: u8>(PhantomData<C>);

impl<C: Specialty, const STORED: u8> Stores<C, STORED> {
    pub(super) const FROM: bool = matches!(C::CLASS.from, Some(from) if from as u8 == STORED);
    pub(super) const TO: bool = matches!(C::CLASS.to, Some(to) if to as u8 == STORED);
}

/// Whether the mixer takes any of some extras.
macro_rules! takes {
    ($mixer:ident: $($extra:ident)|+) => {
        takes!($mixer, { Extras::all(&[$(Extras::$extra),+]).bits() })
    };
    ($mixer:ident, $bits:tt) => {
        Takes::<C, $bits>::ALWAYS
            || (Takes::<C, $bits>::MAYBE && $mixer.steps.extras.bits() & const $bits != 0)
    };
}

/// Whether a fact holds for its mode.
macro_rules! mode {
    ($mixer:ident: $fact:ident) => {
        Among::<C, { Modes::WITH.$fact.bits() }>::ALL
            || (Among::<C, { Modes::WITH.$fact.bits() }>::ANY
                && Modes::WITH.$fact.has($mixer.steps.blend))
    };
}

/// Whether a side is stored so.
macro_rules! is_stored {
    ($mixer:ident.from: $stored:ident) => {
        Stores::<C, { Stored::$stored as u8 }>::FROM
            || (C::IS_GENERAL && $mixer.steps.from == Stored::$stored)
    };
    ($mixer:ident.to: $stored:ident) => {
        Stores::<C, { Stored::$stored as u8 }>::TO
            || (C::IS_GENERAL && $mixer.steps.to == Stored::$stored)
    };
}

macro_rules! has_straight_target {
    ($mixer:ident) => {
        takes!($mixer: TO_STRAIGHT) && (is_stored!($mixer.to: Bits32) || takes!($mixer: TO_RARE))
    };
}

/// Calls the group's method for the size of one side's pixels.
macro_rules! sized {
    ($mixer:ident.$side:ident, $method:ident $arguments:tt) => {
        if is_stored!($mixer.$side: Bits32) {
            G::$method::<4> $arguments
        } else if is_stored!($mixer.$side: Bits16) {
            G::$method::<2> $arguments
        } else if is_stored!($mixer.$side: Bits24) {
            G::$method::<3> $arguments
        } else if is_stored!($mixer.$side: Bits8) {
            G::$method::<1> $arguments
        } else {
            unreachable!()
        }
    };
}
