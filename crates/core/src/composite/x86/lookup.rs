//! Table look-ups with the whole table in AVX-512 registers, which beats gathering.
//!
//! The table is split into planes, one for each byte of an entry. Two byte permutes then look up
//! 64 pixels in a plane.

#![allow(unsafe_code, reason = "AVX-512 permutes and masked stores")]

use core::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, u8x64};

use crate::composite::driver::{RowLayout, Run};
use crate::composite::kernel::Params;
use crate::composite::rows::Job;
use crate::simd::{Lanes, first_lanes};

type Vector = u8x64<Avx512>;

/// Writes the entry of `SIZE` bytes (1, 2 or 4) for each index but the key.
///
/// # Safety
/// The CPU has AVX-512.
pub(crate) unsafe fn look_up<const SIZE: usize>(params: &Params<'_>, job: &mut Job<'_>) {
    // SAFETY: as the caller promises.
    let simd = unsafe { Avx512::assume() };
    simd.vectorize(
        #[inline(always)]
        move || look_up_rows::<SIZE>(simd, params, job),
    );
}

#[inline(always)]
fn look_up_rows<const SIZE: usize>(simd: Avx512, params: &Params<'_>, job: &mut Job<'_>) {
    let (planes, key) = (split_planes::<SIZE>(simd, params.table), params.key.map(|key| key as u8));
    // Unpacking works within 16-byte blocks, so deal the indices out to undo what it does.
    let run = 16 / SIZE;
    let order = Vector::from_fn(simd, |lane| {
        (lane % 16 / run * (64 / SIZE) + lane / 16 * run + lane % run) as u8
    });
    job.for_each_run(
        RowLayout::new(1, SIZE),
        #[inline(always)]
        |Run { source: from, target: to, .. }| {
            let (whole, rest) = from.as_chunks::<64>();
            let (to, to_rest) = to.split_at_mut(whole.len() * 64 * SIZE);
            for (from, to) in whole.iter().zip(to.chunks_exact_mut(64 * SIZE)) {
                look_up_vector(simd, (&planes, order, key), from, to);
            }
            if !rest.is_empty() {
                look_up_vector(simd, (&planes, order, key), rest, to_rest);
            }
        },
    );
}

#[inline(always)]
fn split_planes<const SIZE: usize>(simd: Avx512, table: &[u8]) -> [[Vector; 4]; SIZE] {
    let mut planes = [[Vector::splat(simd, 0); 4]; SIZE];
    for (quarter, entries) in table[..256 * SIZE].chunks_exact(64 * SIZE).enumerate() {
        let mut bytes = [Vector::splat(simd, 0); 4];
        for (vector, entries) in bytes.iter_mut().zip(entries.chunks_exact(64)) {
            *vector = Vector::from_slice(simd, entries);
        }
        if SIZE >= 2 {
            (bytes[0], bytes[1]) = bytes[0].deinterleave(bytes[1]);
        }
        if SIZE == 4 {
            (bytes[2], bytes[3]) = bytes[2].deinterleave(bytes[3]);
            (bytes[0], bytes[2]) = bytes[0].deinterleave(bytes[2]);
            (bytes[1], bytes[3]) = bytes[1].deinterleave(bytes[3]);
        }
        for (plane, bytes) in planes.iter_mut().zip(bytes) {
            plane[quarter] = bytes;
        }
    }
    planes
}

#[inline(always)]
fn look_up_vector<const SIZE: usize>(
    simd: Avx512,
    (planes, order, key): (&[[Vector; 4]; SIZE], Vector, Option<u8>),
    from: &[u8],
    to: &mut [u8],
) {
    assert!(to.len() == from.len() * SIZE);
    let indices = simd.load(from);
    let mut drawn = first_lanes(from.len());
    if let Some(key) = key {
        drawn &= !indices.simd_eq(key).to_bitmask();
    }
    let indices = if SIZE == 1 { indices } else { indices.swizzle_dyn(order) }.into();
    // SAFETY: `simd` proves the features, and `drawn` has a bit only for pixels inside `to`.
    unsafe {
        let upper = _mm512_movepi8_mask(indices);
        let mut bytes = [indices; 4];
        for (byte, [a, b, c, d]) in bytes.iter_mut().zip(*planes) {
            let lower_done = _mm512_mask2_permutex2var_epi8(a.into(), indices, !upper, b.into());
            *byte = _mm512_mask2_permutex2var_epi8(c.into(), lower_done, upper, d.into());
        }
        let [a, b, c, d] = bytes;
        let (ab, cd) = (
            [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)],
            [_mm512_unpacklo_epi8(c, d), _mm512_unpackhi_epi8(c, d)],
        );
        for vector in 0..SIZE {
            let (to, drawn) =
                (to.as_mut_ptr().wrapping_add(64 * vector), drawn >> (64 / SIZE * vector));
            if 64 / SIZE * vector >= from.len() {
                break;
            }
            match SIZE {
                1 => _mm512_mask_storeu_epi8(to.cast(), drawn, a),
                2 => _mm512_mask_storeu_epi16(to.cast(), drawn as u32, ab[vector]),
                _ => {
                    let (ab, cd) = (ab[vector / 2], cd[vector / 2]);
                    let pixels = match vector % 2 {
                        0 => _mm512_unpacklo_epi16(ab, cd),
                        _ => _mm512_unpackhi_epi16(ab, cd),
                    };
                    _mm512_mask_storeu_epi32(to.cast(), drawn as u16, pixels);
                }
            }
        }
    }
}
