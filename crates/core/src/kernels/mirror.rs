//! Reversing rows.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::level::Supported;
use super::{Block, Rows};

/// Copies rows of pixels of `size` bytes, last pixel first.
pub(crate) fn mirror(size: usize, source: &Rows<'_>, target: &mut Block<'_>) {
    if size == 3 {
        return one_by_one(size, source, target);
    }
    dispatch!(
        Supported::current(),
        simd => mirror_vectors(simd, size, source, target),
        else one_by_one(size, source, target)
    );
}

#[inline(always)]
fn mirror_vectors<S: Lanes>(simd: S, size: usize, source: &Rows<'_>, target: &mut Block<'_>) {
    let len = target.width * size;
    // Counts down by pixels and up within each, from the end of a vector or of a shorter row.
    let reversed = S::u8s::from_fn(simd, |lane| !(lane as u8)) ^ (size as u8 - 1);
    let reversed = reversed + len.min(S::BYTES) as u8;
    target.zip_rectangle(
        source,
        size,
        #[inline(always)]
        |from, to| {
            let Some(last) = len.checked_sub(S::BYTES) else {
                return simd.store_part(simd.load_part(from).swizzle_dyn(reversed), to);
            };
            for (from, to) in from[1..].rchunks_exact(S::BYTES).zip(to.chunks_exact_mut(S::BYTES)) {
                simd.store(simd.load(from).swizzle_dyn(reversed), to);
            }
            simd.store(simd.load(from).swizzle_dyn(reversed), &mut to[last..]);
        },
    );
}

fn one_by_one(size: usize, source: &Rows<'_>, target: &mut Block<'_>) {
    target.zip_rectangle(source, size, |from, to| {
        to.iter_mut().zip(from.iter().rev()).for_each(|(to, from)| *to = *from);
        to.chunks_exact_mut(size).for_each(<[u8]>::reverse);
    });
}
