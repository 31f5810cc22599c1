//! Fetchers for a sprite that is only moved. A vector of pixels is one load from a row, and a
//! filter's weights are the same everywhere.

#![allow(unsafe_code, reason = "texels are read at wrapped or clamped offsets")]

use fearless_simd::prelude::*;

use super::Period;
use crate::composite::{Blitter, Target};
use crate::few::Few;
use crate::shader::fetcher::{Batch, Fetcher, NARROW};
use crate::shader::image::bilinear::{between_centers, far_weight, mix_rows};
use crate::shader::image::texels::Texels;
use crate::shader::rects::RowShader;
use crate::simd::{Lanes, prefetch};
use crate::{Address, Point, Rect};

/// For a sprite that wraps or is clamped, and is at least [`NARROW`] texels wide.
#[derive(Clone, Copy)]
pub(super) struct Translated<'a> {
    texels: Texels<'a>,
    /// From a pixel to its texel, before that is wrapped or clamped.
    shift: [i32; 2],
    /// Along and down the sprite.
    periods: [Period; 2],
}

/// The offsets of some rows, and the next column in them: for one span, or for one in each lane. If
/// the sprite wraps, the column is inside it.
pub(in crate::shader) struct Cursor<T, const ROWS: usize> {
    rows: [T; ROWS],
    column: T,
}

impl<'a> Translated<'a> {
    /// `first` is the texel of the pixel `origin`. No pixel that is asked for lies left of it or above.
    #[inline(always)]
    pub(super) fn new(
        texels: Texels<'a>,
        tile_mode: Address,
        origin: Point,
        first: [i64; 2],
    ) -> Self {
        assert!(texels.size == 4 && texels.width as usize >= NARROW);
        let (sides, wraps) = (texels.sides(), tile_mode == Address::Wrap);
        let [x, y] = [0, 1].mapped(
            #[inline(always)]
            |axis| {
                let (first, side) = (first[axis], i64::from(sides[axis]));
                match wraps {
                    // From farther away, no area reaches the sprite.
                    false => first.clamp(-1 << 16, 1 << 16) as i32,
                    true if (-side..side).contains(&first) => (first + side) as i32,
                    true => first.rem_euclid(side) as i32,
                }
            },
        );
        Self {
            texels: Texels { size: 4, ..texels },
            shift: [x.wrapping_sub(origin.x), y.wrapping_sub(origin.y)],
            periods: if wraps { sides.mapped(Period::new) } else { [Period::NONE; 2] },
        }
    }

    #[inline(always)]
    fn wraps(&self) -> bool {
        self.periods[0].len > 0
    }

    /// A pixel's column and row of texels, which are wrapped but not clamped.
    fn texel(&self, Point { x, y }: Point) -> [i32; 2] {
        [(0, x), (1, y)].mapped(|(axis, pixel)| {
            let place = pixel.wrapping_add(self.shift[axis]);
            place.checked_rem(self.periods[axis].len).unwrap_or(place)
        })
    }

    /// The column of each pixel, which is wrapped but not clamped.
    #[inline(always)]
    fn columns<S: Lanes>(&self, x: S::i32s) -> S::i32s {
        self.periods[0].wrap::<S>(x + self.shift[0])
    }

    /// The offset of each pixel's row.
    #[inline(always)]
    fn rows_at<S: Lanes>(&self, y: S::i32s) -> S::i32s {
        let Texels { first, pitch, height, .. } = self.texels;
        self.periods[1].wrap::<S>(y + self.shift[1]).min(height - 1).max(0) * pitch + first
    }

    /// The column at most a vector after another.
    #[inline(always)]
    fn after(&self, column: i32, count: usize) -> i32 {
        let (column, period) = (column + count as i32, self.periods[0].len);
        if column >= period { column - period } else { column }
    }

    /// Partly covered spans go down tiles, so it is the same row of the next that is worth fetching.
    #[inline(always)]
    fn prefetch_below(&self, row: i32, column: i32) {
        let offset = row
            .wrapping_add(self.texels.pitch.wrapping_mul(NARROW as i32))
            .wrapping_add(4 * column);
        prefetch(self.texels.bytes.as_ptr().wrapping_add(offset as u32 as usize));
    }

    /// Whether so many texels from a column on lie inside their row.
    #[inline(always)]
    fn holds(&self, column: i32, count: usize) -> bool {
        column as u32 as u64 + count as u64 <= self.texels.width as u64
    }

    /// A vector of texels from any column on. It is made of the nearest one inside the row and, if the
    /// sprite wraps, the row's first.
    ///
    /// # Safety
    /// `row` is the offset of a row.
    #[inline(always)]
    unsafe fn across_edge<S: Lanes>(&self, simd: S, row: i32, column: i32) -> S::u8s {
        let (lanes, count) = (simd.lane_numbers(), S::i32s::LEN as i32);
        let inside = column.min(self.texels.width - count).max(0);
        // SAFETY: a row holds a vector, and so both of these.
        let (near, first): (S::u32s, S::u32s) = unsafe {
            (
                self.texels.read_vector(simd, row + 4 * inside).bitcast(),
                self.texels.read_vector(simd, row).bitcast(),
            )
        };
        let past = S::i32s::splat(simd, column - inside);
        match self.wraps() {
            true => simd.permute(lanes.simd_lt(past).select(first, near), lanes + past),
            false => simd.permute(near, (lanes + past).max(0).min(count - 1)),
        }
        .bitcast()
    }
}

impl Fetcher for Translated<'_> {
    type Starts<S: Lanes> = Cursor<S::i32s, 1>;
    type Cursor<S: Lanes> = Cursor<i32, 1>;
    type Found<S: Lanes> = S::u8s;

    const IS_NARROW: bool = true;

    #[inline(always)]
    fn starts<S: Lanes>(&self, _: S, [x, y]: [S::i32s; 2]) -> Self::Starts<S> {
        Cursor { rows: [self.rows_at::<S>(y)], column: self.columns::<S>(x) }
    }

    #[inline(always)]
    fn begin<S: Lanes>(&self, _: S, starts: &Self::Starts<S>, lane: usize) -> Cursor<i32, 1> {
        Cursor { rows: [starts.rows[0][lane]], column: starts.column[lane] }
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, cursor: &mut Cursor<i32, 1>) -> S::u8s {
        let Cursor { rows: [row], column } = *cursor;
        cursor.column = self.after(column, S::i32s::LEN);
        self.prefetch_below(row, column);
        // SAFETY: `rows_at` clamped the row.
        unsafe {
            match self.holds(column, S::i32s::LEN) {
                true => self.texels.read_vector(simd, row + 4 * column),
                false => self.across_edge(simd, row, column),
            }
        }
    }

    #[inline(always)]
    fn finish<'a, S: Lanes>(
        &self,
        _: S,
        pixels: &'a mut [S::u8s],
        _: &'a mut Batch<S::u8s>,
    ) -> &'a mut [S::u8s] {
        pixels
    }

    fn rows(&self, area: Rect) -> Option<&dyn RowShader> {
        let ([width, height], [x, y]) = (self.texels.sides(), self.texel(area.origin()));
        let shown = Rect::new(x, y, area.width(), area.height());
        let is_inside = shown.intersect(Rect::new(0, 0, width as u32, height as u32)) == shown;
        // Smaller tiles would cut a rectangle into too many blits.
        (is_inside || (self.wraps() && width >= 32 && height >= 8)).then_some(self)
    }
}

impl RowShader for Translated<'_> {
    fn blit(&self, rect: Rect, blitter: &Blitter<'_>, target: &mut Target<'_>) {
        let mut at = rect.origin();
        while at.y < rect.bottom() {
            let [x, y] = self.texel(at);
            let width = (self.texels.width - x).min(rect.right() - at.x);
            let height = (self.texels.height - y).min(rect.bottom() - at.y);
            let rows = self.texels.rows().skip(y as usize, 4 * x as usize);
            blitter
                .paint(&mut target.job(rows, Rect::new(at.x, at.y, width as u32, height as u32)));
            at = match at.x + width {
                x if x < rect.right() => Point::new(x, at.y),
                _ => Point::new(rect.left(), at.y + height),
            };
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct BilinearTranslated<'a> {
    /// Finds the upper left of each pixel's four texels.
    corner: Translated<'a>,
    /// The 128ths of the left texel in the low byte, and of the right one in the high.
    across: u16,
    /// 1 if the lower row has the greater weight, and otherwise 0.
    near_row: i32,
    far_weight: i16,
}

impl<'a> BilinearTranslated<'a> {
    /// `position` is that of the pixel `origin`, as texels and their fractions.
    #[inline(always)]
    pub(super) fn new(
        texels: Texels<'a>,
        tile_mode: Address,
        origin: Point,
        position: [(i64, u32); 2],
    ) -> Self {
        let [(x, right), (y, lower)] = position.mapped(|(texel, fraction)| {
            let (step, weight) = between_centers((fraction >> 16) as i32);
            (texel + i64::from(step), weight)
        });
        Self {
            corner: Translated::new(texels, tile_mode, origin, [x, y]),
            across: (128 - right + (right << 8)) as u16,
            near_row: (lower > 64).into(),
            far_weight: far_weight!(lower.min(128 - lower)) as i16,
        }
    }
}

impl Fetcher for BilinearTranslated<'_> {
    // The nearer row comes first.
    type Starts<S: Lanes> = Cursor<S::i32s, 2>;
    type Cursor<S: Lanes> = Cursor<i32, 2>;
    type Found<S: Lanes> = S::u8s;

    const IS_NARROW: bool = true;

    #[inline(always)]
    fn starts<S: Lanes>(&self, _: S, [x, y]: [S::i32s; 2]) -> Self::Starts<S> {
        let rows = [y + self.near_row, y + (1 - self.near_row)];
        Cursor {
            rows: rows.mapped(
                #[inline(always)]
                |y| self.corner.rows_at::<S>(y),
            ),
            column: self.corner.columns::<S>(x),
        }
    }

    #[inline(always)]
    fn begin<S: Lanes>(&self, _: S, starts: &Self::Starts<S>, lane: usize) -> Cursor<i32, 2> {
        Cursor { rows: [starts.rows[0][lane], starts.rows[1][lane]], column: starts.column[lane] }
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, cursor: &mut Cursor<i32, 2>) -> S::u8s {
        let (corner, Cursor { rows, column }) = (&self.corner, &*cursor);
        let column = *column;
        corner.prefetch_below(rows[0], column);
        // SAFETY: `rows_at` clamped the rows.
        let pairs = unsafe {
            match corner.holds(column, S::i32s::LEN + 1) {
                true => rows.mapped(
                    #[inline(always)]
                    |row| {
                        [0, 4].mapped(
                            #[inline(always)]
                            |right| corner.texels.read_vector(simd, row + 4 * column + right),
                        )
                    },
                ),
                false => rows.mapped(
                    #[inline(always)]
                    |row| {
                        [column, corner.after(column, 1)].mapped(
                            #[inline(always)]
                            |column| corner.across_edge(simd, row, column),
                        )
                    },
                ),
            }
        };
        cursor.column = corner.after(column, S::i32s::LEN);
        let weights = simd.repeat(self.across.into(), 2);
        let [near, far] = pairs.mapped(
            #[inline(always)]
            |pair| {
                simd.interleave_blocks(1, pair).mapped(
                    #[inline(always)]
                    |channels| simd.weigh_pairs(channels, weights),
                )
            },
        );
        mix_rows(simd, near, far, [S::i16s::splat(simd, self.far_weight); 2])
    }

    #[inline(always)]
    fn finish<'a, S: Lanes>(
        &self,
        _: S,
        pixels: &'a mut [S::u8s],
        _: &'a mut Batch<S::u8s>,
    ) -> &'a mut [S::u8s] {
        pixels
    }
}
