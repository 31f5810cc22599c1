//! [`Lanes`] for each x86 level.

#![allow(unsafe_code, reason = "x86 intrinsics and inline assembly")]

use core::arch::asm;
use core::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Sse2, Sse4_2, u8x16, u64x2};

use super::lanes::{Lanes, Share};
use super::level::{Kind, Supported};
use super::short::{read_block, write_ends};

/// The compiler sees through these intrinsics, merges them with a shift or mask beside them, and is
/// left with several instructions, or with 32-bit arithmetic at half the speed.
macro_rules! opaque {
    ($($name:ident = $instruction:literal, $feature:literal, $vector:ty, $register:ident;)*) => {$(
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $vector, b: $vector) -> $vector {
            let result;
            // SAFETY: the feature has the instruction, which touches only these registers.
            unsafe {
                asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout($register) result,
                    in($register) a,
                    in($register) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    )*};
}

opaque! {
    multiply_high_256 = "vpmulhuw", "avx2", __m256i, ymm_reg;
    multiply_high_512 = "vpmulhuw", "avx512bw", __m512i, zmm_reg;
    shuffle_256 = "vpshufb", "avx2", __m256i, ymm_reg;
}

/// The methods that are one instruction, under a different name at each width.
macro_rules! arithmetic {
    ($multiply_high:ident, $signed:ident, $pack:ident $(, $weigh:ident, $rounded:ident, $shuffle:ident)?) => {
        #[inline(always)]
        unsafe fn assume() -> Self {
            // SAFETY: as the caller promises.
            unsafe { Self::assume_supported() }
        }

        #[inline(always)]
        fn widen_field(self, words: Self::u16s, lowest: u32, bits: u32) -> Self::u16s {
            once!(self, {
                // One multiply moves the field to the top of a byte and repeats its high bits below it.
                let (field, lowest) = match lowest {
                    0 => (words << (16 - bits), 16 - bits),
                    _ => (words & ((1 << bits) - 1) << lowest, lowest),
                };
                let factor = ((1_u32 << bits) + 1) << (24 - lowest - 2 * bits);
                self.multiply_high(field, Self::u16s::splat(self, factor as u16))
            })
        }

        #[inline(always)]
        fn multiply_high_even(self, a: Self::i16s, b: Self::i16s) -> Self::i16s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $signed(a.into(), b.into()) }.simd_into(self)
        }

        #[inline(always)]
        fn narrow_blocks(self, [low, high]: [Self::i16s; 2]) -> Self::u8s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $pack(low.into(), high.into()) }.simd_into(self)
        }

        $(
            const NEGATES_PAIRS: bool = true;

            #[inline(always)]
            fn alpha_words(self, pixels: Self::u8s) -> Self::u16s {
                let order = pattern!(self, lane => if lane % 2 == 0 { lane & 12 | 3 } else { 0x80 });
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { $shuffle(pixels.into(), order.into()) }.simd_into(self)
            }

            /// One multiply serves the even bytes, and one the odd. A factor in both bytes of a
            /// word is within a half of its worth in 65,536ths, once those from 128 up gain one.
            /// That errs by less than the 1/510 that lies between any product and a tie.
            #[inline(always)]
            fn scale_steadily(self, values: Self::u8s, factors: Self::u8s) -> Self::u8s {
                once!(self, {
                    let (values, factors) = (values.bitcast::<Self::u16s>(), factors.bitcast::<Self::u16s>());
                    let (even, odd) = ((factors & 0xff) * 257, (factors >> 8) * 257);
                    let even = self.multiply_high(values << 8, even.saturating_add(even >> 15)) + 128;
                    let odd = self.multiply_high(values & 0xff00, odd.saturating_add(odd >> 15)) + 128;
                    (even >> 8 | odd & 0xff00).bitcast()
                })
            }

            #[inline(always)]
            fn multiply_rounded(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { $rounded(a.into(), b.into()) }.simd_into(self)
            }

            #[inline(always)]
            fn part_of(self, differences: Self::i16s, amounts: Self::i16s) -> Self::i16s {
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { $rounded(differences.into(), amounts.into()) }.simd_into(self)
            }

            #[inline(always)]
            fn weigh_pairs(self, values: Self::u8s, weights: Self::u8s) -> Self::i16s {
                // One side must be signed, and a weight of 128 does not fit, but -128 does.
                let weights = Self::u8s::splat(self, 0) - weights;
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { $weigh(values.into(), weights.into()) }.simd_into(self)
            }

            #[inline(always)]
            fn round_128ths(self, sums: Self::i16s) -> Self::i16s {
                self.part_of(sums, Self::i16s::splat(self, 256))
            }
        )?

        #[inline(always)]
        fn multiply_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
            // SAFETY: `self` proves that the CPU has the instruction.
            unsafe { $multiply_high(a.into(), b.into()) }.simd_into(self)
        }

        #[inline(always)]
        fn scale(self, value: Self::u16s, factor: Self::u16s) -> Self::u16s {
            self.multiply_high(value * factor + 128, Self::u16s::splat(self, 257))
        }
    };
}

/// [`Lanes::share`] by one instruction that sets two flags. Of the intrinsics, the compiler makes a
/// chain of shuffles. Opaque pixels, the commonest in real art, take no jump.
macro_rules! share {
    ($instruction:literal, $feature:literal, $vector:ty, $register:ident) => {
        #[inline(always)]
        fn share(self, vector: Self::u8s, bits: Self::u8s) -> Share {
            #[inline]
            #[target_feature(enable = $feature)]
            fn test(vector: $vector, bits: $vector) -> Share {
                // SAFETY: the feature has the instruction, and only the flags change.
                unsafe {
                    asm!(
                        concat!($instruction, " {}, {}"),
                        "jz {}",
                        "jnc {}",
                        in($register) vector,
                        in($register) bits,
                        label { return Share::None },
                        label { return Share::Some },
                        options(nomem, nostack),
                    );
                }
                Share::All
            }
            // SAFETY: `self` proves the feature.
            unsafe { test(vector.into(), bits.into()) }
        }
    };
}

macro_rules! interleave_blocks {
    ($($size:pat => $low:ident $high:ident),*) => {
        #[inline(always)]
        fn interleave_blocks(self, size: usize, [even, odd]: [Self::u8s; 2]) -> [Self::u8s; 2] {
            let (even, odd) = (even.into(), odd.into());
            // SAFETY: `self` proves that the CPU has the instructions.
            unsafe {
                match size {
                    $($size => [$low(even, odd).simd_into(self), $high(even, odd).simd_into(self)],)*
                }
            }
        }
    };
}

impl Lanes for Sse2 {
    type Narrower = Self;

    const IS_BASELINE: bool = true;
    const HAS_SHUFFLE: bool = false;
    const HAS_FUSED_KERNELS: bool = false;

    arithmetic!(_mm_mulhi_epu16, _mm_mulhi_epi16, _mm_packus_epi16);
}

impl Lanes for Sse4_2 {
    type Narrower = Self;

    const TABLE: usize = 16;

    share!("ptest", "sse4.1", __m128i, xmm_reg);
    arithmetic!(
        _mm_mulhi_epu16,
        _mm_mulhi_epi16,
        _mm_packus_epi16,
        _mm_maddubs_epi16,
        _mm_mulhrs_epi16,
        _mm_shuffle_epi8
    );
}

impl Lanes for Avx2 {
    type Narrower = Sse4_2;

    const TABLE: usize = 16;

    share!("vptest", "avx2", __m256i, ymm_reg);
    arithmetic!(
        multiply_high_256,
        _mm256_mulhi_epi16,
        _mm256_packus_epi16,
        _mm256_maddubs_epi16,
        _mm256_mulhrs_epi16,
        _mm256_shuffle_epi8
    );

    #[inline(always)]
    fn suits_narrower(row: usize) -> bool {
        row < 32
    }

    /// Without a three-way logic instruction, a multiply and a shift are fewer instructions.
    #[inline(always)]
    fn scale_high(self, value: Self::u16s, factor: Self::u16s) -> Self::u16s {
        self.scale(value, factor) << 8
    }

    #[inline(always)]
    fn pick_pixels(self, size: usize, pixels: Self::u8s, indices: Self::u8s) -> Self::u8s {
        let lanes = indices.bitcast::<Self::u32s>() >> 2;
        match size {
            4 => {
                // SAFETY: `self` proves that the CPU has the instruction.
                unsafe { _mm256_permutevar8x32_epi32(pixels.into(), lanes.into()) }.simd_into(self)
            }
            _ => pixels.swizzle_dyn(indices),
        }
    }

    #[inline(always)]
    fn shuffle(self, bytes: Self::u8s, indices: Self::u8s) -> Self::u8s {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { shuffle_256(bytes.into(), indices.into()) }.simd_into(self)
    }

    #[inline(always)]
    fn permute(self, lanes: Self::u32s, indices: Self::i32s) -> Self::u32s {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm256_permutevar8x32_epi32(lanes.into(), indices.into()) }.simd_into(self)
    }

    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> u8x16<Self>) -> Self::u8s {
        block(0).combine(block(1))
    }

    interleave_blocks!(1 => _mm256_unpacklo_epi8 _mm256_unpackhi_epi8, 2 => _mm256_unpacklo_epi16 _mm256_unpackhi_epi16, _ => _mm256_unpacklo_epi32 _mm256_unpackhi_epi32);

    /// A mask is slow, but quicker than a branch on the length of each ragged span.
    #[inline(always)]
    fn load_lanes(self, bytes: &[u8]) -> Self::u8s {
        if bytes.len() >= 32 {
            return self.load(bytes);
        }
        // SAFETY: the mask keeps the load inside the slice.
        unsafe { _mm256_maskload_epi32(bytes.as_ptr().cast(), lanes_within(self, bytes)) }
            .simd_into(self)
    }

    #[inline(always)]
    fn store_lanes(self, vector: Self::u8s, bytes: &mut [u8]) {
        if bytes.len() >= 32 {
            return self.store(vector, bytes);
        }
        let mask = lanes_within(self, bytes);
        // SAFETY: the mask keeps the store inside the slice.
        unsafe { _mm256_maskstore_epi32(bytes.as_mut_ptr().cast(), mask, vector.into()) }
    }

    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::u8s {
        let (low, high) = bytes.split_at(bytes.len().min(16));
        read_block(self, low).combine(read_block(self, high))
    }

    #[inline(always)]
    fn store_part(self, vector: Self::u8s, bytes: &mut [u8]) {
        let (low, high) = vector.split();
        let (last, rest) = match bytes.len() >= 16 {
            true => {
                let (whole, rest) = bytes.split_at_mut(16);
                low.store_slice(whole);
                (high, rest)
            }
            false => (low, bytes),
        };
        write_ends(last.bitcast::<u64x2<Self>>().to_array().into(), rest);
    }
}

/// A mask of the 32-bit lanes that fewer than 32 bytes fill.
#[inline(always)]
fn lanes_within(simd: Avx2, bytes: &[u8]) -> __m256i {
    let lanes = fearless_simd::i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    (lanes - (bytes.len() / 4) as i32).into()
}

impl Lanes for Avx512 {
    type Narrower = Avx2;

    const HAS_MASKS: bool = true;

    arithmetic!(
        multiply_high_512,
        _mm512_mulhi_epi16,
        _mm512_packus_epi16,
        _mm512_maddubs_epi16,
        _mm512_mulhrs_epi16,
        _mm512_shuffle_epi8
    );

    /// Masks serve other short rows, but half a vector crosses cache lines half as often.
    #[inline(always)]
    fn suits_narrower(row: usize) -> bool {
        row == 32 || row == 16
    }

    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> u8x16<Self>) -> Self::u8s {
        block(0).combine(block(1)).combine(block(2).combine(block(3)))
    }

    interleave_blocks!(1 => _mm512_unpacklo_epi8 _mm512_unpackhi_epi8, 2 => _mm512_unpacklo_epi16 _mm512_unpackhi_epi16, _ => _mm512_unpacklo_epi32 _mm512_unpackhi_epi32);

    #[inline(always)]
    fn swizzle_wrapping(self, table: Self::u8s, indices: Self::u8s) -> Self::u8s {
        // SAFETY: `self` proves that the CPU has the instruction.
        unsafe { _mm512_permutexvar_epi8(indices.into(), table.into()) }.simd_into(self)
    }

    #[inline(always)]
    fn load_two(self, size: usize, [first, second]: [&[u8]; 2]) -> Self::u8s {
        let mask = first_lanes(first.len().min(second.len()).min(32)) as u32;
        // SAFETY: the mask keeps the loads inside the slices.
        let both = unsafe {
            if size == 4 {
                let first =
                    _mm512_castsi256_si512(_mm256_maskz_loadu_epi8(mask, first.as_ptr().cast()));
                _mm512_inserti64x4::<1>(
                    first,
                    _mm256_maskz_loadu_epi8(mask, second.as_ptr().cast()),
                )
            } else {
                let first = _mm_maskz_loadu_epi8(mask as u16, first.as_ptr().cast());
                let second = _mm_maskz_loadu_epi8(mask as u16, second.as_ptr().cast());
                _mm512_zextsi128_si512(_mm_unpacklo_epi64(first, second))
            }
        };
        both.simd_into(self)
    }

    #[inline(always)]
    fn store_half(self, vector: Self::u8s, is_second: bool, row: &mut [u8]) {
        let ((first, second), mask) = (vector.split(), first_lanes(row.len().min(32)) as u32);
        let half = if is_second { second } else { first };
        // SAFETY: the mask keeps the store inside the slice.
        unsafe { _mm256_mask_storeu_epi8(row.as_mut_ptr().cast(), mask, half.into()) }
    }

    /// A mask costs less than a branch on the length of each ragged span.
    #[inline(always)]
    fn load_lanes(self, bytes: &[u8]) -> Self::u8s {
        let mask = first_lanes(bytes.len().min(64) / 4) as u16;
        // SAFETY: the mask keeps the load inside the slice.
        unsafe { _mm512_maskz_loadu_epi32(mask, bytes.as_ptr().cast()) }.simd_into(self)
    }

    #[inline(always)]
    fn store_lanes(self, vector: Self::u8s, bytes: &mut [u8]) {
        let mask = first_lanes(bytes.len().min(64) / 4) as u16;
        // SAFETY: the mask keeps the store inside the slice.
        unsafe { _mm512_mask_storeu_epi32(bytes.as_mut_ptr().cast(), mask, vector.into()) }
    }

    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::u8s {
        let (mask, from) = (first_lanes(bytes.len()), bytes.as_ptr().cast());
        // SAFETY: the mask keeps the load inside the slice.
        let vector = unsafe {
            // Even the bytes that a mask leaves out are brought into the cache.
            match bytes.len() {
                ..=32 => _mm512_zextsi256_si512(_mm256_maskz_loadu_epi8(mask as u32, from)),
                _ => _mm512_maskz_loadu_epi8(mask, from),
            }
        };
        vector.simd_into(self)
    }

    #[inline(always)]
    fn store_part(self, vector: Self::u8s, bytes: &mut [u8]) {
        if bytes.len() <= 32 {
            return self.store_half(vector, false, bytes);
        }
        // Sixteen pixels of three bytes. The next load would wait for a masked store that it overlaps.
        if bytes.len() == 48 {
            let (low, high) = bytes.split_at_mut(32);
            vector.split().0.store_slice(low);
            return vector.split().1.split().0.store_slice(high);
        }
        let mask = first_lanes(bytes.len());
        // SAFETY: the mask keeps the store inside the slice.
        unsafe { _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), mask, vector.into()) }
    }
}

/// The token for AVX-512, if that is the level.
#[inline]
pub(crate) fn avx512(level: Supported) -> Option<Avx512> {
    // SAFETY: a `Supported` holds only a level whose features the CPU has.
    (level.kind() == Kind::Avx512).then(|| unsafe { Avx512::assume_supported() })
}

/// A mask of the first `count` lanes, or of all 64.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}
