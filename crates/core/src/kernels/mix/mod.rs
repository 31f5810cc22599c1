//! Converting, keying, tinting, dithering and blending colours, from any format to any other.
//!
//! A [`Mixer`] takes pixels through their [`Steps`], in whichever group suits the formats. It skips
//! steps by branches that never vary; a fast path is the same code with some of them fixed.

mod fade;
mod group;
mod halve;
mod mixer;
mod packed;
mod planes;
mod single;
mod steps;

use core::marker::PhantomData;

pub(crate) use fade::Fade;
pub(crate) use halve::Halve;
pub(crate) use steps::{Class, Extras, Steps, Stored};

use fearless_simd::prelude::*;

use self::mixer::Mixer;
use super::lanes::{Care, Lanes};
use super::routine::Enter;
use super::{Job, Recipe, Routine};
use crate::pixel::{Modes, Premultiplied, Repertoire};

/// How a vector holds its pixels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// Each in 32 bits. It needs no shuffling, but knows no 16-bit format and writes no 8-bit one.
    Packed,
    /// A vector for each channel.
    Planes,
}

/// A class of mixes that has code of its own.
pub(crate) trait Specialty: Copy {
    const CLASS: Class;
    const LAYOUT: Layout;
}

impl<C: Specialty> Repertoire for C {
    const MODES: Modes = C::CLASS.modes;
}

/// Every mix.
#[derive(Clone, Copy)]
pub(crate) struct General;

impl Specialty for General {
    const CLASS: Class =
        Class { from: None, to: None, modes: Modes::ANY, always: Extras::NONE, maybe: Extras::ANY };
    const LAYOUT: Layout = Layout::Planes;
}

pub(crate) struct Mix<C>(PhantomData<C>);

impl<C: Specialty> Routine for Mix<C> {
    const LANE: usize = if matches!(C::LAYOUT, Layout::Packed) { 4 } else { 2 };
    const SHORT: usize = match (C::LAYOUT, C::CLASS.from, C::CLASS.to) {
        (Layout::Packed, Some(Stored::Solid | Stored::Bits32), Some(Stored::Bits32))
            if C::CLASS.is_narrow() =>
        {
            8
        }
        _ => 0,
    };
    const FOLDS: bool = Self::SHORT > 0;
    const NARROWS: bool = !C::CLASS.is_lean();
    const SCALAR: fn(&Recipe<'_>, &mut Job<'_>) = one_by_one;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        if const {
            match S::CARE {
                Care::Least => C::CLASS.from.is_some(),
                Care::Some => C::CLASS.is_lean(),
                Care::Full => false,
            }
        } {
            // SAFETY: `simd` proves the level.
            unsafe { S::enter::<Mix<General>>(recipe, job) }
        } else if const { matches!(C::LAYOUT, Layout::Packed) } {
            Mixer::<packed::Packed<S, C>, C>::new(simd, recipe).in_vectors::<S>(job);
        } else {
            Mixer::<planes::Planes<S>, C>::new(simd, recipe).in_vectors::<S>(job);
        }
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

fn one_by_one(recipe: &Recipe<'_>, job: &mut Job<'_>) {
    Mixer::<Premultiplied, General>::new((), recipe).piece_by_piece(job);
}
