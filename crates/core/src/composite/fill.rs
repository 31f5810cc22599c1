//! Solid fills: storing one pixel value, in a block or through a stencil.

#![allow(unsafe_code, reason = "a row is checked once, outside its store loop")]

use fearless_simd::prelude::*;

use super::copy::repeat_in_word;
use super::driver::{RowLayout, Run};
use super::kernel::{Kernel, Params};
use super::rows::Job;
use crate::few::Few;
use crate::simd::{Lanes, UNROLLS, prefetch_middle};

/// In a longer row, the hardware prefetcher has time to take over.
const FETCHED_ROW: usize = 1024;

/// Stores the pixel in [`Params::color`], of `SIZE` bytes.
pub(crate) struct Filling<const SIZE: usize>;

impl<const SIZE: usize> Kernel for Filling<SIZE> {
    const LANE: usize = SIZE;
    const SHORT: usize = if SIZE == 3 { 0 } else { 32 / SIZE };
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = fill_scalar;

    #[inline(always)]
    fn short_rows<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let (pixels, size) =
            (simd.repeat(params.color, SIZE), [job.target.width, job.target.height]);
        assert!(size[0] <= Self::SHORT);
        job.for_each_row_of(
            size,
            RowLayout::new(0, SIZE),
            #[inline(always)]
            |row| simd.store_half(pixels, false, row.target),
        );
    }

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        // Three-byte pixels do not divide a vector, so a row's last vector starts within one.
        let stride = S::BYTES / SIZE * SIZE;
        let (mut first, mut last) =
            (simd.repeat(params.color, SIZE), simd.repeat(params.color, SIZE));
        if SIZE == 3 {
            first = first.swizzle_dyn_within_blocks(pattern!(simd, lane => lane % 3));
            last =
                last.swizzle_dyn_within_blocks(pattern!(simd, lane => (lane + 2 * S::BYTES) % 3));
        }
        let row_layout = RowLayout::new(0, SIZE);
        let size @ [width, _] = job.joined(row_layout);
        let pitch = job.target.pitch as isize;
        if (1..=S::BYTES / SIZE).contains(&width) {
            return job.for_each_row_of(
                size,
                row_layout,
                #[inline(always)]
                |row| simd.store(first, row.target),
            );
        }
        job.for_each_row(
            row_layout,
            #[inline(always)]
            |Run { target: row, .. }| {
                // Steep lines are all single pixels.
                if row.len() == SIZE {
                    return row.copy_from_slice(&params.color.to_le_bytes()[..SIZE]);
                }
                let Some(end) = row.len().checked_sub(S::BYTES) else {
                    return if SIZE == 4 {
                        simd.store_lanes(first, row)
                    } else {
                        simd.store_part(first, row)
                    };
                };
                if row.len() <= FETCHED_ROW {
                    prefetch_middle(row.as_ptr().wrapping_offset(pitch), row.len());
                }
                // The ends overlap the middle, whose stores then cross no cache line.
                let mut at = match SIZE == 3 || end <= stride {
                    true => stride,
                    false => (S::BYTES - row.as_ptr().addr() % S::BYTES) & !(SIZE - 1),
                };
                simd.store(first, row);
                let mut store = |at: usize| {
                    // SAFETY: a whole vector fits at `end`.
                    simd.store(first, unsafe { row.get_unchecked_mut(at..at + S::BYTES) })
                };
                while UNROLLS && at + 15 * stride < end {
                    for vector in 0..16 {
                        store(at + vector * stride);
                    }
                    at += 16 * stride;
                }
                while at + 3 * stride < end {
                    for vector in 0..4 {
                        store(at + vector * stride);
                    }
                    at += 4 * stride;
                }
                while at < end {
                    store(at);
                    at += stride;
                }
                simd.store(last, &mut row[end..]);
            },
        );
    }
}

fn fill_scalar(params: &Params<'_>, job: &mut Job<'_>) {
    const WORDS: usize = 16;
    let size = params.to.bytes();
    if size == 3 {
        return job.for_each_scalar_row(RowLayout::new(0, 3), params, |params, run| {
            run.target
                .as_chunks_mut()
                .0
                .fill([0, 1, 2].mapped(|byte| params.color.to_le_bytes()[byte]));
        });
    }
    let (layout, word) = (RowLayout::new(0, size), repeat_in_word(params.color, size));
    if job.target.width * size < 4 * WORDS {
        return job.for_each_scalar_row(
            layout,
            &Params { color: word, ..*params },
            |params, run| {
                let (words, bytes) = run.target.as_chunks_mut();
                words.fill(params.color.to_le_bytes());
                bytes.iter_mut().zip(params.color.to_le_bytes()).for_each(|(to, byte)| *to = byte);
            },
        );
    }
    // Aligned words can be stored two at a time. The row's ends overlap them.
    for row in 0..job.target.height {
        let row = job.target.row(row, size);
        let ends = [0, row.len() - 4];
        ends.into_iter().for_each(|end| row[end..end + 4].copy_from_slice(&word.to_le_bytes()));
        let (head, words, _) = bytemuck::pod_align_to_mut::<u8, u32>(row);
        let (word, (blocks, rest)) =
            (word.rotate_right(8 * head.len() as u32), words.as_chunks_mut::<WORDS>());
        blocks.iter_mut().for_each(|block| block.fill(word));
        rest.fill(word);
    }
}

/// Repeats the first `filled` bytes over the whole slice, doubling each time.
pub(crate) fn double_up(bytes: &mut [u8], mut filled: usize) {
    while filled < bytes.len() {
        let more = filled.min(bytes.len() - filled);
        let (done, rest) = bytes.split_at_mut(filled);
        rest[..more].copy_from_slice(&done[..more]);
        filled += more;
    }
}

/// Stores the index in [`Params::color`] where coverage is 128 or more.
pub(crate) struct Stencil;

impl Stencil {
    const ROW_LAYOUT: RowLayout = RowLayout { sizes: [0, 1, 1], ..RowLayout::new(0, 1) };
}

impl Kernel for Stencil {
    const LANE: usize = 1;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = |params, job| {
        job.for_each_scalar_row(Self::ROW_LAYOUT, params, |params, run| {
            for (&coverage, pixel) in run.coverage.iter().zip(run.target) {
                *pixel = if coverage >= 128 { params.color as u8 } else { *pixel };
            }
        });
    };

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let index = simd.repeat(params.color, 1);
        job.for_each_vector(
            Self::ROW_LAYOUT,
            S::BYTES,
            #[inline(always)]
            |run| Some(simd.load(run.coverage).simd_ge(128).select(index, simd.load(run.target))),
            #[inline(always)]
            |pixels, run| simd.store(pixels, run.target),
        );
    }
}
