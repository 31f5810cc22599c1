//! Widening pixels of one, two or four bits to bytes, eight at a time in a word.

use super::rows::{Block, Rows};
use crate::simd::IS_SMALL;
use crate::{Packing, PixelFormat};

/// Fills a block with the values of some rows, from column `first` on. As `Coverage8`, the greatest
/// value is 255.
pub(crate) fn unpack(
    packing: Packing,
    format: PixelFormat,
    rows: Rows<'_>,
    first: usize,
    target: &mut Block<'_>,
) {
    let bits = packing.bits_per_pixel() as usize;
    let gain = u64::from(if format == PixelFormat::Coverage8 { 255 / packing.max() } else { 1 });
    if IS_SMALL {
        // Words of 64 bits are no quicker there.
        return (0..target.height).for_each(|row| {
            let bytes = &rows.bytes[rows.skip(row, 0).first as usize..];
            for (column, pixel) in (first..).zip(target.row(row, 1)) {
                let (at, shift) = packing.place(column);
                *pixel =
                    bytes.get(at).map_or(0, |byte| (byte >> shift & packing.max()) * gain as u8);
            }
        });
    }
    for column in (0..target.width).step_by(8) {
        let (bit, len) = ((first + column) * bits, 8.min(target.width - column));
        for row in 0..target.height {
            let bytes =
                rows.bytes.get(rows.skip(row, bit / 8).first as usize..).unwrap_or_default();
            let word = match bytes.first_chunk() {
                Some(&eight) => u64::from_le_bytes(eight),
                None => bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
            };
            let values = (spread_eight(packing, word, bit % 8) * gain).to_le_bytes();
            match &mut target.row(row, 1)[column..][..len] {
                pixels if len == 8 => pixels.copy_from_slice(&values),
                pixels => pixels.iter_mut().zip(values).for_each(|(pixel, value)| *pixel = value),
            }
        }
    }
}

/// A byte for each of the eight pixels that follow some `skipped` bits of a word.
#[inline(always)]
fn spread_eight(packing: Packing, word: u64, skipped: usize) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    if packing == Packing::ONE_BIT {
        // Copies that lie nine bits apart leave each bit at the top of a byte.
        let byte = ((word as u16).swap_bytes() << skipped) >> 8;
        return (u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7) & ONES;
    }
    let bits = packing.bits_per_pixel() as usize;
    let mut word = if packing.is_low_first {
        word >> skipped
    } else {
        word.swap_bytes() << skipped >> (64 - 8 * bits)
    };
    for (group, lanes) in [(4, 1), (2, 0x1_0000_0001), (1, 0x0001_0001_0001_0001)] {
        let fields = ((1 << (group * bits)) - 1) * lanes;
        word = word & fields | (word >> (group * bits) & fields) << (8 * group);
    }
    if packing.is_low_first { word } else { word.swap_bytes() }
}
