//! Constant-alpha source-over within one 16-bit format, by one rounding multiply a channel.
//!
//! Every pixel then has the same alpha, and a channel only 32 or 64 values. For so few, one
//! rounding multiply by a well-chosen factor is exact, where any byte takes three steps.

use fearless_simd::prelude::*;

use super::group::Group;
use super::planar::{PlanarGroup, in_order, unpack_words};
use super::signature::{Flags, Stored};
use crate::Blend;
use crate::color::{Channels, scale};
use crate::composite::driver::{RowLayout, RowOrder, Run};
use crate::composite::kernel::{Kernel, Params};
use crate::composite::rows::Job;
use crate::composite::scalar::composite_scalar;
use crate::simd::Lanes;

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

/// The kernel for any translucent tint, with no key.
pub(crate) struct ConstantAlpha;

impl ConstantAlpha {
    #[inline(always)]
    pub(crate) fn suits(&Params { from, to, signature, .. }: &Params<'_>) -> bool {
        let varies =
            signature.flags.has(Flags::KEY | Flags::ALPHA | Flags::COVERAGE | Flags::FLASH);
        from == to && signature.to == Stored::Bits16 && signature.blend == Blend::Over && !varies
    }
}

impl Kernel for ConstantAlpha {
    const LANE: usize = 2;
    const IS_FUSED: bool = true;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = composite_scalar;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let (channels, [low, middle, high, alpha]) =
            (params.to.encoding().channels, params.color.to_le_bytes());
        let mut factors = [S::u16s::splat(simd, 0); 4];
        for (factor, wanted) in factors.iter_mut().zip([low, middle, high, !alpha]) {
            *factor += FACTORS[usize::from(wanted)];
        }
        // The usual format gets a loop with no branches, and no shifts by a variable count.
        if channels == Channels::Bits565 {
            return Shares::new(simd, Channels::Bits565, factors).fade_all(job);
        }
        Shares::new(simd, channels, factors).fade_all(job);
    }
}

/// What each channel of the source, and of the target, adds to the result.
struct Shares<S: Lanes> {
    simd: S,
    channels: Channels,
    factors: [[S::u16s; 3]; 2],
    /// For vectors of 64 bytes: the share of every value of a field, which one shuffle looks up.
    tables: [[S::u8s; 3]; 2],
}

impl<S: Lanes> Shares<S> {
    #[inline(always)]
    fn new(simd: S, channels: Channels, [low, middle, high, kept]: [S::u16s; 4]) -> Self {
        let (factors, mut tables) = ([[low, middle, high], [kept; 3]], [[simd.repeat(0, 4); 3]; 2]);
        for (side, channel) in [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)] {
            let bits = if channel == 1 && channels != Channels::Bits555 { 6 } else { 5 };
            let top = pattern!(simd, field => field) << (8 - bits);
            let ((first, second), factor) = ((top | top >> bits).widen(), factors[side][channel]);
            tables[side][channel] =
                simd.multiply_rounded(first, factor).narrow(simd.multiply_rounded(second, factor));
        }
        Self { simd, channels, factors, tables }
    }

    #[inline(always)]
    fn fade_all(&self, job: &mut Job<'_>) {
        job.for_each_vector(
            RowLayout { order: RowOrder::Placed, ..RowLayout::new(2, 2) },
            S::u16s::LEN,
            #[inline(always)]
            |run| Some(self.fade(run)),
            #[inline(always)]
            |words, run| self.simd.store(words.bitcast(), run.target),
        );
    }

    #[inline(always)]
    fn fade(&self, run: &Run<'_>) -> S::u16s {
        let (mut color, below) = (self.of(0, run.source), self.of(1, run.target));
        for (channel, below) in color.iter_mut().zip(below) {
            *channel = channel.to_bytes().saturating_add(below.to_bytes()).bitcast();
            if S::BYTES == 64 {
                *channel &= 0xff;
            }
        }
        let (clear, [low, middle, high]) = (PlanarGroup::splat(self.simd, 0), color);
        let dithered = PlanarGroup([low, middle, high, low]).dithered(self.channels, run.at, clear);
        dithered.pack::<2>(self.channels)[0]
    }

    /// After a look-up, the high byte of each lane means nothing.
    #[inline(always)]
    fn of(&self, side: usize, pixels: &[u8]) -> [S::u16s; 3] {
        let (simd, channels) = (self.simd, self.channels);
        let pixels = simd.load(pixels).bitcast();
        let (mut shares, word) =
            (unpack_words(simd, channels, pixels), in_order::<S>(channels, pixels));
        for (channel, shift) in
            [0, 5, if channels == Channels::Bits555 { 10 } else { 11 }].into_iter().enumerate()
        {
            shares[channel] = match S::BYTES {
                64 => simd
                    .swizzle_wrapping(self.tables[side][channel], (word >> shift).to_bytes())
                    .bitcast(),
                _ => simd.multiply_rounded(shares[channel], self.factors[side][channel]),
            };
        }
        shares
    }
}
