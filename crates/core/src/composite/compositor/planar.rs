//! The planar layout: a vector for each channel.

use fearless_simd::prelude::*;

use super::arithmetic::{Vectors, Widen};
use super::group::Group;
use super::interleaved::unpremultiplied;
use super::signature::Stored;
use crate::Point;
use crate::color::{Channels, Colors, LUMA, bayer_4x4};
use crate::few::Few;
use crate::simd::{Lanes, Share};

/// Three colour channels, in the format's order, and alpha: a byte in each 16-bit lane.
#[derive(Clone, Copy)]
pub(crate) struct PlanarGroup<S: Lanes>(pub(super) [S::u16s; 4]);

/// The low and high sixteen bits of each pixel.
type Words<S> = [<S as Simd>::u16s; 2];

/// Each row of the Bayer matrix, long enough for a vector to start at any of its columns.
static THRESHOLDS: [[u16; 36]; 4] = {
    let (mut rows, mut at) = ([[0; 36]; 4], 0);
    while at < 4 * 36 {
        rows[at / 36][at % 36] = bayer_4x4(at, at / 36) as u16;
        at += 1;
    }
    rows
};

/// Evaluates an expression for each channel's index.
macro_rules! each {
    ($channel:ident => $plane:expr) => {
        PlanarGroup([
            each!($channel = 0, $plane),
            each!($channel = 1, $plane),
            each!($channel = 2, $plane),
            each!($channel = 3, $plane),
        ])
    };
    ($channel:ident = $number:literal, $plane:expr) => {{
        let $channel = $number;
        $plane
    }};
}

impl<S: Lanes> PlanarGroup<S> {
    #[inline(always)]
    fn any_channel(self) -> S::u16s {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }
}

impl<S: Lanes> Colors for PlanarGroup<S> {
    /// The high bytes are zero, so adding bytes stops at 255 in one step.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        once!(
            self.0[0].token(),
            each!(c => self.0[c].to_bytes().saturating_add(other.0[c].to_bytes()).bitcast())
        )
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        once!(self.0[0].token(), each!(c => self.0[c].saturating_sub(other.0[c])))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        once!(
            self.0[0].token(),
            each!(c => self.0[c].to_bytes().min(other.0[c].to_bytes()).bitcast())
        )
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self([self.0[3]; 4])
    }

    #[inline(always)]
    fn opaque(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], S::u16s::splat(self.0[3].token(), 255)])
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self([S::u16s::splat(self.0[3].token(), 1); 4])
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        once!(self.0[0].token(), each!(c => self.0[c].token().scale(self.0[c], other.0[c])))
    }

    #[inline(always)]
    fn times_alpha(self, other: Self) -> Self {
        self.times(other.alphas())
    }

    #[inline(always)]
    fn inverted(self) -> Self {
        once!(self.0[0].token(), each!(c => self.0[c] ^ 255))
    }
}

impl<S: Lanes> Group for PlanarGroup<S> {
    type Token = S;
    type Pixels = Words<S>;

    const LEN: usize = S::u16s::LEN;

    #[inline(always)]
    fn splat(simd: S, color: u32) -> Self {
        once!(simd, each!(c => S::u16s::splat(simd, color.to_le_bytes()[c].into())))
    }

    #[inline(always)]
    fn repeat(simd: S, pixel: u32) -> Words<S> {
        once!(
            simd,
            [S::u16s::splat(simd, pixel as u16), S::u16s::splat(simd, (pixel >> 16) as u16)]
        )
    }

    #[inline(always)]
    fn load<const SIZE: usize>(simd: S, bytes: &[u8], count: usize) -> Words<S> {
        match SIZE {
            1 => [simd.load(bytes).widen().0; 2],
            2 => [simd.load(bytes).bitcast(); 2],
            _ => {
                let (first, second) = bytes.split_at(count.min(Self::LEN / 2) * SIZE);
                let first: S::u16s = simd.load_pixels::<SIZE>(first).bitcast();
                first.deinterleave(simd.load_pixels::<SIZE>(second).bitcast::<S::u16s>()).into()
            }
        }
    }

    #[inline(always)]
    fn store<const SIZE: usize>(simd: S, [low, high]: Words<S>, bytes: &mut [u8], count: usize) {
        match SIZE {
            1 => simd.store(low.narrow(low), bytes),
            2 => simd.store(low.bitcast(), bytes),
            _ => {
                let (first, second) = low.interleave(high);
                let (head, tail) = bytes.split_at_mut(count.min(Self::LEN / 2) * SIZE);
                simd.store_pixels::<SIZE>(first.bitcast(), head);
                simd.store_pixels::<SIZE>(second.bitcast(), tail);
            }
        }
    }

    #[inline(always)]
    fn unpack<const SIZE: usize>(simd: S, channels: Channels, [low, high]: Words<S>) -> Self {
        match SIZE {
            1 => Self([low; 4]),
            2 => {
                let [first, second, third] = unpack_words(simd, channels, low);
                Self([first, second, third, high]).opaque()
            }
            _ => once!(simd, Self([low & 0xff, low >> 8, high & 0xff, high >> 8])),
        }
    }

    #[inline(always)]
    fn unpack_rare(simd: S, channels: Channels, [words, high]: Words<S>) -> Self {
        match channels {
            Channels::AlphaFirst => Self([words >> 8, high & 0xff, high >> 8, words & 0xff]),
            Channels::Bits4444 => each!(c => (words >> (4 * c) & 15) * 17),
            Channels::Bits1555 => {
                let [first, second, third] = unpack_words(simd, Channels::Bits555, words);
                Self([first, second, third, (words >> 15) * 255])
            }
            _ => Self([words; 4]),
        }
    }

    #[inline(always)]
    fn pack_rare(self, channels: Channels) -> Words<S> {
        let [low, middle, high, alpha] = self.0;
        [match channels {
            Channels::Bits4444 => low >> 4 | middle & 0xf0 | (high >> 4) << 8 | (alpha >> 4) << 12,
            Channels::Bits1555 => {
                pack_words::<S>(Channels::Bits555, [low, middle, high]) | (alpha >> 7) << 15
            }
            _ => (low * LUMA[0] + middle * LUMA[1] + high * LUMA[2] + 128) >> 8,
        }; 2]
    }

    #[inline(always)]
    fn pack<const SIZE: usize>(self, channels: Channels) -> Words<S> {
        let [low, middle, high, alpha] = self.0;
        match SIZE {
            1 => [alpha; 2],
            2 => [pack_words::<S>(channels, [low, middle, high]); 2],
            _ => once!(low.token(), [low | middle << 8, high | alpha << 8]),
        }
    }

    #[inline(always)]
    fn padded([low, high]: Words<S>, [used, padding]: [Words<S>; 2]) -> Words<S> {
        [low, high & used[1] | padding[1]]
    }

    #[inline(always)]
    fn opacity(self) -> Share {
        let simd = self.0[3].token();
        simd.share(self.0[3].bitcast(), simd.repeat(0xff, 2))
    }

    #[inline(always)]
    fn is_clear(self) -> bool {
        let simd = self.0[3].token();
        simd.share(self.any_channel().bitcast(), simd.repeat(!0, 4)) == Share::None
    }

    #[inline(always)]
    fn where_clear(self, old: Words<S>, new: Words<S>) -> Words<S> {
        once!(self.0[3].token(), {
            let is_clear = self.any_channel().simd_eq(0);
            [is_clear.select(old[0], new[0]), is_clear.select(old[1], new[1])]
        })
    }

    #[inline(always)]
    fn keyed(self, stored: Stored, pixels: Words<S>, [used, key]: [Words<S>; 2]) -> Self {
        let mut difference = pixels[0] & used[0] ^ key[0];
        if stored as usize > 2 {
            difference |= pixels[1] & used[1] ^ key[1];
        }
        let none = S::u16s::splat(difference.token(), 0);
        each!(c => difference.simd_eq(0).select(none, self.0[c]))
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self([self.0[2], self.0[1], self.0[0], self.0[3]])
    }

    #[inline(always)]
    fn premultiplied(self) -> Self {
        let [first, second, third, _] = self.times_alpha(self).0;
        Self([first, second, third, self.0[3]])
    }

    #[inline(always)]
    fn unpremultiplied(self) -> Self {
        let [low, high] = self.pack::<4>(Channels::FourBytes);
        let (first, second) = low.interleave(high);
        let first: S::u16s = unpremultiplied::<S>(first.bitcast()).bitcast();
        let second: S::u16s = unpremultiplied::<S>(second.bitcast()).bitcast();
        Self::unpack::<4>(low.token(), Channels::FourBytes, first.deinterleave(second).into())
    }

    #[inline(always)]
    fn coarse(mut self, bits: u32) -> Self {
        for channel in &mut self.0[..3] {
            *channel >>= 8 - bits;
        }
        self
    }

    #[inline(always)]
    fn refined(mut self, bits: u32, goal: Self) -> Self {
        for (channel, goal) in self.0[..3].iter_mut().zip(goal.0) {
            let top = *channel << (8 - bits);
            *channel = channel.simd_eq(goal >> (8 - bits)).select(goal, top | top >> bits);
        }
        self
    }

    #[inline(always)]
    fn dithered(mut self, channels: Channels, at: Point, exempt: Self) -> Self {
        let thresholds = &THRESHOLDS[at.y as usize % 4][at.x as usize % 4..][..Self::LEN];
        let thresholds = S::u16s::from_slice(self.0[3].token(), thresholds);
        let is_exempt = exempt.0[3].simd_eq(255);
        for (channel, bits) in self.0.iter_mut().zip(channels.dithered_bits()) {
            if bits < 8 {
                let nudge = (thresholds >> (bits - 4)) - (*channel >> bits);
                *channel += is_exempt.select(S::u16s::splat(nudge.token(), 0), nudge);
            }
        }
        self
    }
}

impl<S: Lanes> Widen for PlanarGroup<S> {
    type Channel = Vectors<S, 2>;

    #[inline(always)]
    fn to_floats(self) -> [Self::Channel; 4] {
        once!(
            self.0[0].token(),
            self.0.mapped(
                #[inline(always)]
                |plane| {
                    let pairs: S::i32s = plane.bitcast();
                    Vectors([(pairs & 0xff).to_float(), (pairs >> 16).to_float()])
                }
            )
        )
    }

    #[inline(always)]
    fn from_floats(channels: [Self::Channel; 4]) -> Self {
        Self(once!(
            channels[0].0[0].token(),
            channels.mapped(
                #[inline(always)]
                |Vectors([even, odd])| {
                    (even.to_int::<S::i32s>() | odd.to_int::<S::i32s>() << 16).bitcast()
                }
            )
        ))
    }
}

/// 16-bit pixels with their high byte last, or back again.
#[inline(always)]
pub(super) fn in_order<S: Lanes>(channels: Channels, words: S::u16s) -> S::u16s {
    let swap = pattern!(words.token(), lane => (lane % 16) ^ 1);
    match channels {
        Channels::Bits565Swapped if S::TABLE == 0 => words << 8 | words >> 8,
        Channels::Bits565Swapped => words.to_bytes().swizzle_dyn_within_blocks(swap).bitcast(),
        _ => words,
    }
}

/// Splits 16-bit pixels into channels.
#[inline(always)]
pub(super) fn unpack_words<S: Lanes>(simd: S, channels: Channels, words: S::u16s) -> [S::u16s; 3] {
    let words = in_order::<S>(channels, words);
    let middle = if channels == Channels::Bits555 { 5 } else { 6 };
    [
        simd.widen_field(words, 0, 5),
        simd.widen_field(words, 5, middle),
        simd.widen_field(words, 5 + middle, 5),
    ]
}

/// The reverse of [`unpack_words`].
#[inline(always)]
pub(super) fn pack_words<S: Lanes>(
    channels: Channels,
    [low, middle, high]: [S::u16s; 3],
) -> S::u16s {
    let simd = low.token();
    match channels {
        Channels::Bits555 => once!(simd, low >> 3 | (middle << 2) & 0x03e0 | (high << 7) & 0x7c00),
        _ => in_order::<S>(channels, simd.pack_565([low, middle, high])),
    }
}
