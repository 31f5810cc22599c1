//! A 16-bit format over itself at half opacity, which needs no unpacking.
//!
//! At 128 255ths a widened channel scales to its half rounded up, and at 127 to its half rounded
//! down. Narrowed again, their sum is the mean of the two fields. A tie goes up if the bits that
//! widening repeats, those of the lighter side made odd, carry when added.

use fearless_simd::prelude::*;

use super::planes::in_order;
use crate::kernels::driver::Gait;
use crate::kernels::lanes::Lanes;
use crate::kernels::{Job, Recipe, Routine};
use crate::pixel::Channels;

/// For an opacity of 127 or 128, with no other tint and no key.
pub(crate) struct Halve;

impl Routine for Halve {
    const LANE: usize = 2;
    const SCALAR: fn(&Recipe<'_>, &mut Job<'_>) = super::one_by_one;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        macro_rules! rows {
            ($channels:ident) => {
                match recipe.color >> 24 {
                    128 => halve::<S, true>(simd, Channels::$channels, job),
                    _ => halve::<S, false>(simd, Channels::$channels, job),
                }
            };
        }
        match recipe.to.encoding().channels {
            Channels::Bits555 => rows!(Bits555),
            Channels::Bits565Swapped => rows!(Bits565Swapped),
            _ => rows!(Bits565),
        }
    }
}

#[inline(always)]
fn halve<S: Lanes, const SOURCE_IS_HEAVIER: bool>(simd: S, channels: Channels, job: &mut Job<'_>) {
    job.for_each_vector(
        Gait { is_hot: false, ..Gait::new(2, 2) },
        S::u16s::LEN,
        #[inline(always)]
        |run| {
            let over = in_order::<S>(channels, simd.load(run.source).bitcast());
            let under = in_order::<S>(channels, simd.load(run.target).bitcast());
            let pair = if SOURCE_IS_HEAVIER { [over, under] } else { [under, over] };
            Some(in_order::<S>(channels, mean(simd, channels, pair)))
        },
        #[inline(always)]
        |words, run| simd.store(words.bitcast(), run.target),
    );
}

#[inline(always)]
fn mean<S: Lanes>(simd: S, channels: Channels, [heavy, light]: [S::u16s; 2]) -> S::u16s {
    // Of each field: its bits, the lowest, those that are repeated, and the lowest of those.
    let [used, lowest, repeated, odd]: [u16; 4] = match channels {
        Channels::Bits555 => [0x7fff, 0x0421, 0x739c, 0x1084],
        _ => [0xffff, 0x0821, 0xe61c, 0x2204],
    };
    // Each carry lands on its field's highest bit, and moves down to the lowest.
    let sums = simd.average(heavy & repeated, (light | odd) & repeated);
    let carries = match channels {
        Channels::Bits555 => sums >> 4,
        // Shifts by four and by five at once.
        _ => simd.multiply_high(sums & 0x8410, S::u16s::splat(simd, 0x1800)),
    };
    let differing = heavy ^ light;
    (heavy & light & used) + ((differing & (used & !lowest)) >> 1) + (carries & differing & lowest)
}
