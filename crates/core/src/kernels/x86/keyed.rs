//! Keyed copies with AVX-512's masked stores, which never read the target.

use core::arch::x86_64::*;

use fearless_simd::Avx512;

use super::first_lanes;
use crate::kernels::driver::{Gait, Run};
use crate::kernels::routine::{Entry, enter};
use crate::kernels::{Copying, Job, Recipe};

/// As a count of whole vectors: more than is worth unrolling.
const MANY: usize = usize::MAX;

/// Copies the pixels that differ from the key. `SIZE` is 1, 2 or 4.
///
/// # Safety
/// The CPU has AVX-512.
pub(in crate::kernels) unsafe fn copy_keyed<const SIZE: usize>(
    recipe: &Recipe<'_>,
    job: &mut Job<'_>,
) {
    // A loop of known length over a row's vectors unrolls, and a sprite has only a few.
    let by_length: &[Entry; 12] = &const {
        [
            enter::<Copying<SIZE, true, false>, Avx512>,
            rows::<SIZE, 32, 0>,
            rows::<SIZE, 64, 0>,
            rows::<SIZE, 64, 1>,
            rows::<SIZE, 64, 1>,
            rows::<SIZE, 64, 2>,
            rows::<SIZE, 64, 2>,
            rows::<SIZE, 64, 3>,
            rows::<SIZE, 64, 3>,
            rows::<SIZE, 64, 4>,
            rows::<SIZE, 64, 4>,
            rows::<SIZE, 64, MANY>,
        ]
    };
    // SAFETY: as the caller promises, and the kernel suits the rows' length. Spans have none.
    unsafe { by_length[(job.target.width * SIZE).div_ceil(32).min(11)](recipe, job) }
}

/// Which bits of a pixel are copied, and what the others become.
#[derive(Clone, Copy)]
struct Bits {
    used: u32,
    padding: u32,
}

/// # Safety
/// The CPU has AVX-512, and each row is `WHOLE` vectors of `VECTOR` bytes and then up to one more.
#[target_feature(enable = "avx512bw,avx512vl,bmi2")]
unsafe fn rows<const SIZE: usize, const VECTOR: usize, const WHOLE: usize>(
    recipe: &Recipe<'_>,
    job: &mut Job<'_>,
) {
    let (size @ [width, _], key) = ([job.target.width, job.target.height], recipe.key.unwrap_or(0));
    let whole = if WHOLE == MANY { (width * SIZE - 1) / VECTOR } else { WHOLE };
    let tail = first_lanes(width - whole * (VECTOR / SIZE));
    let bits = Bits { used: recipe.to.used_bits(), padding: recipe.to.padding() };
    job.for_each_row_of(size, Gait::new(SIZE, SIZE), |Run { source, target, .. }| {
        let (from, to) = (source.as_ptr(), target.as_mut_ptr());
        // SAFETY: as the caller promises.
        let copy = |vector: usize, lanes: u64| unsafe {
            let (from, to) = (from.add(vector * VECTOR), to.add(vector * VECTOR));
            match VECTOR {
                32 => copy_256::<SIZE>(from, to, lanes, bits, key),
                _ => copy_512::<SIZE>(from, to, lanes, bits, key),
            }
        };
        for vector in 0..whole {
            copy(vector, u64::MAX);
        }
        copy(whole, tail);
    });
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
