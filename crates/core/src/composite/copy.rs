//! Copies between rows of one format: plain, through a key, or mirrored.

#![allow(unsafe_code, reason = "it calls an AVX-512 kernel")]

use super::driver::{RowLayout, RowOrder, Run, ScalarRow};
use super::kernel::{Kernel, KernelFn, Params};
use super::rows::{Block, Job};
#[cfg(target_arch = "x86_64")]
use super::x86::{clip_and_copy_keyed, copy_keyed};
use crate::PixelFormat;
use crate::simd::Lanes;
#[cfg(target_arch = "x86_64")]
use crate::simd::{Supported, avx512};

/// The system's copy is best for rows of this many bytes, but takes a while to start.
const LONG_ROW: usize = 4096;

/// Copies pixels of `SIZE` bytes and cleans their padding. `KEYED` leaves out those that equal the
/// key, and `MIRRORED` reads each row of a rectangle from its end.
pub(crate) struct Copying<const SIZE: usize, const KEYED: bool, const MIRRORED: bool>;

impl<const SIZE: usize, const KEYED: bool, const MIRRORED: bool> Kernel
    for Copying<SIZE, KEYED, MIRRORED>
{
    const LANE: usize = SIZE.next_power_of_two();
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = |params, job| copy_scalar(params, job, MIRRORED);
    #[cfg(target_arch = "x86_64")]
    const AVX512: Option<super::kernel::Entry> =
        if KEYED && !MIRRORED && SIZE != 3 { Some(copy_keyed::<SIZE>) } else { None };

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let order = if MIRRORED { RowOrder::Mirrored } else { RowOrder::Any };
        let (row_layout, format) = (RowLayout { order, ..RowLayout::new(SIZE, SIZE) }, params.to);
        if !KEYED && !MIRRORED {
            let is_long = job.joined(row_layout)[0] * SIZE >= LONG_ROW;
            let is_ragged = SIZE == 3 && !job.target.spans.is_empty();
            if (is_long || is_ragged) && format.used_bits().count_ones() as usize == SIZE * 8 {
                return job.for_each_run(row_layout, |row| row.target.copy_from_slice(row.source));
            }
        }
        if const { SIZE == 3 && !KEYED && !MIRRORED } {
            // These pixels have no padding, and would be spread and packed for nothing.
            let bytes = Block { width: 3 * job.target.width, ..job.target.reborrow() };
            return KernelFn::of::<Copying<1, false, false>>()
                .run(params, &mut Job::new(job.source, bytes));
        }
        let [used, padding, key] = [format.used_bits(), format.padding(), params.key.unwrap_or(0)];
        let (used, key) = (simd.repeat(used, Self::LANE), simd.repeat(key, Self::LANE));
        let padding = simd.repeat(padding, 4);
        // Counts down by pixels and up within each, from the end of a vector or of a shorter row.
        let reversed = pattern!(simd, lane => !lane ^ (Self::LANE - 1));
        let (work_out, store) = (
            #[inline(always)]
            |run: &Run<'_>| {
                let mut pixels = simd.load_pixels::<SIZE>(run.source);
                if MIRRORED {
                    let order = reversed + (run.count * Self::LANE) as u8;
                    pixels = simd.pick_pixels(Self::LANE, pixels, order);
                }
                let pixels = if SIZE == 1 { pixels } else { pixels & used };
                let drawn = if SIZE == 4 { pixels | padding } else { pixels };
                if !KEYED {
                    return Some(drawn);
                }
                let below = simd.load_pixels::<SIZE>(run.target);
                Some(simd.select_equal::<SIZE>([pixels, key], below, drawn))
            },
            #[inline(always)]
            |pixels, run: Run<'_>| simd.store_pixels::<SIZE>(pixels, run.target),
        );
        let lanes = S::BYTES / Self::LANE;
        if MIRRORED {
            job.for_each_vector_of_rows(row_layout, lanes, work_out, store);
        } else {
            job.for_each_vector(row_layout, lanes, work_out, store);
        }
    }
}

fn copy_scalar(params: &Params<'_>, job: &mut Job<'_>, is_mirrored: bool) {
    let (size, order) =
        (params.to.bytes(), if is_mirrored { RowOrder::Mirrored } else { RowOrder::Any });
    let row: ScalarRow = match (size, params.key) {
        _ if is_mirrored => |params, run| copy_any_row(params, run, true),
        (1, Some(_)) => copy_keyed_row::<1>,
        (2, Some(_)) => copy_keyed_row::<2>,
        (4, Some(_)) => copy_keyed_row::<4>,
        (_, Some(_)) => |params, run| copy_any_row(params, run, false),
        (_, None) if params.to.padding() == 0 => copy_row::<false>,

        (_, None) => copy_row::<true>,
    };
    // The bits that count, and the padding.
    let (color, second) = (
        if size == 3 { u32::MAX } else { repeat_in_word(params.to.used_bits(), size) },
        params.to.padding(),
    );
    job.for_each_scalar_row(
        RowLayout { order, ..RowLayout::new(size, size) },
        &Params { color, second, ..*params },
        row,
    );
}

/// A pixel of 1, 2 or 4 bytes, all through a word.
#[inline(always)]
pub(super) fn repeat_in_word(pixel: u32, size: usize) -> u32 {
    pixel * [0x0101_0101, 0x0001_0001, 1][size / 2]
}

fn copy_row<const IS_PADDED: bool>(
    &Params { color: used, second: padding, .. }: &Params<'_>,
    run: Run<'_>,
) {
    let padding = if IS_PADDED { padding } else { 0 };
    let ((blocks, rest), (to_blocks, to_rest)) =
        (run.source.as_chunks::<32>(), run.target.as_chunks_mut::<32>());
    for (to, from) in to_blocks.iter_mut().zip(blocks) {
        for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
            *to = (u32::from_le_bytes(*from) & used | padding).to_le_bytes();
        }
    }
    for (at, (to, from)) in to_rest.iter_mut().zip(rest).enumerate() {
        *to = from & (used >> (at % 4 * 8)) as u8 | (padding >> (at % 4 * 8)) as u8;
    }
}

fn copy_keyed_row<const SIZE: usize>(params: &Params<'_>, run: Run<'_>) {
    #[inline(always)]
    fn copy<const SIZE: usize>(params: &Params<'_>, from: &[[u8; SIZE]], to: &mut [[u8; SIZE]]) {
        let (used, padding, key) =
            (params.color, if SIZE == 4 { params.second } else { 0 }, params.key.unwrap_or(0));
        for (to, from) in to.iter_mut().zip(from) {
            let mut bytes = [0; 4];
            bytes[..SIZE].copy_from_slice(from);
            let pixel = u32::from_le_bytes(bytes) & used;
            if pixel != key {
                to.copy_from_slice(&(pixel | padding).to_le_bytes()[..SIZE]);
            }
        }
    }
    /// Out of line and unrolled, it reaches every pixel by a fixed offset.
    #[inline(never)]
    fn copy_block<const SIZE: usize>(
        params: &Params<'_>,
        from: &[[u8; SIZE]; 32],
        to: &mut [[u8; SIZE]; 32],
    ) {
        copy(params, from, to);
    }
    // One length for both spares a microcontroller a dozen instructions a row.
    let target = run.target.as_chunks_mut::<SIZE>().0;
    let (blocks, rest) = run.source.as_chunks::<SIZE>().0[..target.len()].as_chunks();
    let (to_blocks, to_rest) = target.as_chunks_mut();
    to_blocks.iter_mut().zip(blocks).for_each(|(to, from)| copy_block(params, from, to));
    if !rest.is_empty() {
        copy(params, rest, to_rest);
    }
}

#[inline(never)]
fn copy_any_row(params: &Params<'_>, run: Run<'_>, is_mirrored: bool) {
    let (format, size) = (params.to, params.to.bytes());
    for (column, to) in run.target.chunks_exact_mut(size).enumerate() {
        let column = if is_mirrored { run.count - 1 - column } else { column };
        let pixel = format.read(&run.source[column * size..]) & format.used_bits();
        if Some(pixel) != params.key {
            format.write(to, pixel | format.padding());
        }
    }
}

/// Runs a keyed copy on the job that `clip` gives, or else hands `clip` back.
///
/// With masked stores a small sprite takes so few cycles that storing its job and loading it again
/// would add a sixth, so the two are compiled together.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has masked stores")]
pub(crate) fn clip_and_copy<'a, C: FnOnce() -> Option<Job<'a>>>(
    format: PixelFormat,
    key: Option<u32>,
    clip: C,
) -> Option<C> {
    #[cfg(target_arch = "x86_64")]
    if let (Some(key), Some(_)) = (key, avx512(Supported::current())) {
        // SAFETY: the token proves the features.
        unsafe {
            match format.bytes() {
                1 => clip_and_copy_keyed::<1>(format, key, clip),
                2 => clip_and_copy_keyed::<2>(format, key, clip),
                4 => clip_and_copy_keyed::<4>(format, key, clip),
                _ => return Some(clip),
            }
        }
        return None;
    }
    Some(clip)
}
