//! Storing one pixel over and over.

use super::Block;
use super::lanes::Lanes;
use super::level::Supported;

/// Fills a block with a pixel of `size` bytes.
pub(crate) fn fill(pixel: u32, size: usize, target: &mut Block<'_>) {
    (target.width, target.height) = target.joined(size, 0, 0);
    if size == 3 {
        return fill_by_doubling(pixel, size, target);
    }
    dispatch!(
        Supported::current(),
        simd => fill_vectors(simd, pixel, size, target),
        else fill_by_doubling(pixel, size, target)
    );
}

#[inline(always)]
fn fill_vectors<S: Lanes>(simd: S, pixel: u32, size: usize, target: &mut Block<'_>) {
    let (pattern, len) = (simd.repeat(pixel, size), target.width * size);
    let (bytes, pitch) = (&mut *target.bytes, target.pitch);
    for row in 0..target.height {
        let row = &mut bytes[row * pitch..][..len];
        let Some(last) = len.checked_sub(S::BYTES) else {
            simd.store_part(pattern, row);
            continue;
        };
        // The ends overlap the middle, whose stores then cross no cache line.
        let aligned = (S::BYTES - row.as_ptr().addr() % S::BYTES) & !(size - 1);
        simd.store(pattern, row);
        for vector in row[aligned..].chunks_exact_mut(S::BYTES) {
            simd.store(pattern, vector);
        }
        simd.store(pattern, &mut row[last..]);
    }
}

fn fill_by_doubling(pixel: u32, size: usize, target: &mut Block<'_>) {
    let len = target.width * size;
    if len == 0 || target.height == 0 {
        return;
    }
    target.bytes[..size].copy_from_slice(&pixel.to_le_bytes()[..size]);
    let mut filled = size;
    while filled < len {
        let more = filled.min(len - filled);
        target.bytes.copy_within(..more, filled);
        filled += more;
    }
    for row in 1..target.height {
        target.bytes.copy_within(..len, row * target.pitch);
    }
}
