//! Block transposition by interleaving, for rotations by quarter turns.

#![allow(unsafe_code, reason = "a block is checked once, outside the loop")]

use fearless_simd::prelude::*;

use super::kernel::{Enter, Kernel, Params};
use super::rows::{Block, Job};
use crate::simd::{IS_SMALL, Lanes, read_block};

/// Copies the source's columns, of pixels of `SIZE` bytes, to the target's rows, and cleans their
/// padding.
pub(crate) struct Transposing<const SIZE: usize>;

impl<const SIZE: usize> Kernel for Transposing<SIZE> {
    const LANE: usize = SIZE.next_power_of_two();
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) =
        if IS_SMALL { of_any_size } else { |params, job| one_by_one(params, job, SIZE) };

    /// Transposes squares, one in each 16-byte block of some vectors. The last squares overlap the
    /// others.
    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let (side, lanes) = (16 / Self::LANE, S::BYTES / Self::LANE);
        let (source, Block { width, height, first: top_row, pitch, .. }) =
            (job.source, &job.target);
        let (width, height, top_row, pitch) = (*width, *height, *top_row as usize, *pitch as isize);
        if width.min(height) < side {
            return Self::SCALAR(params, job);
        } else if width < lanes {
            // SAFETY: a level has all that its narrower one has.
            return unsafe { S::Narrower::enter::<Self>(params, job) };
        }
        assert!((width | height) >> 16 == 0);
        assert!(
            source.holds(height, width as u16, SIZE)
                && job.target.rows().holds(width, height as u16, SIZE)
        );
        let (used, padding) =
            (simd.repeat(params.to.used_bits(), Self::LANE), simd.repeat(params.to.padding(), 4));
        let starts = |count: usize, step: usize| {
            (0..count.div_ceil(step)).map(move |at| (at * step).min(count - step))
        };
        for top in starts(height, side) {
            let first = source.first as usize + SIZE * top;
            for left in starts(width, lanes) {
                let mut squares = [used; 16];
                for (line, vector) in squares[..side].iter_mut().enumerate() {
                    *vector = simd.join_blocks(
                        #[inline(always)]
                        |block| {
                            let at = first.wrapping_add_signed(
                                (left + block * side + line) as isize * source.pitch as isize,
                            );
                            // SAFETY: the source holds `width` rows of `height` pixels.
                            read_block(simd, unsafe {
                                source.bytes.get_unchecked(at..at + side * SIZE)
                            })
                        },
                    );
                    if SIZE == 3 {
                        *vector = vector.swizzle_dyn_within_blocks(
                            pattern!(simd, lane => lane % 16 / 4 * 3 + lane % 4),
                        );
                    }
                }
                // Each round interleaves the upper half of the rows with the lower, in a perfect
                // shuffle.
                for _ in 0..side.ilog2() {
                    let old = squares;
                    for line in 0..side / 2 {
                        [squares[2 * line], squares[2 * line + 1]] =
                            simd.interleave_blocks(Self::LANE, [old[line], old[line + side / 2]]);
                    }
                }
                for (line, &vector) in squares[..side].iter().enumerate() {
                    let vector = if SIZE == 1 { vector } else { vector & used | padding };
                    let at =
                        top_row.wrapping_add_signed((top + line) as isize * pitch) + left * SIZE;
                    // SAFETY: the target holds `height` rows of `width` pixels.
                    simd.store_pixels::<SIZE>(vector, unsafe {
                        job.target.bytes.get_unchecked_mut(at..at + lanes * SIZE)
                    });
                }
            }
        }
    }
}

fn of_any_size(params: &Params<'_>, job: &mut Job<'_>) {
    one_by_one(params, job, params.to.bytes());
}

#[inline(always)]
fn one_by_one(params: &Params<'_>, Job { source, target, .. }: &mut Job<'_>, size: usize) {
    let format = params.to;
    for row in 0..target.height {
        let mut at = source.first as usize + size * row;
        for to in target.row(row, size).chunks_exact_mut(size) {
            let mut pixel = [0; 4];
            pixel[..size].copy_from_slice(&source.bytes[at..][..size]);
            let pixel = u32::from_le_bytes(pixel) & format.used_bits() | format.padding();
            to.copy_from_slice(&pixel.to_le_bytes()[..size]);
            at = at.wrapping_add_signed(source.pitch as isize);
        }
    }
}
