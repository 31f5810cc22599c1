//! Source-over for CPUs without vectors, with two channels in each register (SWAR).
//!
//! These loops serve colours and 32-bit sprites on RGB565 and on 32 bits. They skip clear pixels and
//! store opaque ones. Everything else goes a pixel at a time through the general compositor.

use super::compositor::{Flags, Signature, Stored, composite_any_pixels};
use super::driver::{RowLayout, RowOrder};
use super::kernel::Params;
use super::rows::Job;
use crate::Blend;
use crate::color::{Channels, bayer_4x4};
use crate::few::Few;

/// The first and third bytes of a word, or once shifted the other two.
const PAIR: u32 = 0x00ff_00ff;
const ALPHA: u32 = 0xff00_0000;

/// Each of two channels times `factor` 255ths, to the nearest.
#[inline(always)]
fn scale_pair(pair: u32, factor: u32) -> u32 {
    let products = pair * factor + 0x0080_0080;
    (products + (products >> 8 & PAIR)) >> 8 & PAIR
}

/// Two sums of bytes, each at most 255.
#[inline(always)]
fn saturate_pair(sums: u32) -> u32 {
    (sums | (0x0100_0100 - (sums >> 8 & 0x0001_0001))) & PAIR
}

/// A premultiplied colour: its first and third channels, and its second with alpha.
#[derive(Clone, Copy)]
struct Pairs {
    even: u32,
    odd: u32,
}

impl Pairs {
    #[inline(always)]
    fn of(pixel: u32) -> Self {
        Self { even: pixel & PAIR, odd: pixel >> 8 & PAIR }
    }

    #[inline(always)]
    fn scaled(self, factor: u32) -> Self {
        Self { even: scale_pair(self.even, factor), odd: scale_pair(self.odd, factor) }
    }

    /// Only a colour that is brighter than its alpha can pass 255 in source-over.
    fn glows(self) -> bool {
        let alpha = self.odd >> 16;
        (self.even & 0xff).max(self.even >> 16).max(self.odd & 0xff) > alpha
    }
}

/// How a target's pixels of `SIZE` bytes are stored and blended.
trait Pixel<const SIZE: usize>: Copy {
    /// The pixel of an opaque colour.
    fn store(self, color: u32) -> [u8; SIZE];

    /// `threshold` is the dither's, in 16ths.
    fn over<const MAY_GLOW: bool>(
        self,
        color: Pairs,
        below: [u8; SIZE],
        threshold: u32,
    ) -> [u8; SIZE];
}

#[derive(Clone, Copy)]
struct Long {
    used: u32,
    padding: u32,
}

impl Pixel<4> for Long {
    #[inline(always)]
    fn store(self, color: u32) -> [u8; 4] {
        (color & self.used | self.padding).to_le_bytes()
    }

    #[inline(always)]
    fn over<const MAY_GLOW: bool>(self, color: Pairs, below: [u8; 4], _: u32) -> [u8; 4] {
        let kept = Pairs::of(u32::from_le_bytes(below)).scaled(255 - (color.odd >> 16));
        let sum = |a: u32, b: u32| if MAY_GLOW { saturate_pair(a + b) } else { a + b };
        self.store(sum(color.even, kept.even) | sum(color.odd, kept.odd) << 8)
    }
}

#[derive(Clone, Copy)]
struct Word565<const IS_SWAPPED: bool>;

impl<const IS_SWAPPED: bool> Word565<IS_SWAPPED> {
    #[inline(always)]
    fn bytes(word: u32) -> [u8; 2] {
        if IS_SWAPPED { (word as u16).to_be_bytes() } else { (word as u16).to_le_bytes() }
    }
}

impl<const IS_SWAPPED: bool> Pixel<2> for Word565<IS_SWAPPED> {
    #[inline(always)]
    fn store(self, color: u32) -> [u8; 2] {
        Self::bytes(color >> 3 & 0x1f | color >> 5 & 0x07e0 | color >> 8 & 0xf800)
    }

    #[inline(always)]
    fn over<const MAY_GLOW: bool>(self, color: Pairs, below: [u8; 2], threshold: u32) -> [u8; 2] {
        let word = u32::from(if IS_SWAPPED {
            u16::from_be_bytes(below)
        } else {
            u16::from_le_bytes(below)
        });
        let (outer, middle, rest) =
            ((word | word << 5) & 0x001f_001f, word >> 5 & 0x3f, 255 - (color.odd >> 16));
        let mut outer = color.even + scale_pair((outer * 33) >> 2 & PAIR, rest);
        let product = ((middle * 65) >> 4) * rest + 128;
        let mut middle = (color.odd & 0xff) + ((product + (product >> 8)) >> 8);
        if MAY_GLOW {
            (outer, middle) = (saturate_pair(outer), middle.min(255));
        }
        let outer = outer - (outer >> 5 & 0x0007_0007) + (threshold >> 1) * 0x0001_0001;
        let middle = middle - (middle >> 6) + (threshold >> 2);
        Self::bytes(outer >> 3 & 0x1f | middle << 3 & 0x07e0 | outer >> 8 & 0xf800)
    }
}

/// What the scalar level runs for every signature.
pub(crate) fn composite_scalar(params: &Params<'_>, job: &mut Job<'_>) {
    let Signature { from, blend, flags, .. } = params.signature;
    let is_suited = match from {
        Stored::Solid => !Pairs::of(params.color).glows() && blend == Blend::Over,
        Stored::Bits32 => {
            blend == Blend::Over
                || (blend == Blend::Replace && !flags.has(Flags::ALPHA | Flags::COVERAGE))
        }
        _ => false,
    };
    let rare = Flags::KEY | Flags::TINT | Flags::FLASH | Flags::FROM_RARE | Flags::TO_STRAIGHT;
    match params.to.encoding().channels {
        _ if !is_suited || flags.has(rare) => composite_any_pixels(params, job),
        Channels::FourBytes => {
            over(Long { used: params.to.used_bits(), padding: params.to.padding() }, params, job)
        }
        Channels::Bits565 => over(Word565::<false>, params, job),
        Channels::Bits565Swapped => over(Word565::<true>, params, job),
        _ => composite_any_pixels(params, job),
    }
}

#[inline(always)]
fn over<const SIZE: usize>(target: impl Pixel<SIZE>, params: &Params<'_>, job: &mut Job<'_>) {
    let Signature { from, flags, .. } = params.signature;
    let sizes = [from as usize, flags.has(Flags::COVERAGE).into(), SIZE];
    let order = if SIZE == 2 { RowOrder::Placed } else { RowOrder::Any };
    job.for_each_run(RowLayout { sizes, order }, |run| {
        // A byte for each of four columns, with the first pixel's lowest.
        let row = u32::from_le_bytes([0, 1, 2, 3].mapped(|x| bayer_4x4(x, run.at.y as usize)));
        let (pixels, thresholds) =
            (run.target.as_chunks_mut().0, row.rotate_right(8 * (run.at.x as u32 % 4)));
        match sizes {
            [0, 0, _] => fill_row(target, params.color, pixels, thresholds),
            [0, ..] => mask_row(target, params.color, run.coverage, pixels, thresholds),
            _ if flags.has(Flags::STRAIGHT | Flags::SWAP | Flags::COVERAGE | Flags::DITHER)
                || !flags.has(Flags::ALPHA) =>
            {
                any_sprite_row(target, flags, [run.source, run.coverage], pixels, thresholds)
            }
            _ => sprite_row(target, run.source, pixels, thresholds),
        }
    });
}

/// The threshold of a row's pixel.
#[inline(always)]
fn threshold(thresholds: u32, column: usize) -> u32 {
    thresholds.rotate_right((8 * column) as u32) & 0xff
}

#[inline(never)]
fn fill_row<const SIZE: usize>(
    target: impl Pixel<SIZE>,
    color: u32,
    pixels: &mut [[u8; SIZE]],
    thresholds: u32,
) {
    for (column, pixel) in pixels.iter_mut().enumerate() {
        *pixel = target.over::<false>(Pairs::of(color), *pixel, threshold(thresholds, column));
    }
}

#[inline(never)]
fn mask_row<const SIZE: usize>(
    target: impl Pixel<SIZE>,
    color: u32,
    coverage: &[u8],
    pixels: &mut [[u8; SIZE]],
    thresholds: u32,
) {
    let (stored, storing) = (target.store(color), if color >= ALPHA { 255 } else { 256 });
    for (column, (pixel, &share)) in pixels.iter_mut().zip(coverage).enumerate() {
        if u32::from(share) == storing {
            *pixel = stored;
        } else if share != 0 {
            let weighed = Pairs::of(color).scaled(share.into());
            if weighed.odd >> 16 != 0 {
                *pixel = target.over::<false>(weighed, *pixel, threshold(thresholds, column));
            }
        }
    }
}

/// Source-over for premultiplied pixels in the target's order.
#[inline(never)]
fn sprite_row<const SIZE: usize>(
    target: impl Pixel<SIZE>,
    source: &[u8],
    pixels: &mut [[u8; SIZE]],
    thresholds: u32,
) {
    for (column, (pixel, &color)) in pixels.iter_mut().zip(source.as_chunks().0).enumerate() {
        match u32::from_le_bytes(color) {
            0 => {}
            color @ ALPHA.. => *pixel = target.store(color),
            color => {
                *pixel =
                    target.over::<true>(Pairs::of(color), *pixel, threshold(thresholds, column))
            }
        }
    }
}

#[inline(never)]
fn any_sprite_row<const SIZE: usize>(
    target: impl Pixel<SIZE>,
    flags: Flags,
    [source, coverage]: [&[u8]; 2],
    pixels: &mut [[u8; SIZE]],
    thresholds: u32,
) {
    let missing = if flags.has(Flags::ALPHA) { 0 } else { ALPHA };
    let faintest = if flags.has(Flags::STRAIGHT) { 1 << 24 } else { 1 };
    let turn = if flags.has(Flags::SWAP) { 16 } else { 0 };
    let stores = !flags.has(Flags::COVERAGE | Flags::DITHER);
    for (column, (pixel, &color)) in pixels.iter_mut().zip(source.as_chunks().0).enumerate() {
        let color = u32::from_le_bytes(color) | missing;
        if color < faintest {
            continue;
        }
        let color = (color & PAIR).rotate_left(turn) | color & !PAIR;
        let share = || coverage.get(column).map_or(255, |&share| u32::from(share));
        if color >= ALPHA && (stores || (share() == 255 && !flags.has(Flags::DITHER))) {
            *pixel = target.store(color);
            continue;
        }
        let mut pairs = match flags.has(Flags::STRAIGHT) {
            true => Pairs::of(color | ALPHA).scaled(color >> 24),
            false => Pairs::of(color),
        };
        if flags.has(Flags::COVERAGE) {
            pairs = pairs.scaled(share());
        }
        if pairs.even | pairs.odd != 0 {
            *pixel = target.over::<true>(pairs, *pixel, threshold(thresholds, column));
        }
    }
}
