//! Copying columns to rows, for quarter turns.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8, u32x4};

use super::driver::Gait;
use super::lanes::Lanes;
use super::{Job, Recipe, Routine};

/// Copies the source's columns, of pixels of `SIZE` bytes, to the target's rows, and cleans their
/// padding. With `MIRRORED`, the last column comes first.
pub(crate) struct Transposing<const SIZE: usize, const MIRRORED: bool>;

impl<const SIZE: usize, const MIRRORED: bool> Routine for Transposing<SIZE, MIRRORED> {
    const LANE: usize = SIZE;
    const SCALAR: fn(&Recipe<'_>, &mut Job<'_>) = |recipe, job| {
        let (source, height, format) = (job.source, job.target.height, recipe.to);
        let (mut row, size) = (0, [job.target.width, height]);
        job.for_each_row_of(size, Gait::new(0, SIZE), |run| {
            let mut at =
                source.first as usize + SIZE * if MIRRORED { height - 1 - row } else { row };
            for to in run.target.as_chunks_mut::<SIZE>().0 {
                let mut pixel = [0; 4];
                pixel[..SIZE].copy_from_slice(&source.bytes[at..][..SIZE]);
                let pixel = u32::from_le_bytes(pixel) & format.used_bits() | format.padding();
                to.copy_from_slice(&pixel.to_le_bytes()[..SIZE]);
                at = at.wrapping_add_signed(source.pitch as isize);
            }
            row += 1;
        });
    };

    /// Goes by squares whose rows are sixteen bytes. The last of them overlap the others.
    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, recipe: &Recipe<'_>, job: &mut Job<'_>) {
        let (side, Job { source, target, .. }) = (16 / SIZE, &mut *job);
        let (source, [width, height], pitch) =
            (*source, [target.width, target.height], target.pitch);
        if SIZE == 3 || width.min(height) < side {
            return Self::SCALAR(recipe, job);
        }
        assert!(
            (width | height) >> 16 == 0
                && pitch >> 31 == 0
                && source.holds(height, width as u16, SIZE)
                && target.rows().holds(width, height as u16, SIZE)
        );
        let used = recipe.to.used_bits() * if SIZE == 2 { 0x0001_0001 } else { 1 };
        let used: u8x16<S> = u32x4::splat(simd, used).bitcast();
        let padding: u8x16<S> = u32x4::splat(simd, recipe.to.padding()).bitcast();
        let starts =
            |count: usize| (0..count.div_ceil(side)).map(move |at| (at * side).min(count - side));
        for top in starts(height) {
            let first = if MIRRORED { height - side - top } else { top };
            for left in starts(width) {
                let mut square = [used; 16];
                for (line, vector) in square[..side].iter_mut().enumerate() {
                    let at = (source.first as usize + first * SIZE)
                        .wrapping_add_signed((left + line) as isize * source.pitch as isize);
                    // SAFETY: the source holds `width` rows of `height` pixels.
                    *vector =
                        u8x16::from_slice(simd, unsafe { source.bytes.get_unchecked(at..at + 16) });
                }
                transpose::<S, SIZE>(&mut square);
                for line in 0..side {
                    let vector = square[if MIRRORED { side - 1 - line } else { line }];
                    let vector = if SIZE == 1 { vector } else { vector & used | padding };
                    let at = (top + line) * pitch + left * SIZE;
                    // SAFETY: the target holds `height` rows of `width` pixels.
                    vector.store_slice(unsafe { target.bytes.get_unchecked_mut(at..at + 16) });
                }
            }
        }
    }
}

/// Each round interleaves the upper half of the rows with the lower, like a perfect shuffle of cards.
#[inline(always)]
fn transpose<S: Lanes, const SIZE: usize>(square: &mut [u8x16<S>; 16]) {
    let half = 8 / SIZE;
    for _ in 0..=half.ilog2() {
        let old = *square;
        for line in 0..half {
            macro_rules! interleave_as {
                ($lanes:ty) => {{
                    let (low, high) = old[line]
                        .bitcast::<$lanes>()
                        .interleave(old[line + half].bitcast::<$lanes>());
                    (low.bitcast(), high.bitcast())
                }};
            }
            (square[2 * line], square[2 * line + 1]) = match SIZE {
                1 => interleave_as!(u8x16<S>),
                2 => interleave_as!(u16x8<S>),
                _ => interleave_as!(u32x4<S>),
            };
        }
    }
}
