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
        let (channels, source_is_heavier) =
            (recipe.to.encoding().channels, recipe.color >> 24 == 128);
        job.for_each_vector(
            Gait::new(2, 2),
            S::u16s::LEN,
            #[inline(always)]
            |run| {
                let sides = [run.source, run.target];
                let [heavy, light] = if source_is_heavier { sides } else { [sides[1], sides[0]] };
                let heavy = in_order::<S>(channels, simd.load(heavy).bitcast());
                let light = in_order::<S>(channels, simd.load(light).bitcast());
                Some(in_order::<S>(channels, mean(simd, channels, [heavy, light])))
            },
            #[inline(always)]
            |words, run| simd.store(words.bitcast(), run.target),
        );
    }
}

#[inline(always)]
fn mean<S: Lanes>(simd: S, channels: Channels, [heavy, light]: [S::u16s; 2]) -> S::u16s {
    // Of each field: its bits, the lowest, those that are repeated, the lowest of those, and the highest.
    let [used, lowest, repeated, odd, highest, shifts]: [u16; 6] = match channels {
        Channels::Bits555 => [0x7fff, 0x0421, 0x739c, 0x1084, 0x4210, 0x1000],
        _ => [0xffff, 0x0821, 0xe61c, 0x2204, 0x8410, 0x1800],
    };
    // Each carry lands on its field's highest bit, and moves down to the lowest: by four bits, or
    // by four and by five at once.
    let sums = simd.average(heavy & repeated, (light | odd) & repeated);
    let carries = simd.multiply_high(sums & highest, S::u16s::splat(simd, shifts));
    let differing = heavy ^ light;
    (heavy & light & used) + ((differing & (used & !lowest)) >> 1) + (carries & differing & lowest)
}
