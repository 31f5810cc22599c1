//! A 16-bit format over itself, tinted or translucent.
//!
//! Every pixel then has the same alpha, and a channel only 32 or 64 values. For so few, one
//! rounding multiply by a well-chosen factor is exact, where any byte takes three steps.

use fearless_simd::prelude::*;

use super::{Recipe, words};
use crate::kernels::lanes::Lanes;
use crate::kernels::{Block, Rows};
use crate::pixel::{Channels, Premultiplied, scale};
use crate::{Blend, PixelFormat};

/// For each number of 255ths, the 32,768ths that scale every widened channel to the same byte.
static FACTORS: [u16; 256] = {
    const fn is_exact(factor: u32, wanted: u8) -> bool {
        let mut field = 0;
        while field < 64 + 32 {
            let value = if field < 64 {
                field << 2 | field >> 4
            } else {
                (field - 64) << 3 | (field - 64) >> 2
            };
            if (value * factor + 0x4000) >> 15 != scale(value as u8, wanted) as u32 {
                return false;
            }
            field += 1;
        }
        true
    }
    let (mut factors, mut wanted) = ([0; 256], 1);
    while wanted < 256 {
        let mut factor = wanted as u32 * 32768 / 255 - 2;
        while !is_exact(factor, wanted as u8) {
            factor += 1;
            assert!(factor < 32768);
        }
        factors[wanted] = factor as u16;
        wanted += 1;
    }
    factors
};

/// The tint, if the recipe is one for [`fade`].
#[inline]
pub(super) fn tint_of(recipe: &Recipe) -> Option<Premultiplied> {
    let suits = recipe.from == recipe.to && recipe.to.bytes() == 2 && recipe.key.is_none();
    recipe.tint.filter(|tint| suits && recipe.blend == Blend::Over && tint.alpha() > 0)
}

#[inline(always)]
pub(super) fn fade<S: Lanes>(
    simd: S,
    format: PixelFormat,
    tint: Premultiplied,
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let [low, middle, high, alpha] = format.working().pack(tint.0).to_le_bytes();
    let mut factors = [S::u16s::splat(simd, 0); 4];
    for (factor, wanted) in factors.iter_mut().zip([low, middle, high, !alpha]) {
        *factor += FACTORS[usize::from(wanted)];
    }
    let channels = format.encoding().channels;
    target.zip(
        source,
        [2, 2],
        #[inline(always)]
        |from, to| {
            let (mut from, mut to) = (from.chunks_exact(S::BYTES), to.chunks_exact_mut(S::BYTES));
            let whole = (&mut from).zip(&mut to);
            if channels == Channels::Bits565 {
                for (from, to) in whole {
                    fade_vector(simd, Channels::Bits565, factors, from, to);
                }
            } else {
                for (from, to) in whole {
                    fade_vector(simd, channels, factors, from, to);
                }
            }
            if !from.remainder().is_empty() {
                fade_vector(simd, channels, factors, from.remainder(), to.into_remainder());
            }
        },
    );
}

#[inline(always)]
fn fade_vector<S: Lanes>(
    simd: S,
    channels: Channels,
    factors: [S::u16s; 4],
    from: &[u8],
    to: &mut [u8],
) {
    let mut color = words::unpack::<S, 2>(simd, channels, words::load::<S, 2>(simd, from, false));
    let below = words::unpack::<S, 2>(simd, channels, words::load::<S, 2>(simd, to, false));
    for channel in 0..3 {
        color[channel] = simd.multiply_rounded(color[channel], factors[channel])
            + simd.multiply_rounded(below[channel], factors[3]);
    }
    words::store::<S, 2>(simd, words::pack::<S, 2>(channels, color), to, false);
}
