//! Palette look-up, by byte shuffles or plain loads, and blending indices through a translucency table.

#![allow(unsafe_code, reason = "a volatile load of four indices")]

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::compositor::Flags;
use super::driver::RowLayout;
use super::kernel::{Kernel, Params};
use super::rows::Job;
#[cfg(target_arch = "x86_64")]
use super::x86::look_up;
use crate::simd::{IS_SMALL, Lanes, Share};

/// Writes the entry of `SIZE` bytes for each index but the key. The table has all 256.
pub(crate) struct LookUp<const SIZE: usize>;

impl<const SIZE: usize> Kernel for LookUp<SIZE> {
    const LANE: usize = 1;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = one_by_one::<SIZE>;
    #[cfg(target_arch = "x86_64")]
    const AVX512: Option<super::kernel::Entry> =
        if SIZE == 3 { None } else { Some(look_up::<SIZE>) };

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let (entries, row_layout) =
            (&params.table.as_chunks::<SIZE>().0[..256], RowLayout::new(1, SIZE));
        let size @ [width, _] = job.joined(row_layout);
        if const { SIZE == 3 || S::TABLE == 0 } || width < S::BYTES {
            return Self::SCALAR(params, job);
        }
        // The first entries, with a plane for each of their bytes.
        let mut planes = [[0; 64]; SIZE];
        for (index, entry) in entries[..S::TABLE].iter().enumerate() {
            planes.iter_mut().zip(entry).for_each(|(plane, &byte)| plane[index] = byte);
        }
        let (is_keyed, key) = (params.key.is_some(), simd.repeat(params.key.unwrap_or(0), 1));
        let piece = |piece: usize| piece * S::BYTES / SIZE..(piece + 1) * S::BYTES / SIZE;
        job.for_each_whole_vector(
            (size, row_layout, S::BYTES),
            #[inline(always)]
            |run| {
                let (indices, mut pixels) = (simd.load(run.source), [key; SIZE]);
                if is_keyed
                    && run.may_skip
                    && simd.share(indices ^ key, simd.repeat(!0, 4)) == Share::None
                {
                    return None;
                }
                if SIZE == 1 && S::TABLE == 64 {
                    pixels[0] = simd.repeat(0, 4);
                    for (first, quarter) in (0..=255).step_by(64).zip(entries.chunks_exact(64)) {
                        pixels[0] |= simd.look_up_bytes(quarter.as_flattened(), indices - first);
                    }
                } else if simd.share(indices, simd.repeat(!(S::TABLE as u32 - 1), 1)) == Share::None
                {
                    pixels = by_shuffles(simd, &planes, indices);
                } else {
                    for (number, pixels) in pixels.iter_mut().enumerate() {
                        *pixels = by_loads(simd, entries, &run.source[piece(number)]);
                    }
                }
                for (number, pixels) in pixels.iter_mut().enumerate().filter(|_| is_keyed) {
                    let indices = simd.load_spread::<SIZE>(&run.source[piece(number)]);
                    let below = simd.load(&run.target[number * S::BYTES..]);
                    *pixels = simd.select_equal::<1>([indices, key], below, *pixels);
                }
                Some(pixels)
            },
            #[inline(always)]
            |pixels, run| {
                for (number, pixels) in pixels.into_iter().enumerate() {
                    simd.store(pixels, &mut run.target[number * S::BYTES..]);
                }
            },
        );
    }
}

#[inline(never)]
fn one_by_one<const SIZE: usize>(params: &Params<'_>, job: &mut Job<'_>) {
    job.for_each_scalar_row(RowLayout::new(1, SIZE), params, |params, run| {
        let (entries, key) = (&params.table.as_chunks::<SIZE>().0[..256], params.key);
        let pixels = run.source.iter().zip(run.target.as_chunks_mut::<SIZE>().0);
        match key {
            _ if IS_SMALL => pixels
                .filter(|&(&index, _)| Some(index.into()) != key)
                .for_each(|(&index, to)| *to = entries[usize::from(index)]),
            None => pixels.for_each(|(&index, to)| *to = entries[usize::from(index)]),
            Some(key) => pixels.for_each(|(&index, to)| {
                *to = *select_unpredictable(index == key as u8, &*to, &entries[usize::from(index)]);
            }),
        }
    });
}

/// The entries for a vector of indices that all lie within [`Lanes::TABLE`].
#[inline(always)]
fn by_shuffles<S: Lanes, const SIZE: usize>(
    simd: S,
    planes: &[[u8; 64]; SIZE],
    indices: S::u8s,
) -> [S::u8s; SIZE] {
    let mut bytes = [indices; SIZE];
    for (bytes, plane) in bytes.iter_mut().zip(planes) {
        *bytes = simd.look_up_bytes(plane, indices);
    }
    for _ in 0..SIZE.ilog2() {
        let old = bytes;
        for low in 0..SIZE / 2 {
            (bytes[2 * low], bytes[2 * low + 1]) = old[low].interleave(old[low + SIZE / 2]);
        }
    }
    bytes
}

/// Four indices, at any address.
#[repr(C, packed)]
struct Four(u32);

/// A vector of entries by plain loads, which fill it faster than AVX2's gather does.
#[inline(always)]
fn by_loads<S: Lanes, const SIZE: usize>(
    simd: S,
    entries: &[[u8; SIZE]],
    indices: &[u8],
) -> S::u8s {
    macro_rules! entries_as {
        ($lanes:ty) => {{
            let mut words = [0; 16];
            for (word, four) in words.iter_mut().zip(indices[..<$lanes>::LEN].as_chunks::<4>().0) {
                // SAFETY: they are four bytes. Volatile keeps the compiler from loading each by
                // itself, or taking it out of a vector, both of which are slower.
                *word = unsafe { core::ptr::read_volatile(four.as_ptr().cast::<Four>()).0 };
            }
            <$lanes>::from_fn(
                simd,
                #[inline(always)]
                |lane| {
                    let index = (words[lane / 4] >> (8 * (lane % 4))) as u8;
                    bytemuck::pod_read_unaligned(&entries[usize::from(index)])
                },
            )
            .bitcast()
        }};
    }
    match SIZE {
        1 => entries_as!(S::u8s),
        2 => entries_as!(S::u16s),
        _ => entries_as!(S::u32s),
    }
}

/// Writes the 32-bit entry for each index, straight from a palette of any length. Missing entries
/// are opaque black, and the key's is transparent.
pub(crate) struct Entries;

impl Kernel for Entries {
    const LANE: usize = 4;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = entry_by_entry;

    #[inline(always)]
    fn vectors<S: Lanes>(simd: S, params: &Params<'_>, job: &mut Job<'_>) {
        let (row_layout, entries) =
            (RowLayout::new(1, 4), params.table.as_chunks::<4>().0.get(..256));
        let size @ [width, _] = job.joined(row_layout);
        let Some(entries) = entries.filter(|_| width >= S::u32s::LEN) else {
            return Self::SCALAR(params, job);
        };
        let key = params.key.map_or(0x100, |key| (key & 0xff) * 0x0101_0101);
        let (key, clear) = (simd.repeat(key, 4), simd.repeat(0, 4));
        job.for_each_whole_vector(
            (size, row_layout, S::u32s::LEN),
            #[inline(always)]
            |run| {
                let (indices, pixels) =
                    (simd.load_spread::<4>(run.source), by_loads(simd, entries, run.source));
                Some(simd.select_equal::<4>([indices, key], clear, pixels))
            },
            #[inline(always)]
            |pixels, run| simd.store(pixels, run.target),
        );
    }
}

#[inline(never)]
fn entry_by_entry(params: &Params<'_>, job: &mut Job<'_>) {
    job.for_each_scalar_row(RowLayout::new(1, 4), params, |params, run| {
        let (entries, key) = (params.table.as_chunks::<4>().0, params.key.unwrap_or(u32::MAX));
        for (&index, to) in run.source.iter().zip(run.target.as_chunks_mut().0) {
            let entry = entries.get(usize::from(index)).unwrap_or(&[0, 0, 0, 255]);
            *to = *select_unpredictable(u32::from(index) == key, &[0; 4], entry);
        }
    });
}

/// Blends each index but the key, once remapped by the table, with the target's, or else replaces
/// that. With coverage, only pixels of 128 or more are drawn.
pub(crate) struct LookUpPairs;

impl Kernel for LookUpPairs {
    const LANE: usize = 1;
    const SCALAR: fn(&Params<'_>, &mut Job<'_>) = pair_by_pair;

    #[inline(always)]
    fn vectors<S: Lanes>(_: S, params: &Params<'_>, job: &mut Job<'_>) {
        Self::SCALAR(params, job);
    }
}

fn pair_by_pair(params: &Params<'_>, job: &mut Job<'_>) {
    let is_covered = params.signature.flags.has(Flags::COVERAGE);
    job.for_each_scalar_row(
        RowLayout { sizes: [1, is_covered.into(), 1], ..RowLayout::new(1, 1) },
        params,
        |params, run| {
            let (remap, key, pixels) = (
                &params.table[..256],
                params.key.unwrap_or(u32::MAX),
                run.source.iter().zip(run.target),
            );
            if let (Some(pairs), [], false) = (params.translucency, run.coverage, IS_SMALL) {
                return pixels.for_each(|(&index, to)| {
                    *to = select_unpredictable(
                        u32::from(index) == key,
                        *to,
                        pairs.get(remap[usize::from(index)], *to),
                    )
                });
            }
            for (column, (&index, to)) in pixels.enumerate() {
                let over = remap[usize::from(index)];
                let mixed = params.translucency.map_or(over, |pairs| pairs.get(over, *to));
                let is_hidden = run.coverage.get(column).is_some_and(|&coverage| coverage < 128);
                *to = select_unpredictable(is_hidden || u32::from(index) == key, *to, mixed);
            }
        },
    );
}
