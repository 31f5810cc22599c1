//! Keyed copies with AVX-512's masked stores, which never read the target.

use core::arch::x86_64::*;

use fearless_simd::Avx512;

use super::first_lanes;
use crate::kernels::copy::Bits;
use crate::kernels::{Block, Rows};

/// Copies the pixels of a rectangle that differ from the key. `size` is 1, 2 or 4.
#[inline(always)]
pub(in crate::kernels) fn copy_keyed(
    _: Avx512,
    size: usize,
    (bits, key): (Bits, u32),
    source: &Rows<'_>,
    target: &mut Block<'_>,
) {
    type Kernel = unsafe fn(*const u8, isize, *mut u8, usize, usize, usize, u32, u32, u32);
    // A loop of known length over a row's vectors unrolls, and a sprite has only a few.
    macro_rules! by_length {
        ($size:literal) => {
            [
                rows::<$size, 32, 0>,
                rows::<$size, 64, 0>,
                rows::<$size, 64, 1>,
                rows::<$size, 64, 1>,
                rows::<$size, 64, 2>,
                rows::<$size, 64, 2>,
                rows::<$size, 64, 3>,
                rows::<$size, 64, 3>,
                rows::<$size, 64, 4>,
                rows::<$size, 64, 4>,
                rows::<$size, 64, MANY>,
            ]
        };
    }
    static KERNELS: [[Kernel; 11]; 3] = [by_length!(1), by_length!(2), by_length!(4)];

    assert!(size.is_power_of_two() && size <= 4);
    target.check(source, size);
    let Some(last_byte) = (target.width * size).checked_sub(1) else { return };
    let kernel = KERNELS[size / 2][(last_byte / 32).min(10)];
    let (from, to) = (source.bytes.as_ptr().wrapping_add(source.first), target.bytes.as_mut_ptr());
    // SAFETY: the token proves the features, the rows were checked, and the kernel suits their length.
    unsafe {
        kernel(
            from,
            source.pitch,
            to,
            target.pitch,
            target.width,
            target.height,
            key,
            bits.used,
            bits.padding,
        )
    }
}

/// As a count of whole vectors: more than is worth unrolling.
const MANY: usize = usize::MAX;

/// # Safety
/// The rows are valid, and each is `WHOLE` vectors of `VECTOR` bytes and then up to one more.
#[target_feature(enable = "avx512bw,avx512vl,bmi2")]
#[expect(clippy::too_many_arguments, reason = "plain values travel in registers")]
unsafe fn rows<const SIZE: usize, const VECTOR: usize, const WHOLE: usize>(
    mut from: *const u8,
    from_pitch: isize,
    mut to: *mut u8,
    to_pitch: usize,
    width: usize,
    height: usize,
    key: u32,
    used: u32,
    padding: u32,
) {
    let whole = if WHOLE == MANY { (width * SIZE - 1) / VECTOR } else { WHOLE };
    let (tail, bits) = (first_lanes(width - whole * (VECTOR / SIZE)), Bits { used, padding });
    for _ in 0..height {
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
        (from, to) = (from.wrapping_offset(from_pitch), to.wrapping_add(to_pitch));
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
