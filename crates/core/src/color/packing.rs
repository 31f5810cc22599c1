//! Pixels of less than a byte.

/// How pixels of one, two or four bits share a byte. Each row starts with a new byte.
///
/// ```
/// # use rasterbob_core::Packing;
/// assert_eq!(Packing::FOUR_BITS.low_bits_first().bits_per_pixel(), 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packing {
    bits: u8,
    pub(crate) is_low_first: bool,
}

impl Packing {
    /// Eight pixels a byte, the leftmost in the highest bit.
    pub const ONE_BIT: Self = Self { bits: 1, is_low_first: false };
    /// Four pixels a byte, the leftmost in the highest bits.
    pub const TWO_BITS: Self = Self { bits: 2, is_low_first: false };
    /// Two pixels a byte, the left one in the high bits.
    pub const FOUR_BITS: Self = Self { bits: 4, is_low_first: false };

    /// The same, with the leftmost pixel in the lowest bits.
    #[must_use]
    pub const fn low_bits_first(self) -> Self {
        Self { is_low_first: true, ..self }
    }

    /// 1, 2 or 4.
    #[inline]
    pub const fn bits_per_pixel(self) -> u32 {
        self.bits as u32
    }

    /// The bytes that a row of `width` pixels takes.
    #[inline]
    pub(crate) const fn row_len(self, width: u32) -> usize {
        (width as u64 * self.bits as u64).div_ceil(8) as usize
    }

    /// The greatest value of a pixel.
    #[inline]
    pub(crate) const fn max(self) -> u8 {
        (1 << self.bits) - 1
    }

    /// The byte of a row that holds a column's pixel, and the pixel's shift within that byte.
    #[inline]
    pub(crate) const fn place(self, column: usize) -> (usize, u32) {
        let bit = column * self.bits as usize;
        let within = (bit % 8) as u32;
        (bit / 8, if self.is_low_first { within } else { 8 - self.bits as u32 - within })
    }
}
