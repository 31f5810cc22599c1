//! The compositor proper: converting, keying, tinting, blending and dithering, from any format to any other.
//!
//! A [`Compositor`] takes a group of pixels through the stages that their [`Signature`] names. It skips
//! the others by branches that never vary; a fused kernel is the same code with some of them fixed.

#[macro_use]
mod known;

mod any_mode;
mod arithmetic;
mod class;
mod constant_alpha;
mod group;
mod interleaved;
#[cfg(feature = "float-modes")]
mod mix;
mod planar;
mod signature;
mod single;
mod stages;

use core::marker::PhantomData;

use fearless_simd::prelude::*;

pub(crate) use any_mode::AnyMode;
pub(crate) use class::{Class, Sizes};
pub(crate) use constant_alpha::ConstantAlpha;
pub(crate) use signature::{Flags, Signature, Stored};

use self::arithmetic::{Arithmetic, Floats, Widen};
use self::class::Fixed;
use self::interleaved::InterleavedGroup;
use self::planar::PlanarGroup;
use self::stages::Compositor;
use super::kernel::{Kernel, Params};
use super::rows::Job;
use super::scalar::composite_scalar;
use crate::color::{Modes, Premultiplied, Repertoire};
use crate::simd::Lanes;

/// How a vector holds its pixels.
pub(crate) trait Arrangement {
    type Group<S: Lanes, C: Specialization>: Widen<Token = S>;
    /// The bytes of a vector that one pixel takes.
    const LANE: usize;
}

/// Each pixel in 32 bits. This layout needs no shuffling, but knows no 16-bit format and writes no
/// 8-bit one.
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
pub(crate) trait Precision: Copy {
    type Of<G: Widen>: Arithmetic<G>;
    const IS_FLOAT: bool;
}

/// A byte for each channel, rounded after each product.
#[derive(Clone, Copy)]
pub(crate) struct Bytes;

impl Precision for Bytes {
    type Of<G: Widen> = G;
    const IS_FLOAT: bool = false;
}

/// For a target with straight alpha, whose faint colours bytes would lose.
#[derive(Clone, Copy)]
pub(crate) struct Float;

impl Precision for Float {
    type Of<G: Widen> = Floats<G>;
    const IS_FLOAT: bool = true;
}

/// A class of signatures that has a kernel of its own.
pub(crate) trait Specialization: Copy {
    const CLASS: Class;
    type Arrangement: Arrangement;
    type Precision: Precision;
    /// Whether the kernel is a fast path, which a general kernel could replace.
    const IS_FUSED: bool = false;
    /// Whether so few flags vary that the kernel is short, and can have a loop for each length of row.
    const IS_SHORT: bool = Self::IS_FUSED && Self::CLASS.maybe.bits().count_ones() <= 2;
    const FIXED: Fixed = Self::CLASS.fixed();

    #[inline(always)]
    fn holds(signature: Signature) -> bool {
        match const { Self::CLASS.pattern() } {
            Some(pattern) => pattern.matches(signature),
            None => Self::CLASS.holds(signature),
        }
    }
}

impl<C: Specialization> Repertoire for C {
    const MODES: Modes = C::CLASS.modes;
}

/// Every signature of a precision, for one pixel at a time.
#[derive(Clone, Copy)]
struct Everything<P>(PhantomData<P>);

impl<P: Precision> Specialization for Everything<P> {
    const CLASS: Class = Class {
        from: Sizes::ANY,
        to: Sizes::ANY,
        modes: if P::IS_FLOAT { Modes::PREMULTIPLIED } else { Modes::ANY },
        always: Flags::NONE,
        maybe: Flags::ANY,
    };
    type Arrangement = Planar;
    type Precision = P;
}

pub(crate) struct Composite<C>(PhantomData<C>);

impl<C: Specialization> Kernel for Composite<C> {
    const LANE: usize = C::Arrangement::LANE;
    const SHORT: usize =
        if Self::LANE == 4 && C::IS_SHORT && !C::Precision::IS_FLOAT { 8 } else { 0 };
    const FOLDS: bool = Self::SHORT > 0;
    const NARROWS: bool = C::IS_SHORT || Self::LANE == 2;
    const SPILLS: bool = Self::LANE == 2 && C::CLASS.maybe.bits() == Flags::ANY.bits();
    const IS_FUSED: bool = C::IS_FUSED;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = composite_scalar;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        Compositor::<<C::Arrangement as Arrangement>::Group<S, C>, C>::new(simd, params)
            .in_vectors(job);
    }

    /// A long chain of stages is bound by latency, so two rows in one vector end sooner.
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

/// Any signature of a precision, a pixel at a time.
#[inline(never)]
pub(crate) fn composite_each_pixel<P: Precision>(params: &Params<'_>, job: &mut Job<'_>) {
    Compositor::<Premultiplied, Everything<P>>::new((), params).piece_by_piece(job);
}
