//! A vectorised search of rows for a range of pixel values.

#![allow(unsafe_code, reason = "rows are checked once, outside the loop")]

use core::ops::RangeInclusive;

use fearless_simd::prelude::*;

use crate::PixelFormat;
use crate::composite::Rows;
use crate::simd::{Lanes, Supported};

/// Rows to search, and what for.
#[derive(Clone, Copy)]
struct Search<'a> {
    rows: Rows<'a>,
    row_len: usize,
    height: usize,
    format: PixelFormat,
    min: u32,
    /// A pixel matches if, counted from `min` with wrap-around, it is at most this.
    max_offset: u32,
}

/// The column and row of the first pixel that lies in `range` once its padding is cleared.
#[inline]
pub(crate) fn first_in_range(
    rows: Rows<'_>,
    [width, height]: [usize; 2],
    format: PixelFormat,
    range: RangeInclusive<u32>,
) -> Option<[usize; 2]> {
    let min = *range.start();
    let max_offset = (*range.end()).min(format.used_bits()).checked_sub(min)?;
    let search = &Search { rows, row_len: width * format.bytes(), height, format, min, max_offset };
    let level = Supported::current();
    let first_row = match format.bytes() {
        1 => dispatch!(level, simd => first_row::<_, 1>(simd, search), else Some(0)),
        2 => dispatch!(level, simd => first_row::<_, 2>(simd, search), else Some(0)),
        3 => Some(0),
        _ => dispatch!(level, simd => first_row::<_, 4>(simd, search), else Some(0)),
    };
    one_by_one(search, first_row?)
}

fn one_by_one(search: &Search<'_>, first_row: usize) -> Option<[usize; 2]> {
    let Search { format, min, max_offset, .. } = *search;
    (first_row..search.height).find_map(|row| {
        let start = search.rows.skip(row, 0).first as usize;
        let mut pixels = search.rows.bytes[start..][..search.row_len].chunks_exact(format.bytes());
        let matches =
            |pixel| (format.read(pixel) & format.used_bits()).wrapping_sub(min) <= max_offset;
        Some([pixels.position(matches)?, row])
    })
}

/// A row shortly before the first match, if there is a match.
#[inline(always)]
fn first_row<S: Lanes, const SIZE: usize>(simd: S, search: &Search<'_>) -> Option<usize> {
    match SIZE {
        1 => first_row_in::<S, S::u8s>(simd, search),
        2 => first_row_in::<S, S::u16s>(simd, search),
        _ => first_row_in::<S, S::u32s>(simd, search),
    }
}

#[inline(always)]
fn first_row_in<S: Lanes, V: SimdInt<S, ByteVector = S::u8s>>(
    simd: S,
    search: &Search<'_>,
) -> Option<usize> {
    /// Testing the lanes costs more than loading them, so it is done for a few rows at once.
    const BYTES_A_TEST: usize = 4096;
    let (size, len) = (size_of::<V::Element>(), search.row_len);
    let used: V = simd.repeat(search.format.used_bits(), size).bitcast();
    let min: V = simd.repeat(search.min, size).bitcast();
    let max_offset: V = simd.repeat(search.max_offset, size).bitcast();
    macro_rules! distance {
        ($vector:expr) => {
            (($vector.bitcast::<V>() & used) - min)
        };
    }
    // Lanes past the end of a short row are as far as can be, and so match only if all do.
    let nowhere: V = simd.repeat(u32::MAX, 4).bitcast();
    let beyond = !simd.load(&[0xff; 64][..len.min(64)]).bitcast::<V>();
    let rows_a_test = BYTES_A_TEST >> len.max(64).ilog2().min(12);
    let (mut first, Rows { bytes, first: top_row, pitch }) = (0, search.rows);
    assert!(search.height >> 16 == 0 && search.rows.holds(len, search.height as u16, 1));
    while first < search.height {
        let (mut nearest, end) = (nowhere, search.height.min(first + rows_a_test));
        let rows = (first..end).map(|row| {
            let start = (top_row as usize).wrapping_add_signed(row as isize * pitch as isize);
            // SAFETY: the slice holds every row.
            unsafe { bytes.get_unchecked(start..start + len) }
        });
        let Some(last) = len.checked_sub(S::BYTES) else {
            for row in rows {
                nearest = nearest.min(distance!(simd.load_part(row)));
            }
            if (nearest | beyond).simd_le(max_offset).any_true() {
                return Some(first);
            }
            first = end;
            continue;
        };
        for row in rows {
            let mut odd = distance!(simd.load(&row[last..]));
            let mut pairs = row.chunks_exact(2 * S::BYTES);
            for pair in &mut pairs {
                nearest = nearest.min(distance!(simd.load(pair)));
                odd = odd.min(distance!(simd.load(&pair[S::BYTES..])));
            }
            if pairs.remainder().len() > S::BYTES {
                odd = odd.min(distance!(simd.load(pairs.remainder())));
            }
            nearest = nearest.min(odd);
        }
        if nearest.simd_le(max_offset).any_true() {
            return Some(first);
        }
        first = end;
    }
    None
}
