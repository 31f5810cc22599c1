//! Nearest stretching, as byte shuffles that are worked out once and used for every row.

use fearless_simd::prelude::*;

use super::copy::Bits;
use super::lanes::Lanes;
use super::level::Supported;
use super::{BLOCK, Block, Scratch};
use crate::PixelFormat;

/// Evenly spaced positions among texels, in 16.48 fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) start: i64,
    pub(crate) step: i64,
}

impl Walk {
    pub(crate) const FRACTION: u32 = 48;

    #[inline(always)]
    pub(crate) fn position(self, index: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    #[inline(always)]
    fn texel(self, index: usize) -> usize {
        (self.position(index) >> Self::FRACTION) as usize
    }

    #[inline]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self { start: self.position(count), ..self }
    }
}

/// Which texel each of up to [`BLOCK`] columns shows.
pub(crate) struct ColumnMap<'a> {
    level: Supported,
    format: PixelFormat,
    /// The source vectors that hold all the texels of one target vector: 1, 2, or 0 for more.
    window: usize,
    /// For each target byte, its place in the window.
    shuffle: &'a [u8],
    /// For each target vector, the byte of the row at which its window starts.
    starts: [u32; BLOCK / 4],
    /// Without windows, each column's texel.
    texels: &'a [[u8; 2]],
}

impl<'a> ColumnMap<'a> {
    pub(crate) fn new(
        format: PixelFormat,
        columns: Walk,
        [width, row_len]: [usize; 2],
        scratch: &'a mut Scratch,
    ) -> Self {
        let (level, size) = (Supported::current(), format.bytes());
        let mut map = Self { level, format, window: 0, shuffle: &[], starts: [0; _], texels: &[] };
        let vector = dispatch!(level, simd => vector_bytes(simd), else 0);
        let lanes = (vector / size).max(1);
        let stride = columns.step.unsigned_abs().saturating_mul(lanes as u64 - 1);
        let window = (stride.div_ceil(1 << Walk::FRACTION) as usize + 1).div_ceil(lanes);
        if vector == 0 || size == 3 || window > 2 {
            let texels = scratch.bytes(width * 2).as_chunks_mut().0;
            for (column, texel) in texels.iter_mut().enumerate() {
                *texel = (columns.texel(column) as u16).to_le_bytes();
            }
            map.texels = texels;
        } else {
            // Windows are moved back from the row's end, so that they can be loaded whole.
            let last_start = row_len.saturating_sub(window * vector);
            let shuffle = scratch.bytes((width * size).next_multiple_of(vector));
            match size {
                1 => plan::<1>(columns, [width, vector, last_start], shuffle, &mut map.starts),
                2 => plan::<2>(columns, [width, vector, last_start], shuffle, &mut map.starts),
                _ => plan::<4>(columns, [width, vector, last_start], shuffle, &mut map.starts),
            }
            (map.window, map.shuffle) = (window, shuffle);
        }
        map
    }

    /// Fills `target` from those rows of `source` that `rows` walks over, each `row_len` bytes long.
    pub(crate) fn stretch(
        &self,
        (source, pitch, row_len): (&[u8], usize, usize),
        rows: Walk,
        target: &mut Block<'_>,
    ) {
        let row = move |row: usize| &source[rows.texel(row) * pitch..][..row_len];
        match self.window {
            1 => dispatch!(self.level, simd => self.shuffle::<_, 1>(simd, row, target), else ()),
            2 => dispatch!(self.level, simd => self.shuffle::<_, 2>(simd, row, target), else ()),
            _ => match self.format.bytes() {
                1 => self.one_by_one::<1>(row, target),
                2 => self.one_by_one::<2>(row, target),
                3 => self.one_by_one::<3>(row, target),
                _ => self.one_by_one::<4>(row, target),
            },
        }
    }

    #[inline(always)]
    fn shuffle<'s, S: Lanes, const WINDOW: usize>(
        &self,
        simd: S,
        source_row: impl Fn(usize) -> &'s [u8],
        target: &mut Block<'_>,
    ) {
        let (size, bits) = (self.format.bytes(), Bits::of(self.format));
        let (used, padding) = (simd.repeat(bits.used, size), simd.repeat(bits.padding, size));
        let (bytes, pitch, len) = (&mut *target.bytes, target.pitch, target.width * size);
        let (shuffles, starts, mut short_row) = (self.shuffle, &self.starts, [0; 128]);
        let (mut row, height) = (0, target.height);
        while row < height {
            let mut from = source_row(row);
            let repeats = 1
                + (row + 1..height.min(row + 4))
                    .take_while(|&row| core::ptr::eq(from, source_row(row)))
                    .count();
            if from.len() < WINDOW * S::BYTES {
                short_row[..from.len()].copy_from_slice(from);
                from = &short_row;
            }
            macro_rules! pixels {
                ($plan:expr) => {{
                    let (shuffle, &start) = $plan;
                    let start = (start as usize).min(from.len() - WINDOW * S::BYTES);
                    let (window, shuffle) =
                        (&from[start..start + WINDOW * S::BYTES], simd.load(shuffle));
                    let pixels = match WINDOW {
                        1 => simd.load(window).swizzle_dyn(shuffle),
                        _ => simd
                            .load(window)
                            .concat_swizzle_dyn(simd.load(&window[S::BYTES..]), shuffle),
                    };
                    pixels & used | padding
                }};
            }
            let to = &mut bytes[row * pitch..][..(repeats - 1) * pitch + len];
            let mut plans = shuffles.chunks_exact(S::BYTES).zip(starts);
            macro_rules! whole_vectors {
                ($repeats:literal) => {
                    for (vector, plan) in (0..len / S::BYTES).zip(&mut plans) {
                        let pixels = pixels!(plan);
                        for row in 0..$repeats {
                            let at = row * pitch + vector * S::BYTES;
                            // SAFETY: `to` holds this many rows of `len` bytes.
                            simd.store(pixels, unsafe { to.get_unchecked_mut(at..at + S::BYTES) });
                        }
                    }
                };
            }
            match repeats {
                1 => whole_vectors!(1),
                2 => whole_vectors!(2),
                3 => whole_vectors!(3),
                _ => whole_vectors!(4),
            }
            if let Some(plan) = plans.next() {
                let (pixels, done) = (pixels!(plan), len / S::BYTES * S::BYTES);
                for row in 0..repeats {
                    simd.store_part(pixels, &mut to[row * pitch..][done..len]);
                }
            }
            row += repeats;
        }
    }

    fn one_by_one<'s, const SIZE: usize>(
        &self,
        source_row: impl Fn(usize) -> &'s [u8],
        target: &mut Block<'_>,
    ) {
        let (len, bits) = (target.width * SIZE, Bits::of(self.format));
        let last = self.texels.iter().map(|&texel| u16::from_le_bytes(texel)).max().unwrap_or(0);
        let ((columns, last_columns), pitch) =
            (self.texels[..target.width].as_chunks::<8>(), target.pitch);
        for row in 0..target.height {
            let (from, start) = (source_row(row), row * pitch);
            if row > 0 && core::ptr::eq(from, source_row(row - 1)) {
                target.bytes.copy_within(start - pitch..start - pitch + len, start);
                continue;
            }
            let texels = &from.as_chunks::<SIZE>().0[..=usize::from(last)];
            let copy = |(to, &texel): (&mut [u8; SIZE], &[u8; 2])| {
                let mut pixel = [0; 4];
                // SAFETY: no column's texel is past `last`.
                pixel[..SIZE].copy_from_slice(unsafe {
                    texels.get_unchecked(usize::from(u16::from_le_bytes(texel)))
                });
                let pixel = u32::from_le_bytes(pixel) & bits.used | bits.padding;
                to.copy_from_slice(&pixel.to_le_bytes()[..SIZE]);
            };
            let (to, last_to) =
                target.bytes[start..][..len].as_chunks_mut::<SIZE>().0.as_chunks_mut::<8>();
            for (to, columns) in to.iter_mut().zip(columns) {
                to.iter_mut().zip(columns).for_each(copy);
            }
            last_to.iter_mut().zip(last_columns).for_each(copy);
        }
    }
}

#[inline(always)]
fn vector_bytes<S: Lanes>(_: S) -> usize {
    S::BYTES
}

fn plan<const SIZE: usize>(
    columns: Walk,
    [width, vector, last_start]: [usize; 3],
    shuffle: &mut [u8],
    starts: &mut [u32],
) {
    let groups = shuffle.as_chunks_mut::<SIZE>().0[..width].chunks_mut(vector / SIZE);
    for (index, (group, start)) in groups.zip(starts).enumerate() {
        let columns = columns.skip(index * vector / SIZE);
        let first = columns.texel(0).min(columns.texel(group.len() - 1)).min(last_start / SIZE);
        *start = (first * SIZE) as u32;
        for (column, bytes) in group.iter_mut().enumerate() {
            let place = ((columns.texel(column) - first) * SIZE) as u32;
            bytes.copy_from_slice(&(place * 0x0101_0101 + 0x0302_0100).to_le_bytes()[..SIZE]);
        }
    }
}
