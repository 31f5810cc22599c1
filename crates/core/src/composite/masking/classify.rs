//! Finding whether a clip's masks hide some pixels, cover them wholly, or neither.

use core::ops::Range;

use super::CELL;
use crate::Point;
use crate::color::scale;
use crate::composite::{Rows, Span};
use crate::simd::Share;
use crate::surface::ClipMask;

impl ClipMask<'_> {
    /// The product of the masks at a visible pixel.
    pub(crate) fn coverage(&self, at: Point) -> u8 {
        self.layers(at).fold(255, |product, rows| scale(product, Rows::from(rows).take(1)[0]))
    }

    /// How many of the next `most` pixels of a row are hidden, wholly covered or neither, as the first is.
    #[inline]
    pub(crate) fn run(&self, at: Point, most: usize) -> (usize, Share) {
        let place = |column: usize| Point { x: at.x + column as i32, ..at };
        let share_of = |column| match self.coverage(place(column)) {
            0 => Share::None,
            255 => Share::All,
            _ => Share::Some,
        };
        let (share, mut len) = (share_of(0), 1);
        while share != Share::Some
            && len + CELL[0] <= most
            && self.share(place(len), [CELL[0], 1]) == share
        {
            len += CELL[0];
        }
        ((len..most).find(|&column| share_of(column) != share).unwrap_or(most), share)
    }

    #[inline(always)]
    pub(super) fn covers(&self, span: Span, corner: Point) -> bool {
        self.layers(corner).all(|rows| Bits::of(Rows::from(rows).under(span)).all == !0)
    }

    /// Divides a visible rectangle into runs of columns, by how much of them the masks cover. A run
    /// that is said to be partly covered may not be.
    #[inline(always)]
    pub(super) fn for_each_run(
        &self,
        at: Point,
        [width, height]: [usize; 2],
        mut each: impl FnMut(Range<usize>, Share),
    ) {
        let (mut start, mut share) = (0, self.share(at, [width.min(CELL[0]), height]));
        while start < width {
            let (mut end, mut next) = (start + CELL[0], share);
            while end < width {
                // The last cell overlaps the one before it.
                let x = at.x + end.min(width - CELL[0]) as i32;
                next = self.share(Point { x, ..at }, [CELL[0], height]);
                if next != share {
                    break;
                }
                end += CELL[0];
            }
            each(start..end.min(width), share);
            (start, share) = (end, next);
        }
    }

    /// How much of a cell the masks cover.
    #[inline(always)]
    pub(super) fn share(&self, at: Point, [width, height]: [usize; 2]) -> Share {
        let mut share = Share::All;
        for rows in self.layers(at).map(Rows::from) {
            let rows = (0..height).map(|row| rows.skip(row, 0));
            let bits = match width == CELL[0] {
                true => Bits::of_cell(rows.map(|row| row.take(CELL[0]))),
                false => rows.map(|row| Bits::of(row.take(width))).fold(Bits::EMPTY, Bits::join),
            };
            if bits.any == 0 {
                return Share::None;
            } else if bits.all != !0 {
                share = Share::Some;
            }
        }
        share
    }
}

/// The bits that are set in any word of some coverage, and those set in all.
#[derive(Clone, Copy)]
struct Bits {
    any: u64,
    all: u64,
}

impl Bits {
    const EMPTY: Self = Self { any: 0, all: !0 };

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        Self { any: self.any | other.any, all: self.all & other.all }
    }

    #[inline(always)]
    fn of_word(bytes: &[u8; 8]) -> Self {
        let word = u64::from_ne_bytes(*bytes);
        Self { any: word, all: word }
    }

    #[inline(always)]
    fn of(coverage: &[u8]) -> Self {
        match coverage.last_chunk().map(Self::of_word) {
            Some(last) if coverage.len() == 8 => last,
            Some(last) => coverage.as_chunks().0.iter().map(Self::of_word).fold(last, Self::join),
            None => {
                let words = coverage.iter().map(|&byte| Self::of_word(&[byte; 8]));
                words.fold(Self::EMPTY, Self::join)
            }
        }
    }

    /// The columns are kept apart until the end, so that they stay in vectors.
    #[inline(always)]
    fn of_cell<'r>(rows: impl Iterator<Item = &'r [u8]>) -> Self {
        let (mut any, mut all) = ([0; CELL[0]], [255; CELL[0]]);
        for row in rows {
            for (column, &byte) in row.iter().enumerate() {
                any[column] |= byte;
                all[column] &= byte;
            }
        }
        Self { any: Self::of(&any).any, all: Self::of(&all).all }
    }
}
