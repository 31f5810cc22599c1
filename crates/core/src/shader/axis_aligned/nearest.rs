//! Nearest-neighbour stretching, as byte shuffles that are planned once and used for every row.

#![allow(unsafe_code, reason = "bounds are checked once for each row")]

use fearless_simd::prelude::*;

use crate::PixelFormat;
use crate::composite::Block;
use crate::geometry::Walk;
use crate::shader::image::Texels;
use crate::simd::{BLOCK, IS_SMALL, Lanes, Scratch, Supported};

/// Which texel each column of a strip shows.
pub(crate) struct ColumnMap<'a> {
    texels: Texels<'a>,
    format: PixelFormat,
    level: Supported,
    /// The source vectors that hold all the texels of one target vector: 1, 2, or 0 for more.
    window: usize,
    /// For each target byte, its place in the window.
    shuffle: Scratch<u8, { ColumnMap::WIDEST * 4 }>,
    /// For each target vector, the texel at which its window starts. Without windows, each column's.
    starts: Scratch<u16, { ColumnMap::WIDEST }>,
    /// The greatest of them.
    last_start: u16,
}

/// Below this many columns, going down each is quicker than going along rows.
const NARROW: usize = 4;

impl<'a> ColumnMap<'a> {
    /// The most columns in a strip.
    pub(crate) const WIDEST: usize = if IS_SMALL { BLOCK } else { 2 * BLOCK };

    #[inline(always)]
    pub(crate) fn new(texels: Texels<'a>, format: PixelFormat) -> Self {
        let (level, shuffle, starts) = (Supported::current(), Scratch::new(), Scratch::new());
        Self { texels, format, level, window: 0, shuffle, starts, last_start: 0 }
    }

    pub(crate) fn set_columns(&mut self, columns: Walk, width: usize) {
        let (vector, size) = (self.level.vector_bytes(), self.format.bytes());
        let lanes = (vector >> (size / 2)).max(1);
        let stride = columns.step.unsigned_abs().saturating_mul(lanes.min(width) as u64 - 1);
        let spanned = stride.div_ceil(1 << Walk::FRACTION) as usize + 1;
        let is_shuffled =
            self.level.has_shuffle() && size != 3 && width >= NARROW && spanned <= 2 * lanes;
        self.window = if is_shuffled { 1 + usize::from(spanned > lanes) } else { 0 };
        self.starts.clear();
        match size {
            _ if !is_shuffled => {
                self.starts.extend((0..width).map(|column| columns.texel(column) as u16))
            }
            1 => self.plan::<1>(columns, width, lanes),
            2 => self.plan::<2>(columns, width, lanes),
            _ => self.plan::<4>(columns, width, lanes),
        }
        self.last_start = self.starts.iter().copied().max().unwrap_or(0);
    }

    fn plan<const SIZE: usize>(&mut self, mut columns: Walk, width: usize, lanes: usize) {
        // Windows are moved back from the row's end, so that they can be loaded whole.
        let last_start = (self.texels.row(0).len() / SIZE).saturating_sub(self.window * lanes);
        let shuffle = self.shuffle.buffer((width * SIZE).next_multiple_of(64));
        for group in shuffle.as_chunks_mut::<SIZE>().0[..width].chunks_mut(lanes) {
            let first = columns.texel(0).min(columns.texel(group.len() - 1)).min(last_start);
            self.starts.push(first as u16);
            for bytes in group {
                let place = ((columns.texel(0) - first) * SIZE) as u32;
                bytes.copy_from_slice(&(place * 0x0101_0101 + 0x0302_0100).to_le_bytes()[..SIZE]);
                columns = columns.skip(1);
            }
        }
    }

    /// Fills `target`, which is as wide as the strip, from the rows that `rows` walks over.
    pub(crate) fn stretch(&self, rows: Walk, target: &mut Block<'_>) {
        let is_narrow = !IS_SMALL && target.width < NARROW;
        match (self.window, self.format.bytes()) {
            (1, 4) => self.by_shuffles::<1, 4>(rows, target),
            (1, _) => self.by_shuffles::<1, 1>(rows, target),
            (2, _) => self.by_shuffles::<2, 1>(rows, target),
            (_, 1) if is_narrow => self.down_columns::<1>(rows, target),
            (_, 2) if is_narrow => self.down_columns::<2>(rows, target),
            (_, 4) if is_narrow => self.down_columns::<4>(rows, target),
            (_, size) => self.along_rows(
                [Self::pick::<1>, Self::pick::<2>, Self::pick::<3>, Self::pick::<4>][size - 1],
                rows,
                target,
            ),
        }
    }

    #[inline(always)]
    fn by_shuffles<const WINDOW: usize, const GRAIN: usize>(
        &self,
        rows: Walk,
        target: &mut Block<'_>,
    ) {
        dispatch!(self.level, simd => self.shuffle::<_, WINDOW, GRAIN>(simd, rows, target), else ());
    }

    /// The shuffles move at least `GRAIN` bytes together.
    #[inline(always)]
    fn shuffle<S: Lanes, const WINDOW: usize, const GRAIN: usize>(
        &self,
        simd: S,
        rows: Walk,
        target: &mut Block<'_>,
    ) {
        if const { !S::HAS_SHUFFLE } {
            unreachable!("a level with no shuffle has no windows");
        }
        let (size, texels) = (self.format.bytes(), self.texels);
        let used = simd.repeat(self.format.used_bits(), size);
        let padding = simd.repeat(self.format.padding(), size);
        let (pitch, len) = (target.pitch.unsigned_abs() as usize, target.width * size);
        let (whole, mut short_row) = (len / S::BYTES, [0; 128]);
        let starts = &self.starts[..len.div_ceil(S::BYTES)];
        let shuffles = &self.shuffle[..starts.len() * S::BYTES];
        let (mut row, height) = (0, target.height);
        while row < height {
            let mut from = texels.row(rows.texel(row));
            let is_repeated = |&more: &usize| rows.texel(row + more) == rows.texel(row);
            let repeats = 1 + (1..(height - row).min(4)).take_while(is_repeated).count();
            if from.len() < WINDOW * S::BYTES {
                from = simd.pad::<WINDOW>(from, &mut short_row);
            }
            let last_start = from.len() - WINDOW * S::BYTES;
            macro_rules! pixels {
                ($vector:expr) => {{
                    let start = (usize::from(starts[$vector]) * size).min(last_start);
                    let (window, shuffle) =
                        // SAFETY: a window fits at `last_start`, and each start has a shuffle.
                        unsafe {
                            (
                                from.get_unchecked(start..start + WINDOW * S::BYTES),
                                simd.load(shuffles.get_unchecked(
                                    $vector * S::BYTES..$vector * S::BYTES + S::BYTES,
                                )),
                            )
                        };
                    let pixels = match WINDOW {
                        1 => simd.pick_pixels(GRAIN, simd.load(window), shuffle),
                        _ => simd
                            .load(window)
                            .concat_swizzle_dyn(simd.load(&window[S::BYTES..]), shuffle),
                    };
                    pixels & used | padding
                }};
            }
            // The rows are alike, so their order in memory makes no difference.
            let start = target.start(row).min(target.start(row + repeats - 1));
            let to = &mut target.bytes[start..][..(repeats - 1) * pitch + len];
            macro_rules! store_rows {
                ($repeats:literal) => {{
                    for vector in 0..whole.min(starts.len()) {
                        let pixels = pixels!(vector);
                        for row in 0..$repeats {
                            let at = row * pitch + vector * S::BYTES;
                            // SAFETY: `to` holds this many rows of `len` bytes.
                            simd.store(pixels, unsafe { to.get_unchecked_mut(at..at + S::BYTES) });
                        }
                    }
                }};
            }
            match repeats {
                1 => store_rows!(1),
                2 => store_rows!(2),
                3 => store_rows!(3),
                _ => store_rows!(4),
            }
            if whole < starts.len() {
                let pixels = pixels!(whole);
                for row in 0..repeats {
                    simd.store_part(pixels, &mut to[row * pitch..][whole * S::BYTES..len]);
                }
            }
            row += repeats;
        }
    }

    /// A texel, with its padding cleaned.
    #[inline(always)]
    fn copy<const SIZE: usize>([used, padding]: [u32; 2], from: &[u8], to: &mut [u8]) {
        let mut pixel = [0; 4];
        pixel[..SIZE].copy_from_slice(&from[..SIZE]);
        to[..SIZE]
            .copy_from_slice(&(u32::from_le_bytes(pixel) & used | padding).to_le_bytes()[..SIZE]);
    }

    fn down_columns<const SIZE: usize>(&self, rows: Walk, target: &mut Block<'_>) {
        let bits = [self.format.used_bits(), self.format.padding()];
        for (column, &texel) in self.starts[..target.width].iter().enumerate() {
            let from = self.texels.rows().skip(0, usize::from(texel) * SIZE);
            for row in 0..target.height {
                let (read, written) = (
                    from.skip(rows.texel(row), 0).first as usize,
                    target.start(row) + column * SIZE,
                );
                Self::copy::<SIZE>(
                    bits,
                    &from.bytes[read..read + SIZE],
                    &mut target.bytes[written..written + SIZE],
                );
            }
        }
    }

    fn along_rows(
        &self,
        pick: fn(&Self, &[u8], &mut [u8]),
        mut rows: Walk,
        target: &mut Block<'_>,
    ) {
        let (len, mut last) = (target.width * self.format.bytes(), usize::MAX);
        for row in 0..target.height {
            let (start, texel) = (target.start(row), rows.texel(0));
            if texel == last && len > 32 {
                target.repeat_row(row - 1, len);
            } else {
                pick(self, self.texels.row(texel), &mut target.bytes[start..][..len]);
            }
            (rows, last) = (rows.skip(1), texel);
        }
    }

    /// Fills a row of the strip from one of texels.
    fn pick<const SIZE: usize>(&self, texels: &[u8], pixels: &mut [u8]) {
        let (bits, texels) =
            ([self.format.used_bits(), self.format.padding()], texels.as_chunks::<SIZE>().0);
        let (texels, mut pixels, mut starts) =
            (&texels[..=self.last_start.into()], pixels.as_chunks_mut::<SIZE>().0, &*self.starts);
        let copy = |(to, &texel): (&mut [u8; SIZE], &u16)| {
            // SAFETY: no start is past the last.
            Self::copy::<SIZE>(bits, unsafe { texels.get_unchecked(usize::from(texel)) }, to)
        };
        if !IS_SMALL {
            let (blocks, columns);
            ((blocks, pixels), (columns, starts)) =
                (pixels.as_chunks_mut::<8>(), starts.as_chunks::<8>());
            blocks
                .iter_mut()
                .zip(columns)
                .for_each(|(to, columns)| to.iter_mut().zip(columns).for_each(copy));
        }
        pixels.iter_mut().zip(starts).for_each(copy);
    }
}
