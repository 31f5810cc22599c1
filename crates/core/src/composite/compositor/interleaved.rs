//! The interleaved layout: a vector of pixels with 32 bits for each.

use core::marker::PhantomData;

use fearless_simd::prelude::*;

use super::Specialization;
use super::arithmetic::{Vectors, Widen};
use super::group::Group;
use super::signature::Stored;
use crate::Point;
use crate::color::{Channels, Colors};
use crate::few::Few;
use crate::simd::{Lanes, Share};

const ALPHA: u32 = 0xff00_0000;

/// Interleaved pixels, for a compositor of class `C`.
#[derive(Clone, Copy)]
pub(crate) struct InterleavedGroup<S: Lanes, C>(pub(super) S::u8s, PhantomData<C>);

impl<S: Lanes, C> InterleavedGroup<S, C> {
    #[inline(always)]
    pub(super) fn new(pixels: S::u8s) -> Self {
        Self(pixels, PhantomData)
    }
}

impl<S: Lanes, C: Specialization> Colors for InterleavedGroup<S, C> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::new(self.0.saturating_add(other.0))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::new(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::new(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::new(self.0.max(other.0))
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self::new(self.0.token().alphas(self.0))
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self::new(self.0 | self.0.token().repeat(ALPHA, 4))
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self::new(self.0.token().repeat(1, 1))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self::new(self.0.token().scale_bytes(self.0, other.0))
    }

    #[inline(always)]
    fn times_alpha(self, other: Self) -> Self {
        if const { C::CLASS.has_steady_alpha() } {
            return self.tinted(other.alphas());
        }
        Self::new(self.0.token().scale_pixels(self.0, other.0))
    }

    #[inline(always)]
    fn inverted(self) -> Self {
        Self::new(!self.0)
    }
}

impl<S: Lanes, C: Specialization> Group for InterleavedGroup<S, C> {
    type Token = S;
    type Pixels = S::u8s;

    const LEN: usize = S::u32s::LEN;
    const REORDERS: bool = S::HAS_SHUFFLE;

    #[inline(always)]
    fn reordered(pixels: S::u8s, order: S::u8s) -> Self {
        Self::new(
            pixels.swizzle_dyn_within_blocks(order + pattern!(pixels.token(), lane => lane & 12)),
        )
    }

    #[inline(always)]
    fn splat(simd: S, color: u32) -> Self {
        Self::new(simd.repeat(color, 4))
    }

    #[inline(always)]
    fn repeat(simd: S, pixel: u32) -> S::u8s {
        simd.repeat(pixel, 4)
    }

    #[inline(always)]
    fn load<const SIZE: usize>(simd: S, bytes: &[u8], _: usize) -> S::u8s {
        match SIZE {
            1 => simd.load_spread::<4>(bytes),
            2 => unreachable!(),
            _ => simd.load_pixels::<SIZE>(bytes),
        }
    }

    #[inline(always)]
    fn store<const SIZE: usize>(simd: S, pixels: S::u8s, bytes: &mut [u8], _: usize) {
        match SIZE {
            1 | 2 => unreachable!(),
            _ => simd.store_pixels::<SIZE>(pixels, bytes),
        }
    }

    #[inline(always)]
    fn unpack<const SIZE: usize>(_: S, _: Channels, pixels: S::u8s) -> Self {
        Self::new(pixels)
    }

    #[inline(always)]
    fn pack<const SIZE: usize>(self, _: Channels) -> S::u8s {
        self.0
    }

    /// A grey already fills its lane.
    #[inline(always)]
    fn unpack_rare(_: S, channels: Channels, pixels: S::u8s) -> Self {
        match channels {
            Channels::AlphaFirst if !S::HAS_SHUFFLE => {
                let pixels: S::u32s = pixels.bitcast();
                Self::new((pixels >> 8 | pixels << 24).bitcast())
            }
            Channels::AlphaFirst => Self::new(pixels.swizzle_dyn_within_blocks(
                pattern!(pixels.token(), lane => lane & 12 | ((lane + 1) % 4)),
            )),
            _ => Self::new(pixels),
        }
    }

    /// Only for alpha first.
    #[inline(always)]
    fn pack_rare(self, _: Channels) -> S::u8s {
        self.0.swizzle_dyn_within_blocks(
            pattern!(self.0.token(), lane => lane & 12 | ((lane + 3) % 4)),
        )
    }

    #[inline(always)]
    fn padded(pixels: S::u8s, [used, padding]: [S::u8s; 2]) -> S::u8s {
        pixels & used | padding
    }

    #[inline(always)]
    fn opacity(self) -> Share {
        let simd = self.0.token();
        simd.share(self.0, simd.repeat(ALPHA, 4))
    }

    #[inline(always)]
    fn is_clear(self) -> bool {
        let simd = self.0.token();
        simd.share(self.0, simd.repeat(!0, 4)) == Share::None
    }

    #[inline(always)]
    fn where_clear(self, old: S::u8s, new: S::u8s) -> S::u8s {
        let simd = self.0.token();
        simd.select_equal::<4>([self.0, simd.repeat(0, 4)], old, new)
    }

    #[inline(always)]
    fn keyed(self, _: Stored, pixels: S::u8s, [used, key]: [S::u8s; 2]) -> Self {
        let simd = self.0.token();
        Self::new(simd.select_equal::<4>([pixels & used, key], simd.repeat(0, 4), self.0))
    }

    #[inline(always)]
    fn tinted(self, tint: Self) -> Self {
        Self::new(self.0.token().scale_steadily(self.0, tint.0))
    }

    #[inline(always)]
    fn over_opaque(self, below: Self) -> Option<Self> {
        let simd = self.0.token();
        let (own, below, alpha): (S::u16s, S::u16s, _) =
            (self.0.bitcast(), below.0.bitcast(), simd.alpha_words(self.0));
        let even = (own & 0xff) * alpha + (below & 0xff) * (alpha ^ 255) + 128;
        let odd = (own >> 8) * alpha + (below >> 8) * (alpha ^ 255) + 128;
        Some(
            Self::new(((even + (even >> 8)) >> 8 | (odd + (odd >> 8)) & 0xff00).bitcast()).opaque(),
        )
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        if const { !S::HAS_SHUFFLE } {
            let pixels: S::u32s = self.0.bitcast();
            let outer = pixels & 0x00ff_00ff;
            return Self::new((pixels ^ outer | outer << 16 | outer >> 16).bitcast());
        }
        Self::new(self.0.swizzle_dyn_within_blocks(
            pattern!(self.0.token(), lane => lane & 12 | [2, 1, 0, 3][lane % 4]),
        ))
    }

    #[inline(always)]
    fn unpremultiplied(self) -> Self {
        Self::new(unpremultiplied::<S>(self.0))
    }

    #[inline(always)]
    fn coarse(self, _: u32) -> Self {
        self
    }

    #[inline(always)]
    fn refined(self, _: u32, _: Self) -> Self {
        self
    }

    #[inline(always)]
    fn dithered(self, _: Channels, _: Point, _: Self) -> Self {
        unreachable!()
    }
}

impl<S: Lanes, C: Specialization> Widen for InterleavedGroup<S, C> {
    type Channel = Vectors<S, 1>;

    #[inline(always)]
    fn to_floats(self) -> [Self::Channel; 4] {
        let pixels: S::i32s = self.0.bitcast();
        once!(
            pixels.token(),
            [0, 8, 16, 24].mapped(
                #[inline(always)]
                |shift| Vectors([(pixels >> shift & 0xff).to_float()])
            )
        )
    }

    #[inline(always)]
    fn from_floats(channels: [Self::Channel; 4]) -> Self {
        Self::new(once!(channels[0].0[0].token(), {
            let [a, b, c, d] = channels.mapped(
                #[inline(always)]
                |channel| channel.0[0].to_int::<S::i32s>(),
            );
            (a | b << 8 | c << 16 | d << 24).bitcast()
        }))
    }
}

/// A quotient is at least 1/510 from a whole number once a half is added to its dividend, so
/// the rounding of the floats never reaches the result.
#[inline(always)]
pub(super) fn unpremultiplied<S: Lanes>(pixels: S::u8s) -> S::u8s {
    let simd = pixels.token();
    once!(simd, {
        let colors: S::i32s = pixels.min(simd.alphas(pixels)).bitcast();
        let alpha = colors >> 24 & 0xff;
        let inverse = S::f32s::splat(simd, 1.0) / alpha.max(1).to_float::<S::f32s>();
        let (factor, half) =
            (inverse * 255.0, ((alpha >> 1).to_float::<S::f32s>() + 0.5) * inverse);
        let mut straight = alpha << 24;
        for shift in [0, 8, 16] {
            let channel = (colors >> shift & 0xff).to_float::<S::f32s>();
            straight |= (channel * factor + half).to_int::<S::i32s>() << shift;
        }
        straight.bitcast()
    })
}
