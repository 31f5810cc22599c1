//! Tests of a compositor's signature, which are constants as far as its class `C` fixes them.
//!
//! The optimiser would fold these tests anyway, but constants spare it the code that a class never
//! runs. Associated constants are evaluated once for a class, not for every use and level.

use core::marker::PhantomData;

use super::Specialization;

pub(super) struct Takes<C, const FLAGS: u16>(PhantomData<C>);

impl<C: Specialization, const FLAGS: u16> Takes<C, FLAGS> {
    pub(super) const ALWAYS: bool = C::CLASS.always.bits() & FLAGS != 0;
    pub(super) const MAYBE: bool = C::CLASS.maybe.bits() & FLAGS != 0;
}

pub(super) struct Stores<C, const STORED: u8>(PhantomData<C>);

impl<C: Specialization, const STORED: u8> Stores<C, STORED> {
    pub(super) const FROM: bool = C::CLASS.from.bits() == 1 << STORED;
    pub(super) const MAYBE_FROM: bool = C::CLASS.from.bits() & 1 << STORED != 0;
    pub(super) const TO: bool = C::CLASS.to.bits() == 1 << STORED;
    pub(super) const MAYBE_TO: bool = C::CLASS.to.bits() & 1 << STORED != 0;
}

/// Whether the signature has any of some stage flags.
macro_rules! takes {
    ($compositor:ident: $($flag:ident)|+) => {
        takes!($compositor, { Flags::all(&[$(Flags::$flag),+]).bits() })
    };
    ($compositor:ident, $bits:tt) => {
        Takes::<C, $bits>::ALWAYS
            || (Takes::<C, $bits>::MAYBE && $compositor.signature.flags.bits() & const $bits != 0)
    };
}

/// Whether a fact holds for the blend mode.
macro_rules! mode {
    ($compositor:ident: $fact:ident) => {
        Among::<C, { Modes::WITH.$fact.bits() }>::ALL
            || (Among::<C, { Modes::WITH.$fact.bits() }>::ANY
                && Modes::WITH.$fact.has($compositor.signature.blend))
    };
}

/// Whether the source or the target has this size of pixel.
macro_rules! is_stored {
    ($compositor:ident.from: $stored:ident) => {
        Stores::<C, { Stored::$stored as u8 }>::FROM
            || (Stores::<C, { Stored::$stored as u8 }>::MAYBE_FROM
                && $compositor.signature.from == Stored::$stored)
    };
    ($compositor:ident.to: $stored:ident) => {
        Stores::<C, { Stored::$stored as u8 }>::TO
            || (Stores::<C, { Stored::$stored as u8 }>::MAYBE_TO
                && $compositor.signature.to == Stored::$stored)
    };
}

macro_rules! has_straight_target {
    ($compositor:ident) => {
        takes!($compositor: TO_STRAIGHT) && (is_stored!($compositor.to: Bits32) || takes!($compositor: TO_RARE))
    };
}

/// Calls the group's method for the size of one side's pixels.
macro_rules! sized {
    ($compositor:ident.$side:ident, $method:ident $arguments:tt) => {
        if is_stored!($compositor.$side: Bits32) {
            G::$method::<4> $arguments
        } else if is_stored!($compositor.$side: Bits16) {
            G::$method::<2> $arguments
        } else if is_stored!($compositor.$side: Bits24) {
            G::$method::<3> $arguments
        } else if is_stored!($compositor.$side: Bits8) {
            G::$method::<1> $arguments
        } else {
            unreachable!()
        }
    };
}
