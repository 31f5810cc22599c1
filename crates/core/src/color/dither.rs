//! Ordered dithering, by Bayer's matrix.

/// Thresholds in 64ths, by row and then column.
pub(crate) const BAYER: [[u8; 8]; 8] = [
    [0, 32, 8, 40, 2, 34, 10, 42],
    [48, 16, 56, 24, 50, 18, 58, 26],
    [12, 44, 4, 36, 14, 46, 6, 38],
    [60, 28, 52, 20, 62, 30, 54, 22],
    [3, 35, 11, 43, 1, 33, 9, 41],
    [51, 19, 59, 27, 49, 17, 57, 25],
    [15, 47, 7, 39, 13, 45, 5, 37],
    [63, 31, 55, 23, 61, 29, 53, 21],
];

/// The threshold in 16ths of the 4x4 matrix, which is the corner of that one.
#[inline(always)]
pub(crate) const fn bayer_4x4(x: usize, y: usize) -> u8 {
    BAYER[y % 4][x % 4] / 4
}
