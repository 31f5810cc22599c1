//! A 16-bit format over itself at half opacity, which needs no unpacking.
//!
//! At 128 255ths a widened channel scales to its half rounded up, and at 127 to its half rounded
//! down. Narrowed again, their sum is the mean of the two fields. A tie goes up if the bits that
//! widening repeats, those of the lighter side made odd, carry when added.

use fearless_simd::prelude::*;

use super::planes::in_order;
use crate::kernels::driver::Gait;
use crate::kernels::lanes::{Care, Lanes};
use crate::kernels::{Job, Recipe, Routine};
use crate::pixel::Channels;

/// For an opacity of 127 or 128, with no other tint and no key.
pub(crate) struct Halve;

impl Routine for Halve {
    const LANE: usize = 2;
    const CARE: Care = Care::Some;
    const SCALAR: fn(&Recipe<'_>, &mut Job<'_>) = super::one_by_one;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        let source_is_heavier = recipe.color >> 24 == 128;
        match recipe.to.encoding().channels {
            channels @ Channels::Bits565Swapped => {
                halve(simd, (channels, channels), source_is_heavier, job)
            }
            channels => halve(simd, (channels, Channels::Bits565), source_is_heavier, job),
        }
    }
}

/// The bytes are in the same order as those of `order`, which is a constant.
#[inline(always)]
fn halve<S: Lanes>(
    simd: S,
    (channels, order): (Channels, Channels),
    source_is_heavier: bool,
    job: &mut Job<'_>,
) {
    // Of each field: its bits, the lowest, those that are repeated, the lowest of those, and the highest.
    let [used, lowest, repeated, odd, highest, shifts]: [u16; 6] = match channels {
        Channels::Bits555 => [0x7fff, 0x0421, 0x739c, 0x1084, 0x4210, 0x1000],
        _ => [0xffff, 0x0821, 0xe61c, 0x2204, 0x8410, 0x1800],
    };
    let odd = if source_is_heavier { [0, odd] } else { [odd, 0] };
    job.for_each_vector(
        Gait::new(2, 2),
        S::u16s::LEN,
        #[inline(always)]
        |run| {
            let over = in_order::<S>(order, simd.load(run.source).bitcast());
            let under = in_order::<S>(order, simd.load(run.target).bitcast());
            // Each carry lands on its field's highest bit, and moves down to the lowest: by four
            // bits, or by four and by five at once.
            let sums = simd.average(over & repeated | odd[0], under & repeated | odd[1]);
            let carries = simd.multiply_high(sums & highest, S::u16s::splat(simd, shifts));
            let differing = over ^ under;
            let mean = (over & under & used) + ((differing & (used & !lowest)) >> 1);
            Some(in_order::<S>(order, mean + (carries & differing & lowest)))
        },
        #[inline(always)]
        |words, run| simd.store(words.bitcast(), run.target),
    );
}
