//! The operations that the compositor needs on a group of pixels, in any layout.

use super::signature::Stored;
use crate::Point;
use crate::color::{Channels, Colors};
use crate::simd::Share;

/// The colours of [`LEN`](Self::LEN) pixels, or of the `count` that a short row has.
pub(crate) trait Group: Colors {
    /// The proof that the CPU has the instructions.
    type Token: Copy;
    /// The same pixels as memory holds them.
    type Pixels: Copy;

    const LEN: usize;

    /// Whether it has [`reordered`](Self::reordered).
    const REORDERS: bool = false;

    /// One colour, given as four bytes, in every lane.
    fn splat(token: Self::Token, color: u32) -> Self;
    /// One pixel in every lane.
    fn repeat(token: Self::Token, pixel: u32) -> Self::Pixels;

    /// Loads pixels of `SIZE` bytes.
    fn load<const SIZE: usize>(token: Self::Token, bytes: &[u8], count: usize) -> Self::Pixels;
    fn store<const SIZE: usize>(
        token: Self::Token,
        pixels: Self::Pixels,
        bytes: &mut [u8],
        count: usize,
    );

    /// Alpha means nothing for a format without it.
    fn unpack<const SIZE: usize>(
        token: Self::Token,
        channels: Channels,
        pixels: Self::Pixels,
    ) -> Self;
    fn pack<const SIZE: usize>(self, channels: Channels) -> Self::Pixels;

    /// Unpacks greys, words with alpha and alpha first, which few classes are compiled for.
    fn unpack_rare(token: Self::Token, channels: Channels, pixels: Self::Pixels) -> Self;
    fn pack_rare(self, channels: Channels) -> Self::Pixels;

    /// The `used` bits of 32-bit pixels, and the padding.
    fn padded(pixels: Self::Pixels, used_and_padding: [Self::Pixels; 2]) -> Self::Pixels;

    /// Whether the alphas are all 0, all 255, or neither.
    fn opacity(self) -> Share;
    /// Whether every channel of every colour is 0.
    fn is_clear(self) -> bool;

    /// `old` where all four channels are 0, and `new` elsewhere.
    fn where_clear(self, old: Self::Pixels, new: Self::Pixels) -> Self::Pixels;
    /// Transparent where the `used` bits of the pixels are the key.
    fn keyed(self, stored: Stored, pixels: Self::Pixels, used_and_key: [Self::Pixels; 2]) -> Self;

    /// With the first and third channels exchanged.
    fn swapped(self) -> Self;
    /// Each colour channel times 255 over alpha, to the nearest and at most 255.
    fn unpremultiplied(self) -> Self;
    /// Ordered dithering: adds Bayer's thresholds ahead of truncation to 16 bits, except where
    /// `exempt` has alpha 255. The first pixel lies at `at`. A colour that the format holds exactly
    /// is unchanged.
    fn dithered(self, channels: Channels, at: Point, exempt: Self) -> Self;
    /// With only the high `bits` of each colour channel, moved down.
    fn coarse(self, bits: u32) -> Self;
    /// The reverse of [`coarse`](Self::coarse). A channel that has come as near `goal` as it can becomes that.
    fn refined(self, bits: u32, goal: Self) -> Self;

    /// [`times`](Colors::times) a colour that is the same all through a loop.
    #[inline(always)]
    fn tinted(self, tint: Self) -> Self {
        self.times(tint)
    }

    /// Unpacks 32-bit pixels of any layout in one step. Each byte of `order` says where a channel lies.
    fn reordered(_pixels: Self::Pixels, _order: Self::Pixels) -> Self {
        unreachable!()
    }

    /// Straight colours over opaque ones, rounded once as floats would be, if it has a quick way.
    #[inline(always)]
    fn over_opaque(self, _below: Self) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn premultiplied(self) -> Self {
        self.opaque().times_alpha(self)
    }

    /// Bytes of coverage, as alphas.
    #[inline(always)]
    fn coverage(token: Self::Token, bytes: &[u8], count: usize) -> Self {
        Self::unpack::<1>(token, Channels::OneByte, Self::load::<1>(token, bytes, count))
    }
}
