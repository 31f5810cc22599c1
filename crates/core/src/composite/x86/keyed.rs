//! Keyed copies with AVX-512's masked stores, which never read the target.

#![allow(unsafe_code, reason = "AVX-512 masked loads and stores")]

use core::arch::x86_64::*;

use fearless_simd::Avx512;

use crate::PixelFormat;
use crate::composite::copy::Copying;
use crate::composite::driver::{RowLayout, Run};
use crate::composite::kernel::{Enter, Params};
use crate::composite::rows::Job;
use crate::simd::{first_lanes, prefetch_middle};

/// As a count of whole vectors: more than is worth unrolling.
const MANY: usize = usize::MAX;

/// Copies the pixels that differ from the key. `SIZE` is 1, 2 or 4.
///
/// # Safety
/// The CPU has AVX-512.
#[target_feature(enable = "avx512bw,avx512vl,bmi2")]
pub(crate) unsafe fn copy_keyed<const SIZE: usize>(params: &Params<'_>, job: &mut Job<'_>) {
    // SAFETY: as the caller promises.
    unsafe {
        match job.target.spans {
            [] => rectangle::<SIZE>(params, job),
            _ => Avx512::enter::<Copying<SIZE, true, false>>(params, job),
        }
    }
}

/// [`copy_keyed`] for the rectangle that `clip` gives, if any.
///
/// # Safety
/// The CPU has AVX-512.
#[target_feature(enable = "avx512bw,avx512vl,bmi2")]
pub(crate) unsafe fn clip_and_copy_keyed<'a, const SIZE: usize>(
    format: PixelFormat,
    key: u32,
    clip: impl FnOnce() -> Option<Job<'a>>,
) {
    if let Some(job) = &mut clip() {
        // SAFETY: as the caller promises.
        unsafe { rectangle::<SIZE>(&Params { key: Some(key), ..Params::new(format, format) }, job) }
    }
}

/// A loop of known length over a row's vectors unrolls, and a sprite has only a few.
///
/// # Safety
/// The CPU has AVX-512.
#[inline(always)]
unsafe fn rectangle<const SIZE: usize>(params: &Params<'_>, job: &mut Job<'_>) {
    // SAFETY: as the caller promises, and the kernel suits the rows' length.
    unsafe {
        match job.target.width * SIZE {
            0 => {}
            1..=32 => rows::<SIZE, 32, 0>(params, job),
            33..=64 => rows::<SIZE, 64, 0>(params, job),
            65..=128 => rows::<SIZE, 64, 1>(params, job),
            129..=192 => rows::<SIZE, 64, 2>(params, job),
            193..=256 => rows::<SIZE, 64, 3>(params, job),
            257..=320 => rows::<SIZE, 64, 4>(params, job),
            321.. => rows::<SIZE, 64, MANY>(params, job),
        }
    }
}

/// Which bits of a pixel are copied, and what the others become.
#[derive(Clone, Copy)]
struct Bits {
    used: u32,
    padding: u32,
}

/// # Safety
/// The CPU has AVX-512, and each row is `WHOLE` vectors of `VECTOR` bytes and then up to one more.
#[inline(always)]
unsafe fn rows<const SIZE: usize, const VECTOR: usize, const WHOLE: usize>(
    params: &Params<'_>,
    job: &mut Job<'_>,
) {
    let (size @ [width, _], key) = ([job.target.width, job.target.height], params.key.unwrap_or(0));
    let whole = if WHOLE == MANY { (width * SIZE - 1) / VECTOR } else { WHOLE };
    let tail = first_lanes(width - whole * (VECTOR / SIZE));
    // A store that crosses a cache line is slow even if its mask keeps it from the second.
    let ends_in_half = width * SIZE - whole * VECTOR <= 32;
    let pitch = job.target.pitch as isize;
    let bits = Bits { used: params.to.used_bits(), padding: params.to.padding() };
    job.for_each_row_of(
        size,
        RowLayout::new(SIZE, SIZE),
        #[inline(always)]
        |Run { source, target, .. }| {
            let (from, to) = (source.as_ptr(), target.as_mut_ptr());
            prefetch_middle(to.wrapping_offset(pitch), whole * VECTOR + 1);
            for vector in 0..whole + 1 {
                let lanes = if vector == whole { tail } else { u64::MAX };
                // SAFETY: as the caller promises.
                unsafe {
                    let (from, to) = (from.add(vector * VECTOR), to.add(vector * VECTOR));
                    match VECTOR == 32 || (WHOLE > 0 && vector == whole && ends_in_half) {
                        true => copy_256::<SIZE>(from, to, lanes, bits, key),
                        false => copy_512::<SIZE>(from, to, lanes, bits, key),
                    }
                }
            }
        },
    );
}

macro_rules! copy_vector {
    ($name:ident, $and:ident, $or:ident, $($size:pat => $splat:ident $load:ident $differ:ident $store:ident,)*) => {
        /// # Safety
        /// The CPU has AVX-512, and the pixels of `lanes` are valid at both pointers.
        #[inline(always)]
        unsafe fn $name<const SIZE: usize>(from: *const u8, to: *mut u8, lanes: u64, bits: Bits, key: u32) {
            // SAFETY: as the caller promises; masks keep every access to `lanes`.
            unsafe {
                match SIZE {$(
                    $size => {
                        let pixels = $load(lanes as _, from.cast());
                        let pixels = if SIZE == 1 { pixels } else { $and(pixels, $splat(bits.used as _)) };
                        let drawn = $differ(lanes as _, pixels, $splat(key as _));
                        let pixels = if SIZE == 4 { $or(pixels, $splat(bits.padding as _)) } else { pixels };
                        $store(to.cast(), drawn, pixels);
                    }
                )*}
            }
        }
    };
}

copy_vector! {
    copy_256, _mm256_and_si256, _mm256_or_si256,
    1 => _mm256_set1_epi8 _mm256_maskz_loadu_epi8 _mm256_mask_cmpneq_epi8_mask _mm256_mask_storeu_epi8,
    2 => _mm256_set1_epi16 _mm256_maskz_loadu_epi16 _mm256_mask_cmpneq_epi16_mask _mm256_mask_storeu_epi16,
    _ => _mm256_set1_epi32 _mm256_maskz_loadu_epi32 _mm256_mask_cmpneq_epi32_mask _mm256_mask_storeu_epi32,
}

copy_vector! {
    copy_512, _mm512_and_si512, _mm512_or_si512,
    1 => _mm512_set1_epi8 _mm512_maskz_loadu_epi8 _mm512_mask_cmpneq_epi8_mask _mm512_mask_storeu_epi8,
    2 => _mm512_set1_epi16 _mm512_maskz_loadu_epi16 _mm512_mask_cmpneq_epi16_mask _mm512_mask_storeu_epi16,
    _ => _mm512_set1_epi32 _mm512_maskz_loadu_epi32 _mm512_mask_cmpneq_epi32_mask _mm512_mask_storeu_epi32,
}
