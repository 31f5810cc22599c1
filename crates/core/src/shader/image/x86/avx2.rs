//! Rotation tiles for AVX2. Each row of a window takes a shuffle and a blend.

#![allow(unsafe_code, reason = "AVX2 intrinsics")]

use core::arch::x86_64::*;

use super::tiles::{CopyParams, Tiler};

impl<const SIZE: usize> Tiler<SIZE> for __m256i {
    const TILE: [usize; 2] = sized!(SIZE, [8, 4], [4, 4], [4, 2]);
    const WINDOW: [usize; 2] = sized!(SIZE, [16, 1], [8, 1], [8, 1]);
    type Mask = Self;

    /// Packing works within halves.
    #[inline(always)]
    fn slot(lane: usize) -> usize {
        let half = 16 / SIZE;
        lane % half / 4 * 8 + lane / half * 4 + lane % 4
    }

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: as the caller promises.
        unsafe { _mm256_loadu_si256(bytes.cast()) }
    }

    #[inline(always)]
    unsafe fn splat<const BYTES: usize>(value: i32) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            sized!(
                BYTES,
                _mm256_set1_epi8(value as i8),
                _mm256_set1_epi16(value as i16),
                _mm256_set1_epi32(value)
            )
        }
    }

    #[inline(always)]
    unsafe fn plus<const BYTES: usize>(self, other: Self) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            sized!(
                BYTES,
                _mm256_add_epi8(self, other),
                _mm256_add_epi16(self, other),
                _mm256_add_epi32(self, other)
            )
        }
    }

    #[inline(always)]
    unsafe fn carried(self, fraction: Self, &[a, b, c, d]: &[Self; 4]) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            let (a, b) = (_mm256_cmpgt_epi32(fraction, a), _mm256_cmpgt_epi32(fraction, b));
            let (c, d) = (_mm256_cmpgt_epi32(fraction, c), _mm256_cmpgt_epi32(fraction, d));
            let (first, second) = (_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            sized!(
                SIZE,
                _mm256_sub_epi8(self, _mm256_packs_epi16(first, second)),
                _mm256_sub_epi16(self, first),
                _mm256_sub_epi32(self, a)
            )
        }
    }

    #[inline(always)]
    unsafe fn within([columns, rows]: [Self; 2], last: [Self; 2]) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            let excess = _mm256_or_si256(
                _mm256_subs_epu8(columns, last[0]),
                _mm256_subs_epu8(rows, last[1]),
            );
            let zero = _mm256_setzero_si256();
            sized!(
                SIZE,
                _mm256_cmpeq_epi8(excess, zero),
                _mm256_cmpeq_epi16(excess, zero),
                _mm256_cmpeq_epi32(excess, zero)
            )
        }
    }

    #[inline(always)]
    unsafe fn pick(
        [columns, mut rows]: [Self; 2],
        (mut corner, pitch): (*const u8, isize),
        loads: usize,
    ) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            let bytes = _mm256_add_epi16(
                _mm256_mullo_epi16(columns, _mm256_set1_epi16(0x0202)),
                _mm256_set1_epi16(0x0100),
            );
            let places = if SIZE == 2 { bytes } else { columns };
            let row = |corner: *const u8| match SIZE {
                4 => _mm256_permutevar8x32_epi32(_mm256_loadu_si256(corner.cast()), places),
                _ => _mm256_shuffle_epi8(
                    _mm256_broadcastsi128_si256(_mm_loadu_si128(corner.cast())),
                    places,
                ),
            };
            let mut pixels = row(corner);
            for load in 1..16 {
                if load >= loads {
                    break;
                }
                // A lane keeps what it has once its row has been counted down past 0.
                (corner, rows) = (
                    corner.offset(pitch),
                    <Self as Tiler<SIZE>>::plus::<SIZE>(rows, _mm256_set1_epi8(-1)),
                );
                pixels = _mm256_blendv_epi8(row(corner), pixels, rows);
            }
            pixels
        }
    }

    #[inline(always)]
    unsafe fn store(
        self,
        params: &CopyParams<Self>,
        inside: Option<Self>,
        (corner, pitch): (*mut u8, isize),
    ) {
        // SAFETY: as the caller promises.
        unsafe {
            let pixels = if SIZE == 1 { self } else { _mm256_and_si256(self, params.used) };
            let is_key = sized!(
                SIZE,
                _mm256_cmpeq_epi8(pixels, params.key),
                _mm256_cmpeq_epi16(pixels, params.key),
                _mm256_cmpeq_epi32(pixels, params.key)
            );
            let is_key = _mm256_and_si256(is_key, _mm256_set1_epi8(-i8::from(params.is_keyed)));
            let drawn = _mm256_andnot_si256(is_key, inside.unwrap_or(_mm256_set1_epi8(-1)));
            let row = |row: isize| corner.offset(row * pitch);
            if SIZE == 4 {
                let old = _mm256_loadu2_m128i(row(1).cast(), row(0).cast());
                let new = _mm256_blendv_epi8(old, _mm256_or_si256(pixels, params.padding), drawn);
                return _mm256_storeu2_m128i(row(1).cast(), row(0).cast(), new);
            }
            let read = |at: isize| row(at).cast::<i64>().read_unaligned();
            let new = _mm256_blendv_epi8(
                _mm256_setr_epi64x(read(0), read(1), read(2), read(3)),
                pixels,
                drawn,
            );
            for (at, pixels) in (0..).zip(core::mem::transmute::<Self, [i64; 4]>(new)) {
                row(at).cast::<i64>().write_unaligned(pixels);
            }
        }
    }
}
