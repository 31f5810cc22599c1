//! Rotation tiles for AVX-512. One permute picks from several rows of a window, and stores are masked.

#![allow(unsafe_code, reason = "AVX-512 intrinsics")]

use core::arch::x86_64::*;

use super::tiles::{CopyParams, Tiler};

impl<const SIZE: usize> Tiler<SIZE> for __m512i {
    const TILE: [usize; 2] = sized!(SIZE, [8, 8], [8, 4], [4, 4]);
    const WINDOW: [usize; 2] = sized!(SIZE, [16, 4], [16, 2], [8, 2]);
    type Mask = u64;

    #[inline(always)]
    fn slot(lane: usize) -> usize {
        lane
    }

    #[inline(always)]
    unsafe fn load(bytes: *const u8) -> Self {
        // SAFETY: as the caller promises.
        unsafe { _mm512_loadu_si512(bytes.cast()) }
    }

    #[inline(always)]
    unsafe fn splat<const BYTES: usize>(value: i32) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            sized!(
                BYTES,
                _mm512_set1_epi8(value as i8),
                _mm512_set1_epi16(value as i16),
                _mm512_set1_epi32(value)
            )
        }
    }

    #[inline(always)]
    unsafe fn plus<const BYTES: usize>(self, other: Self) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            sized!(
                BYTES,
                _mm512_add_epi8(self, other),
                _mm512_add_epi16(self, other),
                _mm512_add_epi32(self, other)
            )
        }
    }

    #[inline(always)]
    unsafe fn carried(self, fraction: Self, thresholds: &[Self; 4]) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            let minus_one = _mm512_set1_epi8(-1);
            let mut passed = 0;
            for (part, &thresholds) in thresholds[..4 / SIZE].iter().enumerate() {
                passed |= u64::from(_mm512_cmpgt_epi32_mask(fraction, thresholds)) << (16 * part);
            }
            sized!(
                SIZE,
                _mm512_mask_sub_epi8(self, passed, self, minus_one),
                _mm512_mask_sub_epi16(self, passed as u32, self, minus_one),
                _mm512_mask_sub_epi32(self, passed as u16, self, minus_one)
            )
        }
    }

    #[inline(always)]
    unsafe fn within([columns, rows]: [Self; 2], last: [Self; 2]) -> u64 {
        // SAFETY: as the caller promises.
        unsafe {
            sized!(
                SIZE,
                _mm512_cmple_epu8_mask(columns, last[0]) & _mm512_cmple_epu8_mask(rows, last[1]),
                (_mm512_cmple_epu16_mask(columns, last[0])
                    & _mm512_cmple_epu16_mask(rows, last[1]))
                .into(),
                (_mm512_cmple_epu32_mask(columns, last[0])
                    & _mm512_cmple_epu32_mask(rows, last[1]))
                .into()
            )
        }
    }

    #[inline(always)]
    unsafe fn pick(
        [columns, rows]: [Self; 2],
        (mut corner, pitch): (*const u8, isize),
        loads: usize,
    ) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            // A lane outside the sprite may spill into its neighbour when it is shifted.
            let rows = if SIZE == 1 { _mm512_and_si512(rows, _mm512_set1_epi8(15)) } else { rows };
            let starts = sized!(
                SIZE,
                _mm512_slli_epi16::<4>(rows),
                _mm512_slli_epi16::<4>(rows),
                _mm512_slli_epi32::<3>(rows)
            );
            let places = _mm512_or_si512(starts, columns);
            let (mut pixels, mut first) = (_mm512_setzero_si512(), _mm512_setzero_si512());
            for load in 0..sized!(SIZE, 4, 8, 8) {
                if load == loads {
                    break;
                }
                let half = |row: isize| {
                    sized!(
                        SIZE,
                        _mm256_loadu2_m128i(
                            corner.offset((2 * row + 1) * pitch).cast(),
                            corner.offset(2 * row * pitch).cast()
                        ),
                        _mm256_loadu_si256(corner.offset(row * pitch).cast()),
                        _mm256_loadu_si256(corner.offset(row * pitch).cast())
                    )
                };
                let texels = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(half(0)), half(1));
                pixels = sized!(
                    SIZE,
                    _mm512_mask_permutexvar_epi8(
                        pixels,
                        _mm512_cmpge_epu8_mask(places, first),
                        places,
                        texels
                    ),
                    _mm512_mask_permutexvar_epi16(
                        pixels,
                        _mm512_cmpge_epu16_mask(places, first),
                        places,
                        texels
                    ),
                    _mm512_mask_permutexvar_epi32(
                        pixels,
                        _mm512_cmpge_epu32_mask(places, first),
                        places,
                        texels
                    )
                );
                first = <Self as Tiler<SIZE>>::plus::<SIZE>(
                    first,
                    <Self as Tiler<SIZE>>::splat::<SIZE>(64 / SIZE as i32),
                );
                corner = corner.wrapping_offset(<Self as Tiler<SIZE>>::WINDOW[1] as isize * pitch);
            }
            pixels
        }
    }

    #[inline(always)]
    unsafe fn store(
        self,
        params: &CopyParams<Self>,
        inside: Option<u64>,
        (corner, pitch): (*mut u8, isize),
    ) {
        // SAFETY: as the caller promises.
        unsafe {
            let pixels = if SIZE == 1 { self } else { _mm512_and_si512(self, params.used) };
            let differs = sized!(
                SIZE,
                _mm512_cmpneq_epi8_mask(pixels, params.key),
                _mm512_cmpneq_epi16_mask(pixels, params.key).into(),
                _mm512_cmpneq_epi32_mask(pixels, params.key).into()
            );
            let drawn = inside.unwrap_or(!0) & if params.is_keyed { differs } else { !0 };
            if drawn == 0 {
                return;
            }
            let pixels = if SIZE == 4 { _mm512_or_si512(pixels, params.padding) } else { pixels };
            let blocks: [__m128i; 4] = core::mem::transmute(pixels);
            for (number, block) in (0..).zip(blocks) {
                let (row, drawn) = (
                    |row: isize| corner.offset(row * pitch),
                    drawn >> (16 / SIZE as isize * number),
                );
                sized!(
                    SIZE,
                    {
                        _mm_mask_storeu_epi8(row(2 * number).cast(), drawn as u16 & 0xff, block);
                        _mm_mask_storeu_epi8(
                            row(2 * number + 1).wrapping_sub(8).cast(),
                            drawn as u16 & 0xff00,
                            block,
                        );
                    },
                    _mm_mask_storeu_epi16(row(number).cast(), drawn as u8, block),
                    _mm_mask_storeu_epi32(row(number).cast(), drawn as u8, block)
                );
            }
        }
    }
}
