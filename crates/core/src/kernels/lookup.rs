//! Turning indices into a table's entries.

use fearless_simd::prelude::*;

use super::lanes::Lanes;
use super::level::Supported;
use super::{Block, Rows};
use crate::{Remap, Translucency};

/// Writes the entry of `size` bytes for each index but the key. A table of entries wider than a
/// byte is 1,024 bytes long.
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
    match table.try_into() {
        Ok(wide) if SIZE > 1 => dispatch!(
            level,
            simd => gather::<_, SIZE>(simd, (wide, key), source, target),
            else one_by_one::<SIZE>((table, key), source, target)
        ),
        _ => one_by_one::<SIZE>((table, key), source, target),
    }
}

#[inline(always)]
fn gather<S: Lanes, const SIZE: usize>(
    simd: S,
    (table, key): (&[u8; 1024], Option<u8>),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let step = S::BYTES / 2;
    target.zip(
        source,
        [1, SIZE],
        #[inline(always)]
        |from, to| {
            let (mut from, mut to) = (from.chunks_exact(step), to.chunks_exact_mut(step * SIZE));
            for (from, to) in (&mut from).zip(&mut to) {
                gather_step::<S, SIZE>(simd, (table, key), from, to);
            }
            if !from.remainder().is_empty() {
                gather_step::<S, SIZE>(simd, (table, key), from.remainder(), to.into_remainder());
            }
        },
    );
}

/// Half a vector of indices.
#[inline(always)]
fn gather_step<S: Lanes, const SIZE: usize>(
    simd: S,
    (table, key): (&[u8; 1024], Option<u8>),
    from: &[u8],
    to: &mut [u8],
) {
    let words = simd.load_part(from).widen().0;
    let (low, high) = words.widen();
    let entries = [simd.look_up::<SIZE>(table, low), simd.look_up::<SIZE>(table, high)];
    let vectors: [[S::u8s; 2]; 2] = match SIZE {
        2 => [[words.bitcast(), entries[0].narrow(entries[1]).bitcast()]; 2],
        _ => [[low.bitcast(), entries[0].bitcast()], [high.bitcast(), entries[1].bitcast()]],
    };
    for (vector, [indices, mut pixels]) in vectors.into_iter().take(SIZE / 2).enumerate() {
        let to = to.get_mut(vector * S::BYTES..).unwrap_or_default();
        if let Some(key) = key {
            let key = simd.repeat(key.into(), SIZE);
            pixels = simd.select_equal::<SIZE>([indices, key], simd.load(to), pixels);
        }
        simd.store(pixels, to);
    }
}

fn one_by_one<const SIZE: usize>(
    (table, key): (&[u8], Option<u8>),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    let entries = &table.as_chunks::<SIZE>().0[..256];
    target.zip(source, [1, SIZE], |from, to| {
        for (&index, to) in from.iter().zip(to.as_chunks_mut::<SIZE>().0) {
            let entry = entries[usize::from(index)];
            *to = core::hint::select_unpredictable(Some(index) == key, *to, entry);
        }
    });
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
