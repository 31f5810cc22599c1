//! Converting, keying, tinting, dithering and blending colours, from any format to any other.
//!
//! A [`Compositor`] takes pixels through their [`Signature`], in whichever group suits the formats. It skips
//! steps by branches that never vary; a fast path is the same code with some of them fixed.

#[macro_use]
mod known;

mod arithmetic;
mod constant_alpha;
mod group;
mod interleaved;
mod planar;
mod signature;
mod single;
mod stages;

use core::marker::PhantomData;

use fearless_simd::prelude::*;

pub(crate) use constant_alpha::ConstantAlpha;
pub(crate) use signature::{Class, Flags, Signature, Stored};

use self::arithmetic::{Arithmetic, Floats, Widen};
use self::interleaved::InterleavedGroup;
use self::planar::PlanarGroup;
use self::stages::Compositor;
use super::kernel::{Kernel, Params};
use super::rows::Job;
use crate::Blend;
use crate::color::{Modes, Premultiplied, Repertoire};
use crate::simd::{Care, Lanes};

/// How a vector holds its pixels.
pub(crate) trait Arrangement {
    type Group<S: Lanes, C: Specialization>: Widen<Token = S>;
    /// The bytes of a vector that one pixel takes.
    const LANE: usize;
}

/// Each in 32 bits. It needs no shuffling, but knows no 16-bit format and writes no 8-bit one.
pub(crate) struct Interleaved;

impl Arrangement for Interleaved {
    type Group<S: Lanes, C: Specialization> = InterleavedGroup<S, C>;
    const LANE: usize = 4;
}

/// A vector for each channel.
pub(crate) struct Planar;

impl Arrangement for Planar {
    type Group<S: Lanes, C: Specialization> = PlanarGroup<S>;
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
pub(crate) trait Specialization: Copy {
    const CLASS: Class;
    type Arrangement: Arrangement;
    type Precision: Precision;
    /// Whether its formats are left open.
    const IS_GENERAL: bool = Self::CLASS.from.is_none();
    const IS_NARROW: bool = Self::CLASS.is_narrow();
    const IS_LEAN: bool = Self::CLASS.is_lean();
    /// The mode, if there is only one, and the flags that are always taken.
    const FIXED: (Option<Blend>, Flags) = (Self::CLASS.modes.only(), Self::CLASS.certain());
}

impl<C: Specialization> Repertoire for C {
    const MODES: Modes = C::CLASS.modes;
}

/// Every mix in bytes.
#[derive(Clone, Copy)]
pub(crate) struct General;

impl Specialization for General {
    const CLASS: Class =
        Class { from: None, to: None, modes: Modes::ANY, always: Flags::NONE, maybe: Flags::ANY };
    type Arrangement = Planar;
    type Precision = Bytes;
}

/// Every mix in floats.
#[derive(Clone, Copy)]
pub(crate) struct GeneralFloat;

impl Specialization for GeneralFloat {
    const CLASS: Class = Class { modes: Modes::PREMULTIPLIED, ..General::CLASS };
    type Arrangement = Planar;
    type Precision = Float;
}

pub(crate) struct Composite<C>(PhantomData<C>);

impl<C: Specialization> Kernel for Composite<C> {
    const LANE: usize = C::Arrangement::LANE;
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
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) =
        if Self::IS_FLOAT { one_by_one::<GeneralFloat> } else { one_by_one::<General> };

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        Compositor::<<C::Arrangement as Arrangement>::Group<S, C>, C>::new(simd, params)
            .in_vectors::<S>(job);
    }

    /// A long chain of steps waits on its own results, so half as many chains end sooner.
    #[inline(always)]
    fn short_rows<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let compositor = Compositor::<InterleavedGroup<S, C>, C>::new(simd, params);
        if const { S::HAS_MASKS } {
            job.for_each_pair_of_rows(
                (simd, compositor.row_layout(), S::u32s::LEN),
                #[inline(always)]
                |run| compositor.work_out(run),
            );
        } else if const { S::BYTES == 32 } {
            job.for_each_folded_row(
                (simd, compositor.row_layout()),
                #[inline(always)]
                |run| compositor.work_out(run),
            );
        }
    }
}

fn one_by_one<C: Specialization>(params: &Params<'_>, job: &mut Job<'_>) {
    Compositor::<Premultiplied, C>::new((), params).piece_by_piece(job);
}
