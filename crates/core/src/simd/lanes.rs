//! The few vector operations that kernels need beyond `fearless_simd`'s own.

#![allow(unsafe_code, reason = "unaligned vector loads and stores")]

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::clamp::Clamp;
use super::short::{read_block, read_ends, write_ends};

/// A vector of bytes that are worked out when the crate is compiled. `from_fn` would give the
/// optimiser a call for each lane to fold, wherever it is inlined.
macro_rules! pattern {
    ($simd:expr, $lane:ident => $byte:expr) => {
        crate::simd::Lanes::first_of(
            $simd,
            const {
                let (mut bytes, mut $lane) = ([0; 64], 0);
                while $lane < 64 {
                    bytes[$lane] = ($byte) as u8;
                    $lane += 1;
                }
                &{ bytes }
            },
        )
    };
}

/// A few vector instructions, as a function that is optimised once for a level and then inlined.
/// `#[inline(always)]` would have the optimiser strip the same wrappers off them in every kernel.
macro_rules! once {
    ($simd:expr, $steps:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            move || $steps,
        )
    };
}

/// How many of some bits are set.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Share {
    None,
    Some,
    All,
}

/// A SIMD level. The defaults are portable; a level overrides those that it can do better.
pub(crate) trait Lanes: Simd {
    /// The level with vectors half as long or, if there is none, this one.
    type Narrower: Lanes;

    /// The bytes in a vector.
    const BYTES: usize = Self::u8s::LEN;

    /// Whether all code may use its instructions, with no function that enables them.
    const IS_BASELINE: bool = false;

    /// Whether the level has [`load_two`](Self::load_two) and [`store_half`](Self::store_half).
    const HAS_MASKS: bool = false;

    /// Whether one instruction shuffles a vector's bytes.
    const HAS_SHUFFLE: bool = true;

    /// Whether the level gets the fused kernels, which cost build time. Few CPUs stop at a level
    /// without.
    const HAS_FUSED_KERNELS: bool = true;

    /// The entries that [`look_up_bytes`](Self::look_up_bytes) reaches, if it is quick: 0, 16 or 64.
    const TABLE: usize = 0;

    /// Whether the sums of [`weigh_pairs`](Self::weigh_pairs) are negated.
    const NEGATES_PAIRS: bool = false;

    /// # Safety
    /// The CPU has the level.
    unsafe fn assume() -> Self;

    /// Runs a kernel with the level's instructions. A baseline's would otherwise be optimised
    /// twice: in a function of its own, and again once that is inlined.
    #[inline(always)]
    fn enable<R>(self, kernel: impl FnOnce() -> R) -> R {
        if Self::IS_BASELINE { kernel() } else { self.vectorize(kernel) }
    }

    /// Whether the narrower level is quicker for rows that take this many bytes of a vector.
    #[inline(always)]
    fn suits_narrower(_row: usize) -> bool {
        false
    }

    #[inline(always)]
    fn first_of(self, bytes: &[u8; 64]) -> Self::u8s {
        // SAFETY: no vector is longer, and any bytes are one. `self` proves the level.
        unsafe { bytes.as_ptr().cast::<Self::u8s>().read_unaligned() }
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn lane_numbers(self) -> Self::i32s {
        pattern!(self, lane => if lane % 4 == 0 { lane / 4 } else { 0 }).bitcast()
    }

    /// Loads fewer bytes than a vector holds. The rest are zero.
    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::u8s {
        const { assert!(Self::BYTES == 16) };
        Self::u8s::block_splat(u64x2::load_array(self, read_ends(bytes).into()).bitcast())
    }

    /// Stores the first bytes of a vector, fewer than it holds.
    #[inline(always)]
    fn store_part(self, vector: Self::u8s, bytes: &mut [u8]) {
        const { assert!(Self::BYTES == 16) };
        let halves = vector.bitcast::<Self::u64s>();
        write_ends((halves[0], halves[1]), bytes);
    }

    /// Loads a vector, or as much of one as there is.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::u8s {
        match bytes.len() >= Self::BYTES {
            // SAFETY: there are enough bytes, and any are a vector. `self` proves the level.
            true => unsafe { bytes.as_ptr().cast::<Self::u8s>().read_unaligned() },
            false => self.load_part(bytes),
        }
    }

    /// Stores a vector, or as much of one as fits.
    #[inline(always)]
    fn store(self, vector: Self::u8s, bytes: &mut [u8]) {
        const { assert!(size_of::<Self::u8s>() == Self::BYTES) };
        match bytes.len() >= Self::BYTES {
            // SAFETY: there are enough bytes, and a vector is only its bytes.
            true => unsafe { bytes.as_mut_ptr().cast::<Self::u8s>().write_unaligned(vector) },
            false => self.store_part(vector, bytes),
        }
    }

    /// Copies a short row to `buffer`, and lengthens it to one or two vectors.
    #[inline(always)]
    fn pad<'a, const VECTORS: usize>(self, row: &[u8], buffer: &'a mut [u8; 128]) -> &'a [u8] {
        let (first, second) = row.split_at(row.len().min(Self::BYTES));
        self.store(self.load(first), buffer);
        if VECTORS == 2 && !second.is_empty() {
            self.store(self.load(second), &mut buffer[Self::BYTES..]);
        }
        &buffer[..VECTORS * Self::BYTES]
    }

    /// Loads a short row for each half of a vector of 32-bit lanes. Pixels are 1 or 4 bytes.
    fn load_two(self, _size: usize, _rows: [&[u8]; 2]) -> Self::u8s {
        unreachable!("only for a level that has masks")
    }

    /// Stores as much of either half of a vector as a row holds.
    fn store_half(self, _vector: Self::u8s, _is_second: bool, _row: &mut [u8]) {
        unreachable!("only for a level that has masks")
    }

    /// Like [`load`](Self::load), for whole 32-bit lanes.
    #[inline(always)]
    fn load_lanes(self, bytes: &[u8]) -> Self::u8s {
        self.load(bytes)
    }

    /// Like [`store`](Self::store), for whole 32-bit lanes.
    #[inline(always)]
    fn store_lanes(self, vector: Self::u8s, bytes: &mut [u8]) {
        self.store(vector, bytes);
    }

    /// Like [`load`](Self::load), but a pixel of three bytes gets a lane of four, whose last means nothing.
    #[inline(always)]
    fn load_pixels<const SIZE: usize>(self, bytes: &[u8]) -> Self::u8s {
        match SIZE {
            3 => self.load(bytes).swizzle_dyn(pattern!(self, lane => lane / 4 * 3 + lane % 4 % 3)),
            4 => self.load_lanes(bytes),
            _ => self.load(bytes),
        }
    }

    /// The reverse of [`load_pixels`](Self::load_pixels).
    #[inline(always)]
    fn store_pixels<const SIZE: usize>(self, vector: Self::u8s, bytes: &mut [u8]) {
        match SIZE {
            3 => self.store(
                vector.swizzle_dyn(pattern!(self, lane => (lane / 3 * 4 + lane % 3) % Self::BYTES)),
                bytes,
            ),
            4 => self.store_lanes(vector, bytes),
            _ => self.store(vector, bytes),
        }
    }

    /// Loads bytes, each `TIMES` over: 1, 2 or 4.
    #[inline(always)]
    fn load_spread<const TIMES: usize>(self, bytes: &[u8]) -> Self::u8s {
        let spread = pattern!(self, lane => lane / TIMES);
        if const { TIMES == 1 } {
            self.load(bytes)
        } else if const { Self::BYTES / TIMES <= 16 } {
            Self::u8s::block_splat(read_block(self, bytes)).swizzle_dyn_within_blocks(spread)
        } else {
            self.load(bytes).swizzle_dyn(spread)
        }
    }

    /// The bytes that indices pick from the start of `table`. On NEON those past
    /// [`TABLE`](Self::TABLE) give 0, and elsewhere they mean nothing.
    #[inline(always)]
    fn look_up_bytes(self, table: &[u8], indices: Self::u8s) -> Self::u8s {
        Self::u8s::block_splat(u8x16::from_slice(self, &table[..16]))
            .swizzle_dyn_within_blocks(indices)
    }

    /// How many of `bits` are set in `vector`.
    #[inline(always)]
    fn share(self, vector: Self::u8s, bits: Self::u8s) -> Share {
        let (set, bits) = ((vector & bits).bitcast::<Self::u32s>(), bits.bitcast::<Self::u32s>());
        match () {
            () if set.simd_eq(bits).all_true() => Share::All,
            () if set.simd_eq(0).all_true() => Share::None,
            () => Share::Some,
        }
    }

    /// A vector full of one pixel of `size` bytes: 1, 2 or 4.
    #[inline(always)]
    fn repeat(self, pixel: u32, size: usize) -> Self::u8s {
        once!(self, {
            let repeated = match size {
                1 => (pixel & 0xff) * 0x0101_0101,
                2 => (pixel & 0xffff) * 0x0001_0001,
                _ => pixel,
            };
            Self::u32s::splat(self, repeated).bitcast()
        })
    }

    /// `if_equal` in those pixels of `size` bytes where `a` equals `b`, and elsewhere `otherwise`.
    #[inline(always)]
    fn select_equal<const SIZE: usize>(
        self,
        [a, b]: [Self::u8s; 2],
        if_equal: Self::u8s,
        otherwise: Self::u8s,
    ) -> Self::u8s {
        once!(self, {
            macro_rules! select_as {
                ($lanes:ty) => {{
                    let equal = a.bitcast::<$lanes>().simd_eq(b.bitcast::<$lanes>());
                    equal.select(if_equal.bitcast::<$lanes>(), otherwise.bitcast()).bitcast()
                }};
            }
            match SIZE {
                1 => select_as!(Self::u8s),
                2 => select_as!(Self::u16s),
                _ => select_as!(Self::u32s),
            }
        })
    }

    /// The bytes of `table` that indices pick, counted round and round it.
    #[inline(always)]
    fn swizzle_wrapping(self, table: Self::u8s, indices: Self::u8s) -> Self::u8s {
        table.swizzle_dyn(indices & (Self::BYTES as u8 - 1))
    }

    /// The bytes that `indices` pick, which move whole pixels of `size` bytes.
    #[inline(always)]
    fn pick_pixels(self, _size: usize, pixels: Self::u8s, indices: Self::u8s) -> Self::u8s {
        pixels.swizzle_dyn(indices)
    }

    /// The bytes that indices pick within each 16-byte block. Where those are constants that repeat
    /// words, this stays one instruction.
    #[inline(always)]
    fn shuffle(self, bytes: Self::u8s, indices: Self::u8s) -> Self::u8s {
        bytes.swizzle_dyn_within_blocks(indices)
    }

    /// The 32-bit lanes that indices pick, counted round and round the vector.
    #[inline(always)]
    fn permute(self, lanes: Self::u32s, indices: Self::i32s) -> Self::u32s {
        let firsts = (indices & (Self::i32s::LEN as i32 - 1)) * 0x0404_0404;
        lanes.swizzle_dyn((firsts + 0x0302_0100).bitcast::<Self::u8s>())
    }

    /// A vector of the 16-byte blocks that `block` gives for each number.
    #[inline(always)]
    fn join_blocks(self, block: impl Fn(usize) -> u8x16<Self>) -> Self::u8s {
        const { assert!(Self::BYTES == 16) };
        Self::u8s::block_splat(block(0))
    }

    /// Alternates two vectors' pixels of `size` bytes: the low half of each 16-byte block, and then
    /// the high half.
    #[inline(always)]
    fn interleave_blocks(self, size: usize, [even, odd]: [Self::u8s; 2]) -> [Self::u8s; 2] {
        const { assert!(Self::BYTES == 16) };
        macro_rules! interleave_as {
            ($lanes:ty) => {{
                let (low, high) = even.bitcast::<$lanes>().interleave(odd.bitcast::<$lanes>());
                [low.bitcast(), high.bitcast()]
            }};
        }
        match size {
            1 => interleave_as!(Self::u8s),
            2 => interleave_as!(Self::u16s),
            _ => interleave_as!(Self::u32s),
        }
    }

    /// The high half of each product.
    #[inline(always)]
    fn multiply_high(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        let (low, high) = a.widening_mul(b);
        (low >> 16).narrow(high >> 16)
    }

    /// `value * factor / 255` to the nearest, for lanes that hold bytes.
    #[inline(always)]
    fn scale(self, value: Self::u16s, factor: Self::u16s) -> Self::u16s {
        let product = value * factor + 128;
        (product + (product >> 8)) >> 8
    }

    /// [`scale`](Self::scale) into the high byte, which spares the multiplier.
    #[inline(always)]
    fn scale_high(self, value: Self::u16s, factor: Self::u16s) -> Self::u16s {
        let product = value * factor + 128;
        (product + (product >> 8)) & 0xff00
    }

    /// [`scale`](Self::scale) for each byte.
    #[inline(always)]
    fn scale_bytes(self, values: Self::u8s, factors: Self::u8s) -> Self::u8s {
        once!(self, {
            let (values, factors): (Self::u16s, Self::u16s) = (values.bitcast(), factors.bitcast());
            let even = self.scale(values & 0xff, factors & 0xff);
            (even | self.scale_high(values >> 8, factors >> 8)).bitcast()
        })
    }

    /// [`scale_bytes`](Self::scale_bytes), where the factors are the same all through a loop.
    #[inline(always)]
    fn scale_steadily(self, values: Self::u8s, factors: Self::u8s) -> Self::u8s {
        self.scale_bytes(values, factors)
    }

    /// The last byte of each 32-bit pixel, in all four.
    #[inline(always)]
    fn alphas(self, pixels: Self::u8s) -> Self::u8s {
        pixels.swizzle_dyn_within_blocks(pattern!(self, lane => lane & 12 | 3))
    }

    /// Scales each 32-bit pixel by the last byte of another.
    #[inline(always)]
    fn scale_pixels(self, values: Self::u8s, by: Self::u8s) -> Self::u8s {
        once!(self, {
            let (values, factors) = (values.bitcast::<Self::u16s>(), self.alpha_words(by));
            (self.scale(values & 0xff, factors) | self.scale_high(values >> 8, factors)).bitcast()
        })
    }

    /// The last byte of each 32-bit pixel, in both of its words.
    #[inline(always)]
    fn alpha_words(self, pixels: Self::u8s) -> Self::u16s {
        let alphas = pixels.bitcast::<Self::u32s>() >> 24;
        (alphas | alphas << 16).bitcast()
    }

    /// The low word of each 32-bit lane, in both of its words.
    #[inline(always)]
    fn low_words(self, lanes: Self::u32s) -> Self::u16s {
        if const { Self::HAS_SHUFFLE } {
            self.shuffle(lanes.bitcast(), pattern!(self, lane => lane & 13)).bitcast()
        } else {
            (lanes & 0xffff | lanes << 16).bitcast()
        }
    }

    /// The `bits` bits from `lowest` up, as a byte that repeats its high bits in its low ones.
    #[inline(always)]
    fn widen_field(self, words: Self::u16s, lowest: u32, bits: u32) -> Self::u16s {
        let top = words << (16 - lowest - bits) & (0xffff << (16 - bits));
        (top | top >> bits) >> 8
    }

    /// The high five, six and five bits of three bytes, from the lowest up.
    #[inline(always)]
    fn pack_565(self, [low, middle, high]: [Self::u16s; 3]) -> Self::u16s {
        once!(self, low >> 3 | (middle << 3) & 0x07e0 | (high << 8) & 0xf800)
    }

    /// Each product over 32,768, to the nearest, for bytes in `a` and less than 32,768 in `b`.
    #[inline(always)]
    fn multiply_rounded(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        (self.multiply_high(a << 2, b) + 1) >> 1
    }

    /// The high half of each signed product with an even number.
    #[inline(always)]
    fn multiply_high_even(self, a: Self::i16s, even: Self::i16s) -> Self::i16s {
        let (low, high) = a.widening_mul(even);
        (low >> 16).narrow(high >> 16)
    }

    /// So many 32,768ths of each difference between two bytes, to the nearest.
    #[inline(always)]
    fn part_of(self, differences: Self::i16s, amounts: Self::i16s) -> Self::i16s {
        (self.multiply_high_even(amounts, differences << 2) + 1) >> 1
    }

    /// The weighted sum of each pair of bytes, whose two weights add up to 128.
    #[inline(always)]
    fn weigh_pairs(self, values: Self::u8s, weights: Self::u8s) -> Self::i16s {
        values.pairwise_dot_product(weights).bitcast()
    }

    /// So many 128ths, as the nearest whole number.
    #[inline(always)]
    fn round_128ths(self, sums: Self::i16s) -> Self::i16s {
        (sums + 64) >> 7
    }

    /// Narrows lanes that hold bytes. Each 16-byte block takes that block of both vectors.
    #[inline(always)]
    fn narrow_blocks(self, [low, high]: [Self::i16s; 2]) -> Self::u8s {
        const { assert!(Self::BYTES == 16) };
        low.narrow(high).bitcast()
    }

    /// The greater of each lane and `min`, which also takes the place of NaN.
    #[inline(always)]
    fn at_least(self, values: Self::f32s, min: f32) -> Self::f32s {
        // x86 gives its second operand for a NaN.
        if cfg!(all(target_arch = "x86_64", target_feature = "sse2")) {
            values.max(min)
        } else {
            values.max_precise(min)
        }
    }

    /// Clamps to between 0 and `max`, with NaN as 0, and truncates: the same on every CPU.
    #[inline(always)]
    fn truncate_within(self, value: Self::f32s, max: f32) -> Self::i32s {
        self.at_least(value, 0.0).lesser(max).to_int()
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
impl Lanes for fearless_simd::Fallback {
    type Narrower = Self;

    const IS_BASELINE: bool = true;
    const HAS_SHUFFLE: bool = false;

    unsafe fn assume() -> Self {
        Self::new()
    }
}
