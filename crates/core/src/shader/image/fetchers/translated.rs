//! Fetchers for a sprite that is only moved. A vector of pixels is one load from a row, and a
//! filter's weights are the same everywhere.

#![allow(unsafe_code, reason = "texels are read at wrapped or clamped offsets")]

use fearless_simd::prelude::*;

use super::Divisor;
use crate::composite::{Blitter, Target};
use crate::few::Few;
use crate::shader::fetcher::{Batch, Fetcher, NARROW};
use crate::shader::image::affine::Plane;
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
    /// The width and height if the sprite wraps, and otherwise more than any place.
    ends: [i32; 2],
    /// The same, if the area reaches past a second period.
    periods: Option<[Divisor; 2]>,
}

/// The offsets of some rows, and the next column in them. If the sprite wraps, that is inside it.
pub(in crate::shader) struct Cursor<const ROWS: usize> {
    rows: [i32; ROWS],
    column: i32,
}

impl<'a> Translated<'a> {
    #[inline(always)]
    pub(super) fn new(texels: Texels<'a>, plane: Plane<'_>, area: Rect) -> Self {
        Self::starting_at(texels, plane, area, plane.position(area.origin()).mapped(|at| at >> 32))
    }

    /// `first` is the texel of the area's first pixel.
    #[inline(always)]
    fn starting_at(texels: Texels<'a>, plane: Plane<'_>, area: Rect, first: [i64; 2]) -> Self {
        assert!(texels.size == 4 && texels.width as usize >= NARROW);
        let (sides, wraps) = (texels.sides(), plane.tile_mode == Address::Wrap);
        let first = [0, 1].mapped(|axis| {
            // From farther away, no area reaches the sprite.
            let first = first[axis].clamp(-1 << 16, 1 << 16) as i32;
            if wraps && first < 0 { first + sides[axis] } else { first }
        });
        let repeats_often = wraps
            && (first[0] + area.width() as i32 > 2 * sides[0]
                || first[1] + area.height() as i32 > 2 * sides[1]);
        Self {
            texels: Texels { size: 4, ..texels },
            shift: [first[0].wrapping_sub(area.left()), first[1].wrapping_sub(area.top())],
            ends: if wraps { sides } else { [i32::MAX; 2] },
            periods: repeats_often.then(|| sides.mapped(|side| Divisor::new(side as u64))),
        }
    }

    #[inline(always)]
    fn wraps(&self) -> bool {
        self.ends[0] < i32::MAX
    }

    /// A pixel's column and row of texels, which are wrapped but not yet clamped.
    #[inline(always)]
    fn texel(&self, at: Point) -> [i32; 2] {
        let texel = [at.x.wrapping_add(self.shift[0]), at.y.wrapping_add(self.shift[1])];
        let Some(periods) = self.periods else {
            return [0, 1].mapped(|axis| self.wrapped(axis, texel[axis]));
        };
        [0, 1].mapped(|axis| {
            let place = u64::from(texel[axis] as u16);
            (place - periods[axis].round_down(place)) as i32
        })
    }

    #[inline(always)]
    fn row_offset(&self, row: i32) -> i32 {
        self.texels.first + row.min(self.texels.height - 1).max(0) * self.texels.pitch
    }

    /// A column or row that lies at most one side past a wrapped one.
    #[inline(always)]
    fn wrapped(&self, axis: usize, place: i32) -> i32 {
        if place >= self.ends[axis] { place - self.ends[axis] } else { place }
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
    type Cursor<S: Lanes> = Cursor<1>;
    type Found<S: Lanes> = S::u8s;

    const IS_NARROW: bool = true;

    #[inline(always)]
    fn start<S: Lanes>(&self, _: S, at: Point) -> Cursor<1> {
        let [column, row] = self.texel(at);
        Cursor { rows: [self.row_offset(row)], column }
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, cursor: &mut Cursor<1>) -> S::u8s {
        let Cursor { rows: [row], column } = *cursor;
        cursor.column = self.wrapped(0, column + S::i32s::LEN as i32);
        self.prefetch_below(row, column);
        // SAFETY: `start` clamped the row.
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
    /// Whether the lower row has the greater weight.
    is_lower_near: bool,
    far_weight: i16,
}

impl<'a> BilinearTranslated<'a> {
    #[inline(always)]
    pub(super) fn new(texels: Texels<'a>, plane: Plane<'_>, area: Rect) -> Self {
        let [(x, right), (y, lower)] = plane.position(area.origin()).mapped(|position| {
            let (step, weight) = between_centers(i32::from((position >> 16) as u16));
            ((position >> 32) + i64::from(step), weight)
        });
        Self {
            corner: Translated::starting_at(texels, plane, area, [x, y]),
            across: (128 - right + (right << 8)) as u16,
            is_lower_near: lower > 64,
            far_weight: far_weight!(lower.min(128 - lower)) as i16,
        }
    }
}

impl Fetcher for BilinearTranslated<'_> {
    /// The nearer row comes first.
    type Cursor<S: Lanes> = Cursor<2>;
    type Found<S: Lanes> = S::u8s;

    const IS_NARROW: bool = true;

    #[inline(always)]
    fn start<S: Lanes>(&self, _: S, at: Point) -> Cursor<2> {
        let (corner, [column, upper]) = (&self.corner, self.corner.texel(at));
        let lower = corner.wrapped(1, upper + 1);
        let rows = if self.is_lower_near { [lower, upper] } else { [upper, lower] };
        Cursor { rows: rows.mapped(|row| corner.row_offset(row)), column }
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, cursor: &mut Cursor<2>) -> S::u8s {
        let (corner, Cursor { rows, column }) = (&self.corner, &*cursor);
        let column = *column;
        corner.prefetch_below(rows[0].max(rows[1]), column);
        // SAFETY: `start` clamped the rows.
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
                        [column, corner.wrapped(0, column + 1)].mapped(
                            #[inline(always)]
                            |column| corner.across_edge(simd, row, column),
                        )
                    },
                ),
            }
        };
        cursor.column = corner.wrapped(0, column + S::i32s::LEN as i32);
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
