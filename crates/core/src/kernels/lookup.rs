//! Turning indices into a table's entries.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::level::Supported;
use super::{Block, Rows};
use crate::{Remap, Translucency};

/// Writes the entry of `size` bytes for each index but the key.
pub(crate) fn look_up(
    table: &[u8],
    size: usize,
    key: Option<u8>,
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    match size {
        1 => look_up_sized::<1>((table, key), source, target),
        2 => look_up_sized::<2>((table, key), source, target),
        3 => one_by_one::<3>((table, key), source, target),
        _ => look_up_sized::<4>((table, key), source, target),
    }
}

fn look_up_sized<const SIZE: usize>(
    (table, key): (&[u8], Option<u8>),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let level = Supported::current();
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = super::x86::avx512(level) {
        return super::level::enter(
            simd,
            #[inline(always)]
            || super::x86::look_up::<SIZE>(simd, (table, key), source, target),
        );
    }
    dispatch!(
        level,
        simd => gather::<_, SIZE>(simd, (table, key), source, target),
        else one_by_one::<SIZE>((table, key), source, target)
    );
}

/// Plain loads fill a vector faster than AVX2's gather does.
#[inline(always)]
fn gather<S: Lanes, const SIZE: usize>(
    simd: S,
    (table, key): (&[u8], Option<u8>),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let (entries, lanes) = (&table.as_chunks::<SIZE>().0[..256], S::BYTES / SIZE);
    target.zip(
        source,
        [1, SIZE],
        #[inline(always)]
        |from, to| {
            let (mut from, mut to) = (from.chunks_exact(lanes), to.chunks_exact_mut(S::BYTES));
            for (from, to) in (&mut from).zip(&mut to) {
                let entry = |lane: usize| &entries[usize::from(from[lane])][..];
                let mut pixels: S::u8s = match SIZE {
                    1 => S::u8s::from_fn(simd, |lane| entry(lane)[0]),
                    2 => S::u16s::from_fn(simd, |lane| bytemuck::pod_read_unaligned(entry(lane)))
                        .bitcast(),
                    _ => S::u32s::from_fn(simd, |lane| bytemuck::pod_read_unaligned(entry(lane)))
                        .bitcast(),
                };
                if let Some(key) = key {
                    let indices = match (SIZE, simd.load(from)) {
                        (1, bytes) => bytes,
                        (2, bytes) => bytes.widen().0.bitcast(),
                        (_, bytes) => bytes.widen().0.widen().0.bitcast(),
                    };
                    pixels = simd.select_equal::<SIZE>(
                        [indices, simd.repeat(key.into(), SIZE)],
                        simd.load(to),
                        pixels,
                    );
                }
                simd.store(pixels, to);
            }
            look_up_row(entries, key, from.remainder(), to.into_remainder());
        },
    );
}

#[inline(always)]
fn look_up_row<const SIZE: usize>(
    entries: &[[u8; SIZE]],
    key: Option<u8>,
    from: &[u8],
    to: &mut [u8],
) {
    for (&index, to) in from.iter().zip(to.as_chunks_mut::<SIZE>().0) {
        *to =
            core::hint::select_unpredictable(Some(index) == key, *to, entries[usize::from(index)]);
    }
}

fn one_by_one<const SIZE: usize>(
    (table, key): (&[u8], Option<u8>),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let entries = &table.as_chunks::<SIZE>().0[..256];
    target.zip(source, [1, SIZE], |from, to| look_up_row(entries, key, from, to));
}

/// Mixes each index but the key, once remapped, with the target's.
pub(crate) fn look_up_pairs(
    table: &Translucency,
    remap: &Remap,
    key: Option<u8>,
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    target.zip(source, [1, 1], |from, to| {
        for (&index, to) in from.iter().zip(to) {
            let mixed = table.get(remap.get(index), *to);
            *to = core::hint::select_unpredictable(Some(index) == key, *to, mixed);
        }
    });
}
