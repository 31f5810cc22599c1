//! The few vector operations that kernels need beyond `fearless_simd`'s own.

use fearless_simd::prelude::*;

/// A SIMD level. The defaults are portable; a level overrides those that it can do better.
pub(super) trait Lanes: Simd {
    /// The bytes in a vector.
    const BYTES: usize = Self::u8s::LEN;

    /// What the sums of [`weigh_pairs`](Self::weigh_pairs) fall short by.
    const PAIR_BIAS: i16 = 0;

    /// Loads fewer bytes than a vector holds. The rest are zero.
    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::u8s {
        let mut vector = Self::u8s::splat(self, 0);
        for (index, block) in vector.as_mut_slice().chunks_exact_mut(16).enumerate() {
            let rest = bytes.get(index * 16..).unwrap_or_default();
            block.copy_from_slice(&read_block(rest).to_le_bytes());
        }
        vector
    }

    /// Stores the first bytes of a vector, fewer than it holds.
    #[inline(always)]
    fn store_part(self, vector: Self::u8s, bytes: &mut [u8]) {
        for (index, block) in vector.as_slice().as_chunks().0.iter().enumerate() {
            let rest = bytes.get_mut(index * 16..).unwrap_or_default();
            write_block(u128::from_le_bytes(*block), rest);
        }
    }

    /// Loads a vector, or as much of one as there is.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::u8s {
        match bytes.get(..Self::BYTES) {
            Some(whole) => Self::u8s::from_slice(self, whole),
            None => self.load_part(bytes),
        }
    }

    /// Stores a vector, or as much of one as fits.
    #[inline(always)]
    fn store(self, vector: Self::u8s, bytes: &mut [u8]) {
        match bytes.get_mut(..Self::BYTES) {
            Some(whole) => vector.store_slice(whole),
            None => self.store_part(vector, bytes),
        }
    }

    /// A vector full of one pixel of `size` bytes: 1, 2 or 4.
    #[inline(always)]
    fn repeat(self, pixel: u32, size: usize) -> Self::u8s {
        let repeated = match size {
            1 => (pixel & 0xff) * 0x0101_0101,
            2 => (pixel & 0xffff) * 0x0001_0001,
            _ => pixel,
        };
        Self::u32s::splat(self, repeated).bitcast()
    }

    /// `if_equal` in those pixels of `SIZE` bytes where `a` equals `b`, and elsewhere `otherwise`.
    #[inline(always)]
    fn select_equal<const SIZE: usize>(
        self,
        [a, b]: [Self::u8s; 2],
        if_equal: Self::u8s,
        otherwise: Self::u8s,
    ) -> Self::u8s {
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
    }

    /// The bytes of `table` that indices pick, counted round and round it.
    #[inline(always)]
    fn swizzle_wrapping(self, table: Self::u8s, indices: Self::u8s) -> Self::u8s {
        table.swizzle_dyn(indices & (Self::BYTES as u8 - 1))
    }

    /// The mean of each pair, rounded up.
    #[inline(always)]
    fn average(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        (a | b) - ((a ^ b) >> 1)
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

    /// Each product over 32,768, to the nearest, for bytes in `a` and less than 32,768 in `b`.
    #[inline(always)]
    fn multiply_rounded(self, a: Self::u16s, b: Self::u16s) -> Self::u16s {
        (self.multiply_high(a << 2, b) + 1) >> 1
    }

    /// The high half of each signed product.
    #[inline(always)]
    fn multiply_high_signed(self, a: Self::i16s, b: Self::i16s) -> Self::i16s {
        let (low, high) = a.widening_mul(b);
        (low >> 16).narrow(high >> 16)
    }

    /// The weighted sum of each pair of bytes, whose two weights add up to 128.
    #[inline(always)]
    fn weigh_pairs(self, values: Self::u8s, weights: Self::u8s) -> Self::i16s {
        values.pairwise_dot_product(weights).bitcast()
    }

    /// Narrows lanes that hold bytes. Each 16-byte block takes that block of both vectors.
    #[inline(always)]
    fn narrow_blocks(self, [low, high]: [Self::i16s; 2]) -> Self::u8s {
        const { assert!(Self::BYTES == 16) };
        low.narrow(high).bitcast()
    }

    /// Clamps to between 0 and `most`, with NaN as 0, and truncates: the same on every CPU.
    #[inline(always)]
    fn truncate_within(self, value: Self::f32s, most: f32) -> Self::i32s {
        value.simd_gt(0.0).select(value, Self::f32s::splat(self, 0.0)).min(most).to_int()
    }
}

impl Lanes for fearless_simd::Fallback {}
#[cfg(target_arch = "aarch64")]
impl Lanes for fearless_simd::Neon {}
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Lanes for fearless_simd::WasmSimd128 {}

/// Up to sixteen bytes, as two loads that may overlap.
#[inline(always)]
pub(super) fn read_block(bytes: &[u8]) -> u128 {
    macro_rules! read_ends {
        ($($piece:ty),*) => {$(
            if let (Some(head), Some(tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
                let tail = u128::from(<$piece>::from_le_bytes(*tail));
                let shift = 8 * (bytes.len() - size_of::<$piece>());
                return u128::from(<$piece>::from_le_bytes(*head)) | tail << shift;
            }
        )*};
    }
    if let Some(whole) = bytes.first_chunk() {
        return u128::from_le_bytes(*whole);
    }
    read_ends!(u64, u32, u16);
    bytes.first().map_or(0, |&byte| byte.into())
}

/// The reverse of [`read_block`].
#[inline(always)]
pub(super) fn write_block(block: u128, bytes: &mut [u8]) {
    macro_rules! write_ends {
        ($($piece:ty),*) => {$(
            if let Some(last) = bytes.len().checked_sub(size_of::<$piece>()) {
                bytes[last..].copy_from_slice(&((block >> (8 * last)) as $piece).to_le_bytes());
                bytes[..size_of::<$piece>()].copy_from_slice(&(block as $piece).to_le_bytes());
                return;
            }
        )*};
    }
    if let Some(whole) = bytes.first_chunk_mut() {
        *whole = block.to_le_bytes();
        return;
    }
    write_ends!(u64, u32, u16);
    if let Some(byte) = bytes.first_mut() {
        *byte = block as u8;
    }
}
