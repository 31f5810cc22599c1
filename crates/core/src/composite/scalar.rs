//! Source-over for CPUs without vectors, with two channels in each register (SWAR).
//!
//! These loops serve colours and 32-bit sprites on RGB565 and on 32 bits. They skip clear pixels and
//! store opaque ones. Everything else goes a pixel at a time through the general compositor.

use super::compositor::{Bytes, Flags, Float, Signature, Stored, composite_each_pixel};
use super::driver::{RowLayout, RowOrder, Run, ScalarRow};
use super::kernel::Params;
use super::rows::Job;
use crate::color::{Channels, PAIR, bayer_4x4, saturate_pair, scale_pair};
use crate::{Blend, PixelFormat, Point};

const ALPHA: u32 = 0xff00_0000;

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
    fn new(params: &Params<'_>) -> Self;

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
    fn new(params: &Params<'_>) -> Self {
        Self { used: params.to.used_bits(), padding: params.to.padding() }
    }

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
    fn new(_: &Params<'_>) -> Self {
        Self
    }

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

/// What the scalar level runs for every signature. A target of a known format brings one that is
/// made for it, so a program links neither other formats' loops nor, without straight alpha, floats.
#[derive(Clone, Copy)]
pub(crate) struct ScalarCompositor(pub(super) fn(&Params<'_>, &mut Job<'_>));

impl ScalarCompositor {
    pub(crate) const ANY: Self = Self(|params, job| match params.to.encoding().channels {
        _ if params.signature.is_float() => composite_each_pixel::<Float>(params, job),
        Channels::Bits565 => on_565::<false>(params, job),
        Channels::Bits565Swapped => on_565::<true>(params, job),
        _ => in_bytes(params, job),
    });

    /// For kernels that do not composite.
    pub(super) const NONE: Self = Self(|_, _| unreachable!());

    /// It is also right for any other format, where no floats are needed.
    pub(super) const fn of(format: Option<PixelFormat>) -> Self {
        match format {
            Some(PixelFormat::Rgb565 | PixelFormat::Bgr565) => Self(on_565::<false>),
            Some(PixelFormat::Rgb565Swapped) => Self(on_565::<true>),
            Some(format) if format.bytes() < 4 && !format.is_straight() => Self(on_others),
            Some(format) if !format.is_straight() => Self(in_bytes),
            _ => Self::ANY,
        }
    }
}

fn on_565<const IS_SWAPPED: bool>(params: &Params<'_>, job: &mut Job<'_>) {
    let own = if IS_SWAPPED { Channels::Bits565Swapped } else { Channels::Bits565 };
    match params.to.encoding().channels == own {
        true => composite(row_of::<2, Word565<IS_SWAPPED>>(params.signature), params, job),
        false => on_others(params, job),
    }
}

fn in_bytes(params: &Params<'_>, job: &mut Job<'_>) {
    match params.to.encoding().channels {
        Channels::FourBytes => composite(row_of::<4, Long>(params.signature), params, job),
        _ => on_others(params, job),
    }
}

/// Any target has tables and blocks of 32-bit pixels to fill.
fn on_others(params: &Params<'_>, job: &mut Job<'_>) {
    match params.to.encoding().channels {
        Channels::FourBytes => composite(any_row::<4, Long>, params, job),
        _ => composite_each_pixel::<Bytes>(params, job),
    }
}

/// With a loop for the target's format, if the signature suits it.
#[inline(never)]
fn composite(row: ScalarRow, params: &Params<'_>, job: &mut Job<'_>) {
    let Signature { from, to, blend, flags } = params.signature;
    let is_suited = match from {
        Stored::Solid => !Pairs::of(params.color).glows() && blend == Blend::Over,
        Stored::Bits32 => {
            blend == Blend::Over
                || (blend == Blend::Replace
                    && !flags.has(Flags::COVERAGE | Flags::DITHER.when(flags.has(Flags::ALPHA))))
        }
        _ => false,
    };
    if !is_suited || flags.has(Flags::KEY | Flags::TINT | Flags::FLASH | Flags::TO_STRAIGHT) {
        return composite_each_pixel::<Bytes>(params, job);
    }
    let sizes = [from as usize, flags.has(Flags::COVERAGE).into(), to as usize];
    job.for_each_scalar_row(RowLayout { sizes, order: RowOrder::Placed }, params, row);
}

#[inline(always)]
fn row_of<const SIZE: usize, P: Pixel<SIZE>>(
    Signature { from, blend, flags, .. }: Signature,
) -> ScalarRow {
    match from {
        Stored::Solid if flags.has(Flags::COVERAGE) => mask_row::<SIZE, P>,
        Stored::Solid => fill_row::<SIZE, P>,
        _ if flags.has(Flags::COVERAGE | Flags::DITHER | Flags::FROM_RARE)
            || !flags.has(Flags::ALPHA)
            || blend != Blend::Over =>
        {
            any_row::<SIZE, P>
        }
        _ => match (flags.has(Flags::STRAIGHT), flags.has(Flags::SWAP)) {
            (true, true) => sprite_row::<SIZE, P, true, true>,
            (true, false) => sprite_row::<SIZE, P, true, false>,
            (false, false) => sprite_row::<SIZE, P, false, false>,
            (false, true) => any_row::<SIZE, P>,
        },
    }
}

/// Each row of the dither's thresholds, long enough for four to start at any column.
static THRESHOLDS: [[u8; 8]; 4] = {
    let (mut rows, mut at) = ([[0; 8]; 4], 0);
    while at < 4 * 8 {
        rows[at / 8][at % 8] = bayer_4x4(at, at / 8);
        at += 1;
    }
    rows
};

#[inline(always)]
fn thresholds(at: Point) -> &'static [u8] {
    &THRESHOLDS[at.y as usize % 4][at.x as usize % 4..][..4]
}

/// Gives `each` a row's pixels with their inputs and thresholds. A build for speed unrolls each
/// block, and one for size does not. What is left over goes to [`any_row`].
#[inline(always)]
fn in_blocks<const SIZE: usize, P: Pixel<SIZE>, const INPUT: usize>(
    params: &Params<'_>,
    run: Run<'_>,
    each: impl Fn(&mut [u8; SIZE], [u8; INPUT], &u8),
) {
    let (inputs, thresholds) =
        (if INPUT == 1 { run.coverage } else { run.source }, thresholds(run.at));
    let (blocks, rest) = run.target.as_chunks_mut::<SIZE>().0.as_chunks_mut::<4>();
    for (block, inputs) in blocks.iter_mut().zip(inputs.as_chunks::<INPUT>().0.as_chunks::<4>().0) {
        for column in 0..4 {
            each(&mut block[column], inputs[column], &thresholds[column]);
        }
    }
    if !rest.is_empty() {
        let last = |inputs: &'_ [u8], size: usize| inputs.len().saturating_sub(rest.len() * size);
        let (source, coverage) =
            (&run.source[last(run.source, 4)..], &run.coverage[last(run.coverage, 1)..]);
        any_row::<SIZE, P>(
            params,
            Run { source, coverage, target: rest.as_flattened_mut(), ..run },
        );
    }
}

fn fill_row<const SIZE: usize, P: Pixel<SIZE>>(params: &Params<'_>, run: Run<'_>) {
    let (target, color, thresholds) = (P::new(params), Pairs::of(params.color), thresholds(run.at));
    for (column, pixel) in run.target.as_chunks_mut().0.iter_mut().enumerate() {
        *pixel = target.over::<false>(color, *pixel, thresholds[column % 4].into());
    }
}

fn mask_row<const SIZE: usize, P: Pixel<SIZE>>(params: &Params<'_>, run: Run<'_>) {
    let (target, color) = (P::new(params), params.color);
    let (stored, storing) = (target.store(color), if color >= ALPHA { 255 } else { 256 });
    in_blocks::<SIZE, P, 1>(
        params,
        run,
        #[inline(always)]
        |pixel, [share], &threshold| {
            if u32::from(share) == storing {
                *pixel = stored;
            } else if share != 0 {
                let weighed = Pairs::of(color).scaled(share.into());
                if weighed.odd >> 16 != 0 {
                    *pixel = target.over::<false>(weighed, *pixel, threshold.into());
                }
            }
        },
    );
}

/// With its first and third channels exchanged if `rotation` is 16, and not if it is 0.
#[inline(always)]
fn reordered(color: u32, rotation: u32) -> u32 {
    (color & PAIR).rotate_right(rotation) | color & !PAIR
}

fn sprite_row<const SIZE: usize, P: Pixel<SIZE>, const IS_STRAIGHT: bool, const SWAPS: bool>(
    params: &Params<'_>,
    run: Run<'_>,
) {
    let target = P::new(params);
    in_blocks::<SIZE, P, 4>(
        params,
        run,
        #[inline(always)]
        |pixel, color, &threshold| {
            let color = u32::from_le_bytes(color);
            let ordered = || if SWAPS { reordered(color, 16) } else { color };
            match color {
                ALPHA.. => *pixel = target.store(ordered()),
                0x0100_0000.. if IS_STRAIGHT => {
                    *pixel = target.over::<false>(
                        Pairs::of(ordered() | ALPHA).scaled(color >> 24),
                        *pixel,
                        threshold.into(),
                    )
                }
                1.. if !IS_STRAIGHT => {
                    *pixel = target.over::<true>(Pairs::of(ordered()), *pixel, threshold.into())
                }
                _ => {}
            }
        },
    );
}

/// For any signature that [`composite`] takes.
#[inline(never)]
fn any_row<const SIZE: usize, P: Pixel<SIZE>>(params: &Params<'_>, run: Run<'_>) {
    let (target, flags, thresholds) = (P::new(params), params.signature.flags, thresholds(run.at));
    let missing = if flags.has(Flags::ALPHA) { 0 } else { ALPHA };
    let rotation = if flags.has(Flags::SWAP) { 16 } else { 0 };
    let alpha_bits = if flags.has(Flags::FROM_RARE) { 8 } else { 0 };
    let colors = run.source.as_chunks().0;
    for (column, pixel) in run.target.as_chunks_mut().0.iter_mut().enumerate() {
        let color = colors.get(column).map_or(params.color, |&color| {
            reordered(u32::from_le_bytes(color).rotate_right(alpha_bits) | missing, rotation)
        });
        let share = run.coverage.get(column).map_or(255, |&share| u32::from(share));
        if color >= ALPHA && share == 255 && !flags.has(Flags::DITHER) {
            *pixel = target.store(color);
            continue;
        }
        let mut pairs = Pairs::of(color);
        if flags.has(Flags::STRAIGHT) {
            pairs = Pairs::of(color | ALPHA).scaled(color >> 24);
        }
        if share < 255 {
            pairs = pairs.scaled(share);
        }
        if params.signature.blend == Blend::Replace && !flags.has(Flags::DITHER) {
            *pixel = target.store(pairs.even | pairs.odd << 8);
        } else if pairs.even | pairs.odd != 0 {
            *pixel = target.over::<true>(pairs, *pixel, thresholds[column % 4].into());
        }
    }
}

/// A compositor's kernel at the scalar level.
pub(super) fn composite_scalar(params: &Params<'_>, job: &mut Job<'_>) {
    params.scalar.0(params, job);
}
