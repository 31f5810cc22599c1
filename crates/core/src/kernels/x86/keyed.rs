//! Keyed copies with AVX-512's masked stores, which never read the target.

use core::arch::x86_64::*;

use fearless_simd::Avx512;

use super::first_lanes;
use crate::kernels::copy::Bits;
use crate::kernels::level::enter;
use crate::kernels::{Block, Rows};

/// Copies the pixels of `SIZE` bytes that differ from the key.
#[inline(always)]
pub(in crate::kernels) fn copy_keyed<const SIZE: usize>(
    simd: Avx512,
    (bits, key): (Bits, u32),
    source: Rows<'_>,
    target: Block<'_>,
) {
    // A loop of known length over a row's vectors unrolls, and a sprite has only a few.
    macro_rules! rows {
        ($copy:ident, $bytes:literal, $whole:expr) => {
            enter(
                simd,
                #[inline(always)]
                move || {
                    let whole: usize = $whole;
                    let tail = first_lanes(target.width - whole * ($bytes / SIZE));
                    target.zip::<SIZE, SIZE>(
                        source,
                        #[inline(always)]
                        |from, to| {
                            let (from, to) = (from.as_ptr(), to.as_mut_ptr());
                            for vector in 0..=whole {
                                let (at, lanes) =
                                    (vector * $bytes, if vector < whole { !0 } else { tail });
                                // SAFETY: `simd` proves the features, and the row holds `whole`
                                // vectors and then the lanes of `tail`.
                                unsafe { $copy::<SIZE>(from.add(at), to.add(at), lanes, bits, key) }
                            }
                        },
                    );
                },
            )
        };
    }
    match target.width * SIZE {
        0..=32 => rows!(copy_256, 32, 0),
        33..=64 => rows!(copy_512, 64, 0),
        65..=128 => rows!(copy_512, 64, 1),
        129..=192 => rows!(copy_512, 64, 2),
        193..=256 => rows!(copy_512, 64, 3),
        _ => rows!(copy_512, 64, (target.width * SIZE - 1) / 64),
    }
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
