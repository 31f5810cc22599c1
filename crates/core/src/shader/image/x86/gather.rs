//! Rotated copies that are too small or too shrunken for tiles, with AVX-512: stepping, gathering and the keyed store in one loop, so that the
//! rest hides behind the gather.

#![allow(unsafe_code, reason = "AVX-512 gathers and masked stores")]

use core::arch::x86_64::*;

use fearless_simd::Avx512;

use crate::PixelFormat;
use crate::composite::{Params, Rows};
use crate::shader::image::texels::Texels;
use crate::simd::{Supported, avx512, first_lanes};

/// Copies the nearest texels along straight lines, to rows of the same format.
pub(super) struct Gathering<'a> {
    _features: Avx512,
    rows: Rows<'a>,
    format: PixelFormat,
    key: Option<u32>,
    steps: [i64; 2],
}

impl<'a> Gathering<'a> {
    /// `steps` are in 32.32 texels. `None` at other levels, and for pictures too small to gather from.
    pub(super) fn new(texels: Texels<'a>, params: &Params<'_>, steps: [i64; 2]) -> Option<Self> {
        let Params { to: format, key, .. } = *params;
        let (_features, rows, size) =
            (avx512(Supported::current())?, texels.rows(), format.bytes());
        (size != 3 && rows.bytes.len() >= 4).then_some(Self { _features, rows, format, key, steps })
    }

    /// Fills a row from a 32.32 position on.
    #[inline]
    pub(super) fn row(&self, [x, y]: [i64; 2], row: &mut [u8]) {
        // SAFETY: the token proves the features.
        unsafe {
            match self.format.bytes() {
                1 => self.sized::<1>(x, y, row),
                2 => self.sized::<2>(x, y, row),
                _ => self.sized::<4>(x, y, row),
            }
        }
    }

    #[target_feature(enable = "avx512bw,avx512vl,bmi2")]
    fn sized<const SIZE: usize>(&self, x: i64, y: i64, row: &mut [u8]) {
        let (splat, lanes) = (
            |value: i32| _mm512_set1_epi32(value),
            _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
        );
        // The lowest sixteen bits are summed apart, which keeps 48 bits exact in 32-bit lanes.
        let split = |[x, y]: [i64; 2]| {
            [(x >> 16) as i32, i32::from(x as u16), (y >> 16) as i32, i32::from(y as u16)]
        };
        let (starts, steps) = (split([x, y]), split(self.steps));
        let (mut sums, mut strides) = ([lanes; 4], [lanes; 4]);
        for part in 0..4 {
            sums[part] = _mm512_add_epi32(
                splat(starts[part]),
                _mm512_mullo_epi32(lanes, splat(steps[part])),
            );
            strides[part] = splat(steps[part].wrapping_mul(16));
        }
        let (pitch, last_word) = (splat(self.rows.pitch), splat(self.rows.bytes.len() as i32 - 4));
        let top_row = splat(self.rows.first as i32);
        let (used, padding) =
            (splat(self.format.used_bits() as i32), splat(self.format.padding() as i32));
        let (key, always) = self.key.map_or((splat(0), u16::MAX), |key| (splat(key as i32), 0));
        let (texels, count) = (self.rows.bytes.as_ptr(), row.len() / SIZE);
        let mut copy = |first: usize, inside: u16| {
            let texel = |high, low| {
                _mm512_srli_epi32::<16>(_mm512_add_epi32(high, _mm512_srli_epi32::<16>(low)))
            };
            let column = _mm512_sllv_epi32(texel(sums[0], sums[1]), splat(SIZE.ilog2() as i32));
            let column = _mm512_add_epi32(column, top_row);
            let offsets =
                _mm512_add_epi32(_mm512_mullo_epi32(texel(sums[2], sums[3]), pitch), column);
            // The last texels are read from the last whole word, and shifted down.
            let words = _mm512_min_epu32(offsets, last_word);
            // SAFETY: every word lies inside the picture's bytes.
            let pixels =
                unsafe { _mm512_mask_i32gather_epi32::<1>(splat(0), inside, words, texels.cast()) };
            let shifts = _mm512_slli_epi32::<3>(_mm512_sub_epi32(offsets, words));
            let pixels = _mm512_and_si512(
                if SIZE == 4 { pixels } else { _mm512_srlv_epi32(pixels, shifts) },
                used,
            );
            let drawn = inside & (_mm512_cmpneq_epi32_mask(pixels, key) | always);
            let to = row.as_mut_ptr().wrapping_add(first * SIZE);
            // SAFETY: `drawn` has a bit only for pixels inside the row.
            unsafe {
                match SIZE {
                    1 => _mm_mask_storeu_epi8(to.cast(), drawn, _mm512_cvtepi32_epi8(pixels)),
                    2 => _mm256_mask_storeu_epi16(to.cast(), drawn, _mm512_cvtepi32_epi16(pixels)),
                    _ => {
                        _mm512_mask_storeu_epi32(to.cast(), drawn, _mm512_or_si512(pixels, padding))
                    }
                }
            }
            for (sum, stride) in sums.iter_mut().zip(strides) {
                *sum = _mm512_add_epi32(*sum, stride);
            }
        };
        for vector in 0..count / 16 {
            copy(vector * 16, u16::MAX);
        }
        if !count.is_multiple_of(16) {
            copy(count / 16 * 16, first_lanes(count % 16) as u16);
        }
    }
}
