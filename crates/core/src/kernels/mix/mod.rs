//! Converting, keying, tinting, dithering and blending colours, from any format to any other.
//!
//! A [`Mixer`] takes pixels through their [`Steps`], in whichever group suits the formats. It skips
//! steps by branches that never vary; a fast path is the same code with some of them fixed.

#[macro_use]
mod known;

mod arithmetic;
mod fade;
mod group;

mod mixer;
mod packed;
mod planes;
mod single;
mod steps;

use core::marker::PhantomData;

pub(crate) use fade::Fade;

pub(crate) use steps::{Class, Extras, Steps, Stored};

use fearless_simd::prelude::*;

use self::arithmetic::{Arithmetic, Floats, Widen};

use self::mixer::Mixer;
use super::lanes::{Care, Lanes};
use super::{Job, Recipe, Routine};
use crate::Blend;
use crate::pixel::{Modes, Premultiplied, Repertoire};

/// How a vector holds its pixels.
pub(crate) trait Layout {
    type Group<S: Lanes, C: Specialty>: Widen<Token = S>;
    /// The bytes of a vector that one pixel takes.
    const LANE: usize;
}

/// Each in 32 bits. It needs no shuffling, but knows no 16-bit format and writes no 8-bit one.
pub(crate) struct Packed;

impl Layout for Packed {
    type Group<S: Lanes, C: Specialty> = packed::Packed<S, C>;
    const LANE: usize = 4;
}

/// A vector for each channel.
pub(crate) struct Planes;

impl Layout for Planes {
    type Group<S: Lanes, C: Specialty> = planes::Planes<S>;
    const LANE: usize = 2;
}

/// The numbers that colours are blended in.
pub(crate) trait Precision {
    type Of<G: Widen>: Arithmetic<G>;
    const IS_FLOAT: bool;
}

/// A byte for each channel, rounded after each product.
pub(crate) struct Bytes;

impl Precision for Bytes {
    type Of<G: Widen> = G;
    const IS_FLOAT: bool = false;
}

/// For a target with straight alpha, whose faint colours bytes would lose.
pub(crate) struct Float;

impl Precision for Float {
    type Of<G: Widen> = Floats<G>;
    const IS_FLOAT: bool = true;
}

/// A class of mixes that has code of its own.
pub(crate) trait Specialty: Copy {
    const CLASS: Class;
    type Layout: Layout;
    type Precision: Precision;
    /// Whether its formats are left open.
    const IS_GENERAL: bool = Self::CLASS.from.is_none();
    const IS_NARROW: bool = Self::CLASS.is_narrow();
    const IS_LEAN: bool = Self::CLASS.is_lean();
    /// The mode, if there is only one, and the extras that are always taken.
    const FIXED: (Option<Blend>, Extras) = (Self::CLASS.modes.only(), Self::CLASS.certain());
}

impl<C: Specialty> Repertoire for C {
    const MODES: Modes = C::CLASS.modes;
}

/// Every mix in bytes.
#[derive(Clone, Copy)]
pub(crate) struct General;

impl Specialty for General {
    const CLASS: Class =
        Class { from: None, to: None, modes: Modes::ANY, always: Extras::NONE, maybe: Extras::ANY };
    type Layout = Planes;
    type Precision = Bytes;
}

/// Every mix in floats.
#[derive(Clone, Copy)]
pub(crate) struct GeneralFloat;

impl Specialty for GeneralFloat {
    const CLASS: Class = Class { modes: Modes::PREMULTIPLIED, ..General::CLASS };
    type Layout = Planes;
    type Precision = Float;
}

pub(crate) struct Mix<C>(PhantomData<C>);

impl<C: Specialty> Routine for Mix<C> {
    const LANE: usize = C::Layout::LANE;
    const SHORT: usize = match (Self::LANE, C::CLASS.from, C::CLASS.to) {
        (4, Some(Stored::Solid | Stored::Bits32), Some(Stored::Bits32)) if C::IS_NARROW => 8,
        _ => 0,
    };
    const FOLDS: bool = Self::SHORT > 0;
    const NARROWS: bool = !C::IS_LEAN;
    const CARE: Care = match () {
        () if C::IS_GENERAL => Care::Least,
        () if C::IS_LEAN => Care::Full,
        () => Care::Some,
    };
    const IS_FLOAT: bool = C::Precision::IS_FLOAT;
    const SCALAR: fn(&Recipe<'_>, &mut Job<'_>) =
        if Self::IS_FLOAT { one_by_one::<GeneralFloat> } else { one_by_one::<General> };

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        Mixer::<<C::Layout as Layout>::Group<S, C>, C>::new(simd, recipe).in_vectors::<S>(job);
    }

    /// A long chain of steps waits on its own results, so half as many chains end sooner.
    #[inline(always)]
    fn short_rows<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        let mixer = Mixer::<packed::Packed<S, C>, C>::new(simd, recipe);
        if const { S::HAS_MASKS } {
            job.for_each_pair_of_rows(
                (simd, mixer.gait(), S::u32s::LEN),
                #[inline(always)]
                |run| mixer.work_out(run),
            );
        } else if const { S::BYTES == 32 } {
            job.for_each_folded_row(
                (simd, mixer.gait()),
                #[inline(always)]
                |run| mixer.work_out(run),
            );
        }
    }
}

fn one_by_one<C: Specialty>(recipe: &Recipe<'_>, job: &mut Job<'_>) {
    Mixer::<Premultiplied, C>::new((), recipe).piece_by_piece(job);
}
