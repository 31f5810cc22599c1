//! Moving pixels between memory and vectors that hold one channel each.

use fearless_simd::prelude::*;

use crate::kernels::lanes::Lanes;
use crate::pixel::Channels;

/// The low and high sixteen bits of a vector's worth of pixels.
pub(super) type Words<S> = [<S as Simd>::u16s; 2];

/// Three colour channels, in the format's order, and alpha: a byte in each 16-bit lane.
pub(super) type Planes<S> = [<S as Simd>::u16s; 4];

/// Loads pixels of `SIZE` bytes. `ANY_ORDER` lets four-byte pixels into whichever lanes are
/// cheapest, for when they will be stored the same way.
#[inline(always)]
pub(super) fn load<S: Lanes, const SIZE: usize>(
    simd: S,
    bytes: &[u8],
    any_order: bool,
) -> Words<S> {
    let first = simd.load(bytes);
    if SIZE <= 2 {
        let low = if SIZE == 1 { first.widen().0 } else { first.bitcast() };
        return [low, S::u16s::splat(simd, 0)];
    }
    let second = simd.load(&bytes[bytes.len().min(S::BYTES)..]);
    if SIZE == 3 {
        let low = S::u8s::from_fn(simd, |lane| (lane / 2 * 3 + lane % 2) as u8);
        let high = S::u8s::from_fn(simd, |lane| (lane / 2 * 3 + 2) as u8);
        return [
            first.concat_swizzle_dyn(second, low).bitcast(),
            first.concat_swizzle_dyn(second, high).bitcast::<S::u16s>() & 0xff,
        ];
    }
    if any_order {
        return transpose::<S>([first.bitcast(), second.bitcast()]);
    }
    first.bitcast::<S::u16s>().deinterleave(second.bitcast::<S::u16s>()).into()
}

/// The reverse of [`load`].
#[inline(always)]
pub(super) fn store<S: Lanes, const SIZE: usize>(
    simd: S,
    [low, high]: Words<S>,
    bytes: &mut [u8],
    any_order: bool,
) {
    let [first, second]: Words<S> = match SIZE {
        1 => return simd.store(low.narrow(low), bytes),
        2 => return simd.store(low.bitcast(), bytes),
        3 => {
            let place = |byte: usize| match byte % 3 {
                2 => (S::BYTES + byte / 3 * 2) as u8,
                channel => (byte / 3 * 2 + channel) as u8,
            };
            [
                low.concat_swizzle_dyn(high, S::u8s::from_fn(simd, place)),
                low.concat_swizzle_dyn(high, S::u8s::from_fn(simd, |lane| place(S::BYTES + lane))),
            ]
        }
        _ if any_order => transpose::<S>([low, high]),
        _ => low.interleave(high).into(),
    };
    let (head, tail) = bytes.split_at_mut(bytes.len().min(S::BYTES));
    simd.store(first.bitcast(), head);
    simd.store(second.bitcast(), tail);
}

/// Trades the high words of one vector's pixels for the low words of the other's.
#[inline(always)]
fn transpose<S: Lanes>([a, b]: Words<S>) -> Words<S> {
    let (a, b) = (a.bitcast::<S::u32s>(), b.bitcast::<S::u32s>());
    [(a & 0xffff | b << 16).bitcast(), (a >> 16 | b & 0xffff_0000).bitcast()]
}

/// Splits pixels into channels. Alpha is meaningless for a format without it.
#[inline(always)]
pub(super) fn unpack<S: Lanes, const SIZE: usize>(
    simd: S,
    channels: Channels,
    [low, high]: Words<S>,
) -> Planes<S> {
    // One multiply moves a field to the top of a byte and repeats its high bits below it.
    macro_rules! widen {
        ($field:expr, $factor:literal) => {
            simd.multiply_high($field, S::u16s::splat(simd, $factor))
        };
    }
    match SIZE {
        1 => [low; 4],
        2 if channels == Channels::Bits555 => [
            widen!(low << 11, 0x0108),
            widen!(low & 0x03e0, 0x4200),
            widen!(low & 0x7c00, 0x0210),
            high,
        ],
        2 => {
            let low = if channels == Channels::Bits565Swapped { low.swap_bytes() } else { low };
            [
                widen!(low << 11, 0x0108),
                widen!(low & 0x07e0, 0x2080),
                widen!(low & 0xf800, 0x0108),
                high,
            ]
        }
        _ => [low & 0xff, low >> 8, high & 0xff, high >> 8],
    }
}

/// The reverse of [`unpack`].
#[inline(always)]
pub(super) fn pack<S: Lanes, const SIZE: usize>(
    channels: Channels,
    [low, middle, high, alpha]: Planes<S>,
) -> Words<S> {
    match SIZE {
        1 => [alpha; 2],
        2 if channels == Channels::Bits555 => {
            [low >> 3 | (middle << 2) & 0x03e0 | (high << 7) & 0x7c00; 2]
        }
        2 => {
            let word = low >> 3 | (middle << 3) & 0x07e0 | (high << 8) & 0xf800;
            [if channels == Channels::Bits565Swapped { word.swap_bytes() } else { word }; 2]
        }
        _ => [low | middle << 8, high | alpha << 8],
    }
}
